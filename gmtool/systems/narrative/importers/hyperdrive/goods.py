"""Reads a Hyperdrive character's equipment and vehicles.

The file's figures already include the attachments. gmtool stores an item without them, so they are
taken out again here.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import TypeVar
from xml.etree.ElementTree import Element

from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    entries_at,
    is_given,
)
from gmtool.systems.narrative.importers.hyperdrive.entries import Entries
from gmtool.systems.narrative.importers.oggdude import equipment
from gmtool.systems.narrative.importers.oggdude.data_sets import Reader
from gmtool.systems.narrative.importers.oggdude.values import (
    flag,
    whole,
    word,
)
from gmtool.systems.narrative.importers.oggdude.vehicles import listed_vehicle
from gmtool.systems.narrative.rules.characters.goods.equipment import Item, ready_to_use
from gmtool.systems.narrative.rules.characters.goods.fittings import fitted
from gmtool.systems.narrative.rules.library.entries import ArmourEntry, GearEntry, WeaponEntry
from gmtool.systems.narrative.rules.library.vehicle_completion import completed_vehicle
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.weapon_changes import clamped
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Goods, Weapon
from gmtool.systems.narrative.rules.vehicles.refits import refitted
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

G = TypeVar("G", Weapon, Item)

_BARE_HANDS = "UNARMED"
_FIGURE_TAGS = {
    "damage": ("Damage", "DamageAdd"),
    "critical": ("Crit",),
    "soak": ("Soak",),
    "defence": ("Defense",),
    "encumbrance": ("Encumbrance",),
    "hard_points": ("HP",),
}
_EQUIPPED = ("Equipped", "equipped")


def weapons_in(owner: Element, entries: Entries) -> Iterator[Weapon]:
    """Reads the weapons, without the entry for bare hands, which every character has anyway."""
    for element in entries_at(owner, "Weapons"):
        if word(element, "Key") != _BARE_HANDS:
            yield _piece(element, Weapon, WeaponEntry, equipment.weapon_entry, entries)


def items_in(owner: Element, entries: Entries) -> Iterator[Item]:
    """Reads armour and gear. Gear that does something is equipped, unless the file says not."""
    for element in entries_at(owner, "Armor"):
        yield _piece(element, Item, ArmourEntry, equipment.armour_entry, entries)

    has_no_implants = word(owner, "CyberCurrent") == "0"
    for element in entries_at(owner, "Gear"):
        item = _piece(element, Item, GearEntry, equipment.gear_entry, entries)
        is_spare = has_no_implants and word(element, "Type") == "Cybernetics"
        yield item if is_spare or says_if_equipped(element) else ready_to_use(item, ())


def says_if_equipped(element: Element) -> bool:
    return any(is_given(element, tag) for tag in _EQUIPPED)


def vehicle_in(element: Element, owner: str, entries: Entries) -> Vehicle:
    """Reads a vehicle. The file names its weapons only by key, so they need a data set."""
    listed = listed_vehicle(element, entries.reading)
    refit = refitted(listed, _attachments(element, entries))
    vehicle = listed.but(
        owner=owner,
        weapons=refit.weapons,
        attachments=refit.attachments,
        refits=refit.refits,
        items=tuple(items_in(element, entries)),
        crated=tuple(weapons_in(element, entries)),
    )
    return completed_vehicle(vehicle, entries.library)


def _piece(
    element: Element,
    model: type[G],
    kind: type[WeaponEntry | ArmourEntry | GearEntry],
    reader: Reader,
    entries: Entries,
) -> G:
    key, name = word(element, "Key"), word(element, "Name")[:LONGEST_NAME]
    held = {
        "filed_as": word(element, "inventoryID") or key or name,
        "carry": Carry.EQUIPPED if any(flag(element, tag) for tag in _EQUIPPED) else Carry.CARRIED,
    }
    try:
        count = whole(element, "Quantity") if is_given(element, "Quantity") else 1
        given = _take_out_mods(element)
        values = dict(entries.read(kind, reader, element).copied(model)) | held
        piece = validated(model, values | {"count": count})
        piece = piece.but(attachments=tuple(_attachments(element, entries)))
    except Refused as refusal:
        entries.reading.warn(
            msg(
                "{weapon} was kept without its figures. {cause}",
                weapon=name or key,
                cause=refusal.message,
            )
        )
        named = {"name": name or key, "key": key, "name_only": True}
        armour = {"is_armour": True} if kind is ArmourEntry else {}
        return validated(model, named | held | armour)

    if not piece.attachments:
        return piece
    known = entries.library.keyed(kind, key) if key else None
    return _bare_qualities(_bare_figures(piece, element, known), given)


def _take_out_mods(element: Element) -> set[str]:
    """Removes whatever is listed as a quality but is a mod. Returns the attachments' qualities."""
    given, remarks = set(), []
    for qualities in element.iterfind("Qualities"):
        kept = []
        for listed in qualities:
            is_lent = word(listed, "FromAttachment") not in ("", "false", "0")
            quality = equipment.quality_id(word(listed, "Key"))
            if is_lent and quality:
                given.add(quality)
            if quality or (word(listed, "Key") and not is_lent):
                kept.append(listed)
            elif not is_lent:
                remarks.append(listed)
        qualities[:] = kept

    for remark in remarks:
        remark.tag = "Mod"
    element.extend(remarks)
    return given


