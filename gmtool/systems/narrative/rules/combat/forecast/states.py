"""The states of a combatant in a forecast. Each is created once, and caches its transitions."""

from collections.abc import Hashable, Sequence

from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat import upkeep
from gmtool.systems.narrative.rules.combat.forecast.blows import Answered
from gmtool.systems.narrative.rules.combat.forecast.tactics import has_strain_to_spare, is_worth_it
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.rolls.readiness import after_firing
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer
from gmtool.systems.narrative.rules.combat.uses.consequences import triggered
from gmtool.systems.narrative.rules.combat.vehicles import rounds
from gmtool.systems.narrative.rules.profiles.critical_table import Peril
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Lasts, When
from gmtool.systems.narrative.rules.vehicles.parts import ZONES, Arc
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

_EACH_TURN = (When.ACTS, When.START, When.UPKEEP)


class State:
    """One state of a combatant, with a cache of the state that each event leads to."""

    __slots__ = ("acts", "fighter", "form", "guard", "is_out", "is_timed", "leads_to", "spends")

    def __init__(self, fighter: ResolvedCombatant, form: Hashable, *, is_timed: bool) -> None:
        self.fighter, self.is_out, self.is_timed = fighter, fighter.is_out, is_timed
        self.acts = not (is_timed and fighter.is_barred(Ban.ACTION))
        self.spends = has_strain_to_spare(fighter)
        self.leads_to: dict[Hashable, State] = {}

        effects = tuple([(effect.kind, effect.text) for effect in fighter.combatant.effects])
        self.guard: Hashable = (
            (effects, _protection(fighter.vehicle)) if fighter.is_vehicle else effects
        )
        """A cache key: everything that can alter an attack on this combatant."""

        self.form = (fighter.standing, effects) if fighter.is_vehicle else form
        """A cache key: everything that can alter this combatant's own pools, or its crew's."""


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
            if (injury.entry.rules or injury.entry.peril or injury.entry.lowers or injury.table)
            and not injury.eased
        ]
        effects = tuple(
            [
                (effect.kind, effect.text, effect.amount, effect.turns)
                for effect in combatant.effects
            ]
        )
        injuries = tuple(
            [
                (injury.entry.name.en, injury.characteristic or injury.where, injury.fatal_after)
                for injury in lasting
            ]
        )
        weapons = tuple(
            [
                (name, weapon.shots, weapon.ready_in, weapon.cooling)
                for name, weapon in combatant.weapons.items()
            ]
        )

        form = (fighter.id, fighter.standing, effects, injuries)
        key = (form, profile.wounds, profile.strain, len(profile.injuries), weapons)
        if key not in self._known:
            is_timed = bool(effects) or _is_timed(fighter)
            self._known[key] = State(fighter, form, is_timed=is_timed)
        return self._known[key]

    def answering(self, state: State, answered: Answered) -> State:
        """The state after a hit, to which it reacts if that is worth the strain.

        The critical for going down is not rolled: it decides nothing.
        """
        if answered not in state.leads_to:
            hit, lessened, strain = answered
            if strain and is_worth_it(state.fighter, hit, lessened, strain):
                state.leads_to[answered] = self.of(
                    harm.struck(harm.strained(state.fighter, strain), lessened)
                )
            else:
                state.leads_to[answered] = self.of(harm.struck(state.fighter, hit))
        return state.leads_to[answered]

    def strained(self, state: State, amount: int) -> State:
        if amount not in state.leads_to:
            state.leads_to[amount] = self.of(harm.strained(state.fighter, amount))
        return state.leads_to[amount]

    def injured(self, state: State, critical: Offer, triggers: int, round_number: int) -> State:
        """The state after a critical. It is cached only for minions, who roll no d100."""
        if "critical" in state.leads_to:
            return state.leads_to["critical"]

        fight = critical.apply(self._alone(state, round_number), triggers, self._roller)
        after = self.of(fight.now(state.fighter))
        if not critical.rolls_a_d100:
            state.leads_to["critical"] = after
        return after

    def hit_critically(
        self, aboard: Sequence[State], critical: Offer, triggers: int, round_number: int, zone: Arc
    ) -> list[State]:
        """The states of a vehicle and then of those aboard, after a critical hit in a zone."""
        craft, *crew = (state.fighter for state in aboard)
        fight = self._fight.with_encounter(round=round_number)
        fight = fight.with_fighters(craft.with_helm(struck=zone), *crew)
        fight = critical.apply(fight, triggers, self._roller)

        shaken = (fight.now(member).without_statuses(_is_brief) for member in crew)
        return [self.of(fight.now(craft)), *map(self.of, shaken)]

    def steadied(self, state: State) -> State:
        """A vehicle's state without what lasted through its pilot's turn."""
        if "steadied" not in state.leads_to:
            state.leads_to["steadied"] = self.of(state.fighter.without_statuses(_is_brief))
        return state.leads_to["steadied"]

    def after_the_round(self, state: State, round_number: int) -> State:
        """A vehicle's state as a round ends: effects count down, and it may burn or break up."""
        key = (round_number, None)
        if key not in state.leads_to:
            fight = rounds.round_over(self._alone(state, round_number), self._roller)
            state.leads_to[key] = self.of(fight.now(state.fighter))
        return state.leads_to[key]

    def fired(self, state: State, weapon: Weapon, round_number: int, guns: int) -> State:
        key = (weapon.handle, round_number, guns)
        if key not in state.leads_to:
            state.leads_to[key] = self.of(after_firing(state.fighter, weapon, round_number, guns))
        return state.leads_to[key]

    def after_its_turn(self, state: State, round_number: int, *, has_rolled: bool) -> State:
        """The state after a turn's upkeep: effects count down, and it may bleed or die."""
        key = (round_number, has_rolled)
        if key not in state.leads_to:
            fighter, fight = state.fighter, self._alone(state, round_number)
            if has_rolled:
                rolled = fighter.without_statuses(lambda effect: effect.traits.lasts is Lasts.CHECK)
                fight = triggered(fight.with_fighters(rolled), fighter, When.ACTS, self._roller)

            fight = upkeep.round_over(fight, [fight.now(fighter)], self._roller)
            state.leads_to[key] = self.of(fight.now(fighter).with_state(acted=False, ticked=False))
        return state.leads_to[key]

    def _alone(self, state: State, round_number: int) -> ResolvedEncounter:
        return self._fight.with_encounter(round=round_number).with_fighters(state.fighter)


def _is_timed(fighter: ResolvedCombatant) -> bool:
    """Whether its turn changes it even with no status on it, or it may have no turn."""
    profile = fighter.profile
    if not profile.injuries:
        return any(map(profile.rule_book.at, _EACH_TURN))
    has_upkeep = any(map(fighter.rules, _EACH_TURN))
    return has_upkeep or fighter.is_in_peril(Peril.DYING) or fighter.is_barred(Ban.ACTION)


def _is_brief(effect: StatusEffect) -> bool:
    return effect.until is not None


def _protection(vehicle: Vehicle) -> tuple[int, ...]:
    return vehicle.armour, *map(vehicle.defence_in, ZONES)
