"""Looks up the library entries that profiles name, and fills an adversary in from them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from gmtool.core.actions import View
from gmtool.core.names import fold, slug
from gmtool.core.records import Record, is_shipped
from gmtool.systems.narrative.rules.characters.goods.fittings import (
    added_weapons,
    fitted,
    hard_points,
)
from gmtool.systems.narrative.rules.characters.sheets import in_play
from gmtool.systems.narrative.rules.characters.species import Gift, Species
from gmtool.systems.narrative.rules.library.entries import (
    AbilityEntry,
    AttachmentEntry,
    LibraryEntry,
    SkillEntry,
    TalentEntry,
    WeaponEntry,
)
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.perks import NO_PERKS
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill, standard_skills
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER, Goods, Weapon
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

P = TypeVar("P", bound=Profile)
G = TypeVar("G", bound=Goods)
T = TypeVar("T", bound=Talent)
E = TypeVar("E", bound=LibraryEntry)
K = TypeVar("K", bound=LibraryEntry | Vehicle)

_FILLED_BY_TWINS = (
    "text",
    "notes",
    "qualities",
    "critical",
    "encumbrance",
    "price",
    "rarity",
    "tier",
    "activation",
)


class Catalogue:
    """Looks up entries among those being imported, then the campaign's, then the library's.

    Built-in entries count only with `shipped`, so that they never replace a file's missing ones.
    """

    def __init__(
        self, view: View, arriving: Iterable[Record] = (), *, shipped: bool = False
    ) -> None:
        self._view, self._shipped = view, shipped
        self._stored: dict[str, dict[str, list[tuple[View, str]]]] = {}
        self._arriving: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in arriving:
            for name in _spellings(record.name, getattr(record, "key", "")):
                self._arriving[record.kind, name].append(record)
        self._has_new_weapons = any(kind == WeaponEntry.kind for kind, _ in self._arriving)

    def keyed(self, kind: type[K], key: str) -> K | None:
        found = (entry for entry in self._named(kind, key) if entry.key == key)
        return next((entry for entry in found if not _is_somebodys(entry)), None)

    def entry(self, kind: type[E], key: str, name: str = "") -> E | None:
        """Finds an entry by its key, or failing that by its name."""
        if key and (keyed := self.keyed(kind, key)):
            return keyed

        named = self._called(kind, name or key)
        if len(named) > 1 and (fuller := self._view.twins_anywhere(kind)):
            meant = fuller.get(named[0].id, named[0].id)
            return next((entry for entry in named if entry.id == meant), named[0])
        return next(iter(named), None)

    def has_weapons_from(self, file_format: str) -> bool:
        """Whether a list of weapons in some format is imported, or is arriving."""
        return self._has_new_weapons or file_format in self._weapon_formats

    @cached_property
    def _weapon_formats(self) -> set[str]:
        stored = (entry for scope in self._view.scopes() for entry in scope.all(WeaponEntry))
        return {entry.origin.format for entry in stored if entry.origin}

    def complete(self, profile: P) -> P:
        """Fills in whatever the profile only names. What it already says is left alone."""
        weapons = tuple(map(self._weapon, profile.weapons))
        if isinstance(profile, Adversary):
            weapons = tuple(final for weapon in weapons for final in _as_final(weapon))

        return profile.but(
            weapons=weapons,
            skills=tuple(map(self._skill, profile.skills)),
            talents=tuple(self.talent(talent, profile.name) for talent in profile.talents),
            abilities=tuple(
                self.talent(ability, profile.name, is_ability=True) for ability in profile.abilities
            ),
        )

    def talent(self, talent: T, owner: str = "", *, is_ability: bool = False) -> T:
        if talent.name_only:
            entry = self.keyed(TalentEntry, talent.key)
            return (
                entry.copied(type(talent)).but(
                    rank=talent.times if entry.ranked else None,
                    chosen=talent.chosen,
                    rules=entry.rules if talent.rules is None else talent.rules,
                )
                if entry
                else talent
            )
        if talent.text:
            return talent

        if is_ability and (abilities := self._named(AbilityEntry, talent.name)):
            rules = abilities[0].rules if talent.rules is None else talent.rules
            return talent.but(text=abilities[0].text, rules=rules)
        # Another adversary's special ability may happen to share a talent's name.
        entries = [
            entry
            for entry in self._named(TalentEntry, talent.name)
            if is_ability or slug(entry.owner) in ("", slug(owner))
        ]
        if not entries:
            return talent

        best = max(
            entries,
            key=lambda entry: (
                slug(entry.owner) == slug(owner) != "",
                entry.is_ability == is_ability,
                not entry.owner and not entry.key,
            ),
        )
        name = best.name if fold(talent.name) == fold(best.key) else talent.name
        perks = best.perks if talent.perks == NO_PERKS else talent.perks
        rules = best.rules if talent.rules is None else talent.rules
        return talent.but(name=name, text=best.text, perks=perks, rules=rules)

    def species(self, species: Species) -> Species:
        """Fills in the talents that a species names only by key."""

        def gift(listed: Gift) -> Gift:
            return listed.but(talents=tuple(map(self.talent, listed.talents)))

        groups = (group.but(gifts=tuple(map(gift, group.gifts))) for group in species.alternatives)
        return species.but(
            talents=tuple(map(self.talent, species.talents)),
            abilities=tuple(map(gift, species.abilities)),
            alternatives=tuple(groups),
        )

    def attachments(self, goods: G) -> G:
        """Fills in the attachments that an item has only by key, with the mods that it names."""

        if not any(held.name_only for held in goods.attachments):
            return goods
        return goods.but(attachments=tuple(map(self.attachment, goods.attachments)))

    def attachment(self, held: Attachment) -> Attachment:
        entry = self.keyed(AttachmentEntry, held.key) if held.name_only else None
        return entry.copied(Attachment).with_mod_counts(held.mod_counts) if entry else held

    def _weapon(self, weapon: Weapon) -> Weapon:
        weapon = self.attachments(weapon)
        if not weapon.name_only:
            return weapon
        entry = (
            self.keyed(WeaponEntry, weapon.key)
            if weapon.key
            else self._as_its_source_has_it(WeaponEntry, weapon.name)
        )
        if entry is None:
            return weapon

        name = weapon.name if weapon.key not in ("", weapon.name) else entry.name
        notes = "\n".join(filter(None, (entry.notes, weapon.notes if weapon.key else "")))
        return held_as(entry.carried(), weapon).but(
            name=name, notes=notes, rules=weapon.rules or entry.rules
        )

    def _skill(self, skill: Skill) -> Skill:
        is_open = skill.characteristic is None and skill.id not in standard_skills()
        entry = self.entry(SkillEntry, skill.id, skill.name) if is_open else None
        if entry is None:
            return skill
        return skill.but(name=skill.name or entry.name, characteristic=entry.characteristic)

    def _as_its_source_has_it(self, kind: type[E], name: str) -> E | None:
        """The entry for a file that names things without keys: of twins, the one with none.

        So importing a second source changes nothing in what the first one's files come to.
        """
        named = self._called(kind, name)
        own = [entry for entry in named if self._view.get(kind, entry.id)]
        return min(own or named, key=lambda entry: bool(entry.key), default=None)

    def _called(self, kind: type[E], name: str) -> list[E]:
        return [entry for entry in self._named(kind, name) if slug(entry.name) == slug(name)]

    def _named(self, kind: type[K], name: str) -> list[K]:
        """The entries that have this name or key."""
        arriving = self._arriving.get((kind.kind, slug(name)), ())
        if found := [record for record in arriving if isinstance(record, kind)]:
            return found
        stored = (scope.get(kind, key) for scope, key in self._index(kind).get(slug(name), ()))
        return [entry for entry in stored if entry is not None]

    def _index(self, kind: type[Record]) -> dict[str, list[tuple[View, str]]]:
        if kind.kind not in self._stored:
            index = self._stored[kind.kind] = defaultdict(list)
            for scope in self._view.scopes():
                for entry in scope.entries(kind):
                    if self._shipped or not is_shipped(entry.id):
                        for name in _spellings(entry.name, entry.summary["key"]):
                            index[name].append((scope, entry.id))
        return self._stored[kind.kind]


def held_as(filled: G, placeholder: Goods) -> G:
    """A library's item in the place of one that a file only named, whose hard points are extra."""
    extra = placeholder.hard_points
    return filled.but(
        count=placeholder.count,
        carry=placeholder.carry,
        filed_as=placeholder.filed_as,
        counted=placeholder.counted and any(held.name_only for held in placeholder.attachments),
        attachments=placeholder.attachments,
        hard_points=min(hard_points(filled) + extra, HIGHEST_NUMBER)
        if extra
        else filled.hard_points,
    )


