"""The Force powers that come with gmtool, read from the drawings of their trees."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import Any

from gmtool.core.game_data import in_one_language
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.characters.ledger import Line
from gmtool.systems.narrative.rules.characters.powers.power_trees import Upgrade
from gmtool.systems.narrative.rules.terms import table

_BOX = re.compile(r"(\w+):(\d+)(?:\*(\d))?( -)?")


def power_rows() -> dict[str, dict[str, Any]]:
    """The fields of each power, by its key."""
    return {
        key: in_one_language({name: row[name] for name in ("name", "text", "force_rating")})
        | {"upgrades": list(_upgrades(key))}
        for key, row in _powers().items()
    }


@cache
def shipped_names() -> dict[str, set[str]]:
    """The slugs of each power's and each upgrade's name in both languages, by its key."""
    names = {key: row["name"] for key, row in _powers().items()}
    for key, row in _powers().items():
        parts = (box[0] for box in _BOX.findall(" ".join(row["tree"])))
        names |= {key.upper() + part: _words(key, part)["name"] for part in parts}
    return {key: set(map(slug, name.values())) for key, name in names.items()}


def in_this_language(line: Line) -> Line:
    """A purchase in the reader's language, if its words are still those that gmtool shipped."""
    row = _powers().get(line.power.key) if line.power else None
    if line.power is None or row is None:
        return line

    words = _words(line.power.key, line.key.removeprefix(line.power.key.upper()))
    if line.text not in words.get("text", {}).values() or line.name not in words["name"].values():
        return line
    is_ours = line.power.name in row["name"].values()
    power = line.power.but(name=in_one_language(row["name"])) if is_ours else line.power
    return line.but(power=power, **in_one_language({key: words[key] for key in ("name", "text")}))


def _powers() -> dict[str, Any]:
    return dict(table("shipped_powers")["power"])


def _words(power: str, part: str) -> dict[str, Any]:
    usual = table("shipped_powers")["usual"]
    return {**usual.get(part, {}), **_powers()[power]["upgrade"].get(part, {})}


def _upgrades(power: str) -> Iterator[Upgrade]:
    drawing = _powers()[power]["tree"]
    for row, (line, below) in enumerate(zip_longest(drawing[::2], drawing[1::2], fillvalue="")):
        column, linked = 0, [index for index, mark in enumerate(below.split()) if mark == "|"]
        for part, cost, width, link in _BOX.findall(line):
            span = int(width or 1)
            yield Upgrade(
                **in_one_language(_words(power, part)),
                key=power.upper() + part,
                cost=int(cost),
                spot=(row, column),
                span=span,
                right=bool(link),
                down=tuple(index for index in linked if column <= index < column + span),
            )
            column += span
