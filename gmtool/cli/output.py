"""Writes to the terminal. Text is built from spans, so that nothing in it is read as markup."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from gmtool.core import markup
from gmtool.core.art.glyphs import INK, GlyphSource
from gmtool.core.imports import unwatched
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, spans

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Shows a progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield unwatched
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


class Output:
    """Prints messages, markup and tables to the terminal."""

    def __init__(self, glyph: GlyphSource = lambda name: None) -> None:
        self._glyph = glyph

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console

        console = Console(highlight=False, emoji=False, markup=False)
        if not console.is_terminal:
            # A file or a pipe has no edge, and a script needs names in one piece.
            console.width = 400
        return console

    def say(self, *lines: Argument) -> None:
        for line in lines:
            self._console.print(self._text(spans(line)), soft_wrap=True)

    def prose(self, text: str, heading: Argument = "") -> None:
        """Prints a user's markup, with a bold heading run into it."""
        blocks = markup.parse(text, self._glyph)
        if heading:
            blocks = markup.headed([Span(f"{heading}.", bold=True)], blocks)
        self.blocks(blocks)

    def blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            lead = Span("  " * block.depth + f"{block.marker} " * bool(block.marker))
            self._console.print(self._text((lead, *block.spans)), soft_wrap=True)

    def table(self, headings: Sequence[Argument], rows: Iterable[Sequence[Argument]]) -> None:
        from rich import box
        from rich.table import Table

        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in headings:
            table.add_column(self._text(spans(heading)), overflow="fold")
        for row in rows:
            table.add_row(*(self._text(spans(cell)) for cell in row))
        self._console.print(table)

    def _text(self, parts: Iterable[Span]) -> "Text":
        from rich.text import Text

        text = Text()
        for span in parts:
            glyphs = [glyph for glyph in map(self._glyph, span.glyphs) if glyph and glyph.letter]
            if glyphs and span.text:
                # In prose a lone letter would be cryptic, so a token such as :boost: stays whole.
                is_token = span.text.startswith(":")
                for glyph in glyphs:
                    text.append(
                        span.text if is_token else glyph.letter,
                        "" if glyph.colour == INK else f"bold {glyph.colour}",
                    )
            else:
                style = "bold " * span.bold + "dim " * span.muted + "italic" * span.italic
                text.append(without_controls(span.text), style.strip())
        return text
