"""Forms with no Save button: each change is emitted at once, as JSON."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QLabel, QLayout, QWidget

from gmtool.core.models import LONGEST_NAME
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button, small_button
from gmtool.gui.widgets.fields import Choice, LineField, NumberField, TextField, check_box
from gmtool.gui.widgets.labels import Elided, caption, label
from gmtool.gui.widgets.layouts import STRETCH, column, row, tab_in_reading_order

T = TypeVar("T")
_BESIDE_A_LONE_NUMBER = 4


class Form(QWidget):
    """The base class of a form that edits one item of a list.

    `first` is focused when it is added.
    """

    edited = Signal()
    removed = Signal()

    def __init__(self, first: QWidget) -> None:
        super().__init__()
        self.first = first
        self.remove_button = small_button("×", tr("Remove"), lambda: self.removed.emit())

    def value(self) -> Any:
        raise NotImplementedError

    def stand_under(self, above: "Form | None") -> None:
        """A hook that tells the form which one is above it in its list."""


def name_in(field: LineField) -> str:
    """Returns the name in a field, or "Unnamed", so that a blank name does not block saving."""
    return field.text().strip() or tr("Unnamed")


class ListEditor(QWidget):
    """Edits a list as a column of forms, with an Add button. `edited` carries the whole list."""

    edited = Signal(object)

    def __init__(
        self,
        forms: Iterable[Form],
        add_text: str = "",
        blank: Callable[[], Form] | None = None,
        spacing: int = theme.GAP,
    ) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self._rows = column(spacing=spacing)
        self.add_button = Button(add_text, lambda: self.add(blank()) if blank else None)
        self.buttons = row(self.add_button, STRETCH)
        self.setLayout(column(self._rows, self.buttons))
        self.add_button.setVisible(blank is not None)
        for form in forms:
            self._append(form)

    def value(self) -> list[Any]:
        return [form.value() for form in self.forms]

    def add(self, form: Form) -> None:
        self._append(form)
        form.show()
        tab_in_reading_order(form, after=self.add_button.previousInFocusChain() or self)
        form.first.setFocus()
        if isinstance(form.first, LineField):
            form.first.selectAll()
        self._announce()

    def _append(self, form: Form) -> None:
        form.stand_under(self.forms[-1] if self.forms else None)
        self.forms.append(form)
        self._rows.addWidget(form)
        form.edited.connect(self._announce)
        form.removed.connect(lambda: self._remove(form))

    def _remove(self, form: Form) -> None:
        self.forms.remove(form)
        form.hide()
        form.deleteLater()
        for above, below in pairwise([None, *self.forms]):
            if below:
                below.stand_under(above)
        self._announce()

    def _announce(self) -> None:
        self.edited.emit(self.value())


class Input(NamedTuple):
    """A widget that edits one field. `share` is its part of the row's width."""

    key: str
    title: str
    widget: QWidget
    changed: SignalInstance
    value: Callable[[], Any]
    share: int = 1


def name_input(value: str, share: int = 3) -> Input:
    field = LineField(tr("Name"), value)
    field.setMaxLength(LONGEST_NAME)
    return Input("name", tr("Name"), field, field.textEdited, partial(name_in, field), share)


def line_input(key: str, title: str, value: str, share: int = 2) -> Input:
    field = LineField(title, value)
    return Input(key, title, field, field.textEdited, field.text, share)


def prose_input(key: str, title: str, value: str, least_lines: int = 2, share: int = 4) -> Input:
    field = TextField(title, value, least_lines)
    return Input(key, title, field, field.textChanged, field.plain, share)


def number_input(
    key: str,
    title: str,
    value: int | None,
    most: int,
    *,
    least: int = 0,
    optional: bool = False,
    share: int = 1,
) -> Input:
    field = NumberField(title, value, least, most, optional=optional)
    return Input(key, title, field, field.valueChanged, field.number, share)


def flag_input(key: str, title: str, value: bool) -> Input:
    box = check_box(title, value)
    return Input(key, "", box, box.toggled, box.isChecked, 0)


def choice_input(
    key: str, title: str, choices: Iterable[tuple[T, str]], value: T | None, share: int = 2
) -> Input:
    choice = Choice(title, choices, value)
    return Input(key, title, choice, choice.chosen, choice.value, share)


def list_input(key: str, title: str, editor: ListEditor) -> Input:
    return Input(key, title, editor, editor.edited, editor.value)


def form_input(key: str, title: str, form: "InputForm") -> Input:
    """Makes the input for a field that has fields of its own."""
    return Input(key, title, form, form.edited, form.value)


class InputForm(Form):
    """A form made of rows of inputs. Any `values` that no input edits are kept as they are."""

    field_edited = Signal(str, object)

    def __init__(
        self,
        values: Mapping[str, Any],
        *rows: Sequence[Input],
        removable: bool = False,
        spacing: int = theme.GAP,
    ) -> None:
        inputs = [entry for line in rows for entry in line]
        super().__init__(inputs[0].widget)
        self._values = dict(values)
        self.fields = {entry.key: entry.widget for entry in inputs}
        for entry in inputs:
            entry.changed.connect(partial(self._take, entry))

        self._titles: list[QLabel] = []
        lines = [
            row(*((self._titled(entry), entry.share) for entry in line)) for line in rows if line
        ]
        for layout, line in zip(lines, filter(None, rows), strict=True):
            if len(line) == 1 and isinstance(line[0].widget, NumberField):
                layout.addStretch(_BESIDE_A_LONE_NUMBER)
        self.tools: dict[str, QWidget] = {}
        self._tools = row(spacing=0)
        if removable:
            self._tools.addWidget(self.remove_button)
            lines[0].addLayout(column(STRETCH, self._tools, margin=2))
        else:
            self.remove_button.deleteLater()
        self._head = column(lines[0], spacing=0)
        self.setLayout(column(self._head, *lines[1:], spacing=spacing))

    def value(self) -> dict[str, Any]:
        return dict(self._values)

    def add_tool(self, key: str, button: QWidget) -> None:
        """Adds a small button to a removable form, before the one that removes it."""
        self.tools[key] = button
        self._tools.insertWidget(self._tools.count() - 1, button)

    def add_remark(self, text: str) -> None:
        """Adds a line of small print under the first row."""
        remark = row((Elided(text, Type.SMALL, muted=True), 1))
        remark.setContentsMargins(theme.PAD, 0, 0, theme.GAP)
        self._head.addLayout(remark)

    def _take(self, source: Input, *_: object) -> None:
        self._values[source.key] = source.value()
        self.field_edited.emit(source.key, self._values[source.key])
        self.edited.emit()

    def stand_under(self, above: Form | None) -> None:
        """Hides the titles if the form above has the same inputs, as in a table."""
        is_alike = isinstance(above, InputForm) and above.fields.keys() == self.fields.keys()
        for title in self._titles:
            title.setHidden(is_alike)

    def _titled(self, entry: Input) -> QLayout:
        """Lays out an input under its title. A check box needs none, and a list gets a heading."""
        if not entry.title:
            margin = theme.TIGHT * isinstance(entry.widget, QCheckBox)
            return column(STRETCH, entry.widget, spacing=0, margin=margin)
        if entry.widget.layout() is not None:
            return column(caption(entry.title), entry.widget, spacing=theme.TIGHT)

        entry.widget.setAccessibleName(entry.title)
        self._titles.append(label(entry.title, Type.SMALL, "muted"))
        return column(column(self._titles[-1], entry.widget, spacing=2), STRETCH, spacing=0)
