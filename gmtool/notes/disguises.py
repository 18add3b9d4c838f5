"""Strips the hidden details from Markdown that players get, such as the targets of links."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from gmtool.notes.wikilinks import WIKILINK, is_picture, picture_key, readings

_LINK = re.compile(
    r"""(?P<picture>!?)\[(?P<words>[^\[\]]*)\]
        \(\s*(?:<(?P<spaced>[^<>]*)>|(?P<address>[^\s()]*))(?:[^()]|\([^()]*\))*\)""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"""^[ \t>*+-]*\[[^\]\n]+\]:.*(?:\n[ \t>]*["'(].*)?\n?""", re.MULTILINE)
_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)


def as_it_reads(text: str, held: Mapping[str, str], shown: dict[str, str]) -> str:
    """Replaces links with their words. Each `held` picture is added to `shown` under a number."""

    def picture(source: str, words: str) -> str:
        asset = held.get(picture_key(source))
        if asset is None:
            return f"\\[{words or picture_key(source)}\\]"
        name = f"{len(shown) + 1}{PurePosixPath(picture_key(source)).suffix}"
        shown[name] = asset
        return f"![]({name})"

    def link(match: re.Match[str]) -> str:
        address = match["spaced"] or match["address"] or ""
        if match["picture"]:
            return picture(address, match["words"])
        return f"[{match['words']}](<{address}>)" if _WEB.match(address) else match["words"]

    def wikilink(match: re.Match[str]) -> str:
        target, words = match["target"].strip(), (match["words"] or "").strip()
        return (
            picture(target, words) if is_picture(match) else words or "".join(readings(target)[-1:])
        )

    return WIKILINK.sub(wikilink, _LINK.sub(link, _DEFINITION.sub("", text)))
