"""Opens a database file, and gives access to its tables."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from gmtool.core.refusals import Refused, Unavailable
from gmtool.files.faults import unwritable
from gmtool.store.assets import AssetTable
from gmtool.store.campaigns import CampaignTable
from gmtool.store.connection import plain_connection, transaction, without_waiting
from gmtool.store.history import History
from gmtool.store.inspection import Inspection
from gmtool.store.migrations import open_database
from gmtool.store.records import RecordTable
from gmtool.store.search import Index


class Store:
    """An open database. It belongs to the thread that opened it; other threads open their own."""

    def __init__(self, path: Path, on_unreadable: Callable[[Refused], object]) -> None:
        self.on_unreadable = on_unreadable
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(path, error) from error

        self._connection = open_database(path)
        self._path, self._opened = path, path.stat()
        self.campaigns = CampaignTable(self._connection)
        self.records = RecordTable(self._connection)
        self.assets = AssetTable(self._connection)
        self.history = History(self._connection)
        self.inspection = Inspection(self._connection, path)

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self._connection)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Opens a read-only transaction, in which all reads see the same state."""
        self._connection.exec_driver_sql("BEGIN")
        try:
            yield
        finally:
            self._connection.rollback()

    def outside_version(self) -> int | None:
        """Returns a number that changes when another connection commits, or None during one."""
        try:
            with without_waiting(self._connection):
                return int(self._connection.exec_driver_sql("PRAGMA data_version").scalar_one())
        except Unavailable:
            return None

    @property
    def has_moved(self) -> bool:
        """Whether its path no longer leads to the open file, as after a sync."""
        try:
            return self._connection.closed or not os.path.samestat(self._opened, self._path.stat())
        except FileNotFoundError:
            return True
        except OSError:
            return False

    def copy_to(self, path: Path) -> None:
        """Copies the open database to a path. This works even if its file has been deleted."""
        if not self._connection.closed:
            with plain_connection(path, writes=True) as copy:
                self._connection.connection.backup(copy)

    def index(self, campaigns: Sequence[str], kinds: Sequence[str]) -> Index:
        return Index(self._connection, campaigns, kinds)

    def close(self) -> None:
        self._connection.close()
