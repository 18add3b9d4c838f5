"""The forecast of fights with vehicles, against exact answers and against the tracker itself."""

import math
from collections import Counter

import pytest

from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.actions.attacks import Strike
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.forecast.matchups import matchups, out_of_reach
from gmtool.systems.narrative.rules.combat.forecast.results import Danger
from gmtool.systems.narrative.rules.combat.forecast.runs import Forecaster
from gmtool.systems.narrative.rules.combat.forecast.tuning import foe_groups, tune
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.combat.rolls.spending import affordable
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text.forecasts import method, verdict
from gmtool.workspace.views import StagedView
from gmtool.workspace.workspace import actions_of
from tests.support.bouts import arm
from tests.support.depth import DEPTH
from tests.support.dogfights import CANNON, DART, FOE, TORPEDO, Dogfight

RUNS = 1500
SURE_KILL = arm("Lance", "gunnery", 40, "engaged")
HARMLESS = {"weapons": []}


def forecast_of(fight, runs=RUNS):
    return Forecaster(fight.fight, seed=1).forecast(runs)


def is_near(share, exact, runs=RUNS):
    return abs(share - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / runs)


@pytest.mark.parametrize(("guns", "shots"), [(1, 1), (2, 2), (5, 3)])
def test_each_weapon_fires_once_a_round_and_each_of_the_crew_once(table, guns, shots):
    fight = Dogfight(table, mule={"weapons": [SURE_KILL | {"count": guns}]}, dart=HARMLESS)
    misses = 1 - float(attack_odds(fight.attempt(weapon="Lance")).hit)

    assert is_near(forecast_of(fight).lengths[1] / RUNS, 1 - misses**shots)


def test_the_only_gun_goes_to_the_best_shot_whoever_acts_first(table):
    ace = {"skills": [{"id": "gunnery", "rank": 5}]}
    fight = Dogfight(table, mule={"weapons": [SURE_KILL]}, dart=HARMLESS, her=ace)

    hits = float(attack_odds(fight.attempt(weapon="Lance")).hit)
    assert is_near(forecast_of(fight).lengths[1] / RUNS, hits)


def test_a_crew_shares_its_vehicles_ammunition(table):
    single = arm("Lance", "gunnery", 40, "engaged", "Limited Ammo 1")
    fight = Dogfight(table, mule={"weapons": [single]}, dart=HARMLESS)

    hits = float(attack_odds(fight.attempt(weapon="Lance")).hit)
    assert is_near(forecast_of(fight, 400).party_wins, hits, 400)


@pytest.mark.parametrize(("rule_set", "darts"), [("table", 1), ("genesys", 2)])
def test_it_agrees_with_the_same_dogfight_played_through_the_trackers_actions(
    request, rule_set, darts
):
    table = request.getfixturevalue(rule_set)
    guns = {"weapons": [CANNON | {"critical": 2}]}
    mule = guns | {"wound_threshold": 9 * darts, "hull_threshold": 9 * darts}
    dogfight = Dogfight(table, mule=mule, dart=guns, darts=darts, starts=False)
    for name in ("Bo", "Cy"):
        dogfight.do("remove", target=name)
    stored, key = table.view, dogfight.fight.encounter.id
    actions, roller = actions_of(stored.system), RandomRoller(5)

    def do(view, name, **args):
        action = actions[name]
        done = action.run(view, action.arguments(encounter=key, **args), roller)
        return StagedView(stored, done.put)

    def fired(view, actor):
        args = {"attacker": actor.id, "target": "Dart" if actor.is_character else "Mule"}
        strike = Strike(encounter=key, **args)
        attack = strike.attempt(view, roller)
        if any(attack.objections()):
            return view

        result, spend = dice.shown(dice.roll(attack.pool.dice(), roller)), Counter()
        offers = {offer.key: offer for offer in strike.offers(attack, result)}
        for name in (name for name in ("linked", "critical") if name in offers):
            while affordable(
                result, [(offers[n], c) for n, c in (spend + Counter([name])).items()]
            ):
                spend[name] += 1
        written = " ".join(f"{count} {name}" for name, count in result._asdict().items() if count)
        return do(view, "encounter.attack", result=written or "0", spend=spend, **args)

    def play():
        view = do(stored, "encounter.start")
        while True:
            fight = ResolvedEncounter.named(view, key)
            if any(craft.is_out for craft in fight.vehicles) or turns.winner(fight):
                return turns.winner(fight), fight.find("Mule").profile.wounds
            view = do(fired(view, fight.acting), "encounter.next")

    plays = 60 * DEPTH
    played, found = [play() for _ in range(plays)], forecast_of(dogfight)
    wins = sum(side is Side.PARTY for side, _ in played) / plays
    assert 0.1 < found.party_wins < 0.9 and is_near(wins, found.party_wins, plays)
    [mule] = found.vehicles
    assert mule.down == pytest.approx(1 - found.party_wins, abs=0.03)
    assert mule.wounds == pytest.approx(sum(hull for _, hull in played) / plays, rel=0.2)


