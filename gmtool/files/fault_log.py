"""Keeps the details of unexpected exceptions, in a file beside the database."""

import platform
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gmtool import __version__

_LARGEST = 2**20
"""The size at which the log is rotated. One earlier log is kept."""


class Logged(NamedTuple):
    """The details of an exception, and where they were logged."""

    details: str
    path: Path | None
    """The log file, or None if it could not be written."""


def log_fault(database: Path, error: BaseException) -> Logged:
    heading = (
        f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, gmtool {__version__}, "
        f"Python {platform.python_version()}, {platform.platform()}\n"
    )
    details = heading + "".join(traceback.format_exception(error))

    path = database.with_name(f"{database.name}.log")
    try:
        if path.exists() and path.stat().st_size > _LARGEST:
            path.replace(f"{path}.1")
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{details}\n")
    except OSError:
        return Logged(details, None)
    return Logged(details, path)
