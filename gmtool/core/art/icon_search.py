"""Finds icons by the English words of their names, and by what those mean in Spanish."""

from collections import defaultdict
from functools import cache

from gmtool.core.art.icons import icon_names
from gmtool.core.names import words
from gmtool.core.paths import bundled

_LINKING_WORDS = frozenset(("de", "del", "la", "el", "los", "las", "con", "en", "y"))
_SHORTEST_PREFIX = 3

Meaning = frozenset[str]
"""The stems of a Spanish word or phrase."""


def search_icons(text: str) -> list[str]:
    """Lists the icons that match every word, or its beginning. The closest come first."""
    typed = words(text)
    if not typed:
        return list(_names())

    wanted = [word for word in typed if word not in _LINKING_WORDS] or typed
    found = set.intersection(*map(_matching, wanted))
    first, stems = ("-".join(typed), called_in_spanish(text)), _stems(text)

    def distance(name: str) -> tuple[bool, bool, bool, int, str]:
        is_whole = set(wanted) <= set(name.split("-")) or all(
            name in _icons_by_stem().get(stem, ()) for stem in stems
        )
        return name != first[0], name != first[1], not is_whole, name.count("-"), name

    return sorted(found, key=distance)


def called_in_spanish(text: str) -> str | None:
    """Returns the icon that Spanish words name best, if one has them all."""
    stems, written = _stems(text), text.strip().lower()
    own = _meanings().get(written)
    if not stems or len(written) < _SHORTEST_PREFIX or (own and stems not in own):
        return None  # `red` and `pie` are English words too, and so name nothing.

    def distance(name: str) -> tuple[int, int, int, str] | None:
        if stems in _meanings().get(name, ()):
            return -1, _meanings()[name].index(stems), -name.count("-"), name
        parts = [
            [meaning for meaning in _meanings_of(part) if meaning <= stems]
            for part in name.split("-")
        ]
        is_covered = stems == frozenset().union(*(meaning for part in parts for meaning in part))
        return (parts.count([]), 0, len(name), name) if is_covered else None

    names = set.intersection(*(_icons_by_stem().get(stem, set()) for stem in stems))
    best = min(filter(None, map(distance, names)), default=None)
    return best[-1] if best else None


def _matching(word: str) -> set[str]:
    found, wanted = {name for name in _names() if word in name}, _stem(word)
    for stem, names in _icons_by_stem().items():
        if stem == wanted or (len(word) >= _SHORTEST_PREFIX and stem.startswith(word)):
            found |= names
    return found


def _stem(word: str) -> str:
    """Makes a singular and its plural alike: `luz` and `luces`, `llave` and `llaves`."""
    return word.removesuffix("s").removesuffix("e").replace("z", "c")


def _stems(text: str) -> Meaning:
    return frozenset(_stem(word) for word in words(text) if word not in _LINKING_WORDS)


def _meanings_of(english: str) -> list[Meaning]:
    forms = (english, english.removesuffix("s"), english.removesuffix("es"))
    return next(filter(None, map(_meanings().get, forms)), [])


@cache
def _names() -> list[str]:
    return icon_names()


@cache
def _meanings() -> dict[str, list[Meaning]]:
    """Reads the table of words, in which `roto/a` stands for both genders."""
    table = bundled("resources", "icons", "spanish-words.tsv").read_text(encoding="utf-8")
    meanings: dict[str, list[Meaning]] = {}
    for english, spanish in (line.split("\t") for line in table.splitlines()[1:]):
        meanings[english] = []
        for phrase in spanish.split(", "):
            usual, _, ending = phrase.partition("/")
            meanings[english] += map(_stems, (usual, usual[:-1] + ending) if ending else (usual,))
    return meanings


@cache
def _icons_by_stem() -> dict[str, set[str]]:
    icons = defaultdict(set)
    for name in _names():
        for part in {name, *name.split("-")}:
            for stem in frozenset().union(*_meanings_of(part)):
                icons[stem].add(name)
    return dict(icons)
