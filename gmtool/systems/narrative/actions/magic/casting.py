"""Casting a spell as one step, and the actions around it."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, msg, series
from gmtool.core.models import LONGEST_NAME, Model, Name
from gmtool.core.names import fold
from gmtool.core.records import is_shipped
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions import attacks
from gmtool.systems.narrative.actions.checks import skill_id
from gmtool.systems.narrative.actions.harm import D100
from gmtool.systems.narrative.actions.rolling import Rolling
from gmtool.systems.narrative.actions.telling import told_attack, told_roll
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.applied_effects import ending
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.critical_injuries import dealing
from gmtool.systems.narrative.rules.combat.magic import concentration, spell_effects
from gmtool.systems.narrative.rules.combat.magic.aiming import works_on_vehicles
from gmtool.systems.narrative.rules.combat.magic.castings import (
    LATE,
    Casting,
    Hindrance,
    SpellAttack,
    SpellCheck,
)
from gmtool.systems.narrative.rules.combat.magic.spell_offers import spell_offers
from gmtool.systems.narrative.rules.combat.manoeuvres import using_an_allowance, using_the_action
from gmtool.systems.narrative.rules.combat.posting.news import Topic
from gmtool.systems.narrative.rules.combat.resolved_encounters import (
    ResolvedEncounter,
    about,
)
from gmtool.systems.narrative.rules.combat.rolls.attack_offers import attack_offers
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.spending import (
    Offer,
    general_offers,
    left_over,
    rule_offers,
)
from gmtool.systems.narrative.rules.combat.roster import without_the_vanished
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import SpellEntry
from gmtool.systems.narrative.rules.magic.formulas import (
    STRAIN_FOR_A_SPELL,
    Formula,
    favourite_formulas,
    formula_of,
)
from gmtool.systems.narrative.rules.magic.known_spells import (
    in_the_readers_words,
    known_key,
    known_spells,
)
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.spells import Does, Keys, Recipe, Spell, Trait
from gmtool.systems.narrative.rules.special.rules import Amount
from gmtool.systems.narrative.rules.special.vocabulary import Takes
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import as_json
from gmtool.systems.narrative.text.spells import in_full

_NO_WEAPON = ("ammunition", "damage-weapon")


def spells_on_offer(view: View) -> list[Spell]:
    """The spells of the library and the campaign. A built-in one gives way to any namesake."""
    entries = (entry for scope in reversed(view.scopes()) for entry in scope.all_listed(SpellEntry))
    ranked = sorted(entries, key=lambda entry: not is_shipped(entry.id))
    spells = {entry.working.ref: entry.working for entry in ranked}
    return list(map(in_the_readers_words, spells.values()))


class Ingredients(Model):
    """The arguments that put a spell together."""

    caster: str
    spell: Name = "attack"
    """A spell, or one of the caster's named spells, whose choices the others then replace."""
    skill: str | None = None
    additions: Keys | None = None
    implement: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None

    def formula(self, view: View, profile: Profile, standing: int = 1) -> Formula:
        named = favourite_formulas(profile, standing)
        usual = next((each for each in named if fold(each.name) == fold(self.spell)), None)
        if usual is None:
            spell, recipe = _spell_called(view, self.spell), Recipe(spell=self.spell)
        else:
            spell, recipe = usual.spell, usual.recipe

        recipe = recipe.but(
            skill=skill_id(self.skill, profile) if self.skill else recipe.skill,
            additions=recipe.additions if self.additions is None else self.additions,
            implement=recipe.implement if self.implement is None else self.implement,
        )
        formula = formula_of(profile, spell, recipe, standing)
        return usual if usual and _is_the_same(usual, formula) else formula


def _is_the_same(one: Formula, other: Formula) -> bool:
    is_alike = (one.skill, one.implement) == (other.skill, other.implement)
    return is_alike and Counter(one.additions) == Counter(other.additions)


def _spell_called(view: View, query: str) -> Spell:
    key = known_key(query) or query
    listed = (spell for spell in spells_on_offer(view) if spell.ref == key)
    return (
        next(listed, None)
        or known_spells().get(key)
        or view.find_anywhere(SpellEntry, query).working
    )