def _as_final(weapon: Weapon) -> list[Weapon]:
    """An adversary's weapon with its attachments worked into it, and any weapons that they add."""
    parts: list[Weapon | Attachment] = [weapon, *weapon.attachments]
    if not weapon.attachments or any(part.name_only for part in parts):
        return [weapon]

    names = ", ".join(attachment.name for attachment in weapon.attachments)
    notes = "\n".join(filter(None, (weapon.notes, names)))
    return [fitted(weapon).but(attachments=(), notes=notes), *added_weapons(weapon)]


def _is_somebodys(entry: Record) -> bool:
    """Whether it is one particular vehicle, and so no model for others of its key."""
    return isinstance(entry, Vehicle) and bool(entry.owner or entry.name_only)


def _spellings(name: str, key: str) -> set[str]:
    return {slug(name), slug(key or name)}


def with_its_twins(view: View, entry: E) -> E:
    """An entry with whatever its own file left blank, and a twin from another source gives."""
    kind, imported = type(entry), entry.origin.digests if entry.origin else {}
    blank = [
        name for name in _FILLED_BY_TWINS if name in kind.model_fields and name not in imported
    ]
    for scope in view.scopes():
        ids = (key for key, shown in scope.twins(kind).items() if shown == entry.id)
        for twin in filter(None, (scope.get(kind, key) for key in ids)):
            if not (getattr(twin, "owner", "") or is_shipped(twin.id)):
                given = (name for name in blank if getattr(twin, name) and not getattr(entry, name))
                entry = entry.but(**{name: getattr(twin, name) for name in given})
    return entry


