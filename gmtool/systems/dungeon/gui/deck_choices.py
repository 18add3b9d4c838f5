"""The two decks to play or simulate with."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.core.actions import View
from gmtool.core.translation import tr
from gmtool.decks.decks import Deck
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import captioned
from gmtool.gui.widgets.layouts import row
from gmtool.systems.dungeon.rules.decks import candidates, chosen_decks, usual_decks


class DeckChoices(QWidget):
    """Drop-downs for the room deck and the event deck.

    They default to the campaign's usual decks.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rooms: Choice[str] = Choice(tr("Deck of rooms"))
        self.events: Choice[str] = Choice(tr("Deck of events"))
        self._chosen: dict[Choice[str], str] = {}

        for choice in (self.rooms, self.events):
            choice.chosen.connect(partial(self._choose, choice))
        self.setLayout(
            row(
                *(
                    (captioned(choice.accessibleName(), choice), 1)
                    for choice in (self.rooms, self.events)
                )
            )
        )

    def refresh(self, view: View) -> None:
        own = {entry.id for entry in view.entries(Deck)}
        decks = {
            deck.id: deck.name if deck.id in own else tr("{name} (library)", name=deck.name)
            for deck in candidates(view)
        }
        for choice, usual in zip((self.rooms, self.events), usual_decks(view), strict=True):
            chosen = self._chosen.get(choice, "")
            choice.offer(decks.items(), chosen if chosen in decks else usual.id)

    def decks(self, view: View) -> tuple[Deck, Deck]:
        return chosen_decks(view, self.rooms.value(), self.events.value())

    def _choose(self, choice: Choice[str], deck: str) -> None:
        self._chosen[choice] = deck
        self.changed.emit()
