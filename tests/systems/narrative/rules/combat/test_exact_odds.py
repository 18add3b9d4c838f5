"""The odds that an attack states are those of the real action, with every talent in play."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.core.models import new_id
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.systems.narrative.actions.attacks import attack
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.dice.dice import FACES, Symbols, total
from gmtool.systems.narrative.rules.dice.notation import write_symbols
from gmtool.systems.narrative.rules.profiles.rule_uses import in_use
from tests.support.bouts import FIGHT, SABER, Bout, arm
from tests.support.table import Table

OWN = (
    *(
        "Point Blank 2",
        "Barrage 1",
        "Feral Strength 1",
        "Deadly Accuracy (Ranged: Heavy)",
        "Quick Strike 1",
    ),
    *("Soft Spot", "Frenzied Attack 1", "Precise Aim 1", "Sorry About the Mess", "By the Book 1"),
    *("Hamstring Shot", "Stunning Blow", "Lethal Blows 1", "Duelist"),
)
THEIRS = (
    "Adversary 1",
    "Dodge 1",
    "Parry 1",
    "Reflect 2",
    "Resolve 1",
    "Cortosis",
    "Coordination Dodge",
)
QUALITIES = (
    "Pierce 2",
    "Breach 1",
    "Superior",
    "Inferior",
    "Accurate 1",
    "Stun Damage",
    "Cumbersome 2",
)


def some(choices, most):
    return st.lists(st.sampled_from(choices), max_size=most, unique=True).map(", ".join)


def every_result(pool):
    """Each distinct result of a pool with its chance, by adding the dice one face at a time."""
    chances = {Symbols(): Fraction(1)}
    for die in pool.dice():
        grown = Counter()
        for (so_far, chance), face in product(chances.items(), FACES[die]):
            both = total((so_far, face))
            plain, lucky = both.success - both.failure, both.net_advantages
            net = Symbols(min(1, both.triumph), 0, max(0, lucky), 0, 0, max(0, -lucky))
            successes = plain + both.triumph - both.despair - net.triumph
            grown[net._replace(success=max(0, successes), failure=max(0, -successes))] += (
                chance / len(FACES[die])
            )
        chances = grown
    return chances


@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(
    own=some(OWN, 6),
    theirs=some(THEIRS, 4),
    qualities=some(QUALITIES, 2),
    is_melee=st.booleans(),
    soak=st.integers(0, 9),
    takes=st.lists(st.booleans(), min_size=8, max_size=8),
)
def test_stated_odds_equal_the_results_of_the_action(
    workspace, own, theirs, qualities, is_melee, soak, takes
):
    table = Table(workspace, workspace.campaigns.create(new_id(), "star-wars").id)
    weapon = arm(
        "It",
        "melee" if is_melee else "ranged_heavy",
        6,
        "engaged" if is_melee else "long",
        qualities,
    )
    ranks = [{"id": key, "rank": 1} for key in ("melee", "ranged_heavy", "coordination")]
    her = {"weapons": [weapon], "skills": ranks, "characteristics": {"brawn": 1, "agility": 1}}
    it = {
        "soak": soak,
        "weapons": [SABER],
        "skills": ranks,
        "ranged_defence": 1,
        "strain_threshold": 60,
    }
    bout = Bout(table, own, theirs, her=her, it=it)

    strike = {"attacker": "Ada", "target": "Ogre", "range": "engaged" if is_melee else "short"}
    plain = bout.attempt(**strike)
    offers = [use for use in (*plain.before, *plain.after(Symbols(success=1))) if use.is_offer]
    strike["use"] = {use.key: 1 for use, is_taken in zip(offers, takes, strict=False) if is_taken}
    made = bout.attempt(**strike)
    stated = attack_odds(made)

    def played(rolled, **spending):
        call = attack(
            encounter=FIGHT, result=write_symbols(rolled), critical_roll=13, **strike, **spending
        )
        outcome, broken = workspace.preview(table.id, call, RandomRoller(1))
        ogre = next(
            each.adversary for each in outcome.put[0].combatants if each.plain_name == "Ogre"
        )
        return outcome, ogre, broken

    hit = critical = harm = Fraction(0)
    for rolled, chance in every_result(made.pool).items():
        outcome, ogre, _ = played(rolled)
        if outcome.result["successes"] > 0:
            uses = (*made.before, *made.after(rolled))
            paid = sum(use.strain for use in in_use(uses) if use.owner == made.target.id)
            hit += chance
            harm += chance * (ogre.wounds + ogre.strain - paid)
            with suppress(Refused):
                _, ogre, broken = played(rolled, spend={"critical": 1})
                critical += chance * (bool(ogre.injuries) and not broken)

    assert (stated.hit, stated.critical, stated.harm) == (hit, critical, harm)
