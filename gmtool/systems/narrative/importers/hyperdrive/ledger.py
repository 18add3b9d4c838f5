"""Rebuilds the XP ledger of a Hyperdrive character, at the published costs."""

from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    entries_at,
    is_given,
    skill_called,
)
from gmtool.systems.narrative.importers.hyperdrive.entries import Entries
from gmtool.systems.narrative.importers.hyperdrive.powers import ticked
from gmtool.systems.narrative.importers.oggdude.ledger import characteristic_line
from gmtool.systems.narrative.importers.oggdude.options import specialization
from gmtool.systems.narrative.importers.oggdude.values import (
    whole,
    word,
)
from gmtool.systems.narrative.rules.advancement import costs
from gmtool.systems.narrative.rules.characters.careers import Career, Specialization
from gmtool.systems.narrative.rules.characters.ledger import Dealing
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import SpecializationEntry
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import HIGHEST_RATING, Characteristic
from gmtool.systems.narrative.rules.profiles.perks import skill_figure
from gmtool.systems.narrative.rules.profiles.skills import Skill, standard_skills
from gmtool.systems.narrative.rules.terms import spellings

Values = Iterator[dict[str, Any]]


def tree_lines(root: Element, career: Career | None, entries: Entries) -> Values:
    """The lines of the specializations, and of the talents that were bought in them."""
    options = Options()
    unranked: set[str] = set()
    for number, element in enumerate(entries_at(root, "Specializations/*"), start=1):
        tree = _tree(element, entries)
        is_career = tree.universal or (career is not None and tree.key in career.specializations)
        cost = costs.specialization(options, number, is_career=is_career)
        yield {"kind": Dealing.SPECIALIZATION, "specialization": tree, "xp": cost}

        # The file also keeps the Dedications of trees that the character no longer has.
        raised = (
            spellings("characteristic").get(slug(choice.tag))
            for choice in root.iterfind("Dedications/*")
            if word(choice) == tree.key
        )
        for cell in filter(None, map(tree.cell, ticked(element))):
            # An unranked talent may be ticked in every tree that has it, though it is paid once.
            if cell.key in unranked:
                continue

            talent = entries.talent(cell.key)
            unranked |= {cell.key} if talent.rank is None else set()
            yield {
                "kind": Dealing.TALENT,
                "talent": talent,
                "tree": tree.ref,
                "spot": cell.spot,
                "raised": next(raised, None) if talent.raises_characteristic else None,
                "xp": costs.cell(options, cell),
            }


def loose_talent_lines(root: Element, sheet: Sheet, entries: Entries) -> Values:
    """The lines of the ranks that the file counts, and that no tree or item accounts for."""
    held = {talent.key: talent.times for talent in sheet.talents}
    for listed in root.iterfind("BoughtTalents"):
        key = word(listed, "key") or word(listed, "data/Key")
        if not (key and whole(listed, "count")):
            continue

        talent = entries.talent(key)
        count = 1 if talent.rank is None else min(whole(listed, "count"), HIGHEST_RATING)
        for level in range(held.get(key, 0) + 1, count + 1):
            yield {"kind": Dealing.TALENT, "talent": talent, "key": key, "level": level}


def characteristic_lines(final: Mapping[Characteristic, int], sheet: Sheet) -> Values:
    """Whatever the species, the Dedications and the implants do not give was bought."""
    for characteristic, value in final.items():
        start, bought = sheet.natural(characteristic), value - sheet.figure(characteristic)
        for level in range(start + 1, start + min(bought, HIGHEST_RATING) + 1):
            yield characteristic_line(characteristic, level)


def skill_lines(root: Element, sheet: Sheet) -> Values:
    """A skill's `value` counts the ranks that were bought, on top of its free ones."""
    for skill, element in skills_in(root):
        start = sheet.natural(skill_figure(skill.id))
        for level in range(start + 1, start + min(whole(element, "value"), HIGHEST_RATING) + 1):
            cost = costs.skill(Options(), level, is_career=skill.id in sheet.career_skills)
            named = {"key": skill.id, "name": skill.name}
            yield named | {"kind": Dealing.SKILL, "level": level, "xp": cost}


def award_lines(root: Element, sheet: Sheet) -> Values:
    """The XP earned in play. Where the file does not say, it is what makes the rest add up."""
    earned = whole(root, "EarnedXP")
    if is_given(root, "XP") and not earned:
        earned = max(0, whole(root, "XP") - sheet.xp.available)
    if earned:
        yield {"kind": Dealing.AWARD, "xp": earned, "name": "Hyperdrive"}


def skills_in(root: Element) -> Iterator[tuple[Skill, Element]]:
    """Each skill with its element. Only a skill that is not a standard one has a name."""
    for element in root.iterfind("Skills"):
        key, name = word(element, "Key"), word(element, "skill")[:LONGEST_NAME]
        if not (key or name):
            continue

        skill = Skill(id=skill_called(key or name, is_key=bool(key)))
        linked = spellings("characteristic").get(slug(word(element, "characteristic")))
        own = {} if skill.id in standard_skills() else {"name": name}
        if linked and (own or linked != skill.linked):
            own["characteristic"] = linked
        yield validated(Skill, dict(skill) | own), element


def _tree(element: Element, entries: Entries) -> Specialization:
    """A tree whose cells hold their talents, so that they can be bought with no data set."""
    entry = entries.read(SpecializationEntry, specialization, element)
    if not entry.cells:
        entry = entries.library.keyed(SpecializationEntry, entry.key) or entry

    talents = (entries.talent(cell.key) for cell in entry.cells)
    cells = (
        cell if talent.name_only else cell.but(talent=talent)
        for cell, talent in zip(entry.cells, talents, strict=True)
    )
    return entry.copied(Specialization).but(cells=tuple(cells))
