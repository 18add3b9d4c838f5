"""Checks against fear: who must make one, how hard it is, and what its result does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from gmtool.core.actions import View
from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Argument, Message, Term, msg, series
from gmtool.core.models import Model
from gmtool.core.names import fold
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check, calmest_skill
from gmtool.systems.narrative.rules.combat.uses.consequences import Occasion, carried_out
from gmtool.systems.narrative.rules.combat.uses.facts import situation_of
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty, Modifier
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.profiles.checks import Part
from gmtool.systems.narrative.rules.profiles.effects import standard_effects
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.rule_uses import come_up
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Do, Whom
from gmtool.systems.narrative.rules.terms import table, terms

FRIGHTENING = ("fearsome", "terrifying")
"""The known talents whose rank is the difficulty of a check against fear."""

THREATS_TO_STAGGER = 3

_AGAINST_FEAR = "fear"
"""The `say` of the rules that a check against fear takes unasked."""

_STATED = re.compile(r"((?::(?:difficulty|challenge):)+)\W*(?:fear check|tirada de miedo)", re.I)

Sign = Literal["success", "failure", "advantage", "threat", "triumph", "despair"]


class Dread(NamedTuple):
    """How hard a check against fear is."""

    difficulty: Difficulty = Difficulty.AVERAGE
    upgrades: int = 0


class _Row(Model):
    """One line of a rule set's table in `hazards.toml`."""

    on: frozenset[Sign]
    do: tuple[Effect, ...] = ()
    instead: tuple[Effect, ...] = ()
    says: Term | None = None


@cached_by_identity(lambda profile: (profile.talents, profile.abilities), size=512)
def dread_of(profile: Profile) -> Dread | None:
    """The check that somebody causes: by its Fearsome or Terrifying rating, or else its text."""
    levels, found = list(Difficulty), []
    for talent in (*profile.talents, *profile.abilities):
        is_frightening = talent.known_as in FRIGHTENING
        if is_frightening and talent.rank:
            found.append((talent.rank, 0))
        elif stated := _STATED.search(talent.text):
            found.append((stated[1].count(":") // 2, stated[1].count("challenge")))
        elif is_frightening:
            found.append((1, 0))

    if not found:
        return None
    dice, upgrades = max(found)
    return Dread(levels[min(dice, len(levels) - 1)], upgrades)


def dread_called(view: View, name: str) -> Dread | None:
    """The check that the adversary of exactly this name causes, if there is one."""
    found = (found for scope in view.scopes() for found in scope.called(name))
    key = next((found.id for found in found if found.kind == Adversary.kind), None)
    return dread_of(Catalogue(view).complete(view.find_anywhere(Adversary, key))) if key else None


def frightening(
    fight: ResolvedEncounter, victims: Sequence[ResolvedCombatant]
) -> list[tuple[ResolvedCombatant, Dread]]:
    """The foes in sight whom any of these has yet to roll against, the worst first."""
    found = [
        (foe, dread)
        for foe in fight.fighters
        if (dread := dread_of(foe.profile)) and not (foe.is_out or foe.combatant.hidden)
        if any(
            victim.side is not foe.side and not exemption(victim, source_key(foe))
            for victim in victims
        )
    ]
    return sorted(found, key=lambda pair: (-pair[1].difficulty.pool.size, -pair[1].upgrades))


def source_key(source: ResolvedCombatant | str) -> str:
    """What a source of fear is remembered by. Copies of one adversary are a single source."""
    return fold(source if isinstance(source, str) else source.combatant.plain_name or source.name)


def exemption(victim: ResolvedCombatant, source: str) -> Message | None:
    """Why somebody need not roll. A source with no name is always a new one."""
    if victim.is_out:
        return msg("{name} is out of the fight.", name=victim.name)
    if victim.is_barred(Ban.FEAR):
        return msg("{name} knows no fear.", name=victim.name)
    if source in victim.combatant.faced:
        return msg("{name} has already faced this fear.", name=victim.name)
    return None


@dataclass(frozen=True, kw_only=True)
class FearCheck(Check):
    """A check against fear, with the upgrades for a dreaded foe."""

    upgrades: int = 0

    def natural_parts(self) -> list[Part]:
        dreaded = Part("dreaded", msg("A dreaded foe"), Modifier.UPGRADE_DIFFICULTY, self.upgrades)
        return [*super().natural_parts(), *([dreaded] if self.upgrades else [])]


def fear_check(
    fight: ResolvedEncounter, victim: ResolvedCombatant, dread: Dread, *, prepared: bool
) -> FearCheck:
    """The check, with each free rule against fear taken. One who is prepared may use Cool."""
    check = FearCheck(
        fight=fight,
        actor=victim,
        target=victim,
        skill_id=calmest_skill(victim) if prepared else "discipline",
        difficulty=dread.difficulty,
        upgrades=dread.upgrades,
    )
    free = (u for u in check.before if u.rule.say == _AGAINST_FEAR and not u.rule.has_a_price)
    return replace(check, use={use.key: use.most for use in free})


def frightened(
    fight: ResolvedEncounter,
    victim: ResolvedCombatant,
    source: str,
    result: Symbols,
    roller: Roller,
    *,
    staggers: bool = False,
) -> ResolvedEncounter:
    """Carries out the table's rows. With `staggers`, three threats stagger in place of strain."""
    victim = fight.now(victim)
    if source and source not in victim.combatant.faced:
        fight = fight.with_fighters(victim.with_state(faced=(*victim.combatant.faced, source)))

    signs, threats = _signs(result), max(0, -result.net_advantages)
    if fight.wastes_advantage(result):
        signs.remove("advantage")
    rows = [row for row in _rows(fight.rule_set) if row.on <= signs]
    effects = [effect for row in rows for effect in row.do]
    instead = [effect for row in rows for effect in row.instead]
    if staggers and instead and threats >= THREATS_TO_STAGGER:
        effects, threats = effects + instead, threats - THREATS_TO_STAGGER

    def suffered(fight: ResolvedEncounter, some: Iterable[Effect]) -> ResolvedEncounter:
        held = HeldRule(
            Rule(do=tuple(some)), "fear", "fear", terms("hazard")["fear"], ranks=threats
        )
        [use] = come_up(situation_of(fight, fight.now(victim)), [held], owner=victim.id)
        return carried_out(fight, use, Occasion(), roller)

    # The statuses share one line of the log, or a party's roll would fill it.
    statuses = [effect for effect in effects if effect.what is Do.STATUS]
    told = series((*map(_in_words, statuses), *(row.says for row in rows)))
    fight = replace(suffered(fight, statuses), log=fight.log)
    fight = fight.saying(about(victim, told) if told.items else None)
    return suffered(fight, (effect for effect in effects if effect not in statuses))


def _in_words(effect: Effect) -> Argument:
    name = standard_effects()[effect.of].name
    return name if effect.whom is Whom.SELF else msg("its allies are {status}", status=name)


def _signs(result: Symbols) -> set[Sign]:
    shown: dict[Sign, object] = {
        "success": result.succeeds,
        "failure": not result.succeeds,
        "advantage": result.net_advantages > 0,
        "threat": result.net_advantages < 0,
        "triumph": result.triumph,
        "despair": result.despair,
    }
    return {sign for sign, holds in shown.items() if holds}


@cache
def _rows(rule_set: str) -> list[_Row]:
    return [_Row(**row) for row in table("hazards")["fear"][rule_set]]
