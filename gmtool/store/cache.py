"""A cache of database reads, which empties itself when they may be stale."""

from typing import Generic, TypeVar

from sqlalchemy import Connection

K = TypeVar("K")
V = TypeVar("V")

ROLLBACKS = "rollbacks"
"""The key in a connection's `info` that counts the transactions that lost their writes."""


class Cache(Generic[K, V]):
    """A cache that is emptied by another program's write and by a rollback.

    Its owner must update it after its own writes.
    """

    def __init__(self, connection: Connection, most: int) -> None:
        self._connection, self._most = connection, most
        self._valid_for: object = None
        self.values: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        version = self._connection.exec_driver_sql("PRAGMA data_version").scalar()
        moment = (version, self._connection.info.get(ROLLBACKS))
        if moment != self._valid_for:
            self._valid_for, self.values = moment, {}
        return self.values.get(key)

    def put(self, key: K, value: V) -> V:
        """Stores a value, and drops the oldest one if the cache is full."""
        self.values.pop(key, None)
        self.values[key] = value
        if len(self.values) > self._most:
            del self.values[next(iter(self.values))]
        return value
