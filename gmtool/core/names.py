"""Matches, sorts and numbers names, ignoring case and accents."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from gmtool.core.messages import Argument, first_few, msg, series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import NotFound, Refused
from gmtool.core.translation import LANGUAGES, language, template

# Letters that Unicode does not split into a base and an accent, and look-alike punctuation.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_PLAIN |= {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "\u00ad": ""}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[^\W_]+")
_COUNTED = re.compile(
    r"\s*(?:(\d{1,2})[x×]?\s+)?(.*?)(?:\s*(?::|×|\sx)\s*(\d{1,2}))?\s*", re.DOTALL
)
_MOST_CANDIDATES = 8


class Named(Protocol):
    """Anything that has an id and a name."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class _Titled(NamedTuple):
    id: str
    name: str


N = TypeVar("N", bound=Named)


def _plain_letter(match: re.Match[str]) -> str:
    letter = match[0]
    return "" if unicodedata.combining(letter) else _PLAIN.get(letter, letter)


def fold(text: str) -> str:
    """Returns text in lower case, without accents, and with single spaces."""
    if text.isascii():
        return " ".join(text.lower().split())

    split = unicodedata.normalize("NFKD", text).casefold()
    return " ".join(_NOT_ASCII.sub(_plain_letter, split).split())


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


@lru_cache(maxsize=16384)
def slug(text: str) -> str:
    """Turns a name into an identifier: `Ranged (Light)` becomes `ranged_light`."""
    return "_".join(words(text))


def resolve(query: str, candidates: Sequence[N], what: Argument) -> N:
    """Finds the one candidate that a query means: by id, by name, or by words of its name."""
    folded, phrase = fold(query), f"_{slug(query)}_"
    found = (
        [candidate for candidate in candidates if candidate.id == query]
        or [candidate for candidate in candidates if candidate.name == query]
        or [candidate for candidate in candidates if fold(candidate.name) == folded]
        or [
            candidate
            for candidate in candidates
            if phrase != "__" and phrase in f"_{slug(candidate.name)}_"
        ]
    )
    if not found:
        raise unknown(query, [candidate.name for candidate in candidates], what)
    if len(found) == 1:
        return found[0]

    names = [match.name for match in found]
    listed = [
        match.name if names.count(match.name) == 1 else f"{match.name} ({match.id})"
        for match in found
    ]
    raise Refused(
        msg(
            "“{name}” could mean any of these: {candidates}. Give the whole name or the id.",
            name=query,
            candidates=first_few(listed, _MOST_CANDIDATES),
        )
    )


def unknown(query: str, known: Iterable[str], what: Argument) -> NotFound:
    """Builds the refusal for a name that matches nothing, suggesting the nearest names."""
    from rapidfuzz import fuzz, process

    names = list(dict.fromkeys(known))
    near = process.extract(query, names, scorer=fuzz.WRatio, processor=fold, score_cutoff=70)
    missing = msg("“{name}” was not found among the {what}.", name=query, what=what)

    if near:
        nearest = series(name for name, _, _ in near[:3])
        return NotFound(msg("{missing} Did you mean {names}?", missing=missing, names=nearest))
    if names:
        choices = first_few(names, _MOST_CANDIDATES)
        return NotFound(msg("{missing} These exist: {names}.", missing=missing, names=choices))
    return NotFound(missing)


def resolve_title(query: str, titles: Mapping[str, str], what: Argument) -> str:
    """Finds the id that a query means, by the id itself or its title in either language."""

    def named(code: str) -> list[_Titled]:
        return [_Titled(key, template(title, code=code)) for key, title in titles.items()]

    for key in titles:
        if slug(query) in (
            slug(template(key.capitalize(), code=language)) for language in LANGUAGES
        ):
            return key
    try:
        return resolve(query, named(language()), what).id
    except NotFound:
        for code in LANGUAGES:
            with suppress(NotFound):
                return resolve(query, named(code), what).id
        raise


def unused(name: str, taken: Collection[str]) -> str:
    """Returns the name if it is free, or else adds the lowest free number: `Guard 2`."""
    folded = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = f"{name[: LONGEST_NAME - 6]} {number}"
    return candidate


@lru_cache(maxsize=16384)
def sort_name(name: str) -> str:
    """Returns a sort key that puts `Guard 2` before `Guard 10`, and `“Doc”` under D."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), " ".join(words(name)))


def name_and_count(text: str) -> tuple[str, int | None]:
    """Splits `4 guards`, `guards x4` or `guards:4` into a name and a count."""
    match = _COUNTED.fullmatch(text)
    assert match is not None
    count = match[1] or match[3]
    return match[2], int(count) if count else None


def singular(name: str) -> str:
    """Strips plural endings, roughly but well enough to search by."""
    return re.sub(r"e?s\b", "", name)


def capital(name: object) -> str:
    """Returns a text with a capital first letter. Unlike `str.capitalize`, it leaves the rest."""
    text = str(name)
    return text[:1].upper() + text[1:]
