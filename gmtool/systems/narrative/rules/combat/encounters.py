"""An encounter as it is stored: who is in it, whose turn it is, and what the players were told."""

from enum import StrEnum
from operator import not_
from typing import Any, ClassVar, Self

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.models import Model, Name, new_id
from gmtool.core.names import fold
from gmtool.core.records import Place, Record
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.combat.chases.chases import Chase
from gmtool.systems.narrative.rules.combat.combatants import Combatant, names_for_players
from gmtool.systems.narrative.rules.combat.posting.news import News
from gmtool.systems.narrative.rules.options import Initiative
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.ongoing import Ongoing
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile, Tally
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.checking import refuse_senseless
from gmtool.systems.narrative.rules.story_points import StoryPoints
from gmtool.systems.narrative.rules.vehicles.parts import Role
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

MOST_COMBATANTS = 200
SCENE_ID = "scene"

_BARE_FIGURES = {
    *("id", "name", "tier", "characteristics", "wound_threshold", "strain_threshold"),
    *("soak", "melee_defence", "ranged_defence", "motivations", "silhouette", "is_grouped"),
}


class Status(StrEnum):
    """Whether an encounter is prepared, running or ended."""

    PREPARED = "prepared"
    RUNNING = "running"
    ENDED = "ended"


class Slot(Model):
    """An initiative slot. It belongs to a side, and anyone on that side may take it."""

    id: str = Field(default_factory=new_id)
    side: Side
    owner: str
    """The combatant who is offered it first: whoever rolled it, or last took it."""

    successes: int = 0
    advantages: int = 0
    claimed_by: str | None = None
    is_spare: bool = False
    """It serves for this round only."""


class PassedBoost(Model):
    """A boost die for whichever ally of the giver rolls next."""

    side: Side
    giver: str


class Mark(Model):
    """An effect or an injury that the players can see."""

    name: Argument
    turns: int | None = None

    @property
    def label(self) -> Argument:
        return series((self.name, self.turns), " ")


class Seen(Model):
    """A combatant as the players see it."""

    id: str
    name: str
    side: Side
    state: Message
    marks: tuple[Mark, ...] = ()
    motives: tuple[Message, ...] = Field(default=(), exclude_if=not_)
    """What it wants and what drives it, as far as these have come out."""

    role: Role | None = Field(default=None, exclude_if=not_)
    """What it does aboard the vehicle under which it is listed."""

    is_implied: bool = Field(default=False, exclude_if=not_)
    """It is one of a vehicle's own crew, and lists show only the vehicle."""

    @property
    def title(self) -> Argument:
        return series((self.name, self.role and msg("({note})", note=self.role.station)), " ")


class Sighting(Model):
    """A fight as the players last saw it while it was running."""

    title: str
    everyone: tuple[Seen, ...]
    """While the fight runs, only those whom other fights can change. At its end, everyone."""


class Rehearsal(Model):
    """Marks an encounter as a trial run, with copies of the party and its own story points."""

    of: str
    """The id of the fight that is rehearsed."""

    story: StoryPoints


class UsedUp(Model):
    """One of a character's weapons or items that a fight used up, and a reset gives back."""

    owner: str
    weapon: Weapon | None = None
    item: Item | None = None


class StandIn(Record):
    """A rehearsal's copy of a character or a recurring adversary."""

    kind: ClassVar[str] = "stand_in"
    plural: ClassVar[str] = "stand_ins"
    title: ClassVar[str] = later("Stand-ins")
    is_internal: ClassVar[bool] = True

    character: Character | None = None
    adversary: Adversary | None = None
    vehicle: Vehicle | None = Field(default=None, exclude_if=not_)

    @classmethod
    def of(cls, encounter: "Encounter", profile: Profile) -> Self:
        copy: dict[str, Any] = {profile.kind: profile}
        return cls(id=cls.id_for(encounter, profile.id), name=profile.name, **copy)

    @staticmethod
    def id_for(encounter: "Encounter", profile_id: str) -> str:
        return f"{encounter.id}-for-{profile_id}"


