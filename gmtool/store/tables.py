"""The database's tables. A change here needs a revision in `db/versions/`."""

from datetime import datetime

from sqlmodel import Field, Index, SQLModel, text


class CampaignRow(SQLModel, table=True):
    """The row of a campaign or a library."""

    __tablename__ = "campaign"

    id: str = Field(primary_key=True)
    name: str
    system: str
    options: str
    is_library: bool
    deleted_at: datetime | None = None


class RecordRow(SQLModel, table=True):
    """The row of a record. Ids are unique per campaign, so a duplicate campaign keeps its links."""

    __tablename__ = "record"
    __table_args__ = (
        Index("record_by_id", "campaign_id", "id", unique=True),
        # Holds all that a list shows, so that listing never touches the pages with the bodies.
        Index("record_by_name", "campaign_id", "kind", "sort_name", "id", "name", "summary"),
        Index("record_with_parts", "campaign_id", sqlite_where=text("parts > 0")),
    )

    number: int | None = Field(default=None, primary_key=True)
    """The primary key, which is also the row's key in the search index."""

    campaign_id: str = Field(foreign_key="campaign.id")
    id: str
    kind: str
    name: str
    sort_name: str
    summary: str
    version: int
    body: str
    parts: int = 0
    """How many rows it has in `part`."""


class PartRow(SQLModel, table=True):
    """One item of a record's long list, such as a card of a large deck."""

    __tablename__ = "part"

    campaign_id: str = Field(foreign_key="campaign.id", primary_key=True)
    record_id: str = Field(primary_key=True)
    position: int = Field(primary_key=True)
    """Its sort order. Positions have wide gaps, so that an insertion moves no other row."""

    words: str
    """What a search looks through, with a space before each word."""

    body: str


class StepRow(SQLModel, table=True):
    """The row of one step of the history."""

    __tablename__ = "step"
    __table_args__ = (
        Index("step_by_state", "campaign_id", "state", "id"),
        Index("step_by_place", "campaign_id", "place_kind", "place_id", "id"),
    )

    id: int | None = Field(default=None, primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id")
    action: str
    state: str
    at: datetime
    label: str
    messages: str
    place_kind: str
    place_id: str
    merge_key: str
    made_in: str


class ChangeRow(SQLModel, table=True):
    """A record's compressed snapshots before and after a step. `changes.py` has the layout."""

    __tablename__ = "change"
    __table_args__ = (Index("change_by_record", "record_id", "step_id", "base"),)

    step_id: int = Field(foreign_key="step.id", primary_key=True, ondelete="CASCADE")
    record_id: str = Field(primary_key=True)
    before: bytes | None = None
    after: bytes | None = None
    base: int | None = None


class AssetRow(SQLModel, table=True):
    """A picture, keyed by the hash of its content, so that history never holds a copy of it."""

    __tablename__ = "asset"

    id: str = Field(primary_key=True)
    data: bytes
