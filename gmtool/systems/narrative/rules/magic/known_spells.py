"""The spells that come with gmtool, whose mechanics an imported spell gets by its name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from gmtool.core.game_data import in_one_language
from gmtool.core.names import slug
from gmtool.core.translation import language
from gmtool.systems.narrative.rules.profiles.spells import Addition, Does, Spell
from gmtool.systems.narrative.rules.terms import table

_MECHANICS = {"key", "also", "trait", "advantage", "qualities", "rated", "critical"}


def known_spells() -> Mapping[str, Spell]:
    """The spells by key, in the reader's language."""
    return _in_language(language())


def known_key(name: str) -> str | None:
    """The key of the known spell that has this key, or this name in either language."""
    return _spellings().get(slug(name))


def more_skills(spell: Spell) -> tuple[str, ...]:
    """The skills of other settings that cast a spell too, such as Runes."""
    return tuple(table("spells").get(spell.key, {}).get("more_skills", ()))


def with_mechanics(spell: Spell) -> Spell:
    """A spell with whatever it leaves unsaid taken from its known namesake.

    One that has none lasts on its targets if it needs concentration, and is otherwise only told.
    """
    key = known_key(spell.key) or known_key(spell.name)
    if key is None:
        usual = Does.AID if spell.concentration else Does.STORY
        additions = tuple(_as_known(addition, _common()) for addition in spell.additions)
        return spell.but(does=spell.does or usual, additions=additions)

    known = known_spells()[key]
    return spell.but(
        key=key,
        does=spell.does or known.does,
        grows_every=spell.grows_every or known.grows_every,
        rules=known.rules if spell.rules is None else spell.rules,
        additions=tuple(_as_known(addition, known) for addition in spell.additions),
    )


def in_the_readers_words(spell: Spell) -> Spell:
    """Renames a book's spell and its additions, if the book names it in the other language."""
    known = known_spells().get(spell.key)
    if known is None or spell.name == known.name or known_key(spell.name) != spell.key:
        return spell

    def renamed(addition: Addition) -> Addition:
        namesake = known.addition(addition.name)
        return addition.but(name=namesake.name) if namesake else addition

    return spell.but(name=known.name, additions=tuple(map(renamed, spell.additions)))


def _common() -> Spell:
    """A spell whose additions, Range and Targets, suit any other."""
    return known_spells()["dispel"]


def _as_known(addition: Addition, spell: Spell) -> Addition:
    known = spell.addition(addition.name) or spell.addition(addition.ref)
    if known is None:
        return addition
    return addition.but(
        **{name: getattr(known, name) for name in _MECHANICS},
        repeats=addition.repeats or known.repeats,
        rules=known.rules if addition.rules is None else addition.rules,
    )


@cache
def _in_language(code: str) -> dict[str, Spell]:
    def addition(row: dict[str, Any]) -> dict[str, Any]:
        return row | {"also": [*row["name"].values(), *row.get("also", ())]}

    def spell(key: str, row: dict[str, Any]) -> Spell:
        values = row | {"key": key, "additions": list(map(addition, row.get("additions", ())))}
        return Spell.model_validate(in_one_language(values), extra="ignore")

    return {key: spell(key, row) for key, row in table("spells").items()}


@cache
def _spellings() -> dict[str, str]:
    rows = table("spells").items()
    return {slug(name): key for key, row in rows for name in (key, *row["name"].values())}
