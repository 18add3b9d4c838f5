"""Who joins a fight: characters by reference, adversaries as copies."""

from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import fold
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.combatants import Combatant
from gmtool.systems.narrative.rules.encounters import MOST_COMBATANTS
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.profiles import Adversary, Profile, Tier
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.weapons import Range


def is_present(fight: Fight, profile: Profile) -> bool:
    return any(fighter.combatant.record_id == profile.id for fighter in fight.fighters)


def referring_to(profile: Profile, side: Side) -> Fighter:
    return Fighter(Combatant(side=side, record_id=profile.id), profile)


def copies_of(fight: Fight, adversary: Adversary, side: Side, count: int) -> list[Fighter]:
    """One group of `count` minions, or `count` numbered copies of anyone else."""
    size, copies = (count, 1) if adversary.is_minion else (1, count)
    profiles = [
        adversary.fresh().but(name=name, origin=None)
        for name in free_names(fight, adversary.name, copies)
    ]
    return [
        Fighter(Combatant(side=side, adversary=one, size=size, plain_name=adversary.name), one)
        for one in profiles
    ]


def ordinary(name: str, count: int) -> Adversary:
    """Figures for an unplanned foe: a rival if it comes alone, and minions if not."""
    arms = {"name": tr("Weapon"), "damage": 6, "critical": 4, "range": Range.MEDIUM}
    figures = {"tier": Tier.MINION, "wound_threshold": 5} if count > 1 else {"wound_threshold": 10}
    skills = [{"id": key, "rank": 1} for key in ("brawl", "ranged_light")]
    return validated(
        Adversary, {"name": name, "soak": 3, "skills": skills, "weapons": [arms], **figures}
    )


def free_names(fight: Fight, name: str, count: int) -> list[str]:
    """A lone one bears the name itself. Others are numbered on from those already there."""
    taken = {fold(fighter.name) for fighter in fight.fighters}
    if count == 1 and not taken & {fold(name), fold(f"{name} 1"), fold(f"{name} 2")}:
        return [name]

    first = 2 if fold(name) in taken else 1
    numbers = range(first, first + len(taken) + count)
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in numbers)
    return [candidate for candidate in numbered if fold(candidate) not in taken][:count]


def dismissed(fight: Fight, fighter: Fighter) -> Fight:
    """A hidden one's slot must not fall to the others, or the players would see it appear."""
    if not fighter.combatant.hidden:
        return fight.without(fighter)

    current = fight.encounter.current_slot
    slots = (one for one in fight.encounter.slots if one.owner != fighter.id or one.id == current)
    passed = (one for one in fight.encounter.passed if one.giver != fighter.id)
    return fight.without(fighter).with_encounter(slots=tuple(slots), passed=tuple(passed))


def check_room(fight: Fight, arriving: int) -> None:
    if len(fight.fighters) + arriving > MOST_COMBATANTS:
        raise Refused(msg("A fight holds {most} combatants at most.", most=MOST_COMBATANTS))
