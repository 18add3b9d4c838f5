"""A hero of the campaign, who takes values and XP from one dungeon to the next."""

from typing import ClassVar, Literal, Self

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.models import GmNotes
from gmtool.core.records import Record, require_campaign
from gmtool.core.translation import later
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.scores import Scores
from gmtool.systems.dungeon.rules.terms import HeroClass, data, named

MOST_XP = 1_000_000


class Hero(Record):
    """A hero's record in the campaign, which outlasts any one game."""

    kind: ClassVar[str] = "hero"
    plural: ClassVar[str] = "heroes"
    title: ClassVar[str] = later("Heroes")
    other_names: ClassVar[tuple[str, ...]] = ("character", "characters")
    listed: ClassVar[frozenset[str]] = frozenset({"hero_class", "player", "xp", "dead"})

    hero_class: HeroClass = HeroClass.WARRIOR
    player: str = ""
    own_scores: Scores | None = None
    """Its values once any has been raised. None means those of the class card."""
    xp: int = Field(default=0, ge=0, le=MOST_XP)
    """The XP that it has left to spend."""
    dead: bool = False
    notes: GmNotes = ""
    edition: Literal[1, 2] = Field(default=1, exclude_if=lambda edition: edition == 1)
    """Which class cards give its starting values: 1 for those of gmtool 0.1.0."""

    @classmethod
    def novice(cls, hero_class: HeroClass) -> Self:
        return cls(name=str(named(hero_class)), hero_class=hero_class).created()

    def created(self) -> Self:
        return self.but(edition=2)

    @property
    def scores(self) -> Scores:
        if self.own_scores:
            return self.own_scores
        if self.edition == 1:
            return Scores(**data("first_edition")["scores"][self.hero_class])
        return class_card(self.hero_class).scores

    def with_scores(self, scores: Scores) -> Self:
        return self if scores == self.scores else self.but(own_scores=scores)

    def check_place(self, view: View) -> None:
        require_campaign(view)

    def search_text(self) -> str:
        calling = named(self.hero_class)
        return f"{calling.en} {calling.es} {self.player} {self.notes}"


def living_heroes(view: View) -> list[Hero]:
    return [hero for hero in view.all(Hero) if not hero.dead]
