"""Rebuilds the XP ledger of an OggDude character, at the published costs."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.oggdude_profiles import characteristic_ranks, skills_in
from gmtool.systems.narrative.importers.oggdude_values import (
    CHARACTERISTICS,
    by_key,
    flag,
    whole,
    word,
)
from gmtool.systems.narrative.rules import costs
from gmtool.systems.narrative.rules.careers import Cell
from gmtool.systems.narrative.rules.catalogue import Catalogue
from gmtool.systems.narrative.rules.characteristics import HIGHEST_RATING
from gmtool.systems.narrative.rules.entries import SpecializationEntry, TalentEntry
from gmtool.systems.narrative.rules.ledger import Dealing, Line
from gmtool.systems.narrative.rules.options import Options

_POWERS = (
    ("ForcePowers/CharForcePower", "ForceAbilities/CharForceAbility"),
    ("SigAbilities/CharSigAbility", "SigAbilityNodes/CharSigAbilityNode"),
)


def ledger_of(element: Element, catalogue: Catalogue) -> list[Line]:
    options = Options()
    values = chain(
        _awards(element),
        _characteristics(element, options),
        _trees(element, catalogue, options),
        _skills(element, options),
        _powers(element),
    )
    lines = (validated(Line, one) for one in values)
    return [one.but(id=_lasting_id(one)) for one in lines]


def _lasting_id(line: Line) -> str:
    """The same for the same purchase, however the rest of the file changes."""
    power = line.power.key if line.power else ""
    tree = line.specialization.key if line.specialization else line.tree
    return ":".join(
        map(str, ("imported", line.kind, tree, power, line.key, line.level, *(line.spot or ())))
    )


def _awards(element: Element) -> Iterator[dict[str, Any]]:
    if earned := whole(element, "Experience/ExperienceRanks/PurchasedRanks"):
        yield {"kind": Dealing.AWARD, "xp": earned, "name": "OggDude"}


def _steps(rank: Element | None, tags: Iterable[str]) -> range:
    """The values that were bought, on top of those that the tags give."""
    start, bought = sum(whole(rank, tag) for tag in tags), whole(rank, "PurchasedRanks")
    return range(start + 1, start + min(bought, HIGHEST_RATING) + 1)


def _characteristics(element: Element, options: Options) -> Iterator[dict[str, Any]]:
    for one, rank in characteristic_ranks(element).items():
        for value in _steps(rank, ("SpeciesRanks", "StartingRanks")):
            cost = costs.characteristic(options, value)
            yield {
                "kind": Dealing.CHARACTERISTIC,
                "key": one.value,
                "level": value,
                "xp": cost,
                "at_creation": True,
            }


def _skills(element: Element, options: Options) -> Iterator[dict[str, Any]]:
    """A skill may have joined the career late, so the ranks bought outside it are the first."""
    for skill, one in skills_in(element):
        rank = one.find("Rank")
        steps = _steps(rank, ("SpeciesRanks", "CareerRanks", "StartingRanks"))
        outside = (
            whole(rank, "NonCareerRanks")
            if flag(one, "isCareer") or word(rank, "NonCareerRanks")
            else len(steps)
        )
        for index, level in enumerate(steps):
            cost = costs.skill(options, level, is_career=index >= outside)
            yield {"kind": Dealing.SKILL, "key": skill.id, "level": level, "xp": cost}


def _trees(element: Element, catalogue: Catalogue, options: Options) -> Iterator[dict[str, Any]]:
    trees = [
        one for one in element.iterfind("Specializations/CharSpecialization") if word(one, "Key")
    ]
    trees.sort(key=lambda one: not flag(one, "isStartingSpec"))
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
            (one, _cell(one)) for one in tree.iterfind("Talents/CharTalent") if word(one, "Key")
        ]
        named = by_key(key) | {
            "name": word(tree, "Name") or key,
            "cells": [cell for _, cell in talents],
        }
        cost = costs.specialization(options, number, is_career=is_career)
        yield {"kind": Dealing.SPECIALIZATION, "specialization": named, "xp": cost}

        for one, cell in talents:
            # The file marks an unranked talent in every tree that has it, though it is paid once.
            if flag(one, "Purchased") and cell.key not in unranked:
                talent = catalogue.keyed(TalentEntry, cell.key)
                unranked |= {cell.key} if talent and not talent.ranked else set()
                yield {
                    "kind": Dealing.TALENT,
                    "talent": by_key(cell.key) | {"rank": 1},
                    "tree": key,
                    "spot": cell.spot,
                    "raised": CHARACTERISTICS.get(word(one, "BonusChars/BonusChar/CharKey")),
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
        for power in (one for one in element.iterfind(path) if word(one, "Key")):
            key = word(power, "Key")
            for node in (
                one
                for one in power.iterfind(nodes)
                if flag(one, "Purchased") and whole(one, "Cost")
            ):
                yield {
                    "kind": Dealing.OTHER,
                    "power": by_key(key) | {"name": word(power, "Name") or key},
                    "name": word(node, "Key"),
                    "key": word(node, "Key"),
                    "spot": (whole(node, "Row"), whole(node, "Col")),
                    "xp": whole(node, "Cost"),
                }
