"""Reads one adversary of swa JSON, in its Star Wars or its Genesys variant."""

import re
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers.swa.motivations import take_motivations
from gmtool.systems.narrative.importers.swa.skills import read_skills
from gmtool.systems.narrative.importers.swa.values import (
    LONGEST_TITLE,
    Fields,
    Reading,
    figure,
    first_words,
    items,
    number,
    prose,
    text,
)
from gmtool.systems.narrative.importers.swa.weapons import read_weapon
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Weapon, split_rating

# The swa app's own bookkeeping, which says nothing about the adversary.
_IGNORED = ("id", "modified", "devonly", "favourite")


def read_adversary(fields: Fields, reading: Reading) -> Adversary:
    if "characteristics" not in fields or "derived" not in fields:
        raise Refused(msg("It lacks the “characteristics” or the “derived” of an adversary."))

    characteristics = _characteristics(fields.take("characteristics"), reading)
    derived = Fields(fields.take("derived"))
    figures = _figures(derived, characteristics, reading)

    skills = fields.take("skills")
    tier = read_tier(text(fields.take("type")), skills, figures["strain_threshold"], reading)
    if tier is Tier.NEMESIS and figures["strain_threshold"] is None:
        reading.warn(msg("This nemesis has no strain threshold, so it takes strain as wounds."))
    elif tier is not Tier.NEMESIS and figures["strain_threshold"]:
        reading.warn(msg("Its strain threshold was kept, but only a nemesis tracks strain."))

    gear = fields.take("gear")
    values = figures | {
        "name": text(fields.take("name")),
        "tier": tier,
        "characteristics": characteristics,
        "skills": read_skills(skills, reading, is_minion=tier is Tier.MINION),
        "weapons": [_weapon(item, reading) for item in items(fields.take("weapons"))],
        "talents": [_talent(item) for item in items(fields.take("talents"))],
        "abilities": [_talent(item) for item in items(fields.take("abilities"))],
        "gear": prose(text(gear)),
        "tags": list(dict.fromkeys(map(text, items(fields.take("tags"))))),
        "source": text(fields.take("source")),
        "description": prose(fields.take("description")),
    }

    for key in _IGNORED:
        fields.take(key)
    values["motivations"], unplaced = take_motivations(fields)
    notes = prose([fields.take("notes"), *unplaced, *derived.rest(), *fields.rest()])
    return validated(Adversary, values | {"notes": notes})


def _characteristics(value: object, reading: Reading) -> dict[str, int]:
    written = value.items() if isinstance(value, dict) else ()
    found = {reading.term("characteristic", text(key)): figure(n, text(key)) for key, n in written}

    values = {}
    for characteristic in Characteristic:
        rating = found.get(characteristic)
        if rating is None:
            raise Refused(msg("It has no {field}.", field=characteristic.label))
        values[characteristic.value] = rating
    return values


def _figures(derived: Fields, characteristics: dict[str, int], reading: Reading) -> dict[str, Any]:
    wounds = figure(derived.take("wounds"), msg("Wound threshold"))
    if wounds is None:
        raise Refused(msg("It has no {field}.", field=msg("Wound threshold")))

    soak = figure(derived.take("soak"), msg("Soak"))
    if soak is None:
        reading.warn(msg("It has no soak, so its Brawn was used."))
        soak = characteristics["brawn"]

    melee, ranged = _defence(derived.take("defence"))
    return {
        "wound_threshold": wounds,
        "strain_threshold": figure(derived.take("strain"), msg("Strain threshold")) or None,
        "soak": soak,
        "melee_defence": melee,
        "ranged_defence": ranged,
    }


def _defence(value: object) -> tuple[int, int]:
    """Reads melee and ranged defence from `[melee, ranged]`, or from one number for both."""
    if isinstance(value, dict):
        value = [Fields(value).take(key) for key in ("melee", "ranged")]
    parts = value if isinstance(value, list) else re.split(r"[/|,]", text(value))

    numbers = [figure(part, msg("Defence")) or 0 for part in parts[:2]] or [0]
    return numbers[0], numbers[-1]


def read_tier(written: str, skills: object, strain: int | None, reading: Reading) -> Tier:
    if key := reading.term("tier", written):
        return Tier(key)

    unranked = isinstance(skills, list) and bool(skills)
    tier = Tier.NEMESIS if strain else Tier.MINION if unranked else Tier.RIVAL
    reading.warn(
        msg("Its type is not given or not known; its figures suggest {tier}.", tier=tier.label)
    )
    return tier


def _weapon(item: object, reading: Reading) -> Weapon:
    """Reads a weapon. An unreadable one is kept as a name and a note, with a warning."""
    try:
        return read_weapon(item, reading)
    except Refused as refusal:
        name = text(Fields(item).take("name") or item)[:LONGEST_NAME]
        reading.warn(
            msg(
                "{weapon} was kept without its figures. {cause}", weapon=name, cause=refusal.message
            )
        )
        return Weapon(name=name, name_only=True, notes=text(item))


def _talent(item: object) -> Talent:
    fields = Fields(item if isinstance(item, dict) else {"name": item})
    name, rank = split_rating(text(fields.take("name")))
    if (written := number(fields.peek("ranks"))) is not None:
        rank = written
        fields.take("ranks")
    description = prose([fields.take("description"), *fields.rest()])

    # Some authors put the whole rule where its name should be.
    if not name or (len(name) > LONGEST_TITLE and not description):
        whole = prose(name) or description
        name, description = first_words(whole), whole
    return validated(Talent, {"name": name, "rank": rank, "text": description})
