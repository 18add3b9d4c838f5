"""Reads PDFs back."""

import ctypes
import math
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from PIL import ImageStat
from pypdfium2 import raw


def pages(pdf):
    """The words of each page, with single spaces."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def extents(pdf):
    """For each page, its size and the box around all that is drawn on it."""
    found = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            lefts, bottoms, rights, tops = zip(
                *(drawn.get_bounds() for drawn in page.get_objects(max_depth=1)), strict=True
            )
            found.append((page.get_size(), (min(lefts), min(bottoms), max(rights), max(tops))))
    return found


MM = 72 / 25.4


class Box(NamedTuple):
    """In millimetres from the top left of the page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self):
        return self.right - self.left, self.bottom - self.top

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, other, inset=0.0):
        edges = (
            other.left - self.left,
            other.top - self.top,
            self.right - other.right,
            self.bottom - other.bottom,
        )
        return min(edges) >= inset


class Letter(NamedTuple):
    text: str
    box: Box
    size: float
    is_upside_down: bool


class Sheet(NamedTuple):
    size: tuple
    letters: list
    outlines: list
    """The hairlines around the cards."""

    lines: list
    """The other straight lines, with their ends as a box."""

    def text_in(self, box):
        return " ".join(
            "".join(
                letter.text
                for letter in self.letters
                if letter.text.isspace() or box.holds(letter.box)
            ).split()
        )

    def find(self, word):
        """The first letter of a word."""
        return self.letters["".join(letter.text for letter in self.letters).index(word)]


def sheets(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [_sheet(page) for page in document]


def _sheet(page):
    width, height = page.get_size()

    def box(left, bottom, right, top):
        return Box(left / MM, (height - top) / MM, right / MM, (height - bottom) / MM)

    text = page.get_textpage()
    letters = [
        Letter(
            chr(raw.FPDFText_GetUnicode(text, index)),
            box(*text.get_charbox(index)),
            raw.FPDFText_GetFontSize(text, index),
            abs(raw.FPDFText_GetCharAngle(text, index) - math.pi) < 0.1,
        )
        for index in range(text.count_chars())
    ]

    outlines, lines = [], []
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        weight, x, y = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
        raw.FPDFPageObj_GetStrokeWidth(path, weight)
        points = []
        for index in range(raw.FPDFPath_CountSegments(path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            points.append(path.get_matrix().on_point(x.value, y.value))
        xs, ys = zip(*points, strict=True)
        if len(points) == 2:
            lines.append(box(min(xs), min(ys), max(xs), max(ys)))
        elif weight.value == 0.25:
            outlines.append(box(min(xs), min(ys), max(xs), max(ys)))
    return Sheet((width / MM, height / MM), letters, outlines, lines)


def bookmarks(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [(mark.get_title(), mark.get_dest().get_index()) for mark in document.get_toc()]


def picture(pdf, page=0, scale=1):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return document[page].render(scale=scale).to_pil().convert("RGB")


def ink(pdf, page=0):
    """How dark a page is, from 0 to 1."""
    return 1 - ImageStat.Stat(picture(pdf, page).convert("L")).mean[0] / 255
