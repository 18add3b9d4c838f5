"""The size of text, with all that is drawn around it. Qt fixes that as it starts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSize

from gmtool.gui.preferences import Preferences

SIZES = (90, 100, 110, 125, 150, 175, 200)
"""In per cent."""

USUAL = 100
PREFERENCE = "text size"

_VARIABLE = "QT_SCALE_FACTOR"
_ROOM_NEEDED = QSize(1280, 680)


def chosen_size(preferences: Preferences) -> int:
    size = preferences.get(PREFERENCE, USUAL)
    return size if size in SIZES else USUAL


@contextmanager
def scaled_to(size: int) -> Iterator[None]:
    """Make the application inside it. Programs that gmtool starts later are not scaled."""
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
    """Whether every page has room at that size, on a screen as Qt now measures it."""
    room = screen * (present_size / size)
    return size <= USUAL or room.expandedTo(_ROOM_NEEDED) == room
