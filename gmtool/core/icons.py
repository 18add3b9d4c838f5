"""The bundled icons of game-icons.net: one SVG path each, in a square of `SIZE`."""

import re
from functools import cache, lru_cache

from gmtool.core.paths import bundled

SIZE = 512


@cache
def _table() -> bytes:
    return bundled("resources", "icons", "game-icons.tsv").read_bytes()


@lru_cache(maxsize=512)
def icon_path(name: str) -> str | None:
    """Found by searching the raw file, which is far quicker than parsing all of it."""
    key = b"\n" + name.encode(errors="replace") + b"\t"
    start = _table().find(key)
    if start < 0:
        return None
    return _table()[start + len(key) : _table().index(b"\n", start + 1)].decode()


def icon_names() -> list[str]:
    return [name.decode() for name in re.findall(rb"\n([^\t]+)\t", _table())]
