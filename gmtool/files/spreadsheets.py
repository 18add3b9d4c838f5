"""Writes rows as CSV or XLSX. Text stays text: it never becomes a formula."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.refusals import Refused
from gmtool.files.atomic import write_file
from gmtool.files.tables import FORMULA_STARTS, Value, is_risky

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 50


def write_spreadsheet(path: Path, rows: Sequence[Sequence[Value]]) -> None:
    """Writes rows, headings first, as CSV or XLSX according to the file's suffix."""
    match path.suffix.lower():
        case ".xlsx":
            write_file(path, _workbook(rows))
        case ".csv":
            write_file(path, _separated(rows))
        case _:
            raise Refused(msg("“{path}” must end in .csv or .xlsx.", path=str(path)))


def as_copied(rows: Sequence[Sequence[Value]]) -> str:
    """Returns rows as tab-separated text, for the clipboard."""
    return _text(rows, "\t", csv.QUOTE_MINIMAL)


def _separated(rows: Sequence[Sequence[Value]]) -> bytes:
    # Quoted, so that a spreadsheet which splits at semicolons finds no formula after one.
    # Without the byte-order mark, Excel reads the accents wrongly.
    return _text(rows, ",", csv.QUOTE_NONNUMERIC).encode("utf-8-sig")


def _text(rows: Sequence[Sequence[Value]], separator: str, quoting: Literal[0, 2]) -> str:
    def guarded(cell: Value) -> Value:
        return f"'{cell}" if isinstance(cell, str) and is_risky(cell) else cell

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows(map(guarded, row) for row in rows)
    return text.getvalue()


def _workbook(rows: Sequence[Sequence[Value]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "B2"
    for down, row in enumerate(rows, start=1):
        for across, value in enumerate(row, start=1):
            if isinstance(value, str) and len(value) > _LONGEST_CELL:
                raise Refused(
                    msg(
                        "“{name}” has more text than a cell can hold. Write a CSV instead.",
                        name=str(row[0]),
                    )
                )
            cell = sheet.cell(
                down, across, _CONTROLS.sub("", value) or None if isinstance(value, str) else value
            )
            if isinstance(cell.value, str):
                cell.data_type = "s"
                cell.quotePrefix = cell.value.startswith(FORMULA_STARTS)

    for across, column in enumerate(zip(*rows, strict=True), start=1):
        sheet.cell(1, across).font = Font(bold=True)
        width = max(len(str(value)) for value in column) + 2
        sheet.column_dimensions[get_column_letter(across)].width = min(width, _WIDEST_COLUMN)

    written = io.BytesIO()
    book.save(written)
    return written.getvalue()


def wrote_rows(count: int, path: Path) -> Message:
    return nmsg(
        "Wrote {count} row to {path}", "Wrote {count} rows to {path}", count, path=str(path)
    )
