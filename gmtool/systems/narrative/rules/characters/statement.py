"""A character's XP as a bank would show it: every change in order, with the balance after it."""

from datetime import date
from itertools import accumulate
from typing import NamedTuple

from gmtool.core.messages import Argument, msg, series
from gmtool.systems.narrative.rules.characters.ledger import Line
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.characters.sources import twice_awarded
from gmtool.systems.narrative.rules.profiles.perks import Derived


class Movement(NamedTuple):
    """One row of an XP statement: a change, and the balance after it."""

    label: Argument
    change: int
    balance: int
    day: date | None = None
    line: Line | None = None
    """None for the XP that it started with, which cannot be refunded."""


def statement(sheet: Sheet) -> list[Movement]:
    opening = sheet.of(sheet.stored.but(ledger=(), imported_ledger=())).sources
    changes: list[tuple[Argument, int, Line | None]] = [
        (
            series((msg("Starting XP") if sign > 0 else figure.label, source.label), ": "),
            sign * source.amount,
            None,
        )
        for figure, sign in ((Derived.EARNED, 1), (Derived.SPENT, -1))
        for source in opening.get(figure, ())
    ]
    changes += [(line.label, line.change, line) for line in sheet.lines]

    if sheet.awarded_twice:
        changes.append((twice_awarded(), -sheet.awarded_twice, None))

    balances = accumulate(change for _, change, _ in changes)
    return [
        Movement(label, change, balance, line.day if line else None, line)
        for (label, change, line), balance in zip(changes, balances, strict=True)
    ]
