"""The JSON that `list` and `show` give: the stored fields, with the computed ones worked out."""

from collections.abc import Sequence
from typing import Any

from gmtool.core.actions import View
from gmtool.core.messages import Argument, Message
from gmtool.core.records import Record
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.fittings import free_hard_points, hard_points
from gmtool.systems.narrative.rules.characters.goods.money import Purse
from gmtool.systems.narrative.rules.characters.goods.owners import Stash
from gmtool.systems.narrative.rules.characters.ledger import Line
from gmtool.systems.narrative.rules.characters.powers.owned_powers import OwnedPower, owned_powers
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.vehicles.crews import role_of
from gmtool.systems.narrative.rules.combat.vehicles.shields import defences
from gmtool.systems.narrative.rules.dice.notation import write_pool
from gmtool.systems.narrative.rules.library.catalogue import Catalogue, as_read, with_its_twins
from gmtool.systems.narrative.rules.library.completion import missing
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
    LibraryEntry,
    SpellEntry,
    TalentEntry,
)
from gmtool.systems.narrative.rules.library.vehicle_completion import awaited
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.prose.talent_text import filled_text
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text.attachments import effect_spans, mod_name
from gmtool.systems.narrative.text.chases import chase_as_json

_WORKINGS = (
    "build",
    "imported_ledger",
    "adjustments",
    "offsets",
    "bare_soak",
    "refunded",
    "losses",
    "imported_goods",
)
"""The stored fields that the JSON leaves out, since its figures and ledger cover them."""


def describe(view: View, records: Sequence[Record]) -> list[dict[str, Any]]:
    catalogue = Catalogue(view)

    def as_dict(record: Record) -> dict[str, Any]:
        if isinstance(record, Vehicle):
            return _vehicle(record)
        if isinstance(record, Profile):
            return _profile(as_read(view, record, catalogue), view.campaign.rule_set)
        if isinstance(record, Encounter):
            return _fight(ResolvedEncounter.of(view, record))
        if isinstance(record, Stash):
            return record.plain() | {"money_ledger": money_ledger(record)}
        if isinstance(record, LibraryEntry):
            record = with_its_twins(view, record)
        if isinstance(record, SpellEntry):
            return record.but(**dict(record.working)).plain()
        if isinstance(record, TalentEntry):
            return record.plain() | {"automation": record.one_rank().automation.value}
        if isinstance(record, AbilityEntry):
            return record.plain() | {"automation": record.copied(Talent).automation.value}
        return record.plain()

    return [as_dict(record) for record in records]


def _profile(profile: Profile, rule_set: str) -> dict[str, Any]:
    described: dict[str, Any] = profile.plain() | {
        "skills": {skill.id: profile.rank(skill.id) for skill in profile.skills},
        "pools": {skill.id: write_pool(profile.pool(skill.id)) for skill in profile.skills},
        "injuries": _injuries(profile),
        "motivations": profile.motivations.model_dump(),
        "discovered": _discovered(profile),
        "weapons": [_weapon(profile, weapon, rule_set) for weapon in profile.weapons],
    }
    for key, talents in (("talents", profile.talents), ("abilities", profile.abilities)):
        described[key] = [
            talent.model_dump(mode="json")
            | {"text": filled_text(talent, profile), "automation": talent.automation.value}
            for talent in talents
        ]
    if profile.is_minion:
        described["group_skills"] = [skill.id for skill in profile.skills]
    if isinstance(profile, Sheet):
        for name in _WORKINGS:
            described.pop(name, None)
        described |= _character(profile, rule_set)
    return described


def _vehicle(vehicle: Vehicle) -> dict[str, Any]:
    """A vehicle under the rulebook's names for its figures, without the fields of a person."""
    shared = ("id", "name", "icon", "abilities", "description", "notes", "strain_threshold")
    own = Vehicle.model_fields.keys() - Profile.model_fields.keys() - {"is_grouped", "refits"}
    return vehicle.model_dump(mode="json", include={*shared, *own}) | {
        "armor": vehicle.soak,
        "hull_threshold": vehicle.wound_threshold,
        "wounds": vehicle.wounds,
        "strain": vehicle.strain,
        "injuries": _injuries(vehicle),
        "weapons": [mount.model_dump(mode="json") for mount in vehicle.weapons],
        "free_hard_points": vehicle.free_hard_points,
        "load": vehicle.load,
        "missing": awaited(vehicle),
    }


def _character(sheet: Sheet, rule_set: str) -> dict[str, Any]:
    return {
        "xp": sheet.xp.model_dump() | {"available": sheet.xp.available},
        "ledger": list(map(_line, sheet.lines)),
        "specializations": [tree.name for tree in sheet.specializations],
        "powers": [_power(sheet, power) for power in owned_powers(sheet)],
        "encumbrance": sheet.encumbrance,
        "encumbrance_threshold": sheet.encumbrance_threshold,
        "items": [item.model_dump(mode="json") | _fittings(item, rule_set) for item in sheet.items],
        "missing": missing(sheet),
        "money_ledger": money_ledger(sheet),
    }


