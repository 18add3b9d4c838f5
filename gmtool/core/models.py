"""The immutable base of everything that is stored or passed to an action."""

import uuid
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")

LONGEST_NAME = 200


class Model(BaseModel):
    """A frozen Pydantic model that rejects unknown fields.

    Its validators are built on first use, to keep the start fast.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. Their values are validated when it is stored."""
        if not changes.keys() <= self.__pydantic_fields__.keys():
            unknown = sorted(changes.keys() - self.__pydantic_fields__.keys())
            raise TypeError(f"{type(self).__name__} has no field {', '.join(unknown)}")
        return self.model_copy(update=changes)


def _one_line(value: object) -> object:
    return " ".join(value.split()) if isinstance(value, str) else value


Name = Annotated[
    str, StringConstraints(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_one_line)
]


class Holds(Enum):
    """Marks what sort of text a field holds, in the `Annotated` metadata of its type."""

    PROSE = auto()
    """Free text. When two programs edit it at once, both edits are kept."""

    SECRET = auto()
    """Text for the GM only, which is left out of whatever is shared with a player."""


Prose = Annotated[str, Holds.PROSE]
GmNotes = Annotated[str, Holds.PROSE, Holds.SECRET]


def without_gm_notes(value: T, censor: Callable[[str], str]) -> T:
    """Copies a model with its `GmNotes` emptied and its other prose censored, at any depth."""

    def kept(item: Any, metadata: Sequence[object] = ()) -> Any:
        if Holds.PROSE in metadata:
            return "" if Holds.SECRET in metadata else censor(item)
        if isinstance(item, Model):
            fields = type(item).model_fields.items()
            return item.but(
                **{name: kept(getattr(item, name), field.metadata) for name, field in fields}
            )
        if isinstance(item, dict):
            return {key: kept(inner) for key, inner in item.items()}
        return tuple(map(kept, item)) if type(item) is tuple else item

    return cast(T, kept(value))


def new_id() -> str:
    return str(uuid.uuid4())
