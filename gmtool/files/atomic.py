"""Writes a file whole or not at all."""

import contextlib
import os
import uuid
from pathlib import Path

from gmtool.files.faults import unwritable


def write_file(path: Path, data: bytes) -> None:
    """Makes the folder if need be. A failure leaves any earlier file as it was."""
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise unwritable(path, error) from error
