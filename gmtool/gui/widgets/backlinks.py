"""The row of links to the notes that mention a record."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmtool.core.names import Named
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Pressable, menu_button
from gmtool.gui.widgets.labels import Elided, caption
from gmtool.gui.widgets.layouts import STRETCH, Item, Slot, holder, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.notes.links import backlinks
from gmtool.notes.notes import Note

_NARROWEST, _WIDEST = 40, 260
_SHARE = 99
"""A link's stretch factor. It is high, so that links fill the row before any is left empty."""


class Backlinks(Slot):
    """Lists the notes that link to a record. It is hidden while there are none."""

    def __init__(self, campaign: OpenCampaign, in_view: int = 3) -> None:
        super().__init__()
        self._campaign, self._in_view = campaign, in_view
        self.notes: list[tuple[str, str]] = []
        self.hide()

    def show_for(self, record: Named | None) -> None:
        entries = backlinks(self._campaign.view(), record.id, record.name) if record else []
        notes = [(entry.id, entry.name) for entry in entries]
        if notes == self.notes:
            return

        self.notes = notes
        links: list[Item] = [(self._link(*note), _SHARE) for note in notes[: self._in_view]]
        if more := notes[self._in_view :]:
            links.append(menu_button(tr("More"), self._fill, f"+{len(more)}"))
        self.put(holder(row(caption(tr("Linked from")), *links, STRETCH, spacing=theme.TIGHT)))
        self.setVisible(bool(notes))

    def _link(self, note_id: str, name: str) -> Pressable:
        """Makes the link to one note.

        Its name is an `Elided`, since a button's own text is not elided.
        """
        button = Pressable("", partial(self._open, note_id), "link")
        words = Elided(name, colour=theme.current().calm)
        button.setAccessibleName(name)
        button.setLayout(row(words, margin=theme.TIGHT))
        button.setMaximumWidth(min(words.sizeHint().width() + 2 * theme.TIGHT, _WIDEST))
        button.setMinimumSize(_NARROWEST, words.sizeHint().height() + 2 * theme.TIGHT)
        return button

    def _fill(self, menu: QMenu) -> None:
        for note_id, name in self.notes[self._in_view :]:
            add_item(menu, name, partial(self._open, note_id))

    def _open(self, note_id: str) -> None:
        self._campaign.opening.emit(Place(Note.kind, note_id))
