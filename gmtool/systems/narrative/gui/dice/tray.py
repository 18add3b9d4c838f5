"""The dice tray, where a pool is put together by clicking or typing."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Button, Pressable
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.labels import caption
from gmtool.gui.widgets.layouts import STRETCH, Panel, row
from gmtool.gui.widgets.notice import Notice
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.dice.dice import Die
from gmtool.systems.narrative.rules.dice.notation import LETTERS, read_pool, write_pool
from gmtool.systems.narrative.rules.dice.pools import Pool, within_limit

_DIE_SIZE = 44
_PAUSE_MILLISECONDS = 700


class DieButton(Pressable):
    """A button for one kind of die.

    A click adds one; a right click or the minus key removes one.
    """

    removed = Signal()

    def __init__(self, die: Die) -> None:
        super().__init__(role="card")
        self._die, self._count = die, 0
        self.setAccessibleName(str(die.label))
        self.setToolTip(
            tr(
                "Click to add one, right-click to take one away. Its letter is {letter}.",
                letter=LETTERS[die],
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_count(self, count: int) -> None:
        if count != self._count:
            self._count = count
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(70, 66)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.removed.emit()
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Minus, Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self.removed.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, width = theme.current(), self.width()
        with drawing.smooth_painter(self) as painter:
            drawing.draw_glyphs(painter, width / 2 - 16, 24, [glyph(self._die)], 32, colours.text)
            name = QRectF(2, 42, width - 4, 18)
            drawing.draw_text(
                painter, name, str(self._die.label), Type.SMALL, colours.muted, drawing.CENTRE
            )
            if self._count:
                corner = QRectF(0, 3, width - theme.GAP, 18)
                drawing.draw_text(
                    painter,
                    corner,
                    str(self._count),
                    Type.STRONG,
                    colours.accent_text,
                    drawing.RIGHT,
                )


class PoolView(QWidget):
    """The dice in a row. A click takes one out."""

    clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._dice: list[Die] = []
        self.setFixedHeight(_DIE_SIZE + 2 * theme.GAP)
        self.setToolTip(tr("Click a die to take it out"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_pool(self, pool: Pool) -> None:
        self._dice = pool.dice()
        self.setAccessibleName(write_pool(pool))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = int((event.position().x() - theme.GAP) // (self._size() + 1))
        if 0 <= index < len(self._dice):
            self.clicked.emit(self._dice[index])

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = theme.current(), QRectF(self.rect())
        with drawing.smooth_painter(self) as painter:
            drawing.draw_box(painter, box, colours.raised)
            drawing.draw_glyphs(
                painter,
                theme.GAP,
                box.center().y(),
                map(glyph, self._dice),
                self._size(),
                colours.text,
            )
            if not self._dice:
                drawing.draw_text(
                    painter,
                    box,
                    tr("Click the dice below to add them"),
                    Type.BODY,
                    colours.muted,
                    drawing.CENTRE,
                )

    def _size(self) -> int:
        return max(8, min(_DIE_SIZE, (self.width() - 2 * theme.GAP) // max(1, len(self._dice)) - 1))


class Tray(Panel):
    """Edits a pool with a text field, a button for each die, and upgrades and downgrades."""

    changed = Signal()

    def __init__(self) -> None:
        self.pool = Pool()
        self.field = LineField(
            tr("Pool"), placeholder=tr("Type a pool: yygpp, 2y1g2p, or 2 green 1 yellow")
        )
        self.view = PoolView()
        self.notice = Notice()
        self.dice = {die: DieButton(die) for die in Die}
        self.steps = {
            name: Button(text, partial(self._step, name), glyph=glyph(name))
            for name, text in (
                ("upgrade", tr("Upgrade")),
                ("downgrade", tr("Downgrade")),
                ("upgrade-difficulty", tr("Upgrade difficulty")),
                ("downgrade-difficulty", tr("Downgrade difficulty")),
            )
        }

        top = row(
            caption(tr("Pool")), (self.field, 1), Button(tr("Clear"), lambda: self.set_pool(Pool()))
        )
        super().__init__(
            top,
            self.notice,
            self.view,
            row(*self.dice.values(), spacing=theme.TIGHT),
            row(*self.steps.values(), STRETCH),
        )

        pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        pause.timeout.connect(self.read_field)
        self.field.textEdited.connect(lambda: self.read_field(quietly=True) or pause.start())
        self.view.clicked.connect(partial(self._add, count=-1))
        for die, button in self.dice.items():
            button.clicked.connect(lambda _=False, die=die: self._add(die, 1))
            button.removed.connect(partial(self._add, die, -1))

    def set_pool(self, pool: Pool) -> None:
        try:
            self._take(within_limit(pool))
        except Refused as refusal:
            self.notice.tell(refusal.message, problem=True)
        else:
            self.field.setText(write_pool(pool))

    def read_field(self, *, quietly: bool = False) -> bool:
        """Parses the typed pool, and returns whether it is valid.

        `quietly` hides the error while typing.
        """
        try:
            self._take(read_pool(self.field.text()))
        except Refused as refusal:
            if not quietly:
                self.notice.tell(refusal.message, problem=True)
            return False
        return True

    def _take(self, pool: Pool) -> None:
        self.notice.dismiss()
        if pool != self.pool:
            self.pool = pool
            self.view.show_pool(pool)
            for die, button in self.dice.items():
                button.set_count(pool.number_of(die))
            self.changed.emit()

    def _add(self, die: Die, count: int) -> None:
        self.set_pool(self.pool.adding(die, count))

    def _step(self, name: str) -> None:
        change = (
            self.pool.difficulty_upgraded if name.endswith("difficulty") else self.pool.upgraded
        )
        self.set_pool(change(1 if name.startswith("upgrade") else -1))
