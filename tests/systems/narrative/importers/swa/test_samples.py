"""The real public files, checked against a plain reading of their JSON."""

import json

import pytest

from gmtool.printing.paper import Paper
from gmtool.printing.sheet_styles import SheetOptions
from gmtool.printing.sheets import print_sheets
from gmtool.systems.narrative.rules.profiles.profiles import Adversary


def entries(*paths):
    return [entry for path in paths for entry in json.loads(path.read_text(encoding="utf-8-sig"))]


def damage(weapon, brawn):
    if "plus-damage" in weapon:
        return brawn + weapon["plus-damage"]
    return None if weapon.get("damage") is None else int(weapon["damage"])


@pytest.mark.parametrize(
    ("folder", "pattern", "count"),
    [("swa", "adversaries/*.json", 960), ("swa-genesys", "*.json", 159)],
)
def test_every_adversary_has_the_figures_of_its_file(gmtool, samples, folder, pattern, count):
    gmtool("campaign new Real --system star-wars")
    assert gmtool.json("import", samples / folder)["skipped"] == []

    shown = {foe["name"]: foe for foe in gmtool.json("list adversaries")}
    catalogue = {
        entry["name"].lower(): entry for entry in entries(samples / "swa" / "weapons.json")
    }
    originals = entries(*(samples / folder).glob(pattern))
    assert len(shown) == len(originals) == count

    for original in originals:
        foe, derived = shown[" ".join(original["name"].split())], original["derived"]
        assert foe["tier"] == (original["type"].lower() or "rival")
        assert foe["characteristics"] == {
            key.lower(): n for key, n in original["characteristics"].items()
        }
        assert [foe["soak"], foe["wound_threshold"], foe["strain_threshold"]] == list(
            map(derived.get, ("soak", "wounds", "strain"))
        )
        assert [foe["melee_defence"], foe["ranged_defence"]] == derived.get("defence", [0, 0])

        skills = original["skills"]
        assert sorted(foe["skills"].values()) == (
            sorted(skills.values()) if isinstance(skills, dict) else [0] * len(skills)
        )
        assert len(foe["talents"]) == len(original.get("talents", []))

        for ours, theirs in zip(foe["weapons"], original.get("weapons", []), strict=True):
            theirs = catalogue[theirs.lower()] if isinstance(theirs, str) else theirs
            has_slid = "Damage" in theirs["skill"]
            assert ours["damage"] == (
                3 if has_slid else damage(theirs, original["characteristics"]["Brawn"])
            )


def test_both_sets_share_a_campaign_and_a_second_import_adds_none(table, samples):
    folders = (samples / "swa", samples / "swa-genesys")
    for folder in folders:
        table.import_files(folder)
    again = table.import_files(*folders)

    assert len(table.view.entries(Adversary)) == 960 + 159
    assert (again.added, again.updated) == ([], [])


def test_the_wordiest_adversaries_still_print_on_one_page_each(table, samples):
    table.import_files(samples / "swa")
    wordiest = sorted(table.view.all(Adversary), key=lambda foe: len(foe.model_dump_json()))[-15:]

    assert print_sheets(table.view, wordiest, Paper.LETTER, SheetOptions("sheet")).pages == 15
