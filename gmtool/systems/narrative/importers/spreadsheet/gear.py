"""Finds the weapons that a sheet lists among an adversary's gear."""

import re
from contextlib import suppress

from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import fold
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers.spreadsheet.cells import read_weapons
from gmtool.systems.narrative.importers.swa.values import Reading, prose
from gmtool.systems.narrative.importers.swa.weapons import read_weapon
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import WeaponEntry
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.weapons import Weapon

_COUNTED = re.compile(r"([1-9][0-9]?) ?[x×]? (\S.*)")
_LAST_WORDS = (
    "axe|blade|blaster|bow|bowcaster|cannon|carbine|cleaver|club|cudgel|dagger|detonator"
    "|flamethrower|grenade|gun|hammer|knife|knuckles|lance|launcher|mace|pike|pistol|revolver"
    "|rifle|saber|sabre|shoto|spear|staff|sword|truncheon|vibro-ax|vibroax|whip"
)
_FIRST_WORDS = (
    "arco|ballesta|baston|blaster|canon|carabina|cuchillo|daga|escopeta|espada|fusil|garrote"
    "|granada|hacha|lanza|lanzallamas|latigo|martillo|maza|pistola|porra|revolver|rifle|sable"
    "|vibrocuchillo|vibroespada|vibrohacha"
)
_JOINED = (
    "auto|battle|broad|bull|chain|cross|electro|great|hand|laser|light|long|machine|mono|pole"
    "|quarter|rail|shock|short|shot|sledge|slug|spear|stun|vibro|war"
)
"""What may stand before a last word with no space, as in “longbow” but not in “rainbow”."""

_WEAPON = re.compile(
    rf"[^,;()]*\b(?:{_JOINED})?(?:{_LAST_WORDS})s?|(?:{_FIRST_WORDS})s?(?: [^,;()]*)?"
)
_ACCESSORY = re.compile(r"\b(holster|scope|sight|sheath|ammo|pack|reloads?|parts|kit)\b")


def with_weapons_from_gear(
    adversary: Adversary, cell: str, catalogue: Catalogue, reading: Reading
) -> Adversary:
    """Moves each line of its gear that is a weapon to its weapons."""
    weapons, gear = list(adversary.weapons), []
    for line in filter(None, map(str.strip, cell.splitlines())):
        if weapon := _weapon(line, catalogue, reading):
            weapons.append(weapon)
        else:
            gear.append(line)
    return validated(
        Adversary, dict(adversary) | {"weapons": weapons, "gear": prose(", ".join(gear))}
    )


def _weapon(line: str, catalogue: Catalogue, reading: Reading) -> Weapon | None:
    """A weapon has its figures in brackets, or is in the library, or has a weapon's name."""
    if len(written := read_weapons(line)) == 1 and isinstance(written[0], dict):
        with suppress(Refused):
            return read_weapon(written[0], reading)
    if len(line) > LONGEST_NAME:
        return None

    counted = _COUNTED.fullmatch(line)
    count, name = (int(counted[1]), counted[2]) if counted else (1, line)
    singular = name.removesuffix("s") if count > 1 else name
    for times, spelt in ((1, line), (count, name), (count, singular)):
        entry = catalogue.entry(WeaponEntry, "", spelt)
        if entry is not None:
            return Weapon(name=spelt, count=times, name_only=True)

    is_weapon = _WEAPON.fullmatch(fold(name)) and not _ACCESSORY.search(fold(name))
    return Weapon(name=singular, count=count, name_only=True) if is_weapon else None
