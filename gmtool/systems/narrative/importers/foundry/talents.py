"""Reads talents and abilities, and the species, careers and trees that they come from."""

from collections.abc import Iterator
from typing import Any

from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.foundry.modifiers import bonuses_of, perks_of
from gmtool.systems.narrative.importers.foundry.text import paragraphs, read_html
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading, at, is_on
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import Reading, items, number, text
from gmtool.systems.narrative.rules.characters.careers import COLUMNS, Career, Specialization, Spot
from gmtool.systems.narrative.rules.characters.ledger import BASIC_POWER
from gmtool.systems.narrative.rules.characters.powers.power_trees import Upgrade
from gmtool.systems.narrative.rules.characters.species import Species
from gmtool.systems.narrative.rules.library.entries import shipped_rows
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.talents import HIGHEST_TIER, Activation, Talent
from gmtool.systems.narrative.rules.profiles.weapons import split_rating

SPECIES = ("archetype", "species")
POWERS = ("forcepower", "signatureability")

_SPANS = {"double": 2, "triple": 3, "full": 4}


def described(item: Document, reading: FoundryReading) -> dict[str, Any]:
    texts = dict.fromkeys(read_html(item.get(key), reading) for key in ("description", "longDesc"))
    return {"name": item.name, "text": paragraphs(*texts)}


def talent(item: Document, reading: FoundryReading) -> Talent:
    """Reads a talent or an ability. One that comes with gmtool gets its key, in any language."""
    name, rank = split_rating(item.name) if item.type == "talent" else (item.name, None)
    if is_ranked(item):
        rank = max(rank or 1, item.amount("rank", "ranks.current"))
    values = described(item, reading) | {
        "name": name,
        "key": slug(name) if slug(name) in shipped_rows("talent") else "",
        "rank": rank,
        "perks": perks_of(item, without=tuple(Characteristic)),
    }
    return validated(Talent, values)


def is_ranked(item: Document) -> bool:
    is_marked = is_on(item.get("ranked", "ranks.ranked", "isRanked"))
    return is_marked or item.amount("rank") > 1 or slug(item.name) == "adversary"


def tier_of(item: Document) -> int:
    return max(1, min(item.amount("tier"), HIGHEST_TIER))


def activation_of(item: Document) -> Activation | None:
    written = item.word("activation.detail") or item.word("activation.type", "activation")
    return spelling.activation_in(written)


def species(item: Document, reading: FoundryReading) -> Species:
    """Reads a species or an archetype, without the abilities that Foundry copies to its owner."""
    bonuses = bonuses_of(item)

    def start(figure: str, *paths: str) -> int:
        return item.amount(*paths) or max(0, bonuses[figure])

    values = described(item, reading) | {
        "characteristics": {
            key.value: start(key, f"characteristics.{key}") for key in Characteristic
        },
        "wounds": start(Derived.WOUNDS, "woundThreshold"),
        "strain": start(Derived.STRAIN, "strainThreshold"),
        "xp": item.amount("startingXP"),
        "perks": perks_of(item, without=(*Characteristic, Derived.WOUNDS, Derived.STRAIN)),
    }
    return validated(Species, values)


def career(item: Document, reading: FoundryReading) -> Career:
    trees = [tree.name for tree in item.inner("specializations")]
    values = {"perks": _with_career_skills(item), "specializations": trees}
    return validated(Career, described(item, reading) | values)


def specialization(item: Document, reading: FoundryReading) -> Specialization:
    boxes = dict(boxes_of(item))
    cells = [
        {
            "row": row,
            "column": column,
            "name": box.name,
            "right": is_on(box.get("links-right")),
            "down": (row + 1, column) in boxes and is_on(boxes[row + 1, column].get("links-top-1")),
        }
        for (row, column), box in boxes.items()
    ]
    values = {
        "perks": _with_career_skills(item),
        "universal": is_on(item.get("universal")),
        "cells": cells,
    }
    return validated(Specialization, described(item, reading) | values)


def upgrades(item: Document, reading: FoundryReading) -> Iterator[tuple[Upgrade, bool]]:
    """The boxes of a power's tree, the basic power first, and whether each was bought."""
    boxes = {(row + 1, column): box for (row, column), box in boxes_of(item)}
    linked_up = {
        (row, column + step)
        for (row, column), box in boxes.items()
        for step in range(_span(box))
        if is_on(box.get(f"links-top-{step + 1}"))
    }
    basic = {"description": item.get("description"), "cost": item.get("base_cost")}
    top = Document({"name": item.name, "system": basic | {"size": "full", "islearned": True}})
    for (row, column), box in {BASIC_POWER: top, **boxes}.items():
        covered = range(column, min(column + _span(box), COLUMNS))
        values = described(box, reading) | {
            "cost": box.amount("cost"),
            "spot": (row, column),
            "span": len(covered),
            "right": is_on(box.get("links-right")),
            "down": [below for below in covered if (row + 1, below) in linked_up],
        }
        yield validated(Upgrade, values), is_on(box.get("islearned"))


def boxes_of(tree: Document) -> Iterator[tuple[Spot, Document]]:
    """The boxes of a tree of StarWarsFFG, which numbers them row by row."""
    boxes = tree.get("talents", "upgrades")
    rows = boxes.items() if isinstance(boxes, dict) else ()
    for key, values in sorted(rows, key=lambda row: (len(row[0]), row[0])):
        place = number(key.removeprefix("talent").removeprefix("upgrade"))
        box = Document({"name": at(values, "name"), "type": "talent", "system": values})
        is_shown = box.get("visible") is None or is_on(box.get("visible"))
        if place is not None and box.name and is_shown:
            yield divmod(place, COLUMNS), box


def _span(box: Document) -> int:
    return _SPANS.get(box.word("size"), 1)


def _with_career_skills(item: Document) -> dict[str, Any]:
    written = item.get("careerSkills")
    rows = written.values() if isinstance(written, dict) else items(written)
    names = (text(at(row, "name") or row) for row in rows)
    skills = [read_skill(name, Reading()).id for name in names if name not in ("", "(none)")]
    perks = perks_of(item)
    return perks | {"career_skills": list(dict.fromkeys([*skills, *perks["career_skills"]]))}
