"""PDFs in Qt: shown, or turned into pictures."""

from PySide6.QtCore import QBuffer, QObject, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPdf import QPdfDocument


class Pdf(QPdfDocument):
    """One that is held in memory."""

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
        """On white: by itself, a page is see-through wherever nothing is drawn."""
        image = QImage(size, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, self.render(page, size))
        return image
