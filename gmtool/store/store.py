"""One open database file."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from gmtool.core.refusals import Unavailable
from gmtool.files.faults import unwritable
from gmtool.store.assets import AssetTable
from gmtool.store.campaigns import CampaignTable
from gmtool.store.connection import transaction, without_waiting
from gmtool.store.history import History
from gmtool.store.migrations import open_database
from gmtool.store.records import RecordTable
from gmtool.store.search import Index


class Store:
    """Belongs to the thread that opened it. Another thread opens one of its own."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(path, error) from error

        self._connection = open_database(path)
        self.campaigns = CampaignTable(self._connection)
        self.records = RecordTable(self._connection)
        self.assets = AssetTable(self._connection)
        self.history = History(self._connection)

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self._connection)

    def outside_version(self) -> int | None:
        """Changes whenever another connection commits. None, at once, while one is doing so."""
        try:
            with without_waiting(self._connection):
                return int(self._connection.exec_driver_sql("PRAGMA data_version").scalar_one())
        except Unavailable:
            return None

    def index(self, campaigns: Sequence[str], kinds: Sequence[str]) -> Index:
        return Index(self._connection, campaigns, kinds)

    def close(self) -> None:
        self._connection.close()
