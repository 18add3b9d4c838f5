"""Reads the modifiers that StarWarsFFG lists on an item: figures, dice and career skills."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from gmtool.core.names import slug
from gmtool.systems.narrative.importers.foundry.values import Document, is_on, listed
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import Reading, number, text
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_figure

_FIGURES: dict[str, tuple[Derived, ...]] = {
    "wounds": (Derived.WOUNDS,),
    "strain": (Derived.STRAIN,),
    "soak": (Derived.SOAK,),
    "defence_melee": (Derived.MELEE_DEFENCE,),
    "defence_ranged": (Derived.RANGED_DEFENCE,),
    "defence": (Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE),
    "forcepool": (Derived.FORCE,),
    "encumbrancemax": (Derived.CAPACITY,),
}
_DICE = {
    "skill_boost": ("boost", 1),
    "skill_setback": ("setback", 1),
    "skill_remove_setback": ("setback", -1),
    "skill_add_advantage": ("advantage", 1),
    "skill_add_success": ("success", 1),
    "skill_add_threat": ("threat", 1),
    "skill_add_failure": ("failure", 1),
    "skill_add_triumph": ("triumph", 1),
}


class Change(NamedTuple):
    """One modifier, such as Skill Boost, Athletics, 1."""

    kind: str
    of: str
    amount: int


def changes_in(holder: Document) -> Iterator[Change]:
    for row in listed(holder.get("attributes")):
        amount = number(row.get("value")) or int(is_on(row.get("value")))
        yield Change(slug(text(row.get("modtype"))), text(row.get("mod")), amount)


def parts_of(item: Document) -> list[Document]:
    """An item, its qualities, its attachments, and those of their mods that are installed."""
    attachments = item.inner("itemattachment")
    mods = (mod for attachment in attachments for mod in installed_mods(attachment))
    return [item, *item.inner("itemmodifier"), *attachments, *mods]


def installed_mods(attachment: Document) -> list[Document]:
    return [mod for mod in attachment.inner("itemmodifier") if is_on(mod.get("active"))]


def adjusted(item: Document, field: str, figure: str = "") -> int | None:
    """A figure of a weapon or of armour, with its mods.

    The total that Foundry saves is often out of date, so it counts only where no mod is listed.
    """
    amounts = [
        change.amount
        for part in parts_of(item)
        for change in changes_in(part)
        if change.kind in ("weapon_stat", "armor_stat") and slug(change.of) == (figure or field)
    ]
    if amounts:
        return max(0, item.amount(field) + sum(amounts))
    return item.amount(f"{field}.adjusted") or item.number(field)


def bonuses_of(holder: Document) -> Counter[str]:
    """What an item adds to each figure of its owner."""
    bonuses = Counter[str]()
    for kind, name, amount in (change for part in parts_of(holder) for change in changes_in(part)):
        if kind == "skill_rank" and name:
            bonuses[skill_figure(read_skill(name, Reading()).id)] += amount
        elif kind == "characteristic" and slug(name) in tuple(Characteristic):
            bonuses[slug(name)] += amount
        elif kind in ("stat", "stat_all", "threshold"):
            bonuses.update({figure.value: amount for figure in _FIGURES.get(slug(name), ())})
    return bonuses


def perks_of(holder: Document, without: tuple[str, ...] = ()) -> dict[str, Any]:
    """The `Perks` of an item, leaving out some figures."""
    changes = [
        (kind, read_skill(name, Reading()).id, amount)
        for part in parts_of(holder)
        for kind, name, amount in changes_in(part)
        if name and amount and (kind in _DICE or kind == "career_skill")
    ]
    return {
        "bonuses": {key: n for key, n in bonuses_of(holder).items() if n and key not in without},
        "dice": [
            {"gives": _DICE[kind][0], "amount": _DICE[kind][1] * amount, "on": [skill]}
            for kind, skill, amount in changes
            if kind in _DICE
        ],
        "career_skills": [skill for kind, skill, _ in changes if kind == "career_skill"],
    }
