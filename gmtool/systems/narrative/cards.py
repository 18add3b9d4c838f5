"""The cards that are made from a narrative campaign's records."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import slug
from gmtool.core.translation import language, later, tr
from gmtool.decks.card_text import written, written_table
from gmtool.decks.cards import Card, Layout
from gmtool.decks.feeds import CardSource
from gmtool.systems.narrative.adversary_cards import (
    adversary_card,
    fields,
    paragraphs,
    weapon_notes,
)
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.powers.bought_powers import bought_powers
from gmtool.systems.narrative.rules.characters.powers.owned_powers import OwnedPower
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.magic.castings import ready_pool
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.dice.pools import Pool
from gmtool.systems.narrative.rules.library.catalogue import Catalogue, as_read
from gmtool.systems.narrative.rules.magic.formulas import (
    STRAIN_FOR_A_SPELL,
    Formula,
    saved_formulas,
)
from gmtool.systems.narrative.rules.magic.known_spells import known_spells
from gmtool.systems.narrative.rules.profiles import critical_table
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.spells import Does, Trait
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.range_bands import Range
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.entries import counted_weapon
from gmtool.systems.narrative.text.powers import worded_powers
from gmtool.systems.narrative.text.spells import critical_of, reach_of
from gmtool.systems.narrative.text.talents import card_text, title_of
from gmtool.systems.narrative.text.wording import weapon_pool
from gmtool.systems.narrative.vehicle_cards import vehicle_card

_SEVERITIES = {
    1: ("#3f6b45", "bandaged"),
    2: ("#8a6410", "broken-bone"),
    3: ("#a04416", "bleeding-wound"),
    4: ("#86201c", "heart-beats"),
    5: ("#2b2c31", "death-skull"),
}
_WEAPON_COLOUR, _TALENT_COLOUR, _SPELL_COLOUR = "#4c4734", "#1f5a5b", "#4b3a73"


def _adversaries(view: View, records: Sequence[Adversary], *, brief: bool = False) -> list[Card]:
    catalogue = Catalogue(view)
    filled = (as_read(view, record, catalogue).model_dump_json() for record in records)
    return [_remembered(body, view.campaign.rule_set, brief, language()) for body in filled]


@lru_cache(maxsize=2048)
def _remembered(body: str, rule_set: str, brief: bool, language: str) -> Card:
    """Caches an adversary's card, since a deck of hundreds is read again after every step."""
    adversary = Adversary.model_validate_json(body)
    return adversary_card(adversary, rule_set, brief=brief).but(footer=adversary.source)


def _foes(view: View, encounters: Sequence[Encounter]) -> list[Card]:
    """A card for each foe, so that each has its own boxes. A vehicle's own crew get none."""
    return [
        adversary_card(fighter.profile, view.campaign.rule_set, fighter.size).but(
            id=f"{encounter.id[:8]}-{fighter.id}", footer=encounter.name
        )
        for encounter in encounters
        for fighter in ResolvedEncounter.of(view, encounter).fighters
        if fighter.side is Side.FOES and isinstance(fighter.profile, Adversary)
        if not fighter.came_with_its_craft
    ]


def _encounter_cards(view: View, encounters: Sequence[Encounter]) -> list[Card]:
    """A card for each foe and for each vehicle."""
    vehicles = (
        vehicle_card(craft.vehicle, view.campaign.rule_set, craft.size).but(
            id=f"{encounter.id[:8]}-{craft.id}", footer=encounter.name
        )
        for encounter in encounters
        for craft in ResolvedEncounter.of(view, encounter).vehicles
    )
    return [*_foes(view, encounters), *vehicles]


def _vehicles(view: View, vehicles: Sequence[Vehicle]) -> list[Card]:
    return [vehicle_card(vehicle, view.campaign.rule_set) for vehicle in vehicles]


def _belongings(view: View, characters: Sequence[Character]) -> list[Card]:
    cards, seen, rule_set = [], Counter[str](), view.campaign.rule_set
    for profile in (as_read(view, character) for character in characters):
        weapons = (_weapon_card(profile, weapon, rule_set) for weapon in profile.weapons)
        talents = (
            _talent_card(profile, talent, tr("Talent"), rule_set) for talent in profile.talents
        )
        abilities = (
            _talent_card(profile, ability, tr("Ability"), rule_set) for ability in profile.abilities
        )
        spells = map(_spell_card, saved_formulas(profile))
        powers = map(_power_card, worded_powers(profile)) if isinstance(profile, Sheet) else ()
        for card in (*weapons, *spells, *powers, *talents, *abilities):
            key = f"{profile.id[:8]}-{card.id}"
            seen[key] += 1
            cards.append(card.but(id=f"{key}-{seen[key]}", footer=profile.name))
    return cards


def _injuries(view: View, records: Sequence[object]) -> list[Card]:
    entries = critical_table.entries()
    ends = (f"–{following.least - 1}" for following in entries[1:])
    return [
        Card(
            id=f"injury-{entry.least}",
            title=str(entry.name),
            type=" · ".join((tr("Critical injury"), f"{entry.least}{end}")),
            text=paragraphs((str(entry.text_in(view.campaign.rule_set)), _healing(entry))),
            colour=_SEVERITIES[entry.severity][0],
            icon=_SEVERITIES[entry.severity][1],
            layout=Layout.PICTURE,
        )
        for entry, end in zip(entries, (*ends, "+"), strict=True)
    ]


