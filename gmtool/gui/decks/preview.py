"""A preview of the selected card as it will print."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QPixmap
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from gmtool.core.translation import tr
from gmtool.decks.cards import Card
from gmtool.gui.decks.card_pictures import CardPictures, draw_card
from gmtool.gui.look import drawing
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.labels import hint
from gmtool.gui.widgets.layouts import column, row
from gmtool.gui.widgets.segments import Segments

_ROOM = QSize(204, 286)
_LARGE_ROOM = QSize(330, 440)
_LONGEST_WARNING = 90


class _Face(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: QPixmap | None = None
        self.setFixedSize(_ROOM)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.picture.deviceIndependentSize() if self.picture else self.size().toSizeF()
        with drawing.smooth_painter(self) as painter:
            draw_card(painter, QRectF(0, 0, size.width(), size.height()), self.picture)


class CardPreview(QWidget):
    """Shows one card's front or back, any cards that its text continues on, and print warnings."""

    def __init__(self, pictures: CardPictures) -> None:
        super().__init__()
        self._pictures = pictures
        self.card: Card | None = None
        self._part = 0

        self.face = _Face()
        self.side = Segments(tr("Side of the card"), ((False, tr("Front")), (True, tr("Back"))))
        self.side.set_value(False)
        self.side.chosen.connect(self._render)
        self.next_button = Button("", self._turn)
        self.warnings = hint()
        self.warnings.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.warnings.setMinimumWidth(1)
        aside = column(self.side, self.next_button, (self.warnings, 1))
        self._layout = row(self.face, (aside, 1))
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_large(self, is_large: bool) -> None:
        """Switches to the large size, for when no form needs the room under the preview."""
        direction = QBoxLayout.Direction
        self.face.setFixedSize(_LARGE_ROOM if is_large else _ROOM)
        self._layout.setDirection(direction.TopToBottom if is_large else direction.LeftToRight)

    def show_card(self, card: Card | None, *, back: bool | None = None) -> None:
        if card is None or self.card is None or card.id != self.card.id:
            self._part = 0
        if back is not None:
            self.side.set_value(back)
        self.card = card
        self._render()

    def _turn(self) -> None:
        self._part += 1
        self._render()

    def _render(self) -> None:
        """Renders the card, or the back of the deck if there is no card."""
        card, back = self.card or Card(), self.card is None or bool(self.side.value())
        size, ratio = self._pictures.fitted(self.face.size()), self.devicePixelRatioF()
        rendered = self._pictures.render(card, size, ratio, part=self._part, back=back)
        self._part %= rendered.parts

        self.face.picture = rendered.picture
        self.face.setAccessibleName(card.name)
        self.face.update()
        self.side.setVisible(self.card is not None)
        self.next_button.set_label(f"{self._part + 1} / {rendered.parts}  ›")
        self.next_button.setVisible(rendered.parts > 1)
        self.warnings.setText(
            "\n\n".join(str(warning)[:_LONGEST_WARNING] for warning in rendered.warnings)
        )
