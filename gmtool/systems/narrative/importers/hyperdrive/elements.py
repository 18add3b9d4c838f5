"""Turns Hyperdrive's JSON back into the XML that it was made from, for the OggDude readers."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gmtool.files.limits import check_list
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.oggdude.values import SKILLS, skill_id, word

FORMAT = "hyperdrive"

_MEMBERS = {
    **dict.fromkeys(("BaseMods", "AddedMods"), "Mod"),
    **dict.fromkeys(("CareerSkills", "NewSkills", "Specializations", "Careers"), "Key"),
    **dict.fromkeys(("Talents", "Abilities", "ItemLimit", "SkillLimit", "ExcludedMods"), "Key"),
    **dict.fromkeys(("Categories", "CategoryLimit"), "Category"),
    **{
        f"{member}s": member
        for member in (
            *("AbilityRow", "CharacteristicChoice", "Cost", "DieModifier", "Direction", "Option"),
            *("OptionChoice", "SkillChar", "SkillModifier", "TalentModifier", "TalentRow"),
            *("VehicleWeapon", "WeaponModifier"),
        )
    },
    "AbilitySpan": "Span",
    "MatchingNodes": "Node",
    "Qualities": "Quality",
    "StartingSkillTraining": "SkillTraining",
    "SubSpeciesList": "SubSpecies",
    "TypeLimit": "Type",
}
"""The tag of the members of each XML list. Hyperdrive usually leaves it out."""
_TEXT_KEYS = ("__text", "#text")
_NO_VALUE = ("NaN", "undefined", "null")
_SKILL_LISTS = ("CareerSkills/Key", "NewSkills/Key", "SkillLimit/Key", "SkillModifier/Key")
_LOOSE_SKILLS = ("CareerRanks", "SpecRanks", "ExtraCareerSkills", "SelectedSkills")


def character_element(content: object) -> Element:
    """A whole character. Where Hyperdrive names a skill in words, it has the skill's id."""
    root = _element("Character", content)
    own = {word(skill, "skill"): word(skill, "Key") for skill in root.iterfind("Skills")}

    paths = (*_SKILL_LISTS, *_LOOSE_SKILLS, "SelectedCareerSkills//*")
    for named in (found for path in paths for found in root.iterfind(f".//{path}")):
        if name := word(named):
            named.text = skill_called(own.get(name) or name, is_key=bool(own.get(name)))
    return root


def skill_called(name: str, *, is_key: bool = False) -> str:
    found = None if is_key or name.upper() in SKILLS else spelling.match("skill", name)
    return found.id if found else skill_id(name)


def entries_at(element: Element, path: str) -> list[Element]:
    """The entries of a list, without its blank ones."""
    return [entry for entry in element.iterfind(path) if word(entry, "Key") or word(entry, "Name")]


def is_given(element: Element, path: str) -> bool:
    return bool(word(element, path))


def _element(tag: str, value: object) -> Element:
    element = Element(tag)
    if isinstance(value, list):
        element.extend([_element("Item", item) for item in value])
    elif isinstance(value, dict):
        element.text = next((_text(value[key]) for key in _TEXT_KEYS if key in value), "")
        for key, inside in value.items():
            # Given a generator, `extend` turns a refusal into a TypeError.
            element.extend([*_children(key, inside)])
    else:
        element.text = _text(value)
    return element


def _children(tag: str, value: object) -> Iterator[Element]:
    """The elements of one key. A list repeats its tag, unless it is one of XML's own lists."""
    if value is None:
        return

    member = _MEMBERS.get(tag)
    if isinstance(value, dict) and list(value) == [member]:
        value = value[member]
    values = value if isinstance(value, list) else [] if value == "" else [value]

    check_list(values)

    if member is None:
        yield from (_element(tag, item) for item in values)
    else:
        wrapper = Element(tag)
        wrapper.extend([_element(member, item) for item in values])
        yield wrapper


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(round(value)) if math.isfinite(value) else ""
    return "" if value is None or value in _NO_VALUE else str(value)
