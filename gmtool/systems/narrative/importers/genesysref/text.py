"""Turns the tagged prose of GenesysRef into our markup."""

import re

from gmtool.files.limits import DEEPEST
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.importers.swa.values import number, prose, text
from gmtool.systems.narrative.rules.dice.pools import MOST_DICE, Difficulty

_INNERMOST = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_LEFT_OPEN = re.compile(r"\{@\w* ?")
_SYMBOLS = {
    "s": "success",
    "a": "advantage",
    "t": "triumph",
    "f": "failure",
    "h": "threat",
    "d": "despair",
}
_MARKS = {"b": "**", "bold": "**", "i": "*", "italic": "*"}


def read_text(value: object) -> str:
    """Converts a string, or nested paragraphs, lists, tables and sidebars, to our markup."""
    if isinstance(value, list):
        return "\n\n".join(filter(None, map(read_text, value)))
    if not isinstance(value, dict):
        return _untagged(text(value))

    title = read_text(value.get("title") or value.get("name"))
    rows = [
        row for key in ("items", "rows") if isinstance(value.get(key), list) for row in value[key]
    ]
    cells = (
        " · ".join(map(read_text, row)) if isinstance(row, list) else read_text(row) for row in rows
    )
    parts = (
        f"**{title}**" if title else "",
        read_text([value.get(key) for key in ("entries", "description", "text")]),
        "\n".join(f"- {' '.join(cell.split())}" for cell in cells),
    )
    return "\n\n".join(filter(None, parts))


def _untagged(written: str) -> str:
    for _ in range(DEEPEST):
        written, count = _INNERMOST.subn(lambda match: _tag(match[1], match[2].split("|")), written)
        if not count:
            break
    return _LEFT_OPEN.sub("", written)


def _tag(tag: str, parts: list[str]) -> str:
    first, second, third = (part.strip() for part in (*parts, "", "")[:3])
    if tag in _MARKS:
        return f"{_MARKS[tag]}{first}{_MARKS[tag]}" if first else ""
    if tag == "dice" and glyph(first.lower()):
        return f":{first.lower()}:" * min(number(second) or 1, MOST_DICE)
    if tag == "symbols":
        return "".join(
            f":{_SYMBOLS[letter]}:" if letter in _SYMBOLS else letter for letter in first
        )
    if tag == "difficulty" and first.lower() in list(Difficulty):
        level = prose(f":{first.lower()}-{min(number(third) or 0, 9)}:")
        return f"{level} {second} check" if second else level
    return second or first
