"""What one adversary has on it: its weapons, and what can be read from its gear."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from gmtool.core.names import slug, words
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.holdings import Thing, as_handed_over
from gmtool.systems.narrative.rules.library.entries import ArmourEntry, GearEntry, WeaponEntry
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.prose.gear_text import (
    Mention,
    count_carried,
    names_of,
    plain_name,
    read_gear,
)
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.trade.wares import Ware, Wares, thing_from

MONEY = "money"
"""The key of an adversary's money among its belongings."""

_OF_A_STAT_BLOCK = frozenset(
    {"name", "skill", "damage", "adds_brawn", "critical", "range", "qualities", "notes", "count"}
)
"""A weapon with no other fields, and the library's figures, is taken to be the library's."""

_ATTACHED = re.compile(
    r"_(?:built_in|integrated|integral|implant|implanted|internal|retractable|cybernetic|chassis"
    r"|in_built|on_board|pop_up|subdermal|turret|forward_mounted"
    r"|integrad[oa]|incorporad[oa]|implante|implantad[oa])s?_"
)
_OF_THE_BODY = re.compile(
    r"_(?:claw|teeth|tooth|bite|fang|horn|tail|beak|talon|tusk|fist|jaw|tentacle|hoo(?:f|ve)|mandible"
    r"|stinger|pincer|maw|hide|scale|carapace|breath|spit|unarmed|unleash"
    r"|gaze|screech|cry|roar|tongue|arm|hair|webbing|spray|jet"
    r"|garra|diente|mordisco|colmillo|cuerno|cola|pico|puno|fauce|tentaculo|pezuna|aguijon|aliento)s?_"
)


_LONGEST_NAME = 6
"""In words."""
_QUALIFIED = re.compile(r" (?:with|for|to|containing|con|para) |[“\"]")
_PROPER_NAME = re.compile(r"^(?:The|El|La) [A-Z]|^[A-Z]\w+[’']s [A-Z]\w+$")
_TOO_BIG = re.compile(
    r"_(?:\w*(?:ship|speeder|fighter)|freighter|shuttle|yacht|barge|transport|craft|[abxy]_wing|bike"
    r"|podracer|vehicle|wagon|boat|shop|cantina|junkyard|pet|flock|herd"
    r"|nave|carguero|lanzadera|yate|deslizador|moto|vehiculo|carro|barco|tienda|mascota|rebano)s?_"
)
_HANDY = re.compile(
    r"_(?:hook|oar|paddle|pole|anchor|rope|chain|whip|knife|axe|hammer|wrench|spanner|tool|toolkit"
    r"|kit|part|plate|key|keycard|code|remote|beacon|lantern|whistle|bell|helmet|goggle|glove|boot"
    r"|suit|jacket|coat|cloak|apron|uniform|badge|pass|ticket|permit|licen[cs]e|deed|paper|map|chart"
    r"|log|ledger|manifest|manual|plan|schematic|model|food|collar|leash)s?_$"
    r"|^_(?:gancho|remo|ancla|cuerda|herramienta|kit|pieza|llave|codigo|mando|baliza|casco|traje"
    r"|uniforme|pase|billete|permiso|licencia|mapa|diario|manual|plano|maqueta|comida)s?_del?_"
)
"""The noun of a name such as "Boat hook", in which the big thing only says what it is for."""
_ALIVE_OR_PART = re.compile(
    r"(?:^|_)(?:droid|droide|astromech|aide|bodyguard|guard|servant|personal_staff|mount|\w*horse"
    r"|sirviente|guardaespalda|montura|caballo"
    r"|hide|scale|carapace|skin|fur|plating|arm|leg|eye|sensor|suite|array|bay|compartment)s?$"
)
_NO_THING = re.compile(
    r"_(?:(?:other|additional)_equipment|within|membership|as_necessary|as_needed)_"
)


@dataclass(frozen=True)
class Belonging:
    """Some of one thing, or with no `thing` a sum of money."""

    key: str
    count: int
    thing: Thing | None = None
    is_portable: bool = True
    """False for what looks like a claw, a ship or a servant, which is taken only if asked for."""


def weapon_keys(profile: Profile) -> list[str]:
    """The key of each of its weapons. They do not change when another weapon is added."""
    seen, keys = Counter[str](), []
    for name in (plain_name(weapon.name) for weapon in profile.weapons):
        seen[name] += 1
        keys.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
    return [f"weapon:{key}" for key in keys]


