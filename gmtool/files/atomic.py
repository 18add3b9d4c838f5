"""Writes a file whole or not at all."""

import contextlib
import os
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.files.faults import unwritable

DATABASE_MARK = b"SQLite format 3"


def write_file(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Makes the folder if need be. A failure leaves any earlier file as it was."""
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        if _is_database(path):
            raise Refused(
                msg("“{path}” is a database, and will not be overwritten.", path=str(path))
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def require_writable(folder: Path) -> None:
    """Makes it if need be, and refuses now what would only fail after other work."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(folder, error) from error


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(DATABASE_MARK)) == DATABASE_MARK


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """None takes its place until all are made, so that a failure or a Cancel leaves nothing."""
    drafts: dict[Path, Path] = {}
    try:
        for name, data in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            drafts[folder / name] = folder / f".{uuid.uuid4().hex}.part"
            drafts[folder / name].write_bytes(data)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise unwritable(folder, error) from error
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()
    return list(drafts)
