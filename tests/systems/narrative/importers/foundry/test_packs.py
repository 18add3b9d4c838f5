"""Packs, where their records go, and what of Foundry's is not read."""

import json
import zipfile

import pytest
from PIL import Image

from gmtool.core.refusals import Refused
from gmtool.files.limits import MOST_ROWS
from gmtool.gui.dialogs.importing import ImportDialog
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.workspace.importing import import_paths
from tests.support.files.foundry_files import (
    SOLD,
    actor,
    barge,
    carbine,
    ferrywoman,
    item,
    lines,
    oar,
    oilskin,
    power,
    skill,
    talent,
    toll_keeper,
    tree,
)


def packed(name, key, **changes):
    return {"_id": key} | toll_keeper(name=name, **changes) | {"_stats": None}


def reasons(report):
    return [f"{remark.where}: {remark.text}" for remark in report.skipped]


def test_a_later_line_replaces_or_deletes_an_earlier_one(genesys):
    log = lines(
        packed("Goose", "a1"),
        packed("Heron", "a2"),
        {"$$indexCreated": {"fieldName": "name"}},
        packed("Gander", "a1", soak=6),
        {"$$deleted": True, "_id": "a2"},
    )
    report = genesys.import_text(log.replace("\n", "\r\n"), "foes.db")

    assert [(foe.name, foe.soak) for foe in report.added] == [("Gander", 6)]
    assert not report.skipped


def test_a_damaged_line_does_not_stop_the_others(genesys):
    report = genesys.import_text(
        lines(packed("Goose", "a1"), packed("Heron", "a2"))[:-30], "foes.db"
    )

    assert [foe.name for foe in report.added] == ["Goose"]
    assert reasons(report) == ["foes.db: Line 2 is damaged or cut off."]


@pytest.mark.parametrize("saved", ["// Ours.\n{}", "```json\n{}\n```", "{}"])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_an_export_is_read_however_it_is_laid_out(genesys, saved, indent):
    report = genesys.import_text(
        saved.replace("{}", json.dumps(ferrywoman(), indent=indent)), "a.txt"
    )
    assert ([ola.name for ola in report.added], report.skipped) == (["Ola"], [])


def test_an_actor_without_figures_arrives_with_a_warning(genesys):
    bare = ({"_id": kind, "name": kind, "type": kind, "system": {}} for kind in ("minion", "rival"))
    report = genesys.import_text(lines(*bare), "foes.db")

    assert [foe.tier for foe in report.added] == ["minion", "rival"]
    assert "figures are missing" in str(report.warnings[0].text)


def test_characters_go_to_the_campaign_and_the_rest_of_a_pack_to_the_library(genesys, tmp_path):
    (tmp_path / "all.db").write_text(lines(ferrywoman(), toll_keeper(), barge()))
    library = genesys.library
    import_paths(genesys.workspace, library.id, [tmp_path / "all.db"], made_in=genesys.id)

    assert [ola.name for ola in genesys.view.all(Character)] == ["Ola"]
    assert [foe.name for foe in library.view.all(Adversary)] == ["Toll Keeper"]
    assert "belongs in a campaign" in reasons(library.import_files(tmp_path / "all.db"))[0]


def test_items_become_entries_that_can_be_bought(genesys):
    ability = item("Wader", "ability", activation={"type": "passive", "detail": ""})
    rope = item("Rope", "consumable", **SOLD)
    own = (talent("Eel Grip", ranked="yes"), skill("Eel Lore", 0, "cunning"), skill("Cool", 0))
    report = genesys.import_text(lines(oar(), oilskin(), rope, ability, *own), "items.db")

    kinds = [entry.kind for entry in report.added]
    assert kinds == ["weapon", "armor", "gear", "ability", "talent", "skill"]
    assert (report.added[0].price, report.added[0].rarity, report.added[4].activation) == (
        30,
        2,
        "out_of_turn",
    )

    genesys.import_json(ferrywoman())
    genesys.buy("Ola", "talent", "Eel Grip")
    assert genesys.sheet("Ola").xp.available == 40


def test_star_wars_trees_become_entries(table):
    weapon, hauler, move = table.import_json([carbine(), tree(), power()]).added

    assert (weapon.skill, list(hauler.links())) == ("ranged_heavy", [((0, 0), (1, 0))])
    assert [(box.spot, box.span, box.down) for box in move.upgrades] == [
        ((0, 0), 4, (0,)),
        ((1, 0), 1, ()),
        ((1, 1), 3, ()),
    ]


