"""Grenades and stimpacks run down."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from gmtool.core.refusals import Refused
from gmtool.systems.narrative.adversary_cards import adversary_card
from gmtool.systems.narrative.rules.characters.goods.holdings import holdings_of
from gmtool.systems.narrative.rules.characters.goods.owners import find_owner
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text.entries import counted_weapon
from tests.support.bouts import RIFLE, Bout, arm, told
from tests.support.purses import held

GRENADES = {
    "weapons": [arm("Grenade", "ranged_light", 8, "medium", "Blast 6, Limited Ammo 1", count=2)]
}
STIMPACKS = {"items": [{"name": "Stimpack", "count": 1}]}


def test_of_two_grenades_one_is_left_and_ready(table):
    bout = Bout(table, her=GRENADES)
    done = bout.attack("1f")

    assert (table.sheet("Ada").weapons[0].count, list(bout.attempt().objections())) == (1, [])
    assert "Grenade: 1 left." in told(done)


def test_the_last_grenade_stays_gone_after_the_fight_until_it_is_reset(table):
    bout = Bout(table, her=GRENADES)
    for _ in range(3):
        bout.attack("1f", force=True)
    assert "Ada has no Grenade left." in map(str, bout.attempt().objections())

    bout.do("end")
    assert table.sheet("Ada").weapons[0].count == 0
    bout.do("reset")
    assert table.sheet("Ada").weapons[0].count == 2


def test_a_foes_grenades_run_down_within_the_fight(table):
    bout, left = Bout(table, it=GRENADES), []
    for _ in range(2):
        bout.struck("1f")
        left.append(not list(bout.attempt(attacker="Ogre", target="Ada").objections()))

    assert left == [True, False]


def test_a_one_shot_pistol_is_emptied_and_not_used_up(table):
    bout = Bout(
        table,
        her={"weapons": [arm("Duelling pistol", "ranged_light", 8, "medium", "Limited Ammo 1")]},
    )
    bout.attack("1f")

    assert table.sheet("Ada").weapons[0].count == 1
    assert list(map(str, bout.attempt().objections())) == ["Duelling pistol is out of ammunition."]


def test_a_stimpack_comes_off_its_givers_count_and_then_there_is_none(table):
    bout = Bout(table, her=STIMPACKS, bo={"wounds": 12})
    bout.do("stimpack", actor="Ada", target="Bo")

    assert table.sheet("Ada").items[0].count == 0
    assert bout.refused("stimpack", actor="Ada", target="Bo") == "Ada has no Stimpack left."


def test_the_patients_own_stimpack_serves_and_nothing_else_is_lost(table):
    bout = Bout(table, bo={"wounds": 12} | STIMPACKS)
    bout.do("stimpack", actor="Ada", target="Bo")
    bo = table.sheet("Bo")

    assert (bo.items[0].count, bo.wounds, bo.stimpacks) == (0, 7, 1)


def grenade(count, **values):
    return GRENADES["weapons"][0] | {"count": count} | values


def objections(bout, **args):
    return list(map(str, bout.attempt(**args).objections()))


def test_a_weapon_of_which_none_is_left_does_not_attack_or_defend(table):
    sword = arm("Sword", "melee", 6, "engaged", "Defensive 2", count=0)
    bout = Bout(table, her={"weapons": [RIFLE | {"count": 0}, sword]})
    assert objections(bout) == ["Ada has no Rifle left."]
    assert not bout["Ada"].profile.guarding_weapons


def test_the_grenade_that_is_thrown_is_used_up_and_not_its_namesake(table):
    bout = Bout(table, her={"weapons": [grenade(2), grenade(1, damage=12)]})
    bout.attack("1f", weapon=1)
    assert [weapon.count for weapon in table.sheet("Ada").weapons] == [2, 0]


def test_namesakes_keep_their_own_state_even_when_one_is_handed_over(table):
    pistol = arm("Pistol", "ranged_light", 6, "medium", "Limited Ammo 1")
    bout = Bout(table, her={"weapons": [pistol, pistol]})
    bout.attack("1f", weapon=0)
    assert [objections(bout, weapon=n) for n in (0, 1)] == [["Pistol is out of ammunition."], []]

    table.do("item.give", character="Ada", to="Bo", item="weapons:0")
    assert objections(bout, weapon=0) == []


def test_what_is_handed_over_is_at_hand_even_if_more_of_it_is_stored(table):
    Bout(table, her=STIMPACKS, bo={"items": [{"name": "Stimpack", "count": 5, "carry": "stored"}]})
    table.do("item.give", character="Ada", to="Bo", item="Stimpack")
    assert [(item.count, item.carry) for item in table.sheet("Bo").items] == [
        (5, "stored"),
        (1, "carried"),
    ]


@pytest.mark.parametrize("verb", ["end", "rearm"])
def test_a_thrown_spear_comes_back_after_the_fight_or_on_a_reload(table, verb):
    spears = arm("Spear (thrown)", "ranged_light", 6, "medium", "Limited Ammo 1", count=2)
    bout = Bout(table, her={"weapons": [spears]})
    for _ in range(2):
        bout.attack("1f", force=True)
    assert objections(bout) == ["Ada has no Spear (thrown) left."]

    bout.do(verb, **{"target": "Ada"} if verb == "rearm" else {})
    assert bout["Ada"].left_of(bout["Ada"].weapon(0)) == 2


def test_a_group_throws_what_all_its_members_carry_and_the_rest_is_loot(table):
    table.create("character", "Ada")
    table.create(
        "adversary",
        "Troop",
        tier="minion",
        wound_threshold=5,
        soak=0,
        weapons=[grenade(1)],
        gear="Belt, 2 grenades",
    )
    table.do(
        "encounter.new", name="Raid", party=True, adversaries=[{"adversary": "Troop", "count": 4}]
    )

    def do(verb, **args):
        table.do(f"encounter.{verb}", encounter="Raid", force=True, **args)
        groups = table.fight("Raid").on(Side.FOES)
        return [group.left_of(group.weapon(0)) for group in groups]

    assert do("start") == [8]
    assert [do("attack", attacker="Troop", target="Ada", result="1f") for _ in range(3)] == [
        [7],
        [6],
        [5],
    ]
    assert do("split", target="Troop", count=3) == [0, 5]
    assert do("merge", target="Troop", joining="Troop 2") == [5]
    assert do("damage", target="Troop", amount=6) == [3]

    do("loot")
    assert held(table, "stash")["Grenade"] == 2
    do("damage", target="Troop", amount=50)
    do("loot")
    assert held(table, "stash")["Grenade"] == 5


def test_a_real_sergeant_has_two_grenades_and_a_real_squad_eight(table_with):
    table = table_with("swa")
    foes = [
        {"adversary": "Stormtrooper Sergeant"},
        {"adversary": "Imperial Stormtrooper", "count": 4},
    ]
    table.do("encounter.new", name="Raid", adversaries=foes)
    assert [foe.left_of(foe.weapon("Frag grenade")) for foe in table.fight("Raid").fighters] == [
        2,
        8,
    ]


def test_a_weapon_is_named_with_the_count_that_is_carried(table):
    table.create("adversary", "Sapper", weapons=[grenade(1)], gear="3 grenades")
    table.create("character", "Ada", weapons=[grenade(2)])
    for profile, shown in (
        (table.adversary("Sapper"), "Grenade ×3"),
        (table.sheet("Ada"), "Grenade ×2"),
    ):
        assert counted_weapon(profile, profile.weapons[0]) == shown

    assert "Grenade ×3" in adversary_card(table.adversary("Sapper"), "star-wars").text


def test_one_who_lists_no_stimpack_is_told_so_only_if_the_party_counts_them(table):
    bout = Bout(table, bo={"wounds": 12})
    bout.do("stimpack", target="Bo")

    table.set("Ada", **STIMPACKS)
    assert bout.refused("stimpack", target="Bo") == "Bo carries no Stimpack."
    bout.do("stimpack", target="Bo", force=True)
    assert (table.sheet("Bo").wounds, held(table, "Ada")["Stimpack"]) == (3, 1)


def test_a_reset_gives_back_a_grenade_whose_row_is_gone_and_a_stimpack_used_after_the_end(table):
    bout = Bout(table, her=GRENADES | STIMPACKS)
    bout.attack("1f")
    table.do("item.give", character="Ada", to="Bo", item="Grenade")
    bout.do("damage", target="Ada", amount=9)
    bout.do("end")
    bout.do("stimpack", actor="Ada", target="Ada")
    assert table.character("Ada").spent == ()

    bout.do("reset")
    assert (held(table, "Ada"), held(table, "Bo")["Grenade"]) == ({"Grenade": 1, "Stimpack": 1}, 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_reset_conserves_the_partys_goods(table, seed):
    rng, owners = random.Random(seed), ["Ada", "Bo", "stash"]
    stored = [{"name": "Stimpack", "count": 2, "carry": "stored"}]
    bout = Bout(
        table,
        her={
            "weapons": [grenade(2), grenade(1, damage=12)],
            "items": [{"name": "Stimpack", "count": 3}],
        },
        bo={"weapons": [RIFLE], "items": stored, "spare_attachments": [{"name": "Sling"}]},
        it={
            "weapons": [grenade(1), RIFLE],
            "gear": "3 grenades, 2 Stimpack, Lamp",
            "recurring": seed % 2 == 1,
        },
    )

    def goods():
        found = Counter()
        for row in (row for who in owners for row in holdings_of(find_owner(table.view, who))):
            found[row.name, getattr(row.thing, "damage", None)] += row.count
            found.update((fitting.name, None) for fitting in getattr(row.thing, "attachments", ()))
        return +found

    def any_row(who):
        return rng.choice([row.id for row in holdings_of(find_owner(table.view, who))] or ["none"])

    def step(who):
        match rng.choice(["throw", "dose", "give", "give", "loot", "fit", "end"]):
            case "throw":
                weapon = rng.randrange(len(bout[who].weapons))
                bout.attack("1f", attacker=who, weapon=weapon, force=True)
            case "dose":
                bout.do("stimpack", actor=who, target=who, force=True)
            case "give":
                giver, receiver = rng.sample(owners, 2)
                count = rng.choice([1, None])
                table.do(
                    "item.give", character=giver, to=receiver, item=any_row(giver), count=count
                )
            case "loot":
                take = {rng.choice(["Grenade", "Rifle", "Stimpack", "Lamp"]): 1}
                bout.do("loot", target="Ogre", to=rng.choice(owners), take=take, force=True)
            case "fit" if table.character(who).spare_attachments:
                table.do(
                    "character.attach",
                    character=who,
                    item=any_row(who),
                    attachment="#1",
                    force=True,
                )
            case "end" if rng.random() < 0.3:
                bout.do("end")

    before = goods()
    for _ in range(40):
        with suppress(Refused):
            step(rng.choice(owners[:2]))
    assert goods() != before

    bout.do("reset")
    assert goods() == before
    assert [weapon.count for weapon in bout["Ogre"].profile.weapons] == [1, 1]
