"""What the GM changes here, and the player in the file too, counts once at the next import."""

import pytest

from gmtool.systems.narrative.rules.characters.characters import Character
from tests.support.files.foundry_files import (
    SCORES,
    SOLD,
    effect,
    ferrywoman,
    item,
    oar,
    paid,
    skill,
    spacer,
    talent,
)
from tests.support.files.hyperdrive_files import ferrier


def said(report):
    return [str(remark.text) for remark in report.warnings]


def counts(goods, name):
    return [piece.count for piece in goods if piece.name == name]


@pytest.mark.parametrize(
    ("typed", "filed", "final"),
    [(15, 15, 15), (15, 14, 15), (15, 17, 17), (12, 12, 12), (12, 15, 14), (15, 13, 15)],
)
def test_of_two_changes_in_one_direction_the_larger_stands(genesys, typed, filed, final):
    genesys.import_json(ferrywoman())
    genesys.set("Ola", wound_threshold=typed)

    for _ in range(2):
        genesys.import_json(ferrywoman(wounds={"value": 4, "max": filed}, currency=1))
        assert genesys.sheet("Ola").wound_threshold == final


def test_a_typed_rank_score_and_xp_count_once_and_the_report_says_so(genesys):
    genesys.import_json(ferrywoman())
    ola, scores = genesys.sheet("Ola"), SCORES | {"brawn": 4}
    ranks = [*(held.model_dump(mode="json") for held in ola.skills), {"id": "cool", "rank": 1}]
    genesys.set("Ola", characteristics=scores, skills=ranks, xp={"earned": 140, "spent": 75})
    typed = genesys.sheet("Ola")

    journal = [paid(20, "Award"), paid(-10, "Skill", name="Cool", rank=1)]
    later = ferrywoman(skill("Cool", 1, "presence"), journal=journal, characteristics=scores)
    report = genesys.import_json(later)

    ola = genesys.sheet("Ola")
    assert (ola.characteristics.brawn, ola.soak, ola.rank("cool")) == (4, typed.soak, 1)
    assert (ola.xp.earned, ola.xp.available, ola.adjustments) == (140, 55, {})
    assert (
        "You and the file both changed these, which was counted once: Brawn, XP earned, Cool."
        in said(report)
    )
    assert not [text for text in said(report) if "edits were kept" in text]

    genesys.undo()
    assert genesys.character("Ola") == typed.stored


def test_a_hyperdrive_figure_that_was_corrected_on_both_sides_is_corrected_once(table):
    table.import_json(ferrier())
    [record] = table.view.all(Character)
    sheet = table.sheet(record.name)
    soak, wounds = sheet.soak - 1, sheet.wound_threshold - 1
    table.set(record.name, soak=soak, wound_threshold=wounds)

    table.import_json(ferrier(Soak=soak, Wounds=wounds))
    sheet = table.sheet(record.name)
    assert (sheet.soak, sheet.wound_threshold) == (soak, wounds)


def test_a_typed_talent_that_the_file_has_bought_is_held_once(genesys):
    genesys.import_json(ferrywoman())
    genesys.edit("character", "Ola", talents=[{"name": "Toughened", "rank": 1}])

    genesys.import_json(
        ferrywoman(
            talent("Toughened", ranked="yes"),
            journal=[paid(-5, "NewTalent", name="Toughened", tier=1, rank=1)],
            effects=[effect("system.wounds.max", "2")],
        )
    )
    ola = genesys.sheet("Ola")
    assert (ola.talent_rank("toughened"), ola.wound_threshold) == (1, 15)


@pytest.mark.parametrize("available", [5, 20])
def test_a_rank_bought_here_and_typed_into_the_file_is_held_and_paid_once(table, available):
    table.import_json(spacer())
    table.buy("Vess", "skill", "Ranged (Heavy)")

    later = spacer(experience={"total": 150, "available": available})
    later["system"]["skills"]["Ranged: Heavy"]["rank"] = 3
    table.import_json(later)

    vess = table.sheet("Vess")
    assert (vess.rank("ranged_heavy"), vess.xp.available) == (3, 5)


def test_a_weapon_given_here_and_added_to_the_file_is_one_and_follows_the_file(genesys):
    pole = oar() | {"name": "Pole", "_id": "itemPole"}
    genesys.import_json(ferrywoman())
    weapons = [weapon.model_dump(mode="json") for weapon in genesys.character("Ola").weapons]
    own = {"name": "pole", "skill": "melee", "damage": 7, "notes": "A gift"}
    genesys.edit("character", "Ola", weapons=[*weapons, own])

    genesys.import_json(ferrywoman(pole))
    [_, held] = genesys.sheet("Ola").weapons
    assert (held.count, held.damage, held.notes) == (1, 7, "A gift")

    genesys.import_json(ferrywoman())
    assert [weapon.name for weapon in genesys.sheet("Ola").weapons] == ["Oar"]


def test_gear_given_here_and_counted_up_in_the_file_is_added_once(genesys):
    def with_ropes(count):
        genesys.import_json(ferrywoman(item("Rope", "gear", **SOLD | {"quantity": count})))
        return sum(counts(genesys.sheet("Ola").items, "Rope"))

    with_ropes(1)
    items = [held.model_dump(mode="json") for held in genesys.character("Ola").items]
    genesys.edit("character", "Ola", items=[*items, {"name": "Rope", "count": 2}])

    assert [with_ropes(3), with_ropes(4)] == [3, 4]
