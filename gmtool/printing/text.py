"""Sets spans of text and glyphs in lines. Nothing is read as markup, and nothing is cut off."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, spans
from gmtool.printing import fonts
from gmtool.printing.flow import Piece, beside, gap
from gmtool.printing.fonts import Face
from gmtool.printing.pen import INK, MUTED, Pen

_GLYPH_WIDTH = 1.08
_WORDS = re.compile(r"\n|[^\S\n\u00a0]+|[\S\u00a0]+")


@dataclass(frozen=True)
class Style:
    size: float = 9.2
    colour: str = INK
    bold: bool = False
    title: bool = False
    align: float = 0
    """0 is left, 0.5 centred and 1 right."""

    leading: float = 1.3


@dataclass(frozen=True)
class _Atom:
    """A stretch of one font that holds no place to break, or one glyph."""

    text: str
    face: Face
    colour: str
    width: float
    glyph: str = ""

    @property
    def is_space(self) -> bool:
        return self.text == " " and not self.glyph


def lines(content: Argument | Sequence[Span], width: float, style: Style) -> list[Piece]:
    """One piece for each line."""
    return [_line(atoms, width, style) for atoms in _broken(_atoms(content, style), width, style)]


def natural_width(content: Argument | Sequence[Span], style: Style) -> float:
    return sum(atom.width for atom in _atoms(content, style))


def paragraphs(blocks: Iterable[Block], width: float, style: Style) -> list[Piece]:
    pieces: list[Piece] = []
    for block in blocks:
        step = 1.6 * style.size
        indent = min(block.depth * step, width / 2)
        body = lines(block.spans, width - indent, style) or [gap(0)]
        marker = lines(block.marker, width, style) or [gap(0)]

        pieces.append(beside((max(0, indent - step), marker[0]), (indent, body[0])))
        pieces += [beside((indent, line)) for line in body[1:]]
        pieces.append(gap(0.25 * style.size))
    return pieces


def _atoms(content: Argument | Sequence[Span], style: Style) -> list[_Atom]:
    parts = content if isinstance(content, list | tuple) else spans(content)  # type: ignore[arg-type]
    atoms = []
    for span in parts:
        face = (
            Face.TITLE
            if style.title
            else fonts.sans(bold=style.bold or span.bold, italic=span.italic)
        )
        colour = MUTED if span.muted else style.colour
        if span.glyphs:
            atoms += [
                _Atom("", face, colour, style.size * _GLYPH_WIDTH, name) for name in span.glyphs
            ]
            continue

        for word in _WORDS.findall(span.text):
            text = " " if word != "\n" and not word.strip(" \t\r\f\v") else word
            atoms.append(_Atom(text, face, colour, fonts.width(text, face, style.size)))
    return atoms


def _words(atoms: list[_Atom], width: float, style: Style) -> Iterator[list[_Atom]]:
    """What must stay on one line. A word wider than the line may break anywhere."""
    word: list[_Atom] = []
    for atom in (*atoms, None):
        if atom is not None and not atom.is_space and atom.text != "\n":
            word.append(atom)
            continue

        if sum(one.width for one in word) > width + 0.01:
            yield from ([letter] for one in word for letter in _letters(one, style))
        elif word:
            yield word
        word = []
        if atom is not None:
            yield [atom]


def _letters(atom: _Atom, style: Style) -> list[_Atom]:
    if atom.glyph:
        return [atom]
    return [
        replace(atom, text=one, width=fonts.width(one, atom.face, style.size)) for one in atom.text
    ]


def _broken(atoms: list[_Atom], width: float, style: Style) -> Iterator[list[_Atom]]:
    line: list[_Atom] = []
    used = 0.0
    for word in _words(atoms, width, style):
        needed = sum(atom.width for atom in word)
        is_break = word[0].text == "\n"
        if is_break or (line and not word[0].is_space and used + needed > width + 0.01):
            yield line
            line, used = [], 0
        if not is_break and (line or not word[0].is_space):
            line += word
            used += needed
    if line:
        yield line


def _line(atoms: list[_Atom], width: float, style: Style) -> Piece:
    while atoms and atoms[-1].is_space:
        atoms = atoms[:-1]

    runs: list[_Atom] = []
    for atom in atoms:
        last = runs[-1] if runs else None
        if (
            last
            and not (last.glyph or atom.glyph)
            and (last.face, last.colour) == (atom.face, atom.colour)
        ):
            runs[-1] = replace(last, text=last.text + atom.text, width=last.width + atom.width)
        else:
            runs.append(atom)

    height = style.size * style.leading

    def draw(pen: Pen, x: float, y: float) -> None:
        x += (width - sum(run.width for run in runs)) * style.align
        middle = y + height / 2
        for run in runs:
            if run.glyph:
                pen.glyph(x, middle - 0.53 * style.size, run.glyph, 1.04 * style.size, run.colour)
            else:
                pen.text(x, middle + 0.32 * style.size, run.text, run.face, style.size, run.colour)
            x += run.width

    return Piece(height, draw)
