"""Puts a backup in the database's place. What was there is always kept."""

import tempfile
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from gmtool.core.messages import msg
from gmtool.core.refusals import Damaged, Refused
from gmtool.files.faults import unwritable
from gmtool.store.backups import Backups, Reason
from gmtool.store.connection import connect, damaged, locked
from gmtool.store.copying import copy_database, overwrite, verify
from gmtool.store.migrations import open_database, revision_of

_MOST_TRIES = 5


def restore(
    database: Path, backup: Path, let_go: Callable[[], object] = lambda: None
) -> Path | None:
    """Returns where the present has been kept.

    Other programs may hold the file open. To them it is one large write. A damaged file has to be
    renamed, which Windows refuses while it is open, so `let_go` is called first.
    """
    if not backup.is_file():
        raise Refused(msg("There is no file or folder “{path}”.", path=str(backup)))
    if database.exists() and backup.samefile(database):
        raise Refused(msg("That is the database itself. Choose a backup of it."))

    with tempfile.TemporaryDirectory() as folder:
        ready, aside = Path(folder) / "restored.db", None
        _prepare(backup, ready)
        try:
            if not _is_blank(database):
                return _replace(database, ready)
        except Damaged:
            let_go()
            aside = set_aside(database)

        try:
            database.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(database, error) from error
        copy_database(ready, database)
        return aside


def set_aside(database: Path) -> Path:
    """With its journal, which may be what it takes to mend it."""
    moment = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    aside = database.with_name(f"{database.stem}.damaged-{moment}{database.suffix}")
    try:
        database.rename(aside)
        if Path(f"{database}-journal").exists():
            Path(f"{database}-journal").rename(f"{aside}-journal")
    except OSError as error:
        raise unwritable(aside, error) from error
    return aside


def _prepare(backup: Path, ready: Path) -> None:
    """A copy in this release's format. The backup itself is never changed."""
    try:
        verify(backup)
        with connect(backup) as opened:
            if revision_of(opened, backup) is None:
                raise damaged(backup)
    except Damaged as fault:
        raise Refused(fault.message) from fault

    copy_database(backup, ready)
    open_database(ready).close()


def _is_blank(database: Path) -> bool:
    if not database.exists():
        return True
    with connect(database) as opened:
        return revision_of(opened, database) is None


def _replace(database: Path, ready: Path) -> Path:
    """What another program writes during the backup would be in neither file, so it starts over."""
    for _ in range(_MOST_TRIES):
        present = Backups(database).make(Reason.RESTORE)
        if overwrite(ready, database, present.fingerprint):
            return present.path
    raise locked(database)
