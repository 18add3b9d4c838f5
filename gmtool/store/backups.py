"""Makes verified backups beside the database, and thins them by day, week and month."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Damaged, Refused
from gmtool.core.translation import local_time
from gmtool.files.drafts import clear_abandoned, drafts_in, put_in_place
from gmtool.files.faults import unwritable
from gmtool.store.copying import copy_database, fingerprint, verify
from gmtool.store.holdings import contents_of, holds_work

INTERVAL = timedelta(minutes=30)
LATEST, DAYS, WEEKS, MONTHS = 10, 14, 8, 24

_MOMENT = "%Y-%m-%d_%H%M%S_%f"
_NAME = re.compile(r"([\d_-]+)Z\.(\w+)\.(\w+)\.db")


class Reason(StrEnum):
    """Why a backup was made."""

    AUTOMATIC = "automatic"
    MANUAL = "manual"
    MIGRATION = "migration"
    RESTORE = "restore"
    REPAIR = "repair"
    REPLACED = "replaced"

    @property
    def label(self) -> Message:
        return {
            Reason.AUTOMATIC: msg("automatic"),
            Reason.MANUAL: msg("made by you"),
            Reason.MIGRATION: msg("before an upgrade"),
            Reason.RESTORE: msg("before a restore"),
            Reason.REPAIR: msg("before a repair"),
            Reason.REPLACED: msg("before the file was replaced"),
        }[self]


class Backup(NamedTuple):
    """One backup file, as its name describes it."""

    at: datetime
    reason: Reason
    fingerprint: str
    path: Path

    @property
    def size(self) -> int:
        with suppress(OSError):
            return self.path.stat().st_size
        return 0

    @property
    def when(self) -> str:
        return local_time(self.at)


class Backups:
    """The backups of one database."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.with_name(f"{database.name}.backups")

    def all(self) -> list[Backup]:
        return backups_in(self.folder)

    def newest_good(self) -> Backup | None:
        return first_good(self.all())

    def make(self, reason: Reason, progress: Progress = unwatched) -> Backup:
        backup = self.named(reason, fingerprint(self.database))
        self.write(backup.path, progress)
        thin(self.folder)
        return backup

    def make_once(self, reason: Reason, progress: Progress = unwatched) -> Backup:
        """Makes a backup, unless the latest has the same reason and nothing has changed since."""
        for last in self.all()[:1]:
            if (last.reason, last.fingerprint) == (reason, fingerprint(self.database)):
                return last
        return self.make(reason, progress)

    def named(self, reason: Reason, mark: str = "0") -> Backup:
        """Describes a new backup, without writing it."""
        at = datetime.now(UTC)
        return Backup(at, reason, mark, self.folder / f"{at:{_MOMENT}}Z.{reason}.{mark}.db")

    def write(self, path: Path, progress: Progress = unwatched) -> None:
        """Copies the database to a path. The copy gets that name only once it is verified."""
        with writing_in(path.parent), drafts_in(path.parent) as names:
            draft = next(names)
            copy_verified(self.database, draft, progress)
            put_in_place(draft, path)

    def keep_up(
        self, progress: Progress = unwatched, *, after: timedelta = timedelta()
    ) -> Backup | None:
        """Makes an automatic backup if the data has changed and the last is older than `after`."""
        mark = fingerprint(self.database)
        clear_abandoned(self.folder)

        for last in self.all()[:1]:
            if last.fingerprint == mark or timedelta() <= datetime.now(UTC) - last.at < after:
                return None

        # A blank must never push the real ones out.
        return self.make(Reason.AUTOMATIC, progress) if holds_work(self.database) else None


def backups_in(folder: Path) -> list[Backup]:
    """Lists a folder's backups, newest first. Files with other names are ignored."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                if match := _NAME.fullmatch(path.name):
                    at = datetime.strptime(match[1], _MOMENT).replace(tzinfo=UTC)
                    found.append(Backup(at, Reason(match[2]), match[3], path))
    return newest_first(found)


def newest_first(backups: Iterable[Backup]) -> list[Backup]:
    # One from a clock that ran ahead must not pass for the newest ever after.
    now = datetime.now(UTC)
    return sorted(backups, key=lambda backup: (backup.at <= now, backup.at), reverse=True)


def first_good(backups: Iterable[Backup], progress: Progress = unwatched) -> Backup | None:
    """Returns the first backup that is sound and holds something."""
    for backup in backups:
        with suppress(Refused):
            verify(backup.path, progress)
            if contents_of(backup.path):
                return backup
    return None


def thin(folder: Path) -> None:
    with suppress(OSError):
        for backup in surplus(backups_in(folder)):
            backup.path.unlink()


def surplus(backups: Iterable[Backup]) -> set[Backup]:
    """Chooses the automatic backups that are not worth keeping. Other kinds always stay."""
    automatic = {backup for backup in backups if backup.reason is Reason.AUTOMATIC}
    return automatic - worth_keeping(automatic)


def worth_keeping(backups: Iterable[Backup]) -> set[Backup]:
    """Chooses the backups to keep. Only periods with a backup count, so a pause costs none."""
    in_order = sorted(backups, reverse=True)
    periods: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
        (DAYS, lambda at: at.date()),
        (WEEKS, lambda at: at.isocalendar()[:2]),
        (MONTHS, lambda at: (at.year, at.month)),
    )

    kept = set(in_order[:LATEST])
    for count, period_of in periods:
        last_of_each: dict[Hashable, Backup] = {}
        for backup in in_order:
            last_of_each.setdefault(period_of(backup.at.astimezone()), backup)
        kept.update(list(last_of_each.values())[:count])
    return kept


def copy_verified(database: Path, draft: Path, progress: Progress) -> None:
    try:
        copy_database(database, draft, progress)
        verify(draft, progress)
    except Damaged as fault:
        # If the original is sound, it was the copying that failed.
        verify(database, progress)
        raise unread() from fault


def unread() -> Refused:
    return Refused(msg("The backup could not be read back. Its disk may be failing."))


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and turns the system's errors into refusals."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise unwritable(folder, error) from error
