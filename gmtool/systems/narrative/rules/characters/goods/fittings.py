"""Works out the final figures of a weapon or an item from its attachments and their mods.

Whatever sets a figure comes first, as a crystal does. Then come the changes, and last the bounds.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, cast

from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.profiles.attachments import Attachment, Mounting
from gmtool.systems.narrative.rules.profiles.perks import Feature
from gmtool.systems.narrative.rules.profiles.skills import relative, standard_skills
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapon_changes import (
    QUALITY_CHANGES,
    changed_qualities,
    changed_weapon,
    clamped,
)
from gmtool.systems.narrative.rules.profiles.weapons import (
    HEAVIEST,
    HIGHEST_NUMBER,
    Carry,
    Goods,
    Weapon,
    read_qualities,
)
from gmtool.systems.narrative.rules.special.rules import MOST_RULES, Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import (
    BOUNDS,
    FITTINGS,
    SETTINGS,
    WEAPON_CHANGES,
    Do,
    Need,
    When,
)

G = TypeVar("G", bound=Goods)

ITEM_CHANGES = FITTINGS | WEAPON_CHANGES | {Do.DAMAGE}
_WITH_SUPERIOR = {
    Mounting.WEAPON: (Effect(what=Do.DAMAGE),),
    Mounting.ARMOUR: (Effect(what=Do.ARMOUR_SOAK), Effect(what=Do.ENCUMBRANCE, amount=-1)),
}
_FIELDS = {
    Do.SET_SOAK: "soak",
    Do.ARMOUR_SOAK: "soak",
    Do.SET_DEFENCE: "defence",
    Do.ARMOUR_DEFENCE: "defence",
}
_OF_AN_ATTACK = (When.ROLL, When.ROLLED, When.HIT, When.CRITICAL)


def rules_of(attachment: Attachment, *, on_added_weapon: bool = False) -> list[Rule]:
    """The rules of an attachment and of its installed mods, or of those for its added weapon."""
    mods = (mod for mod in attachment.mods if mod.on_added_weapon == on_added_weapon)
    return [
        *(() if on_added_weapon else attachment.working_rules),
        *(repeated(rule, mod.installed) for mod in mods if mod.installed for rule in mod.rules),
    ]


def repeated(rule: Rule, times: int) -> Rule:
    """A rule as it works when it is there several times."""

    def grown(effect: Effect) -> Effect:
        size = max(-HIGHEST_NUMBER, min(effect.amount * times, HIGHEST_NUMBER))
        return effect if effect.what in SETTINGS | BOUNDS else effect.but(amount=size)

    return rule.but(do=tuple(map(grown, rule.do)))


def lasting_effects(
    rules: Iterable[Rule], fits: Mounting, *, is_superior: bool = False
) -> list[Effect]:
    """The effects of the `always` rules, with what Superior brings to an item that lacked it."""
    effects = [effect for rule in rules if rule.when is When.ALWAYS for effect in rule.do]
    return [
        *effects,
        *(_WITH_SUPERIOR.get(fits, ()) if _gives_superior(effects) and not is_superior else ()),
    ]


def _gives_superior(effects: Iterable[Effect]) -> bool:
    return any(effect.of == "superior" and effect.amount > 0 for effect in effects)


def hard_points(goods: Goods) -> int:
    """Its stated hard points. Failing those, a weapon or armour has half its encumbrance."""
    if goods.hard_points is not None:
        return goods.hard_points
    is_gear = isinstance(goods, Item) and not goods.is_armour
    return 0 if is_gear else min((goods.encumbrance + 1) // 2, HIGHEST_NUMBER)


def free_hard_points(final: Goods) -> int:
    """The hard points that a fitted item has left. It is negative for one that is overfull."""
    return hard_points(final) - sum(attachment.hard_points for attachment in final.attachments)


def fitted(bare: G) -> G:
    """A stored weapon or item with its final figures."""
    if not bare.attachments:
        return bare

    effects: list[Effect] = []
    qualities = getattr(bare, "qualities", ())
    for attachment in bare.attachments:
        is_superior = any(quality.id == "superior" for quality in qualities) or _gives_superior(
            effects
        )
        effects += lasting_effects(rules_of(attachment), attachment.fits, is_superior=is_superior)

    rules = [rule for attachment in bare.attachments for rule in rules_of(attachment)]
    return _with(bare.but(hard_points=hard_points(bare)), effects, rules)


def all_fitted(goods: tuple[G, ...]) -> tuple[G, ...]:
    """Fits a list. One with no attachments stays the same object, which caches rely on."""
    return tuple(map(fitted, goods)) if any(piece.attachments for piece in goods) else goods


def added_weapons(goods: Goods) -> Iterator[Weapon]:
    """The weapons that its attachments add. Those of an item need it to be equipped."""
    carry = goods.carry if is_in_use(goods) else Carry.STORED
    for attachment in goods.attachments:
        rules = rules_of(attachment, on_added_weapon=True)
        for added in attachment.weapons:
            values = added.model_dump(exclude={"is_personal"})
            values |= {"qualities": read_qualities(added.qualities), "carry": carry}
            weapon = Weapon(**values, count=min(goods.count, 1))
            yield _with(weapon, lasting_effects(rules, Mounting.WEAPON), rules)


def is_in_use(goods: Goods) -> bool:
    """Whether its attachments count for its owner: it is equipped, or is a weapon at hand."""
    return goods.is_at_hand if isinstance(goods, Weapon) else goods.is_equipped


def owners_features(goods: Iterable[Goods]) -> Iterator[Feature]:
    """The attachments in use as features, with those of their rules that are for the owner."""
    for piece in (piece for piece in goods if piece.attachments and is_in_use(piece)):
        for attachment in piece.attachments:
            rules = tuple(rule for rule in map(_for_the_owner, rules_of(attachment)) if rule)
            if isinstance(piece, Weapon):
                rules = tuple(rule for rule in rules if not _is_for_attacks(rule))
            if rules:
                yield Feature(name=attachment.name, rules=rules[:MOST_RULES])


def innate_talents(goods: Iterable[Goods]) -> Iterator[Talent]:
    """The talents that the attachments in use give."""
    for piece in (piece for piece in goods if piece.attachments and is_in_use(piece)):
        for attachment in piece.attachments:
            modded = (talent for mod in attachment.mods for talent in mod.talents * mod.installed)
            yield from (Talent(**dict(talent)) for talent in (*attachment.talents, *modded))


def _for_the_owner(rule: Rule) -> Rule | None:
    if rule.when is not When.ALWAYS:
        return rule
    effects = tuple(effect for effect in rule.do if effect.what not in ITEM_CHANGES)
    return rule.but(do=effects) if effects else None


def _is_for_attacks(rule: Rule) -> bool:
    """Whether a rule on a weapon is about attacks with it, and not about some other check."""
    skills = [relative(name) for name in rule.on if name in standard_skills()]
    is_other_skill = bool(skills) and not any(skill and skill.attack for skill in skills)
    return rule.when in _OF_AN_ATTACK and not is_other_skill and Need.INITIATIVE not in rule.needs


def _with(goods: G, effects: Iterable[Effect], rules: Iterable[Rule]) -> G:
    changes: list[Effect] = sorted(
        effects, key=lambda effect: (effect.what not in SETTINGS, effect.what in BOUNDS)
    )
    piece: Any = goods
    for effect in summed(changes):
        if isinstance(piece, Weapon) and effect.what not in (Do.ENCUMBRANCE, Do.HARD_POINTS):
            piece = changed_weapon(piece, effect, effect.amount, removes=True)
        else:
            piece = piece.but(**_changed_fields(piece, effect))

    if isinstance(piece, Weapon):
        piece = piece.but(rules=(*piece.rules, *filter(_is_for_attacks, rules))[:MOST_RULES])
    return cast(G, piece)


def summed(effects: Iterable[Effect]) -> list[Effect]:
    """Adds up the changes of each figure, so that their order cannot matter."""
    totals: dict[tuple[Do, str], int] = {}
    for effect in effects:
        key = effect.what, effect.of
        earlier = 0 if effect.what in SETTINGS | BOUNDS else totals.get(key, 0)
        totals[key] = earlier + effect.amount + effect.plus
    return [Effect(what=what, of=of).but(amount=total) for (what, of), total in totals.items()]


def _changed_fields(goods: Weapon | Item, effect: Effect) -> dict[str, Any]:
    what, size = effect.what, effect.amount
    if what is Do.ENCUMBRANCE:
        # Nothing that has any weight is made weightless.
        least = min(1, goods.encumbrance)
        return {"encumbrance": clamped(goods.encumbrance + size, least, HEAVIEST)}
    if what is Do.HARD_POINTS:
        return {"hard_points": clamped(hard_points(goods) + size)}
    if what in QUALITY_CHANGES:
        return {"qualities": changed_qualities(goods.qualities, effect, size, removes=True)}
    if what in _FIELDS:
        start = 0 if what in SETTINGS else getattr(goods, _FIELDS[what])
        return {_FIELDS[what]: clamped(start + size)}
    return {}