def as_read(view: View, profile: P, catalogue: Catalogue | None = None) -> P:
    """A profile ready to show: filled in from the library, and with its final figures."""
    return in_play(view, (catalogue or Catalogue(view)).complete(profile))


def known_skills(view: View, profile: Profile | None = None) -> list[Skill]:
    """The skills of the rule set, the library and the campaign, and any that the profile has."""
    entries = (entry for scope in reversed(view.scopes()) for entry in scope.all_listed(SkillEntry))
    options = options_of(view.campaign)
    skills = {
        entry.skill.id: entry.skill for entry in entries if not options.leaves_out(entry.skill.id)
    }
    skills |= {
        skill.id: skill
        for skill in (profile or Profile(name="-")).sheet_skills(
            options.listed_skills(view.campaign.rule_set)
        )
    }
    return sorted(skills.values(), key=lambda skill: slug(str(skill.label)))


def talents_on_offer(view: View) -> list[TalentEntry]:
    """The talents that can be bought, sorted by name. The campaign's own win."""
    named = {
        slug(entry.name): entry
        for scope in reversed(view.scopes())
        for entry in scope.all_listed(TalentEntry)
    }
    talents = (named[key] for key in sorted(named) if not named[key].is_ability)
    return [entry for entry in talents if not entry.one_rank().is_for_adversaries]
