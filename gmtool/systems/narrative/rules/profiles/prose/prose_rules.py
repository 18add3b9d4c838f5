"""Finds, in a talent that is only prose, the dice that it may bring and the moment when it matters.

The reading is a guess from its words, in English or Spanish, so what it finds is only ever an offer
or a reminder. A wrong offer is worse than none: where it is unsure of whose dice they are, of how
many or of what they cost, it offers nothing.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmtool.core.names import words
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE
from gmtool.systems.narrative.rules.profiles.prose.prose_checks import (
    checks_made_on_it,
    checks_named,
)
from gmtool.systems.narrative.rules.profiles.skills import Group
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.special.rules import MOST_RULES, Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Checks, Do, Limit, Need, Per, When

_SENTENCE = re.compile(r"(?<=[.;])\s+|\n")
_CLAUSE = re.compile(
    r",? (?:but|pero) |,? (?:and|y) (?=(?:adds?|upgrades?|removes?|suffers?|may|añade|quita) |:)"
)
_DICE = re.compile(r"((?::(?:boost|setback): ?)+)|\{ranks?\|(boost|setback)\}")
_ASIDES = re.compile(r"\((?![A-Z])[^)]*\)|instead of adding :\w+:|to a maximum of (:\w+:)+")
_SYMBOL = re.compile(r":(advantage|threat|triumph|despair|success|pip):")

# The patterns from here on read plain words, in which a run of dice is a word such as `boost2`.
_CHANGE = re.compile(
    r"\b(?P<die>boost|setback)(?P<count>\d+)\b|\b(?P<upgrade>upgrades?|mejora)\b"
    r"|\b(?P<ease>decreases?|reduces?) (the |la )?(difficulty|dificultad)"
)
_UNSURE = re.compile(
    r"\b((do|does|is) not (add|need|upgrad)|no (se )?anad|re ?roll|included in|dice pool you"
    r"|equal|for (each|every)|that many|number of times|por cada|igual|mass combat|ranks in"
    r"|(ship|starship|vehicle|nave)\b|all setback|to add \d|gm would"
    r"|bonded|next \w+ \w+ to|instead|additional|fail|permanent"
    r"|(if|upon) (the check (is )?)?succe|s owner|(of|by) \w+( \w+)? to (average|easy)|s check to"
    r"|provides assistance|such checks|this check|someone else|non owners|onlookers)"
)
_COSTS_MORE = re.compile(
    r"\b(action|man(o)?euv|spend|accion|maniobra|gasta|system to"
    r"|(make|perform) an? (easy|average|hard|daunting|formidable))"
)
_STRAIN = re.compile(r"\b(?:suffer|suffering|sufr\w+) (\d|one) (?:strain|de tension)")
_LIMITS = {
    Limit.ROUND: re.compile(r"\b(once (per|a|each) round|una vez por asalto)"),
    Limit.FIGHT: re.compile(r"\b(once (per|an|each) encounter|una vez por encuentro)"),
    Limit.SESSION: re.compile(r"\b(once (per|a|each) (game )?session|una vez por sesion)"),
}
_TIMES = re.compile(r"\b(?:(twice|dos veces|by (?:two|2))|three times|tres veces|by (?:three|3))\b")
_PER_RANK = re.compile(r"\b((per|each) rank|por (cada )?rango|cada rango|ranks times)\b")
_REMOVES = re.compile(r"\b(remov|ignor|quita|elimin|retira)\w*( \w+){0,2} $")

_AT_ITS_OWNER = re.compile(
    r"\b(incoming|targeted|attackers|que recib|contra (el|este|tu) personaje"
    r"|(targeting|against) ((the|this|your) character|this target|him|her|you|it)\b)"
)
_AT_SOMEBODY = re.compile(r"\b(targeting|targets|against|to influence|to affect a|contra)\b")
_ITS_OWN = re.compile(
    r"\b((they|he|she|it)( re required to)? makes?|suffers? (setback|boost)|when making"
    r"|(your|the) character (adds|upgrades)|wearer suffers|sufre setback)"
)
_ALLIES = re.compile(
    r"\b(all(y|ies|ied)|friendly|minions?|aliad[oa]s?|esbirros?|subordina[td]\w+)\b"
)
_IN_ITS_SIGHT = re.compile(r"\b(in (\w+ ){1,3}s presence|when they can see)\b")
_OTHERS = re.compile(
    r"\b(others|other characters?|all other|opponents?|opposing|enem(y|ies)|oponentes|enemigos"
    r"|targets? (adds?|must|decreases|is)|affected \w+|the next \w+( \w+){0,3} to attack"
    r"|characters (add|making|trying|ensnared)|(that|any|resting) characters?|a character within"
    r"|victim|searchers|riders?|jinetes?|beasts? (may|gain)|(checks?|of) (of )?the target s)\b"
)
_SUBJECT = re.compile(r"\w+ (adds|gains) $")
_CONDITION = re.compile(
    r"\b(if|when\w*|while|unless|after|against|targeting|due to|si|cuando|mientras)\b"
)
_REACH = re.compile(r"\b(?:with)?in (short|medium|long) range")
_CHECK = re.compile(r"\b(checks?|rolls?|tiradas?|pruebas?)\b")
_PURPOSE = re.compile(
    r"\b(checks?|rolls?) ((is being )?made |they make )?(to|for|involving)\b|\btiradas? para"
)

_STRUCK = re.compile(r"\b(when (struck|hit)|(is|be|being) hit|suffers? a hit|al recibir)\b")
_CRITICAL = re.compile(r"\b(critical injur|heridas? critica)")
_SUFFERS = re.compile(r"\b(suffer|receiv|sufr|recib)")
_TURN = re.compile(
    r"\b(action|(?<!aim )man(o)?euv|incidental|once (per|a|an|each)\b"
    r"|accion|maniobra|actividad menor|una vez)"
)


@lru_cache(maxsize=1024)
def dice_in(text: str) -> tuple[Rule, ...]:
    """The offers of dice that a text seems to make: to its owner, against it, or to its allies."""
    rules = (rule for sentence in _SENTENCE.split(text) for rule in _in_sentence(sentence))
    return tuple(dict.fromkeys(rules))[:MOST_RULES]


@lru_cache(maxsize=1024)
def reminder_in(text: str) -> tuple[Rule, ...]:
    """A reminder at the moment that a text seems to speak of, if it speaks of one."""
    plain = " ".join(words(text))
    on = checks_named(plain)
    attacks = tuple(name for name in on if name in (Checks.MELEE, Checks.RANGED))

    if _STRUCK.search(plain):
        return (Rule(when=When.STRUCK, on=attacks),)
    if _AT_ITS_OWNER.search(plain):
        return (Rule(when=When.TARGETED, on=on),)
    if _TURN.search(plain):
        return (Rule(when=When.TURN),)
    if critical := _CRITICAL.search(plain):
        is_suffered = _SUFFERS.search(plain[: critical.start()][-20:])
        return (Rule(when=When.CRITICAL, needs=(Need.SUFFERED,) if is_suffered else ()),)
    return (Rule(on=on),) if on else ()


def _in_sentence(sentence: str) -> Iterator[Rule]:
    whole = _plain(sentence)
    if "included in" in whole:
        return

    strain = _STRAIN.search(whole)
    price = Rule(
        optional=True,
        strain=int(strain[1].replace("one", "1")) if strain else 0,
        limit=next((limit for limit, said in _LIMITS.items() if said.search(whole)), None),
    )

    people = ""
    for clause in _CLAUSE.split(_ASIDES.sub(" ", sentence)):
        plain = _plain(clause)
        if _COSTS_MORE.search(plain) or _SYMBOL.search(clause):
            return

        people += f"{_without_conditions(clause)} "
        is_ranked = "{rank" in clause or _PER_RANK.search(plain)
        for change in () if _UNSURE.search(plain) else _CHANGE.finditer(plain):
            effect = _effect(change).but(per=Per.RANKS if is_ranked else "")
            if rule := _for_whom(price.but(do=(effect,)), change, people):
                yield rule


def _without_conditions(clause: str) -> str:
    """The main part of a clause. Somebody who is named only in a condition gets no dice."""
    kept = ""
    for part in clause.split(","):
        main, *condition = _CONDITION.split(_plain(part))
        kept += f"{main} "
        if condition and _CHANGE.search(kept):
            break
    return kept


def _plain(text: str) -> str:
    def counted(dice: re.Match[str]) -> str:
        die = Do.BOOST if "boost" in dice[0] else Do.SETBACK
        return f" {die}{min(max(1, dice[0].count(f':{die}:')), MOST_DICE)} "

    return " ".join(words(_DICE.sub(counted, text)))


def _effect(change: re.Match[str]) -> Effect:
    before, after = change.string[: change.start()], change.string[change.end() :]
    if change["die"]:
        count = min(int(change["count"][:3]), MOST_DICE) or 1
        return Effect(what=Do(change["die"]), amount=-count if _REMOVES.search(before) else count)

    times = _TIMES.search(after)
    amount = 1 if times is None else 2 if times[1] else 3
    if change["ease"]:
        floor = "easy" if "minimum of easy" in after else ""
        return Effect(what=Do.DIFFICULTY, amount=-amount, of=floor)
    is_difficulty = re.match(r"( the| its| la)? diff?icult", after)
    return Effect(what=Do.UPGRADE_DIFFICULTY if is_difficulty else Do.UPGRADE, amount=amount)


def _for_whom(rule: Rule, change: re.Match[str], people: str) -> Rule | None:
    """Says on whose checks some dice go, and on which. Without a sure answer, it gives None."""
    plain, effect = change.string, rule.do[0]
    lead = plain[: change.start()]
    on = checks_named(plain[change.start() :]) or checks_named(lead * ("rank in" not in lead))
    hinders = effect.what in (Do.SETBACK, Do.UPGRADE_DIFFICULTY) and effect.amount > 0
    is_its_own = _ITS_OWN.search(plain) and "checks made to" not in lead and lead != "suffer "

    if _AT_ITS_OWNER.search(plain) and not is_its_own:
        return rule.but(when=When.TARGETED, on=on or (Group.COMBAT,))
    if not (on or _CHECK.search(plain)):
        return None

    is_a_task = _PURPOSE.search(plain)
    if hinders and not is_its_own:
        against = checks_made_on_it(plain) or (on if _AT_SOMEBODY.search(plain) else ())
        if against:
            return rule.but(when=When.TARGETED, on=against)
        if is_a_task or lead == "suffer " or _AT_SOMEBODY.search(plain):
            return None

    if _ALLIES.search(people) or _IN_ITS_SIGHT.search(plain):
        reach = _REACH.search(plain)
        lent = rule.but(on=on, for_allies=True, reach=Range(reach[1]) if reach else None)
        return None if hinders or " to attack" in people else lent

    # "Upgrade checks targeting a trooper" does not say who makes them.
    is_unowned = "targeting" in plain and not _SUBJECT.search(lead)
    if is_unowned or _OTHERS.search(people):
        return None
    return rule.but(on=on or ((Group.GENERAL, Group.KNOWLEDGE) if is_a_task else ()))
