"""Reads the critical injuries of a character, and the critical hits of a vehicle."""

from collections.abc import Iterator, Sequence

from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.foundry.profiles import INJURIES, keep_in_the_notes
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading
from gmtool.systems.narrative.importers.swa.values import number
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.profiles import critical_table
from gmtool.systems.narrative.rules.profiles.critical_table import (
    CriticalEntry,
    Injury,
    critical_hits,
)


def injuries_of(actor: Document, reading: FoundryReading, table: str = "") -> Iterator[Injury]:
    """Finds each by its name or by its roll. `table` names a table of critical hits.

    An unknown one stands as one of the same severity whose effect is over, so that it still counts.
    """
    rows: Sequence[CriticalEntry] = critical_hits(table) if table else critical_table.entries()
    by_name = {slug(name): row for row in rows for name in (row.name.en, row.name.es)}
    for place, item in enumerate(actor.items(*INJURIES)):
        named = by_name.get(slug(item.name))
        result = named.least if named else number(item.get("min"))
        is_known = result is not None and result >= 1
        if not is_known:
            written = item.word("severity").lower()
            levels = list(Difficulty)
            severity = levels.index(Difficulty(written)) if written in levels else number(written)
            result = next((row for row in rows if row.severity == severity), rows[0]).least
            keep_in_the_notes(item, reading)

        values = {"id": f"imported:{item.id or place}", "result": result, "table": table}
        yield validated(Injury, values | {"eased": not is_known})
