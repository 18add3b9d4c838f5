"""Reference entries that profiles name: weapons, talents and skills, and how they fill one in."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, TypeVar

from gmtool.core.actions import View
from gmtool.core.names import fold, slug
from gmtool.core.records import Record
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles import Profile, Talent
from gmtool.systems.narrative.rules.skills import Skill, standard_skills
from gmtool.systems.narrative.rules.weapons import Weapon

P = TypeVar("P", bound=Profile)
R = TypeVar("R", bound=Record)


class WeaponEntry(Record, Weapon):
    kind: ClassVar[str] = "weapon"
    plural: ClassVar[str] = "weapons"
    title: ClassVar[str] = later("Weapons")

    def carried(self) -> Weapon:
        return Weapon(**{name: getattr(self, name) for name in Weapon.model_fields})


class TalentEntry(Record):
    kind: ClassVar[str] = "talent"
    plural: ClassVar[str] = "talents"
    title: ClassVar[str] = later("Talents")
    listed: ClassVar[frozenset[str]] = frozenset({"key"})

    text: str = ""
    """May hold the `{ranks}` placeholders that `talent_text` fills."""

    ranked: bool = False
    is_ability: bool = False
    owner: str = ""
    """The adversary that this wording is for, where several share a name."""

    key: str = ""
    """Another name by which profiles refer to it."""

    def search_text(self) -> str:
        return self.text


class SkillEntry(Record):
    kind: ClassVar[str] = "skill"
    plural: ClassVar[str] = "skills"
    title: ClassVar[str] = later("Skills")

    characteristic: Characteristic = Characteristic.INTELLECT


KINDS = (WeaponEntry, TalentEntry, SkillEntry)


class Catalogue:
    """The entries within reach: those being imported, then the campaign's, then the library's."""

    def __init__(self, view: View, arriving: Iterable[Record] = ()) -> None:
        self._view = view
        self._arriving: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in arriving:
            for name in filter(None, (record.name, getattr(record, "key", ""))):
                self._arriving[record.kind, slug(name)].append(record)

    def complete(self, profile: P) -> P:
        """Fills in whatever the profile only names. What it already says is left alone."""
        return profile.but(
            weapons=tuple(map(self._weapon, profile.weapons)),
            skills=tuple(map(self._skill, profile.skills)),
            talents=tuple(self._talent(one, profile, False) for one in profile.talents),
            abilities=tuple(self._talent(one, profile, True) for one in profile.abilities),
        )

    def _weapon(self, weapon: Weapon) -> Weapon:
        entries = self._named(WeaponEntry, weapon.name) if weapon.name_only else []
        return entries[0].carried() if entries else weapon

    def _skill(self, skill: Skill) -> Skill:
        is_open = skill.characteristic is None and skill.id not in standard_skills()
        entries = self._named(SkillEntry, skill.name) if is_open else []
        return skill.but(characteristic=entries[0].characteristic) if entries else skill

    def _talent(self, talent: Talent, profile: Profile, is_ability: bool) -> Talent:
        entries = [] if talent.text else self._named(TalentEntry, talent.name)
        if not is_ability:
            # Another adversary's special ability may happen to share a talent's name.
            entries = [one for one in entries if slug(one.owner) in ("", slug(profile.name))]
        if not entries:
            return talent

        entry = max(
            entries,
            key=lambda one: (
                slug(one.owner) == slug(profile.name),
                one.is_ability == is_ability,
                not one.owner and not one.key,
            ),
        )
        name = entry.name if fold(talent.name) == fold(entry.key) else talent.name
        return talent.but(name=name, text=entry.text)

    def _named(self, kind: type[R], name: str) -> list[R]:
        key = (kind.kind, slug(name))
        if arriving := [one for one in self._arriving.get(key, ()) if isinstance(one, kind)]:
            return arriving

        stored = (scope.get(kind, entry_id) for scope, entry_id in self._stored.get(key, ()))
        return [entry for entry in stored if entry is not None]

    @cached_property
    def _stored(self) -> dict[tuple[str, str], list[tuple[View, str]]]:
        index = defaultdict(list)
        for scope in self._view.scopes():
            for kind in KINDS:
                for entry in scope.entries(kind):
                    for name in filter(None, (entry.name, entry.summary.get("key"))):
                        index[kind.kind, slug(name)].append((scope, entry.id))
        return index