def test_both_scales_meet_when_some_are_on_foot(table):
    fight = Dogfight(table)
    fight.do("disembark", target="Cy")
    ours, theirs = (matchups(Forecaster(fight.fight), side) for side in Side)

    assert [(cell.attacker, cell.target, cell.weapon) for [cell] in ours] == [
        ("Ada", "Dart", "Torpedo"),
        ("Bo", "Dart", "Torpedo"),
        ("Cy", "Dart", None),
    ]
    [[on_cy, on_mule]] = theirs
    assert (on_cy.target, on_mule.target) == ("Cy", "Mule")
    odds = attack_odds(fight.attempt(attacker=FOE, target="Cy"))
    assert on_cy.chance == odds.hit and on_cy.harm >= odds.harm >= 70 * odds.hit


def test_rifles_cannot_hurt_an_armoured_ship_or_those_in_it(table):
    fight = Dogfight(table)
    table.create("adversary", "Guard", weapons=[arm("Rifle", "ranged_heavy", 9, "long")])
    fight.do("add", adversaries=[{"adversary": "Guard"}])
    fight.do("remove", target="Dart")

    forecaster = Forecaster(fight.fight, seed=1)
    found = forecaster.forecast(100)
    assert out_of_reach(matchups(forecaster, Side.FOES)) == ["Mule"]
    assert found.party_wins == 1 and not any(fate.wounds for fate in found.party)


def test_a_stolen_vehicle_fights_for_its_pilot(table):
    fight = Dogfight(table)
    table.create("vehicle", "Prize", **DART)
    fight.do("add", vehicles=[{"vehicle": "Prize", "crewed": False}])
    assert "nobody aboard: Prize" in " ".join(map(str, method(fight.fight)))

    fight.do("board", combatant="Cy", vehicle="Prize")
    found = forecast_of(fight, 100)
    assert [craft.name for craft in found.vehicles] == ["Mule", "Prize"]
    assert found.vehicles[1].wounds > 0 and "Prize is disabled in" in str(verdict(found))


def test_it_names_the_qualities_of_a_vehicles_weapons_that_it_leaves_out(table):
    fight = Dogfight(table, mule={"weapons": [CANNON, TORPEDO]})
    assert "Left out of this fight: Guided." in list(map(str, method(fight.fight)))


def test_a_side_whose_only_vehicle_is_disabled_has_no_forecast(table):
    fight = Dogfight(table)
    fight.do("correct", target="Mule", figure="wounds", value=23)

    with pytest.raises(Refused, match="aboard vehicles that are out"):
        Forecaster(fight.fight)


def test_tuning_counts_craft_and_not_their_pilots(table):
    fight = Dogfight(table, darts=2, starts=False)
    assert [group.name for group in foe_groups(fight.fight)] == ["Dart"]

    best, *_ = tune(fight.fight, Danger.DEADLY, seed=1)
    fight.do("resize", sizes=best.sizes)
    assert fight[FOE].standing == fight["Dart"].size > 2
    assert is_near(forecast_of(fight, 300).party_wins, best.forecast.party_wins, 200)


def test_tuning_a_battered_group_leaves_one_of_it_flying_at_least(table):
    fight = Dogfight(table, darts=3)
    fight.do("damage", target="Dart", amount=25)

    sizes = [suggestion.sizes[fight["Dart"].id] for suggestion in tune(fight.fight, Danger.EASY, 1)]
    assert min(sizes) == 3


@pytest.mark.parametrize("quality", ["Slow-Firing 1", "Limited Ammo 1"])
def test_one_guns_shot_does_not_silence_the_rest_of_its_battery(table, quality):
    battery = arm("Lance", "gunnery", 40, "engaged", quality, count=2)
    fight = Dogfight(table, mule={"weapons": [battery]}, dart=HARMLESS)
    misses = 1 - float(attack_odds(fight.attempt(weapon="Lance")).hit)

    assert is_near(forecast_of(fight).lengths[1] / RUNS, 1 - misses**2)
