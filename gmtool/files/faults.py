"""Puts the operating system's errors into the user's words."""

import errno
import lzma
import sys
import zipfile
import zlib
from pathlib import Path

from gmtool.core.messages import Argument, msg
from gmtool.core.refusals import Refused

ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    RuntimeError,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
)
"""The ways in which reading a damaged zip can fail."""

_BAD_NAME_ON_WINDOWS = (123, 206)
_LONGEST_PATH_ON_WINDOWS = 259


def cause(error: OSError) -> Argument:
    if _is_bad_name(error):
        return msg("its name is too long, or has a sign that this system forbids")

    match error.errno:
        case errno.ENOENT:
            return msg("its folder does not exist")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return msg("permission is denied, or another program holds it")
        case errno.ENOSPC:
            return msg("the disk is full")
        case errno.EISDIR:
            return msg("it is a folder")
        case errno.ENOTDIR | errno.EEXIST:
            return msg("part of its path is a file, not a folder")
        case _:
            return error.strerror or str(error)


def _is_bad_name(error: OSError) -> bool:
    """Whether the system refused a name. Windows calls a path that is too long missing."""
    if sys.platform == "win32":
        length = len(str(error.filename2 or error.filename))
        is_too_long = error.errno == errno.ENOENT and length > _LONGEST_PATH_ON_WINDOWS
        return is_too_long or error.winerror in _BAD_NAME_ON_WINDOWS
    return error.errno == errno.ENAMETOOLONG


def unwritable(path: Path, error: OSError) -> Refused:
    return Refused(msg("“{path}” cannot be written: {cause}.", path=str(path), cause=cause(error)))
