"""Points out a column that may be the number of copies, though its heading does not say so."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.shell_words import command_line
from gmtool.decks.cells import cell
from gmtool.decks.tables.block import Doubt
from gmtool.decks.tables.headings import any_of
from gmtool.files.tables import Row

_MAYBE = any_of(
    "number num no nb nr n x numero nummer nro nombre liczba cards cartas cartes karten deck mazo"
    " total freq frequency frecuencia frequence haufigkeit occurrences instances times veces"
    " repeat repeats repeticiones multiplicity print prints dupes"
)
_MOST_COPIES = 99


def count_hints(fields: Sequence[tuple[int, str]], rows: Sequence[Row]) -> Iterator[Doubt]:
    """Yields a hint for each field, given by place and heading, that reads like a count."""
    for place, heading in fields:
        is_named = heading == "#" or (bool(heading) and set(slug(heading).split("_")) <= _MAYBE)
        if not is_named and place:
            continue

        cells = [cell(row, place) for row in rows]
        if not all(text.isdecimal() and len(text) < 4 for text in cells if text):
            continue
        numbers = [int(text) for text in cells if text]
        is_like_cardmaker = not heading and 0 < len(numbers) < len(cells)
        if (is_named or is_like_cardmaker) and _could_be_copies(numbers):
            name = heading or str(place + 1)
            told = msg(
                "The column “{name}” may be the number of copies, which would make {total} cards. "
                "It was read as a field.",
                name=name,
                total=sum(numbers),
            )
            yield Doubt(told, command_line("--column", f"{name}=count"))


def _could_be_copies(numbers: Sequence[int]) -> bool:
    """Whether numbers are small, and neither a rank that counts upwards nor an index."""
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    is_a_rank = len(numbers) > 1 and 3 * steps >= 2 * (len(numbers) - 1)
    is_an_index = len(numbers) > 8 and len(set(numbers)) == len(numbers)
    return 1 < max(numbers, default=0) <= _MOST_COPIES and not is_a_rank and not is_an_index
