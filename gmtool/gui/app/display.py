"""Checks for a display before Qt is loaded, because Qt aborts the process without one."""

import os
import sys

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused


def require_display() -> None:
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, settings)):
        raise Refused(
            msg("There is no display to open the window on. See “gmtool --help” for the commands.")
        )
