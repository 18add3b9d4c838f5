"""Creates temporary files beside their destination, and deletes abandoned ones.

A writer holds a lock on `.<id>.part`, and names its drafts `.<id>.part.<number>`. The system
releases the lock when a process dies, which is how the next writer knows what it may delete.

Nothing uses `tempfile`, which on Windows retries for ever in a folder that refuses writes.
"""

import itertools
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_NAME = re.compile(r"(\.[0-9a-f]{32}\.part)([.-].*)?")
_PAUSES = (0.02, 0.05, 0.1, 0.3)
"""The seconds to wait between tries at a file that another program holds."""


@contextmanager
def drafts_in(folder: Path) -> Iterator[Iterator[Path]]:
    """Gives unused paths in a folder. Whatever still has those names at the end is deleted."""
    clear_abandoned(folder)
    try:
        with _locked_marker(folder) as marker:
            yield (Path(f"{marker}.{number}") for number in itertools.count())
    finally:
        clear_abandoned(folder)


def clear_abandoned(folder: Path) -> None:
    """Deletes the drafts whose writer has finished or died. Those of a live one are left alone."""
    with suppress(OSError):
        matches = filter(None, (_NAME.fullmatch(path.name) for path in folder.iterdir()))
        for match in list(matches):
            with suppress(OSError):
                _delete_unless_locked(folder / match[1])
                draft = folder / match[0]
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    """Renames a draft over a file. On Windows, a virus scanner may hold either for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def flush_to_disk(file: BinaryIO) -> None:
    """Flushes a file to the disk itself. On macOS, `fsync` only hands it to the drive."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        with suppress(OSError):  # Network drives lack it.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def _locked_marker(folder: Path) -> Iterator[Path]:
    while True:
        marker = folder / f".{uuid.uuid4().hex}.part"
        with marker.open("xb") as file:
            if sys.platform != "win32":
                with suppress(OSError):  # Where locks fail, they fail for the one who clears too.
                    fcntl.flock(file, fcntl.LOCK_EX)

            # Another writer may have cleared it away just before it was locked.
            if marker.exists():
                try:
                    yield marker
                finally:
                    with suppress(OSError):
                        marker.unlink()
                return


def _delete_unless_locked(marker: Path) -> None:
    """Deletes a lock file, or raises OSError if its writer is still running."""
    with suppress(FileNotFoundError):
        if sys.platform == "win32":
            marker.unlink()
        else:
            with marker.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                marker.unlink()
