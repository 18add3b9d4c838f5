"""Queries over all kinds of record at once: by id, by name, and through the search index."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, TextClause, bindparam, text

from gmtool.core.names import sort_name
from gmtool.store.connection import IDS_AT_ONCE
from gmtool.store.parts import records_mentioning

_FOUND = "SELECT record.id, record.kind, record.name, record.campaign_id FROM "
_AMONG = "record.campaign_id IN :campaigns AND record.kind IN :kinds"


def _query(sql: str) -> TextClause:
    lists = (name for name in ("campaigns", "kinds", "ids") if f":{name}" in sql)
    return text(sql).bindparams(*(bindparam(name, expanding=True) for name in lists))


_BY_ID = _query(
    f"{_FOUND} record INDEXED BY record_by_id WHERE campaign_id IN :campaigns AND id IN :ids"
)
_BY_NAME = _query(f"{_FOUND} record WHERE {_AMONG} AND sort_name = :name")
_NAMES = _query(f"SELECT group_concat(sort_name, ' ') FROM record WHERE {_AMONG}")

# A cross join keeps SQLite from going through the records and asking the index about each.
_MATCHING = (
    f"{_FOUND} search(:terms) CROSS JOIN record ON record.number = search.rowid WHERE {_AMONG}"
)
_NAMED = _query(
    f"{_MATCHING} ORDER BY record.campaign_id <> :nearest, length(record.name) LIMIT :limit"
)
_MENTIONING = _query(f"{_MATCHING} LIMIT :limit")

Row = tuple[str, str, str, str]
"""A record's id, kind, name and campaign."""


class Index:
    """Full-text search over records of the given kinds. Campaigns are listed by priority."""

    def __init__(
        self, connection: Connection, campaigns: Sequence[str], kinds: Sequence[str]
    ) -> None:
        self._connection = connection
        self._among = {"campaigns": list(campaigns), "kinds": list(kinds), "nearest": campaigns[0]}

    def with_ids(self, ids: Iterable[str]) -> list[Row]:
        wanted = [key for key in ids if key.isprintable()]
        batches = (
            wanted[start : start + IDS_AT_ONCE] for start in range(0, len(wanted), IDS_AT_ONCE)
        )
        return [row for batch in batches for row in self._rows(_BY_ID, ids=batch)]

    def called(self, name: str) -> list[Row]:
        return self._rows(_BY_NAME, name=sort_name(name))

    def words_in_names(self) -> set[str]:
        return set((self._connection.execute(_NAMES, self._among).scalar() or "").split())

    def named(
        self, terms: Sequence[Sequence[str]], limit: int, *, from_the_start: bool = False
    ) -> list[Row]:
        """Finds records whose name has a word starting with some spelling of each term."""
        groups = [_any_of(terms[0], "^" * from_the_start), *map(_any_of, terms[1:])]
        return self._rows(_NAMED, terms=f"name: ({' AND '.join(groups)})", limit=limit)

    def mentioning(self, words: Sequence[str], limit: int) -> list[Row]:
        terms = " AND ".join(_any_of([word]) for word in words)
        indexed = self._rows(_MENTIONING, terms=terms, limit=limit)
        by_parts = records_mentioning(self._connection, self._among["campaigns"], words)
        return list(dict.fromkeys((*indexed, *by_parts)))[:limit]

    def _rows(self, query: TextClause, **values: object) -> list[Row]:
        return [
            (key, kind, name, campaign)
            for key, kind, name, campaign in self._connection.execute(query, self._among | values)
        ]


def _any_of(spellings: Sequence[str], anchor: str = "") -> str:
    """Builds an FTS5 query for any of some prefixes, quoted since `AND` and `NEAR` are keywords."""
    return "(" + " OR ".join(f'{anchor}"{spelling}"*' for spelling in spellings) + ")"
