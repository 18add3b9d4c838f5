"""The arguments that many actions share."""

from gmtool.core.actions import View
from gmtool.core.models import Model
from gmtool.systems.narrative.rules.encounters import Encounter
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight


class InEncounter(Model):
    encounter: str

    def fight(self, view: View) -> Fight:
        return Fight.of(view, view.find(Encounter, self.encounter))


class Anywhere(Model):
    encounter: str | None = None
    """Without one, it happens to the party outside any fight."""

    def fight(self, view: View) -> Fight:
        return Fight.named(view, self.encounter)


class OnCombatant(InEncounter):
    target: str


class OnTarget(Anywhere):
    target: str

    def find(self, view: View) -> tuple[Fight, Fighter]:
        fight = self.fight(view)
        return fight, fight.find(self.target)
