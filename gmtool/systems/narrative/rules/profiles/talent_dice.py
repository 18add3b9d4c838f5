"""Finds, in a talent that is only prose, the dice that it may bring to a roll.

The reading is a guess from its words, in English or Spanish, so what it finds is only ever offered
as a toggle.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from gmtool.core.names import fold, words
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Modifier
from gmtool.systems.narrative.rules.profiles.perks import DiceRule, Feature
from gmtool.systems.narrative.rules.profiles.skills import skill_spellings
from gmtool.systems.narrative.rules.profiles.talents import Talent

_SENTENCE = re.compile(r"(?<=[.;])\s+|\n")
_DICE = re.compile(r"((?::(?:boost|setback): ?)+)|\{ranks?\|(boost|setback)\}")
_REMOVES = re.compile(r"\b(remov|ignor|quita|elimin|retira)")
_UPGRADES = re.compile(r"\b(upgrad|mejora)\w*((?: \w+){0,4})")
_EASES = re.compile(r"\b(decreas|reduc)\w* (the |la )?(difficulty|dificultad)")
_PER_RANK = re.compile(r"\b(ranks?|rangos?)\b")
_AGAINST = re.compile(
    r"\b(incoming|targeted|(targeting|against) (the|this|your) (character|target)\b"
    r"|(targeting|against) (them|him|her|you)\b|contra (el|este|tu) personaje|que recib)"
)
_CHECK = re.compile(r"\b(checks?|rolls?|tiradas?|pruebas?)\b")
_RANGED = ("ranged", "ranged_light", "ranged_heavy", "gunnery")
_MELEE = ("brawl", "melee", "melee_light", "melee_heavy", "lightsaber")
_WAYS_TO_FIGHT = (
    (re.compile(r"\b(ranged (combat|attack)|ataques? a distancia)"), _RANGED),
    (re.compile(r"\b(melee (combat|attack)|ataques? cuerpo a cuerpo)"), _MELEE),
)
_KINDS_OF_CHECK = (
    (
        re.compile(r"\b(combat (skill )?check|attacks?\b|tiradas? de combate|ataques?\b)"),
        ("combat",),
    ),
    (re.compile(r"\bsocial"), ("charm", "coercion", "deception", "leadership", "negotiation")),
    (re.compile(r"\b(initiative|iniciativa)"), ("cool", "vigilance")),
)


def dice_rules(feature: Feature) -> tuple[DiceRule, ...]:
    """A feature's dice rules: those of its perks, or else those guessed from its text.

    The text of a talent that the rules know by name is not read, or it would count twice.
    """
    is_known = isinstance(feature, Talent) and feature.known_as is not None
    return feature.perks.dice or (() if is_known else _read(feature.text))


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[DiceRule, ...]:
    rules = (rule for sentence in _SENTENCE.split(text) for rule in _in_sentence(sentence, text))
    return tuple(dict.fromkeys(rules))


def _in_sentence(sentence: str, text: str) -> Iterator[DiceRule]:
    plain = " ".join(words(_DICE.sub(" ", sentence)))
    against = bool(_AGAINST.search(plain))
    on = _checks_named(plain)
    if not (on or against or _CHECK.search(plain)):
        return

    once = not _PER_RANK.search(fold(text))
    offer = partial(DiceRule, on=on, optional=True, once=once, against=against)
    for dice in _DICE.finditer(sentence):
        die = Modifier.BOOST if "boost" in dice[0] else Modifier.SETBACK
        count = min(max(1, dice[0].count(f":{die}:")), MOST_DICE)
        lead = fold(sentence[: dice.start()]).rpartition("add ")[2]
        yield offer(gives=die, amount=-count if _REMOVES.search(lead) else count)

    if upgrade := _UPGRADES.search(plain):
        is_difficulty = against or "diffic" in upgrade[2] or "dificul" in upgrade[2]
        yield offer(gives=Modifier.UPGRADE_DIFFICULTY if is_difficulty else Modifier.UPGRADE)
    if _EASES.search(plain):
        yield offer(gives=Modifier.DIFFICULTY, amount=-1)


def _checks_named(plain: str) -> tuple[str, ...]:
    for pattern, skills in _WAYS_TO_FIGHT:
        if pattern.search(plain):
            return skills

    padded = f"_{plain.replace(' ', '_')}_"
    named = [key for name, key in skill_spellings().items() if f"_{name}_" in padded]
    general = (skills for pattern, skills in _KINDS_OF_CHECK if pattern.search(plain))
    return tuple(dict.fromkeys(named)) or next(general, ())
