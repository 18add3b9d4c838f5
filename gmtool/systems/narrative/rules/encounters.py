"""An encounter as it is stored: who is in it, and whose turn it is."""

from enum import StrEnum
from typing import ClassVar, Self

from pydantic import Field, model_validator

from gmtool.core.actions import View
from gmtool.core.messages import Message, msg
from gmtool.core.models import Model, new_id
from gmtool.core.names import fold
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.minions import LARGEST_GROUP
from gmtool.systems.narrative.rules.options import Initiative
from gmtool.systems.narrative.rules.profiles import Adversary, Character

MOST_COMBATANTS = 200


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def label(self) -> Message:
        return msg("Party") if self is Side.PARTY else msg("Opposition")

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY


class Status(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    ENDED = "ended"


class Combatant(Model):
    """Holds its own copy of an adversary, or refers to a record whose wounds outlast fights."""

    id: str = Field(default_factory=new_id)
    side: Side
    adversary: Adversary | None = None
    record_id: str | None = None
    size: int = Field(default=1, ge=1, le=LARGEST_GROUP)
    """How many minions the group began with."""

    acted: bool = False

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.adversary is None) == (self.record_id is None):
            raise ValueError("a combatant has either an adversary or a record_id")
        return self


class Slot(Model):
    """A place in the round. It belongs to a side, whoever rolled it."""

    id: str = Field(default_factory=new_id)
    side: Side
    rolled_by: str
    successes: int = 0
    advantages: int = 0
    claimed_by: str | None = None


class Encounter(Record):
    kind: ClassVar[str] = "encounter"
    plural: ClassVar[str] = "encounters"
    title: ClassVar[str] = later("Encounters")
    listed: ClassVar[frozenset[str]] = frozenset({"status", "round"})
    refers_to: ClassVar[frozenset[str]] = frozenset({Character.kind, Adversary.kind})

    status: Status = Status.PREPARED
    round: int = Field(default=0, ge=0)
    combatants: tuple[Combatant, ...] = Field(default=(), max_length=MOST_COMBATANTS)
    initiative: Initiative = Initiative.SLOTS
    """As it was when the fight started. Blocks are slots too, with each side's in one run."""

    slots: tuple[Slot, ...] = ()
    current_slot: str | None = None

    @property
    def slot(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.id == self.current_slot), None)

    def check_place(self, view: View) -> None:
        if view.campaign.is_library:
            raise Refused(msg("Fights belong to a campaign, not to the shared library."))
        if any(
            one.id != self.id and fold(one.name) == fold(self.name)
            for one in view.entries(Encounter)
        ):
            raise Refused(msg("There is already an encounter called “{name}”.", name=self.name))

    def without(self, combatant_id: str) -> Self:
        """Its slot stays to the end of the round, since another may be counting on it."""
        return self.but(combatants=tuple(one for one in self.combatants if one.id != combatant_id))

    def forget(self, deleted: Record) -> Self:
        return self.but(
            combatants=tuple(one for one in self.combatants if one.record_id != deleted.id)
        )

    def fresh(self) -> Self:
        combatants = tuple(
            Combatant(
                side=one.side,
                adversary=one.adversary.fresh() if one.adversary else None,
                record_id=one.record_id,
                size=one.size,
            )
            for one in self.combatants
        )
        return type(self)(id=self.id, name=self.name, combatants=combatants)
