"""Which attachments fit which items."""

import re
from collections.abc import Collection, Iterator

from gmtool.core.messages import Message, msg, nmsg
from gmtool.core.names import fold, slug
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.fittings import fitted, free_hard_points
from gmtool.systems.narrative.rules.profiles.attachments import Attachment, Mounting
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.special.vocabulary import Checks

_RANGED = re.compile(r"ranged|blaster|rifle|pistol|carbine|gunnery|bow|energy|slug|rocket|grenade")
_MELEE = re.compile(r"melee|brawl|shield")


def mounting_of(goods: Weapon | Item) -> Mounting:
    if isinstance(goods, Weapon):
        return Mounting.WEAPON
    return Mounting.ARMOUR if goods.is_armour else Mounting.GEAR


def is_lightsaber(goods: Weapon | Item) -> bool:
    if goods.categories:
        return any("lightsaber" in fold(name) for name in goods.categories)
    return isinstance(goods, Weapon) and goods.skill == "lightsaber"


def suits(attachment: Attachment, bare: Weapon | Item) -> bool:
    """Whether an attachment is made for this sort of item, whatever room it has left."""
    limits = attachment.working_limits
    if attachment.fits is not mounting_of(bare):
        return False
    if attachment.is_crystal and not is_lightsaber(bare):
        return False

    is_named = (
        not (limits.categories or limits.items or limits.skills)
        or bare.key in limits.items
        or any(_is_of(bare, category) for category in limits.categories)
        or (isinstance(bare, Weapon) and _uses(bare, limits.skills))
    )
    return (
        is_named
        and all(getattr(bare, figure, 0) >= least for figure, least in limits.least)
        and all(getattr(bare, figure, 0) <= most for figure, most in limits.most)
        and not any(quality.id in limits.without for quality in bare.qualities)
    )


def can_take(bare: Weapon | Item, attachment: Attachment) -> bool:
    """Whether an attachment suits an item, and the item has room for it now."""
    return suits(attachment, bare) and not list(room_objections(attachment, bare))


def room_objections(attachment: Attachment, bare: Weapon | Item) -> Iterator[Message]:
    """Why an item has no room for an attachment, if it has none."""
    crystal = next((held for held in bare.attachments if held.is_crystal), None)
    if any(map(attachment.is_called, bare.attachments)):
        yield msg("{item} already has {attachment}.", item=bare.name, attachment=attachment.name)
    elif attachment.is_crystal and crystal:
        yield msg("{item} already has a crystal: {crystal}.", item=bare.name, crystal=crystal.name)

    free = free_hard_points(fitted(bare))
    after = free_hard_points(fitted(bare.but(attachments=(*bare.attachments, attachment))))
    if after < min(0, free):
        yield too_few_hard_points(attachment, bare.name, free - after, free)


def too_few_hard_points(attachment: Attachment, item: str, needed: int, free: int) -> Message:
    return nmsg(
        "{attachment} needs {count} hard point, and {item} has {free} free.",
        "{attachment} needs {count} hard points, and {item} has {free} free.",
        needed,
        attachment=attachment.name,
        item=item,
        free=max(0, free),
    )


def _uses(weapon: Weapon, skills: Collection[str]) -> bool:
    return weapon.skill in skills or (Checks.RANGED if weapon.is_ranged else Checks.MELEE) in skills


def _is_of(goods: Weapon | Item, category: str) -> bool:
    """Whether an item is of a category. One with none listed is, unless its skill rules it out."""
    if goods.categories is not None:
        return slug(category) in map(slug, goods.categories)
    if not isinstance(goods, Weapon):
        return True
    if "lightsaber" in fold(category):
        return is_lightsaber(goods)
    return not (_MELEE if goods.is_ranged else _RANGED).search(fold(category))
