"""The fight forecast, against exact answers and against the tracker itself."""

import itertools
import math
from collections import Counter

import pytest

from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.combatants import Aim
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.forecast.matchups import matchups, out_of_reach
from gmtool.systems.narrative.rules.combat.forecast.results import AIMS, Danger
from gmtool.systems.narrative.rules.combat.forecast.runs import MOST_ROUNDS, Forecaster
from gmtool.systems.narrative.rules.combat.forecast.tactics import is_worth_it, left_out
from gmtool.systems.narrative.rules.combat.forecast.tuning import resized, tune
from gmtool.systems.narrative.rules.combat.health.harm import Hit
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.attack_offers import attack_offers
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.spending import affordable
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.vocabulary import Ban
from gmtool.workspace.views import StagedView
from gmtool.workspace.workspace import actions_of
from tests.support import oracle
from tests.support.bouts import talents
from tests.support.depth import DEPTH
from tests.support.fighters import fight_of, fighter, minions, weapon
from tests.support.table import contents

RUNS = 4000
FORUM = Options(initiative="blocks")


def duellist(name, side, qualities="", rank=1, damage=5, critical=None, **values):
    arms = weapon(qualities, damage=damage, critical=critical)
    usual = {"wound_threshold": 10, "soak": 3, "skills": [{"id": "ranged_light", "rank": rank}]}
    return fighter(name, side, weapons=[arms], **usual | values)


def forecast_of(*fighters, options=None, runs=RUNS):
    return Forecaster(fight_of(*fighters, options=options), seed=1).forecast(runs)


def is_within_sampling_error(share, exact, runs=RUNS):
    return abs(share - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / runs)


def wounds_dealt(pool, damage, soak):
    """The chance of each number of wounds from one attack, by an independent count of the dice."""
    ways, dealt = oracle.joint(pool), Counter()
    for (successes, *_), count in ways.items():
        dealt[max(0, damage + successes - soak) if successes > 0 else 0] += count / sum(
            ways.values()
        )
    return dealt


def test_one_on_one_agrees_with_the_exact_answer():
    ours, theirs = (
        wounds_dealt(Pool(proficiency=2, difficulty=2), 5, 4),
        wounds_dealt(Pool(proficiency=1, ability=1, difficulty=2), 7, 3),
    )

    def felled_in(dealt, threshold):
        """The chance that it takes just so many attacks."""
        taken = {0: 1.0}
        for _ in range(MOST_ROUNDS):
            after = Counter()
            for (so_far, chance), (more, odds) in itertools.product(taken.items(), dealt.items()):
                after[so_far + more] += chance * odds
            yield sum(chance for wounds, chance in after.items() if wounds > threshold)
            taken = {wounds: chance for wounds, chance in after.items() if wounds <= threshold}

    races = list(
        itertools.product(enumerate(felled_in(ours, 9), 1), enumerate(felled_in(theirs, 12), 1))
    )
    wins = sum(p * q for (mine, p), (yours, q) in races if mine <= yours)
    rounds = sum(p * q * min(mine, yours) for (mine, p), (yours, q) in races)

    found = forecast_of(
        duellist("Hero", Side.PARTY, rank=2, wound_threshold=12),
        duellist("Foe", Side.FOES, damage=7, soak=4, wound_threshold=9),
        options=FORUM,
    )
    assert is_within_sampling_error(found.party_wins, wins) and 0.2 < wins < 0.8
    assert found.rounds == pytest.approx(rounds, rel=0.04)
    assert found.party[0].down == pytest.approx(1 - found.party_wins, abs=0.002)


def test_a_mirror_match_comes_out_even():
    everyone = (
        duellist(f"{side} {n}", side, "Linked 1", 2, critical=3) for side in Side for n in (1, 2)
    )

    assert is_within_sampling_error(forecast_of(*everyone).party_wins, 0.5)


