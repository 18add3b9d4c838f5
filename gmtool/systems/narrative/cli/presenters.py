"""How narrative records look in the terminal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from gmtool.cli.output import Output
from gmtool.cli.records import Presenter
from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Series, msg, series
from gmtool.core.translation import later
from gmtool.systems.narrative.cli import vehicles
from gmtool.systems.narrative.rules.advancement.talent_trees import talent_in
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.sheets import Sheet, in_play
from gmtool.systems.narrative.rules.combat.appearances import motives
from gmtool.systems.narrative.rules.combat.chases import teams
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.vehicles.crews import in_listed_order, role_of
from gmtool.systems.narrative.rules.combat.vehicles.shields import defences
from gmtool.systems.narrative.rules.dice.saved_pools import SavedPool
from gmtool.systems.narrative.rules.library.catalogue import Catalogue, as_read, with_its_twins
from gmtool.systems.narrative.rules.library.completion import missing
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
    ArmourEntry,
    AttachmentEntry,
    CareerEntry,
    GearEntry,
    LibraryEntry,
    PowerEntry,
    SkillEntry,
    SpecializationEntry,
    SpeciesEntry,
    SpellEntry,
    TalentEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.weapons import Weapon
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text import entries, stories, wording
from gmtool.systems.narrative.text.attachments import attachment_blocks
from gmtool.systems.narrative.text.chases import chase_line
from gmtool.systems.narrative.text.posts import zones_line
from gmtool.systems.narrative.text.powers import power_blocks
from gmtool.systems.narrative.text.rules import check_names
from gmtool.systems.narrative.text.spells import reach_of, spell_blocks
from gmtool.systems.narrative.text.talents import talent_blocks
from gmtool.systems.narrative.text.vehicles import owned_blocks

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
    return _weapon_row(weapon, entries.listed_damage(weapon.damage, weapon.adds_brawn))


def _in_words(blocks: Iterable[Block]) -> list[Block]:
    """Names the dice of a rule's sentence, where a lone letter would be cryptic."""

    def named(span: Span) -> Span:
        return span if span.text.startswith(":") else replace(span, glyphs=())

    return [replace(block, spans=tuple(map(named, block.spans))) for block in blocks]


def _show_profile(view: View, stored: Profile, output: Output) -> None:
    profile, rule_set = as_read(view, stored), view.campaign.rule_set
    output.say(msg("**{name}**", name=profile.name), "")
    output.table(list(map(msg, _PROFILE)), [_profile_row(profile)])
    output.say("")
    output.table(
        [characteristic.label for characteristic in Characteristic],
        [list(map(profile.characteristics.of, Characteristic))],
    )

    if skills := wording.trained_skills(profile):
        output.say("")
        rows = (
            (skill.label, profile.rank(skill.id) or "", wording.plain_pool(profile, skill.id))
            for skill in skills
        )
        output.table(
            (msg("Group skills") if profile.is_minion else msg("Skills"), msg("Rank"), msg("Pool")),
            rows,
        )

    if profile.weapons:
        output.say("")
        armed = (
            (
                entries.counted_weapon(profile, weapon),
                "" if weapon.name_only else wording.weapon_pool(profile, weapon),
                *_weapon_row(weapon, wording.figure(profile.damage(weapon))),
            )
            for weapon in profile.weapons
        )
        output.table((msg("Weapons"), msg("Pool"), *map(msg, _WEAPON)), armed)
        for weapon in (weapon for weapon in profile.weapons if weapon.attachments):
            output.say("", msg("**{name}**", name=weapon.name))
            output.blocks(attachment_blocks(weapon.attachments, rule_set))

    output.say("")
    for weapon in profile.weapons:
        if told := entries.weapon_rules(profile, weapon, rule_set):
            output.blocks(_in_words(markup.headed([Span(f"{weapon.name}.", bold=True)], told)))
    talents = (*profile.talents, *profile.abilities)
    output.blocks(_in_words(talent_blocks(profile, talents, rule_set)))
    output.blocks(_in_words(spell_blocks(profile)))
    texts = (
        (msg("Gear"), profile.gear),
        (msg("Description"), profile.description),
        (msg("GM’s notes"), profile.notes),
    )
    for title, text in texts:
        if text:
            output.prose(text, title)
    if isinstance(profile, Sheet):
        _show_character(view, profile, output)
    else:
        output.blocks(stories.motivation_blocks(profile))


def _show_character(view: View, sheet: Sheet, output: Output) -> None:
    rule_set = view.campaign.rule_set
    output.blocks(
        [
            *_in_words(entries.item_blocks(sheet.but(gear=""), rule_set)),
            *power_blocks(sheet),
            *owned_blocks(view, sheet.id),
            *stories.story_blocks(sheet),
        ]
    )
    output.say(
        "",
        series((money_title(view.campaign), sheet.credits), ": "),
        series((msg("Encumbrance"), sheet.encumbrance), ": "),
        "",
    )

    rows = (
        (derived.label, sheet.figure(derived), entries.working(sheet, derived))
        for derived in Derived
        if derived in sheet.sources
    )
    output.table(("", "", msg("Where it comes from")), rows)
    if keys := missing(sheet):
        output.say("", entries.waiting(keys))


