"""Narrative rolls and odds as `roll` and `odds` report them."""

from fractions import Fraction
from typing import Any

from gmtool.core.dice import Chance, Odds, Rolled
from gmtool.core.messages import Argument, msg, series
from gmtool.core.roller import Roller
from gmtool.systems.narrative.rules.dice import dice
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.notation import read_dice, write_pool
from gmtool.systems.narrative.rules.dice.odds import (
    Summary,
    at_least,
    joint,
    spread,
    summary,
    ways_to_roll,
)
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.text import wording

_KEYS = ("successes", "advantages", "triumphs", "despairs")


def roll(text: str, roller: Roller) -> Rolled:
    pool = read_dice(text)
    faces = dice.roll(pool.dice(), roller)
    symbols = dice.shown(faces)

    shown = [{"die": face.die.value, "symbols": face.symbols.names()} for face in faces]
    return Rolled(
        _echo(pool),
        wording.faces(faces),
        wording.verdict(symbols, is_check=pool.is_check),
        as_json(pool, symbols) | {"faces": shown},
    )


def as_json(pool: Pool, symbols: Symbols) -> dict[str, Any]:
    net = (symbols.net_successes, symbols.net_advantages, symbols.triumph, symbols.despair)
    pips = {"light": symbols.light, "dark": symbols.dark} if pool.force else {}
    return {"pool": write_pool(pool), **dict(zip(_KEYS, net, strict=True)), **pips}


def odds(text: str) -> Odds:
    pool = read_dice(text)
    every = (*chances(summary(pool)), *force_chances(pool))
    return Odds(_echo(pool), every, {"pool": write_pool(pool)})


def chances(exact: Summary) -> tuple[Chance, ...]:
    return (
        Chance("success", msg("success"), exact.success),
        Chance("advantage", msg("advantage"), exact.advantage),
        Chance("threat", msg("threat"), exact.threat),
        Chance("triumph", msg("Triumph"), exact.triumph),
        Chance("despair", msg("Despair"), exact.despair),
    )


def force_chances(pool: Pool) -> tuple[Chance, ...]:
    if not pool.force:
        return ()

    force = Pool(force=pool.force)
    return (
        Chance("light", msg("light side"), at_least(spread(force, lambda face: face.light), 1)),
        Chance("dark", msg("dark side"), at_least(spread(force, lambda face: face.dark), 1)),
    )


def outcomes(text: str) -> list[tuple[dict[str, int], Fraction]]:
    pool = read_dice(text)
    total = ways_to_roll(pool)
    return [
        (dict(zip(_KEYS, key, strict=True)), Fraction(ways, total))
        for key, ways in sorted(joint(pool).items())
    ]


def _echo(pool: Pool) -> Argument:
    return series((wording.dice(pool), wording.pool_in_words(pool)), "  ")
