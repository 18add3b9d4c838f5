"""Reads PDFs back."""

from contextlib import closing

import pypdfium2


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
                *(one.get_bounds() for one in page.get_objects()), strict=True
            )
            found.append((page.get_size(), (min(lefts), min(bottoms), max(rights), max(tops))))
    return found
