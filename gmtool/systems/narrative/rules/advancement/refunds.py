"""Refunding a line of the ledger, and the later purchases that prevent it."""

from collections.abc import Iterator, Sequence

from gmtool.core.messages import Message, msg, series
from gmtool.systems.narrative.rules.advancement.creation import with_valid_picks
from gmtool.systems.narrative.rules.advancement.power_purchases import cut_off, is_weakened
from gmtool.systems.narrative.rules.advancement.signatures import is_unhooked
from gmtool.systems.narrative.rules.advancement.talent_trees import pyramid, within_reach
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.ledger import BASIC_POWER, Dealing, Line
from gmtool.systems.narrative.rules.characters.powers.owned_powers import owned_power
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.profiles.perks import skill_figure


def objections(sheet: Sheet, line: Line, powers: Sequence[PowerEntry]) -> Iterator[Message]:
    """What the rules have against a refund. `powers` has the trees of the character's powers."""
    after = sheet.of(sheet.stored.without(line))
    if line.kind is Dealing.AWARD and after.xp.available < min(0, sheet.xp.available):
        yield msg(
            "That XP has been spent. Refund {xp} XP of purchases first.", xp=-after.xp.available
        )

    is_first = line.specialization is not None and line.specialization == sheet.specializations[0]
    if is_first and not line.xp and not sheet.creating:
        yield msg("The first specialization is changed in creation, and not refunded.")

    for power in (power for power in powers if is_weakened(sheet, after, power)):
        yield msg(
            "{power} needs a Force rating of {rating}, and this refund would leave {left}.",
            power=power.name,
            rating=power.force_rating,
            left=after.force_rating,
        )

    if found := dependents(sheet, after, line, powers):
        yield msg(
            "{what} cannot be refunded before these, which depend on it: {others}.",
            what=line.label,
            others=series(dependant.label for dependant in found),
        )


def dependents(sheet: Sheet, after: Sheet, line: Line, powers: Sequence[PowerEntry]) -> list[Line]:
    later_ones = sheet.lines[sheet.lines.index(line) + 1 :]
    lost_skills = set(sheet.career_skills) - set(after.career_skills)
    priced_on_it = [
        other
        for other in later_ones
        if _is_next_step(other, line) or (other.kind is Dealing.SKILL and other.key in lost_skills)
    ]

    same_power = [
        other
        for other in sheet.lines
        if line.power and other.power and other.power.is_called(line.power)
    ]
    basic = next(
        (other for other in same_power if other.spot == BASIC_POWER), next(iter(same_power), None)
    )
    upgrades = [other for other in same_power if basic == line != other]
    for power in powers:
        upgrades += cut_off(sheet, after, power)
        if is_unhooked(sheet, after, power):
            upgrades += owned_power(after, power.ref, power.name).lines[:1]

    was_loose = {loose.id for loose in _unsupported(sheet)}
    is_flawed = _top_heavy(sheet)
    loosened = [loose for loose in _unsupported(after) if loose.id not in was_loose]
    toppled = [pyramid(after)[tier][-1] for tier in sorted(_top_heavy(after) - is_flawed)]
    return list(
        {
            dependant.id: dependant for dependant in (*priced_on_it, *upgrades, *loosened, *toppled)
        }.values()
    )


def refunded(sheet: Sheet, line: Line) -> Character:
    """The character without a line.

    If a skill's rank would go below 0, its adjustment is raised, so that the next rank bought
    counts.
    """
    character = sheet.stored.without(line)
    if line.specialization:
        return with_valid_picks(character)

    figure = skill_figure(line.key)
    sunk = -sheet.of(character).figure(figure)
    if line.kind is not Dealing.SKILL or sunk <= 0:
        return character
    adjustments = character.adjustments | {figure: character.adjustments.get(figure, 0) + sunk}
    return character.but(adjustments={key: amount for key, amount in adjustments.items() if amount})


def latest(sheet: Sheet, kind: Dealing, key: str) -> Line | None:
    """The last step bought in a skill or a characteristic."""
    return next(
        (line for line in reversed(sheet.lines) if (line.kind, line.key) == (kind, key)), None
    )


def _is_next_step(later_one: Line, line: Line) -> bool:
    if later_one.kind is not line.kind:
        return False
    if line.kind in (Dealing.SKILL, Dealing.CHARACTERISTIC):
        return later_one.key == line.key
    if line.talent and later_one.talent:
        is_higher = not (line.spot or later_one.spot) and later_one.level > line.level
        return is_higher and later_one.talent.is_called(line.talent)
    return line.kind is Dealing.SPECIALIZATION


def _unsupported(sheet: Sheet) -> list[Line]:
    """The talents of trees that no chain of owned talents leads to."""
    reached = {tree.ref: within_reach(sheet, tree) for tree in sheet.specializations}
    return [
        line for line in sheet.lines if line.tree and line.spot not in reached.get(line.tree, ())
    ]


def _top_heavy(sheet: Sheet) -> set[int]:
    """The tiers that hold as many talents as the one below."""
    tiers = pyramid(sheet)
    return {
        tier for tier, held in tiers.items() if tier > 1 and 0 < len(held) >= len(tiers[tier - 1])
    }
