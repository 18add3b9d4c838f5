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
    oilskin,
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


def test_a_rank_is_paid_once_when_the_file_pays_for_it_a_game_session_later(genesys, table):
    genesys.import_json(ferrywoman())
    genesys.buy("Ola", "skill", "Cool")
    for journal in ([], [paid(-10, "Skill", name="Cool", rank=1)]):
        genesys.import_json(ferrywoman(skill("Cool", 1, "presence"), journal=journal))
        ola = genesys.sheet("Ola")
        assert (ola.rank("cool"), ola.xp.available) == (1, 35)

    table.import_json(spacer())
    table.buy("Vess", "skill", "Ranged (Heavy)")
    for available in (20, 5):
        later = spacer(experience={"total": 150, "available": available})
        later["system"]["skills"]["Ranged: Heavy"]["rank"] = 3
        table.import_json(later)
        vess = table.sheet("Vess")
        assert (vess.rank("ranged_heavy"), vess.xp.available) == (3, 5)
    assert ola.adjustments == vess.adjustments == {}


def test_a_typed_talent_keeps_its_text_and_its_choice(genesys):
    genesys.import_json(ferrywoman())
    own = {"name": "Knack for It", "rank": 1, "text": "House rule", "chosen": ["cool"]}
    genesys.edit("character", "Ola", talents=[own])

    bought = paid(-5, "NewTalent", name="Knack for It", tier=1, rank=1)
    genesys.import_json(ferrywoman(talent("Knack for It", ranked="yes"), journal=[bought]))
    held = genesys.sheet("Ola").talents[0]
    assert (held.rank, held.text, held.chosen) == (1, "House rule", ("cool",))


def give(table, field, **piece):
    held = [goods.model_dump(mode="json") for goods in getattr(table.character("Ola"), field)]
    table.edit("character", "Ola", **{field: [*held, piece]})


def test_a_weapon_given_here_and_added_to_the_file_is_one_and_follows_the_file(genesys):
    genesys.import_json(ferrywoman())
    give(genesys, "weapons", name="pole", damage=2, adds_brawn=True, notes="A gift")

    report = genesys.import_json(ferrywoman(oar() | {"name": "Pole", "_id": "itemPole"}))
    [_, held] = genesys.sheet("Ola").weapons
    assert (held.count, held.critical, held.notes) == (1, 4, "A gift")
    assert any(text.endswith("counted once: pole.") for text in said(report))

    genesys.import_json(ferrywoman())
    assert [weapon.name for weapon in genesys.sheet("Ola").weapons] == ["Oar"]


@pytest.mark.parametrize("own", [{"damage": 12}, {"qualities": [{"id": "pierce", "rating": 2}]}])
def test_a_weapon_with_figures_of_its_own_is_not_the_files_namesake(genesys, own):
    genesys.import_json(ferrywoman())
    give(genesys, "weapons", name="Pole", **own)
    heirloom = genesys.character("Ola").weapons[1]

    genesys.import_json(ferrywoman(oar() | {"name": "Pole", "_id": "itemPole"}))
    assert counts(genesys.sheet("Ola").weapons, "Pole") == [1, 1]
    genesys.import_json(ferrywoman())
    assert genesys.character("Ola").weapons[1:] == (heirloom,)


def test_armour_given_by_name_takes_the_files_figures(genesys):
    genesys.import_json(ferrywoman())
    give(genesys, "items", name="Plate")

    genesys.import_json(ferrywoman(oilskin(soak=3) | {"name": "Plate", "_id": "itemPlate"}))
    [_, plate] = genesys.sheet("Ola").items
    assert (plate.count, plate.soak, plate.is_worn) == (1, 3, True)


def test_gear_given_here_and_counted_up_in_the_file_joins_its_stack(genesys):
    def with_ropes(count):
        genesys.import_json(ferrywoman(item("Rope", "gear", **SOLD | {"quantity": count})))
        return counts(genesys.sheet("Ola").items, "Rope")

    with_ropes(1)
    give(genesys, "items", name="Rope", count=2)
    assert [with_ropes(count) for count in (2, 3, 4, 1)] == [[2, 1], [3], [4], [1]]
