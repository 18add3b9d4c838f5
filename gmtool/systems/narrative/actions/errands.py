"""What the checks to find, to sell and to install a mod share."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import Message
from gmtool.core.roller import Roller
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.telling import roll_line, told_roll
from gmtool.systems.narrative.rules.characters.goods.holdings import OwnerT
from gmtool.systems.narrative.rules.characters.goods.owners import Owner
from gmtool.systems.narrative.rules.characters.sheets import find_sheet
from gmtool.systems.narrative.rules.combat import roster
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.combat.rolls.spending import (
    Offer,
    rule_offers,
)
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import as_json


class Errand(Rolling):
    """The arguments of a character's check outside any fight, whose result changes some goods."""

    encounter: None = None

    @abstractmethod
    def check(self, view: View) -> Check: ...

    def attempt(self, view: View, roller: Roller) -> Check:
        return self.check(view)

    def offers(self, attempt: Attempt, rolled: Symbols) -> list[Offer]:
        """The talents that symbols pay for, which may raise the price."""
        return rule_offers(attempt, rolled)

    def setting(self, view: View, character: str) -> dict[str, Any]:
        """The fields that every such `Check` has. A retired character can make one too."""
        fight, sheet = self.fight(view), find_sheet(view, character)
        actor = next((one for one in fight.fighters if one.profile.id == sheet.id), None)
        if actor is None:
            actor = roster.referring_to(sheet, Side.PARTY)
            fight = fight.with_fighters(actor)

        return {
            "fight": fight,
            "actor": actor,
            "target": actor,
            "changes": self.changes,
            "story": frozenset(self.story),
            "secret": self.secret,
            "use": self.wishes,
        }

    def checked(
        self, view: View, check: Check, label: Message, roller: Roller, **answer: Any
    ) -> tuple[Symbols, Outcome]:
        """Makes the check, and charges for the talents used. The goods have yet to change."""
        rolled = self.rolled(view, check, roller)
        result = check.result(rolled)
        skill, verdict = Skill(id=check.own.situation.skill).label, wording.verdict(result)
        fight = self.paid_for(view, check.fight, check, rolled, roller)
        fight = told_roll(
            fight.saying(roll_line(check, skill, verdict)), check, rolled, verdict, skill
        )
        fight = self.spent(view, fight, check, rolled, roller)
        answer |= as_json(check.pool, result) | {"skill": check.skill_id}
        return result, fight.outcome(label, **answer)


def after(check: Outcome, owner: OwnerT) -> OwnerT:
    """An owner as the check has left it, having perhaps cost it strain."""
    changed = (record for record in check.put if isinstance(record, type(owner)))
    return next((record for record in changed if record.id == owner.id), owner)


def closed(check: Outcome, owner: Owner, line: Message, **answer: Any) -> Outcome:
    """Adds to a check's outcome the owner with its changed goods, and a line for the log."""
    return replace(
        check,
        put=(owner, *(record for record in check.put if record.id != owner.id)),
        log=(*check.log, line),
        result=check.result | {"id": owner.id, **answer},
    )
