"""Looting the fallen, and reading their gear."""

import re

import pytest

from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.prose.gear_text import read_gear
from gmtool.systems.narrative.rules.trade.belongings import belongings
from gmtool.systems.narrative.rules.trade.wares import Wares
from tests.support.purses import held, ledger, money

FIGHT = {"encounter": "Brawl"}
BOSS_HAS = {"Long gun": 1, "Wool Armor": 1, "Beacon (small)": 1, "Odd key": 1}


def hit(table, target, amount=50, encounter="Brawl"):
    table.do("encounter.damage", encounter=encounter, target=target, amount=amount)


def loot(table, **args):
    return table.do("encounter.loot", **FIGHT | args)


@pytest.mark.parametrize(
    ("text", "things", "cash"),
    [
        ("Lamp, 2 ropes; three flares.", [("Lamp", 1), ("Ropes", 2), ("Flares", 3)], 0),
        ("Coat (+1 Soak, warm), Salve ×4, Chalk (3)", [("Coat", 1), ("Salve", 4), ("Chalk", 3)], 0),
        ("20 m of line, 74-Z sled", [("20 m of line", 1), ("74-Z sled", 1)], 0),
        ("- Lamp\n- Purse with 2,500 credits", [("Lamp", 1)], 2500),
        ("Chip with 200-400 credits, 1.000 créditos, 7 shells", [], 1207),
        ("Voucher (up to 900 credits a day), Purse (30 credits)", [("Voucher", 1)], 30),
        ("Jack: +2 soak, itchy., Horn, map", [("Jack", 1), ("Horn", 1), ("Map", 1)], 0),
        ("Gear: lamp, lens (add :boost: to see, far", [("Lamp", 1), ("Lens", 1)], 0),
        ("None", [], 0),
    ],
)
def test_gear_is_read_as_things_and_money(text, things, cash):
    mentions, found = read_gear(text, "shells")
    assert ([(mention.name, mention.count) for mention in mentions], found) == (things, cash)


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Mail (+1 defense, +2 Soak)", (2, 1, 0)),
        ("Peto (protección +1, defensa a distancia 1)", (1, 0, 0)),
        ("Pads: +1 soak, 1 defense", (1, 1, 0)),
        ("Cape (ranged defence 1)", (0, 0, 0)),
        ("Ring (worth 300 credits)", (0, 0, 300)),
    ],
)
def test_armour_and_worth_are_read_from_what_follows_a_name(text, figures):
    [mention], cash = read_gear(text, "credits")
    assert (mention.soak, mention.defence, mention.price, cash) == (*figures, 0)


def test_loot_has_its_owners_figures_and_the_librarys_price(brawl):
    hit(brawl, "Boss")
    loot(brawl, target="Boss", to="Bo")

    bo = brawl.character("Bo")
    assert (held(brawl, "Bo"), ledger(brawl, "Bo")) == (
        BOSS_HAS,
        [("Looted from Boss", 1500, 1500)],
    )
    assert (bo.weapons[0].damage, bo.weapons[0].price, bo.weapons[0].encumbrance) == (7, 900, 4)
    assert (bo.items[0].soak, bo.items[0].defence, bo.items[0].price) == (3, 1, 500)
    assert brawl.sheet("Bo").soak == 2


def test_nothing_is_looted_twice_and_what_is_built_in_only_when_asked_for(brawl):
    hit(brawl, "Boss")
    loot(brawl, take={"credits": 500, "Long gun": 1}, to="Ada")
    assert "only 1000 left" in brawl.refused("encounter.loot", take={"money": 1001}, **FIGHT)
    assert "things left to take" in brawl.refused("encounter.loot", take={"Long gun": 1}, **FIGHT)

    loot(brawl)
    assert (money(brawl, "stash"), "Long gun" in held(brawl, "stash")) == (1000, False)
    assert brawl.refused("encounter.loot", **FIGHT) == "There is nothing left to take."

    loot(brawl, take={"radio": 1})
    assert held(brawl, "stash")["Built-in radio"] == 1


