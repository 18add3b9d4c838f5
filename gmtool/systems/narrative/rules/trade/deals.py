"""The check to find goods or to sell them, and what it comes to."""

from dataclasses import dataclass, replace
from fractions import Fraction

from gmtool.core.messages import msg
from gmtool.systems.narrative.rules.characters.goods.holdings import with_count
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.pools import Modifier
from gmtool.systems.narrative.rules.profiles.checks import (
    Part,
)
from gmtool.systems.narrative.rules.profiles.rule_uses import total_of
from gmtool.systems.narrative.rules.profiles.situations import Situation
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need
from gmtool.systems.narrative.rules.trade.markets import (
    Market,
    cargo_factor,
    difficulty_of,
    share_of_price,
)

_WHOLE = 100


@dataclass(frozen=True, kw_only=True)
class Deal(Check):
    """A character's check to find some goods in a market, or to sell them there."""

    is_sale: bool
    name: str
    count: int
    price: int
    """The list price of one."""
    rarity: int
    restricted: bool
    market: Market
    cargo_from: Market | None = None
    attachments: tuple[str, ...] = ()
    """The names of those that go with the goods, and whose prices `price` includes."""

    @property
    def label(self) -> str:
        return with_count(self.name, self.count)

    def roll(self) -> Situation:
        facts = {
            Need.SELLING if self.is_sale else Need.BUYING,
            Need.RESTRICTED if self.restricted else Need.LEGAL,
        }
        return replace(super().roll(), facts=frozenset(facts))

    @property
    def local_rarity(self) -> int:
        """Their rarity in this market, for one with these talents."""
        return max(0, self.rarity + self.market.rarity + total_of(self.before, Do.RARITY))

    def natural_parts(self) -> list[Part]:
        level, upgrades = difficulty_of(self.local_rarity)
        reason = msg(
            "{difficulty}: rarity {rarity} here", difficulty=level.label, rarity=self.local_rarity
        )
        rarity = [Part("level", reason, Modifier.DIFFICULTY, level.pool.difficulty)]
        if upgrades:
            rarity.append(
                Part("rare", msg("Rarity over 10"), Modifier.UPGRADE_DIFFICULTY, upgrades)
            )

        skill, *others = (part for part in super().natural_parts() if part.key != "level")
        return [skill, *rarity, *others]

    @property
    def cost(self) -> int:
        """What a purchase comes to, rounded down."""
        return int(self._worth)

    def proceeds(self, successes: int) -> int:
        """What a sale brings for some net successes, rounded down."""
        factor = cargo_factor(self.cargo_from, self.market) if self.cargo_from else 1
        return int(self._worth * factor * share_of_price(successes))

    def chances(self) -> dict[int, Fraction]:
        """The exact chance of 1, 2, and 3 or more net successes. It refuses a huge pool."""
        spread = odds.summary(self.pool, self.added).successes
        return {
            1: spread.get(1, Fraction(0)),
            2: spread.get(2, Fraction(0)),
            3: odds.at_least(spread, 3),
        }

    @property
    def _worth(self) -> Fraction:
        """The price of them all. The percentages of talents are added up, and then applied."""
        percent = max(0, _WHOLE + total_of(self.before, Do.PRICE))
        return self.price * self.count * Fraction(percent, _WHOLE)


def skill_for(*, restricted: bool) -> str:
    return "streetwise" if restricted else "negotiation"
