"""The bundled icons of game-icons.net: one SVG path each, in a square of `SIZE`."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from mmap import ACCESS_READ, mmap

from gmtool.core.paths import bundled

SIZE = 512


@cache
def _table() -> mmap:
    with bundled("resources", "icons", "game-icons.tsv").open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


@lru_cache(maxsize=512)
def icon_path(name: str) -> str | None:
    """Returns the SVG path of the icon with this English or Spanish name, or None."""
    return _path(name) or _path(icon_called(name) or "")


def icon_called(name: str) -> str | None:
    """Returns an icon's own name, given that or Spanish words such as `bola-de-fuego`."""
    if _path(name):
        return name
    if not name.replace("-", "").isalpha():
        return None

    from gmtool.core.art.icon_search import called_in_spanish

    return called_in_spanish(name)


def _path(name: str) -> str | None:
    """Looks a name up.

    It bisects the sorted file, which is slow to parse whole.
    """
    table, wanted = _table(), name.encode(errors="replace")

    def line_after(offset: int) -> tuple[bytes, bytes]:
        start = table.find(b"\n", offset) + 1
        found, _, path = table[start : table.find(b"\n", start)].partition(b"\t")
        return found, path

    offsets = range(table.rfind(b"\n", 0, -1))
    found, path = line_after(bisect_left(offsets, wanted, key=lambda offset: line_after(offset)[0]))
    return path.decode() if found == wanted else None


def icon_names() -> list[str]:
    return [name.decode() for name in re.findall(rb"\n([^\t]+)\t", _table())]