class Cast(Ingredients, Rolling):
    """Arguments for casting a spell."""

    target: str | None = None
    """Without one, the caster."""
    targets: tuple[str, ...] = ()
    """Any further targets, if not the likeliest."""
    hindrances: tuple[Hindrance, ...] = ()
    creature: str | None = None
    """The adversary that Conjure brings."""
    ailment: str | None = None
    """The id of the status or the injury that Heal ends, if not the worst."""
    resists: bool | None = None
    """Whether the target passes its check against poison. Without it, that is rolled."""
    delayed: bool = False
    """The caster's delayed spell takes effect, as it was cast."""

    auto_fire: bool = False
    critical_roll: D100 | None = None
    damage: Amount = 0
    aims: dict[str, tuple[str, ...]] = Field(default_factory=dict)

    def resumed(self, view: View) -> Self:
        """The arguments with those of the caster's delayed spell, if that is what they are for."""
        if not self.delayed:
            return self

        fight = self.fight(view)
        caster = fight.person(self.caster)
        if (waiting := concentration.delayed_by(caster)) is None:
            raise Refused(msg("{name} has no delayed spell.", name=caster.name))

        first, *others = list(filter(fight.get, waiting[1].targets)) or [caster.id]
        recipe = {name: value for name, value in waiting[1] if name != "targets"}
        recipe["secret"] |= self.secret
        return self.but(**recipe, target=first, targets=tuple(others))

    def attempt(self, view: View, roller: Roller) -> Casting:
        fight = self.fight(view)
        if not (self.delayed or self.secret):
            fight = turns.taking_the_turn(fight, fight.person(self.caster), roller)

        caster = fight.person(self.caster)
        formula = self.formula(view, caster.profile, caster.standing)
        does, is_aimed = formula.spell.does, formula.is_aimed
        if self.target is None and does in (Does.ATTACK, Does.HARM, Does.DISPEL) and is_aimed:
            raise Refused(msg("{rule} needs a target.", rule=formula.name))

        find = fight.find if works_on_vehicles(does) else fight.person
        values: dict[str, Any] = {
            "fight": fight,
            "actor": caster,
            "target": find(self.target) if self.target and is_aimed else caster,
            "changes": self.changes,
            "story": frozenset(self.story),
            "secret": self.secret,
            "use": self.wishes,
            "formula": formula,
            "hindrances": frozenset(self.hindrances),
            "also": tuple(map(find, self.targets)) if is_aimed else (),
            "is_delayed": self.delayed,
        }
        if does is not Does.ATTACK:
            creature = self._creature(view) if does is Does.CONJURE else None
            return SpellCheck(**values, creature=creature)

        return SpellAttack(
            **values,
            weapon=formula.weapon,
            auto_fire=self.auto_fire,
            damage=self.damage,
            aims={key: list(map(fight.find, names)) for key, names in self.aims.items()},
        )

    def offers(self, attempt: Attempt, rolled: Symbols) -> list[Offer]:
        """What the symbols can buy. The magic table takes the place of the usual mishaps."""
        assert isinstance(attempt, Casting)
        result = attempt.result(rolled)
        own: Iterable[Offer]
        if isinstance(attempt, Attack):
            own = attack_offers(attempt, rolled, self.critical_roll)
        else:
            own = rule_offers(attempt, rolled)

        general = general_offers(attempt, self.chosen_ally(attempt))
        offers = (
            *(offer for offer in own if offer.key not in _NO_WEAPON),
            *spell_offers(attempt, result),
            *(offer for offer in general if offer.good),
        )
        if attempt.bought(LATE):
            return [offer for offer in offers if not (offer.good or offer.use)]
        return list(offers)

    def _creature(self, view: View) -> Adversary | None:
        if self.creature is None:
            return None
        return Catalogue(view).complete(view.find_anywhere(Adversary, self.creature))


