"""Fitting attachments, installing mods, and the figures that come of them."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gmtool.core.translation import set_language
from gmtool.systems.narrative.actions.goods.attachments import AttemptMod
from gmtool.systems.narrative.rules.characters.goods.fittings import fitted, free_hard_points
from gmtool.systems.narrative.rules.characters.goods.holdings import pieces_of
from gmtool.systems.narrative.rules.characters.goods.workshop import room_objections, suits
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.dice import FACES
from gmtool.systems.narrative.rules.dice.notation import read_pool
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.library.entries import ArmourEntry, AttachmentEntry, WeaponEntry
from gmtool.systems.narrative.rules.library.shipped import shipped
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.checks import assemble, plain_parts
from gmtool.systems.narrative.rules.profiles.weapon_changes import changed_weapon
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.sense import problems_in
from gmtool.systems.narrative.rules.special.vocabulary import Do, When
from gmtool.systems.narrative.rules.vehicles.refits import is_made_for, lack_of_room
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.attachments import effect_spans, workings
from tests.support.bouts import arm
from tests.support.files.attachment_files import outfit
from tests.support.purses import held

COIL = {"character": "Ada", "item": "Reed Rifle", "attachment": "COIL"}


@pytest.fixture
def ada(table, tmp_path):
    outfit(table, tmp_path / "Data")
    return table


def attach(table, item, *attachments, **args):
    for attachment in attachments:
        table.do("character.attach", character="Ada", item=item, attachment=attachment, **args)


def figures(weapon):
    return weapon.damage, weapon.critical, str(wording.qualities(weapon))


def rifle(table):
    return table.sheet("Ada").weapons[0]


def three_mods(table, on):
    """Installs two of damage and one of Pierce. Returns each difficulty and price."""
    attempts = [
        table.do("character.attempt_mod", mod=mod, result="1s", **on).result
        for mod in ("DAMADD", "DAMADD", "PIERCE")
    ]
    return [(read_pool(attempt["pool"]).difficulty, attempt["price"]) for attempt in attempts]


def test_mods_grow_harder_and_dearer_and_add_to_the_figures(ada):
    ada.do("character.attach", **COIL)
    assert (rifle(ada).damage, free_hard_points(rifle(ada))) == (10, 2)

    assert three_mods(ada, COIL) == [(3, 100), (4, 200), (5, 300)]
    assert (rifle(ada).damage, rifle(ada).rating("pierce")) == (12, 1)
    assert [line.amount for line in ada.character("Ada").money_ledger[-3:]] == [-100, -200, -300]
    assert (ada.character("Ada").credits, ada.character("Ada").weapons[0].damage) == (1400, 9)
    assert [tuple(map(str, row)) for row in workings(ada.character("Ada").weapons[0])] == [
        ("Damage", "12", "Reed Rifle (9), Coil Barrel (+3)"),
        ("Pierce", "1", "Coil Barrel (1)"),
    ]


def test_the_real_blaster_rifle_with_a_spin_barrel(table_with):
    table = table_with("oggdude/DataCustom.zip")
    table.create("character", "Ada", credits=600)
    table.do("character.equip", character="Ada", kind="weapon", name="BLASTRIF")
    on = {"character": "Ada", "item": "BLASTRIF", "attachment": "AUGSPIN"}
    assert (rifle(table).damage, rifle(table).hard_points) == (9, 4)

    table.do("character.attach", **on)
    assert (rifle(table).damage, free_hard_points(rifle(table))) == (10, 2)
    assert three_mods(table, on) == [(3, 100), (4, 200), (5, 300)]
    assert (rifle(table).damage, rifle(table).rating("pierce"), table.sheet("Ada").credits) == (
        12,
        1,
        0,
    )


@pytest.mark.parametrize("name", ["DAMADD", "damadd", "Damage +1", "damage", "#1"])
def test_a_mod_is_recorded_by_key_or_name_with_no_payment(ada, name):
    ada.do("character.attach", **COIL | {"attachment": "Coil Barrel"})
    ada.do("character.mod", mod=name, **COIL)
    assert (rifle(ada).damage, ada.sheet("Ada").credits) == (11, 2000)

    ada.do("character.unmod", mod=name, **COIL)
    assert rifle(ada).damage == 10
    assert ada.refused("character.unmod", mod=name, **COIL) == "Damage +1 is not installed."


def test_a_failure_forfeits_the_mod_and_with_a_despair_the_attachment(ada):
    ada.do("character.attach", **COIL)
    ada.do("character.attempt_mod", mod="PIERCE", result="1f", **COIL)
    assert (rifle(ada).rating("pierce"), ada.sheet("Ada").credits) == (0, 1900)
    assert "(0 installed, 1 lost)" in ada.refused("character.mod", mod="PIERCE", **COIL)

    ada.do("character.attempt_mod", mod="DAMADD", result="3s 1 despair", **COIL)
    assert rifle(ada).damage == 11
    ada.do("character.attempt_mod", mod="DAMADD", result="1 despair", **COIL)
    assert (rifle(ada).damage, rifle(ada).attachments, ada.sheet("Ada").credits) == (9, (), 1600)

    ada.undo()
    assert (rifle(ada).damage, ada.sheet("Ada").credits) == (11, 1800)


def test_the_stated_odds_of_a_mod_are_those_of_every_roll(ada):
    attach(ada, "Short Hilt", "AMBER")
    on = {"character": "Ada", "item": "HILT", "attachment": "AMBER", "mod": "#1"}
    check = AttemptMod(changes={"upgrade-difficulty": 2}, **on).check(ada.view)
    rolls = list(product(*(FACES[die] for die in check.pool.dice())))

    ends = Counter(
        after and after.mods[0].installed
        for after in (check.modded(0, dice.total(faces)) for faces in rolls)
    )
    assert check.prospects() == tuple(Fraction(ends[end], len(rolls)) for end in (1, 0, None))
    assert ends[None] > 0


def test_only_its_owner_finds_a_lightsaber_easier_and_the_owner_pays(ada):
    ada.create("character", "Bo")
    attach(ada, "Short Hilt", "AMBER")
    on = {
        "character": "Ada",
        "item": "HILT",
        "attachment": "AMBER",
        "mod": "DAMADD",
        "result": "1f",
    }

    assert ada.do("character.attempt_mod", **on).result["pool"] == "2g1p"
    assert ada.do("character.attempt_mod", mechanic="Bo", **on).result["pool"] == "2g3p"
    assert (ada.sheet("Ada").credits, ada.sheet("Bo").credits) == (1800, 0)


def test_a_crystal_sets_the_figures_whenever_it_is_fitted_and_the_rest_add(ada):
    attach(ada, "Short Hilt", "POLISH", "AMBER")
    for _ in range(2):
        ada.do("character.mod", character="Ada", item="HILT", attachment="AMBER", mod="CRITSUB")
    sheet = ada.sheet("Ada")

    assert figures(sheet.weapons[1]) == (7 - 1 + 1, 1, "Breach 1, Superior, Sunder")
    assert sheet.damage(sheet.weapons[1]) == 7


def test_a_crystal_comes_out_with_its_mods_and_goes_back_in(ada):
    on = {"character": "Ada", "item": "HILT", "attachment": "AMBER"}
    attach(ada, "HILT", "AMBER")
    ada.do("character.mod", mod="DAMADD", **on)
    assert ada.refused("character.attach", **on | {"attachment": "CHALK"}) == (
        "Short Hilt already has a crystal: Amber Crystal."
    )

    ada.do("character.detach", **on)
    attach(ada, "HILT", "CHALK")
    assert figures(ada.sheet("Ada").weapons[1]) == (4, None, "")

    ada.do("character.detach", **on | {"attachment": "CHALK"})
    attach(ada, "HILT", "AMBER")
    sheet = ada.sheet("Ada")
    assert (sheet.weapons[1].damage, [spare.key for spare in sheet.spare_attachments]) == (
        7,
        ["CHALK"],
    )


def test_an_attachment_can_lower_and_remove_qualities_and_change_the_skill(ada):
    attach(ada, "REED", "STOCK")
    assert (rifle(ada).qualities, rifle(ada).range, rifle(ada).skill) == (
        (),
        "medium",
        "ranged_light",
    )


@pytest.mark.parametrize(
    ("item", "attachment", "why"),
    [
        ("HILT", "COIL", "Coil Barrel does not fit Short Hilt. It is for: Rifle."),
        ("REED", "AMBER", "Amber Crystal does not fit Reed Rifle. It is for: Lightsaber."),
        ("REED", "KEEL", "Deep Keel does not fit Reed Rifle. It is for: Vehicles."),
        ("BARK", "POLISH", "Fine Polish does not fit Bark Mail. It is for: Weapons."),
        ("REED", "GRIP", "Reed Rifle already has Moss Grip."),
        ("REED", "COIL", "Coil Barrel needs 2 hard points, and Reed Rifle has 1 free."),
    ],
)
def test_what_does_not_fit_says_why_and_can_be_overruled(ada, item, attachment, why):
    attach(ada, "REED", "GRIP", "POLISH", "SPIKE")
    on = {"character": "Ada", "item": item, "attachment": attachment}
    assert ada.refused("character.attach", **on) == why

    ada.do("character.attach", force=True, **on)
    [piece] = [piece for piece in pieces_of(ada.character("Ada")) if piece.bare.key == item]
    assert piece.bare.attachments[-1].key == attachment


def test_an_added_hard_point_makes_room_and_is_missed_when_it_goes(ada):
    attach(ada, "REED", "GRIP", "POLISH", "SPIKE", "RAIL", "COIL")
    refusal = ada.refused("character.detach", **COIL | {"attachment": "RAIL"})
    assert refusal == "Reed Rifle would have too few hard points for the rest."


def test_what_cannot_be_paid_for_or_found_changes_nothing(ada):
    ada.set("Ada", credits=550)
    ada.do("character.attach", pay=True, **COIL)

    assert "and Ada has 50" in ada.refused("character.attempt_mod", mod="DAMADD", **COIL)
    assert "and Ada has 50" in ada.refused(
        "character.attach", pay=True, **COIL | {"attachment": "GRIP"}
    )
    assert "not found among the Mods" in ada.refused("character.mod", mod="Wings", **COIL)
    assert "not found among the belongings of Ada" in ada.refused(
        "character.detach", **COIL | {"item": "Oar"}
    )
    assert (
        ada.refused("character.detach", **COIL | {"item": "HILT"})
        == "Short Hilt has no attachments."
    )


def test_only_one_of_a_stack_is_fitted(ada):
    ada.do("character.equip", character="Ada", kind="weapon", name="REED")
    ada.do("character.attach", **COIL)
    assert [
        (weapon.name, weapon.count, weapon.damage) for weapon in ada.sheet("Ada").weapons[:2]
    ] == [
        ("Reed Rifle", 1, 10),
        ("Reed Rifle", 1, 9),
    ]


def test_superior_armour_soaks_more_and_weighs_less_and_is_stored_bare(ada):
    before = ada.sheet("Ada")
    attach(ada, "BARK", "LACQUER")
    ada.set("Ada", wound_threshold=15, player="Pat")
    ada.do("encounter.damage", target="Ada", amount=9)
    sheet = ada.sheet("Ada")

    assert (sheet.soak - before.soak, sheet.encumbrance - before.encumbrance) == (1, -1)
    assert (sheet.items[0].soak, sheet.stored.items[0].soak, sheet.wounds) == (3, 2, 4)


def test_an_added_weapon_takes_its_own_mods(ada):
    attach(ada, "REED", "SPIKE")
    ada.do("character.mod", mod="PIERCE", **COIL | {"attachment": "SPIKE"})
    sheet = ada.sheet("Ada")
    spike = sheet.weapons[-1]

    assert (spike.name, sheet.damage(spike), spike.rating("pierce")) == ("Spike", 3, 1)
    assert rifle(ada).rating("pierce") == 0


def test_the_command_line_lists_attachments_and_gives_final_figures(ada, gmtool):
    gmtool("do", "character.attach", "--args", json.dumps(COIL))
    gmtool("do", "character.mod", "--args", json.dumps(COIL | {"mod": "PIERCE"}))
    weapon = gmtool.json("show", "character", "Ada")["weapons"][0]

    assert (weapon["damage"], weapon["hard_points"], weapon["free_hard_points"]) == (10, 4, 2)
    assert {"id": "pierce", "rating": 1} in weapon["qualities"]
    assert weapon["attachments"][0]["effect"] == "Damage +1, Pierce +1 · It hums."
    assert "Coil Barrel" in [
        entry["name"] for entry in gmtool.json("list attachments --library star-wars")
    ]


def test_gearhead_halves_the_price_and_inventor_helps(ada):
    ada.set("Ada", talents=[{"name": "Gearhead", "rank": 2}, {"name": "Inventor", "rank": 1}])
    ada.do("character.attach", **COIL)
    result = ada.do("character.attempt_mod", mod="DAMADD", **COIL).result
    assert (result["price"], read_pool(result["pool"]).boost) == (50, 1)


def test_an_attachments_dice_are_for_attacks_with_its_own_weapon(ada):
    attach(ada, "REED", "GRIP")
    for _ in range(2):
        ada.do("character.mod", mod="BOOSTADD", **COIL | {"attachment": "GRIP"})
    sheet = ada.sheet("Ada")

    boosts = [wording.weapon_pool(sheet, weapon).glyphs.count("boost") for weapon in sheet.weapons]
    assert boosts == [3, 0]
    assert assemble(plain_parts(sheet, "athletics", 1, Difficulty.EASY)).boost == 0


def test_talents_and_ranks_from_attachments_count_only_while_in_use(ada):
    ada.set("Ada", talents=[{"name": "Piel gruesa", "key": "HIDE", "rank": 1}])
    attach(ada, "REED", "GRIP")
    attach(ada, "BARK", "LACQUER")
    ada.do("character.mod", character="Ada", item="BARK", attachment="LACQUER", mod="ATHL")
    sheet = ada.sheet("Ada")
    assert ([talent.rank for talent in sheet.talents], sheet.rank("athletics")) == ([2], 1)
    assert (sheet.wound_threshold, [talent.rank for talent in sheet.own_talents]) == (14, [1])

    stored = sheet.stored
    idle = sheet.of(
        stored.but(
            weapons=(stored.weapons[0].but(carry=Carry.STORED),),
            items=(stored.items[0].but(carry=Carry.CARRIED),),
        )
    )
    assert ([talent.rank for talent in idle.talents], idle.rank("athletics")) == ([1], 0)


def test_a_cortosis_weave_keeps_the_full_soak_against_a_fitted_lightsaber(ada):
    attach(ada, "HILT", "AMBER")
    ada.create("character", "Bo")
    ada.do("character.equip", character="Bo", kind="armor", name="BARK")
    ada.do("encounter.new", name="Duel", party=True)
    ada.do("encounter.start", encounter="Duel")

    def wounds_from_a_hit():
        blow = {"attacker": "Ada", "target": "Bo", "weapon": "Short Hilt", "result": "1s"}
        ada.do("encounter.attack", encounter="Duel", force=True, **blow)
        wounds = ada.sheet("Bo").wounds
        ada.undo()
        return wounds

    assert wounds_from_a_hit() == 7
    ada.do("character.attach", character="Bo", item="BARK", attachment="WEAVE")
    assert wounds_from_a_hit() == 7 - 4


@pytest.mark.parametrize("rule_set", ["star-wars", "genesys"])
def test_the_shipped_attachments_fit_shipped_equipment_and_make_sense(rule_set):
    goods = [*shipped(rule_set, WeaponEntry), *shipped(rule_set, ArmourEntry)]
    for attachment in shipped(rule_set, AttachmentEntry):
        rules = [*attachment.rules, *(rule for mod in attachment.mods for rule in mod.rules)]
        assert not list(problems_in(rules))
        assert any(
            suits(attachment, bare) and not any(room_objections(attachment, bare)) for bare in goods
        ) or any(
            is_made_for(attachment, craft) and not any(lack_of_room(attachment, craft))
            for craft in shipped(rule_set, Vehicle)
        )


def test_a_talent_with_a_cost_helps_with_a_mod_and_is_charged(ada):
    knack = {"when": "roll", "on": ["mechanics"], "strain": 2, "do": [{"what": "boost"}]}
    ada.set("Ada", talents=[{"name": "Knack", "rules": [knack]}])
    attach(ada, "Reed Rifle", "COIL")
    done = ada.do("character.attempt_mod", mod="PIERCE", result="1s", use={"Knack": 1}, **COIL)

    sheet = ada.sheet("Ada")
    assert (read_pool(done.result["pool"]).boost, sheet.strain, sheet.credits) == (1, 2, 1900)
    assert rifle(ada).rating("pierce") == 1


@pytest.mark.parametrize(("code", "start"), [("en", "A mod on"), ("es", "Una modificación")])
def test_the_refusal_of_a_dear_mod_is_a_sentence(ada, code, start):
    attach(ada, "Reed Rifle", "COIL")
    ada.set("Ada", credits=0)
    set_language(code)
    assert ada.refused("character.attempt_mod", mod="PIERCE", **COIL).startswith(start)


def test_a_whole_name_in_the_library_beats_part_of_a_spares(ada):
    attach(ada, "Reed Rifle", "COIL")
    ada.do("character.detach", **COIL)
    ada.library.create("attachment", "Barrel", hard_points=0)
    attach(ada, "Reed Rifle", "Barrel")

    assert [fitting.name for fitting in rifle(ada).attachments] == ["Barrel"]
    assert len(ada.character("Ada").spare_attachments) == 1


def test_a_weapon_is_sold_with_the_price_of_its_attachments(ada):
    attach(ada, "Reed Rifle", "COIL", "POLISH")
    done = ada.do("trade.sell", character="Ada", item="Reed Rifle", result="2s")
    assert (
        str(done.log[-1]) == "Ada sells Reed Rifle with Coil Barrel, Fine Polish for 500 credits."
    )


def test_a_spare_is_stashed_handed_over_and_sold_with_its_mods(ada):
    ada.create("character", "Bo")
    attach(ada, "Reed Rifle", "COIL")
    ada.do("character.mod", mod="PIERCE", **COIL)
    ada.do("character.detach", **COIL)
    ada.do("item.give", character="Ada", to="stash", item="Coil Barrel")
    ada.do("item.give", character="stash", to="Bo", item="Coil Barrel")
    assert [spare.mods_installed for spare in ada.character("Bo").spare_attachments] == [1]

    ada.do("trade.sell", character="Bo", item="Coil Barrel", result="1s")
    assert [held(ada, who).get("Coil Barrel") for who in ("Ada", "stash", "Bo")] == [None] * 3
    assert ada.character("Bo").credits == 125


def test_what_is_superior_already_gains_nothing_from_being_made_so(ada):
    ada.set("Ada", weapons=[arm("Gun", "ranged_heavy", 8, "long", "Superior", hard_points=4)])
    attach(ada, "Gun", "POLISH")
    assert rifle(ada).damage == 8


def test_a_correction_holds_for_the_figures_of_an_attachments_talent(table):
    pad = {"name": "Pad", "fits": "gear", "talents": [{"name": "Toughened", "rank": 1}]}
    table.create(
        "character", "Ada", items=[{"name": "Vest", "carry": "equipped", "attachments": [pad]}]
    )
    assert table.sheet("Ada").wound_threshold == 14

    table.set("Ada", corrections={"toughened": {"rules": []}})
    assert table.sheet("Ada").wound_threshold == 12


def test_an_attachments_rules_are_told_in_the_words_of_the_rule_set():
    lucky = Attachment(
        name="Charm", rules=[{"when": "roll", "point": True, "do": [{"what": "boost"}]}]
    )
    told = [
        "".join(span.text for span in effect_spans(lucky, game)).lower()
        for game in ("star-wars", "genesys")
    ]
    assert "destiny" in told[0] and "story point" in told[1]


def test_a_talent_and_an_attachment_change_a_weapon_alike():
    gun = Weapon(name="Gun", range=Range.SHORT, critical=2)
    for effect in (Effect(what=Do.RANGE, amount=-1), Effect(what=Do.QUALITY, of="knockdown")):
        fitting = Attachment(name="Kit", rules=[Rule(when=When.ALWAYS, do=(effect,))])
        by_talent = changed_weapon(gun, effect, effect.amount)
        by_fitting = fitted(gun.but(attachments=(fitting,)))
        assert (by_talent.range, by_talent.qualities) == (Range.SHORT, by_fitting.qualities)
