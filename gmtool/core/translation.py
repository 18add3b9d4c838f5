"""Translation through gettext, with English as the key."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import cache

from gmtool.core.paths import bundled
from gmtool.core.system_locale import preferred_language

LANGUAGES = {"en": "English", "es": "Español"}

_language = "en"
_for_now = ContextVar("language", default="")


def language() -> str:
    return _for_now.get() or _language


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Uses another language for a while, in this thread only."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


def set_language(code: str) -> None:
    global _language
    # Always the same object, for the caches that go by identity.
    _language = next((known for known in LANGUAGES if known == code), "en")


def system_language() -> str:
    return preferred_language(LANGUAGES)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()

    with bundled("resources", "translations", f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def template(text: str, plural: str | None = None, count: int = 1, *, code: str = "") -> str:
    """The translation of a text, with its placeholders still in it."""
    catalogue = _catalogue(code or language())
    if plural is not None:
        return catalogue.ngettext(text, plural, abs(count))
    return catalogue.gettext(text) if text else ""


def tr(text: str, /, **values: object) -> str:
    """Translates now, and fills in the `{placeholders}`."""
    translated = template(text)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the form that suits `count`, which is also a placeholder."""
    return template(singular, plural, count).format(count=count, **values)


def later(text: str) -> str:
    """Marks a text for translation without translating it. Pass it to `tr` when showing it."""
    return text


def short_decimal(value: float) -> str:
    """Formats a number to at most three places, without trailing zeros."""
    return decimal(value, 3).rstrip("0").rstrip(".,")


def decimal(value: float, places: int = 1) -> str:
    digits = f"{value:.{places}f}"
    return digits.replace(".", ",") if language() == "es" else digits


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def local_time(moment: datetime) -> str:
    return moment.astimezone().strftime("%Y-%m-%d %H:%M")
