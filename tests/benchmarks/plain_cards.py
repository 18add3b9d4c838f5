"""The baseline for printing cards: reportlab, with one Paragraph a card and no fitting.

It is a program of its own: `plain_cards.py DECK.csv CARDS.pdf`.
"""

import csv
import re
import sys
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

WIDTH, HEIGHT = 63.5 * mm, 88.9 * mm
LEFT, BOTTOM = (A4[0] - 3 * WIDTH) / 2, (A4[1] - 3 * HEIGHT) / 2
FONTS = {
    "sans": "SourceSans3-Regular",
    "bold": "SourceSans3-Semibold",
    "serif": "SourceSerif4-Bold",
}
STYLE = ParagraphStyle("card", fontName="sans", fontSize=9.5, leading=11.8)


def draw_card(canvas, row, x, y):
    title, kind, text, *stats = row
    canvas.setFillColorRGB(0.12, 0.27, 0.42)
    canvas.rect(x, y + HEIGHT - 36, WIDTH, 36, stroke=0, fill=1)
    canvas.setFillColorRGB(1, 1, 1)
    canvas.setFont("serif", 11.5)
    canvas.drawString(x + 9, y + HEIGHT - 20, title)
    canvas.setFont("sans", 7.2)
    canvas.drawString(x + 9, y + HEIGHT - 30, kind)

    canvas.setFillColorRGB(0, 0, 0)
    canvas.setFont("serif", 11)
    for place, stat in enumerate(stats):
        canvas.drawCentredString(x + (place + 0.5) * WIDTH / 3, y + HEIGHT - 56, stat)

    paragraph = Paragraph(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", text), STYLE)
    _, height = paragraph.wrapOn(canvas, WIDTH - 18, HEIGHT)
    paragraph.drawOn(canvas, x + 9, y + HEIGHT - 70 - height)


def draw_marks(canvas):
    for step in range(4):
        x, y = LEFT + step * WIDTH, BOTTOM + step * HEIGHT
        canvas.lines([(x, 0, x, BOTTOM - 2), (x, A4[1] - BOTTOM + 2, x, A4[1])])
        canvas.lines([(0, y, LEFT - 2, y), (A4[0] - LEFT + 2, y, A4[0], y)])


def main(source, target):
    for name, file in FONTS.items():
        path = Path(__file__).parents[2] / "resources" / "fonts" / f"{file}.ttf"
        pdfmetrics.registerFont(TTFont(name, str(path)))
    pdfmetrics.registerFontFamily("sans", bold="bold")

    with Path(source).open(newline="", encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    canvas = Canvas(target, A4)
    for first in range(0, len(rows), 9):
        for slot, row in enumerate(rows[first : first + 9]):
            draw_card(canvas, row, LEFT + slot % 3 * WIDTH, BOTTOM + (2 - slot // 3) * HEIGHT)
        draw_marks(canvas)
        canvas.showPage()
    canvas.save()


if __name__ == "__main__":
    main(*sys.argv[1:])
