"""Labelled fields that show a part of a rule, and close ranks as some of them are hidden."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from gmtool.core.messages import Argument
from gmtool.core.models import LONGEST_NAME, Model
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.fields import Choice, LineField, NumberField, check_box
from gmtool.gui.widgets.labels import Elided, tooltip
from gmtool.gui.widgets.layouts import STRETCH, column, grid

M = TypeVar("M", bound=Model)
Options = Iterable[tuple[Any, Argument]]

_NARROWEST_CELL = 150
_MOST_COLUMNS = 4


class Several(Choice[str | None]):
    """A drop-down list in which each pick ticks or unticks one value. Closed, it names them all."""

    edited = Signal(object)

    def __init__(self, name: str, blank: str) -> None:
        super().__init__(name)
        self._blank = blank
        self.ticked: tuple[str, ...] = ()
        self.chosen.connect(self._toggle)

    def show_ticked(self, options: Options, ticked: Sequence[str]) -> None:
        names = {key: key for key in ticked} | {key: str(name) for key, name in options}
        self.ticked = tuple(ticked)
        summary = ", ".join(names[key] for key in ticked) or self._blank
        marked = ((key, name + "  ✓" * (key in ticked)) for key, name in names.items())
        self.offer([(None, summary), *marked])
        self.setToolTip(tooltip(summary))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow or a letter opens the list, since stepping through it would tick each value."""
        steps = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.key() in (*steps, Qt.Key.Key_Home, Qt.Key.Key_End) or event.text().isalnum():
            self.showPopup()
            self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)

    def _toggle(self, key: str | None) -> None:
        if key is not None:
            others = tuple(other for other in self.ticked if other != key)
            self.edited.emit(others if key in self.ticked else (*others, key))


class _Cell(NamedTuple):
    key: str
    box: QWidget
    span: int
    show: Callable[[Any], object]
    applies: Callable[[Any], object]
    is_rare: bool


def _always(model: object) -> bool:
    return True


class Cells(QWidget, Generic[M]):
    """Edits some fields of a model. A field is in view if it applies, or if it holds a value."""

    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self.in_view: list[_Cell] = []
        self._cells: list[_Cell] = []
        self._columns = _MOST_COLUMNS
        self._grid = grid(theme.GAP, theme.TIGHT)
        self.setLayout(self._grid)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def choice(self, key: str, title: str, options: Callable[[M], Options], **how: Any) -> None:
        field: Choice[Any] = Choice(title)
        field.chosen.connect(partial(self.edited.emit, key))

        def show(model: M) -> None:
            value, names = getattr(model, key), {k: str(name) for k, name in options(model)}
            field.offer((names | {value: names.get(value, str(value))}).items(), value)
            field.setToolTip(tooltip(field.currentText()))

        self._add(key, title, field, show, **how)

    def several(
        self, key: str, title: str, blank: str, options: Callable[[M], Options], **how: Any
    ) -> None:
        field = Several(title, blank)
        field.edited.connect(partial(self.edited.emit, key))
        self._add(
            key,
            title,
            field,
            lambda model: field.show_ticked(options(model), getattr(model, key)),
            **how,
        )

    def number(
        self, key: str, title: str, least: int, most: int, *, optional: bool = False, **how: Any
    ) -> None:
        field = NumberField(title, None, least, most, optional=optional)
        field.valueChanged.connect(lambda: self.edited.emit(key, field.number()))
        self._add(key, title, field, lambda model: field.show_number(getattr(model, key)), **how)

    def flag(self, key: str, title: str, **how: Any) -> None:
        field = check_box(title)
        field.clicked.connect(partial(self.edited.emit, key))
        self._add(key, "", field, lambda model: field.setChecked(getattr(model, key)), **how)

    def line(self, key: str, title: str, text: str, placeholder: str, **how: Any) -> None:
        field = LineField(title, text, placeholder)
        field.setMaxLength(LONGEST_NAME)
        field.textEdited.connect(lambda typed: self.edited.emit(key, typed.strip()))
        self._add(key, title, field, _always, **how)

    def show_model(self, model: M, *, unfolded: bool) -> None:
        defaults = type(model).model_fields
        shown = [
            cell
            for cell in self._cells
            if getattr(model, cell.key) != defaults[cell.key].default
            or (
                cell.applies(model)
                and (
                    unfolded
                    or not cell.is_rare
                    or cell.box.isAncestorOf(self.window().focusWidget() or self)
                )
            )
        ]
        for cell in shown:
            cell.show(model)
        if shown != self.in_view:
            self.in_view = shown
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = max(2, min(self.width() // _NARROWEST_CELL, _MOST_COLUMNS))
        if columns != self._columns:
            self._columns = columns
            self._arrange()

    def _add(
        self,
        key: str,
        title: str,
        field: QWidget,
        show: Callable[[M], object],
        *,
        applies: Callable[[M], object] = _always,
        rare: bool = False,
        span: int = 1,
    ) -> None:
        self.fields[key] = field
        above = [Elided(title, Type.SMALL, muted=True)] if title else []
        # It has its parent from the start, since each new parent makes Qt style a field again.
        box = QWidget(self)
        box.setLayout(
            column(
                STRETCH, *above, field, spacing=2, margin=theme.TIGHT * isinstance(field, QCheckBox)
            )
        )
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        box.hide()
        self._cells.append(_Cell(key, box, span, show, applies, rare))

    def _arrange(self) -> None:
        for cell in self._cells:
            self._grid.removeWidget(cell.box)

        down = across = 0
        for cell in self.in_view:
            if across + cell.span > self._columns:
                down, across = down + 1, 0
            self._grid.addWidget(cell.box, down, across, 1, cell.span)
            across += cell.span

        for cell in self._cells:
            cell.box.setVisible(cell in self.in_view)
        for index in range(_MOST_COLUMNS):
            self._grid.setColumnStretch(index, int(index < self._columns))
