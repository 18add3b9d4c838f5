"""The story or Destiny points, as dots. A click spends one."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Pressable
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import row
from gmtool.systems.narrative.actions import party
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import points_name

_DOT, _STEP = 9, 11
_MOST_DOTS = 6


class Dots(Pressable):
    """One side's points: discs for the players, squares for the GM.

    One added to the roll is hollow.
    """

    def __init__(self, side: Side) -> None:
        super().__init__(role="quiet")
        self._side, self._count, self._is_in_pool = side, 0, False
        name = tr("Spend a players’ point") if side is Side.PARTY else tr("Spend a GM’s point")
        self.setAccessibleName(name)
        self.setToolTip(name)

    def show_count(self, count: int, is_in_pool: bool) -> None:
        if (count, is_in_pool) != (self._count, self._is_in_pool):
            self._count, self._is_in_pool = count, is_in_pool
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(_STEP * (self._count if 0 < self._count <= _MOST_DOTS else 2) + 10, 26)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        is_party = self._side is Side.PARTY
        colour = theme.current().calm if is_party else theme.current().danger
        with drawing.smooth_painter(self) as painter:
            if not 0 < self._count <= _MOST_DOTS:
                drawing.draw_text(
                    painter,
                    QRectF(self.rect()),
                    str(self._count),
                    Type.STRONG,
                    colour,
                    drawing.CENTRE,
                )
                return

            for index in range(self._count):
                dot = QRectF(6 + index * _STEP, (self.height() - _DOT) / 2, _DOT, _DOT)
                is_hollow = self._is_in_pool and index == self._count - 1
                drawing.draw_box(
                    painter,
                    dot,
                    None if is_hollow else colour,
                    colour,
                    _DOT / 2 if is_party else 1.5,
                )


class StoryDots(QWidget):
    """Shows both sides' story or Destiny points, and offers to deal them when there are none."""

    clicked = Signal(object)

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.dots = {side: Dots(side) for side in Side}
        for side, dots in self.dots.items():
            dots.clicked.connect(partial(lambda side, _=False: self.clicked.emit(side), side))

        name = label(str(points_name(play.fight.rule_set)), Type.SMALL, "muted")
        self.deal_button = Pressable(
            tr("Deal points"), lambda: play.do(party.deal(encounter=play.id)), "link"
        )
        self.setLayout(row(name, *self.dots.values(), self.deal_button, spacing=0))

    def refresh(self) -> None:
        story = self._play.fight.story
        self.deal_button.setVisible(not (story.party or story.foes))
        for side, dots in self.dots.items():
            dots.show_count(self._play.fight.story.of(side), side in self._play.draft.story)
