"""The grenades and stimpacks that a character uses up, and giving them back on a reset."""

import re
from functools import reduce

from gmtool.core.messages import nmsg
from gmtool.core.names import fold
from gmtool.systems.narrative.rules.characters.goods.holdings import Holding, pieces_of, receiving
from gmtool.systems.narrative.rules.characters.goods.owners import Owner
from gmtool.systems.narrative.rules.characters.overrides import as_stored
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.combat.encounters import Encounter, Status, UsedUp
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, about
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.weapons import Weapon

_DOSE = re.compile(r"stim ?pa[ck]|painkiller|estimulante|analgesico")


def doses_among(owner: Owner) -> list[Holding[Owner]]:
    """The stimpacks or painkillers that it lists, even if they are stored or none is left."""
    return [
        piece
        for piece in pieces_of(owner)
        if piece.field == "items" and _DOSE.search(fold(piece.name))
    ]


def doses_of(fighter: ResolvedCombatant) -> Holding[Owner] | None:
    """The stimpacks or painkillers that a character carries, even if none is left."""
    listed = doses_among(fighter.profile.stored) if isinstance(fighter.profile, Sheet) else []
    carried = (doses for doses in listed if not doses.is_stored)
    return max(carried, key=lambda doses: doses.count > 0, default=None)


def supplier(
    fight: ResolvedEncounter, giver: ResolvedCombatant | None, patient: ResolvedCombatant
) -> ResolvedCombatant | None:
    """Whose stimpack is used: the giver's, the patient's or, between fights, any ally's.

    It is None where nobody lists any, and somebody with none left only if all have run out.
    """
    near = (giver, patient, *(() if fight.is_running else fight.on(patient.side)))
    holders = {
        doses.count > 0: fighter
        for fighter in near[::-1]
        if fighter and (doses := doses_of(fighter))
    }
    return holders.get(True) or holders.get(False)


def stock_of(fighter: ResolvedCombatant, weapon: Weapon) -> Holding[Owner] | None:
    """The row that throwing a weapon takes one off for good. A foe's last only for the fight."""
    if not (weapon.is_used_up and isinstance(fighter.profile, Sheet)):
        return None

    own: list[Holding[Owner]] = pieces_of(fighter.profile.stored)
    return next(
        (
            piece
            for piece in own
            if isinstance(piece.bare, Weapon) and piece.bare.handle == weapon.handle
        ),
        None,
    )


def using_up(
    fight: ResolvedEncounter, fighter: ResolvedCombatant, stock: Holding[Owner]
) -> ResolvedEncounter:
    """Takes one of a character's weapons or items off its count, and says how many are left."""
    fighter = fight.now(fighter)
    sheet, one = fighter.profile, stock.bare.but(count=1)
    if not (stock.count and isinstance(sheet, Sheet)):
        return fight

    if not fight.is_scene and fight.encounter.status is not Status.PREPARED:
        used = (
            UsedUp(owner=sheet.id, weapon=one)
            if isinstance(one, Weapon)
            else UsedUp(owner=sheet.id, item=one)
        )
        fight = fight.with_encounter(used_up=(*fight.encounter.used_up, used))

    after = sheet.of(Holding(as_stored(sheet), stock.field, stock.position).using(1))
    left = nmsg("{what}: {count} left.", "{what}: {count} left.", stock.count - 1, what=stock.name)
    return fight.with_fighters(ResolvedCombatant(fighter.combatant, after)).saying(
        about(fighter, left)
    )


def given_back(profile: Profile, encounter: Encounter) -> Profile:
    """A profile with the limited uses and the equipment that one fight spent."""
    profile = profile.but(spent=tuple(use for use in profile.spent if use.fight != encounter.id))
    own = (used.weapon or used.item for used in encounter.used_up if used.owner == profile.id)
    things = list(filter(None, own))
    if not (things and isinstance(profile, Sheet)):
        return profile
    return profile.of(reduce(receiving, things, as_stored(profile)))
