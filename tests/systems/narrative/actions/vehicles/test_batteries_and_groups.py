"""Batteries, bracing, reach, and groups of craft."""

import pytest

from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.dice.notation import read_symbols
from gmtool.systems.narrative.rules.range_bands import Range
from tests.support.bouts import arm, told
from tests.support.dogfights import DART, FOE, TURRET, Dogfight


def with_a_battery(table, qualities):
    battery = arm("Cannon", "gunnery", 6, "engaged", qualities, is_turret=True, count=2)
    return Dogfight(table, mule={"weapons": [battery]})


def with_an_ogre(table):
    game = Dogfight(table)
    table.create("adversary", "Ogre", tier="nemesis")
    game.do("add", adversaries=[{"adversary": "Ogre"}], result="1f")
    return game


def refused_shot(game, **args):
    return game.refused("attack", result="1f", **{"target": "Dart", "weapon": "Cannon"} | args)


@pytest.mark.parametrize("pair", [("Rifle", "Cannon"), ("Cannon", "Rifle"), ("Turret", "Cannon")])
def test_a_ships_gun_is_not_one_of_two_weapons_and_counts_as_fired_if_overruled(table, pair):
    game, weapons = Dogfight(table), {"weapon": pair[0], "second": pair[1]}

    assert "together with a second weapon" in refused_shot(game, attacker="Ada", **weapons)
    game.attack("1f", force=True, **weapons)
    assert refused_shot(game, attacker="Bo") == "Cannon has already fired this round."


def test_each_slow_gun_of_a_battery_pauses_by_itself(table):
    game = with_a_battery(table, "Slow-Firing 1")
    game.attack("1f")
    game.next_round()
    game.attack("1f")
    assert refused_shot(game, attacker="Bo") == "Cannon cannot fire again until round 3."

    game.next_round()
    game.attack("1f")
    assert refused_shot(game, attacker="Bo") == "Cannon cannot fire again until round 4."


def test_each_gun_of_a_battery_has_its_own_ammunition(table):
    game = with_a_battery(table, "Limited Ammo 1")
    game.attack("1f")
    game.attack("1f", attacker="Bo")
    game.next_round()

    assert refused_shot(game, attacker="Ada") == "Cannon is out of ammunition."


def test_a_shot_at_somebody_on_foot_does_not_move_them(table):
    game = with_an_ogre(table)
    game.do("range", range="long")

    game.attack("1f", target="Ogre", weapon="Turret")

    assert ranges.between(game.fight, game["Mule"], game["Ogre"]) is Range.LONG


def test_a_rifle_reaches_another_vehicle_only_at_close_range(table):
    game = Dogfight(table)
    game.attack("1f", weapon="Rifle")
    game.do("range", range="short", between=["Mule", "Dart"])

    refusal = refused_shot(game, attacker="Bo", weapon="Rifle")

    assert refusal == "Rifle does not reach beyond the range “Close”."


def test_a_crew_action_refuses_a_target_that_does_not_suit(table):
    game = with_an_ogre(table)

    for action, target in (("slice", "Ogre"), ("slice", "Mule"), ("plot", "Dart")):
        refusal = game.refused("vehicle.act", actor="Ada", action=action, target=target)
        assert refusal.endswith(f"cannot be aimed at {target}.")


def test_a_critical_hit_to_repair_is_found_by_its_name(table):
    game = Dogfight(table)
    game.do("critical", target="Mule", roll=65)
    game.do("critical", target="Mule", roll=85)
    name = str(game["Mule"].profile.injuries[0].label)

    assert "Rust" in game.refused("vehicle.act", actor="Ada", action="repair", injury="Rust")
    game.act("Ada", "repair", "1s", injury=name)
    assert game.hits("Mule") == [95]


def braced(table):
    game = Dogfight(table)
    game.act("Ada", "brace")
    game.next(3)
    return game


def test_a_vehicle_braces_against_one_hit_a_round(genesys):
    game = braced(genesys)
    game.struck("2s", use={"brace:soak": 2})
    game.do("correct", target=FOE, figure="action", value=0)
    game.do("rearm", target="Dart")

    attempt = game.attempt(attacker=FOE, target="Mule", use={"brace:soak": 1})

    assert game.harm("Mule") == (3, 2)
    [objection] = attempt.cost_objections(read_symbols("2s"))
    assert "has already used" in str(objection)


