"""Cards on the clipboard: as rows for a spreadsheet, and whole for another deck."""

import json
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from gmtool.decks.cards import Card
from gmtool.decks.exporting import deck_table
from gmtool.files.spreadsheets import as_copied

_CARDS = "application/x-gmtool-cards"


def copy_to_clipboard(cards: Sequence[Card]) -> None:
    data = QMimeData()
    data.setText(as_copied(deck_table(cards)))
    whole = [card.model_dump(mode="json", exclude={"id"}) for card in cards]
    data.setData(_CARDS, json.dumps(whole).encode())
    QGuiApplication.clipboard().setMimeData(data)


def pasting_action() -> tuple[str, dict[str, Any]]:
    """With its arguments, besides the deck."""
    data = QGuiApplication.clipboard().mimeData()
    if data is not None and data.hasFormat(_CARDS):
        return "deck.add_cards", {"cards": json.loads(bytes(data.data(_CARDS).data()))}
    return "deck.paste", {"text": QGuiApplication.clipboard().text()}
