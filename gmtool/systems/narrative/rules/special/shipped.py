"""The rules that come with gmtool, for talents and qualities. They are mechanics only.

They are found by key or by name whenever a record is read, so nothing stored holds them.
"""

import re
from functools import cache, lru_cache
from itertools import product

from gmtool.core.messages import Term
from gmtool.core.models import Model
from gmtool.core.names import words
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.terms import table

FIGURES = "figures"
"""The file of the talents that change a sheet. The window starts without reading the others."""
FILES = (FIGURES, "checks", "attacks", "defences", "turns")

CHARACTERISTICS = "characteristics"
"""In `Choosing.among`, any characteristic."""

_GRADES = {"improved": "+", "mejorad": "+", "supreme": "++", "suprem": "++"}
_ASIDE = re.compile(r"\s*([^(:]+?)\s*[(:](.*?)\)?\s*")


class Choosing(Model):
    """What the buyer of a talent chooses."""

    among: tuple[str, ...] = ()
    """As in `Rule.on`, or `CHARACTERISTICS`. With none, any skill."""
    count: int = 1
    further: int = 0
    """How many more are chosen with each further rank."""


class KnownTalent(Model):
    """The mechanics of a talent or an ability."""

    id: str
    name: Term
    key: str = ""
    """Its key in OggDude's data."""
    also: tuple[str, ...] = ()
    """Other spellings of its name."""
    misquoted: str = ""
    """Words that mark a catalogue's wrong account of it. Its rules are shown instead."""
    namesake: str = ""
    """Words that mark the text of another ability with the same name."""
    namesake_is: str = ""
    """The key of that ability, if its mechanics are known."""
    choose: Choosing | None = None
    career_skills: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()


class QualityRules(Model):
    """What a quality does on a weapon, and on armour."""

    rules: tuple[Rule, ...] = ()
    armour: tuple[Rule, ...] = ()


@cache
def quality_rules(quality_id: str) -> QualityRules:
    return QualityRules(**table("qualities").get(quality_id, {}))


@lru_cache(maxsize=4096)
def known_talent(name: str, key: str = "", files: tuple[str, ...] = FILES) -> KnownTalent | None:
    """Finds a talent by its key, or by its name in either language, with or without a choice."""
    plain, aside = without_aside(name)
    spellings = (key, _spelling(name), "" if _grade(aside) else _spelling(plain))
    for spelling, file in product(filter(None, spellings), files):
        if found := _index(file).get(spelling):
            return _talent(file, found)
    return None


def lesser_forms(name: str) -> list[KnownTalent]:
    """The known talents that an improved or supreme one builds on."""
    plain = _spelling(name).rstrip("+")
    spellings = (plain + "+" * grade for grade in range(len(_grade(name))))
    return [
        _talent(file, found)
        for spelling, file in product(spellings, FILES)
        if (found := _index(file).get(spelling))
    ]


def known_talents() -> list[KnownTalent]:
    return [_talent(file, key) for file in FILES for key in table(f"talents/{file}")]


def without_aside(name: str) -> tuple[str, str]:
    """Splits a name such as `Smooth Talker (Charm)` into the talent's and what follows it."""
    match = _ASIDE.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


@cache
def _talent(file: str, key: str) -> KnownTalent:
    return KnownTalent(id=key, **table(f"talents/{file}")[key])


@cache
def _index(file: str) -> dict[str, str]:
    return {
        spelling: key
        for key, row in table(f"talents/{file}").items()
        for spelling in (
            row.get("key", key),
            *map(_spelling, (key, *row["name"].values(), *row.get("also", ()))),
        )
    }


def _spelling(name: str) -> str:
    """A name without spaces, so that `Improved Parry` and `Parry (Improved)` come out the same."""
    return "".join(word for word in words(name) if not _grade(word)) + _grade(name)


def _grade(text: str) -> str:
    return "".join(_GRADES.get(word.rstrip("aos"), "") for word in words(text))


@cache
def rule_terms(group: str) -> dict[str, Term]:
    """The words for one part of the vocabulary, such as `when`, by id."""
    return {key: Term(**names) for key, names in table("rule_terms")[group].items()}
