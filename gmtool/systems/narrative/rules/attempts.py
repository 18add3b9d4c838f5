"""What an attack and a check have in common: somebody rolls a pool whose every die has a reason."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.checks import Part, adjusted, assemble
from gmtool.systems.narrative.rules.dice import Symbols
from gmtool.systems.narrative.rules.effects import Flag
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.pools import Modifier, Pool
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import points_name


@dataclass(frozen=True, kw_only=True)
class Attempt(ABC):
    fight: Fight
    actor: Fighter
    target: Fighter
    """The actor itself, for a check that concerns nobody else."""

    changes: Mapping[str, int] = field(default_factory=dict)
    story: frozenset[Side] = frozenset()
    """The sides that spend a story point on it."""

    @abstractmethod
    def natural_parts(self) -> list[Part]:
        """The pool by the rules alone, with the skill first."""

    @cached_property
    def parts(self) -> list[Part]:
        parts = adjusted([*self.natural_parts(), *self._story_parts()], self.changes)
        boosts = sum(part.amount for part in parts if part.modifier is Modifier.BOOST)
        if boosts > 0 and self.actor.is_under(Flag.NO_BOOST):
            undone = self.changes.get("no-boost", 0)
            parts.append(
                Part("no-boost", msg("An injury allows no boost"), Modifier.BOOST, undone - boosts)
            )
        return parts

    @cached_property
    def pool(self) -> Pool:
        return assemble(self.parts)

    def objections(self) -> Iterator[Message]:
        """What the rules have against it. The GM may overrule each."""
        if self.actor.is_out:
            yield msg("{name} is out of the fight.", name=self.actor.name)
        for side in (side for side in Side if side in self.story and not self.fight.story.of(side)):
            yield msg("{side} has no point to spend.", side=side.label)

    def result(self, rolled: Symbols) -> Symbols:
        return rolled

    def _story_parts(self) -> Iterator[Part]:
        for side in (side for side in Side if side in self.story):
            modifier = Modifier.UPGRADE if side is self.actor.side else Modifier.UPGRADE_DIFFICULTY
            reason = msg(
                "{points}: {side}", points=points_name(self.fight.rule_set), side=side.label
            )
            yield Part(f"story-{side}", reason, modifier, 1)
