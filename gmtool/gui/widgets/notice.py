"""Inline messages and toasts, each with an optional button."""

from collections.abc import Callable, Sequence
from itertools import count

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gmtool.core.messages import Argument
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import Button, bind, small_button
from gmtool.gui.widgets.layouts import row
from gmtool.gui.widgets.rich_text import RichLabel

Offer = tuple[str, Callable[[], object]]

_TOAST_WIDTH = 620
_TOAST_MILLISECONDS = 9000
_TELLINGS = count(1)


class Notice(QFrame):
    """An inline message that can be dismissed, with an optional button such as "Do it anyway"."""

    def __init__(self) -> None:
        super().__init__()
        self._offer: Offer | None = None
        self._words = RichLabel(lambda name: None)
        self.button = Button("", self._accept_offer, shown_key="Ctrl+Enter")

        self._told = 0
        key = bind(self.button, "Ctrl+Enter", self.button.click)
        key.activatedAmbiguously.connect(self._accept_the_latest)

        layout = row((self._words, 1), self.button, small_button("×", tr("Dismiss"), self.dismiss))
        layout.setContentsMargins(theme.PAD, theme.SNUG, theme.TIGHT, theme.SNUG)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.hide()

    def text(self) -> str:
        return "" if self.isHidden() else self._words.text()

    def tell(self, message: Argument, offer: Offer | None = None, *, problem: bool = False) -> None:
        self._show([message], offer, problem=problem)

    def _show(self, lines: Sequence[Argument], offer: Offer | None, *, problem: bool) -> None:
        self._offer, self._told = offer, next(_TELLINGS)
        self._words.say(*lines)
        self.button.set_label(offer[0] if offer else "")
        self.button.setVisible(offer is not None)

        self.setProperty("role", "problem" if problem else "notice")
        self.style().unpolish(self)
        self.style().polish(self)
        self.show()

    def tell_lines(self, lines: Sequence[Argument]) -> None:
        self._show(lines, None, problem=False)

    def dismiss(self) -> None:
        self._offer = None
        self.hide()

    def _accept_the_latest(self) -> None:
        """When several notices in view have a button, the key is that of the newest."""
        offering = (
            notice for notice in self.window().findChildren(Notice) if notice.button.isVisible()
        )
        max(offering, key=lambda notice: notice._told).button.click()

    def _accept_offer(self) -> None:
        offer = self._offer
        self.dismiss()
        if offer:
            offer[1]()


class Toast(Notice):
    """A notice that floats at the foot of the window. It times out, unless it reports a problem."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MILLISECONDS)
        self._timer.timeout.connect(self.dismiss)
        window.installEventFilter(self)
        self._bar: QWidget | None = None

    def stay_above(self, bar: QWidget | None) -> None:
        """Keeps clear of a bar at the foot of the window, whenever that shows."""
        self._bar = bar

    def _show(self, lines: Sequence[Argument], offer: Offer | None, *, problem: bool) -> None:
        super()._show(lines, offer, problem=problem)
        self._place()
        self.raise_()
        (self._timer.stop if problem else self._timer.start)()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        area = self.window().rect()
        width = min(self.sizeHint().width(), _TOAST_WIDTH, area.width())
        height = self.heightForWidth(width)
        foot = area.height() - 2 * theme.MARGIN
        if self._bar and self._bar.isVisible():
            foot = self._bar.mapTo(self.window(), QPoint()).y() - theme.SNUG
        self.setGeometry((area.width() - width) // 2, foot - height, width, height)
