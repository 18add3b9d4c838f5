"""The seven class cards, to pick a party from."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import Pressable
from gmtool.systems.dungeon.gui.looks import class_art
from gmtool.systems.dungeon.gui.painting import draw_edge, draw_icon, square_at
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.terms import HeroClass, Score, named

_BAND = 96


class ClassButton(Pressable):
    """A class card to click. It shows the hero's values, and their place in the turn order."""

    def __init__(self, hero_class: HeroClass) -> None:
        super().__init__(str(named(hero_class)))
        self._art, self.scores = class_art(hero_class), class_card(hero_class).scores
        self.place = 0
        self.setCheckable(True)
        self.setMinimumSize(84, _BAND + 5 * 18 + 12)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, art, card = theme.current(), self._art, QRectF(self.rect())
        with drawing.smooth_painter(self) as painter:
            drawing.draw_box(painter, card, colours.raised)
            drawing.draw_box(painter, QRectF(0, 0, card.width(), _BAND), art.colour)
            draw_icon(painter, square_at(card.center().x(), 38, 54), art.icon, art.ink)
            drawing.draw_text(
                painter,
                QRectF(0, _BAND - 28, card.width(), 24),
                self.text(),
                Type.NAME,
                art.ink,
                drawing.CENTRE,
            )

            for down, score in enumerate(Score):
                line = QRectF(
                    theme.GAP + 2, _BAND + 6 + 18 * down, card.width() - 2 * theme.GAP - 4, 18
                )
                drawing.draw_text(painter, line, str(named(score)), Type.SMALL, colours.muted)
                drawing.draw_text(
                    painter, line, str(self.scores[score]), Type.STRONG, colours.text, drawing.RIGHT
                )

            if self.isChecked():
                draw_edge(painter, card, colours.accent_text)
                badge = square_at(16, 16, 20)
                drawing.draw_box(painter, badge, colours.accent, radius=10)
                drawing.draw_text(
                    painter, badge, str(self.place), Type.STRONG, colours.on_accent, drawing.CENTRE
                )
            if self.hasFocus():
                draw_edge(painter, card, colours.text, dashed=True)