def _attachments(element: Element, entries: Entries) -> Iterator[Attachment]:
    """Reads an item's attachments, with the mods that were installed or spoilt."""
    states: dict[str, Counter[str]] = defaultdict(Counter)
    for state in element.iterfind("ModStates/*"):
        tried = zip_longest(state.iterfind("installed"), state.iterfind("failed"))
        name = state.tag.removeprefix(f"{word(element, 'inventoryID')}-")
        for installed, failed in tried:
            states[name]["lost"] += flag(failed, ".")
            states[name]["installed"] += flag(installed, ".") and not flag(failed, ".")

    for listed in entries_at(element, "Attachments"):
        held, mods = entries.attachment(listed).copied(Attachment), []
        for mod in held.mods:
            # The mods that have no key share one state, and are taken to be installed in order.
            due = states[f"{held.key}-{mod.key or 'undefined'}"]
            done = min(due["installed"], mod.most)
            lost = min(due["lost"], mod.most - done)
            due.subtract({"installed": done, "lost": lost})
            mods.append(mod.but(installed=done, lost=lost))
        yield held.but(mods=tuple(mods))


def _bare_figures(piece: G, element: Element, known: Goods | None) -> G:
    """Finds the figures from which the attachments lead to those in the file."""
    for field, tags in _FIGURE_TAGS.items():
        stated = getattr(piece, field, None)
        if stated is None or not any(is_given(element, tag) for tag in tags):
            continue

        # A figure that an attachment sets says nothing of the item's own, which a library may know.
        added = (getattr(fitted(piece), field) or 0) - stated
        lowest = int(field == "critical")
        guesses = (getattr(known, field, None), clamped(stated - added, lowest))
        versions = (piece.but(**{field: guess}) for guess in guesses if guess is not None)
        piece = next((bare for bare in versions if getattr(fitted(bare), field) == stated), piece)

    price = piece.price - sum(held.price for held in piece.attachments)
    return piece.but(price=price if price > 0 else known.price if known else piece.price)


def _bare_qualities(piece: G, given: set[str]) -> G:
    def rating(goods: G, key: str) -> int:
        return sum(quality.rating or 1 for quality in goods.qualities if quality.id == key)

    final, lent = fitted(piece), fitted(piece.but(qualities=()))
    own = []
    for key, quality in {quality.id: quality for quality in piece.qualities}.items():
        stated = rating(piece, key)
        if rating(lent, key) >= stated and (key in given or quality.rating):
            continue

        is_moved = quality.rating is not None and rating(final, key) > 0
        bare = clamped(2 * stated - rating(final, key), 1)
        own.append(quality.but(rating=bare) if is_moved else quality)
    return piece.but(qualities=tuple(own))
