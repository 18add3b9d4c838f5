"""Copies the backups to a second place that the GM chooses, such as a stick or a synced folder.

The copies go in `gmtool-backups/<set>/` there, with one set for each computer and data file.
Anything that touches that place can hang, as on a dead share. So the window calls it in a worker
process, and a command through `waiting.py`.
"""

import errno
import hashlib
import json
import secrets
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.files.atomic import write_file
from gmtool.files.faults import unwritable
from gmtool.files.naming import file_stem
from gmtool.store.backup_sets import SETS_FOLDER, computer_name, copy_checked, place_of
from gmtool.store.backups import LATEST, Backup, Backups, backups_in, surplus, thin
from gmtool.store.copying import verify
from gmtool.store.holdings import contents_of

SETTING_SUFFIX = ".second-place"


class Setting(NamedTuple):
    """What is remembered about the second place, in a file beside the database."""

    folder: str = ""
    key: str = ""
    """A random part of the set's name, since two computers can have the same name and paths."""

    known_set: str = ""
    """A set that the right drive has, and that tells it from any other at the same path."""

    copied: str = ""
    """When the newest backup that is there was made."""


class SecondPlace:
    """The second place of one database's backups. Only `choose` and `catch_up` touch it."""

    def __init__(self, database: Path) -> None:
        self._database = database.absolute()
        self._file = Path(f"{self._database}{SETTING_SUFFIX}")

    @property
    def folder(self) -> Path | None:
        chosen = self._setting().folder
        return Path(chosen) if chosen else None

    @property
    def copied(self) -> datetime | None:
        """When the newest backup that has reached the second place was made."""
        with suppress(ValueError):
            return datetime.fromisoformat(self._setting().copied)
        return None

    @property
    def is_behind(self) -> bool:
        newest = Backups(self._database).all()[:1]
        return self.folder is not None and any(backup.at != self.copied for backup in newest)

    @property
    def own_set(self) -> str:
        """The name of the set that this computer and data file last wrote to."""
        return self._setting().known_set

    def choose(self, folder: Path, progress: Progress = unwatched) -> None:
        """Makes an existing folder the second place. Nothing else ever creates `SETS_FOLDER`."""
        place = place_of(folder.absolute())
        key = self._setting().key or secrets.token_hex()
        own = place / SETS_FOLDER / self._set_name(key)
        try:
            own.parent.mkdir(exist_ok=True)
            own.mkdir(exist_ok=True)
        except OSError as error:
            raise unwritable(place, error) from error
        self._save(Setting(str(place), key, own.name))

    def forget(self) -> None:
        """Stops copying. The copies stay where they are."""
        if self.folder:
            self._save(Setting(key=self._setting().key))

    def catch_up(self, progress: Progress = unwatched) -> None:
        """Copies the backups that the second place lacks, the newest first, and thins those there.

        It refuses if the place is away, and then creates nothing.
        """
        setting = self._setting()
        if not setting.folder:
            return

        place = Path(setting.folder)
        own = place / SETS_FOLDER / self._set_name(setting.key)
        try:
            is_there = own.is_dir() or (own.parent / setting.known_set).is_dir()
        except OSError:
            is_there = False
        if not is_there:
            raise away(place)

        try:
            own.mkdir(exist_ok=True)
            for backup in self._lacking(own):
                self._copy(backup, own, progress)
                self._note_copies(place, own)
        except OSError as error:
            raise unwritable(place, error) from error
        finally:
            thin(own)
        self._note_copies(place, own)

    def _lacking(self, own: Path) -> list[Backup]:
        """Lists the backups to copy, leaving out any that would be thinned at once."""
        here, there = Backups(self._database).all(), backups_in(own)
        sizes = {copy.path.name: copy.size for copy in there}
        # A stick that is pulled out too soon can leave a copy cut short.
        lacking = [backup for backup in here if sizes.get(backup.path.name, -1) < backup.size]
        unwanted = surplus({backup.path.name: backup for backup in (*there, *lacking)}.values())
        return [backup for backup in lacking if backup not in unwanted]

    def _copy(self, backup: Backup, own: Path, progress: Progress) -> None:
        size, _, room = shutil.disk_usage(own)
        is_old = any(copy.at > backup.at for copy in backups_in(own)[:1])
        # Some shares and synced folders report no size at all.
        if size:
            if is_old and room < LATEST * backup.size:
                return  # The room is kept for the backups to come.
            if room < backup.size:
                raise OSError(errno.ENOSPC, "")

        try:
            verify(backup.path, progress)
            contents_of(backup.path)
        except Refused:
            return  # It has rotted or been thinned away, which must not hold up the rest.
        copy_checked(backup.path, own / backup.path.name, progress)

    def _note_copies(self, place: Path, own: Path) -> None:
        setting = self._setting()
        newest = next((copy.at.isoformat() for copy in backups_in(own)), "")
        noted = setting._replace(known_set=own.name, copied=newest)
        # The GM may have chosen another place meanwhile.
        if setting.folder == str(place) and noted != setting:
            self._save(noted)

    def _set_name(self, key: str) -> str:
        """Names the set. A data folder that is copied elsewhere gets a set of its own."""
        computer = computer_name()
        digest = hashlib.sha256(ascii((key, computer, str(self._database.resolve()))).encode())
        return f"{file_stem(computer)}_{file_stem(self._database.stem)}_{digest.hexdigest()[:8]}"

    def _setting(self) -> Setting:
        with suppress(OSError, ValueError, AttributeError):
            stored = json.loads(self._file.read_bytes())
            setting = Setting(*(str(stored.get(field, "")) for field in Setting._fields))
            if not setting.folder or setting.known_set:
                return setting
        return Setting()

    def _save(self, setting: Setting) -> None:
        write_file(self._file, json.dumps(setting._asdict(), indent=2).encode())


def has_backups(database: Path) -> bool:
    """Whether a database has ever been backed up, here or in its second place."""
    return bool(Backups(database).all() or SecondPlace(database).copied)


def away(place: Path) -> Refused:
    return Refused(
        msg(
            "The second place for backups, {folder}, is away. They are copied when it is back.",
            folder=str(place),
        )
    )
