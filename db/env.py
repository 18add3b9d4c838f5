"""Alembic's environment. The caller supplies the connection, inside its own transaction."""

from alembic import context
from sqlmodel import SQLModel

import gmtool.store.tables  # noqa: F401  (fills the metadata)


def is_ours(name: str | None, kind: str, parents: object) -> bool:
    """Keeps the search index and its shadow tables out of autogenerate."""
    return not (kind == "table" and (name or "").startswith("search"))


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    include_name=is_ours,
    render_as_batch=True,
)
context.run_migrations()
