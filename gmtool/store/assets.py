"""Stores pictures. All campaigns share them, and undo never removes them."""

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col

from gmtool.core.records import Asset
from gmtool.store.tables import AssetRow


class AssetTable:
    """Reads and writes pictures, by the hash of their content."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, asset_id: str) -> bytes | None:
        query = select(col(AssetRow.data)).where(col(AssetRow.id) == asset_id)
        return self._connection.execute(query).scalar()

    def is_whole(self, asset_id: str) -> bool:
        return Asset(self.get(asset_id) or b"").id == asset_id

    def ids(self) -> list[str]:
        return list(self._connection.execute(select(col(AssetRow.id))).scalars())

    def remove(self, asset_id: str) -> None:
        self._connection.execute(delete(AssetRow).where(col(AssetRow.id) == asset_id))

    def put(self, asset: Asset) -> None:
        statement = insert(AssetRow).values(id=asset.id, data=asset.data)
        self._connection.execute(statement.on_conflict_do_nothing())
