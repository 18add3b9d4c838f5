"""Applies an actor's active effects, which Foundry adds to the figures that it saves."""

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.importers.foundry.documents import Found, GameSystem
from gmtool.systems.narrative.importers.foundry.goods import carry_of
from gmtool.systems.narrative.importers.foundry.text import read_html
from gmtool.systems.narrative.importers.foundry.values import (
    Document,
    FoundryReading,
    at,
    is_on,
    listed,
    own_key,
    rounded,
)
from gmtool.systems.narrative.importers.swa.values import number, text
from gmtool.systems.narrative.rules.profiles.weapons import Carry

_MODES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "downgrade": min,
    "upgrade": max,
    "override": lambda old, new: new,
    "subtract": operator.sub,
}
_NUMBERED_MODES = dict(enumerate(_MODES, start=1))
_FIGURE = re.compile(
    r"(characteristics|stats|wounds|strain|defense|encumbrance|experience|unit_wounds|hullTrauma"
    r"|systemStrain|passengers)(\.\w+){0,2}|soak|armor|speed|handling|silhouette|skills\.[^.]+\.rank"
)
_CAREER_SKILL = re.compile(r"skills\.[^.]+\.careerskill")
_FIRST_WITHOUT_COPIES = 14
"""Until this version of Foundry, Genesys copies an item's effects to its owner."""


def with_effects(found: Found, reading: FoundryReading) -> Document:
    """The actor with its figures as its sheet shows them. Other effects go into the notes."""
    actor = found.document
    system = deepcopy(actor.system)
    for effect, source in _effects(found):
        left = [
            change
            for change in listed(at(effect, "changes", "system.changes"))
            if not _apply(change, system, source)
        ]
        name = text(at(effect, "name", "label"))
        # An item of StarWarsFFG also lists what it does to dice, and that is read from there.
        is_told_twice = found.system == GameSystem.FFG and source is not None
        is_bare = not at(effect, "changes", "system.changes") and source is None
        if (left or is_bare) and not is_told_twice:
            changes = (f"{text(one.get('key'))} {text(one.get('value'))}" for one in left)
            reading.note(name, read_html(effect.get("description"), reading), ", ".join(changes))
            reading.warn(
                msg("The effect “{name}” is not played, and was kept in the notes.", name=name)
            )
    return Document(actor.whole | {"system": system})


def has_effects(actor: Document) -> bool:
    return any(listed(holder.whole.get("effects")) for holder in (actor, *actor.items()))


def _effects(found: Found) -> Iterator[tuple[dict[str, Any], Document | None]]:
    """The effects that are switched on, each with the item that it comes from."""
    actor = found.document
    items = {item.id: item for item in actor.items() if item.id}
    copied = set()
    for effect in listed(actor.whole.get("effects")):
        source_id = text(effect.get("origin")).rpartition("Item.")[2]
        copied.add(source_id)
        if not is_on(effect.get("disabled")):
            yield effect, items.get(source_id)

    version = number(text(at(actor.whole, "_stats.coreVersion")).partition(".")[0]) or 0
    if found.system == GameSystem.GENESYS and version < _FIRST_WITHOUT_COPIES:
        return
    for item in actor.items():
        is_idle = item.type in ("weapon", "armor") and carry_of(item) is not Carry.EQUIPPED
        if is_idle or (item.id and item.id in copied):
            continue
        for effect in listed(item.whole.get("effects")):
            if is_on(effect.get("transfer", True)) and not is_on(effect.get("disabled")):
                yield effect, item


def _apply(change: dict[str, Any], system: dict[str, Any], source: Document | None) -> bool:
    """Makes one change to the figures. False if it is about something else."""
    path = re.sub(r"^(system|data)\.", "", text(change.get("key")))
    if _CAREER_SKILL.fullmatch(path):
        _put(system, path, is_on(change.get("value")))
        return True

    numbered = _NUMBERED_MODES.get(number(change.get("mode", 2)) or 0, "")
    mode, amount = _MODES.get(text(change.get("type")) or numbered), number(change.get("value"))
    if not _FIGURE.fullmatch(path) or isinstance(at(system, path), dict):
        return False
    if mode is None or amount is None:
        return False

    if source and source.type == "talent" and source.word("scalesWithRank") != "no":
        with suppress(Refused):
            amount *= source.amount("rank") or 1
    _put(system, path, mode(rounded(at(system, path), path) or 0, amount))
    return True


def _put(values: dict[str, Any], path: str, value: object) -> None:
    *parents, last = path.split(".")
    for parent in parents:
        key = own_key(values, parent)
        if not isinstance(values.get(key), dict):
            values[key] = {}
        values = values[key]
    values[own_key(values, last)] = value
