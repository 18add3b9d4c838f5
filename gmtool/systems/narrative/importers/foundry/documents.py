"""Finds Foundry's documents in a file, and tells which game system each is of."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Message, msg
from gmtool.core.translation import later
from gmtool.files.json_files import looks_like_json, read_json_documents
from gmtool.files.text import first_characters
from gmtool.files.unread import not_read
from gmtool.systems.narrative.importers.foundry.values import Document, at, listed
from gmtool.systems.narrative.importers.swa.values import text
from gmtool.systems.narrative.rules.profiles.profiles import Tier

ACTORS = ("character", "minion", "rival", "nemesis", "vehicle")

_TELLING = re.compile(r'"(?:system|data|_id|_stats|exportSource)"\s*:')
_BOOKKEEPING = {"_id", "_stats", "flags", "effects", "prototypeToken", "ownership", "permission"}
_OTHER_DOCUMENTS = {
    "pages": later("a journal"),
    "content": later("a journal"),
    "results": later("a table to roll on"),
    "walls": later("a scene"),
    "command": later("a macro"),
    "sounds": later("a playlist"),
    "cards": later("a stack of cards"),
}
_IN_AN_ADVENTURE = ("actors", "items", "journal", "tables", "scenes", "macros", "playlists")
_FOLDER_MARKER = "#[CF_tempEntity]"
"""The name of the empty documents with which a popular module made folders in packs."""

_SNIFFED = 2000
_ONLY_GENESYS = ("Alchemy", "Driving", "Operating", "Riding")


class GameSystem(StrEnum):
    """The two systems of Foundry that gmtool reads, by their ids."""

    GENESYS = "genesys"
    FFG = "starwarsffg"


_ACTOR_FIELDS = {
    GameSystem.FFG: ("characteristics.Brawn.value", "stats.hullTrauma", "unit_wounds"),
    GameSystem.GENESYS: ("characteristics.brawn", "hullTrauma"),
}
_ITEM_FIELDS = {
    GameSystem.FFG: (
        ("crit.value", "skill"),
        ("firingarc.fore", "crit"),
        ("soak.value", "defence"),
        ("rarity.value", "encumbrance.value"),
        ("ranks.ranked", "activation"),
        ("talents.talent0",),
        ("upgrades.upgrade0",),
        ("attributes.Brawn",),
    ),
    GameSystem.GENESYS: (
        ("baseDamage", "critical"),
        ("soak", "defense"),
        ("rarity", "encumbrance", "price"),
        ("activation.detail",),
        ("tier", "ranked"),
        ("characteristic", "category", "career"),
        ("careerSkills", "selectedSkillIDs"),
    ),
}
"""Fields that together tell an item's system, in a file that does not name it."""


class Found(NamedTuple):
    """A document of a file."""

    document: Document
    system: str
    """The id of its game system, or "" if nothing tells it."""

    @property
    def rule_set(self) -> str:
        """The game that it was made for. StarWarsFFG can be set up for Genesys too."""
        skills = self.document.get("skills")
        is_reskinned = at(skills, *_ONLY_GENESYS) and not at(skills, "Lightsaber")
        return "genesys" if self.system == GameSystem.GENESYS or is_reskinned else "star-wars"

    @property
    def why_unread(self) -> Message | None:
        whole = self.document.whole
        other = next((what for key, what in _OTHER_DOCUMENTS.items() if key in whole), "")
        if other and not self.document.system:
            return not_read(msg("{what} of Foundry VTT", what=msg(other)))
        if self.document.type == "homestead":
            return not_read(msg("{what} of Foundry VTT", what=msg("a homestead")))
        if self.system in tuple(GameSystem):
            return None
        return msg(
            "This is from Foundry VTT, for a game system that gmtool does not read ({system}). "
            "It reads Genesys and StarWarsFFG.",
            system=self.system or msg("not named in the file"),
        )


class Pack(NamedTuple):
    """What a file of Foundry holds."""

    found: list[Found]
    broken: list[Message]
    """What is wrong with each line that could not be parsed."""


@cached_by_identity(lambda data: (data,), size=1)
def pack_in(data: bytes) -> Pack | None:
    """Reads one document, a list of them, or a line for each. None if they are not Foundry's."""
    if not looks_like_json(data) or not _TELLING.search(first_characters(data, len(data))):
        return None

    values, broken = read_json_documents(data)
    found_in = (inner for value in values for inner in _objects_in(value))
    first = list(islice(found_in, _SNIFFED))
    if not any(map(_is_foundrys, first)):
        return None

    objects = [*first, *found_in]
    is_a_log = len(values) > 1
    documents = list(
        filter(_holds_something, map(Document, _latest(objects) if is_a_log else objects))
    )
    systems = list(map(_system_of, documents))
    usual = Counter(filter(None, systems)).most_common(1)
    fallback = usual[0][0] if usual else ""
    found = (Found(one, system or fallback) for one, system in zip(documents, systems, strict=True))
    return Pack(list(found), broken)


def _objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """The objects of a list, of an adventure, or of whatever else was wrapped around them."""
    if isinstance(value, list):
        yield from listed(value)
    elif isinstance(value, dict):
        inner = [] if "type" in value and Document(value).system else _contents(value)
        yield from inner or [value]


def _contents(wrapper: dict[str, Any]) -> list[dict[str, Any]]:
    is_an_actor = text(wrapper.get("type")) in ACTORS
    inner = [one for key in _IN_AN_ADVENTURE for one in listed(wrapper.get(key))]
    return inner if not is_an_actor and any(map(_is_foundrys, inner)) else []


def _is_foundrys(whole: dict[str, Any]) -> bool:
    if "name" not in whole and not _named_system(whole):
        return False

    marks = _BOOKKEEPING & whole.keys()
    if "type" in whole and any(isinstance(whole.get(key), dict) for key in ("system", "data")):
        return len(marks) > 1 or bool(_system_of(Document(whole)))
    is_marked = len(marks) > 1 or bool(_named_system(whole))
    return is_marked and not whole.keys().isdisjoint(_OTHER_DOCUMENTS)


def _latest(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A pack is a log, in which a later line replaces or deletes the one with the same id."""
    latest = {text(line.get("_id")) or place: line for place, line in enumerate(lines)}
    return [line for line in latest.values() if not line.get("$$deleted")]


def _holds_something(document: Document) -> bool:
    """False for a folder, and for the database's own lines."""
    whole = document.whole
    is_a_folder = ("sorting" in whole and "sounds" not in whole) or document.name == _FOLDER_MARKER
    return not (is_a_folder or any(key.startswith("$$") for key in whole))


def _named_system(whole: dict[str, Any]) -> str:
    paths = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")
    return text(at(whole, *paths)).lower()[:60]


def _system_of(document: Document) -> str:
    """The system that a document names, unless its fields show it to be a fork of one of ours."""
    named = _named_system(document.whole)
    for system, fields in _ACTOR_FIELDS.items():
        if document.get(*fields) is not None:
            return system
    if named and "genesys" not in named and "ffg" not in named:
        return named

    for system, shapes in _ITEM_FIELDS.items():
        if any(all(document.get(path) is not None for path in shape) for shape in shapes):
            return system
    if at(document.whole, "flags.starwarsffg") is not None:
        return GameSystem.FFG
    return named or (GameSystem.GENESYS if document.type in tuple(Tier) else "")
