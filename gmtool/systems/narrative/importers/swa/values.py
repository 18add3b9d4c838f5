"""Reads single values from swa JSON, however its authors typed them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from gmtool.core.messages import Argument, Message, msg
from gmtool.core.names import slug
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.dice_codes import SWA_TOKENS
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.rules.dice.pools import Difficulty

LONGEST_TITLE = 80
"""A longer name of a talent is taken to be its whole rule."""

_NUMBER = re.compile(r"[+-]?\d{1,9}(?=([.,]0*)?$)")
_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\ufeff\x00-\x08\x0b-\x1f\ud800-\udfff]")
_TOKEN = re.compile(r":([A-Za-z]+)(?:-(\d))?:")
_SYNONYMS = {
    "defense": "defence",
    "note": "notes",
    "crit": "critical",
    "rank": "ranks",
    "equipment": "gear",
}


@lru_cache(maxsize=256)
def _our_key(key: str) -> str:
    return _SYNONYMS.get(slug(key), slug(key))


class Fields:
    """A JSON object with case-insensitive keys, which remembers the keys that were never read."""

    def __init__(self, source: object) -> None:
        items = source.items() if isinstance(source, dict) else ()
        self._values = {_our_key(key): (key, value) for key, value in items}
        self._taken: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def peek(self, key: str) -> Any:
        return self._values.get(key, (key, None))[1]

    def take(self, key: str) -> Any:
        self._taken.add(key)
        return self.peek(key)

    def rest(self) -> Iterator[str]:
        """A line for each value that has no field of ours, so that it can be kept as a note."""
        for key, (written, value) in self._values.items():
            if key not in self._taken and text(value):
                yield f"{text(written)}: {text(value)}"


class Reading:
    """Collects the warnings about one record."""

    def __init__(self) -> None:
        self.warnings: list[Message] = []

    def warn(self, warning: Message) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def term(self, group: str, written: str) -> str | None:
        """The id of a game term. A near miss is taken, and reported."""
        found = spelling.match(group, written)
        if found and not found.exact:
            meant = spelling.label(group, found.id)
            self.warn(msg("“{written}” was read as {meant}.", written=written, meant=meant))
        return found.id if found else None


def text(value: object) -> str:
    if isinstance(value, str):
        seen = value if value.isprintable() else _UNSEEN.sub("", value).replace("\u00a0", " ")
        return seen.strip()
    if isinstance(value, list):
        return ", ".join(filter(None, map(text, value)))
    if isinstance(value, dict):
        return ", ".join(f"{text(key)}: {text(item)}" for key, item in value.items() if text(item))

    return "" if value is None else str(value)


def prose(value: object) -> str:
    """Text with swa's dice tokens turned into ours."""
    paragraphs = value if isinstance(value, list) else [value]
    return _TOKEN.sub(_our_token, "\n\n".join(filter(None, map(text, paragraphs))))


def first_words(rule: str) -> str:
    """A name for a rule that has none."""
    return " ".join(rule.split()[:4])[:60] + "…"


def items(value: object) -> list[Any]:
    """A list, from a list, a lone value, or a comma-separated string."""
    if isinstance(value, str):
        value = _split_outside_brackets(value)
    values = value if isinstance(value, list) else [value]
    return [item for item in values if text(item)]


def _split_outside_brackets(written: str) -> list[str]:
    """Splits at commas and semicolons, except where the next bracket is a closing one."""
    parts: list[list[str]] = [[]]
    for stretch in re.split(r"(?<=[()])", written):
        first, *others = [stretch] if stretch.endswith(")") else re.split("[,;]", stretch)
        parts[-1].append(first)
        parts += ([other] for other in others)
    return list(map("".join, parts))


def is_blank(value: object) -> bool:
    return text(value).lower() in _BLANKS


def number(value: object) -> int | None:
    if type(value) is int:
        return value
    match = _NUMBER.match(text(value))
    return int(match[0]) if match else None


def figure(value: object, field: Argument) -> int | None:
    """Reads a whole number, or None for a blank. It refuses anything else."""
    read = number(value)
    if read is None and not is_blank(value):
        raise Refused(
            msg("{field} is “{value}”, not a whole number.", field=field, value=text(value))
        )
    return read


def _our_token(match: re.Match[str]) -> str:
    name = match[1].lower()
    if name in list(Difficulty):
        # The suffix counts upgrades. The level's name continues the file's English sentence.
        level = Difficulty(name)
        dice = level.pool.difficulty_upgraded(int(match[2] or 0)).dice()
        return f"**{level.label.en}** ({''.join(f':{die}:' for die in dice) or '–'})"

    ours = SWA_TOKENS.get(name, name)
    return f":{ours}:" if glyph(ours) and not match[2] else match[0]
