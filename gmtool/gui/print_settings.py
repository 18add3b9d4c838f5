"""Saves and loads the last print options. They are shared by all campaigns."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from gmtool.core.translation import tr
from gmtool.gui.preferences import Preferences
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.paper import Paper

_KEY = "print options"


def saved_options(preferences: Preferences) -> CardOptions:
    with suppress(ValidationError):
        return CardOptions.model_validate(preferences.get(_KEY, dict[str, Any]()))
    return CardOptions()


def save_options(preferences: Preferences, options: CardOptions) -> None:
    preferences.set(_KEY, options.model_dump(mode="json"))


def paper_choices() -> dict[Paper, str]:
    return {Paper.A4: "A4", Paper.LETTER: tr("Letter")}
