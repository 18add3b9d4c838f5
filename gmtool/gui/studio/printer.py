"""Sends a PDF to a printer at its true size."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter

from gmtool.core.imports import Progress
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.gui.pdf import Pdf
from gmtool.printing.cards.options import Backs
from gmtool.printing.paper import Paper

_MOST_DOTS_AN_INCH = 450
"""The highest resolution. Qt prints pages as pictures, and finer ones take too much memory."""

_POINTS_AN_INCH = 72


def prepared_printer(name: str, paper: Paper, backs: Backs) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(name)
    size = QPageSize.PageSizeId.A4 if paper is Paper.A4 else QPageSize.PageSizeId.Letter
    printer.setPageSize(QPageSize(size))

    modes = QPrinter.DuplexMode
    edges = {Backs.LONG_EDGE: modes.DuplexLongSide, Backs.SHORT_EDGE: modes.DuplexShortSide}
    printer.setDuplex(edges.get(backs, modes.DuplexNone))
    return printer


def send(data: bytes, printer: QPrinter, progress: Progress) -> int:
    """Prints a PDF with each page centred and unscaled, and returns the number of pages sent."""
    pdf, ranges = Pdf(), printer.pageRanges()
    pdf.hold(data)
    pages = [n for n in range(pdf.pageCount()) if ranges.isEmpty() or ranges.contains(n + 1)]
    if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    if not printer.supportsMultipleCopies():
        pages *= printer.copyCount()

    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise Refused(msg("The printer did not take the job. Check it, or save the PDF instead."))
    try:
        for done, page in enumerate(pages):
            progress(done, len(pages))
            if done:
                printer.newPage()
            _paint(painter, printer, pdf, page)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()
    return len(pages)


def _paint(painter: QPainter, printer: QPrinter, pdf: Pdf, page: int) -> None:
    size, paper = pdf.pagePointSize(page), printer.paperRect(QPrinter.Unit.Point)
    dots = min(printer.resolution(), _MOST_DOTS_AN_INCH) / _POINTS_AN_INCH
    picture = pdf.picture(page, (size * dots).toSize())

    painter.save()
    scale = printer.resolution() / _POINTS_AN_INCH
    painter.scale(scale, scale)
    painter.translate(paper.center())
    if size.width() > paper.width() + 1:
        # With its top at the paper's left, which the duplex offset counts on.
        painter.rotate(-90)
    painter.drawImage(
        QRectF(-size.width() / 2, -size.height() / 2, size.width(), size.height()), picture
    )
    painter.restore()
