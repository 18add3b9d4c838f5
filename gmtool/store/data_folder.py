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
from gmtool.files.faults import unwritable
from gmtool.store.backups import Backups
from gmtool.store.restoring import restore


class FolderAway(Unavailable):
    """The chosen folder holds no data now, as when its drive is unplugged."""


def require_folder(database: Path) -> None:
    """Otherwise a blank file would be started in its place, and pass for lost work."""
    if database.exists() or Backups(database).folder.exists():
        return
    if database.name == DATABASE_NAME and database.parent == chosen_data_folder():
        raise FolderAway(
            msg(
                "Your data is not in its folder, {folder}. If that is on a drive, connect it.",
                folder=str(database.parent),
            )
        )


def choose_folder(folder: Path | None) -> None:
    """For every later start, of the window and of commands. None stands for the usual one."""
    write_file(data_folder_note(), os.fsencode(folder.absolute()) + b"\n" if folder else b"")


def copy_data(database: Path, folder: Path, progress: Progress = unwatched) -> None:
    """With its backups and preferences. Data that was in the folder becomes a backup there."""
    target = folder / DATABASE_NAME
    backups, their_folder = Backups(database).all(), Backups(target).folder

    try:
        their_folder.mkdir(parents=True, exist_ok=True)
        for done, backup in enumerate(backups):
            progress(done, len(backups) + 1)
            _copy_whole(backup.path, their_folder / backup.path.name)
        _copy_whole(Path(f"{database}.ini"), Path(f"{target}.ini"))
    except OSError as error:
        raise unwritable(folder, error) from error

    progress(len(backups), len(backups) + 1)
    if target.exists():
        restore(target, database)
    else:
        Backups(database).write(target, progress)


def _copy_whole(source: Path, target: Path) -> None:
    """Passes over one that is not there, as a backup may be thinned away meanwhile."""
    draft = target.with_name(f".{target.name}.part")
    with suppress(FileNotFoundError):
        shutil.copyfile(source, draft)
        draft.replace(target)
