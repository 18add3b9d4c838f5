"""Copies cards to the clipboard, both as spreadsheet rows and in full for another deck."""

import json
from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QGuiApplication

from gmtool.decks.cards import Card
from gmtool.decks.exporting import deck_table
from gmtool.files.spreadsheets import as_copied

# The cards are kept beside the clipboard, because a QMimeData made in Python crashes Qt at exit.
_LAST_COPIED = "cards"


def copy_to_clipboard(cards: Sequence[Card]) -> None:
    clipboard = QGuiApplication.clipboard()
    clipboard.setText(as_copied(deck_table(cards)))
    whole = [card.model_dump(mode="json", exclude={"id"}) for card in cards]
    clipboard.setProperty(_LAST_COPIED, json.dumps([clipboard.text(), whole]))


def copied_cards() -> list[dict[str, Any]] | None:
    """Returns the full cards on the clipboard, or None if its text was not copied from a deck."""
    clipboard = QGuiApplication.clipboard()
    text, cards = json.loads(clipboard.property(_LAST_COPIED) or "[null, null]")
    return cards if text == clipboard.text() else None
