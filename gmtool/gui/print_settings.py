"""The print options as they were last left. They belong to the printer, not to a campaign."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from gmtool.gui.preferences import Preferences
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.paper import usual_paper

_KEY = "print options"


def saved_options(preferences: Preferences) -> CardOptions:
    with suppress(ValidationError):
        usual: dict[str, Any] = {"paper": preferences.get("paper", "") or usual_paper()}
        return CardOptions.model_validate(preferences.get(_KEY, usual))
    return CardOptions()


def save_options(preferences: Preferences, options: CardOptions) -> None:
    preferences.set(_KEY, options.model_dump(mode="json"))