def test_a_ledger_names_a_foe_only_as_the_players_know_it(brawl):
    brawl.do("encounter.alias", target="Boss", alias="A stranger", **FIGHT)
    brawl.do("encounter.hide", target="Thugs", **FIGHT)
    hit(brawl, "Boss")
    hit(brawl, "Thugs")
    loot(brawl, to="Bo")

    labels = [label for label, _, _ in ledger(brawl, "Bo")]
    assert labels == ["Looted from a foe", "Looted from A stranger"]


def test_what_a_foe_has_thrown_is_not_found_on_it_even_after_the_fight(party):
    grenade = {"name": "Grenade", "damage": 1, "qualities": [{"id": "limited_ammo", "rating": 1}]}
    party.create("adversary", "Sapper", weapons=[grenade], gear="3 grenades")
    party.do("encounter.new", name="Brawl", party=True, adversaries=[{"adversary": "Sapper"}])
    party.do("encounter.start", **FIGHT)
    party.do("encounter.attack", attacker="Sapper", target="Ada", result="1f", force=True, **FIGHT)
    hit(party, "Sapper")
    party.do("encounter.end", **FIGHT)
    loot(party)

    assert held(party, "stash") == {"Grenade": 2}


def test_a_group_yields_what_its_fallen_had(brawl):
    hit(brawl, "Thugs", 6)
    loot(brawl)
    assert (held(brawl, "stash"), money(brawl, "stash")) == ({"Pop bomb": 2, "Salve": 1}, 10)

    hit(brawl, "Thugs")
    brawl.do("encounter.end", **FIGHT)
    loot(brawl)
    assert (held(brawl, "stash"), money(brawl, "stash")) == ({"Pop bomb": 6, "Salve": 3}, 30)


def test_one_who_stands_is_looted_only_by_overruling_and_a_character_never(brawl):
    assert brawl.refused("encounter.loot", **FIGHT) == "No foe is defeated."
    assert brawl.refused("encounter.loot", target="Boss", **FIGHT) == "Boss is not defeated."
    assert "Equipment tab" in brawl.refused("encounter.loot", target="Ada", **FIGHT)

    loot(brawl, target="Boss", force=True)
    hit(brawl, "Boss")
    assert brawl.refused("encounter.loot", **FIGHT) == "There is nothing left to take."


def test_a_reset_takes_the_loot_back_so_that_it_can_be_won_again(brawl):
    hit(brawl, "Boss")
    hit(brawl, "Ada", 5)
    loot(brawl, to="Ada")
    brawl.do("encounter.reset", **FIGHT)
    assert (held(brawl, "Ada"), money(brawl, "Ada"), brawl.character("Ada").wounds) == ({}, 1000, 0)

    brawl.do("encounter.start", **FIGHT)
    hit(brawl, "Boss")
    loot(brawl, to="Ada")
    assert held(brawl, "Ada") == BOSS_HAS


def test_what_was_sold_or_spent_before_a_reset_is_not_there_again(brawl):
    hit(brawl, "Boss")
    loot(brawl, to="Bo")
    brawl.do("trade.sell", character="Bo", item="Long gun", agreed=0)
    brawl.do("money.give", character="Bo", to="Ada", amount=600)
    done = brawl.do("encounter.reset", **FIGHT)
    assert str(done.log[-1]).endswith("Long gun, 600 credits.")

    brawl.do("encounter.start", **FIGHT)
    hit(brawl, "Boss")
    loot(brawl)
    assert (money(brawl, "stash"), "Long gun" in held(brawl, "stash")) == (900, False)


def test_a_rehearsal_has_no_loot_and_a_copy_of_a_fight_has_its_own(brawl):
    hit(brawl, "Boss")
    loot(brawl)
    trial = brawl.do("encounter.rehearse", **FIGHT).result["id"]
    brawl.do("record.duplicate", kind="encounter", record="Brawl", name="Again")
    for fight in (trial, "Again"):
        hit(brawl, "Boss", encounter=fight)

    assert "rehearsal" in brawl.refused("encounter.loot", encounter=trial)
    loot(brawl, encounter="Again")
    assert held(brawl, "stash")["Long gun"] == 2


