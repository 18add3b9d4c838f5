"""How narrative records look in the terminal."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from gmtool.cli.output import Output
from gmtool.cli.records import Presenter
from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import later
from gmtool.systems.narrative import entry_text, wording
from gmtool.systems.narrative.rules.catalogue import Catalogue, as_read
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.characters import Character
from gmtool.systems.narrative.rules.completion import missing
from gmtool.systems.narrative.rules.encounters import Encounter
from gmtool.systems.narrative.rules.entries import (
    AbilityEntry,
    ArmourEntry,
    CareerEntry,
    GearEntry,
    LibraryEntry,
    PowerEntry,
    SkillEntry,
    SpecializationEntry,
    SpeciesEntry,
    TalentEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.perks import Derived
from gmtool.systems.narrative.rules.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.saved_pools import SavedPool
from gmtool.systems.narrative.rules.sheets import Sheet, in_play
from gmtool.systems.narrative.rules.talent_text import filled_text
from gmtool.systems.narrative.rules.talent_trees import talent_in
from gmtool.systems.narrative.rules.weapons import Weapon

_PROFILE = (later("Type"), later("Wounds"), later("Strain"), later("Soak"), later("Defence"))
_WEAPON = (later("Damage"), later("Critical"), later("Range"), later("Qualities"))


def _profile_row(profile: Profile) -> tuple[Argument, ...]:
    strain = wording.figure(profile.strain_threshold)
    return (
        wording.role(profile),
        profile.wound_threshold,
        strain,
        wording.soak(profile),
        wording.defence(profile),
    )


def _weapon_row(weapon: Weapon, damage: str) -> tuple[Argument, ...]:
    if weapon.name_only:
        return "", "", "", msg("No figures yet")
    return damage, wording.figure(weapon.critical), weapon.range.label, wording.qualities(weapon)


def _entry_row(weapon: WeaponEntry) -> tuple[Argument, ...]:
    return _weapon_row(weapon, entry_text.listed_damage(weapon.damage, weapon.adds_brawn))


def _show_profile(view: View, stored: Profile, output: Output) -> None:
    profile = as_read(view, stored)
    output.say(msg("**{name}**", name=profile.name), "")
    output.table(list(map(msg, _PROFILE)), [_profile_row(profile)])
    output.say("")
    output.table(
        [one.label for one in Characteristic],
        [list(map(profile.characteristics.of, Characteristic))],
    )

    if skills := wording.trained_skills(profile):
        output.say("")
        rows = (
            (one.label, profile.rank(one.id) or "", wording.dice(profile.pool(one.id)))
            for one in skills
        )
        output.table(
            (msg("Group skills") if profile.is_minion else msg("Skills"), msg("Rank"), msg("Pool")),
            rows,
        )

    if profile.weapons:
        output.say("")
        armed = (
            (
                one.name,
                "" if one.name_only else wording.dice(profile.weapon_pool(one)),
                *_weapon_row(one, wording.figure(profile.damage(one))),
            )
            for one in profile.weapons
        )
        output.table((msg("Weapons"), msg("Pool"), *map(msg, _WEAPON)), armed)

    output.say("")
    for talent in (*profile.talents, *profile.abilities):
        output.prose(filled_text(talent, profile), talent.label)
    texts = (
        (msg("Gear"), profile.gear),
        (msg("Description"), profile.description),
        (msg("GM’s notes"), profile.notes),
    )
    for title, text in texts:
        if text:
            output.prose(text, title)
    if isinstance(profile, Sheet):
        _show_character(profile, output)


def _show_character(sheet: Sheet, output: Output) -> None:
    output.blocks(
        [
            *entry_text.item_blocks(sheet.but(gear="")),
            *entry_text.power_blocks(sheet),
            *entry_text.story_blocks(sheet),
        ]
    )
    output.say(
        "",
        series((msg("Credits"), sheet.credits), ": "),
        series((msg("Encumbrance"), sheet.encumbrance), ": "),
        "",
    )

    rows = (
        (one.label, sheet.figure(one), entry_text.working(sheet, one))
        for one in Derived
        if one in sheet.sources
    )
    output.table(("", "", msg("Where it comes from")), rows)
    if keys := missing(sheet):
        output.say("", entry_text.waiting(keys))


def _show_fight(view: View, encounter: Encounter, output: Output) -> None:
    fight = Fight.of(view, encounter)
    status = wording.status(encounter.status, encounter.round)
    output.say(series((msg("**{name}**", name=encounter.name), status), " · "))

    headings = (msg("Name"), msg("Side"), msg("Wounds"), msg("Strain"), msg("Soak"), "")
    output.table(headings, (_fighter_row(fight, fighter) for fighter in fight.fighters))


def _fighter_row(fight: Fight, fighter: Fighter) -> tuple[Argument, ...]:
    profile = fighter.profile
    states = (
        wording.group_state(fighter) if fighter.size > 1 else None,
        msg("down") if fighter.is_down else None,
        msg("**acting**") if fighter is fight.acting else None,
        msg("has acted") if fighter.combatant.acted else None,
        msg("fled") if fighter.combatant.fled else None,
        msg("hidden") if fighter.combatant.hidden else None,
        *(effect.label for effect in fighter.combatant.effects),
        *(injury.label for injury in profile.injuries),
    )
    return (
        fighter.name,
        fighter.side.label,
        f"{profile.wounds} / {fighter.wound_threshold}",
        f"{profile.strain} / {profile.strain_threshold}"
        if profile.tracks_strain
        else wording.NOTHING,
        wording.soak(profile),
        series(states, " · "),
    )


def _show_entry(view: View, entry: LibraryEntry, output: Output) -> None:
    catalogue = Catalogue(view, shipped=True)
    output.say(msg("**{name}**", name=entry.name))
    output.say(*(series(fact, ": ") for fact in entry_text.facts(entry, catalogue)), "")
    output.blocks(entry_text.entry_blocks(entry))

    if isinstance(entry, SpecializationEntry):
        for _, cells in groupby(
            sorted(entry.cells, key=lambda cell: cell.spot), lambda cell: cell.row
        ):
            output.say(series((talent_in(cell, catalogue).name for cell in cells), " · "))


def _entries(
    kind: type[LibraryEntry], headings: tuple[str, ...], row: Callable[[Any], Sequence[Argument]]
) -> Presenter:
    return Presenter(
        kind, (*headings, later("Source")), lambda one: (*row(one), one.source), _show_entry
    )


PRESENTERS = (
    Presenter(
        Character,
        (*_PROFILE, later("XP available")),
        lambda one: (*_profile_row(one), one.xp.available),
        _show_profile,
        in_play,
    ),
    Presenter(Adversary, _PROFILE, _profile_row, _show_profile),
    Presenter(
        Encounter,
        (later("State"), later("Combatants")),
        lambda one: (wording.status(one.status, one.round), len(one.combatants)),
        _show_fight,
    ),
    _entries(WeaponEntry, _WEAPON, _entry_row),
    _entries(
        ArmourEntry,
        (later("Soak"), later("Defence"), later("Encumbrance"), later("Price")),
        lambda one: (one.soak, one.defence, one.encumbrance, one.price),
    ),
    _entries(
        GearEntry, (later("Encumbrance"), later("Price")), lambda one: (one.encumbrance, one.price)
    ),
    _entries(
        TalentEntry,
        (later("Tier"), later("Activation")),
        lambda one: (one.tier or "", one.activation.label if one.activation else ""),
    ),
    _entries(SkillEntry, (later("Characteristic"),), lambda one: (one.skill.linked.label,)),
    _entries(
        SpeciesEntry,
        (later("Characteristics"), later("Starting XP")),
        lambda one: (entry_text.scores(one.characteristics), one.xp),
    ),
    *(
        _entries(
            kind,
            (later("Career skills"),),
            lambda one: (entry_text.skill_names(one.perks.career_skills),),
        )
        for kind in (CareerEntry, SpecializationEntry)
    ),
    *(_entries(kind, (), lambda one: ()) for kind in (PowerEntry, AbilityEntry)),
    Presenter(SavedPool, (later("Pool"),), lambda one: (one.dice,)),
)
