"""Reads an adversary's gear, which is prose, as things and money."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from gmtool.core.names import capital, fold, slug, words
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.weapons import Weapon

_LONGEST_NAME = 60
_NUMBER_WORDS = {
    word: count
    for spelt in (
        "one two three four five six seven eight nine ten",
        "un dos tres cuatro cinco seis siete ocho nueve diez",
    )
    for count, word in enumerate(spelt.split(), start=1)
} | {"a": 1, "an": 1, "una": 1}
_NOTHING = frozenset({"", "none", "nothing", "n_a", "nada", "ninguno"})
_COINS = r"cr[eé]ditos?|credits?|cr|coins?|monedas?|silver|gold|currency"
_UNITS = r"m|ft|cm|km|kg|l|met(?:re|er|ro)s?|feet|foot|pies|lit(?:re|er|ro)s?|days?|d[ií]as?|weeks?"

_MARKS = re.compile(r"^(?:[-*•]\s+|(?:and|y)\s+)+|\*\*|[.\s]+$", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"(\d{{1,3}}|[^\W\d]+)\s*[x×]?\s+(?!(?:{_UNITS})\b)(\D.*)", re.IGNORECASE
)
_COUNT_LAST = re.compile(r"(.*\S)(?:\s*×|\s+x)\s?(\d{1,3})", re.IGNORECASE)
_HEADING = re.compile(r"^\W*(?:gear|equipment|armou?r|equipo|armadura)\W*:\W*\s", re.IGNORECASE)
_EXPLAINED = re.compile(r"(?<![:\w])(\w+): (.+?)\.?(?=(?<=\.),|, [A-ZÁÉÍÓÚ]|$)")
_WORTH = re.compile(r"\b(?:worth|valued|valor|vale|valorad[oa]s?)\b", re.IGNORECASE)
_SENTENCE = re.compile(
    r"^(?:as|but|como|pero)\s|\w\s(?:may|must|has|carries|puede|debe|tiene|lleva)\s", re.IGNORECASE
)
_SOAK = "soak|protecci[oó]n"
_DEFENCE = r"(?<!melee )(?<!ranged )defen[cs][ea](?! (?:a distancia|cuerpo))"


@dataclass(frozen=True)
class Mention:
    """One thing that a text of gear names."""

    name: str
    count: int
    aside: str
    """What stands in brackets after it."""
    price: int = 0

    @property
    def soak(self) -> int:
        return _figure(_SOAK, self.aside)

    @property
    def defence(self) -> int:
        return _figure(_DEFENCE, self.aside)


@lru_cache(maxsize=8192)
def plain_name(name: str) -> str:
    """A name without what spelling varies: case, spaces, plurals and the British "our"."""
    stems = (re.sub("e?s$|e$", "", word.replace("knives", "knife")) for word in words(name))
    return "".join(stems).replace("our", "or")


def names_of(weapon: Weapon) -> set[str]:
    """The plain names under which gear may list a weapon. "Spears" counts "Spear (thrown)"."""
    short = weapon.name.partition("(")[0] if weapon.is_thrown_once else weapon.name
    return {plain_name(weapon.name), plain_name(short)}


def count_carried(profile: Profile, weapon: Weapon) -> int:
    """How many of a weapon somebody has. An adversary's gear may say more than its weapon does."""
    if not (weapon.count and isinstance(profile, Adversary)):
        return weapon.count

    counts = _counts(profile.gear)
    return max(weapon.count, *(counts.get(name, 0) for name in names_of(weapon)))


@lru_cache(maxsize=256)
def _counts(text: str) -> dict[str, int]:
    return {plain_name(mention.name): mention.count for mention in map(_mention, _pieces(text))}


def read_gear(text: str, money: str) -> tuple[list[Mention], int]:
    """The things in a text, and its money. Of a range such as 200-400, that is the lower sum."""
    number = r"\d{1,3}(?:[.,\u00a0 ]\d{3}){1,2}|\d{1,9}"
    sums = re.compile(
        rf"(?<![\d.,])({number})(?:\s*[-–]\s*(?:{number}))?\s*(?:{re.escape(money)}|{_COINS})(?!\w)",
        re.IGNORECASE,
    )

    mentions, found = [], 0
    for piece in _pieces(text):
        match = sums.search(piece)
        amount = int(re.sub(r"\D", "", match[1])) if match else 0
        is_a_price = _WORTH.search(piece) is not None
        if match and not is_a_price and _is_cash(piece, match):
            found += amount
        elif not _SENTENCE.search(piece.partition("(")[0]):
            mentions.append(replace(_mention(piece), price=amount * is_a_price))
    return mentions, found


def _is_cash(piece: str, match: re.Match[str]) -> bool:
    """Whether a sum is what a piece is about, and not a remark in its brackets."""
    aside = piece.partition("(")[2]
    return match[0] not in aside or aside.rstrip(")").strip() == match[0]


def _pieces(text: str) -> Iterator[str]:
    """Splits at commas, semicolons and line ends, but not within brackets or numbers."""
    for line in map(_with_brackets, text.splitlines()):
        depth = start = 0
        for mark in re.finditer(r"[();]|,(?!\d{3})|(?<!\d),|$", line):
            depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
            if not mark[0] or (mark[0] in ",;" and not depth):
                piece, start = _MARKS.sub("", line[start : mark.start()].strip()), mark.end()
                if slug(piece) not in _NOTHING:
                    yield " ".join(piece.split())


def _with_brackets(line: str) -> str:
    """Rewrites "Coat: +1 soak, warm., Lamp" as "Coat (+1 soak, warm), Lamp"."""

    def bracketed(match: re.Match[str]) -> str:
        is_in_brackets = line.count("(", 0, match.start()) > line.count(")", 0, match.start())
        return match[0] if is_in_brackets else f"{match[1]} ({match[2]})"

    line = _HEADING.sub("", line)
    return _EXPLAINED.sub(bracketed, line)


def _mention(piece: str) -> Mention:
    count = 1
    if last := _COUNT_LAST.fullmatch(piece):
        piece, count = last[1], int(last[2])

    name, _, aside = piece.partition("(")
    name, aside = name.strip() or piece, aside.strip().removesuffix(")")
    first = _COUNT_FIRST.fullmatch(name)
    if first and (first[1].isdecimal() or fold(first[1]) in _NUMBER_WORDS):
        name, count = first[2], _NUMBER_WORDS.get(fold(first[1])) or int(first[1])
    elif aside.isdecimal() and len(aside) <= 3:
        count, aside = int(aside), ""

    if len(name) > _LONGEST_NAME:
        name, aside = f"{name[: _LONGEST_NAME - 1].rstrip()}…", piece
    return Mention(capital(name), count, aside)


def _figure(word: str, text: str) -> int:
    pattern = rf"(?<![\d-])(\d{{1,2}})\s*(?:de\s+)?(?:{word})|(?:{word})\s*:?\s*\+?(\d{{1,2}})"
    match = re.search(pattern, text, re.IGNORECASE)
    return int(match[1] or match[2]) if match else 0
