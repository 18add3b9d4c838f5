"""Translates keyboard shortcuts for each platform.

The source writes them as on Windows and Linux.
"""

import sys

from PySide6.QtGui import QKeySequence

Standard = QKeySequence.StandardKey

# On a Mac, Qt reads Ctrl as Command and Meta as Control. Command+Tab belongs to the system, and
# the key that is marked Delete is Backspace.
_ON_A_MAC = {
    "Ctrl+Tab": "Meta+Tab",
    "Ctrl+Shift+Tab": "Meta+Shift+Tab",
    "Alt+Left": "Ctrl+[",
    "Del": "Backspace",
}


def sequence(key: str, platform: str = sys.platform) -> QKeySequence:
    return QKeySequence(_ON_A_MAC.get(key, key) if platform == "darwin" else key)


def sequences(*keys: str | Standard) -> list[QKeySequence]:
    """Returns the key sequences for some keys, without duplicates. A menu shows the first."""
    found: list[QKeySequence] = []
    for key in keys:
        for key_sequence in (
            [sequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        ):
            if key_sequence not in found:
                found.append(key_sequence)
    return found


def key_name(key: str | QKeySequence) -> str:
    """Returns a key's name as the platform writes it, in the current language."""
    named = sequence(key) if isinstance(key, str) else key
    return named.toString(QKeySequence.SequenceFormat.NativeText)
