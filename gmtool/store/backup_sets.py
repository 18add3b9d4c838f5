"""Finds the sets of backups in a second place, and copies files to it and from it."""

import hashlib
import os
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gmtool.core.imports import Progress, unwatched
from gmtool.core.refusals import Damaged
from gmtool.files.drafts import drafts_in, flush_to_disk, put_in_place
from gmtool.files.faults import cause
from gmtool.files.limits import MEGABYTE
from gmtool.store.backups import Backup, backups_in, first_good, unread
from gmtool.store.connection import damaged, unusable
from gmtool.store.copying import verify

SETS_FOLDER = "gmtool-backups"
_CHUNK = 2 * MEGABYTE


class BackupSet(NamedTuple):
    """The backups of one data file on one computer, as they were when their folder was read."""

    folder: Path
    sizes: dict[Backup, int]
    """The size of each backup, the newest first."""

    @classmethod
    def read(cls, folder: Path) -> "BackupSet":
        return cls(folder, {backup: backup.size for backup in backups_in(folder)})

    @property
    def backups(self) -> list[Backup]:
        return list(self.sizes)

    def good_after(self, known: Backup | None, progress: Progress = unwatched) -> Backup | None:
        """Returns its newest good backup, if that is newer than one that is known to be good."""
        newer = (copy for copy in self.sizes if known is None or copy.at > known.at)
        return first_good(newer, progress)


def place_of(folder: Path) -> Path:
    """Returns the second place that is meant by a folder, which may be one of ours inside it."""
    return next((one.parent for one in (folder, folder.parent) if one.name == SETS_FOLDER), folder)


def sets_in(place: Path, progress: Progress = unwatched) -> list[BackupSet]:
    """Lists the sets that have backups, the most recently written first."""
    found = []
    with suppress(OSError):
        for folder in (place_of(place) / SETS_FOLDER).iterdir():
            progress(0, 0)
            found.append(BackupSet.read(folder))
    return sorted((one for one in found if one.sizes), key=lambda one: one.backups[0], reverse=True)


def copy_checked(source: Path, target: Path, progress: Progress) -> None:
    """Copies a file into an existing folder. It gets its name once it has been read back whole."""
    size, written, read = source.stat().st_size, hashlib.sha256(), hashlib.sha256()
    with drafts_in(target.parent) as names, source.open("rb") as original:
        draft = next(names)
        with draft.open("xb") as copy:
            while chunk := original.read(_CHUNK):
                written.update(chunk)
                copy.write(chunk)
                # Flushing each chunk keeps a slow stick from looking dead, and lets us stop soon.
                flush_to_disk(copy)
                progress(copy.tell() * 50 // size, 100)

        with draft.open("rb") as copy:
            if sys.platform == "linux":  # Read the disk, and not the system's cache of it.
                with suppress(OSError):
                    os.posix_fadvise(copy.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            while chunk := copy.read(_CHUNK):
                read.update(chunk)
                progress(50 + copy.tell() * 50 // size, 100)

        if read.digest() != written.digest():
            raise unread()
        put_in_place(draft, target)


def fetch(backup: Path, folder: Path, progress: Progress = unwatched) -> Path:
    """Copies a backup from the second place into a new local folder, and verifies the copy."""
    copy = folder / backup.name
    try:
        folder.mkdir()
        copy_checked(backup, copy, progress)
        verify(copy, progress)
    except Damaged as fault:
        raise damaged(backup) from fault
    except OSError as error:
        raise unusable(backup, cause(error)) from error
    return copy


@cache
def computer_name() -> str:
    if sys.platform == "darwin":  # There the host name changes with the network.
        with suppress(OSError, subprocess.SubprocessError):
            command = ["/usr/sbin/scutil", "--get", "LocalHostName"]
            return subprocess.check_output(command, text=True).strip()
    return socket.gethostname().partition(".")[0]
