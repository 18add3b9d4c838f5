"""A player's character as it is stored: what was typed, chosen and bought.

Its figures here are only the typed ones. `sheets.py` works out the final ones.
"""

from collections.abc import Collection
from enum import StrEnum
from operator import not_
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.messages import Argument, Term, msg
from gmtool.core.models import Model, Name, Prose
from gmtool.core.records import require_campaign
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characters.careers import Career, Specialization
from gmtool.systems.narrative.rules.characters.corrections import Correction
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.filed_goods import FiledPiece, merged_goods
from gmtool.systems.narrative.rules.characters.goods.money import Purse
from gmtool.systems.narrative.rules.characters.ledger import FIRST_TREE, MOST_XP, Dealing, Line
from gmtool.systems.narrative.rules.characters.morality import (
    FALLS_UNDER,
    REDEEMED_OVER,
    STARTING_MORALITY,
    rolled_morality,
)
from gmtool.systems.narrative.rules.characters.species import Species
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Rating
from gmtool.systems.narrative.rules.profiles.profiles import Profile, Threshold
from gmtool.systems.narrative.rules.profiles.weapons import SmallNumber
from gmtool.systems.narrative.rules.terms import terms

_FROM_THE_SPECIES = frozenset({"characteristics", "wound_threshold", "strain_threshold", "soak"})

PORTRAIT_SIDE = 640
"""In pixels."""

Morality = Annotated[int, Field(ge=0, le=100)]
Signed = Annotated[int, Field(ge=-MOST_XP, le=MOST_XP)]


class Attendance(StrEnum):
    """Whether a character is at the game session, absent from it, or retired."""

    PRESENT = "present"
    ABSENT = "absent"
    RETIRED = "retired"

    @property
    def label(self) -> Term:
        return terms("attendance")[self]


class Experience(Model):
    """A character's XP, earned and spent."""

    earned: Signed = 0
    spent: Signed = 0

    @property
    def available(self) -> int:
        return self.earned - self.spent


class Burden(Model):
    """An Obligation or a Duty."""

    name: Name
    size: SmallNumber = 10
    text: Prose = ""


class Build(Model):
    """The choices of character creation, each a copy of a library entry."""

    species: Species | None = None
    chosen: tuple[str, ...] = ()
    """The keys of the species' alternatives that were taken."""
    career: Career | None = None
    free_ranks: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The skills that were picked, by the key of the grant that gave them."""
    extra_xp: Signed = 0
    """Starting XP besides the species'."""


