"""The immutable base of everything that is stored or passed to an action."""

import uuid
from enum import Enum, auto
from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")

LONGEST_NAME = 200


class Model(BaseModel):
    """Frozen, and closed to unknown fields. Validators are built on first use, for a fast start."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A changed copy. It is not validated here; whatever is stored is validated at commit."""
        return self.model_copy(update=changes)


def _one_line(value: object) -> object:
    return " ".join(value.split()) if isinstance(value, str) else value


Name = Annotated[
    str, StringConstraints(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_one_line)
]


class Holds(Enum):
    """What sort of text a field holds, as metadata of its type."""

    PROSE = auto()
    """Of two edits that meet, both are kept."""

    SECRET = auto()
    """It is left out of whatever is shared with a player."""


Prose = Annotated[str, Holds.PROSE]
GmNotes = Annotated[str, Holds.PROSE, Holds.SECRET]


def without_gm_notes(value: T) -> T:
    """A model with every `GmNotes` field in it emptied, however deep."""
    kept: Any = value
    if isinstance(value, Model):
        kept = value.but(
            **{
                name: ""
                if Holds.SECRET in field.metadata
                else without_gm_notes(getattr(value, name))
                for name, field in type(value).model_fields.items()
            }
        )
    elif isinstance(value, dict):
        kept = {key: without_gm_notes(item) for key, item in value.items()}
    elif type(value) is tuple:
        kept = tuple(map(without_gm_notes, kept))
    return cast(T, kept)


def new_id() -> str:
    return str(uuid.uuid4())
