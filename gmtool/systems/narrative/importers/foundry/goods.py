"""Reads weapons, armour and gear."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from gmtool.core.messages import msg
from gmtool.core.names import slug, words
from gmtool.core.refusals import validated
from gmtool.core.translation import later, tr
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.foundry.modifiers import (
    adjusted,
    installed_mods,
    parts_of,
    perks_of,
)
from gmtool.systems.narrative.importers.foundry.text import paragraphs, plain, read_html
from gmtool.systems.narrative.importers.foundry.values import (
    Document,
    FoundryReading,
    at,
    bare,
    is_on,
)
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import Reading, items, number, text
from gmtool.systems.narrative.importers.swa.weapons import read_weapon
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.profiles.attachments import Attachment, Mounting
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import NO_PERKS, Derived
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.weapons import (
    Carry,
    Weapon,
    read_qualities,
    split_rating,
)

G = TypeVar("G", Weapon, Item)
W = TypeVar("W", bound=Weapon)

WEAPONS = ("weapon",)
MOUNTS = ("vehicleweapon", "shipweapon")
GEAR = ("armor", "gear", "consumable", "container")
ATTACHMENTS = ("itemattachment", "shipattachment")

_UNRATED = (
    "auto_fire",
    "knockdown",
    "sunder",
    "stun_damage",
    "stun_setting",
    "inferior",
    "superior",
    "ion",
    "reinforced",
    "cortosis",
)
"""The qualities that have no rating, though Foundry gives each a 1."""

_MOST_BESIDES_BRAWN = 3
"""A melee weapon that deals no more than this was probably meant to add Brawn."""

_LONGEST_REMARK = 120
_CONDITIONS = {
    "minor": later("Minor damage"),
    "moderate": later("Moderate damage"),
    "major": later("Major damage"),
    "destroyed": later("Destroyed"),
}


def carry_of(item: Document) -> Carry:
    state = item.word("state").lower()
    if state == "equipped" or is_on(item.get("equippable.equipped")):
        return Carry.EQUIPPED
    return Carry.STORED if state == "dropped" else Carry.CARRIED


def weapon(item: Document, reading: FoundryReading, owner: Profile | None = None) -> Weapon:
    """Reads a weapon. Of several skills it takes the one in which its owner is best."""
    read = read_weapon(in_swa_shape(item, reading, owner), reading)
    return validated(Weapon, dict(read) | _held(item, reading))


def in_swa_shape(item: Document, reading: FoundryReading, owner: Profile | None) -> dict[str, Any]:
    skills = list(map(text, items(bare(item.get("skills", "skill")))))
    if owner:
        skills.sort(key=lambda name: -owner.rank(read_skill(name, Reading()).id, standing=2))
    others = f"{tr('Skills')}: {', '.join(skills)}" if len(skills) > 1 else ""
    damage, remark = _damage(item, owner)
    qualities, mods = _qualities(item, reading)
    critical = item.number("critical") or adjusted(item, "crit", "critical")
    return {
        "name": item.name,
        "skill": next(iter(skills), ""),
        "damage": damage,
        "critical": critical,
        "range": item.word("range"),
        "qualities": qualities,
        "notes": paragraphs(_condition(item), others, remark, *mods),
    }


def with_description(held: W, item: Document, reading: FoundryReading) -> W:
    """Adds a short description to a weapon. A long one goes into its owner's notes."""
    description = read_html(item.get("description"), reading)
    if len(description) <= _LONGEST_REMARK:
        return held.but(notes=paragraphs(description, held.notes))
    reading.note(item.name, description)
    return held


def gear(item: Document, reading: FoundryReading) -> Item:
    """Reads armour or gear. Foundry gives a pack that adds room a negative encumbrance."""
    qualities, mods = _qualities(item, reading)
    perks = perks_of(item)
    if (room := -(item.number("encumbrance") or 0)) > 0:
        perks["bonuses"][Derived.CAPACITY.value] = room

    values = _held(item, reading) | {
        "name": item.name,
        "text": paragraphs(_condition(item), read_html(item.get("description"), reading), *mods),
        "is_armour": item.type == "armor",
        "soak": adjusted(item, "soak") or 0,
        "defence": item.number("defense") or adjusted(item, "defence") or 0,
        "qualities": read_qualities(", ".join(qualities)),
        "perks": perks,
    }
    read = validated(Item, values)
    works_when_carried = not read.is_armour and read.perks != NO_PERKS and read.is_at_hand
    return read.but(carry=Carry.EQUIPPED) if works_when_carried else read


def attachment(item: Document, reading: FoundryReading, fits: Mounting) -> Attachment:
    """Reads a fitted attachment. It has no rules, since the figures of its item include it."""
    values = {
        "name": item.name,
        "text": read_html(item.get("description"), reading),
        "notes": ", ".join(mod.name for mod in installed_mods(item)),
        "fits": fits,
        "hard_points": item.amount("hardpoints"),
        "price": item.amount("price"),
        "rules": (),
    }
    return validated(Attachment, values)