class Character(Purse, Profile):
    """A player character as it is stored. Rules read its `Sheet`, which has the final figures."""

    kind: ClassVar[str] = "character"
    plural: ClassVar[str] = "characters"
    title: ClassVar[str] = later("Characters")
    listed: ClassVar[frozenset[str]] = frozenset(
        {"icon", "species", "career", "attendance", "portrait"}
    )

    bookkeeping: ClassVar[frozenset[str]] = Profile.bookkeeping | {"money_ledger"}

    strain_threshold: Threshold | None = 12
    player: str = ""
    species: str = ""
    career: str = ""
    portrait: str = ""
    """The id of an asset."""
    attendance: Attendance = Attendance.PRESENT

    creating: bool = False
    build: Build = Field(default_factory=Build)
    career_skills: tuple[str, ...] = ()
    """Career skills marked by hand, besides those of its career, trees and talents."""
    xp: Experience = Field(default_factory=Experience)
    """What it had earned and spent before its ledger began."""
    ledger: tuple[Line, ...] = ()
    imported_ledger: tuple[Line, ...] = ()
    """The lines from its imported file. A new import replaces these, and keeps `ledger`."""
    refunded: tuple[str, ...] = ()
    """The ids of imported lines that were taken back here."""
    corrections: dict[str, Correction] = Field(default_factory=dict, exclude_if=not_)
    """By the key of a talent, or else its name in lower case with underscores."""
    losses: dict[Characteristic, Rating] = Field(default_factory=dict)
    """The characteristic points lost for good to injuries. Used only with a species."""
    adjustments: dict[str, Signed] = Field(default_factory=dict)
    """What the GM changed a computed figure by."""
    offsets: dict[str, Signed] = Field(default_factory=dict)
    """The difference between each figure in its imported file and the computed one."""
    bare_soak: Signed = Field(default=0, exclude_if=not_)
    """The soak that its file has from talents for armour, with none worn. Armour replaces it."""

    items: tuple[Item, ...] = ()
    spare_attachments: tuple[Attachment, ...] = Field(default=(), exclude_if=not_)
    """Those that were taken off an item, with their mods."""
    imported_goods: tuple[FiledPiece | str, ...] = ()
    """The weapons and items that its file last had. Format 1 kept only their ids."""
    motivation: Prose = ""
    force_rating: Rating = 0
    obligations: tuple[Burden, ...] = ()
    duties: tuple[Burden, ...] = ()
    obligation_strain: SmallNumber = 0
    """What the last Obligation roll takes from its strain threshold."""
    duty_wounds: SmallNumber = 0
    """What the last Duty roll adds to its wound threshold."""
    morality: Morality | None = None
    morality_counted: Morality | None = Field(default=None, exclude_if=lambda value: value is None)
    """The Morality that its typed or imported thresholds include. None means the present one."""
    conflict: SmallNumber = 0
    fallen: bool = Field(default=False, exclude_if=not_)
    """Whether its Morality has been under 30, and not over 70 since."""

    @property
    def label(self) -> Argument:
        return self.name

    @property
    def still_plays(self) -> bool:
        return self.attendance is not Attendance.RETIRED

    @property
    def is_dark_sider(self) -> bool:
        """Whether it has fallen to the dark side: under 30 Morality, and then until over 70."""
        if self.morality is None:
            return False
        return self.morality < FALLS_UNDER or (self.fallen and self.morality <= REDEEMED_OVER)

    @property
    def is_paragon(self) -> bool:
        """Whether its Morality is high enough to add a light Destiny point."""
        return self.morality is not None and self.morality > REDEEMED_OVER

    @property
    def included_morality(self) -> int | None:
        """The Morality whose effect its thresholds have without being told."""
        return self.morality if self.morality_counted is None else self.morality_counted

    def with_morality(self, morality: int | None) -> Self:
        """Moves its Morality, remembering a fall and what its thresholds already include.

        A first Morality is taken to come from the same sheet as any typed thresholds.
        """
        counted = self.included_morality if morality is not None else None
        if counted is None and morality is not None and self.build.species:
            counted = STARTING_MORALITY

        moved = self.but(morality=morality, morality_counted=counted, fallen=self.is_dark_sider)
        return moved.but(fallen=moved.is_dark_sider)

    def after_the_morality_roll(self, d10: int) -> Self:
        begun = self.with_morality(STARTING_MORALITY) if self.morality is None else self
        morality = rolled_morality(self.morality, self.conflict, d10)
        return begun.with_morality(morality).but(conflict=0)

    def _with_typed_morality(self, stored: "Character | None") -> Self:
        """Treats a Morality that was typed over as a move, unless its memory was set with it."""
        if stored is None or stored.morality == self.morality:
            return self

        moved = stored.with_morality(self.morality)
        names = ("fallen", "morality_counted")
        untouched = (name for name in names if getattr(self, name) == getattr(stored, name))
        return self.but(**{name: getattr(moved, name) for name in untouched})

    @property
    def lines(self) -> tuple[Line, ...]:
        """The whole ledger. A purchase made both here and in its imported file counts once."""
        if not self.imported_ledger:
            return self.ledger
        imported = [line for line in self.imported_ledger if line.id not in self.refunded]
        known = {line.identity for line in imported}
        return (*imported, *(line for line in self.ledger if line.identity not in known))

    @property
    def imported_xp(self) -> int:
        return sum(line.xp for line in self.imported_ledger if line.kind is Dealing.AWARD)

    @property
    def awarded_twice(self) -> int:
        """The XP that was awarded here and that its player has since added to its file too.

        Any growth of the file's XP since an award is assumed to be that award.
        """
        awards = [line for line in self.ledger if line.kind is Dealing.AWARD]
        if not (awards and self.imported_ledger):
            return 0
        due = (
            line.imported_xp + sum(award.xp for award in awards[n:])
            for n, line in enumerate(awards)
        )
        return max(
            0, self.imported_xp + sum(award.xp for award in awards) - max(self.imported_xp, *due)
        )

    @property
    def specializations(self) -> list[Specialization]:
        """Its specializations, the starting one first."""
        lines = sorted(self.lines, key=lambda line: line.key != FIRST_TREE)
        return [line.specialization for line in lines if line.specialization]

    def buying(self, line: Line) -> Self:
        return self.but(ledger=(*self.ledger, line))

    def without(self, *lines: Line) -> Self:
        """Removes ledger lines. Imported ones are only marked, so an import can replace them."""
        ids = {line.id for line in lines}
        imported = [line for line in self.imported_ledger if line.id in ids]
        twins = {line.identity for line in imported}
        return self.but(
            ledger=tuple(
                line for line in self.ledger if line.id not in ids and line.identity not in twins
            ),
            refunded=(*self.refunded, *(line.id for line in imported)),
        )

    def merged_field(self, field: str, new: Self) -> Any:
        """On a new import, applies the file's gains and losses of equipment to the GM's list."""
        if field == "morality_counted":
            return new.morality_counted
        if field not in ("weapons", "items"):
            return super().merged_field(field, new)
        ours, theirs = getattr(self, field), getattr(new, field)
        return merged_goods(ours, theirs, self.imported_goods, new.imported_goods)

    def check_edit(self, fields: Collection[str]) -> None:
        if self.build.species and not _FROM_THE_SPECIES.isdisjoint(fields):
            raise Refused(
                msg(
                    "{name} has a species, so its figures are set with character.set.",
                    name=self.name,
                )
            )

    def settled(self, view: View) -> Self:
        stored = view.get(Character, self.id)
        return super().settled(view).corrected_from(stored)._with_typed_morality(stored)

    def check_place(self, view: View) -> None:
        require_campaign(view)

    def search_text(self) -> str:
        bought = (held.name for line in self.lines if (held := line.talent or line.specialization))
        names = (
            self.player,
            self.species,
            self.career,
            *bought,
            *(item.name for item in self.items),
        )
        return " ".join((*names, self.motivation, super().search_text()))


def attending(view: View) -> list[Character]:
    """The party, without those who are absent or retired."""
    return [
        character for character in view.all(Character) if character.attendance is Attendance.PRESENT
    ]
