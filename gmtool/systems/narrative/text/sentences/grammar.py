"""Fills in the pieces of `rule_sentences.toml`, and joins them into lists."""

import re
from collections.abc import Iterable
from string import Formatter

from gmtool.core.messages import Argument, Marks, Series, series, spans
from gmtool.core.names import capital, slug
from gmtool.core.translation import language
from gmtool.systems.narrative.rules.terms import table
from gmtool.systems.narrative.text import wording

_VERB = re.compile(r"\[([^|]*)\|([^]]*)]")
_MOST_DRAWN = 5


def has_piece(group: str, key: str) -> bool:
    return key in table("rule_sentences")[group]


def piece(group: str, key: str, *, after_may: bool = False, **args: Argument) -> Series:
    """A piece of a sentence. With `after_may`, its verb is in the infinitive."""
    template = _VERB.sub(
        r"\2" if after_may else r"\1", table("rule_sentences")[group][key][language()]
    )
    parts = (
        part
        for literal, field, _, _ in Formatter().parse(template)
        for part in (literal, args[field] if field else None)
    )
    return series(parts, "")


def together(*parts: Argument | None) -> Series:
    return series((part for part in parts if part is not None and str(part)), " ")


def listed(items: Iterable[Argument], joint: str = "and") -> Argument:
    """A list such as "a, b and c". In Spanish, its `and` or `or` depends on the last item."""
    *most, last = list(items) or [""]
    if not most:
        return last

    sound = slug(str(last)).removeprefix("h")[:1]
    key = f"{joint}_{sound}" if has_piece("frame", f"{joint}_{sound}") else joint
    return piece("frame", key, most=series(most), last=last)


def drawn(name: str, count: int) -> Argument:
    """Some dice or symbols. Many of them are written out instead."""
    if has_piece("die", name):
        words: Argument = piece("die" if count == 1 else "dice", name, count=count)
    else:
        words = wording.counted(name, count)

    if count > _MOST_DRAWN:
        return words
    return Marks(glyphs=(name,) * count, words=words)


def capitalised(text: Argument) -> Series:
    first, *others = (span for span in spans(text) if span.text)
    parts = (
        Marks(glyphs=span.glyphs, words=span.text) if span.glyphs else span.text for span in others
    )
    return series((capital(first.text), *parts), "")
