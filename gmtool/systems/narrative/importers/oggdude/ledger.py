"""Rebuilds the XP ledger of an OggDude character, at the published costs."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.oggdude.profiles import (
    characteristic_ranks,
    chosen_for,
    skills_in,
)
from gmtool.systems.narrative.importers.oggdude.values import (
    CHARACTERISTICS,
    by_key,
    flag,
    whole,
    word,
)
from gmtool.systems.narrative.rules.advancement import costs
from gmtool.systems.narrative.rules.characters.careers import Cell
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import SpecializationEntry, TalentEntry
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import HIGHEST_RATING, Characteristic

_POWERS = (
    ("ForcePowers/CharForcePower", "ForceAbilities/CharForceAbility"),
    ("SigAbilities/CharSigAbility", "SigAbilityNodes/CharSigAbilityNode"),
)


def ledger_of(element: Element, catalogue: Catalogue) -> list[Line]:
    options = Options()
    return imported_lines(
        chain(
            _awards(element),
            _characteristics(element),
            _trees(element, catalogue, options),
            _skills(element, options),
            _powers(element),
        )
    )


def imported_lines(values: Iterable[dict[str, Any]]) -> list[Line]:
    lines = (validated(Line, value) for value in values)
    return [line.but(id=_lasting_id(line)) for line in lines]


def characteristic_line(characteristic: Characteristic, value: int) -> dict[str, Any]:
    return {
        "kind": Dealing.CHARACTERISTIC,
        "key": characteristic.value,
        "level": value,
        "xp": costs.characteristic(Options(), value),
        "at_creation": True,
    }


def _lasting_id(line: Line) -> str:
    """An id for a purchase that stays the same when the file is imported again."""
    power = line.power.key if line.power else ""
    tree = line.specialization.key if line.specialization else line.tree
    return ":".join(
        map(str, ("imported", line.kind, tree, power, line.key, line.level, *(line.spot or ())))
    )


def _awards(element: Element) -> Iterator[dict[str, Any]]:
    if earned := whole(element, "Experience/ExperienceRanks/PurchasedRanks"):
        yield {"kind": Dealing.AWARD, "xp": earned, "name": "OggDude"}


def _steps(rank: Element | None, tags: Iterable[str]) -> range:
    """The ranks that were bought with XP, above the starting rank that `tags` add up to."""
    start, bought = sum(whole(rank, tag) for tag in tags), whole(rank, "PurchasedRanks")
    return range(start + 1, start + min(bought, HIGHEST_RATING) + 1)


def _characteristics(element: Element) -> Iterator[dict[str, Any]]:
    for characteristic, rank in characteristic_ranks(element).items():
        for value in _steps(rank, ("SpeciesRanks", "StartingRanks")):
            yield characteristic_line(characteristic, value)


def _skills(element: Element, options: Options) -> Iterator[dict[str, Any]]:
    """The ledger lines for skill ranks. Any bought outside the career are taken to be the first."""
    for skill, node in skills_in(element):
        rank = node.find("Rank")
        steps = _steps(rank, ("SpeciesRanks", "CareerRanks", "StartingRanks"))
        outside = (
            whole(rank, "NonCareerRanks")
            if flag(node, "isCareer") or word(rank, "NonCareerRanks")
            else len(steps)
        )
        for index, level in enumerate(steps):
            cost = costs.skill(options, level, is_career=index >= outside)
            yield {"kind": Dealing.SKILL, "key": skill.id, "level": level, "xp": cost}


def _trees(element: Element, catalogue: Catalogue, options: Options) -> Iterator[dict[str, Any]]:
    trees = [
        node for node in element.iterfind("Specializations/CharSpecialization") if word(node, "Key")
    ]
    trees.sort(key=lambda node: not flag(node, "isStartingSpec"))
    unranked: set[str] = set()

    for number, tree in enumerate(trees, start=1):
        key = word(tree, "Key")
        entry = catalogue.keyed(SpecializationEntry, key)
        is_career = (
            flag(tree, "isCareerSpec")
            or flag(tree, "isUniversal")
            or bool(entry and entry.universal)
        )
        talents = [
            (node, _cell(node)) for node in tree.iterfind("Talents/CharTalent") if word(node, "Key")
        ]
        named = by_key(key) | {
            "name": word(tree, "Name") or key,
            "cells": [cell for _, cell in talents],
        }
        cost = costs.specialization(options, number, is_career=is_career)
        yield {"kind": Dealing.SPECIALIZATION, "specialization": named, "xp": cost}

        for node, cell in talents:
            # The file marks an unranked talent in every tree that has it, though it is paid once.
            if flag(node, "Purchased") and cell.key not in unranked:
                talent = catalogue.keyed(TalentEntry, cell.key)
                unranked |= {cell.key} if talent and not talent.ranked else set()
                yield {
                    "kind": Dealing.TALENT,
                    "talent": by_key(cell.key) | {"rank": 1, "chosen": chosen_for(node)},
                    "tree": key,
                    "spot": cell.spot,
                    "raised": CHARACTERISTICS.get(word(node, "BonusChars/BonusChar/CharKey")),
                    "xp": costs.cell(options, (entry and entry.cell(cell.spot)) or cell),
                }


def _cell(element: Element) -> Cell:
    key = word(element, "Key")
    return validated(
        Cell,
        {"row": whole(element, "Row"), "column": whole(element, "Col"), "name": key, "key": key},
    )


def _powers(element: Element) -> Iterator[dict[str, Any]]:
    for path, nodes in _POWERS:
        for power in (node for node in element.iterfind(path) if word(node, "Key")):
            key = word(power, "Key")
            for node in (
                node
                for node in power.iterfind(nodes)
                if flag(node, "Purchased") and whole(node, "Cost")
            ):
                yield {
                    "kind": Dealing.OTHER,
                    "power": by_key(key) | {"name": word(power, "Name") or key},
                    "name": word(node, "Key"),
                    "key": word(node, "Key"),
                    "spot": (whole(node, "Row"), whole(node, "Col")),
                    "xp": whole(node, "Cost"),
                    "hangs_from": "" if whole(node, "Row") else word(power, "SpecKey"),
                }
