"""Imports adversaries from a spreadsheet, a row each, with English or Spanish headings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.tables import Row, Table, read_tables
from gmtool.systems.narrative.importers.spreadsheet_columns import is_header
from gmtool.systems.narrative.importers.spreadsheet_returns import returned
from gmtool.systems.narrative.importers.spreadsheet_rows import adversary_in, cells_by_column
from gmtool.systems.narrative.importers.swa import gaps
from gmtool.systems.narrative.importers.swa_values import Reading
from gmtool.systems.narrative.rules.catalogue import Catalogue
from gmtool.systems.narrative.rules.profiles import Adversary

FORMAT = "spreadsheet"
_ROWS_BEFORE_THE_HEADER = 10


def recognises(file: SourceFile) -> bool:
    return any(_header(table) is not None for table in read_tables(file.data))


def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch, catalogue, met = Batch(), Catalogue(view), set[str]()
    for file in files:
        batch.skipped += (
            Remark(_place(file, table), msg("The sheet has no headings of adversaries."))
            for table in read_tables(file.data)
            if table.rows and _header(table) is None and file.wants("")
        )

        # A row that was copied to make a new adversary has the same id, but not the same name.
        rows = sorted(_rows(file), key=lambda row: not _is_namesake(view, row))
        for done, row in enumerate(rows):
            progress(done, len(rows))
            row_id = row.cells.get("id", "")
            stored = None if row_id in met else view.get(Adversary, row_id)
            if stored:
                met.add(row_id)
            if file.wants(row_id):
                _add(file, row, stored, "" if row_id in met else row_id, view, catalogue, batch)
    return batch


def exported_from(file: SourceFile, view: View) -> set[str]:
    ids = {row.cells.get("id", "") for row in _rows(file)}
    return {found.id for found in view.located(ids) if found.kind == Adversary.kind}


class _Row(NamedTuple):
    where: str
    as_read: Row
    cells: dict[str, str]


def _rows(file: SourceFile) -> Iterator[_Row]:
    for table in read_tables(file.data):
        header = _header(table)
        for row in table.rows:
            if header and row.number > header.number and not is_header(row.cells):
                where = tr("{place}, row {number}", place=_place(file, table), number=row.number)
                yield _Row(where, row, cells_by_column(header, row))


def _place(file: SourceFile, table: Table) -> str:
    return ": ".join(filter(None, (file.name, table.name)))


def _header(table: Table) -> Row | None:
    return next((row for row in table.rows[:_ROWS_BEFORE_THE_HEADER] if is_header(row.cells)), None)


def _is_namesake(view: View, row: _Row) -> bool:
    stored = view.get(Adversary, row.cells.get("id", ""))
    return stored is not None and (row.as_read.is_untouched or stored.name == row.cells["name"])


def _add(
    file: SourceFile,
    row: _Row,
    stored: Adversary | None,
    key: str,
    view: View,
    catalogue: Catalogue,
    batch: Batch,
) -> None:
    if stored and row.as_read.is_untouched:
        batch.unchanged.append(stored)
        return

    reading = Reading()
    try:
        adversary = adversary_in(row.cells, reading)
    except Refused as refusal:
        where = str(series((row.where, row.cells["name"][:80]), ", "))
        batch.skipped.append(Remark(where, refusal.message))
        return

    completed = catalogue.complete(adversary)
    if stored:
        batch.returned.append(returned(view, catalogue, stored, adversary, row.as_read, row.cells))
        if not batch.returned[-1].changed:
            return
    else:
        batch.records.append(stamped(completed, file.origin(FORMAT, key)))

    for warning in gaps(completed):
        reading.warn(warning)
    where = f"{row.where}, {adversary.name}"
    batch.warnings += (Remark(where, warning) for warning in reading.warnings)


IMPORTER = Importer(
    msg("spreadsheets of adversaries"), recognises, read, exported_from=exported_from
)
