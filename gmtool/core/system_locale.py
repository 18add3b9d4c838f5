"""The user's language and paper: from the environment, or on Windows and macOS from Qt."""

import os
import re
import sys
from collections.abc import Collection
from typing import TYPE_CHECKING

from gmtool.core.qt_imports import import_qt

if TYPE_CHECKING:
    from PySide6.QtCore import QLocale

_LETTER_REGIONS = re.compile(r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)\b")
"""Where Unicode's CLDR gives US Letter as the paper. Neither Qt nor Babel carries that table."""


def preferred_language(offered: Collection[str]) -> str:
    """Returns the offered language that the user likes best, or else English."""
    codes = (re.split("[^a-z]", name.lower())[0] for name in _languages())
    return next((code for code in codes if code in offered), "en")


def uses_letter_paper() -> bool:
    name = _from_environment("LC_PAPER")
    if not name and sys.platform != "linux":
        name = _system_locale().name()
    return bool(_LETTER_REGIONS.search(name))


def _languages() -> list[str]:
    """The user's languages, best first. As in gettext, `LANGUAGE` wins unless the locale is C."""
    name = _from_environment("LC_MESSAGES")
    if not name and sys.platform != "linux":
        return _system_locale().uiLanguages()
    if name.partition(".")[0] in ("C", "POSIX"):
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), name]


def _from_environment(category: str) -> str:
    return next(filter(None, map(os.environ.get, ("LC_ALL", category, "LANG"))), "")


def _system_locale() -> "QLocale":
    """Asks Qt. Linux never does, since a command there must run without Qt's system libraries."""
    import_qt()
    from PySide6.QtCore import QLocale

    return QLocale.system()
