"""Migration to format 2: history holds patches, and a long list is stored as one row per item."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("change", sa.Column("base", sa.Integer))
    op.create_index("change_by_record", "change", ["record_id", "step_id", "base"])

    op.create_table(
        "part",
        sa.Column("campaign_id", sa.String, sa.ForeignKey("campaign.id"), primary_key=True),
        sa.Column("record_id", sa.String, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("words", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.add_column("record", sa.Column("parts", sa.Integer, nullable=False, server_default="0"))
    op.create_index(
        "record_with_parts", "record", ["campaign_id"], sqlite_where=sa.text("parts > 0")
    )
