"""What a spell that works does, besides the hit of an attack."""

from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME, new_id
from gmtool.core.roller import Roller
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.combat import initiative, roster
from gmtool.systems.narrative.rules.combat.applied_effects import (
    affected,
    ending,
    put_under,
    until_next_turn,
)
from gmtool.systems.narrative.rules.combat.health import harm, harm_in_words
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing
from gmtool.systems.narrative.rules.combat.health.healing import cured, healing
from gmtool.systems.narrative.rules.combat.magic.castings import Casting, SpellAttack
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, does, under
from gmtool.systems.narrative.rules.combat.rolls import hits
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.magic.formulas import Formula
from gmtool.systems.narrative.rules.magic.known_spells import known_spells
from gmtool.systems.narrative.rules.profiles.critical_table import Injury
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.spells import Does, Enchantment, Trait

POISON = Difficulty.HARD


def took_effect(
    fight: ResolvedEncounter, cast: Casting, successes: int, advantages: int, ailment: str | None
) -> ResolvedEncounter:
    """Carries out a spell. `ailment` is the status or injury that Heal is to end first."""
    does = cast.formula.spell.does
    if does is Does.CONJURE:
        return _conjured(fight, cast)

    casting = new_id()
    for target in cast.targets:
        if does is Does.HEAL:
            fight = _healed(fight, cast, fight.now(target), successes, advantages, ailment)
        elif does is Does.DISPEL:
            fight = _dispelled(fight, fight.now(target))
        elif does is not Does.STORY or cast.formula.rules():
            fight = _enchanted(fight, target, _status(fight, cast, casting, successes))
    return fight


def strayed(
    fight: ResolvedEncounter, cast: SpellAttack, result: Symbols, roller: Roller
) -> ResolvedEncounter:
    """An attack spell's hit on each target after the first."""
    for victim in cast.targets[1:]:
        hit = cast.unanswered(result.net_successes, is_first=False)
        hit = hits.met(hit, hits.reactions_to(fight, victim, hit))
        fight = dealing(fight, victim, hit, roller, cause=cast.formula.name)
    return fight


def poisoned(
    fight: ResolvedEncounter, cast: Casting, resists: bool | None, roller: Roller
) -> ResolvedEncounter:
    """The target's check against poison, which is rolled unless `resists` says how it went."""
    victim = fight.now(cast.target)
    if victim.is_down:
        return fight

    if resists is None:
        check = Check(
            fight=fight, actor=victim, target=victim, skill_id="resilience", difficulty=POISON
        )
        resists = check.result(dice.shown(dice.roll(check.pool.dice(), roller))).succeeds
    if resists:
        return fight.saying(does(victim, msg("resists the poison.")))

    for as_strain in (False, True):
        hit = harm.Hit(cast.formula.knowledge, ignores_soak=True, as_strain=as_strain)
        fight = dealing(fight, victim, hit, roller, cause=msg("Poison"))
    return fight


def ailments(formula: Formula, patient: ResolvedCombatant) -> list[StatusEffect | Injury]:
    """What a Heal could end, the likeliest of each kind first."""
    statuses = (effect for effect in patient.combatant.effects if formula.times(Trait.RESTORES))
    injuries = (injury for injury in patient.profile.injuries if formula.times(Trait.CURES))
    return [
        *sorted(statuses, key=lambda effect: effect.kind not in _AILMENTS),
        *sorted(injuries, key=lambda injury: -injury.result),
    ]


_AILMENTS = frozenset({"burning", "staggered", "immobilised", "disoriented"})


