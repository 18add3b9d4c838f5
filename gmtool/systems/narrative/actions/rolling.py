"""The steps that an attack and a check share: the roll, the story points, and the spending."""

from abc import abstractmethod
from typing import Annotated

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.messages import msg
from gmtool.core.names import unknown
from gmtool.core.roller import Roller
from gmtool.systems.narrative.actions.arguments import Anywhere
from gmtool.systems.narrative.rules.combat import spending
from gmtool.systems.narrative.rules.combat.applied_effects import after_a_check
from gmtool.systems.narrative.rules.combat.attempts import Attempt
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.spending import MOST_TIMES, Offer
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.notation import read_symbols
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, within_limit
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.story_points import points_name


class Rolling(Anywhere):
    """The arguments shared by attacks and checks."""

    changes: dict[str, Annotated[int, Field(ge=-MOST_DICE, le=MOST_DICE)]] = Field(
        default_factory=dict
    )
    """Dice to add or take away, by the key of a part of the pool, or by a modifier's name."""

    story: tuple[Side, ...] = ()
    result: str | None = None
    """What the dice show. Without it, they are rolled."""

    spend: dict[str, Annotated[int, Field(ge=0, le=MOST_TIMES)]] = Field(default_factory=dict)
    """How many times to take each offer, by its key."""

    ally: str | None = None
    """Who gets any dice that are passed to a chosen ally."""

    secret: bool = False

    @abstractmethod
    def attempt(self, view: View, roller: Roller) -> Attempt:
        """Builds the attack or check, in the fight as it will be once the actor has the turn."""

    @abstractmethod
    def offers(self, attempt: Attempt, result: Symbols) -> list[Offer]: ...

    def chosen_ally(self, attempt: Attempt) -> ResolvedCombatant | None:
        fight = attempt.fight
        return fight.find(self.ally) if self.ally else spending.likeliest_ally(fight, attempt.actor)

    def rolled(self, view: View, attempt: Attempt, roller: Roller) -> Symbols:
        if stray := next((key for key in self.changes if key not in attempt.adjustable), None):
            raise unknown(stray, sorted(attempt.adjustable), msg("parts of the pool"))
        for objection in attempt.objections():
            view.forbid(objection)

        if self.result is not None:
            return attempt.result(read_symbols(self.result))
        return attempt.result(dice.shown(dice.roll(within_limit(attempt.pool).dice(), roller)))

    def paid_for(self, fight: ResolvedEncounter, attempt: Attempt) -> ResolvedEncounter:
        """Uses up story points, and the dice that were for one check."""
        for side in (side for side in Side if side in self.story):
            line = msg(
                "{points}: {side} spends one.", points=points_name(fight.rule_set), side=side.label
            )
            fight = fight.with_story(fight.story.spent_by(side)).saying(line)
        return after_a_check(fight, attempt.actor) if attempt.uses_passed_dice else fight

    def spent(
        self,
        view: View,
        fight: ResolvedEncounter,
        attempt: Attempt,
        result: Symbols,
        roller: Roller,
    ) -> ResolvedEncounter:
        offers = {offer.key: offer for offer in self.offers(attempt, result)}
        if stray := next(
            (key for key, times in self.spend.items() if times and key not in offers), None
        ):
            raise unknown(stray, offers, msg("things that this roll can buy"))

        chosen = [(offer, self.spend[key]) for key, offer in offers.items() if self.spend.get(key)]
        if not spending.affordable(result, chosen):
            view.forbid(msg("The roll cannot pay for all of that."))
        for offer, times in chosen:
            fight = offer.apply(fight, times, roller)
        return fight
