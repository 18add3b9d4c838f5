"""Pools that the GM keeps under a name."""

from typing import ClassVar

from pydantic import Field

from gmtool.core.records import Record
from gmtool.core.translation import later


class SavedPool(Record):
    """A pool that the GM has saved under a name."""

    kind: ClassVar[str] = "pool"
    plural: ClassVar[str] = "pools"
    title: ClassVar[str] = later("Saved pools")
    listed: ClassVar[frozenset[str]] = frozenset({"dice"})

    dice: str = Field(default="", pattern=r"^([0-9]{1,2}[ygbrpkw]){0,7}$")
    """In counted colour letters, such as `2y1g2p`."""