def _status(fight: ResolvedEncounter, cast: Casting, casting: str, successes: int) -> StatusEffect:
    """A spell as a status. A foe's goes by its plain name, which gives nobody away."""
    formula, caster = cast.formula, fight.now(cast.actor)
    name = formula.name
    if not caster.is_character:
        known = known_spells().get(formula.spell.key)
        name = known.name if known else tr("Spell")
    if not (caster.is_character and formula.title):
        added = dict.fromkeys(addition.name for addition in formula.additions if addition.rules)
        name = f"{name} ({', '.join(added)})" if added else name

    is_bound = formula.spell.does is Does.CONJURE and cast.creature is not None
    is_bound = is_bound and formula.implement is not None and formula.implement.rules.binds
    ends = formula.spell.concentration and fight.is_running and not is_bound
    return StatusEffect(
        text=name[:LONGEST_NAME],
        rules=formula.rules(successes),
        secret=cast.is_covert,
        until=until_next_turn(fight, caster) if ends else None,
        spell=Enchantment(caster=caster.id, casting=casting, spell=formula.spell.ref),
    )


def _enchanted(
    fight: ResolvedEncounter, target: ResolvedCombatant, status: StatusEffect
) -> ResolvedEncounter:
    """Puts a spell on a target, in the place of an earlier casting of the same spell."""
    spell = status.spell.spell if status.spell else None
    before = fight.now(target)
    cleared = before.without_statuses(
        lambda effect: effect.spell and effect.spell.spell == spell and not effect.spell.delayed
    )
    fight = affected(fight.with_fighters(cleared), target, status)
    return fight.saying(
        under(target, status.label), harm_in_words.consequence(before, fight.now(target))
    )


def _healed(
    fight: ResolvedEncounter,
    cast: Casting,
    patient: ResolvedCombatant,
    wounds: int,
    strain: int,
    ailment: str | None,
) -> ResolvedEncounter:
    formula = cast.formula
    if patient.profile.is_dead and formula.times(Trait.RESURRECTS):
        injuries = patient.profile.injuries
        living = tuple(injury for injury in injuries if not injury.entry.peril)
        risen = patient.with_profile(injuries=living, wounds=patient.wound_threshold)
        return fight.with_fighters(risen).saying(does(patient, msg("comes back to life.")))

    wounds += formula.implement.rules.heals if formula.implement else 0
    fight = healing(fight, patient, wounds, strain)

    found = sorted(ailments(formula, patient), key=lambda each: each.id != ailment)
    if status := next((each for each in found if isinstance(each, StatusEffect)), None):
        fight = ending(fight, lambda effect: effect.id == status.id)
    if injury := next((each for each in found if isinstance(each, Injury)), None):
        fight = cured(fight, fight.now(patient), injury)
    return fight


def _dispelled(fight: ResolvedEncounter, target: ResolvedCombatant) -> ResolvedEncounter:
    spells = {effect.id for effect in target.combatant.effects if effect.spell}
    if not spells:
        return fight.saying(does(target, msg("is under no spell.")))
    return ending(fight, lambda effect: effect.id in spells)


def _conjured(fight: ResolvedEncounter, cast: Casting) -> ResolvedEncounter:
    """Adds the creatures to the caster's side. Anything else is only noted on the caster."""
    casting, creature = new_id(), cast.creature
    status = _status(fight, cast, casting, 1)
    if creature is None or fight.is_scene:
        named = f"{status.text}: {creature.name}" if creature else status.text
        status = status.but(text=named[:LONGEST_NAME], amount=cast.count)
        return put_under(fight, cast.actor, status)

    arrivals = roster.copies_of(fight, creature, cast.actor.side, cast.count)
    roster.check_room(fight, len(arrivals))
    implement = cast.formula.implement
    obeys = cast.formula.times(Trait.OBEYS) or (implement and implement.rules.binds)
    for arrival in arrivals:
        effects = (status.but(id=new_id()),)
        fighter = arrival.with_state(effects=effects, conjured=casting, hidden=cast.is_covert)
        told = msg("appears, and obeys.") if obeys else msg("appears, and follows its instincts.")
        fight = fight.with_fighters(fighter).saying(does(fighter, told))
        if fight.is_running:
            fight = initiative.arrived(fight, fighter, Symbols())
    return fight
