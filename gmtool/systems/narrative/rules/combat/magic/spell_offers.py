"""What a spell's symbols can buy: more targets and a push, or the mishaps of magic."""

from collections.abc import Iterator
from dataclasses import replace

from gmtool.core.messages import Message, msg
from gmtool.core.models import new_id
from gmtool.core.roller import Roller
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.applied_effects import (
    affected,
    put_under,
    until_next_turn,
)
from gmtool.systems.narrative.rules.combat.health import harm
from gmtool.systems.narrative.rules.combat.health.critical_injuries import (
    dealing,
    injured,
    taking_strain,
)
from gmtool.systems.narrative.rules.combat.magic.castings import (
    ANOTHER,
    LATE,
    MISDIRECTED,
    STRAY,
    Casting,
    SpellAttack,
)
from gmtool.systems.narrative.rules.combat.magic.spell_effects import strayed
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, under
from gmtool.systems.narrative.rules.combat.rolls.attack_offers import wearing
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.readiness import BROKEN
from gmtool.systems.narrative.rules.combat.rolls.spending import MOST_TIMES, Apply, Offer
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.magic.casters import is_a_caster
from gmtool.systems.narrative.rules.profiles.effects import StatusEffect
from gmtool.systems.narrative.rules.profiles.skills import Group
from gmtool.systems.narrative.rules.profiles.spells import Does, Trait
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Do, Lasts, When

_DRAIN = 2


def spell_offers(cast: Casting, result: Symbols) -> Iterator[Offer]:
    """The offers of its additions, and then the magic table for threats and Despairs."""
    if result.succeeds:
        yield from _of_its_additions(cast)
    if not cast.is_delayed:
        mishaps = (replace(offer, good=False) for offer in _mishaps(cast, result))
        yield from (offer for offer in mishaps if not (offer.shows and cast.secret))


def _noted(line: Message | None = None) -> Apply:
    """For an offer that the casting itself reads, as it works out when and on whom it falls."""
    return lambda fight, times, roller: fight.saying(line)


def _of_its_additions(cast: Casting) -> Iterator[Offer]:
    formula = cast.formula
    if more := next((each for each in formula.additions if each.trait is Trait.TARGETS), None):
        is_conjured = formula.spell.does is Does.CONJURE
        label = msg("Conjure one more") if is_conjured else msg("One more target")
        yield Offer(ANOTHER, label, more.advantage or 1, _noted(), limit=MOST_TIMES)

    if formula.times(Trait.PUSH):
        name = cast.target.name
        yield Offer("push", msg("Push {name} a band away", name=name), 1, _moving(cast, 1))
        yield Offer("pull", msg("Pull {name} a band closer", name=name), 1, _moving(cast, -1))


def _moving(cast: Casting, bands: int) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        now = cast.range if isinstance(cast, Attack) else Range.SHORT
        distance = now.shifted(bands)
        line = msg("Range to {target}: {range}.", target=cast.target.name, range=distance.label)
        return ranges.placed(fight, cast.actor, cast.target, distance).saying(line)

    return apply


def _mishaps(cast: Casting, result: Symbols) -> Iterator[Offer]:
    caster, implement = cast.actor, cast.formula.implement

    def drain(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return taking_strain(fight, caster, _DRAIN * times, roller)

    def backlash(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return dealing(fight, caster, harm.Hit(times, ignores_soak=True), roller)

    def injure(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return injured(fight, caster, roller)

    yield Offer("drain", msg("Suffer 2 strain"), 1, drain, limit=MOST_TIMES, shows=True)
    yield Offer("backlash", msg("Suffer 1 wound"), 1, backlash, limit=MOST_TIMES, shows=True)
    yield Offer("disturb", msg("Setback on this side’s spells"), 1, _disturbing(cast))

    is_aimed = cast.formula.is_aimed
    if result.succeeds and cast.fight.is_running:
        yield Offer(LATE, msg("It takes effect a round late"), 2, _noted())
    if implement:
        label = msg("Damage {implement}", implement=implement.name)
        yield Offer("damage-implement", label, 2, wearing(caster, Weapon(name=implement.name)))
    if result.succeeds and is_aimed:
        yield Offer(STRAY, msg("It affects somebody else too"), 3, _straying(cast, result))

    yield Offer("burn-out", msg("No more spells in this fight"), None, _burning_out(cast))
    if result.succeeds and is_aimed:
        line = msg("The spell goes astray, to {name}.", name=cast.target.name)
        yield Offer(MISDIRECTED, msg("The GM picks the target"), None, _noted(line))
    yield Offer("injury", msg("The caster suffers a critical"), None, injure, wilds=2, shows=True)
    if implement:
        label = msg("Break {implement}", implement=implement.name)
        breaking = wearing(caster, Weapon(name=implement.name), BROKEN)
        yield Offer("break-implement", label, None, breaking, wilds=2)


def _straying(cast: Casting, result: Symbols) -> Apply:
    """An attack's hit on its further target. Any other spell counts that target by itself."""

    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        return strayed(fight, cast, result, roller) if isinstance(cast, SpellAttack) else fight

    return _noted() if cast.bought(LATE) else apply


def _disturbing(cast: Casting) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        status = StatusEffect(
            text=tr("Unsettled magic"),
            rules=(Rule(on=(Group.MAGIC,), do=(Effect(what=Do.SETBACK),)),),
            secret=cast.is_covert,
            lasts=Lasts.NEXT_TURN if fight.is_running else Lasts.CHECK,
            until=until_next_turn(fight, fight.now(cast.actor)) if fight.is_running else None,
        )
        for ally in fight.on(cast.actor.side):
            if is_a_caster(ally.profile):
                fight = affected(fight, ally, status.but(id=new_id()))
                fight = fight.saying(under(ally, status.label))
        return fight

    return apply


def _burning_out(cast: Casting) -> Apply:
    def apply(fight: ResolvedEncounter, times: int, roller: Roller) -> ResolvedEncounter:
        ban = Rule(when=When.ALWAYS, do=(Effect(what=Do.FORBID, of=Ban.SPELLS),))
        status = StatusEffect(
            text=tr("Burnt out"), rules=(ban,), lasts=Lasts.FIGHT, secret=cast.is_covert
        )
        return put_under(fight, cast.actor, status)

    return apply