def weapons_of(actor: Document, reading: FoundryReading, owner: Profile | None) -> Iterator[Weapon]:
    left_behind = _left_behind(actor)
    for item in actor.items(*WEAPONS):
        with reading.sparing(item):
            held = with_description(weapon(item, reading, owner), item, reading)
            if owner and _seems_to_lack_brawn(held):
                text = later("{weapon} deals {damage} damage and adds no Brawn, as in the file.")
                reading.warn(msg(text, weapon=held.name, damage=held.damage or 0))
            yield _where_its_bag_is(held, item, left_behind)


def _seems_to_lack_brawn(held: Weapon) -> bool:
    is_slight = 0 < (held.damage or 0) <= _MOST_BESIDES_BRAWN
    return is_slight and not (held.is_ranged or held.adds_brawn)


def gear_of(actor: Document, reading: FoundryReading) -> Iterator[Item]:
    left_behind = _left_behind(actor)
    for item in actor.items(*GEAR):
        with reading.sparing(item):
            yield _where_its_bag_is(gear(item, reading), item, left_behind)


def in_words(held: Sequence[Item]) -> str:
    """An adversary's gear, as its stat block lists it."""

    def named(item: Item) -> str:
        figures = ((tr("Soak"), item.soak), (tr("Defence"), item.defence))
        told = [f"+{amount} {title.lower()}" for title, amount in figures if amount]
        told += (str(quality.label) for quality in item.qualities)
        count = f" ×{item.count}" if item.count != 1 else ""
        return item.name + count + (f" ({', '.join(told)})" if told else "")

    return ", ".join(map(named, held))


def _left_behind(actor: Document) -> set[str]:
    """The ids of the bags that an actor has put down. What is in them is not at hand."""
    return {bag.id for bag in actor.items("container") if bag.id and carry_of(bag) is Carry.STORED}


def _where_its_bag_is(goods: G, item: Document, left_behind: set[str]) -> G:
    return goods.but(carry=Carry.STORED) if item.word("container") in left_behind else goods


def _held(item: Document, reading: FoundryReading) -> dict[str, Any]:
    fits = Mounting.ARMOUR if item.type == "armor" else Mounting.WEAPON
    count = item.number("quantity")
    return {
        "encumbrance": max(0, adjusted(item, "encumbrance") or 0),
        "price": item.amount("price"),
        "count": 1 if count is None else max(0, count),
        "carry": carry_of(item),
        "filed_as": item.id or slug(item.name),
        "hard_points": item.amount("hardpoints") or None,
        "attachments": [attachment(part, reading, fits) for part in item.inner("itemattachment")],
    }


def _condition(item: Document) -> str:
    """How worn an item is, which Genesys calls its `damage`."""
    condition = _CONDITIONS.get(item.word("status", "damage").lower())
    return tr(condition) if condition else ""


def _damage(item: Document, owner: Profile | None) -> tuple[str, str]:
    """A weapon's damage, with a plus sign if Brawn is added, and a remark on any other that is."""
    added = item.word("damageCharacteristic", "characteristic").lower()
    if not isinstance(item.get("damage"), dict):
        base = item.number("baseDamage")
    else:
        own, base = item.amount("damage"), adjusted(item, "damage")
        is_by_hand = item.word("damage").startswith("+") or is_on(item.get("skill.useBrawn"))
        added = added or ("brawn" if is_by_hand else "")
        if added in tuple(Characteristic) and base == item.amount("damage.adjusted"):
            # The saved total holds the characteristic of whoever last carried it.
            base = adjusted(Document({"system": item.system | {"damage": own}}), "damage")

    if added == Characteristic.BRAWN:
        return f"+{base or 0}", ""
    if added not in tuple(Characteristic):
        return text(base), ""
    characteristic = Characteristic(added)
    score = owner.characteristics.of(characteristic) if owner else 0
    return str((base or 0) + score), f"{tr('Damage')}: {characteristic.label} + {base or 0}"


def _qualities(item: Document, reading: FoundryReading) -> tuple[list[str], list[str]]:
    """An item's qualities, such as `Pierce 2`, and the texts of its other modifiers."""
    ratings: dict[str, int] = {}
    others: list[str] = []
    for quality in items(item.get("qualities")):
        name = text(at(quality, "name") or quality)
        is_rated = at(quality, "isRated") is None or is_on(at(quality, "isRated"))
        ratings[name] = max(0, number(at(quality, "rating")) or 0) if is_rated else 0
        if description := read_html(at(quality, "description"), reading):
            others += [] if spelling.match("quality", name) else [f"**{name}.** {description}"]

    for mod in (part for part in parts_of(item)[1:] if part.type != "itemattachment"):
        name, rank = split_rating(mod.name.replace("Quality", "").strip() or mod.name)
        if spelling.match("quality", name):
            ratings[name] = ratings.get(name, 0) + (rank or mod.amount("rank"))
        else:
            others.append(f"**{mod.name}.** {read_html(mod.get('description'), reading)}".strip())

    known = {"".join(words(name)) for name in ratings}
    for typed in items(plain(item.get("special"), reading)):
        name, rank = split_rating(typed)
        if "".join(words(name)) not in known and slug(name) not in ("", "none"):
            ratings[name] = rank or 0
    return [_written(name, rating) for name, rating in ratings.items()], others


def _written(name: str, rating: int) -> str:
    found = spelling.match("quality", name)
    is_plain = found is not None and found.id in _UNRATED
    return name if is_plain or not rating else f"{name} {rating}"
