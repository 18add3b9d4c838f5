"""How narrative records look in the terminal."""

from gmtool.cli.output import Output
from gmtool.cli.records import Presenter
from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import later
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.rules.catalogue import Catalogue, SkillEntry, TalentEntry, WeaponEntry
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.encounters import Encounter
from gmtool.systems.narrative.rules.fighters import Fighter
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.profiles import Adversary, Character, Profile
from gmtool.systems.narrative.rules.saved_pools import SavedPool
from gmtool.systems.narrative.rules.talent_text import filled_text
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
    return _weapon_row(weapon, "+" * weapon.adds_brawn + wording.figure(weapon.damage))


def _show_profile(view: View, stored: Profile, output: Output) -> None:
    profile = Catalogue(view).complete(stored)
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


def _show_talent(view: View, talent: TalentEntry, output: Output) -> None:
    output.prose(talent.text, talent.name)


PRESENTERS = (
    Presenter(Character, _PROFILE, _profile_row, _show_profile),
    Presenter(Adversary, _PROFILE, _profile_row, _show_profile),
    Presenter(
        Encounter,
        (later("State"), later("Combatants")),
        lambda one: (wording.status(one.status, one.round), len(one.combatants)),
        _show_fight,
    ),
    Presenter(WeaponEntry, _WEAPON, _entry_row),
    Presenter(TalentEntry, (), lambda one: (), _show_talent),
    Presenter(SkillEntry, (later("Characteristic"),), lambda one: (one.characteristic.label,)),
    Presenter(SavedPool, (later("Pool"),), lambda one: (one.dice,)),
)
