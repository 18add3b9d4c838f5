"""The states of a combatant in a forecast. Each is created once, and caches its transitions."""

from collections.abc import Hashable

from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import harm, upkeep
from gmtool.systems.narrative.rules.combat.applied_effects import after_a_check
from gmtool.systems.narrative.rules.combat.attacks import after_firing
from gmtool.systems.narrative.rules.combat.manoeuvres import using_the_action
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.spending import Offer
from gmtool.systems.narrative.rules.profiles.effects import Flag
from gmtool.systems.narrative.rules.profiles.weapons import Weapon

_TIMED = {Flag.BLEEDS, Flag.DYING, Flag.ACTIONS_STRAIN}


class State:
    """One state of a combatant, with a cache of the state that each event leads to."""

    __slots__ = ("acts", "fighter", "form", "guard", "is_out", "is_timed", "leads_to")

    def __init__(self, fighter: ResolvedCombatant, form: Hashable, *, is_timed: bool) -> None:
        self.fighter, self.is_out, self.is_timed = fighter, fighter.is_out, is_timed
        self.acts = not (is_timed and fighter.is_under(Flag.NO_ACTION))
        self.leads_to: dict[Hashable, State] = {}

        self.guard = tuple([effect.kind for effect in fighter.combatant.effects])
        """A cache key: everything that can alter an attack on this combatant."""

        self.form = form
        """A cache key: everything that can alter this combatant's own pools."""


class States:
    """Creates each distinct `State` once, and works out the transitions between them."""

    def __init__(self, fight: ResolvedEncounter, roller: Roller) -> None:
        self._fight, self._roller = fight, roller
        self._known: dict[Hashable, State] = {}

    def of(self, fighter: ResolvedCombatant) -> State:
        profile, combatant = fighter.profile, fighter.combatant
        lasting = [
            injury
            for injury in profile.injuries
            if (injury.entry.modifier or injury.entry.flags) and not injury.eased
        ]
        effects = tuple(
            [
                (effect.kind, effect.text, effect.amount, effect.turns)
                for effect in combatant.effects
            ]
        )
        injuries = tuple(
            [
                (injury.entry.name.en, injury.characteristic, injury.fatal_after)
                for injury in lasting
            ]
        )
        weapons = tuple(
            [(name, weapon.shots, weapon.ready_in) for name, weapon in combatant.weapons.items()]
        )

        form = (fighter.id, fighter.standing, effects, injuries)
        key = (form, profile.wounds, profile.strain, len(profile.injuries), weapons)
        if key not in self._known:
            flags = {flag for injury in lasting for flag in injury.entry.flags}
            is_timed = bool(effects or flags & {*_TIMED, Flag.NO_ACTION})
            self._known[key] = State(fighter, form, is_timed=is_timed)
        return self._known[key]

    def struck(self, state: State, hit: harm.Hit) -> State:
        """The state after a hit. The critical for going down is not rolled: it decides nothing."""
        if hit not in state.leads_to:
            state.leads_to[hit] = self.of(harm.struck(state.fighter, hit))
        return state.leads_to[hit]

    def injured(self, state: State, critical: Offer, triggers: int, round_number: int) -> State:
        """The state after a critical. It is cached only for minions, who roll no d100."""
        if "critical" in state.leads_to:
            return state.leads_to["critical"]

        fight = critical.apply(self._alone(state, round_number), triggers, self._roller)
        after = self.of(fight.now(state.fighter))
        if not critical.rolls_a_d100:
            state.leads_to["critical"] = after
        return after

    def fired(self, state: State, weapon: Weapon, round_number: int) -> State:
        key = (weapon.name, round_number)
        if key not in state.leads_to:
            state.leads_to[key] = self.of(after_firing(state.fighter, weapon, round_number))
        return state.leads_to[key]

    def after_its_turn(self, state: State, round_number: int, *, has_rolled: bool) -> State:
        """The state after a turn's upkeep: effects count down, and it may bleed or die."""
        key = (round_number, has_rolled)
        if key not in state.leads_to:
            fighter, fight = state.fighter, self._alone(state, round_number)
            if has_rolled:
                fight = using_the_action(
                    after_a_check(fight, fighter), fighter, lambda rule: None, self._roller
                )

            fight = upkeep.round_over(fight, [fight.now(fighter)], self._roller)
            state.leads_to[key] = self.of(fight.now(fighter).with_state(acted=False, ticked=False))
        return state.leads_to[key]

    def _alone(self, state: State, round_number: int) -> ResolvedEncounter:
        return self._fight.with_encounter(round=round_number).with_fighters(state.fighter)
