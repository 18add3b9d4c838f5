"""Loads PDFs into Qt, to show them or render their pages as pictures."""

from PySide6.QtCore import QBuffer, QObject, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPdf import QPdfDocument


class Pdf(QPdfDocument):
    """A PDF document that is loaded from bytes in memory."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__()
        self.setParent(parent)
        self._buffer = QBuffer(self)

    def hold(self, data: bytes) -> None:
        self.close()
        self._buffer.close()
        if data:
            self._buffer.setData(data)
            self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
            self.load(self._buffer)

    def picture(self, page: int, size: QSize) -> QImage:
        """Renders a page on a white background, since Qt leaves its blank areas transparent."""
        image = QImage(size, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, self.render(page, size))
        return image
