"""Fights in which everyone holds random talents, and takes random offers."""

from contextlib import suppress
from random import Random

import pytest

from gmtool.core.posts import PostFormat
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.actions.attacks import Strike
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.rules.combat.uses import turn_rules
from gmtool.systems.narrative.rules.dice.notation import read_symbols
from gmtool.systems.narrative.rules.special.shipped import known_talents
from gmtool.systems.narrative.text.posts import post
from tests.support.bouts import FIGHT, RIFLE, SABER, SWORD, Bout
from tests.support.depth import DEPTH
from tests.support.random_play import EFFECTS, RESULTS, pass_hidden_turns
from tests.support.table import Table

SEEN = ("Ada", "Bo", "Ogre", "Rats")


def holder(random, count=45):
    held = random.sample(known_talents(), count)
    return {
        "talents": [{"name": str(known.name), "rank": random.randint(1, 3)} for known in held],
        "weapons": [RIFLE, SWORD, SABER],
        "wound_threshold": 60,
        "strain_threshold": 60,
    }


def bout_of(table, random):
    return Bout(table, her=holder(random), it=holder(random), bo=holder(random), starts=False)


def any_play(table, random):
    """Returns an action and its arguments, with some of the rules that it would offer."""
    actor, target = random.sample(SEEN, 2)
    fight, result = table.fight(FIGHT), random.choice(RESULTS)
    rules = turn_rules.on_offer(fight, fight.find(actor))
    if random.random() < 0.2:
        return "encounter.next", {}
    if rules and random.random() < 0.4:
        rule = random.choice(rules)
        args = {"actor": actor, "rule": rule.key, "amount": random.randint(1, rule.most)}
        return "encounter.use", args | ({"result": result} if rule.rule.check else {})

    args = {"attacker": actor, "target": target, "result": result}
    args["weapon"] = random.randrange(len(fight.find(actor).profile.weapons) + 1)
    with suppress(Refused):
        attack = Strike(encounter=FIGHT, **args).attempt(table.view, RandomRoller(1))
        uses = (*attack.before, *attack.after(read_symbols(result)))
        args["use"] = {use.key: 1 for use in uses if use.is_offer and random.random() < 0.3}
    return "encounter.attack", args


def played(table, action, args):
    with suppress(Refused):
        return table.do(action, encounter=FIGHT, force=True, **args)


@pytest.mark.parametrize("seed", range(2 * DEPTH))
def test_each_step_undoes_whole_and_a_reset_gives_back_all_that_was_paid(table, seed):
    random = Random(seed)
    bout = bout_of(table, random)
    prepared = bout.fight
    bout.start()

    for _ in range(30):
        before = bout.fight
        if played(table, *any_play(table, random)) and (after := bout.fight) != before:
            table.undo()
            assert bout.fight == before
            table.redo()
            assert bout.fight == after
        else:
            assert bout.fight == before

    assert bout.fight.fighters != prepared.fighters
    bout.do("reset")
    assert [fighter.profile for fighter in bout.fight.fighters] == [
        fighter.profile for fighter in prepared.fighters
    ]
    assert bout.fight.story == prepared.story


@pytest.mark.parametrize("seed", range(2 * DEPTH))
def test_the_talents_of_somebody_hidden_change_nothing_that_players_see(workspace, table, seed):
    def seen(table):
        return post(players_view(table.fight(FIGHT)), PostFormat.TEXT)

    random = Random(seed)
    bout_of(table, random).start()
    secretive = Table(workspace, workspace.campaigns.duplicate(table.id).id)
    secretive.create("adversary", "Lurker", tier="nemesis", **holder(random, 200))
    lurker = {"adversary": "Lurker", "hidden": True}
    secretive.do("encounter.add", encounter=FIGHT, adversaries=[lurker])
    for name in SEEN:
        secretive.do("encounter.range", encounter=FIGHT, range="engaged", between=("Lurker", name))

    for _ in range(30):
        pass_hidden_turns(table, secretive, FIGHT)
        action, args = any_play(table, random)
        for each in (table, secretive):
            played(each, action, args)
        assert seen(secretive) == seen(table), (action, args)


@pytest.mark.parametrize("seed", range(2 * DEPTH))
def test_each_posted_pool_is_the_trackers(table, seed):
    random = Random(seed)
    table.do("campaign.configure", options={"initiative": random.choice(["slots", "blocks"])})
    bout = bout_of(table, random)
    bout.start()

    pools = set()
    for _ in range(12):
        played(table, *any_play(table, random))
        played(table, *any_circumstance(random))
        for ready in players_view(bout.fight).pools():
            names = {"attacker": ready.attacker.name, "target": ready.target.name}
            attack = bout.attempt(weapon=str(ready.weapon), **names)
            assert ready.pool == attack.pool, (names, ready.weapon)
            assert (ready.nearer is None) == attack.reaches(attack.wielded)
            pools.add(ready.pool)

    assert len(pools) > 5


def any_circumstance(random):
    one, other = random.choice(SEEN[:2]), random.choice(SEEN[2:])
    anyone, band = random.choice(SEEN), random.choice(["engaged", "short", "long", "extreme"])
    passing = {"skill": "cool", "result": "1s 1a", "spend": {"boost-next": 1}, "incidental": True}
    return random.choice(
        [
            ("encounter.manoeuvre", {"actor": one, "manoeuvre": "aim", "target": other}),
            ("encounter.manoeuvre", {"actor": anyone, "manoeuvre": "cover"}),
            ("encounter.range", {"range": band, "between": (one, other)}),
            ("encounter.effect", {"target": anyone, "effect": random.choice(EFFECTS)}),
            ("encounter.critical", {"target": one, "roll": random.randint(20, 90)}),
            ("check.make", {"actor": one, **passing}),
        ]
    )
