"""Reads a spell of a GenesysRef book. Its mechanics are found by name when it is cast."""

import re
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers.genesysref.text import read_text
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, figure, items, text
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.library.entries import SpellEntry

_ONLY = re.compile(r"(.*\S)\s*\(([^()]+?) only\)", re.IGNORECASE)


def spell(fields: Fields, reading: Reading) -> SpellEntry:
    level, reach = slug(text(fields.take("difficulty"))), text(fields.take("range"))
    if level not in tuple(Difficulty):
        reading.warnings.append(msg("Its difficulty was not understood, and is taken as Easy."))
        level = Difficulty.EASY

    names = (
        text(Fields(skill).take("name") if isinstance(skill, dict) else skill)
        for skill in items(fields.take("skills"))
    )
    effects = items(fields.take("additionaleffects"))
    values = {
        "name": text(fields.take("name")),
        "text": read_text(fields.take("structured")) or read_text(fields.take("narrative")),
        "difficulty": Difficulty(level).pool.difficulty,
        "range": None if slug(reach) in ("", "self") else reading.term("range", reach),
        "skills": [read_skill(name, reading).id for name in names if name],
        "concentration": text(fields.take("concentration")).lower() == "true",
        "additions": [addition(Fields(effect), reading) for effect in effects],
    }
    return validated(SpellEntry, values)


def addition(fields: Fields, reading: Reading) -> dict[str, Any]:
    name, told = read_text(fields.take("name")), read_text(fields.take("description"))
    if not name:
        raise Refused(msg("One of its additions has no name."))

    only, cost = _ONLY.fullmatch(name), figure(fields.take("difficultymod"), msg("Difficulty"))
    return {
        "name": only[1] if only else name,
        "skill": read_skill(only[2], reading).id if only else "",
        "cost": 1 if cost is None else cost,
        "text": told,
        "repeats": "added multiple times" in told,
    }
