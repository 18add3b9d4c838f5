"""The two sides of a fight."""

from enum import StrEnum

from gmtool.core.messages import Message, msg


class Side(StrEnum):
    """The party, or its opposition."""

    PARTY = "party"
    FOES = "foes"

    @property
    def label(self) -> Message:
        return msg("Party") if self is Side.PARTY else msg("Opposition")

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY
