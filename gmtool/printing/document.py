"""Builds a PDF, with its pages and its bookmarks."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from gmtool.core.art.glyphs import GlyphSource
from gmtool.core.messages import Message, first_few, msg
from gmtool.core.translation import language
from gmtool.printing import fonts
from gmtool.printing.pen import Pen

# ASCII85 only makes a file larger, and slower to write.
rl_config.useA85 = 0

_LONGEST_BOOKMARK = 120
_LETTERS_SHOWN = 80


class Printed(NamedTuple):
    """A finished PDF, with its page count and any warnings."""

    pdf: bytes
    pages: int
    warnings: tuple[Message, ...]


class Document:
    """A PDF that is being drawn, page by page."""

    def __init__(
        self, title: str, glyph: GlyphSource, *, low_ink: bool = False, for_screen: bool = False
    ) -> None:
        """`for_screen` embeds small copies of pictures, which is far quicker."""
        self._buffer = io.BytesIO()
        regular: Any = fonts.loaded(fonts.REGULAR).fontName  # The stubs mistype this argument.
        self._canvas = Canvas(self._buffer, initialFontName=regular, lang=language())
        self._canvas.setTitle(title)
        self._canvas.setCreator("gmtool")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._pen = Pen(self._canvas, glyph, low_ink=low_ink, for_screen=for_screen)
        self._bookmarks = self._depth = 0

    @property
    def pages(self) -> int:
        return self._canvas.getPageNumber() - 1

    @contextmanager
    def page(self, width: float, height: float, bleed: float = 0) -> Iterator[Pen]:
        """Starts a page, with its origin at the top left. A `bleed` also sets its trim box."""
        self._canvas.setPageSize((width, height))
        if bleed:
            self._canvas.setTrimBox((bleed, bleed, width - bleed, height - bleed))
            self._canvas.setBleedBox((0, 0, width, height))

        with self._pen.at(0, -height):
            yield self._pen
        self._canvas.showPage()
        self._pen.cut_stamps()

    def bookmark(self, title: str, level: int = 0) -> None:
        """Adds a bookmark to the page that is being drawn."""
        self._bookmarks += 1
        key, shown = f"b{self._bookmarks}", " ".join(title.split())[:_LONGEST_BOOKMARK]
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(shown or "–", key, level + self._depth)

    @contextmanager
    def section(self, title: str) -> Iterator[None]:
        """Nests the bookmarks made inside the block under a title, if one is given."""
        if title:
            self.bookmark(title)
        self._depth += bool(title)
        yield
        self._depth -= bool(title)

    def prefer_duplex(self, *, long_edge: bool) -> None:
        edge = "DuplexFlipLongEdge" if long_edge else "DuplexFlipShortEdge"
        self._canvas.setViewerPreference("Duplex", edge)

    def finish(self, *warnings: Message) -> Printed:
        pages = self.pages
        self._pen.embedding.finish()
        with fonts.LOCK:
            self._canvas.save()

        if missing := sorted(self._pen.lettering.missing):
            letters = first_few(missing, _LETTERS_SHOWN, " ")
            named = msg("No font has these characters: {letters}", letters=letters)
            warnings = (named, *warnings)
        if self._pen.lettering.runs_backwards:
            warnings = (
                msg("Text that runs right to left is printed in the wrong order."),
                *warnings,
            )
        return Printed(self._buffer.getvalue(), pages, warnings)
