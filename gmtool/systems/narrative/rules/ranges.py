"""How far apart combatants are: remembered for each pair, with a default for the rest."""

from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.weapons import Range


def _pair(one: Fighter, other: Fighter) -> str:
    return " ".join(sorted((one.id, other.id)))


def remembered(fight: Fight, one: Fighter, other: Fighter) -> Range | None:
    return fight.encounter.ranges.get(_pair(one, other))


def between(fight: Fight, one: Fighter, other: Fighter) -> Range:
    return remembered(fight, one, other) or fight.encounter.default_range


def placed(fight: Fight, one: Fighter, other: Fighter, distance: Range) -> Fight:
    return fight.with_encounter(ranges=fight.encounter.ranges | {_pair(one, other): distance})


def shifted(distance: Range, bands: int) -> Range:
    return list(Range)[max(0, min(distance.band + bands, len(Range) - 1))]


def engaged_with(fight: Fight, fighter: Fighter) -> list[Fighter]:
    others = (one for one in fight.fighters if one.id != fighter.id and not one.is_out)
    return [one for one in others if between(fight, fighter, one) is Range.ENGAGED]