def belongings(profile: Profile, wares: Wares, money: str) -> list[Belonging]:
    """Its weapons, its gear and its money. A weapon that its gear names too counts once."""
    found: dict[str, Belonging] = {}
    for key, weapon in zip(weapon_keys(profile), profile.weapons, strict=True):
        ware = wares.of(weapon)
        is_natural = ware is None and (weapon.skill == "brawl" or _is(_OF_THE_BODY, weapon.name))
        thing: Thing = as_handed_over(_weapon(weapon, ware, profile), 1)
        is_portable = not (is_natural or _is(_ATTACHED, weapon.name) or _is_a_mode(weapon, profile))
        found[key] = Belonging(key, count_carried(profile, weapon), thing, is_portable)

    mentions, cash = read_gear(profile.gear, money)
    for mention in mentions:
        name = plain_name(mention.name)
        if any(name in names_of(weapon) for weapon in profile.weapons):
            continue

        key, (thing, ware) = f"gear:{name}", _thing(mention, wares)
        count = mention.count + (found[key].count if key in found else 0)
        is_portable = (ware is not None or _is_plainly_portable(mention)) and not _is(
            _ATTACHED, mention.name
        )
        found[key] = Belonging(key, count, thing, is_portable)
    return [*found.values(), *([Belonging(MONEY, cash)] if cash else [])]


def _is_a_mode(weapon: Weapon, owner: Profile) -> bool:
    """Whether it is one more way to use a weapon listed above it, as in "Sabre (spinning)"."""
    stem, bracket, _ = weapon.name.partition("(")
    above = takewhile(lambda other: other is not weapon, owner.weapons)
    return bool(bracket) and any(slug(other.name) == slug(stem) for other in above)


def _is_plainly_portable(mention: Mention) -> bool:
    """Whether something that no library has reads like a thing to carry."""
    name = mention.name
    head = _QUALIFIED.split(name, maxsplit=1)[0]
    return not (
        len(words(head)) > _LONGEST_NAME
        or _PROPER_NAME.search(name)
        or (_is(_TOO_BIG, head) and not _is(_HANDY, head))
        or _OF_THE_BODY.fullmatch(f"_{slug(head)}_")
        or _is(_NO_THING, name)
        or _ALIVE_OR_PART.search(slug(head))
    )


def _is(pattern: re.Pattern[str], name: str) -> bool:
    return pattern.search(f"_{slug(name)}_") is not None


def _weapon(weapon: Weapon, ware: Ware | None, owner: Profile) -> Weapon:
    """A weapon without its owner's technique, and with the library's price and weight."""
    weapon = weapon.but(characteristic=None)
    if not isinstance(ware, WeaponEntry):
        return weapon

    def figures(armed: Weapon) -> object:
        return armed.skill, owner.damage(armed), armed.critical, armed.range, set(armed.qualities)

    is_plain = weapon.model_dump(exclude_defaults=True).keys() <= _OF_A_STAT_BLOCK
    if weapon.name_only or (figures(weapon) == figures(ware) and is_plain):
        return ware.carried().but(notes=ware.notes or weapon.notes)
    return weapon.but(
        key=weapon.key or ware.key,
        price=weapon.price or ware.price,
        encumbrance=weapon.encumbrance or ware.encumbrance,
    )


def _thing(mention: Mention, wares: Wares) -> tuple[Thing, Ware | None]:
    """The library's thing of that name, with any figures that the text gives, or a plain item."""
    is_armour = bool(mention.soak or mention.defence)
    kinds: list[type[Ware]] = [ArmourEntry] if is_armour else [GearEntry, ArmourEntry, WeaponEntry]
    whole = wares.named(f"{mention.name} {mention.aside}", *kinds) if mention.aside else None
    ware = whole or wares.named(mention.name, *kinds)

    if ware is None:
        thing: Thing = Item(name=mention.name, text=mention.aside, is_armour=is_armour)
    else:
        thing = thing_from(ware)
    if is_armour and isinstance(thing, Item):
        thing = thing.but(soak=mention.soak, defence=mention.defence)
    return thing.but(price=mention.price or thing.price), ware
