"""The attack that the GM is preparing. Nothing in it is a step until it is applied."""

from pydantic import Field

from gmtool.core.models import Model
from gmtool.systems.narrative.actions.attacks import Strike
from gmtool.systems.narrative.gui.rolling import Roll
from gmtool.systems.narrative.rules.checks import Modifier
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.notation import write_symbols
from gmtool.systems.narrative.rules.pools import MOST_DICE
from gmtool.systems.narrative.rules.weapons import Range


class Draft(Model):
    """A roll stays until it is applied, or until somebody else is the attacker."""

    turn: str = ""
    """Which turn it was made for."""

    attacker: str = ""
    target: str = ""
    weapon: int = Field(default=0, ge=0)
    range: Range | None = None
    changes: dict[str, int] = Field(default_factory=dict)
    stun: bool = False
    roll: Roll | None = None

    def by(self, attacker: str) -> "Draft":
        return Draft(turn=self.turn, attacker=attacker, target=self.target)

    def at(self, target: str) -> "Draft":
        return self if target == self.target else self.but(target=target, changes=self._own())

    def using(self, weapon: int) -> "Draft":
        return self.by(self.attacker).but(weapon=weapon, roll=self.roll)

    def from_range(self, distance: Range) -> "Draft":
        return self.but(range=distance, changes=self._own())

    def adjusted(self, key: str, step: int) -> "Draft":
        change = max(-MOST_DICE, min(self.changes.get(key, 0) + step, MOST_DICE))
        return self.but(changes=self.changes | {key: change})

    def rolled(self, roll: Roll | None) -> "Draft":
        return self.but(roll=roll)

    def _own(self) -> dict[str, int]:
        """The changes that still make sense against another target, or at another range."""
        return {key: step for key, step in self.changes.items() if key in (*Modifier, "skill")}

    def fitted_to(self, fight: Fight) -> "Draft":
        """Follows the turn, and replaces whoever has left. The fight must have somebody in it."""
        acting = fight.acting
        turn = f"{fight.encounter.round} {acting.id}" if acting else ""
        attacker = fight.get(self.attacker)
        draft = self

        if attacker is None or turn != self.turn:
            attacker = acting or attacker or fight.fighters[0]
            draft = self.by(attacker.id).but(turn=turn)
            target = fight.get(self.target)
            if target is None or target.is_down or target.side is attacker.side:
                draft = draft.at("")

        if fight.get(draft.target) is None:
            likeliest = max(
                fight.fighters, key=lambda one: (one.side is not attacker.side, not one.is_down)
            )
            draft = draft.at(likeliest.id)
        return draft if draft.weapon < len(attacker.weapons) else draft.using(0)

    def request(self, fight: Fight) -> Strike:
        return Strike(
            encounter=fight.encounter.id,
            result=write_symbols(self.roll.symbols) if self.roll else None,
            **self.model_dump(exclude={"turn", "roll"}),
        )