def test_it_agrees_with_the_same_fight_played_through_the_trackers_actions(table):
    arms = [weapon("Linked 1", damage=6, critical=2).model_dump(mode="json")]
    table.create(
        "adversary",
        "Hero",
        tier="nemesis",
        wound_threshold=14,
        strain_threshold=9,
        weapons=arms,
        skills=[{"id": "ranged_light", "rank": 3}],
    )
    table.create(
        "adversary",
        "Thugs",
        tier="minion",
        wound_threshold=5,
        weapons=arms,
        skills=[{"id": "ranged_light"}],
    )
    table.do(
        "encounter.new",
        name="Duel",
        adversaries=[{"adversary": "Hero", "side": "party"}, {"adversary": "Thugs", "count": 3}],
    )
    actions, roller = actions_of(table.view.system), RandomRoller(5)

    def play():
        view = table.view

        def do(name, **args):
            action = actions[name]
            return StagedView(
                table_view,
                action.run(view, action.arguments(encounter=fight_id, **args), roller).put,
            )

        table_view, fight_id = view, view.find(Encounter, "Duel").id
        view = do("encounter.start")
        while not turns.winner(
            fight := ResolvedEncounter.of(view, view.get(Encounter, fight_id))
        ) and turns.anyone_stands(fight):
            actor = fight.acting
            if not actor.is_barred(Ban.ACTION):
                [target] = fight.on(actor.side.other)
                attack = Attack(fight=fight, actor=actor, target=target, weapon=actor.weapons[0])
                result = dice.shown(dice.roll(attack.pool.dice(), roller))
                offers, spend = (
                    {offer.key: offer for offer in attack_offers(attack, result)},
                    Counter(),
                )
                for key in (name for name in ("linked", "critical") if name in offers):
                    while affordable(
                        result,
                        [(offers[name], times) for name, times in (spend + Counter([key])).items()],
                    ):
                        spend[key] += 1
                written = " ".join(
                    f"{count} {name}" for name, count in result._asdict().items() if count
                )
                view = do(
                    "encounter.attack",
                    attacker=actor.id,
                    target=target.id,
                    result=written or "0",
                    spend=spend,
                )
            view = do("encounter.next")
        return turns.winner(fight)

    plays = 150 * DEPTH
    wins = sum(play() is Side.PARTY for _ in range(plays)) / plays
    expected = Forecaster(table.fight("Duel"), seed=1).forecast(RUNS).party_wins
    assert 0.2 < expected < 0.9 and is_within_sampling_error(wins, expected, plays)


def test_a_fight_in_which_nobody_can_be_hurt_is_a_stalemate():
    found = forecast_of(*(duellist(side, side, soak=40) for side in Side), runs=50)

    assert (found.stalemates, found.party_wins, found.danger) == (50, 0, Danger.STALEMATE)


def test_ammunition_runs_out():
    gunner = duellist("Hero", Side.PARTY, "Limited Ammo 1", rank=5, damage=30, soak=40)
    found = forecast_of(gunner, duellist("Foe", Side.FOES, soak=20))
    hits = 1 - wounds_dealt(Pool(proficiency=2, ability=3, difficulty=2), 30, 20)[0]

    assert (
        is_within_sampling_error(found.party_wins, hits) and found.stalemates == RUNS - found.wins
    )


def test_wounds_that_are_there_already_count():
    def chance(wounds):
        return forecast_of(
            duellist("Hero", Side.PARTY, wounds=wounds), duellist("Foe", Side.FOES), runs=500
        ).party_wins

    assert chance(9) < chance(0) - 0.2


def test_the_table_is_exact_and_exposes_a_foe_whom_nobody_can_hurt():
    fight = fight_of(
        duellist("Hero", Side.PARTY),
        duellist("Foe", Side.FOES, soak=6),
        duellist("Tank", Side.FOES, soak=20),
    )
    [[foe, tank]] = rows = matchups(Forecaster(fight), Side.PARTY)
    dealt = wounds_dealt(Pool(proficiency=1, ability=1, difficulty=2), 5, 6)

    assert (foe.chance, foe.harm) == pytest.approx(
        (1 - dealt[0], sum(n * p for n, p in dealt.items()))
    )
    assert (tank.weapon, out_of_reach(rows)) == (None, ["Tank"])


