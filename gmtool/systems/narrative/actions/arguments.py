"""The arguments that many actions share."""

from gmtool.core.actions import View
from gmtool.core.models import Model
from gmtool.core.names import slug
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.characters.sheets import Sheet, find_sheet
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.library.catalogue import Catalogue, E
from gmtool.systems.narrative.rules.terms import spellings


class InEncounter(Model):
    """Arguments that name an encounter."""

    encounter: str

    def fight(self, view: View) -> ResolvedEncounter:
        return ResolvedEncounter.of(view, view.find(Encounter, self.encounter))


class Anywhere(Model):
    """Arguments for an action that works in a fight or outside one."""

    encounter: str | None = None
    """The encounter. Without one, the action applies to the party outside any fight."""

    def fight(self, view: View) -> ResolvedEncounter:
        return ResolvedEncounter.named(view, self.encounter)


class OnCombatant(InEncounter):
    """Arguments that name a combatant in an encounter."""

    target: str


class OnTarget(Anywhere):
    """Arguments that name a combatant or, outside any fight, a character."""

    target: str

    def find(self, view: View) -> tuple[ResolvedEncounter, ResolvedCombatant]:
        fight = self.fight(view)
        return fight, fight.find(self.target)


class OnCharacter(Model):
    """Arguments that name a character."""

    character: str

    def sheet(self, view: View) -> Sheet:
        return find_sheet(view, self.character)


def library_entry(view: View, kind: type[E], query: str) -> E:
    """Finds a library entry by id, key or name. The campaign's own wins over the library's."""
    catalogue = Catalogue(view, shipped=True)
    known = spellings("talent").get(slug(query), slug(query))
    by_key = catalogue.keyed(kind, query)
    try:
        return by_key or view.find_anywhere(kind, query)
    except Refused:
        # One that comes with gmtool answers to its English name in any language.
        if entry := catalogue.keyed(kind, known):
            return entry
        raise
