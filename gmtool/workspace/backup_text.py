"""Messages about backups, shared by the window and the terminal."""

from datetime import datetime
from pathlib import Path

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import local_time
from gmtool.store.backups import Backup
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


def copied_so_far(newest: datetime | None) -> Message:
    if newest is None:
        return msg("This computer has not copied a backup there yet.")
    return msg("The newest copy there is of {when}.", when=local_time(newest))


def trouble(database: Path, good: Backup | None) -> Argument:
    what = (
        msg(
            "**Your data file is damaged**: {path}. It will be set aside, and never overwritten.",
            path=str(database),
        )
        if database.exists()
        else msg("**Your data file is missing**: {path}.", path=str(database))
    )
    way_on = (
        msg("The newest good backup is of {when}.", when=good.when)
        if good
        else msg("No good backup was found.")
    )
    return series((what, way_on), " ")
