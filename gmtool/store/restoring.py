"""Restores a backup over the database, always keeping what was there."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from gmtool.core.imports import unwatched
from gmtool.core.messages import msg
from gmtool.core.refusals import Damaged, Refused
from gmtool.files.drafts import drafts_in
from gmtool.files.faults import unwritable
from gmtool.store.backups import Backups, Reason, copy_verified, writing_in
from gmtool.store.connection import connect, damaged, locked
from gmtool.store.copying import copy_database, overwrite, verify
from gmtool.store.migrations import open_database, revision_of

_MOST_TRIES = 5


def restore(
    database: Path, backup: Path, let_go: Callable[[], object] = lambda: None
) -> Path | None:
    """Restores a backup, and returns where the replaced data was kept. A failure changes nothing.

    Other programs may hold the file open. To them it is one large write. A damaged file has to be
    renamed, which Windows refuses while it is open, so `let_go` is called first.
    """
    if not backup.is_file():
        raise Refused(msg("There is no file or folder “{path}”.", path=str(backup)))
    if database.exists() and backup.samefile(database):
        raise Refused(msg("That is the database itself. Choose a backup of it."))

    with writing_in(database.parent), drafts_in(database.parent) as names:
        ready = next(names)
        _prepare(backup, ready)

        if _is_damaged(database):
            let_go()
            return _swap(database, ready)
        if _is_blank(database):
            copy_database(ready, database)
            return None
        return _replace(database, ready)


def set_aside(database: Path) -> Path:
    """Renames a damaged database, with the journal that may be needed to repair it."""
    moment = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    aside = database.with_name(f"{database.stem}.damaged-{moment}{database.suffix}")
    try:
        _move(database, aside)
    except OSError as error:
        raise unwritable(aside, error) from error
    return aside


def _move(database: Path, target: Path) -> None:
    """Moves a database and its journal, or neither."""
    database.rename(target)
    try:
        with suppress(FileNotFoundError):
            Path(f"{database}-journal").rename(f"{target}-journal")
    except OSError:
        target.rename(database)
        raise


def _swap(database: Path, ready: Path) -> Path:
    """Replaces a damaged database file, and puts it back if that fails."""
    aside = set_aside(database)
    try:
        ready.rename(database)
    except OSError:
        _move(aside, database)
        raise
    return aside


def _is_damaged(database: Path) -> bool:
    try:
        verify(database)
    except Damaged:
        return database.exists()
    return False


def _prepare(backup: Path, ready: Path) -> None:
    """Copies a backup and upgrades the copy. The backup itself is never changed."""
    try:
        verify(backup)
        with connect(backup) as opened:
            if revision_of(opened, backup) is None:
                raise damaged(backup)

        copy_verified(backup, ready, unwatched)
        open_database(ready, backs_up=False).close()
    except Damaged as fault:
        raise Refused(fault.message) from fault


def _is_blank(database: Path) -> bool:
    if not database.exists():
        return True
    with connect(database) as opened:
        return revision_of(opened, database) is None


def _replace(database: Path, ready: Path) -> Path:
    """Backs up and overwrites the database, retrying if another program writes meanwhile."""
    for _ in range(_MOST_TRIES):
        present = Backups(database).make(Reason.RESTORE)
        if overwrite(ready, database, present.fingerprint):
            return present.path
    raise locked(database)