def test_a_file_made_for_the_other_game_says_so(table):
    report = table.import_json(toll_keeper())
    assert "made for Genesys, and this is Star Wars" in str(report.warnings[0].text)


def test_a_portrait_that_comes_with_the_file_is_taken(genesys, tmp_path):
    (tmp_path / "party").mkdir()
    (tmp_path / "party/ola.json").write_text(json.dumps(ferrywoman() | {"img": "art/ola%201.png"}))
    Image.new("RGB", (9, 9)).save(tmp_path / "party/ola 1.png")
    report = genesys.import_files(tmp_path / "party")

    assert report.added[0].portrait and not report.skipped


JOURNAL = {"_id": "j1", "name": "Lore", "pages": [], "flags": {}}
WIZARD = actor("Mab", "character", {"abilities": {"str": {"value": 8}}}, system_id="dnd5e")
HOMESTEAD = actor("Farm", "homestead", {"cost": {"value": 1}}, system_id="starwarsffg")


@pytest.mark.parametrize(
    ("document", "named"), [(JOURNAL, "a journal"), (WIZARD, "dnd5e"), (HOMESTEAD, "a homestead")]
)
def test_what_is_not_read_is_named_alone_or_among_others(genesys, document, named):
    with pytest.raises(Refused, match=named) as refusal:
        genesys.import_json(document)
    assert "does not read" in str(refusal.value)

    [reason] = reasons(genesys.import_json([document, toll_keeper()]))
    assert document["name"] in reason and named in reason


@pytest.mark.parametrize("dropped", ["foes", "foes.zip", "foes/000005.ldb", "foes/LOCK", "renamed"])
def test_a_leveldb_pack_is_called_that_once(genesys, tmp_path, dropped):
    parts = {"CURRENT": b"MANIFEST-000002\n", "LOCK": b"", "000005.ldb": b"\0!actors!a1{"}
    (tmp_path / "foes").mkdir()
    (tmp_path / "renamed").write_bytes(b"\0" * 40 + bytes.fromhex("57fb808b247547db"))
    with zipfile.ZipFile(tmp_path / "foes.zip", "w") as archive:
        for name, data in parts.items():
            (tmp_path / "foes" / name).write_bytes(data)
            archive.writestr(f"foes/{name}", data)

    with pytest.raises(Refused, match="Export Data") as refusal:
        genesys.import_files(tmp_path / dropped)
    assert str(refusal.value).count("LevelDB") == 1


def test_the_real_actors_have_the_figures_of_their_files(genesys, samples):
    folder = samples / "foundry-genesys"
    report = genesys.import_files(folder)

    assert (len(report.added), report.skipped) == (12, [])
    for path in folder.glob("*.json"):
        whole = json.loads(path.read_text(encoding="utf-8"))
        system, is_a_players = whole["system"], whole["type"] == "character"
        read = (genesys.sheet if is_a_players else genesys.adversary)(whole["name"])
        assert read.characteristics.model_dump() == system["characteristics"]
        assert read.soak == (3 if is_a_players else system["soak"])
        if is_a_players:
            amounts = (entry["amount"] for entry in system["experienceJournal"]["entries"])
            assert (read.xp.available, read.wounds) == (sum(amounts), system["wounds"]["value"])
    assert len(genesys.import_files(folder).unchanged) == 12


def test_dropped_on_the_window_an_export_joins_the_party(gm, tmp_path):
    (tmp_path / "all.db").write_text(lines(ferrywoman(), toll_keeper()))
    gm.launch()
    campaign = gm.window.workspace.campaigns.create("River", "genesys")
    gm.window.open_campaign(campaign.id)

    gm.window.import_files([tmp_path / "all.db"])
    gm.wait_until(gm.wait_for(ImportDialog).show_button.isVisible)
    gm.click(gm.front.show_button)

    assert [ola.name for ola in gm.window.campaign.view().all(Character)] == ["Ola"]
    assert type(gm.page).__name__ == "PartyPage"


def test_a_pack_over_the_limit_is_refused(genesys):
    with pytest.raises(Refused, match="JSON Lines of over"):
        genesys.import_text('{"_id": "a"}\n' * (MOST_ROWS + 1), "log.db")
