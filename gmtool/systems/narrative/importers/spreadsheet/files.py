"""Imports adversaries from a spreadsheet, a row or a column each, in English or Spanish."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, left_deleted, stamped
from gmtool.core.messages import msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.files.tables import Row, Table, read_tables
from gmtool.systems.narrative.importers.spreadsheet.columns import FIELDS, is_header
from gmtool.systems.narrative.importers.spreadsheet.gear import with_weapons_from_gear
from gmtool.systems.narrative.importers.spreadsheet.returns import (
    SheetRow,
    is_as_exported,
    returned,
    says_the_same,
)
from gmtool.systems.narrative.importers.spreadsheet.rows import adversary_in, cells_by_column
from gmtool.systems.narrative.importers.spreadsheet.upright import columns_in, is_upright
from gmtool.systems.narrative.importers.swa.files import gaps
from gmtool.systems.narrative.importers.swa.values import Reading
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.profiles.profiles import Adversary

FORMAT = "spreadsheet"
_ROWS_BEFORE_THE_HEADER = 10


def recognises(file: SourceFile) -> bool:
    return any(map(_has_adversaries, read_tables(file.data)))


def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    reader = _Reader(view)
    for file in files:
        reader.batch.skipped += (
            Remark(_place(file, table), msg("The sheet has no headings of adversaries."))
            for table in read_tables(file.data)
            if table.rows and not _has_adversaries(table) and file.wants("")
        )
        reader.read(file, progress)
    return reader.batch


def exported_from(file: SourceFile, view: View) -> set[str]:
    ids = {row.cells.get("id", "") for row in _rows(file)}
    return {found.id for found in view.located(ids) if found.kind == Adversary.kind}


def _rows(file: SourceFile) -> Iterator[SheetRow]:
    for table in read_tables(file.data):
        header = _header(table)
        for column in () if header else columns_in(table):
            letter = _letters(column.index_in_sheet)
            where = tr("{place}, column {letter}", place=_place(file, table), letter=letter)
            cells = {"name": ""} | cells_by_column(column.header, column.row)
            yield SheetRow(where, file.location, column.row, cells)

        for row in table.rows:
            if header and row.number > header.number and not is_header(row.cells):
                where = tr("{place}, row {number}", place=_place(file, table), number=row.number)
                yield SheetRow(where, file.location, row, cells_by_column(header, row))


def _has_adversaries(table: Table) -> bool:
    return _header(table) is not None or is_upright(table)


def _letters(index: int) -> str:
    """What a spreadsheet calls a column: A to Z, then AA."""
    before, last = divmod(index, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def _place(file: SourceFile, table: Table) -> str:
    return ": ".join(filter(None, (file.name, table.name)))


def _header(table: Table) -> Row | None:
    return next((row for row in table.rows[:_ROWS_BEFORE_THE_HEADER] if is_header(row.cells)), None)


class _Reader:
    def __init__(self, view: View) -> None:
        self.batch, self._view, self._catalogue = Batch(), view, Catalogue(view)
        self._met: set[str] = set()

    def read(self, file: SourceFile, progress: Progress) -> None:
        # A row that was copied to make a new adversary has the same id, but not the same name.
        rows = sorted(_rows(file), key=lambda row: not self._is_original(row))
        is_in_use = bool(rows) and self._is_original(rows[0])

        for done, row in enumerate(rows):
            progress(done, len(rows))
            row_id = row.cells.get("id", "")
            stored = None if row_id in self._met else self._view.get(Adversary, row_id)
            if stored:
                self._met.add(row_id)

            if not file.wants(row_id):
                continue
            if stored and is_as_exported(stored, row):
                self.batch.unchanged.append(stored)
            elif is_in_use and row.as_read.is_untouched and self._view.was_deleted(row_id):
                self.batch.skipped.append(left_deleted(f"{row.where}, {row.cells['name']}"))
            else:
                self._add(file, row, stored)

    def _is_original(self, row: SheetRow) -> bool:
        stored = self._view.get(Adversary, row.cells.get("id", ""))
        return stored is not None and (row.as_read.is_untouched or stored.name == row.cells["name"])

    def _add(self, file: SourceFile, row: SheetRow, stored: Adversary | None) -> None:
        batch, reading, row_id = self.batch, Reading(), row.cells.get("id", "")
        try:
            adversary = adversary_in(row.cells, reading)
            if row.cells.get("gear") and "weapons" not in row.cells and not stored:
                gear = row.cells["gear"]
                adversary = with_weapons_from_gear(adversary, gear, self._catalogue, reading)
        except Refused as refusal:
            where = str(series((row.where, row.cells["name"][:80]), ", "))
            batch.skipped.append(Remark(where, refusal.message))
            return

        completed = self._catalogue.complete(adversary)
        if stored:
            batch.returned.append(returned(stored, adversary, row, self._view, self._catalogue))
            if not batch.returned[-1].changed:
                return
        elif twin := self._twin(adversary, row):
            batch.unchanged.append(twin)
            return
        else:
            key = "" if row_id in self._met else row_id
            batch.records.append(stamped(completed, file.origin(FORMAT, key)))

        for warning in gaps(completed):
            reading.warn(warning)
        where = f"{row.where}, {adversary.name}"
        batch.warnings += (Remark(where, warning) for warning in reading.warnings)

    def _twin(self, adversary: Adversary, row: SheetRow) -> Adversary | None:
        """The adversary that a row was exported from, if the row has only lost its id."""
        if row.cells.get("id") or not {*row.cells, "spells"} >= set(FIELDS):
            return None

        for found in self._view.called(adversary.name):
            stored = self._view.get(Adversary, found.id)
            is_from_a_sheet = stored and stored.origin and stored.origin.format == FORMAT
            if (
                stored
                and not is_from_a_sheet
                and says_the_same(stored, adversary, row, self._catalogue)
            ):
                return stored
        return None


IMPORTER = Importer(
    msg("spreadsheets of adversaries"), recognises, read, exported_from=exported_from
)
