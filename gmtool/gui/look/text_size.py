"""The text size preference, which scales the whole interface. Qt reads it only at start-up."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSize

from gmtool.gui.preferences import Preferences

SIZES = (90, 100, 110, 125, 150, 175, 200)
"""The sizes on offer, in per cent."""

USUAL = 100
PREFERENCE = "text size"

_VARIABLE = "QT_SCALE_FACTOR"
_ROOM_NEEDED = QSize(1280, 680)


def chosen_size(preferences: Preferences) -> int:
    size = preferences.get(PREFERENCE, USUAL)
    return size if size in SIZES else USUAL


@contextmanager
def scaled_to(size: int) -> Iterator[None]:
    """Sets Qt's scale factor while the application is created.

    Programs started later are not scaled.
    """
    if size == USUAL:
        yield
        return

    theirs = os.environ.get(_VARIABLE)
    os.environ[_VARIABLE] = str(size / USUAL)
    try:
        yield
    finally:
        del os.environ[_VARIABLE]
        if theirs is not None:
            os.environ[_VARIABLE] = theirs


def fits(size: int, screen: QSize, present_size: int) -> bool:
    """Whether every page would fit on the screen at `size`.

    `screen` is measured at `present_size`.
    """
    room = screen * (present_size / size)
    return size <= USUAL or room.expandedTo(_ROOM_NEEDED) == room
