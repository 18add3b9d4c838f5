"""What a page is to the window."""

import itertools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import label, tooltip
from gmtool.gui.widgets.layouts import STRETCH, Item, column, row
from gmtool.workspace.touched import Touched

_WIDEST_UNDO = 300


class Page(QWidget):
    """One page of the sidebar."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self.campaign = campaign

    def refresh(self) -> None:
        """Reads all that it shows. Called when it comes into view."""
        raise NotImplementedError

    def follow(self, touched: Touched) -> None:
        """Catches up with a change while it is in view. A page that can, reads less than all."""
        self.refresh()

    def open(self, place: Place) -> None:
        """Turns to one record. A `refresh` follows."""

    def lay_out(self, *items: Item) -> None:
        layout = column(*items, spacing=theme.PAD)
        layout.setContentsMargins(theme.MARGIN, theme.PAD, theme.MARGIN, theme.PAD)
        self.setLayout(layout)

    def header(self, title: str, *tools: Item) -> QHBoxLayout:
        return row(label(title, Type.TITLE), STRETCH, UndoButton(self.campaign), *tools)


@dataclass(frozen=True)
class PageSpec:
    id: str
    title: str
    """Marked for translation."""

    icon: str
    make: Callable[[OpenCampaign], Page]
    places: tuple[str, ...]
    """The kinds of place that it shows, so that undo can open it."""

    commands: Mapping[str, str] = field(default_factory=dict)
    """The buttons that a search offers from any other page: their ids, and their marked names."""

    key: str = ""
    """Without one, it is numbered by its place."""


class UndoButton(Button):
    """Names what it will undo."""

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__("", campaign.undo, shown_key="Ctrl+Z")
        self._campaign = campaign
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        campaign.changed.connect(self._follow)
        campaign.drafted.connect(self._follow)

    def sizeHint(self) -> QSize:
        return super().sizeHint().boundedTo(QSize(_WIDEST_UNDO, 999))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(_WIDEST_UNDO // 2, 999))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        step = self._campaign.undo_label()
        text = tr("Undo: {step}", step=step) if step else tr("Undo")
        self.set_label(text)
        self.setToolTip(tooltip(text))
        self.setEnabled(step is not None)


def lazily(module: str, maker: str) -> Callable[[OpenCampaign], Page]:
    """For a `PageSpec`: the page's module is not imported until the page is wanted."""

    def make(campaign: OpenCampaign) -> Page:
        page: Page = getattr(import_module(module), maker)(campaign)
        return page

    return make


def with_keys(specs: Iterable[PageSpec]) -> list[PageSpec]:
    numbers = itertools.count(1)
    return [spec if spec.key else replace(spec, key=f"Ctrl+{next(numbers)}") for spec in specs]
