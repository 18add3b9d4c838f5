"""Asks the operating system for the user's languages and paper.

Python's `locale` cannot: it raises on Windows's `es-419`, and knows nothing in a program that the
Finder starts. The launcher reads this file too, so it uses the standard library alone.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

_LETTER_REGIONS = re.compile(r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)\b")
"""Where Unicode's CLDR gives US Letter as the paper. Only Windows can be asked instead."""

_MUI_LANGUAGE_NAME, _LOCALE_IPAPERSIZE = 0x8, 0x100A
_LETTER_AND_LEGAL = ("1", "5")


def preferred_language(offered: Collection[str]) -> str:
    """Returns the offered language that the user likes best, or else English."""
    codes = (re.split("[^a-z]", name.lower())[0] for name in _languages())
    return next((code for code in codes if code in offered), "en")


def uses_letter_paper() -> bool:
    name = _from_environment("LC_PAPER")
    if not name and sys.platform == "win32":
        return _windows_paper() in _LETTER_AND_LEGAL
    if sys.platform == "darwin" and not (os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")):
        # The Terminal's LANG leaves the region out. One set apart reads `es_ES@rg=mxzzzz`.
        chosen = str(_mac_settings().get("AppleLocale", name))
        name = re.sub(r".*\brg=(..).*", lambda region: f"_{region[1].upper()}", chosen)
    return bool(_LETTER_REGIONS.search(name))


def _languages() -> list[str]:
    """The user's languages, best first. As in gettext, `LANGUAGE` wins unless the locale is C."""
    name = _from_environment("LC_MESSAGES")
    if name.partition(".")[0] in ("C", "POSIX"):
        return []

    names = [*os.environ.get("LANGUAGE", "").split(":"), name]
    if not name and sys.platform == "win32":
        names += _windows_languages()
    if not name and sys.platform == "darwin":
        names += map(str, _mac_settings().get("AppleLanguages", ()))
    return names


def _from_environment(category: str) -> str:
    return next(filter(None, map(os.environ.get, ("LC_ALL", category, "LANG"))), "")


def _windows_languages() -> list[str]:
    """The display languages, such as `es-419`. They need not be those of the regional format."""
    import ctypes

    names = ctypes.create_unicode_buffer(1024)
    count, size = ctypes.c_ulong(), ctypes.c_ulong(len(names))
    _kernel().GetUserPreferredUILanguages(
        _MUI_LANGUAGE_NAME, ctypes.pointer(count), names, ctypes.pointer(size)
    )
    return "".join(names).split("\0")[: count.value]


def _windows_paper() -> str:
    import ctypes

    paper = ctypes.create_unicode_buffer(8)
    _kernel().GetLocaleInfoEx(None, _LOCALE_IPAPERSIZE, paper, len(paper))
    return paper.value


def _kernel() -> Any:
    import ctypes

    return vars(ctypes)["windll"].kernel32


def _mac_settings() -> dict[str, Any]:
    """What Language & Region holds in System Settings."""
    import plistlib

    path = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
    try:
        return dict(plistlib.loads(path.read_bytes()))
    except (OSError, ValueError):
        return {}
