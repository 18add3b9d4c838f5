"""Moves the user's data to another folder. Nothing is ever removed from the old one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import msg
from gmtool.core.paths import DATABASE_NAME, chosen_data_folder, data_folder_note
from gmtool.core.refusals import Unavailable
from gmtool.files.atomic import write_file
from gmtool.files.drafts import drafts_in, put_in_place
from gmtool.files.faults import unwritable
from gmtool.files.naming import unused_folder
from gmtool.store.backups import Backups
from gmtool.store.connection import connect
from gmtool.store.copying import verify
from gmtool.store.migrations import revision_of
from gmtool.store.second_place import SETTING_SUFFIX

_SETTINGS = (".ini", SETTING_SUFFIX)
_PARTS = tuple(DATABASE_NAME + end for end in ("", "-journal", ".backups", *_SETTINGS))
_EARLIER = "gmtool.earlier"


def is_chosen(database: Path) -> bool:
    return database.name == DATABASE_NAME and database.parent == chosen_data_folder()


def require_folder(database: Path) -> None:
    """Refuses to start if the chosen data folder holds no data, as when a drive is unplugged.

    Starting a blank file there would look like lost work.
    """
    if database.exists() or Backups(database).folder.exists():
        return
    if is_chosen(database):
        raise Unavailable(
            msg(
                "Your data is not in its folder, {folder}. If that is on a drive, connect it.",
                folder=str(database.parent),
            )
        )


def choose_folder(folder: Path | None) -> None:
    """Sets the data folder for every later start. None restores the default."""
    write_file(data_folder_note(), os.fsencode(folder.absolute()) + b"\n" if folder else b"")


def require_readable(database: Path) -> None:
    """Refuses a damaged, foreign or too new database, which would block every later start."""
    verify(database)
    with connect(database) as opened:
        revision_of(opened, database)


def copy_data(database: Path, folder: Path, progress: Progress = unwatched) -> None:
    """Copies the database, backups and preferences.

    They are put in place only once all are copied.
    """
    try:
        with drafts_in(folder) as names:
            draft = next(names)
            draft.mkdir()
            _copy_into(database, draft / DATABASE_NAME, progress)
            _set_earlier_data_aside(folder)
            for part in _PARTS:
                with suppress(FileNotFoundError):
                    put_in_place(draft / part, folder / part)
    except OSError as error:
        raise unwritable(folder, error) from error


def _copy_into(database: Path, target: Path, progress: Progress) -> None:
    backups, their_folder = Backups(database).all(), Backups(target).folder
    their_folder.mkdir()
    copies = {backup.path: their_folder / backup.path.name for backup in backups}
    copies |= {Path(f"{database}{end}"): Path(f"{target}{end}") for end in _SETTINGS}

    for done, (source, copy) in enumerate(copies.items()):
        progress(done, len(copies))
        # A backup may be thinned away meanwhile.
        with suppress(FileNotFoundError):
            shutil.copyfile(source, copy)
    Backups(database).write(target, progress)


def _set_earlier_data_aside(folder: Path) -> None:
    """Moves existing data into a subfolder, so its backups are not thinned with others."""
    if earlier := [folder / part for part in _PARTS if (folder / part).exists()]:
        aside = unused_folder(folder, _EARLIER)
        aside.mkdir()
        for path in earlier:
            path.rename(aside / path.name)
