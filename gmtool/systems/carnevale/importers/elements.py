"""Reads the values of BattleScribe's elements, in each of the shapes that its versions write."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import fold, slug

T = TypeVar("T")

FORMAT = "battlescribe"
KNOWN_SYSTEMS = ("d92c-f139-ced0-7805", "sys-c646-d5a1-2146-1042")

_DUCAT_TYPES = ("b5b3-aa8b-4d9c-5673",)
_NUMBER = re.compile(r"[-+]?\s*[0-9]{1,6}")
_BLANKS = ("", "-", "–", "—")
_LIST_ITEM = re.compile(r"(?:[^,(]|\([^)]*\)?)+")


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def name_of(element: Element) -> str:
    return one_line(element.get("name"))[:LONGEST_NAME]


def prose(text: str | None) -> str:
    """A text in our markup. No-break spaces and small-capital marks are removed."""
    lines = (one_line(line) for line in (text or "").replace("^^", "").splitlines())
    return "\n".join(lines).strip().replace("**- ", "**")


def number(text: str) -> int:
    """The first number in a text, ignoring units such as `mm`. With none, as in `-`, it is 0."""
    found = _NUMBER.search(text.replace("−", "-").replace("–", "-"))
    return int("".join(found[0].split())) if found else 0


def listed(text: str) -> list[str]:
    """Splits at commas, but not at those inside brackets."""
    items = map(one_line, _LIST_ITEM.findall(text))
    return [item for item in items if item not in _BLANKS]


def type_of(profile: Element) -> str:
    return slug(profile.get("typeName") or profile.get("profileTypeName") or "")


def values_of(profile: Element) -> dict[str, str]:
    """A profile's characteristics, by the slugs of their names."""
    return {
        slug(element.get("name", "")): element.text or element.get("value", "")
        for element in profile.iterfind("characteristics/characteristic")
    }


def ducats_of(entry: Element) -> int:
    """An entry's cost in ducats. Other cost types, such as spell slots, are ignored."""
    return sum(map(ducats_in, entry.iterfind("costs/cost")))


def ducats_in(cost: Element) -> int:
    is_ducats = slug(cost.get("name", "")) == "ducats" or cost.get("typeId") in _DUCAT_TYPES
    return number(cost.get("value", "")) if is_ducats else 0


def once_each(things: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """Removes duplicates by name, ignoring case, and keeps the first of each."""
    first: dict[str, T] = {}
    for thing in things:
        first.setdefault(fold(name(thing)), thing)
    return list(first.values())


def is_carnevale(system_id: str | None, name: str | None) -> bool:
    return system_id in KNOWN_SYSTEMS or "carnevale" in fold(name or "")


def from_json(tag: str, content: object) -> Element:
    """Turns New Recruit's JSON into the XML tree that BattleScribe would write."""
    element = Element(tag)
    for key, value in content.items() if isinstance(content, dict) else ():
        if isinstance(value, list):
            container = ElementTree.SubElement(element, key)
            singular = key.removesuffix("s").replace("categorie", "category")
            container.extend(from_json(singular, item) for item in value)
        elif value is None or isinstance(value, dict):
            continue
        elif key == "$text":
            element.text = str(value)
        elif key == "description":
            ElementTree.SubElement(element, key).text = str(value)
        else:
            element.set(key, str(value))
    return element
