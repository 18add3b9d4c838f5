"""The campaign's name and its pages."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QMenu

from gmtool.core.translation import tr
from gmtool.gui import drawing, theme
from gmtool.gui.keys import key_name
from gmtool.gui.page import PageSpec
from gmtool.gui.session import Session
from gmtool.gui.theme import Type
from gmtool.gui.widgets.buttons import Button, Pressable
from gmtool.gui.widgets.labels import Elided, hint, label
from gmtool.gui.widgets.layouts import STRETCH, column, row

_ICON = 20
_ROOM_FOR_A_NAME = 144


class Sidebar(QFrame):
    chosen = Signal(str)

    def __init__(self, session: Session, pages: Sequence[PageSpec], switcher: QMenu) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "sidebar")
        self.setFixedWidth(theme.SIDEBAR_WIDTH)

        self._name, self._game = Elided(style=Type.HEADING), hint()
        self._game.setAlignment(Qt.AlignmentFlag.AlignTop)
        switch = Pressable(role="nav")
        switch.setAccessibleName(tr("Switch campaign"))
        switch.setMenu(switcher)
        switch.setMinimumHeight(72)
        title = row((self._name, 1), label("▾", role="muted"), spacing=0)
        switch.setLayout(column(title, (self._game, 1), spacing=0, margin=theme.GAP))

        self.buttons = {page.id: self._button(page) for page in pages}
        group = QButtonGroup(self)
        for button in self.buttons.values():
            group.addButton(button)

        search = Button(tr("Search"), session.searching.emit, shown_key="Ctrl+K")
        *games, settings = self.buttons.values()
        self.setLayout(
            column(switch, *games, STRETCH, search, settings, spacing=1, margin=theme.SNUG)
        )
        session.changed.connect(self._follow)
        self._follow()

    def _button(self, page: PageSpec) -> Pressable:
        colours = theme.current()
        button = Pressable(f"  {tr(page.title)}", lambda: self.chosen.emit(page.id), "nav")
        button.setAccessibleName(tr(page.title))
        button.setToolTip(f"{tr(page.title)} ({key_name(page.key)})")
        button.setCheckable(True)
        button.setIcon(drawing.icon(page.icon, _ICON, colours.muted, colours.accent_text))
        button.setIconSize(QSize(_ICON, _ICON))
        return button

    def _follow(self) -> None:
        session = self._session
        campaign = session.view().campaign
        game = str(session.workspace.systems.rule_set(campaign.rule_set).name)
        preset = session.system.preset_of(campaign)
        play = tr(preset.label) if preset else tr("house rules") if session.system.presets else ""

        is_short = drawing.text_width(campaign.name, Type.HEADING) <= _ROOM_FOR_A_NAME
        self._name.set_style(Type.HEADING if is_short else Type.STRONG)
        self._name.setText(campaign.name)
        self._game.setText(" · ".join(filter(None, (game, play))))
