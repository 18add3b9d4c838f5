"""Sends a PDF to a printer at its true size."""

import io
import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from gmtool.core.imports import Progress
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.files.naming import safe_name
from gmtool.gui.pdf import Pdf
from gmtool.printing.cards.options import Backs
from gmtool.printing.paper import Paper

_MOST_DOTS_AN_INCH = 450
"""The highest resolution. Qt prints pages as pictures, and finer ones take too much memory."""

_POINTS_AN_INCH = 72


def prepared_printer(name: str, paper: Paper, backs: Backs) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(safe_name(name))  # Windows and macOS name files after it.
    size = QPageSize.PageSizeId.A4 if paper is Paper.A4 else QPageSize.PageSizeId.Letter
    printer.setPageSize(QPageSize(size))

    modes = QPrinter.DuplexMode
    edges = {Backs.LONG_EDGE: modes.DuplexLongSide, Backs.SHORT_EDGE: modes.DuplexShortSide}
    printer.setDuplex(edges.get(backs, modes.DuplexNone))
    return printer


def has_printer() -> bool:
    """Without one, the print dialogs of Windows and macOS do not open at all."""
    return bool(QPrinterInfo.availablePrinterNames())


def file_wanted_at_once(printer: QPrinter, platform: str = sys.platform) -> Path | None:
    """Returns the PDF that a Mac's dialog asked for, which no thread may be left to write.

    For Open in Preview, Qt opens that file on the event loop's next turn.
    """
    name = printer.outputFileName()
    return Path(name) if name and platform == "darwin" else None


def chosen_pages(data: bytes, printer: QPrinter) -> bytes:
    """Returns a PDF with only the pages chosen in the dialog."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument(data)) as pdf:
        for page in sorted(set(range(len(pdf))) - set(_pages(printer, len(pdf))), reverse=True):
            pdf.del_page(page)
        pdf.save(chosen := io.BytesIO())
    return chosen.getvalue()


def _pages(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    return [page for page in range(count) if ranges.isEmpty() or ranges.contains(page + 1)]


def send(data: bytes, printer: QPrinter, progress: Progress) -> int:
    """Prints a PDF with each page centred and unscaled, and returns the number of pages sent."""
    pdf = Pdf()
    pdf.hold(data)
    pages = _pages(printer, pdf.pageCount())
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
