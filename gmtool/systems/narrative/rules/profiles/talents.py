"""Talents and abilities, and which rules each one has."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import not_

from pydantic import Field

from gmtool.core.messages import Argument, Term, series
from gmtool.core.names import slug
from gmtool.systems.narrative.rules.profiles.perks import Feature, rules_in
from gmtool.systems.narrative.rules.profiles.prose.prose_rules import reminder_in
from gmtool.systems.narrative.rules.profiles.skills import skill_spellings
from gmtool.systems.narrative.rules.profiles.spells import SPELL_CHECK, SPELL_TITLE
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER, SmallNumber
from gmtool.systems.narrative.rules.special.powers import power_title
from gmtool.systems.narrative.rules.special.rules import Rule
from gmtool.systems.narrative.rules.special.shipped import (
    CHARACTERISTICS,
    FIGURES,
    Choosing,
    KnownTalent,
    known_talent,
    lesser_forms,
    without_aside,
)
from gmtool.systems.narrative.rules.special.vocabulary import Checks, Per
from gmtool.systems.narrative.rules.terms import spellings, terms

HIGHEST_TIER = 5

_IMPROVED = re.compile(r"(.*\S) \((improved|supreme|mejorad[oa]|suprem[oa])\)", re.IGNORECASE)

_HAS_DEFENCE = re.compile(r"\b(?:has|have) a melee and ranged defen[sc]e of (\d)\.$")

_CHOICES = re.compile(r"[,;/&]| and | y ")


class Automation(StrEnum):
    """How far gmtool plays a talent by itself."""

    APPLIES = "applies"
    OFFERED = "offered"
    REMINDER = "reminder"

    @property
    def label(self) -> Term:
        return terms("automation")[self]


class Activation(StrEnum):
    """What it takes to use a talent."""

    PASSIVE = "passive"
    INCIDENTAL = "incidental"
    OUT_OF_TURN = "out_of_turn"
    MANOEUVRE = "manoeuvre"
    ACTION = "action"

    @property
    def label(self) -> Term:
        return terms("activation")[self]


class Talent(Feature):
    """A talent or a special ability. Its text may hold placeholders such as `{ranks}`."""

    rank: SmallNumber | None = None
    chosen: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The ids of the skills or characteristics that were chosen for it."""

    @property
    def label(self) -> Argument:
        return series((self.name, self.rank), " ")

    @property
    def times(self) -> int:
        return 1 if self.rank is None else self.rank

    @property
    def known(self) -> KnownTalent | None:
        """Its mechanics, if gmtool knows its key or its name."""
        known = known_talent(self.name, self.key)
        if known and known.namesake and known.namesake in self.text:
            return known_talent("", known.namesake_is)
        return known

    @property
    def least_defence(self) -> int:
        """The defence that its text says its holder has. Armour's does not add to it."""
        stated = _HAS_DEFENCE.search(self.text) if self.rules is None else None
        return int(stated[1]) if stated else 0

    @property
    def is_misquoted(self) -> bool:
        """Whether its text is known to say something else than the rule that is played."""
        wrong = self.known.misquoted if self.known and self.rules is None else ""
        return wrong != "" and wrong in self.text

    @property
    def known_as(self) -> str | None:
        return self.known.id if self.known else None

    @property
    def is_a_power(self) -> bool:
        """Whether it stands for a Force power, as `Force Power: Move` does in a stat block."""
        return power_title(self.name) is not None

    @property
    def is_a_spell(self) -> bool:
        """Whether it is a stat block's spell that can be cast, as `Spells: Fireball` may be."""
        return bool(SPELL_TITLE.fullmatch(self.name) and SPELL_CHECK.search(self.text))

    @property
    def choices(self) -> tuple[str, ...]:
        """What was chosen for it, which may be part of its name: `Smooth Talker (Charm)`."""
        ids = skill_spellings() | spellings("characteristic")
        named = map(slug, _CHOICES.split(without_aside(self.name)[1]))
        return self.chosen or tuple(ids[name] for name in named if name in ids)

    @property
    def choosing(self) -> Choosing | None:
        """What is chosen for it. Rules of its own need a choice only if they speak of one."""
        usual = self.known.choose if self.known else None
        if self.rules is None or (self.known and Checks.CHOSEN in self.known.career_skills):
            return usual

        effects = [effect for rule in self.rules for effect in rule.do]
        if any(e.of == Checks.CHOSEN or e.per == Per.CHOSEN_CHARACTERISTIC for e in effects):
            return usual or Choosing(among=(CHARACTERISTICS,))
        lists = (*(rule.on for rule in self.rules), *(effect.on for effect in effects))
        return (usual or Choosing()) if any(Checks.CHOSEN in on for on in lists) else None

    @property
    def choices_allowed(self) -> int:
        choose = self.choosing
        return choose.count + choose.further * max(0, self.times - 1) if choose else 0

    @property
    def choices_due(self) -> int:
        """How many skills or characteristics have yet to be chosen for it."""
        return max(0, self.choices_allowed - len(self.choices))

    @property
    def is_for_adversaries(self) -> bool:
        return self.known_as == "adversary"

    @property
    def raises_characteristic(self) -> bool:
        """Whether each rank adds 1 to a characteristic that the buyer chooses."""
        return self.perks.raises_characteristic or self.known_as == "dedication"

    @property
    def usual_rules(self) -> tuple[Rule, ...]:
        if self.known:
            return self._beside_its_perks(self.known)
        if self.is_a_power or SPELL_TITLE.fullmatch(self.name) or self.least_defence:
            return ()
        return super().usual_rules or reminder_in(self.text)

    @property
    def sheet_rules(self) -> tuple[Rule, ...]:
        """A file's figures already count a talent that it names only by its key."""
        known = known_talent(self.name, "" if self.name_only else self.key, (FIGURES,))
        is_unnamed = self.name_only and known and slug(known.name.en) != slug(self.name)
        if known is None or self.rules is not None or is_unnamed:
            return super().sheet_rules
        return self._beside_its_perks(known)

    @property
    def career_skills_given(self) -> tuple[str, ...]:
        known = known_talent(self.name, self.key, (FIGURES,))
        given = known.career_skills if known else ()
        return (*self.perks.career_skills, *(self.choices if Checks.CHOSEN in given else given))

    @property
    def automation(self) -> Automation:
        working = [rule for rule in self.working_rules if not rule.is_reminder]
        if self.is_a_power or self.is_a_spell or any(rule.is_offer for rule in working):
            return Automation.OFFERED

        is_figure = (
            self.raises_characteristic or self.least_defence or self.known_as == "silhouette"
        )
        if (
            working
            or is_figure
            or self.perks.career_skills
            or (self.known and self.known.career_skills)
        ):
            return Automation.APPLIES
        return Automation.REMINDER

    @property
    def improves(self) -> str | None:
        """The name of the talent that this is the improved or supreme form of."""
        match = _IMPROVED.fullmatch(self.name)
        return match[1] if match else None

    def _beside_its_perks(self, known: KnownTalent) -> tuple[Rule, ...]:
        """The rules of its perks, with the known rules that do something else.

        Perks win, since a GM may have changed them. Their toggles give way, since they lack costs.
        """
        stated = [rule for rule in rules_in(self.perks) if not rule.optional]
        kinds = {(rule.when, effect.what) for rule in stated for effect in rule.do}
        others = (
            rule
            for rule in known.rules
            if rule.is_offer or not any((rule.when, effect.what) in kinds for effect in rule.do)
        )
        return (*stated, *others)


