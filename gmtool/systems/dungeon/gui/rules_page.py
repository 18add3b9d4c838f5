"""The rulebook, as this campaign plays it."""

from itertools import accumulate

from PySide6.QtCore import Qt

from gmtool.core.translation import tr
from gmtool.gui import theme
from gmtool.gui.page import Page
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, Slot, column, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.dungeon.dice_text import glyph
from gmtool.systems.dungeon.rulebook import Section, card_words, legend, sections
from gmtool.systems.dungeon.rules.options import Options, options_of


class RulesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._options: Options | None = None
        self._book = Slot()

        scroller = Scroller(self._book)
        scroller.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        scroller.setAccessibleName(tr("Rules"))
        self.setFocusProxy(scroller)

        rulebook = Button(tr("Print the rulebook"), lambda: session.printing.emit("reference", []))
        game = Button(
            tr("Print and play"), lambda: session.printing.emit("kit game", []), primary=True
        )
        self.lay_out(
            self.header(tr("Rules"), rulebook, game),
            label(str(legend()), role="muted", wrap=True),
            (scroller, 1),
        )

    def refresh(self) -> None:
        options = options_of(self.session.view().campaign)
        if options == self._options:
            return

        self._options, book = options, [*sections(options), card_words()]
        half = sum(len(one.lines) for one in book) / 2
        cut = next(
            n
            for n, lines in enumerate(accumulate(len(one.lines) for one in book), 1)
            if lines >= half
        )
        columns = (
            column(*map(_panel, part), STRETCH, spacing=theme.PAD)
            for part in (book[:cut], book[cut:])
        )
        self._book.put(holder(row(*((one, 1) for one in columns), spacing=theme.PAD)))


def _panel(section: Section) -> Panel:
    words = RichLabel(glyph)
    words.show_blocks(section.lines)
    return Panel(label(str(section.title), Type.HEADING), words)