def _show_fight(view: View, encounter: Encounter, output: Output) -> None:
    fight = ResolvedEncounter.of(view, encounter)
    status = wording.status(encounter.status, encounter.round)
    output.say(series((msg("**{name}**", name=encounter.name), status), " · "))

    if fight.is_social:
        titles = (msg("Name"), msg("Side"), msg("Strain"), "", msg("Motivations"))
        output.table(titles, (_talker_row(fight, fighter) for fighter in fight.fighters))
        return

    headings = (msg("Name"), msg("Side"), msg("Wounds"), msg("Strain"), msg("Soak"), "")
    listed = (fighter for side in Side for fighter in in_listed_order(fight, side))
    if fight.vehicles:
        headings = (*headings[:2], msg("Wounds or hull"), msg("Strain"), msg("Soak or armour"), "")
    rows = (_fighter_row(fight, one) for one in (listed if fight.vehicles else fight.everyone))
    output.table(headings, rows)
    if chase := teams.shown(fight):
        output.say(chase_line(chase))


def _talker_row(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> tuple[Argument, ...]:
    strain = series(fighter.strain_track or (), " / ")
    driven_by = series(motives(fighter, only_known=False), " · ")
    return fighter.name, fighter.side.label, strain, _states(fight, fighter), driven_by


def _states(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> Series:
    profile = fighter.profile
    states = (
        role_of(fighter).label if fighter.craft else None,
        *(_helm(fight, fighter) if fighter.is_vehicle else ()),
        wording.group_state(fighter) if fighter.size > 1 and not fighter.talk else None,
        fighter.stance.label if fighter.stance else fighter.downfall if fighter.is_down else None,
        msg("**acting**") if fighter is fight.acting else None,
        msg("has acted") if fighter.combatant.acted else None,
        msg("fled") if fighter.combatant.fled else None,
        msg("hidden") if fighter.combatant.hidden else None,
        *(effect.label for effect in fighter.combatant.effects),
        *(effect.label for effect in fighter.profile.ongoing),
        *(injury.label for injury in profile.injuries),
    )
    return series(states, " · ")


def _helm(fight: ResolvedEncounter, craft: ResolvedCombatant) -> Iterator[Message]:
    yield msg("speed {speed}", speed=craft.helm.speed)
    yield zones_line(defences(fight, craft))
    if craft.helm.advantage:
        yield msg("Has the advantage")


def _fighter_row(fight: ResolvedEncounter, fighter: ResolvedCombatant) -> tuple[Argument, ...]:
    profile = fighter.profile
    return (
        f"└ {fighter.name}" if fighter.craft else fighter.name,
        fighter.side.label,
        f"{profile.wounds} / {fighter.wound_threshold}",
        f"{profile.strain} / {fighter.strain_threshold}"
        if profile.tracks_strain
        else wording.NOTHING,
        wording.soak(profile),
        _states(fight, fighter),
    )


def _show_entry(view: View, entry: LibraryEntry, output: Output) -> None:
    catalogue, entry = Catalogue(view, shipped=True), with_its_twins(view, entry)
    output.say(msg("**{name}**", name=entry.name))
    facts = entries.facts(entry, catalogue, view.campaign.rule_set)
    output.say(*(str(series(fact, ": ")) for fact in facts), "")
    output.blocks(_in_words(entries.entry_blocks(entry, view.campaign.rule_set)))

    if isinstance(entry, SpecializationEntry):
        for _, cells in groupby(
            sorted(entry.cells, key=lambda cell: cell.spot), lambda cell: cell.row
        ):
            output.say(series((talent_in(cell, catalogue).name for cell in cells), " · "))


def _entries(
    kind: type[LibraryEntry], headings: tuple[str, ...], row: Callable[[Any], Sequence[Argument]]
) -> Presenter:
    return Presenter(
        kind,
        (*headings, later("Source")),
        lambda entry: (*row(entry), entry.source),
        _show_entry,
        with_its_twins,
    )


PRESENTERS = (
    Presenter(
        Character,
        (*_PROFILE, later("XP available")),
        lambda character: (*_profile_row(character), character.xp.available),
        _show_profile,
        in_play,
    ),
    Presenter(Adversary, _PROFILE, _profile_row, _show_profile),
    vehicles.PRESENTER,
    Presenter(
        Encounter,
        (later("State"), later("Combatants")),
        lambda encounter: (
            wording.status(encounter.status, encounter.round),
            len(encounter.combatants),
        ),
        _show_fight,
    ),
    _entries(WeaponEntry, _WEAPON, _entry_row),
    _entries(
        ArmourEntry,
        (later("Soak"), later("Defence"), later("Encumbrance"), later("Price")),
        lambda armour: (armour.soak, armour.defence, armour.encumbrance, armour.price),
    ),
    _entries(
        GearEntry,
        (later("Encumbrance"), later("Price")),
        lambda gear: (gear.encumbrance, gear.price),
    ),
    _entries(
        AttachmentEntry,
        (later("Goes on"), later("Hard points"), later("Price")),
        lambda attachment: (attachment.fits.label, attachment.hard_points, attachment.price),
    ),
    _entries(
        TalentEntry,
        (later("Tier"), later("Activation")),
        lambda talent: (talent.tier or "", talent.activation.label if talent.activation else ""),
    ),
    _entries(SkillEntry, (later("Characteristic"),), lambda entry: (entry.skill.linked.label,)),
    _entries(
        SpeciesEntry,
        (later("Characteristics"), later("Starting XP")),
        lambda species: (entries.scores(species.characteristics), species.xp),
    ),
    *(
        _entries(
            kind,
            (later("Career skills"),),
            lambda career: (check_names(career.perks.career_skills),),
        )
        for kind in (CareerEntry, SpecializationEntry)
    ),
    _entries(
        SpellEntry,
        (later("Difficulty"), later("Range"), later("Skills")),
        lambda spell: (spell.difficulty, reach_of(spell.range), check_names(spell.skills)),
    ),
    *(_entries(kind, (), lambda entry: ()) for kind in (PowerEntry, AbilityEntry)),
    Presenter(SavedPool, (later("Pool"),), lambda pool: (pool.dice,)),
)
