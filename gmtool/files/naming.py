"""Makes file names that are valid on every operating system."""

import re
from pathlib import Path

from gmtool.core.names import unused, words

_LONGEST = 50
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[. ]+|[. ]+$')
_SUFFIX = re.compile(r"\.\w{1,6}$")
_DEVICES = re.compile(r"(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)


def file_stem(name: str) -> str:
    """Turns a name into a file stem in lower case, with hyphens."""
    return safe_name("-".join(words(name))[:_LONGEST].rstrip("-") or "card")


def safe_name(name: str) -> str:
    """Makes a name valid for a file. A long one keeps its beginning and its suffix."""
    if len(name) > 2 * _LONGEST:
        suffix = "".join(_SUFFIX.findall(name))
        name = name[: 2 * _LONGEST - len(suffix)] + suffix
    safe = _FORBIDDEN.sub("-", name) or "-"
    return f"-{safe}" if _DEVICES.fullmatch(safe) else safe


def unused_folder(parent: Path, name: str) -> Path:
    """Returns a folder path that does not exist yet, so that nothing is overwritten."""
    return parent / unused(safe_name(name), [path.name for path in parent.glob("*")])
