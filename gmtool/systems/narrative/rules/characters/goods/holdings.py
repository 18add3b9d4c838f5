"""Finding, counting and moving what a character or the stash holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar, cast, get_args

from gmtool.core.messages import msg, series
from gmtool.core.names import resolve
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.owners import Owner
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

Thing: TypeAlias = Weapon | Item
ListName: TypeAlias = Literal["weapons", "items", "spare_attachments"]
OwnerT = TypeVar("OwnerT", bound=Owner)
T = TypeVar("T", bound=Thing | Attachment)


@dataclass(frozen=True)
class Holding(Generic[OwnerT]):
    """One row of what an owner holds: some weapons, armour or gear, or a spare attachment."""

    owner: OwnerT
    field: ListName
    position: int

    @property
    def id(self) -> str:
        """Its place, such as `weapons:0`, which tells namesakes apart."""
        return f"{self.field}:{self.position}"

    @property
    def thing(self) -> Thing | Attachment:
        return cast(Thing | Attachment, getattr(self.owner, self.field)[self.position])

    @property
    def bare(self) -> Thing:
        """The weapon or item as it is stored, without the figures of its attachments."""
        assert not isinstance(self.thing, Attachment)
        return self.thing

    @property
    def name(self) -> str:
        return self.thing.name

    @property
    def count(self) -> int:
        return 1 if self.is_spare else self.bare.count

    @property
    def is_spare(self) -> bool:
        return self.field == "spare_attachments"

    @property
    def is_stored(self) -> bool:
        return not self.is_spare and self.bare.carry is Carry.STORED

    def holds(self, thing: Thing | Attachment) -> bool:
        """Whether it is the same as another thing, however many there are and wherever."""
        return as_handed_over(self.thing, 1) == as_handed_over(thing, 1)

    def replaced_by(self, *rows: Thing | Attachment) -> OwnerT:
        """Its owner with other rows, or none, in its place."""
        held = getattr(self.owner, self.field)
        after = (*held[: self.position], *rows, *held[self.position + 1 :])
        return cast(OwnerT, self.owner.but(**{str(self.field): after}))

    def must_have(self, count: int) -> None:
        name = self.owner.label
        if not self.count:
            raise Refused(msg("{name} has no {what} left.", name=name, what=self.name))
        if count > self.count:
            what = series((self.name, self.count), " ×")
            raise Refused(msg("{name} has only {what}.", name=name, what=what))

    def parting_with(self, count: int) -> OwnerT:
        """Its owner after giving some away. The row goes with the last of them."""
        return self.replaced_by() if 0 < count == self.count else self.using(count)

    def using(self, count: int) -> OwnerT:
        """Its owner after using some up. A weapon or an item stays listed when none is left."""
        self.must_have(count)
        if self.is_spare:
            return self.replaced_by()
        return self.replaced_by(self.bare.but(count=self.count - count))

    def with_attachments(self, attachments: Iterable[Attachment]) -> OwnerT:
        """Its owner after a change to it. The rest of a stack is split off, and stays as it was."""
        bare = self.bare
        changed = bare.but(attachments=tuple(attachments), count=min(bare.count, 1))
        if bare.count <= 1:
            return self.replaced_by(changed)

        carry = Carry.CARRIED if bare.carry is Carry.EQUIPPED else bare.carry
        return self.replaced_by(changed, bare.but(count=bare.count - 1, carry=carry, filed_as=""))

    def replacing(self, index: int, attachment: Attachment | None) -> OwnerT:
        """Its owner after one of its attachments has been changed or, with None, taken off."""
        held = self.bare.attachments
        return self.with_attachments(filter(None, (*held[:index], attachment, *held[index + 1 :])))


def holdings_of(owner: OwnerT) -> list[Holding[OwnerT]]:
    return [
        Holding(owner, field, position)
        for field in get_args(ListName)
        for position in range(len(getattr(owner, field)))
    ]


def pieces_of(owner: OwnerT) -> list[Holding[OwnerT]]:
    """Its weapons, armour and gear."""
    return [holding for holding in holdings_of(owner) if not holding.is_spare]


def find_holding(
    owner: OwnerT, query: str, suits: Callable[[Holding[OwnerT]], bool] | None = None
) -> Holding[OwnerT]:
    """Finds a holding by its place, its name or its key.

    With `suits` it finds a weapon or an item: of several namesakes, the first that suits. Without
    it, namesakes that differ are refused as ambiguous.
    """
    held = pieces_of(owner) if suits else holdings_of(owner)
    what = msg("belongings of {name}", name=owner.label)

    named = [holding for holding in held if holding.id == query] or [
        holding for holding in held if query in (holding.name, holding.thing.key or None)
    ]
    if not named:
        name = resolve(query, list({holding.name: holding for holding in held}.values()), what).name
        named = [holding for holding in held if holding.name == name]
    if suits:
        return next(filter(suits, named), named[0])

    left = [holding for holding in named if holding.count] or named
    if all(holding.holds(left[0].thing) for holding in left):
        return min(left, key=lambda holding: holding.is_stored)
    return resolve(left[0].name, left, what)


def as_handed_over(thing: T, count: int) -> T:
    """Some of a thing, without what held only for its last owner."""
    if isinstance(thing, Attachment):
        return thing

    own = {"namesake": 0} if isinstance(thing, Weapon) else {}
    return cast(T, thing.but(count=count, carry=Carry.CARRIED, filed_as="", counted=False, **own))


def receiving(owner: OwnerT, thing: Thing | Attachment) -> OwnerT:
    """Gives an owner something. It joins a row of the same, unless only one of them is stored."""
    field: ListName = "spare_attachments"
    if not isinstance(thing, Attachment):
        field = "weapons" if isinstance(thing, Weapon) else "items"
        for piece in pieces_of(owner):
            if piece.holds(thing) and piece.is_stored == (thing.carry is Carry.STORED):
                return piece.replaced_by(piece.bare.but(count=piece.count + thing.count))

    return cast(OwnerT, owner.but(**{str(field): (*getattr(owner, field), thing)}))


def with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"