@action("spell.cast", later("Casts a spell, applies what it does, and charges its strain."))
def cast(view: View, args: Cast, roller: Roller) -> Outcome:
    if args.delayed and (lapsed := _without_targets(args.fight(view), args.caster)):
        return lapsed

    args = args.resumed(view)
    args, made = args.thrown_with_its_critical(args.attempt(view, roller), roller)
    rolled = args.rolled(view, made, roller)
    result, formula = made.result(rolled), made.formula

    fight = _told(
        args.paid_for(view, _begun(view, made, roller), made, rolled, roller), made, rolled
    )
    if made.bought(LATE):
        fight = concentration.delaying(fight, made, rolled)
    elif isinstance(made, SpellAttack):
        fight = told_attack(fight, made, result, _public_name(made))
        fight, _ = attacks.landed(fight, args, made, rolled, roller, args.critical_roll)
        is_hurt = result.succeeds and harm.through_soak(made.target, made.hit(result.net_successes))
        if is_hurt and formula.times(Trait.POISON):
            fight = spell_effects.poisoned(fight, made, args.resists, roller)
        if made.is_delayed:
            fight = spell_effects.strayed(fight, made, result, roller)
    elif result.succeeds:
        left = left_over(made.to_spend(rolled), args.chosen(made, rolled)) or Symbols()
        fight = spell_effects.took_effect(
            fight, made, result.net_successes, left.advantage, args.ailment
        )

    fight = args.spent(view, fight, made, rolled, roller)
    if not made.is_delayed:
        cost = harm.chosen_strain(STRAIN_FOR_A_SPELL)
        fight = dealing(fight, made.actor, cost, roller, cause=msg("The spell’s cost"))

    return without_the_vanished(fight).outcome(
        msg("{name}’s {rule}", name=made.actor.name, rule=formula.name),
        difficulty=formula.difficulty,
        **as_json(made.pool, result),
    )


def _without_targets(fight: ResolvedEncounter, query: str) -> Outcome | None:
    """Ends a delayed spell whose targets have all left, which would else fall on its caster."""
    waiting = concentration.delayed_by(fight.find(query))
    if waiting is None or any(map(fight.get, waiting[1].targets)):
        return None
    status = waiting[0]
    fight = ending(fight, lambda effect: effect.id == status.id)
    return fight.outcome(msg("end {name}", name=status.text))


def _begun(view: View, made: Casting, roller: Roller) -> ResolvedEncounter:
    """Uses up the caster's action and any aim or, for a delayed spell, the status that held it."""
    fight, caster = made.fight, made.actor
    if made.is_delayed and (waiting := concentration.delayed_by(caster)):
        return fight.with_fighters(caster.without_statuses(lambda effect: effect is waiting[0]))

    aim, is_an_attack = caster.combatant.aim, isinstance(made, Attack)
    if is_an_attack and aim and aim.target == made.target.id:
        fight = fight.with_fighters(caster.with_state(aim=None))
    if not made.takes_the_action:
        return fight
    if is_an_attack and caster.allowance(Takes.ACTION):
        return using_an_allowance(fight, caster, Takes.ACTION, roller)
    return using_the_action(fight, caster, view.forbid, roller)


def _told(fight: ResolvedEncounter, made: Casting, rolled: Symbols) -> ResolvedEncounter:
    """Logs the casting, and tells the players of any but an attack."""
    caster, formula = made.actor, made.formula
    if made.is_delayed:
        fight = fight.saying(msg("{spell} takes effect.", spell=formula.name))
        if made.is_covert or isinstance(made, Attack):
            return fight
        news = about(caster, msg("{spell} takes effect.", spell=_public_name(made)))
        return fight.telling(news, Topic.ROLL, name=caster)

    # An attack's result is told with its hit.
    is_told_later = isinstance(made, Attack) and not made.bought(LATE)
    verdict = None if is_told_later else wording.verdict(made.result(rolled))
    what = series((series((in_full(formula), wording.dice(made.pool)), " "), verdict), " → ")
    line = msg("**{name}** casts {spell}", name=caster.name, spell=what)
    if made.secret:
        return fight.saying(msg("In secret: {line}", line=line))

    fight = fight.saying(line)
    if verdict is None:
        return fight
    targets = made.targets if formula.is_aimed else ()
    return told_roll(fight, made, rolled, verdict, _public_name(made), targets=targets)


def _public_name(made: Casting) -> Argument:
    """The players hear the name of no spell but a character's."""
    return made.formula.name if made.actor.is_character else msg("a spell")
