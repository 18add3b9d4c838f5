"""One open database file."""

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
    """Belongs to the thread that opened it. Another thread opens one of its own."""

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
        """All that is read inside is of one moment. It needs no right to write."""
        self._connection.exec_driver_sql("BEGIN")
        try:
            yield
        finally:
            self._connection.rollback()

    def outside_version(self) -> int | None:
        """Changes whenever another connection commits. None, at once, while one is doing so."""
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
        """From the open file, which can be read even once it has been deleted."""
        if not self._connection.closed:
            with plain_connection(path, writes=True) as copy:
                self._connection.connection.backup(copy)

    def index(self, campaigns: Sequence[str], kinds: Sequence[str]) -> Index:
        return Index(self._connection, campaigns, kinds)

    def close(self) -> None:
        self._connection.close()
