"""Strain as the track of a social encounter, and the odds that a check moves its target."""

from collections.abc import Mapping
from fractions import Fraction

from gmtool.core.messages import Message, msg
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing, taking_strain
from gmtool.systems.narrative.rules.combat.health.harm import Hit, Share, struck
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.social.talk import STRAIN_FOR_FAILING, Stance
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.checks import best_of
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS


def is_an_argument(
    speaker: ResolvedCombatant, listener: ResolvedCombatant, skill_id: str | None
) -> bool:
    """Whether a check is a social one against the other side, in a social encounter."""
    return bool(speaker.talk) and skill_id in SOCIAL_SKILLS and listener.side is not speaker.side


def best_argument(speaker: ResolvedCombatant) -> str:
    return best_of(SOCIAL_SKILLS, speaker.profile, speaker.standing)


def pressure(successes: int) -> Hit:
    """The strain that a social check deals with this many net successes."""
    hit = Hit(1, ignores_soak=True, as_strain=True, sways=True)
    return hit.plus(Share("", successes, is_usual=True))


def argued(
    fight: ResolvedEncounter,
    speaker: ResolvedCombatant,
    listener: ResolvedCombatant,
    result: Symbols,
    roller: Roller,
) -> ResolvedEncounter:
    """Deals a success's strain to the listener, or a failure's to the speaker."""
    if result.succeeds:
        return dealing(fight, listener, pressure(result.net_successes), roller)
    return taking_strain(fight, speaker, STRAIN_FOR_FAILING, roller, sways=True)


def chances_to_sway(
    listener: ResolvedCombatant, successes: Mapping[int, Fraction]
) -> dict[Stance, Fraction]:
    """The chance that a check leaves its listener at least at each stance.

    `successes` has the chance of each net number of them.
    """
    chances = dict.fromkeys(Stance, Fraction(0))
    for count, chance in successes.items():
        stance = (struck(listener, pressure(count)) if count > 0 else listener).stance
        chances[Stance.COMPROMISES] += chance if stance else 0
        chances[Stance.YIELDS] += chance if stance is Stance.YIELDS else 0
    return chances


def stakes(listener: ResolvedCombatant) -> Message:
    """What is at stake in an argument, before it is rolled."""
    threshold = listener.strain_track[1] if listener.strain_track else 0
    return msg(
        "They compromise at {half} strain, and yield at {all}. A failure costs {cost}.",
        half=threshold // 2 + 1,
        all=threshold + 1,
        cost=STRAIN_FOR_FAILING,
    )
