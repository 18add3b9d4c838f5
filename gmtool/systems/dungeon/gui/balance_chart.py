"""The chart of the simulator's results."""

from fractions import Fraction
from itertools import accumulate

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from gmtool.core.dice import percent
from gmtool.core.translation import tr
from gmtool.gui.look import drawing, theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.painted_list import PaintedList
from gmtool.systems.dungeon.reports import report_cells, report_headings
from gmtool.systems.dungeon.rules.simulator.simulation import FAIR_WINS, Report

ROW_HEIGHT = 32

_PARTY, _WINS, _MEAN, _VERDICT = 270, 112, 66, 130
_MEANS = 4


def _columns(box: QRectF) -> list[QRectF]:
    """Splits a row into columns: the party, the bar, the wins, each average, and the verdict."""
    fixed = (_WINS, *(_MEAN,) * _MEANS, _VERDICT)
    widths = (_PARTY, max(80, box.width() - _PARTY - sum(fixed)), *fixed)
    starts = accumulate(widths, initial=box.x())
    return [
        QRectF(x, box.y(), width, box.height()) for x, width in zip(starts, widths, strict=False)
    ]


def _at(bar: QRectF, share: float) -> float:
    return bar.x() + theme.PAD + share * (bar.width() - 3 * theme.PAD)


class BalanceChart(PaintedList[Report]):
    """Shows a bar for each party's win rate, against the range that counts as fair."""

    def __init__(self) -> None:
        super().__init__(tr("Results"), ROW_HEIGHT)

    def paint_heading(self, painter: QPainter, box: QRectF) -> None:
        muted = theme.current().muted
        party, bar, *others = _columns(box)
        first, _, *rest = map(str, report_headings())

        drawing.draw_text(painter, party, first, Type.SMALL, muted)
        for cell, heading in zip(others, rest, strict=True):
            drawing.draw_text(painter, cell, heading, Type.SMALL, muted, drawing.CENTRE)
        for share in (0, *FAIR_WINS, 1):
            cell = QRectF(_at(bar, share) - 20, 0, 40, ROW_HEIGHT)
            drawing.draw_text(
                painter, cell, percent(Fraction(share)), Type.SMALL, muted, drawing.CENTRE
            )

    def size_of(self, row: Report) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def words_of(self, row: Report) -> list[str]:
        (_, name), *others = zip(report_headings(), report_cells(row), strict=True)
        return [str(name), *(f"{heading}: {cell}" for heading, cell in others)]

    def paint_row(self, painter: QPainter, box: QRect, row: Report, is_lit: bool) -> None:
        colours = theme.current()
        party, bar, *others, last = _columns(QRectF(box))
        name, _, *numbers, told = map(str, report_cells(row))
        colour = colours.good if row.is_fair else colours.danger
        if is_lit:
            drawing.draw_box(painter, QRectF(box), theme.tint(colours.muted, 0.1))

        drawing.draw_text(painter, party, name, Type.STRONG, colours.text)
        _paint_bar(painter, bar, row, colour)
        for place, number in zip(others, numbers, strict=True):
            drawing.draw_text(painter, place, number, Type.BODY, colours.text, drawing.CENTRE)
        drawing.draw_text(painter, last, told, Type.STRONG, colour, drawing.CENTRE)


def _paint_bar(painter: QPainter, bar: QRectF, report: Report, colour: str) -> None:
    def span(start: float, end: float, height: float) -> QRectF:
        return QRectF(
            _at(bar, start), bar.center().y() - height / 2, _at(bar, end) - _at(bar, start), height
        )

    colours = theme.current()
    painter.fillRect(span(*FAIR_WINS, bar.height()), theme.tint(colours.good, 0.13))
    drawing.draw_box(painter, span(0, 1, 12), theme.tint(colours.track, 0.6), radius=3)
    drawing.draw_box(painter, span(0, report.win_rate, 12), colour, radius=3)
    painter.fillRect(span(*report.interval, 2), QColor(colours.text))
