"""Exports adversaries as rows, and takes back what has been edited in such a row."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from gmtool.core.actions import View
from gmtool.core.merging import (
    Digests,
    Merged,
    base_in,
    compare,
    digest,
    export_mark,
    last_returned,
    merge,
    with_return_noted,
)
from gmtool.core.refusals import Refused
from gmtool.files.tables import Row, Value, as_read, with_marks
from gmtool.systems.narrative.importers.spreadsheet_columns import FIELDS, cells_of, headings
from gmtool.systems.narrative.importers.spreadsheet_rows import adversary_in
from gmtool.systems.narrative.importers.swa_values import Reading
from gmtool.systems.narrative.rules.catalogue import Catalogue
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles import Adversary

_MOST_VERSIONS = 200


def adversary_table(view: View, adversaries: Sequence[Adversary]) -> list[list[Value]]:
    catalogue = Catalogue(view)
    rows = [cells_of(catalogue.complete(adversary)) for adversary in adversaries]
    marks = (export_mark(_as_read_back(cells)) or "0" for cells in rows)
    return with_marks([headings(), *(list(cells.values()) for cells in rows)], marks)


def returned(
    view: View,
    catalogue: Catalogue,
    stored: Adversary,
    read: Adversary,
    row: Row,
    columns: Mapping[str, str],
) -> Merged[Adversary]:
    """The stored adversary, with the cells that were edited after it was exported to this row."""

    def exported(adversary: Adversary) -> Digests:
        return _as_read_back(cells_of(catalogue.complete(adversary)), columns)

    ours, theirs = exported(stored), _digests(read, columns)
    if row.mark:
        base = base_in(row.mark, ours, theirs)
    else:
        # With no mark, the row was exported from whichever version it is most like.
        versions = map(exported, (stored, *islice(view.earlier(stored), _MOST_VERSIONS)))
        base = max(versions, key=lambda version: len(version.items() & theirs.items()))

    comparison = compare(ours, theirs, [base, *last_returned(stored, row.mark)])
    merged = merge(stored, catalogue.complete(read), comparison)
    if comparison.taken or comparison.clashes:
        return merged._replace(record=with_return_noted(merged.record, row.mark, theirs))
    return merged


def _as_read_back(cells: Mapping[str, Value], columns: Mapping[str, str] | None = None) -> Digests:
    """A row is compared as it is read, so that neither its language nor its spelling counts."""
    with suppress(Refused):
        read = adversary_in(dict(zip(cells, as_read(list(cells.values())), strict=True)), Reading())
        return _digests(read, cells if columns is None else columns)
    return {}


def _digests(adversary: Adversary, columns: Mapping[str, object]) -> Digests:
    values = adversary.model_dump(mode="json")
    scores = {
        f"characteristics.{name}": values["characteristics"][name]
        for name in Characteristic
        if name in columns
    }
    fields = {name: values[name] for name in FIELDS if name in columns and name in values}
    return {key: digest(value) for key, value in (fields | scores).items()}