def test_bracing_against_a_hit_and_its_critical_shares_one_limit(genesys):
    game = braced(genesys)
    use = {"brace:soak": 2, "brace:critical": 3}

    refusal = game.refused(
        "attack", attacker=FOE, target="Mule", result="2s3a", use=use, spend={"critical": 1}
    )

    assert refusal.endswith("allows 4 at most.")


def test_bracing_against_a_critical_that_never_comes_is_free(genesys):
    game = braced(genesys)

    game.struck("2s", use={"brace:critical": 4})

    assert game.harm("Mule") == (5, 0)


@pytest.mark.parametrize(("campaign", "trauma"), [("genesys", 5), ("table", 3)])
def test_only_in_genesys_does_system_strain_take_the_armour_away(request, campaign, trauma):
    game = Dogfight(request.getfixturevalue(campaign))
    game.do("damage", target="Dart", amount=9, strain=True, no_soak=True)

    game.do("damage", target="Dart", amount=5)

    assert game.harm("Dart") == (trauma, 9)


def test_half_a_move_does_not_count_at_another_range(table):
    game = Dogfight(table)
    game.at_speed(Mule=1)
    game.do("range", range="short", between=["Mule", "Dart"])
    game.act("Ada", "closer")
    game.do("range", range="extreme", between=["Mule", "Dart"])

    assert "halfway" in told(game.act("Ada", "closer", force=True))
    assert ranges.between(game.fight, game["Mule"], game["Dart"]) is Range.EXTREME


def test_a_squadron_that_changes_sides_has_its_turns_again(table):
    game = Dogfight(table)
    table.create("vehicle", "Wasp", **DART)
    game.do("add", vehicles=[{"vehicle": "Wasp", "count": 3}])
    game.act(FOE, "lead", "2s", force=True)

    game.do("defect", target="Wasp")
    game.next_round()

    assert not game["Pilot of Wasp"].combatant.acted


def test_a_group_of_craft_loses_one_with_each_pilot(table):
    game = Dogfight(table, darts=5)
    game.do("damage", target="Dart", amount=11, no_soak=True)

    game.do("damage", target=FOE, amount=6, no_soak=True)
    assert (game["Dart"].standing, game[FOE].standing) == (3, 3)

    game.do("critical", target=FOE)
    assert (game["Dart"].standing, game[FOE].standing) == (2, 2)


def test_craft_that_were_split_merge_again_and_are_resized_through_their_pilots(table):
    game = Dogfight(table, darts=4)
    game.do("split", target="Dart", count=1)

    game.do("merge", target="Dart", joining="Dart 2")
    assert [(foe.name, foe.size) for foe in game.fight.everyone[4:]] == [("Dart", 4), (FOE, 4)]

    game.do("resize", sizes={FOE: 2})
    assert (game["Dart"].size, game[FOE].size) == (2, 2)


def test_a_group_of_one_craft_is_destroyed_and_not_disabled(table):
    game = Dogfight(table, darts=2)
    game.do("split", target="Dart", count=1)

    assert "Dart 2 is destroyed." in told(game.do("damage", target="Dart 2", amount=30))


@pytest.mark.parametrize(("roll", "standing"), [(40, 3), (41, 2)])
def test_a_group_can_escape_a_collision(table, roll, standing):
    game = Dogfight(table, darts=3, dart={"defence": {"fore": 4}})

    game.do("vehicle.collide", vehicle="Dart", rolls=[roll])

    assert game["Dart"].standing == standing


def test_a_critical_hits_strain_injures_a_rival_whom_it_puts_over_the_threshold(genesys):
    game = Dogfight(genesys)
    game.do("correct", target=FOE, figure="wounds", value=11)

    game.do("critical", target="Dart", roll=5)

    assert len(game.hits(FOE)) == 1


@pytest.mark.parametrize(("crew", "aboard"), [("1 driver", 1), ("One pilot.", 1), ("15 crew", 2)])
def test_a_vehicle_with_a_crew_of_one_arrives_without_gunners(genesys, crew, aboard):
    game = Dogfight(genesys, dart={"silhouette": 4, "crew": crew, "weapons": [TURRET]})
    fight = genesys.fight(game.name)
    assert len(fight.crew_of(fight.find("Dart"))) == aboard


def test_a_genesys_vehicles_fist_is_an_average_melee_attack(genesys):
    game = Dogfight(genesys, mule={"weapons": [arm("Fist", "brawl", 4, "engaged")]})
    done = game.do("attack", attacker="Ada", target="Dart", weapon="Fist", result="1f")
    assert "2p" in done.result["pool"]
