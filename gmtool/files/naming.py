"""Names for files that every system accepts."""

import re

from gmtool.core.names import words

_LONGEST = 50
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ]+|[. ]+$')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def file_stem(name: str) -> str:
    """In lower case, with hyphens."""
    return safe_name("-".join(words(name))[:_LONGEST].rstrip("-") or "card")


def safe_name(name: str) -> str:
    """As like the name as it can be."""
    safe = _FORBIDDEN.sub("-", name[-2 * _LONGEST :]) or "-"
    return f"-{safe}" if _DEVICES.fullmatch(safe) else safe
