"""Where a quotation begins and ends, settled so that a doubtful line is never read to the players.

Markdown lets a quotation run on into the lines under it. Here one that is to be read aloud ends
with its last `>`, and only a secret runs on, as far as the next blank line or heading.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmtool.core.names import slug

CALLOUT = re.compile(r"\[!([^\]\n]{0,40})\][+-]?[ \t]*")

_READ_ALOUD = ("read_aloud", "aloud", "read", "quote", "cite", "leer", "en_voz_alta")
_MARGIN = re.compile(r"(?:[ \t]*(?:>|[-*+](?= )|\d{1,9}[.)](?= )))*[ \t]*")
_GM = re.compile(
    r"[*_]{0,3}(?<!\\)\[!(?:gm|dj|secret|secreto)\][+-]?[*_]{0,3}[ \t]*", re.IGNORECASE
)
_HEADING = re.compile(r"#{1,6} ")
_FENCE = re.compile(r"(`{3,}|~{3,})[^`]*$")


class Line(NamedTuple):
    margin: str
    """The marks of the lists and quotations that it is in."""

    words: str

    @classmethod
    def of(cls, text: str) -> "Line":
        """`[!gm]` makes a secret wherever in a quoted line it stands, and even without its `>`."""
        match = _MARGIN.match(text)
        margin = match[0] if match else ""
        words = text[len(margin) :]

        if ">" in margin and _GM.search(words):
            return cls(margin, "[!gm] " + _GM.sub("", words))
        if _GM.match(words):
            return cls(margin + "> ", "[!gm] " + _GM.sub("", words))
        return cls(margin, words)

    @property
    def depth(self) -> int:
        return self.margin.count(">")

    @property
    def opens_a_secret(self) -> bool:
        return self.depth > 0 and is_secret(CALLOUT.match(self.words))

    def stays_in(self, secret_depth: int) -> bool:
        runs_on = bool(self.words) and not _HEADING.match(self.words)
        return secret_depth > 0 and (self.depth >= secret_depth or runs_on)

    def quoted(self, depth: int) -> str:
        """What carries its outermost quotations on to another line."""
        indents = self.margin.split(">")[:depth]
        return "".join(re.sub(r"\S", " ", one) + ">" for one in indents)


def is_secret(callout: re.Match[str] | None) -> bool:
    return callout is not None and slug(callout[1]) not in _READ_ALOUD


def made_plain(text: str) -> str:
    """The text, as a Markdown parser needs it in order to read it our way."""
    return "\n".join(_lines(text))


def _lines(text: str) -> Iterator[str]:
    before, secret, fence = Line("", ""), Line("", ""), ""

    for written in text.split("\n"):
        line = Line.of(written)
        if fence:
            fence = "" if line.words.startswith(fence) and not line.depth else fence
            yield written
            continue

        if line.stays_in(secret.depth):
            if line.depth < secret.depth:
                margin = f"{secret.quoted(secret.depth)} {line.margin.rpartition('>')[2]}"
                line = Line(margin, line.words)
        else:
            secret = line if line.opens_a_secret else Line("", "")
            kept = line.depth - bool(line.depth and CALLOUT.match(line.words))
            if kept < before.depth:
                yield before.quoted(kept)

        if not line.depth and (opening := _FENCE.match(line.words)):
            fence = opening[1]
        before = line
        yield line.margin + line.words