def gathered(talents: Iterable[Talent]) -> tuple[Talent, ...]:
    """Merges repeated talents, adding up their ranks. The first that has a text is kept."""
    held: list[Talent] = []
    places: dict[tuple[str, str], int] = {}
    for talent in talents:
        names = [("name", _merged_as(talent)), *([("key", talent.key)] if talent.key else ())]
        index = min(places.get(name, len(held)) for name in names)
        if index < len(held) and _differs(held[index], talent):
            index = len(held)
        places |= dict.fromkeys(names, index)
        if index == len(held):
            held.append(talent)
            continue

        earlier = held[index]
        is_ranked = earlier.rank is not None or talent.rank is not None
        held[index] = (earlier if earlier.text or not talent.text else talent).but(
            rank=min(earlier.times + talent.times, HIGHEST_NUMBER) if is_ranked else None,
            chosen=tuple(dict.fromkeys((*earlier.chosen, *talent.chosen))),
            rules=talent.rules if earlier.rules is None else earlier.rules,
        )
    return tuple(held)


def _differs(talent: Talent, other: Talent) -> bool:
    """Whether two talents whose names are only alike have different rules of their own."""
    have_rules = talent.rules is not None and other.rules is not None
    return have_rules and talent.name != other.name and talent.rules != other.rules


def _merged_as(talent: Talent) -> str:
    """The name by which its ranks are gathered. A name of signs alone has no slug."""
    return slug(talent.name) or talent.name


def implied_by(talents: Sequence[Talent]) -> list[Talent]:
    """The lesser forms that a stat block leaves out, as `Parry (Improved) 3` does `Parry 3`."""
    held = {talent.known_as for talent in talents}
    implied = {
        lesser.id: Talent(name=lesser.name.en, key=lesser.key, rank=talent.rank, name_only=True)
        for talent in talents
        for lesser in lesser_forms(talent.name)
        if lesser.id not in held and talent.rules is None
    }
    return list(implied.values())
