"""The Rules page."""

from collections.abc import Mapping

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout

from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.records import Campaign
from gmtool.core.reference import Reference, Section, Table, in_two_columns
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.page import Page
from gmtool.gui.print_subjects import REFERENCE
from gmtool.gui.widgets.buttons import Button, bind
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, Panel, Scroller, Slot, column, grid, holder, row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.workspace.touched import Touched

_SEARCH_WIDTH = 260


class RulesPage(Page):
    """A searchable summary of the game's rules, with this campaign's options applied."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(campaign)
        self._shown: Campaign | None = None
        self.panels: list[_SectionPanel] = []

        self.search = LineField(tr("Search"), placeholder=tr("Find a rule"))
        self.search.setFixedWidth(_SEARCH_WIDTH)
        self.search.setClearButtonEnabled(True)
        self._preface = label(role="muted", wrap=True)
        self._nothing = label(tr("Nothing matches."), role="muted")
        self._book = Slot()
        self._scroller = Scroller(self._book)

        printing = Button(tr("Print"), lambda: campaign.printing.emit(REFERENCE, []), key="Ctrl+P")
        self.lay_out(
            self.header(tr("Rules"), self.search, printing),
            self._preface,
            self._nothing,
            (self._scroller, 1),
        )
        self.setFocusProxy(self.search)

        self.search.textChanged.connect(self._filter)
        self.search.arrowed.connect(self._scroll)
        bind(self, "Ctrl+F", self.search.setFocus)
        bind(self, "Esc", self._escape)

    def follow(self, touched: Touched) -> None:
        if self.campaign.id in touched:
            self.refresh()

    def refresh(self) -> None:
        record, system = self.campaign.record, self.campaign.system
        if record == self._shown:
            return

        self._shown = record
        reference: Reference = system.part("reference", "REFERENCE")(record)
        self._preface.setText(str(reference.preface))
        self._preface.setVisible(bool(reference.preface))

        halves = [
            [_SectionPanel(section, system.glyph, reference.glyph_names) for section in half]
            for half in in_two_columns(reference.sections)
        ]
        self.panels = [panel for half in halves for panel in half]
        columns = ((column(*half, STRETCH, spacing=theme.PAD), 1) for half in halves)
        self._book.put(holder(row(*columns, spacing=theme.PAD)))
        self._filter()

    def _escape(self) -> None:
        if self.search.text():
            self.search.clear()
        else:
            self.campaign.returning.emit()

    def _filter(self) -> None:
        for panel in self.panels:
            panel.show_about(self.search.text())
        self._nothing.setVisible(all(panel.isHidden() for panel in self.panels))

    def _scroll(self, event: QKeyEvent) -> None:
        QCoreApplication.sendEvent(self._scroller, event.clone())


class _SectionPanel(Panel):
    def __init__(self, section: Section, glyph: GlyphSource, names: Mapping[str, str]) -> None:
        self._section, self._names, self.words = section, names, RichLabel(glyph)
        super().__init__(label(str(section.title), Type.HEADING), self.words)
        if section.table:
            self.items.addLayout(_cells(section.table, glyph))

    def show_about(self, query: str) -> None:
        lines = self._section.lines_about(query, self._names)
        self.words.show_blocks(lines or ())
        self.words.setVisible(bool(lines))
        self.setVisible(lines is not None)


def _cells(table: Table, glyph: GlyphSource) -> QGridLayout:
    cells = grid(theme.PAD, theme.TIGHT)
    for down, contents in enumerate((table.headings, *table.rows)):
        for across, content in enumerate(contents):
            cell = RichLabel(glyph, muted=down == 0)
            cell.say(content)
            cells.addWidget(cell, down, across, Qt.AlignmentFlag.AlignVCenter)
            cells.setColumnStretch(across, 1 if across else 0)
    return cells
