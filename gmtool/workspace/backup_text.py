"""Messages about backups, shared by the window and the terminal."""

from pathlib import Path

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.store.holdings import Holding


def holding_line(systems: Systems, holding: Holding) -> Argument:
    rule_set = next(
        (rule_set for rule_set in systems.rule_sets() if rule_set.id == holding.system), None
    )
    game: Argument = rule_set.name if rule_set else holding.system
    name = msg("The {game} library", game=game) if holding.is_library else holding.name

    kinds = systems.of(rule_set.id).kinds if rule_set else ()
    counts = (
        series((msg(kind.title), holding.counts[kind.kind]), " ")
        for kind in kinds
        if kind.kind in holding.counts and not kind.is_internal
    )
    return series((msg("**{name}**", name=name), *counts), " · ")


def no_backup(refusal: Refused) -> Message:
    return msg("No backup was made. {cause}", cause=refusal.message)


def restored(previous: Path | None) -> Message:
    if previous is None:
        return msg("The backup is restored.")
    return msg(
        "The backup is restored. What was there before is kept in {path}", path=str(previous)
    )
