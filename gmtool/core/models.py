"""The immutable base of everything that is stored or passed to an action."""

import uuid
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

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


def new_id() -> str:
    return str(uuid.uuid4())
