"""Reads and writes the campaign table."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col

from gmtool.core.names import fold
from gmtool.core.records import Campaign
from gmtool.store.tables import CampaignRow

_BY_ID = select(CampaignRow).where(col(CampaignRow.id) == bindparam("id"))


class CampaignTable:
    """Reads and writes campaigns and libraries."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[Campaign]:
        """Lists every campaign by name, including libraries and deleted campaigns."""
        rows = self._connection.execute(select(CampaignRow))
        return sorted(map(_campaign, rows), key=lambda campaign: fold(campaign.name))

    def get(self, campaign_id: str) -> Campaign | None:
        row = self._connection.execute(_BY_ID, {"id": campaign_id}).first()
        return None if row is None else _campaign(row)

    def put(self, campaign: Campaign) -> None:
        values = {
            "name": campaign.name,
            "system": campaign.rule_set,
            "options": json.dumps(campaign.options),
            "is_library": campaign.is_library,
            "deleted_at": datetime.now(UTC) if campaign.deleted else None,
        }
        statement = insert(CampaignRow).values(id=campaign.id, **values)
        self._connection.execute(statement.on_conflict_do_update(["id"], set_=values))


def _campaign(row: Any) -> Campaign:
    return Campaign(
        id=row.id,
        name=row.name,
        rule_set=row.system,
        # Damaged options give way to the usual ones, rather than shut every campaign.
        options=read_options(row.options) or {},
        is_library=row.is_library,
        deleted=row.deleted_at is not None,
    )


def read_options(stored: str) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(options := json.loads(stored), dict):
            return options
    return None