def test_tuning_finds_the_count_nearest_to_a_danger():
    party = [duellist(f"Hero {n}", Side.PARTY, rank=2, damage=7) for n in (1, 2)]
    group = minions(3, weapons=[weapon()], skills=[{"id": "ranged_light"}])
    fight = fight_of(*party, group)

    by_size = {
        size: Forecaster(resized(fight, {group.id: size}), 1).forecast(1000).party_wins
        for size in range(4, 9)
    }
    for danger in (Danger.FAIR, Danger.DEADLY):
        assert tune(fight, danger, 1)[0].sizes == {
            group.id: min(by_size, key=lambda size: abs(by_size[size] - AIMS[danger]))
        }


def test_the_command_repeats_with_a_seed_and_changes_nothing(sample, gmtool, database):
    before = contents(database)
    found = gmtool.json("encounter forecast Toll --runs 100 --seed 2")

    assert (
        found == gmtool.json("encounter forecast Toll --runs 100 --seed 2")
        and contents(database) == before
    )
    assert found["runs"] == 100 and 0.5 < found["party_wins"] < 1 and 3 < found["rounds"] < 8
    assert "Left out" in gmtool("encounter forecast Toll --runs 20")


def test_a_fight_with_one_side_or_no_runs_is_refused(sample, gmtool):
    gmtool("encounter new Alone --party")

    assert "“Opposition” has nobody" in gmtool.refused("encounter forecast Alone")
    assert "--runs must be" in gmtool.refused("encounter forecast Toll --runs 0")


def test_a_fight_under_way_is_forecast_without_its_aims_and_its_broken_weapons(sample):
    sample.do("encounter.start", encounter="Toll at Gull Bridge")
    fight = ResolvedEncounter.of(sample.view, sample.view.find(Encounter, "Toll at Gull Bridge"))
    maren = fight.find("Maren")

    def best(fighter):
        rows = matchups(Forecaster(fight.with_fighters(fighter), 1), Side.PARTY)
        return next(cells[0] for cells in rows if cells[0].attacker == maren.name)

    usual = best(maren)
    aiming = maren.with_state(aim=Aim(target=fight.find(usual.target).id, boosts=2))
    broken = maren.with_weapon(
        next(weapon for weapon in maren.weapons if weapon.name == usual.weapon), wear=3
    )

    assert best(aiming) == usual and best(broken).weapon != usual.weapon


def armed(name, side, held, **values):
    figures = {"tier": "nemesis", "strain_threshold": 14, "wound_threshold": 16, "soak": 2}
    sword = weapon(skill="melee", range="engaged", critical=None)
    skills = [{"id": "melee", "rank": 2}]
    return fighter(
        name, side, weapons=[sword], skills=skills, talents=talents(held), **figures | values
    )


def wins_with(held, theirs=""):
    fight = fight_of(armed("Ada", Side.PARTY, held), armed("Bo", Side.FOES, theirs))
    return Forecaster(fight, 1).forecast(600).party_wins


@pytest.mark.parametrize(
    "held", ["Parry 3", "Dodge 2", "Feral Strength 3", "Frenzied Attack 3", "Quick Strike 5"]
)
def test_a_talent_that_it_plays_moves_the_forecast_towards_its_owner(held):
    assert wins_with(held) > wins_with("", held) + 0.1


def test_a_talent_that_it_leaves_out_changes_nothing_and_is_named():
    held = "Soft Spot, Side Step 2, Gearhead 1, Parry 1, Point Blank 1"
    fight = fight_of(
        armed("Ada", Side.PARTY, held), fighter(weapons=[weapon("Stun 2, Pierce 1, Linked 1")])
    )

    assert wins_with("Soft Spot, Side Step 2") == wins_with("")
    assert list(map(str, left_out(fight))) == ["Side Step", "Soft Spot", "Stun"]


@pytest.mark.parametrize(
    ("strain", "wounds", "reacts"),
    [(0, 0, True), (8, 0, False), (8, 10, True), (12, 10, False), (0, 16, False)],
)
def test_a_reaction_is_used_with_strain_to_spare_or_to_stay_standing(strain, wounds, reacts):
    target = armed("Ada", Side.PARTY, "", strain=strain, wounds=wounds)

    assert is_worth_it(target, Hit(10), Hit(5), 3) is reacts
