"""What commands do with the second place of the backups. None of it waits long for that place."""

import sys
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path

from gmtool.core.imports import Progress, unwatched
from gmtool.core.refusals import Refused
from gmtool.store.backup_sets import BackupSet, place_of, sets_in
from gmtool.store.backups import Backup, Backups
from gmtool.store.second_place import SecondPlace
from gmtool.store.waiting import patiently

IN_PASSING_SECONDS = 3.0
"""How long the copying may hold up a command that is about something else."""


def copy_over(database: Path, progress: Progress = unwatched, *, most: float = inf) -> bool:
    """Catches the second place up, and returns whether it did. A failure is only a notice."""
    place = SecondPlace(database)
    if place.folder is None:
        return False

    try:
        patiently(place.folder, place.catch_up, progress, most=most)
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return False
    return True


def sets_at(folder: Path | None) -> list[BackupSet]:
    """Lists the sets of backups in a second place, or none if it hangs."""
    try:
        return patiently(folder, partial(sets_in, folder)) if folder else []
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return []


def newest_good(database: Path) -> Backup | None:
    """Returns the newest good backup of a database, here or in its second place."""
    place, good = SecondPlace(database), Backups(database).newest_good()
    for copies in sets_at(place.folder):
        if copies.folder.name == place.own_set:
            with suppress(Refused):
                return patiently(place_of(copies.folder), partial(copies.good_after, good)) or good
    return good
