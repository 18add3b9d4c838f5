"""Reads the rows of a CSV, a TSV or a workbook, as spreadsheets really save them."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from datetime import time as clock
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.files.text import decode

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[^\r\n]*\r?\n', re.IGNORECASE)
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\")
_FENCE = re.compile(r"\A\s*```\w*\r?\n|```\s*\Z")
_STRAY_NULS = 3
"""With more than these, a file is not text."""
_ROWS_SNIFFED = 60
_LARGEST_WORKBOOK = 128 * 2**20
_MOST_COLUMNS = 256
_LONGEST_GAP = 1000
"""After so many empty rows, a sheet that claims more is taken to have ended."""


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]


@dataclass(frozen=True)
class Table:
    name: str
    """The sheet's, or nothing for a text file."""
    rows: list[Row]
    """Without the blank ones."""


def is_risky(cell: str) -> bool:
    """Whether a spreadsheet could take it for a formula, with or without its first apostrophe."""
    return cell.lstrip("' ").startswith(FORMULA_STARTS)


def is_workbook(data: bytes) -> bool:
    if not data.startswith(b"PK\x03\x04"):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False


@lru_cache(maxsize=2)
def read_tables(data: bytes) -> tuple[Table, ...]:
    """None at all for a file that is neither a workbook nor plain text."""
    if is_workbook(data):
        return _sheets(data)

    text = decode(data).rstrip("\x1a\0")
    if text.count("\0") > _STRAY_NULS:
        return ()

    text = _FENCE.sub("", text.replace("\0", ""))
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=partial(_fitness, text))
    return (Table("", _rows([*map(_unguarded, row)] for row in _split(text, separator))),)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _unguarded(cell: str) -> str:
    """Drops the apostrophe that keeps a spreadsheet from running text as a formula."""
    return cell[1:] if cell.startswith("'") and is_risky(cell) else cell


def _fitness(text: str, separator: str) -> tuple[int, int]:
    """The separator is the one that splits most rows into the same number of cells."""
    rows = islice(filter(any, _split(text, separator)), _ROWS_SNIFFED)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _sheets(data: bytes) -> tuple[Table, ...]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_WORKBOOK:
            raise Refused(msg("The file is over {limit} MB.", limit=_LARGEST_WORKBOOK // 2**20))

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            ) as book,
        ):
            return tuple(Table(sheet.title, _rows(_values(sheet))) for sheet in book.worksheets)
    # A damaged workbook can fail in any of the ways that its zip, its XML or its values can.
    except (
        zipfile.BadZipFile,
        zlib.error,
        SyntaxError,
        LookupError,
        TypeError,
        ValueError,
        OSError,
    ) as error:
        raise Refused(
            msg("The workbook is damaged. Open it in a spreadsheet and save it again.")
        ) from error


def _values(sheet: Any) -> Iterator[Sequence[object]]:
    # The size that a file claims for a sheet is often wrong, either way.
    sheet.reset_dimensions()
    gap = 0
    for values in sheet.iter_rows(values_only=True):
        gap = 0 if any(value is not None for value in values) else gap + 1
        if gap > _LONGEST_GAP:
            return
        yield values


def _rows(values: Iterable[Sequence[object]]) -> list[Row]:
    rows = []
    for number, row in enumerate(values, start=1):
        cells = list(map(_text, row[:_MOST_COLUMNS]))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime) and value.time() == clock.min:
        value = value.date()

    text = "" if value is None else str(value)
    text = re.sub(r"_x000D_\n?|\r\n?", "\n", text)
    if not _WINDOWS_PATH.search(text):
        text = text.replace("\\n", "\n")
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip()
