"""Writes a file whole or not at all."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.files.drafts import drafts_in, flush_to_disk, put_in_place
from gmtool.files.faults import unwritable

DATABASE_MARK = b"SQLite format 3"


def write_file(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Opens a file for an atomic write, creating its folder. A failure keeps the earlier file."""
    try:
        if _is_database(path):
            raise Refused(
                msg("“{path}” is a database, and will not be overwritten.", path=str(path))
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafts_in(path.parent) as names:
            draft = next(names)
            with draft.open("wb") as file:
                yield file
                flush_to_disk(file)
            put_in_place(draft, path)
    except OSError as error:
        raise unwritable(path, error) from error


def require_writable(folder: Path) -> None:
    """Creates a folder if needed, and refuses early if it cannot be written to."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with drafts_in(folder):
            pass
    except OSError as error:
        raise unwritable(folder, error) from error


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(DATABASE_MARK)) == DATABASE_MARK


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """Writes several files, moving them into place only once all are written.

    A failure or a cancellation before that leaves nothing behind.
    """
    drafts: dict[Path, Path] = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with drafts_in(folder) as names:
            for name, data in files:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                drafts[folder / name] = next(names)
                with drafts[folder / name].open("wb") as file:
                    file.write(data)
                    flush_to_disk(file)
            for path, draft in drafts.items():
                put_in_place(draft, path)
    except OSError as error:
        raise unwritable(folder, error) from error
    return list(drafts)
