"""Reads pools and results as people type them, in letters or in English or Spanish words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from gmtool.core.messages import Message, msg
from gmtool.core.names import fold
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.dice.dice import Die, Symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty, Pool, within_limit
from gmtool.systems.narrative.rules.terms import spellings

MOST_SYMBOLS = 99

LETTERS = dict(zip(Die, "ygbrpkw", strict=True))

_DIE_WORDS = {
    Die.PROFICIENCY: "yellow amarillo amarilla proficiency pericia",
    Die.ABILITY: "green verde ability capacidad",
    Die.BOOST: "blue azul boost beneficio",
    Die.CHALLENGE: "red rojo roja challenge desafio",
    Die.DIFFICULTY: "purple morado morada purpura violeta lila difficulty dificultad",
    Die.SETBACK: "black negro negra setback complicacion",
    Die.FORCE: "white blanco blanca force fuerza",
}
_SYMBOL_WORDS = {
    "triumph": "triumph triunfo tri",
    "success": "success exito suc succ",
    "advantage": "advantage ventaja adv",
    "despair": "despair desesperacion des",
    "failure": "failure fallo fracaso fail",
    "threat": "threat amenaza thr am",
    "light": "light luminoso luz",
    "dark": "dark oscuro",
    "blank": "blank nothing none nada blanco",
}
_SYMBOL_LETTERS = {"tr": "triumph", "th": "threat", "x": "triumph", "s": "success", "e": "success"}
_SYMBOL_LETTERS |= {"a": "advantage", "v": "advantage", "d": "despair", "f": "failure"}
_SYMBOL_LETTERS |= {"t": "threat", "l": "light", "o": "dark"}

_NUMBER_WORDS = (
    "one un uno una",
    "two dos",
    "three tres",
    "four cuatro",
    "five cinco",
    "six seis",
)
_NUMBERS = {word: count for count, row in enumerate(_NUMBER_WORDS, 1) for word in row.split()}
_FILLERS = {"and", "vs", "die", "dice", "dado", "dados", "de", "contra", "side", "lado", "net"}

_TOKEN = re.compile(r"\d+|[^\W\d_]+|[^\s,;+×*:·/]")
_DIE_NOTE = re.compile(r"\(d\d+[^()]*\)")


def _index(words: dict[str, str]) -> dict[str, str]:
    return {
        word + ending: name
        for name, row in words.items()
        for word in row.split()
        for ending in ("", "s", "es")
    }


_DICE = _index({die.value: words for die, words in _DIE_WORDS.items()})
_SYMBOLS = _index(_SYMBOL_WORDS)


def read_pool(text: str) -> Pool:
    """Parses a pool: `yygpp`, `2y1g2p`, `2 green 1 yellow`, `2 verdes` or `yyg hard`."""
    letters = {letter: die.value for die, letter in LETTERS.items()}
    named = {word: Difficulty(key) for word, key in spellings("difficulty").items()}

    # "Hard difficulty" is one thing, and so is "dificultad media".
    levels = rf"(?:dificultad )?\b({'|'.join(named)})\b(?: difficulty)?"
    written = _DIE_NOTE.sub(" ", fold(text))
    spelled = re.sub(levels, lambda match: f" {named[match[1]].pool.difficulty}p ", written)
    return within_limit(Pool(**_count(spelled, _DICE, letters, _not_a_die)))


def read_dice(text: str) -> Pool:
    """Like `read_pool`, for a pool that is about to be rolled and so needs a die."""
    pool = read_pool(text)
    if pool.size == 0:
        raise Refused(
            msg("The pool has no dice. Write some, such as “yygpp” or “2 green 1 yellow”.")
        )
    return pool


def write_pool(pool: Pool) -> str:
    return "".join(f"{pool.number_of(die)}{LETTERS[die]}" for die in Die if pool.number_of(die))


def read_symbols(text: str) -> Symbols:
    """Parses a result: `2s 1a`, `ssa`, `2 éxitos, 1 amenaza`, or `0` for no symbols."""
    folded = fold(text).rstrip(".")
    if not folded:
        raise Refused(msg("Type what the dice show, such as “2s 1a”, or “0” for nothing."))
    if folded in ("0", "-"):
        return Symbols()

    counts = _count(folded, _SYMBOLS, _SYMBOL_LETTERS, _not_a_symbol)
    counts.pop("blank", None)
    if max(counts.values(), default=0) > MOST_SYMBOLS:
        raise Refused(msg("No roll shows more than {most} of a symbol.", most=MOST_SYMBOLS))
    return Symbols(**counts)


def write_symbols(symbols: Symbols) -> str:
    return " ".join(f"{count} {name}" for name, count in symbols._asdict().items() if count) or "0"


def _count(
    text: str, words: dict[str, str], letters: dict[str, str], unreadable: Callable[[str], Message]
) -> Counter[str]:
    counts: Counter[str] = Counter()
    tokens = _TOKEN.findall(text)
    number: int | None = None

    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        # After a word, "y" is the Spanish "and". Between a number and a word, "x" is "times".
        is_and = token == "y" and bool(after) and (before in words or "y" not in letters)
        is_times = (
            token == "x"
            and number is not None
            and (after in words or (bool(after) and "x" not in letters))
        )
        if token in _FILLERS or is_and or is_times:
            continue

        if token.isdecimal() or token in _NUMBERS:
            if number is not None:
                raise Refused(_dangling(number))
            number = _NUMBERS.get(token) or int(token.lstrip("0")[:9] or 0)
            continue

        for name in _names(token, words, letters, unreadable):
            counts[name] += 1 if number is None else number
            number = None

    if number is not None:
        raise Refused(_dangling(number))
    return counts


def _names(
    token: str, words: dict[str, str], letters: dict[str, str], unreadable: Callable[[str], Message]
) -> Iterator[str]:
    if token in words:
        yield words[token]
        return

    pieces = re.findall("|".join(letters), token)
    if "".join(pieces) != token:
        raise Refused(unreadable(token))
    yield from (letters[piece] for piece in pieces)


def _dangling(number: int) -> Message:
    return msg("The number {number} needs something after it to count.", number=number)


def _not_a_die(token: str) -> Message:
    return msg(
        "“{text}” is not a die. Use colours, or their letters: y yellow, g green, b blue, "
        "r red, p purple, k black, w white.",
        text=token[:40],
    )


def _not_a_symbol(token: str) -> Message:
    return msg(
        "“{text}” is not a symbol. Use words, or s success, a advantage, tr Triumph, "
        "f failure, t threat, d Despair.",
        text=token[:40],
    )