def _healing(entry: critical_table.CriticalEntry) -> str:
    dice = wording.dice(Pool(difficulty=entry.severity))
    return (
        "" if entry.least >= critical_table.DEATH else written(msg("**To heal** {dice}", dice=dice))
    )


def _weapon_card(profile: Profile, weapon: Weapon, rule_set: str) -> Card:
    figures: list[tuple[Argument, object]] = [
        (tr("Damage"), wording.figure(profile.damage(weapon))),
        (tr("Critical"), wording.figure(weapon.critical)),
    ]
    rows = (
        (tr("Pool"), written(weapon_pool(profile, weapon))),
        (tr("Range"), written(weapon.range.label)),
        (tr("Qualities"), written(wording.qualities(weapon))),
        (tr("Attachments"), written(series(held.name for held in weapon.attachments))),
    )
    facts = written_table([], ([f"**{name}**", value] for name, value in rows if value))
    return Card(
        id=slug(weapon.handle) or "weapon",
        title=counted_weapon(profile, weapon),
        type=str(series((tr("Weapon"), profile.skill(weapon.skill).label), " · ")),
        text=tr("No figures yet")
        if weapon.name_only
        else paragraphs((facts, weapon_notes(weapon, rule_set))),
        fields=() if weapon.name_only else fields(figures),
        colour=_WEAPON_COLOUR,
        icon="crossed-swords" if weapon.range is Range.ENGAGED else "crosshair",
        layout=Layout.STATS,
    )


def _spell_card(formula: Formula) -> Card:
    spell, weapon = formula.spell, formula.weapon
    is_an_attack = spell.does is Does.ATTACK
    figures: list[tuple[Argument, object]] = [
        (tr("Difficulty"), formula.difficulty),
        (tr("Strain"), STRAIN_FOR_A_SPELL),
        *([(tr("Damage"), wording.figure(weapon.damage))] if is_an_attack else ()),
    ]
    rows = (
        (tr("Pool"), written(wording.dice(ready_pool(formula)))),
        (tr("Range"), written(reach_of(formula.reach))),
        (tr("Critical"), written(critical_of(weapon)) if is_an_attack else ""),
        (tr("Qualities"), written(wording.qualities(weapon)) if is_an_attack else ""),
        (tr("Implement"), written(formula.implement.name) if formula.implement else ""),
    )
    facts = written_table([], ([f"**{name}**", value] for name, value in rows if value))
    told = (
        f"**{written(addition.name)}.** {addition.text}"
        for addition in dict.fromkeys(formula.additions)
        if not (addition.rated or addition.trait is Trait.RANGE)
    )
    usual = known_spells().get(spell.key)
    text = spell.text if usual is None else "" if is_an_attack else usual.text
    lasts = tr("Concentration") if spell.concentration else None
    return Card(
        id=f"spell-{slug(formula.name)}",
        title=formula.name,
        type=str(series((spell.name, formula.profile.skill(formula.skill).label, lasts), " · ")),
        text=paragraphs((facts, text, *told)),
        fields=fields(figures),
        colour=_SPELL_COLOUR,
        icon="spell-book",
        layout=Layout.STATS,
    )


def _power_card(power: OwnedPower) -> Card:
    told = (
        upgrade.text if upgrade.is_basic else f"**{written(upgrade.label)}.** {upgrade.text}"
        for upgrade in power.upgrades
    )
    is_of_the_force = any(bought_powers(power.lines, force_rating=1))
    return Card(
        id=f"power-{slug(power.key or power.name)}",
        title=power.name,
        type=tr("Force power") if is_of_the_force else tr("Signature ability"),
        text=paragraphs(told),
        colour=_SPELL_COLOUR,
        icon="star-medal",
    )


def _talent_card(profile: Profile, talent: Talent, kind: str, rule_set: str) -> Card:
    return Card(
        id=slug(talent.name) or "talent",
        title=str(title_of(talent))[:LONGEST_NAME],
        type=kind,
        text=card_text(profile, talent, rule_set),
        colour=_TALENT_COLOUR,
        icon="star-medal",
    )


SOURCES = (
    CardSource(
        "adversaries", later("Adversary cards"), "cowled", Adversary, _adversaries, one_each=True
    ),
    CardSource(
        "brief",
        later("Adversary cards, in brief"),
        "cowled",
        Adversary,
        partial(_adversaries, brief=True),
        one_each=True,
    ),
    CardSource(
        "encounter", later("An encounter’s foes"), "crossed-swords", Encounter, _encounter_cards
    ),
    CardSource("vehicles", later("Vehicle cards"), "spaceship", Vehicle, _vehicles),
    CardSource("character", later("Weapons and talents"), "star-medal", Character, _belongings),
    CardSource("injuries", later("Critical injuries"), "broken-bone", None, _injuries),
)