class Encounter(Record):
    """A fight as stored, which holds only the ids of its characters.

    Rules work on a `ResolvedEncounter`, which has those records loaded.
    """

    kind: ClassVar[str] = "encounter"
    plural: ClassVar[str] = "encounters"
    title: ClassVar[str] = later("Encounters")
    is_played: ClassVar[bool] = True
    listed: ClassVar[frozenset[str]] = frozenset({"status", "round", "social"})
    refers_to: ClassVar[frozenset[str]] = frozenset({Character.kind, Adversary.kind, Vehicle.kind})

    social: bool = Field(default=False, exclude_if=not_)
    """Whether it is talk, and not a fight."""
    free_order: bool = Field(default=False, exclude_if=not_)
    """It runs without initiative, so it has rounds but no turns."""
    status: Status = Status.PREPARED
    round: int = Field(default=0, ge=0)
    combatants: tuple[Combatant, ...] = Field(default=(), max_length=MOST_COMBATANTS)
    initiative: Initiative = Initiative.SLOTS
    """The option's value when the fight started. Blocks are stored as slots, by side."""

    slots: tuple[Slot, ...] = ()
    current_slot: str | None = None
    default_range: Range = Range.MEDIUM
    ranges: dict[str, Range] = Field(default_factory=dict)
    """The range of each pair, keyed by their two ids, sorted and joined with a space."""

    chase: Chase | None = Field(default=None, exclude_if=not_)
    passed: tuple[PassedBoost, ...] = ()
    used_up: tuple[UsedUp, ...] = Field(default=(), exclude_if=not_)
    interrupted: dict[str, tuple[Ongoing, ...]] = Field(default_factory=dict, exclude_if=not_)
    """The ongoing effects from before this fight that it has ended, by the id of their owner."""
    news: tuple[News, ...] = ()
    posted: tuple[Seen, ...] | None = None
    """How everyone looked in the last forum post, or before the first one at the start."""
    was_posted: bool = False
    summary: tuple[Message, ...] = ()
    """How it ended, for the GM."""

    last_seen: Sighting | None = None
    rehearsal: Rehearsal | None = None

    @property
    def slot(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.id == self.current_slot), None)

    def as_listed(self) -> dict[str, Any]:
        return super().as_listed() | ({"rehearses": self.rehearsal.of} if self.rehearsal else {})

    def search_text(self) -> str:
        return " ".join(
            combatant.own_copy.name for combatant in self.combatants if combatant.own_copy
        )

    def check_values(self, before: Record | None) -> None:
        refuse_senseless(self, before)

    def check_place(self, view: View) -> None:
        if view.campaign.is_library:
            raise Refused(msg("Fights belong to a campaign, not to the shared library."))
        others = (entry for entry in view.entries(Encounter) if entry.id != self.id)
        if any(fold(other.name) == fold(self.name) for other in others):
            raise Refused(msg("There is already an encounter called “{name}”.", name=self.name))

    def companions(self, view: View) -> list[Record]:
        entries = view.entries(StandIn) if self.rehearsal else ()
        own = (entry.id for entry in entries if entry.id.startswith(StandIn.id_for(self, "")))
        stand_ins = (view.get(StandIn, key) for key in own)
        return list(filter(None, [view.get(Opening, Opening.id_for(self)), *stand_ins]))

    def for_a_player(self, view: View) -> Self:
        """An unplayed copy without hidden combatants, and with aliases in place of names."""

        def copied(combatant: Combatant) -> Adversary | Vehicle | None:
            """Characters go as they are, and so does an owned vehicle without an alias."""
            key = combatant.record_id or ""
            disguised = view.get(Vehicle, key) if combatant.alias.strip() else None
            return combatant.own_copy or view.get(Adversary, key) or disguised

        profiles = {combatant.id: copied(combatant) for combatant in self.combatants}
        in_sight = self
        for combatant in self.combatants:
            in_sight = in_sight.without(combatant.id) if combatant.hidden else in_sight
        seen = [
            combatant.fresh().but(wants=combatant.wants if combatant.wants_known else "")
            for combatant in in_sight.combatants
            if not combatant.conjured
        ]
        names = names_for_players(
            (combatant, profile.name) for combatant in seen if (profile := profiles[combatant.id])
        )

        def as_known(combatant: Combatant) -> Combatant:
            profile = profiles[combatant.id]
            if profile is None:
                return combatant

            known = profile.for_a_player(view).fresh()
            known = known.but(id=combatant.id, name=names[combatant.id], origin=None)
            if combatant.alias.strip():
                known = type(known).model_validate(known.model_dump(include=_BARE_FIGURES))
            copy: dict[str, Any] = {known.kind: known}
            return combatant.but(record_id=None, plain_name="", alias="", **copy)

        hidden = {combatant.id for combatant in self.combatants if combatant.hidden}
        chase = self.chase and self.chase.fresh().without(hidden)
        return self.fresh().but(combatants=tuple(map(as_known, seen)), chase=chase)

    def without(self, combatant_id: str) -> Self:
        """Removes a combatant. Its slot stays until the round ends, as an ally may need it.

        A vehicle's crew stay, on foot.
        """

        def landed(combatant: Combatant) -> Combatant:
            was_aboard = combatant.berth and combatant.berth.vehicle == combatant_id
            return combatant.on_foot() if was_aboard else combatant

        staying = (combatant for combatant in self.combatants if combatant.id != combatant_id)
        return self.but(
            combatants=tuple(map(landed, staying)),
            ranges={pair: band for pair, band in self.ranges.items() if combatant_id not in pair},
            chase=self.chase and self.chase.without({combatant_id}),
        )

    def references(self) -> list[Place]:
        return [
            Place("", combatant.record_id) for combatant in self.combatants if combatant.record_id
        ]

    def forget(self, deleted: Record) -> Self:
        gone = next(
            (combatant for combatant in self.combatants if combatant.record_id == deleted.id), None
        )
        return self.without(gone.id) if gone else self

    def fresh(self) -> Self:
        combatants = tuple(
            combatant.fresh() for combatant in self.combatants if not combatant.conjured
        )
        return type(self)(
            id=self.id,
            name=self.name,
            social=self.social,
            combatants=combatants,
            default_range=self.default_range,
            chase=self.chase and self.chase.fresh(),
        )


