"""The notes that link to a record. It takes no room while there are none."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmtool.core.names import Named
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import Pressable, menu_button
from gmtool.gui.widgets.labels import caption, tooltip
from gmtool.gui.widgets.layouts import STRETCH, Slot, holder, row
from gmtool.gui.widgets.menu_items import add_item
from gmtool.notes.links import backlinks
from gmtool.notes.notes import Note

_LONGEST = 36


class Backlinks(Slot):
    def __init__(self, session: Session, in_view: int = 3) -> None:
        super().__init__()
        self._session, self._in_view = session, in_view
        self.notes: list[tuple[str, str]] = []
        self.hide()

    def show_for(self, record: Named | None) -> None:
        entries = backlinks(self._session.view(), record.id, record.name) if record else []
        notes = [(one.id, one.name) for one in entries]
        if notes == self.notes:
            return

        self.notes = notes
        links = [self._link(*one) for one in notes[: self._in_view]]
        if more := notes[self._in_view :]:
            links.append(menu_button(tr("More"), self._fill, f"+{len(more)}"))
        self.put(holder(row(caption(tr("Linked from")), *links, STRETCH, spacing=theme.TIGHT)))
        self.setVisible(bool(notes))

    def _link(self, note_id: str, name: str) -> Pressable:
        button = Pressable(
            name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…",
            partial(self._open, note_id),
            "link",
        )
        button.setAccessibleName(name)
        button.setToolTip(tooltip(name))
        button.setMinimumWidth(40)
        return button

    def _fill(self, menu: QMenu) -> None:
        for note_id, name in self.notes[self._in_view :]:
            add_item(menu, name, partial(self._open, note_id))

    def _open(self, note_id: str) -> None:
        self._session.opening.emit(Place(Note.kind, note_id))
