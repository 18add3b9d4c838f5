"""Reads the archetypes and specializations of a GenesysRef book."""

import re
from collections.abc import Iterator
from typing import Any

from gmtool.core.messages import msg, series
from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.genesysref.entries import heading, name_of, names_in
from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import (
    LONGEST_TITLE,
    Fields,
    Reading,
    figure,
    first_words,
    items,
    number,
    text,
)
from gmtool.systems.narrative.rules.characters.careers import ROWS
from gmtool.systems.narrative.rules.characters.species import Among
from gmtool.systems.narrative.rules.library.entries import SpecializationEntry, SpeciesEntry
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic, Characteristics
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_figure

_CAREER_RANKS = 4
_PER_BODY = ("characteristics", "wt", "st", "xp")
_TITLED = re.compile(r"\*\*([^*]{1,60}?)[:.]?\*\*[:.]?\s*(.+)", re.DOTALL)


def bodies(row: object) -> Iterator[object]:
    """Splits an archetype of several bodies, such as a rider and a mount, into one for each."""
    lists = {
        key: value
        for key, value in (row.items() if isinstance(row, dict) else ())
        if slug(key) in _PER_BODY and isinstance(value, list) and value
    }
    if not (lists and isinstance(row, dict)):
        yield row
        return

    name, count = name_of(row), max(map(len, lists.values()))
    parts = re.split(r" (?:and|&|y) |/", name)
    for index in range(count):
        part = parts[index].strip() if len(parts) == count else index + 1
        own = {key: values[min(index, len(values) - 1)] for key, values in lists.items()}
        yield row | own | ({"name": f"{name} ({part})"} if name and count > 1 else {})


def archetype(fields: Fields, reading: Reading) -> SpeciesEntry:
    given = Fields(fields.take("characteristics"))
    scores = {key: figure(given.take(key), key.label) for key in Characteristic}
    if unset := [key.label for key, score in scores.items() if score is None]:
        usual = Characteristics().brawn
        reading.warn(
            msg("Not given, and taken as {value}: {names}.", value=usual, names=series(unset))
        )

    values = {
        "characteristics": {key.value: score for key, score in scores.items() if score is not None},
        "wounds": figure(fields.take("wt"), Derived.WOUNDS.label),
        "strain": figure(fields.take("st"), Derived.STRAIN.label),
        "xp": figure(fields.take("xp"), msg("Starting XP")),
        "abilities": list(map(_gift, items(fields.take("abilities")))),
    }
    skills = _starting_skills(Fields(fields.take("skills")), reading)
    return validated(SpeciesEntry, heading(fields) | values | skills)


def specialization(fields: Fields, reading: Reading) -> SpecializationEntry:
    rows = Fields(fields.take("talents"))
    cells = [
        {"row": row, "column": column, "name": name_of(cell)}
        | {side: text(Fields(cell).take(side)).lower() == "true" for side in ("right", "down")}
        for row in range(ROWS)
        for column, cell in enumerate(items(rows.take(f"row{row + 1}")))
        if name_of(cell)
    ]
    skills = [read_skill(name, reading).id for name in names_in(fields.take("skills"))]
    values = {
        "cells": cells,
        "perks": {"career_skills": skills},
        "universal": not name_of(fields.take("career")),
    }
    return validated(SpecializationEntry, heading(fields) | values)


def _gift(ability: object) -> dict[str, str]:
    """An ability with no name is called by the bold words that open it, or by its first few."""
    name, told = name_of(ability), read_text(Fields(ability).take("description"))
    if name and len(name) <= LONGEST_TITLE:
        return {"name": name, "text": told}

    whole = "\n\n".join(filter(None, (name, told)))
    if titled := _TITLED.fullmatch(whole):
        return {"name": titled[1], "text": titled[2]}
    return {"name": first_words(whole), "text": whole}


def _starting_skills(fields: Fields, reading: Reading) -> dict[str, Any]:
    """Reads an archetype's free ranks: named skills, or a phrase like "any two non-career"."""
    names = names_in(fields.take("skills"))
    each, total = number(fields.take("rankseach")) or 1, number(fields.take("rankstotal")) or 0
    phrase = " ".join(name for name in names if re.search(r"\b(any|skills?)\b", name.lower()))
    skills = [] if phrase else [read_skill(name, reading).id for name in names]
    if text(fields.take("choice")).lower() != "true" and not phrase:
        return {"perks": {"bonuses": dict.fromkeys(map(skill_figure, skills), each)}}

    among = (
        Among.NON_CAREER
        if "non-career" in phrase
        else Among.CAREER
        if "career" in phrase
        else Among.ANY
    )
    count = -(-total // each) - _CAREER_RANKS * (among is Among.CAREER and total > _CAREER_RANKS)
    return {
        "picks": [{"count": count, "ranks": each, "among": among, "skills": skills}]
        if count
        else []
    }