def _power(sheet: Sheet, power: OwnedPower) -> dict[str, Any]:
    trees = (tree.name for tree in sheet.specializations if tree.ref == power.hangs_from)
    return {
        "name": power.name,
        "key": power.key,
        "xp": sum(line.xp for line in power.lines),
        "hangs_from": next(trees, None),
        "upgrades": [
            {"name": upgrade.name, "key": upgrade.key, "count": upgrade.times, "text": upgrade.text}
            for upgrade in power.upgrades
        ],
    }


def money_ledger(purse: Purse) -> list[dict[str, Any]]:
    def named(what: Argument) -> str:
        """A name or a reason as it was typed, or gmtool's own words in English."""
        return what.text if isinstance(what, Message) else str(what)

    return [
        {
            "kind": row.kind,
            "name": named(row.payment.what if row.payment else ""),
            "amount": row.amount,
            "balance": row.balance,
            "day": row.day and row.day.isoformat(),
        }
        for row in purse.money_statement()
    ]


def _line(line: Line) -> dict[str, Any]:
    bought = line.talent or line.specialization
    name = bought.name if bought else line.name or line.key
    return line.model_dump(mode="json", include={"id", "kind", "xp", "day"}) | {"name": name}


def _discovered(profile: Profile) -> list[str]:
    return [facet.value for facet in Facet if facet in profile.discovered]


def _injuries(profile: Profile) -> list[dict[str, Any]]:
    return [
        {
            "id": injury.id,
            "name": str(injury.entry.name),
            "result": injury.result,
            "severity": injury.entry.severity,
        }
        for injury in profile.injuries
    ]


def _weapon(profile: Profile, weapon: Weapon, rule_set: str) -> dict[str, Any]:
    pool = None if weapon.name_only else write_pool(profile.weapon_pool(weapon))
    return weapon.model_dump(mode="json", exclude={"counted", "filed_as", "namesake"}) | {
        "damage": profile.damage(weapon),
        "pool": pool,
        **_fittings(weapon, rule_set),
    }


def _fittings(final: Weapon | Item, rule_set: str) -> dict[str, Any]:
    return {
        "hard_points": hard_points(final),
        "free_hard_points": free_hard_points(final),
        "attachments": [
            attachment.model_dump(mode="json", include={"name", "key", "hard_points"})
            | {
                "effect": "".join(span.text for span in effect_spans(attachment, rule_set)),
                "mods": [
                    {
                        "key": mod.key,
                        "name": str(mod_name(mod, attachment)),
                        "most": mod.most,
                        "installed": mod.installed,
                        "lost": mod.lost,
                    }
                    for mod in attachment.mods
                ],
            }
            for attachment in final.attachments
        ],
    }


def _fight(fight: ResolvedEncounter) -> dict[str, Any]:
    encounter = fight.encounter
    return {
        "id": encounter.id,
        "name": encounter.name,
        "social": encounter.social,
        "free_order": encounter.free_order,
        "status": encounter.status.value,
        "round": encounter.round,
        "rehearses": encounter.rehearsal.of if encounter.rehearsal else None,
        "acting": fight.acting.name if fight.acting else None,
        "story_points": {"party": fight.story.party, "foes": fight.story.foes},
        "combatants": [_combatant(fight, fighter) for fighter in fight.everyone],
        "chase": chase_as_json(fight),
    }


def _combatant(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> dict[str, Any]:
    profile = fighter.profile
    return {
        "id": fighter.id,
        "name": fighter.name,
        "side": fighter.side.value,
        "wounds": profile.wounds,
        "strain": fighter.strain if fighter.talk else profile.strain,
        "standing": fighter.standing,
        "size": fighter.size,
        "wound_threshold": fighter.wound_threshold,
        "strain_threshold": fighter.strain_track[1] if fighter.strain_track else None,
        "stance": fighter.stance.value if fighter.stance else None,
        "wants": fighter.combatant.wants or None,
        "motivations": profile.motivations.model_dump(),
        "discovered": _discovered(profile) + ["wants"] * fighter.combatant.wants_known,
        "acted": fighter.combatant.acted,
        "fled": fighter.combatant.fled,
        "hidden": fighter.combatant.hidden,
        "alias": fighter.combatant.alias or None,
        "effects": [
            {"kind": effect.kind or None, "name": str(effect.traits.name), "turns": effect.turns}
            for effect in fighter.combatant.effects
        ],
        "injuries": _injuries(profile),
    } | _afloat(fight, fighter)


def _afloat(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> dict[str, Any]:
    """What only a vehicle has, or somebody aboard one."""
    craft = fight.craft_of(fighter)
    if craft is None:
        return {}
    if not fighter.is_vehicle:
        return {"aboard": craft.name, "role": role_of(fighter).value}

    vehicle, tailed = craft.vehicle, craft.helm.advantage and fight.get(craft.helm.advantage.over)
    return {
        "silhouette": vehicle.silhouette,
        "speed": craft.helm.speed,
        "top_speed": vehicle.top_speed,
        "handling": vehicle.present_handling,
        "armor": vehicle.armour,
        "defence": {zone.value: value for zone, value in defences(fight, craft).items()},
        "advantage_over": tailed.name if tailed else None,
        "crew": [member.name for member in fight.crew_of(craft)],
    }