def test_a_recurring_adversary_loses_its_weapon_and_is_not_looted_again_in_another_fight(party):
    party.create("adversary", "Rival", recurring=True, weapons=[{"name": "Foil"}], gear="9 credits")
    for name in ("Brawl", "Return"):
        party.do("encounter.new", name=name, party=True, adversaries=[{"adversary": "Rival"}])
    party.do("encounter.start", **FIGHT)
    hit(party, "Rival")
    loot(party)

    assert party.adversary("Rival").weapons[0].count == 0
    assert party.refused("encounter.loot", encounter="Return") == "There is nothing left to take."

    party.do("encounter.reset", **FIGHT)
    assert (party.adversary("Rival").weapons[0].count, held(party, "stash")) == (1, {})


def test_all_the_sample_adversaries_can_be_looted(table, samples):
    table.library.import_files(samples / "swa", samples / "oggdude" / "DataCustom.zip")
    wares, foes = Wares(table.view), table.view.library.all(Adversary)
    found = [belonging for foe in foes for belonging in belongings(foe, wares, "credits")]
    things = [belonging.thing for belonging in found if belonging.thing]

    assert all(type(thing).model_validate(thing.model_dump()) == thing for thing in things)
    assert sum(thing.price > 0 for thing in things) > 1100


def test_only_what_is_plainly_carried_is_taken_unasked(party):
    gear = (
        "Lamp, Belt: roomy., Wearer may stow one item, Modified patrol craft Heron, The Gull, "
        "Servants, Pack droid, Droid remote, Other equipment as needed"
    )
    party.create("adversary", "Skipper", gear=gear)
    found = belongings(party.adversary("Skipper"), Wares(party.view), "credits")

    assert [one.thing.name for one in found if one.is_portable] == ["Lamp", "Belt", "Droid remote"]
    assert not any("may" in one.thing.name for one in found)


def test_a_thing_that_is_named_after_a_vehicle_is_no_vehicle(party):
    handy = ["Boat hook", "Speeder Keys", "Spare ship parts", "Llaves de la nave"]
    party.create("adversary", "Skipper", gear=", ".join([*handy, "Hook boat", "Nave de piezas"]))
    found = belongings(party.adversary("Skipper"), Wares(party.view), "credits")

    assert [one.thing.name for one in found if one.is_portable] == handy


def test_no_real_ship_or_sentence_is_taken_unasked(table_with):
    table = table_with("swa")
    wares, foes = Wares(table.view), table.view.library.all(Adversary)
    found = (belonging for foe in foes for belonging in belongings(foe, wares, "credits"))
    names = {one.thing.name for one in found if one.thing and one.is_portable}

    assert len(names) > 500
    assert not [
        name for name in names if re.search(r"freighter|craft|-wing|bike| may | has ", name)
    ]


def test_a_reset_finds_loot_that_was_handed_over_and_leaves_its_attachment(brawl):
    brawl.set("Ada", spare_attachments=[{"name": "Sling"}])
    hit(brawl, "Boss")
    loot(brawl, take={"Long gun": 1})
    brawl.do("item.give", character="stash", to="Ada", item="Long gun")
    brawl.do("character.attach", character="Ada", item="Long gun", attachment="Sling")

    done = brawl.do("encounter.reset", **FIGHT)
    assert (held(brawl, "Ada"), str(done.log[-1])) == ({"Sling": 1}, "The loot is taken back.")


@pytest.mark.parametrize("kind", ["spoils", "scene"])
def test_a_record_that_gmtool_keeps_cannot_be_made_over(brawl, kind):
    assert (
        brawl.refused("record.create", kind=kind, name="New")
        == "gmtool keeps that record by itself."
    )
