"""What attacks and checks have in common: a pool that is built from labelled parts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gmtool.core.messages import Message, msg
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.dice.dice import Symbols, total
from gmtool.systems.narrative.rules.dice.pools import Modifier, Pool
from gmtool.systems.narrative.rules.profiles.checks import (
    Part,
    added_symbols,
    adjusted,
    assemble,
    barred_boosts,
)
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import points_name


@dataclass(frozen=True, kw_only=True)
class Attempt(ABC):
    """An attack or a check that is about to be rolled."""

    fight: ResolvedEncounter
    actor: ResolvedCombatant
    target: ResolvedCombatant
    """The actor itself, for a check that concerns nobody else."""

    changes: Mapping[str, int] = field(default_factory=dict)
    story: frozenset[Side] = frozenset()
    """The sides that spend a story point on it."""
    secret: bool = False

    @abstractmethod
    def natural_parts(self) -> list[Part]:
        """The pool's parts before story points and the GM's changes, with the skill first."""

    @cached_property
    def parts(self) -> list[Part]:
        parts = adjusted([*self.natural_parts(), *self._story_parts()], self.changes)
        barred = barred_boosts(self.actor.profile, parts)
        return [*parts, *(part.by(self.changes.get(part.key, 0)) for part in barred)]

    @property
    def is_covert(self) -> bool:
        return self.secret or self.actor.combatant.hidden

    @property
    def uses_passed_dice(self) -> bool:
        """Whether the roll uses up dice meant for one check.

        A secret roll does not, since the players would notice.
        """
        return not self.secret

    @cached_property
    def pool(self) -> Pool:
        return assemble(self.parts)

    def objections(self) -> Iterator[Message]:
        """The rules that this attempt breaks. The GM may overrule each."""
        if self.actor.is_out:
            yield msg("{name} is out of the fight.", name=self.actor.name)
        for side in (side for side in Side if side in self.story and not self.fight.story.of(side)):
            yield msg("{side} has no point to spend.", side=side.label)
        if self.story and self.is_covert:
            yield msg("The players would see the point change sides, and guess at the roll.")

    @property
    def adjustable(self) -> set[str]:
        """The keys that `changes` may have."""
        return {*Modifier, *(part.key for part in self.parts)}

    def passes_the_threshold(self, result: Symbols) -> bool:
        """Whether this result would bring a critical injury by its wounds alone."""
        return False

    def result(self, rolled: Symbols) -> Symbols:
        """The roll, with the symbols that talents and equipment add."""
        return total((rolled, added_symbols(self.parts)))

    def _story_parts(self) -> Iterator[Part]:
        for side in (side for side in Side if side in self.story):
            modifier = Modifier.UPGRADE if side is self.actor.side else Modifier.UPGRADE_DIFFICULTY
            reason = msg(
                "{points}: {side}", points=points_name(self.fight.rule_set), side=side.label
            )
            yield Part(f"story-{side}", reason, modifier, 1)
