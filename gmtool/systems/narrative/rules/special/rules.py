"""A special rule as data, in the words of `vocabulary.py`.

Talents, abilities, qualities, injuries, statuses, equipment and attachments all carry `Rule`s. A
rule says when it comes up, under what conditions, at what cost, and what it does.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from gmtool.core.models import LONGEST_NAME, Model
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.vocabulary import (
    Do,
    Lasts,
    Limit,
    Need,
    Per,
    Takes,
    When,
    Whom,
)

MOST_RULES = 20

Amount = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=99)]


class _Sparse(Model):
    """A model that stores only the fields that differ from their defaults."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, whole: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {
            name: value
            for name, value in whole(self).items()
            if getattr(self, name) != fields[name].default
        }


class Effect(_Sparse):
    """One thing that a rule does. Its size is `amount` × `per` + `plus`, less any `less`."""

    what: Do
    of: str = ""
    amount: Amount = 1
    per: str = ""
    """A `Per`, a characteristic, a skill's id or `TALENT_RANKS`. Without one, it is 1."""
    plus: Amount = 0
    less: str = ""
    """Like `per`. It takes the size no lower than 0."""
    whom: Whom = Whom.SELF
    lasts: Lasts | None = None
    """With this, it becomes a status on `whom`, whose own rule has `during` and `on`."""
    turns: str = ""
    """For `Lasts.TURNS`, how many: like `per`."""
    during: When = When.ROLL
    on: tuple[str, ...] = ()

    def size(self, value_of: Callable[[str], int]) -> int:
        """Its amount, given the value of whatever `per` and `less` name."""
        size = self.amount * (value_of(self.per) if self.per else 1) + self.plus
        return max(0, size - value_of(self.less)) if self.less else size


class Rule(_Sparse):
    """A special rule. With no effects it is a reminder, shown at its moment."""

    when: When = When.ROLL

    on: tuple[str, ...] = ()
    """Ids of skills, characteristics, groups of skills or `Checks`. With none, any check."""
    ranges: tuple[Range, ...] = ()
    needs: tuple[Need, ...] = ()
    armour: Count | None = None
    """It needs worn armour of at least this soak."""
    say: str = Field(default="", max_length=LONGEST_NAME)
    """A situation that only the GM can judge: the id of a standard one, or any text."""
    optional: bool = False
    after: tuple[str, ...] = ()
    """It comes up only together with one of these known talents. It never brings up another."""

    strain: Count = 0
    """This and the costs in symbols are paid once for each of a chosen number."""
    takes: Takes | None = None
    point: bool = False
    pips: Count = 0
    """Force points, which the Force dice of its owner's roll pay for."""
    advantage: Count = 0
    triumph: bool = False
    threat: Count = 0
    """Of the other party's roll, whose Despair pays too."""
    by_size: bool = False
    """It costs 1 more advantage for each silhouette of the target over 1."""
    check: str = ""
    """The skill that must succeed, at `difficulty` or against the target's skill `opposed`."""
    difficulty: Annotated[int, Field(ge=0, le=5)] = 2
    opposed: str = ""
    eases: bool = False
    """Each rank after the first takes 1 off the difficulty, down to Easy."""
    limit: Limit | None = None
    times: Annotated[int, Field(ge=1, le=99)] = 1
    """How often it can be used within its limit."""
    presumed: bool = False
    """It is taken unasked, as long as its limit allows."""
    most: Count = 0
    """The highest number that can be chosen, if that is not its ranks."""

    reach: Range | None = None
    """How far away the allies or foes that it affects may be."""
    crowd: str = ""
    """How many of them it affects: like `Effect.per`, or `one`. With neither, all."""
    for_allies: bool = False
    """It comes up for its owner's allies within `reach`, and not for its owner, who pays."""

    do: tuple[Effect, ...] = Field(default=(), max_length=MOST_RULES)

    @property
    def is_chosen(self) -> bool:
        """Whether the GM chooses a number when using it."""
        return self.most > 0 or any(effect.per == Per.CHOSEN for effect in self.do)

    @property
    def costs_symbols(self) -> bool:
        return bool(self.advantage or self.triumph or self.threat)

    @property
    def has_a_price(self) -> bool:
        """Whether using it changes anything that must be recorded."""
        return any((self.strain, self.takes, self.point, self.pips, self.limit, self.check))

    @property
    def is_offer(self) -> bool:
        """Whether it waits for the GM. Any other rule applies itself."""
        is_judged = bool(self.say or self.optional) or self.is_chosen
        is_wished = self.when is When.TURN and not self.after
        return self.has_a_price or self.costs_symbols or is_judged or is_wished

    @property
    def is_reminder(self) -> bool:
        """Whether its effect is left to the GM. Any cost is still charged."""
        return not (self.do or self.check)

    def effects(self, *kinds: Do) -> list[Effect]:
        """Its effects of these kinds that work at once, and not later through a status."""
        return [effect for effect in self.do if effect.what in kinds and effect.lasts is None]


Rules = Annotated[tuple[Rule, ...], Field(max_length=MOST_RULES)]


def bans_in(rules: Iterable[Rule]) -> frozenset[str]:
    return frozenset(effect.of for rule in rules for effect in rule.effects(Do.FORBID))
