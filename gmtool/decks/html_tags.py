"""Finds the HTML tags in a card's text, which is prose and may use < and > for itself."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from html.parser import HTMLParser
from typing import NamedTuple

# Given a whole text, the parser would take all that follows `HP <half` for one tag.
_BRACKETED = re.compile(r"""(?i)(</[a-z][\w:-]*\s*>|<[a-z](?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+>)""")


class Tag(NamedTuple):
    """An opening or a closing tag, with its name and those of its attributes in lower case."""

    typed: str
    name: str
    attributes: dict[str, str | None]
    is_closing: bool = False

    def value(self, attribute: str) -> str:
        return (self.attributes.get(attribute) or "").strip()


def tags_in(text: str) -> Iterator[Tag]:
    return filter(None, map(_read_tag, _BRACKETED.findall(text)))


def tags_and_text(text: str) -> Iterator[Tag | str]:
    """Splits a text into its tags and what stands between them."""
    for place, piece in enumerate(_BRACKETED.split(text)):
        yield (_read_tag(piece) if place % 2 else None) or piece


def replace_tags(text: str, replacement: Callable[[Tag], str]) -> str:
    def replaced(match: re.Match[str]) -> str:
        tag = _read_tag(match[0])
        return replacement(tag) if tag else match[0]

    return _BRACKETED.sub(replaced, text)


@lru_cache(maxsize=256)
def _read_tag(typed: str) -> Tag | None:
    parser = _TagParser(typed)
    parser.feed(typed)
    return parser.tags[0] if parser.tags else None


class _TagParser(HTMLParser):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self._typed = typed
        self.tags: list[Tag] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(Tag(self._typed, tag, dict(attrs)))

    def handle_endtag(self, tag: str) -> None:
        self.tags.append(Tag(self._typed, tag, {}, is_closing=True))
