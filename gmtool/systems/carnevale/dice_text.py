"""Carnevale's plain rolls and odds, for `roll` and `odds`."""

import re
from dataclasses import asdict
from fractions import Fraction

from gmtool.core.dice import Odds, Rolled, whole_number
from gmtool.core.messages import Message, msg, nmsg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.systems.carnevale.rules import dice
from gmtool.systems.carnevale.rules.pools import Pool
from gmtool.systems.carnevale.rules.rolls import chances_of, verdict_in_words
from gmtool.systems.carnevale.rules.throws import drawn


def roll(pool: str, roller: Roller) -> Rolled:
    count, target = _read(pool)
    faces = dice.roll(count, roller)
    result = dice.read(faces, target)

    data = {
        "pool": count,
        "target": target,
        "dice": list(faces),
        "destiny": faces[0] if faces else None,
    }
    return Rolled(
        _pool(count, target),
        drawn(faces, target),
        series((verdict_in_words(result), nmsg("{count} ace", "{count} aces", result.aces)), " · "),
        data | {"success": result.aces > 0} | asdict(result),
    )


def odds(pool: str) -> Odds:
    count, target = _read(pool)
    return Odds(
        _pool(count, target),
        chances_of(dice.weights(count, target), msg("success")),
        {"pool": count, "target": target},
    )


def outcomes(pool: str) -> list[tuple[dict[str, int], Fraction]]:
    return [(asdict(result), chance) for result, chance in dice.distribution(*_read(pool)).items()]


def _read(pool: str) -> tuple[int, int]:
    """Parses a pool such as `4`, `4d10` or `4 5+` into its number of dice and its target."""
    aimed = re.fullmatch(r"(.*?)\s+([2-9]|10)\+\s*", pool)
    target = int(aimed[2]) if aimed else dice.USUAL_TARGET
    count = re.sub(r"(?i)d10\s*$", "", aimed[1] if aimed else pool)

    if re.fullmatch(r"\s*[0-9]{1,8}\s*", count):
        for breach in Pool("", (), extra=int(count.strip())).breaches():
            raise Refused(breach)
    return whole_number(count, msg("a number of dice"), dice.MOST_DICE), target


def _pool(count: int, target: int) -> Message:
    return msg("{dice}d10 at {target}+", dice=count, target=dice.shown_target(target))
