"""The check and the price of installing a mod."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gmtool.core.messages import msg, nmsg
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.holdings import Holding
from gmtool.systems.narrative.rules.characters.goods.workshop import is_lightsaber
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty, Modifier
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.checks import Part
from gmtool.systems.narrative.rules.profiles.rule_uses import total_of
from gmtool.systems.narrative.rules.special.vocabulary import Do, Need

MOD_PRICE = 100
OWN_LIGHTSABER = -2


class Prospects(NamedTuple):
    """The chance of each end of an attempt at a mod."""

    installed: Fraction
    mod_lost: Fraction
    attachment_lost: Fraction


@dataclass(frozen=True, kw_only=True)
class ModCheck(Check):
    """A mechanic's attempt to install the next mod on an attachment."""

    piece: Holding[Character]
    attachment: Attachment
    skill_id: str | None = "mechanics"
    difficulty: Difficulty = Difficulty.HARD
    facts: frozenset[Need] = frozenset({Need.MODDING})

    @property
    def price(self) -> int:
        usual = MOD_PRICE * (self.attachment.mods_installed + 1)
        full = usual if self.attachment.mod_price is None else self.attachment.mod_price
        return max(0, full * (100 + total_of(self.before, Do.PRICE)) // 100)

    def natural_parts(self) -> list[Part]:
        skill, level, *others = super().natural_parts()
        parts = [skill, level]

        if count := self.attachment.mods_installed:
            reason = nmsg("{count} mod already on it", "{count} mods already on it", count)
            parts.append(Part("mods", reason, Modifier.DIFFICULTY, count))
        if is_lightsaber(self.piece.bare) and self.actor.profile.id == self.piece.owner.id:
            parts.append(Part("own", msg("Own lightsaber"), Modifier.DIFFICULTY, OWN_LIGHTSABER))
        return [*parts, *others]

    def prospects(self) -> Prospects:
        ends = Counter[tuple[bool, bool]]()
        bonus = self.added.net_successes
        for (successes, _, _, despairs), ways in odds.joint(self.pool).items():
            fails = successes + bonus < 1
            ends[fails, fails and despairs > 0] += ways

        order = ((False, False), (True, False), (True, True))
        return Prospects(*(Fraction(ends[end], ends.total()) for end in order))

    def modded(self, index: int, result: Symbols) -> Attachment | None:
        """The attachment after a roll for one of its mods. A failure with a Despair ruins it."""
        mod = self.attachment.mods[index]
        if result.succeeds:
            return self.attachment.with_mod(index, mod.installed_again())
        if result.despair:
            return None
        return self.attachment.with_mod(index, mod.but(lost=mod.lost + min(1, mod.left)))
