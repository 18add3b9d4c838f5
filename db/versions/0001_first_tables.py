"""The first migration: tables for campaigns, records, history, pictures and the search index."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String, nullable=False)


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.String, primary_key=True),
        *map(_text, ("name", "system", "options")),
        sa.Column("is_library", sa.Boolean, nullable=False),
        sa.Column("deleted_at", sa.DateTime),
    )

    op.create_table(
        "record",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("campaign_id", sa.String, sa.ForeignKey("campaign.id"), nullable=False),
        *map(_text, ("id", "kind", "name", "sort_name", "summary")),
        sa.Column("version", sa.Integer, nullable=False),
        _text("body"),
    )
    op.create_index("record_by_id", "record", ["campaign_id", "id"], unique=True)
    op.create_index(
        "record_by_name", "record", ["campaign_id", "kind", "sort_name", "id", "name", "summary"]
    )
    op.execute("CREATE VIRTUAL TABLE search USING fts5(name, content)")

    op.create_table(
        "step",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("campaign_id", sa.String, sa.ForeignKey("campaign.id"), nullable=False),
        *map(_text, ("action", "state")),
        sa.Column("at", sa.DateTime, nullable=False),
        *map(_text, ("label", "messages", "place_kind", "place_id", "merge_key", "made_in")),
    )
    op.create_index("step_by_state", "step", ["campaign_id", "state", "id"])
    op.create_index("step_by_place", "step", ["campaign_id", "place_kind", "place_id", "id"])

    step = sa.ForeignKey("step.id", ondelete="CASCADE")
    op.create_table(
        "change",
        sa.Column("step_id", sa.Integer, step, primary_key=True),
        sa.Column("record_id", sa.String, primary_key=True),
        sa.Column("before", sa.LargeBinary),
        sa.Column("after", sa.LargeBinary),
    )

    op.create_table(
        "asset",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
