"""Reads the skills of swa JSON."""

import re

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, figure, items, text
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.weapons import split_rating

_BRACKETED = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]+)[)\]]\W*")


def read_skill(written: str, reading: Reading) -> Skill:
    """Reads a skill's name, with any characteristic in brackets: `Lightsaber (Agility)`."""
    characteristic = None
    bracketed = _BRACKETED.fullmatch(written)
    if bracketed and (found := spelling.match("characteristic", bracketed[2])):
        written, characteristic = bracketed[1], Characteristic(found.id)

    if key := reading.term("skill", written):
        return Skill(id=key, characteristic=characteristic)

    name = written.strip(" .,:;") or written
    return Skill(id=slug(name) or name, name=name, characteristic=characteristic)


def read_skills(value: object, reading: Reading, *, is_minion: bool) -> tuple[Skill, ...]:
    """Reads a profile's skills, from a plain list or with ranks, whatever its tier."""
    skills: dict[str, Skill] = {}
    for name, rank in _pairs(value):
        if rank is None and not is_minion:
            reading.warn(msg("{skill} has no rank, and was given 1.", skill=name))
            rank = 1

        skill = validated(Skill, dict(read_skill(name, reading), rank=rank or 0))
        if earlier := skills.get(skill.id):
            reading.warn(
                msg("{skill} is listed twice; the higher rank was kept.", skill=skill.label)
            )
            skill = max(earlier, skill, key=lambda candidate: candidate.rank)
        skills[skill.id] = skill
    return tuple(skills[key] for key in sorted(skills))


def _pairs(value: object) -> list[tuple[str, int | None]]:
    if isinstance(value, dict):
        return [(text(key), figure(rank, text(key))) for key, rank in value.items() if text(key)]

    pairs = []
    for item in items(value):
        if isinstance(item, dict):
            fields = Fields(item)
            name = text(fields.take("name"))
            pairs.append((name, figure(fields.take("ranks"), name)))
        else:
            pairs.append(split_rating(text(item)))
    return [(name, rank) for name, rank in pairs if name]