class Scene(Encounter):
    """The party outside any fight, as an encounter, so that checks use the same rules there."""

    kind: ClassVar[str] = "scene"
    plural: ClassVar[str] = "scenes"
    title: ClassVar[str] = later("Checks")
    is_internal: ClassVar[bool] = True

    id: str = SCENE_ID
    name: Name = SCENE_ID


class CharacterSnapshot(Model):
    """A snapshot of the fields of a character that a fight can change."""

    wounds: Tally
    strain: Tally
    injuries: tuple[Injury, ...]
    stimpacks: Tally
    treated: bool
    recovered: bool


class Opening(Record):
    """A snapshot of a fight at its start, for resetting it and summing it up.

    It is a separate record so that each turn need not rewrite it.
    """

    kind: ClassVar[str] = "opening"
    plural: ClassVar[str] = "openings"
    title: ClassVar[str] = later("Starts of fights")
    is_internal: ClassVar[bool] = True

    encounter: Encounter
    conditions: dict[str, CharacterSnapshot]
    story: StoryPoints
    has_tolls: bool = False
    """False for a fight begun in format 1, which recorded only `at_the_end`, and no `Tolls`."""

    at_the_end: dict[str, CharacterSnapshot] = Field(default_factory=dict)

    @staticmethod
    def id_for(encounter: Encounter) -> str:
        return f"{encounter.id}-opening"
