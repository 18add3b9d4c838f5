"""The names that a rule's form offers: those of the campaign's skills, statuses and so on."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from gmtool.core.names import capital, slug
from gmtool.core.translation import tr
from gmtool.systems.narrative.gui.special_rules.cells import Options
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.effects import for_people
from gmtool.systems.narrative.rules.profiles.held_rules import Holder
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_figure
from gmtool.systems.narrative.rules.profiles.rule_choices import Choices
from gmtool.systems.narrative.rules.profiles.skills import Group, Skill
from gmtool.systems.narrative.rules.special.shipped import rule_terms
from gmtool.systems.narrative.rules.special.vocabulary import Ban, Checks, Do, Per, Takes
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.text.rules import check_name, number_name

_NOT_FROM_A_RULE = (Derived.EARNED, Derived.SPENT)


class RuleContext(NamedTuple):
    """Where a rule is written: in which rule set, with which skills, and for what."""

    rule_set: str
    skills: Sequence[Skill]
    holder: Holder = Holder.FEATURE

    @property
    def choices(self) -> Choices:
        return Choices(self.holder, is_star_wars(self.rule_set))

    def skill_names(self) -> Options:
        return [(skill.id, skill.label) for skill in self.skills]

    def checks(self, ticked: Iterable[str]) -> Options:
        """The sets of checks first, then the skills, and then the characteristics."""
        groups = [
            group for group in Group if group is not Group.MAGIC or not is_star_wars(self.rule_set)
        ]
        sets = [key for key in Checks if key is not Checks.CHOSEN or self.holder is Holder.FEATURE]
        keys = (*groups, *sets, *(skill.id for skill in self.skills), *Characteristic, *ticked)
        own = dict(self.skill_names())
        return [(str(key), own.get(key) or check_name(key)) for key in dict.fromkeys(keys)]

    def numbers(self, pers: Iterable[str], held: str) -> Options:
        """What an amount can be multiplied by. `held` is offered whatever it is."""
        keys = dict.fromkeys(filter(None, (*pers, held)))
        return [(str(key), capital(number_name(key))) for key in keys]

    def traits(self) -> list[str]:
        return [*Characteristic, *(skill.id for skill in self.skills)]

    def figures(self) -> Options:
        derived = (figure for figure in Derived if figure not in _NOT_FROM_A_RULE)
        known = (
            figure
            for figure in derived
            if figure is not Derived.FORCE or is_star_wars(self.rule_set)
        )
        skills = ((skill_figure(skill.id), skill.label) for skill in self.skills)
        return [*((figure.value, figure.label) for figure in (*known, *Characteristic)), *skills]

    def things(self, what: Do) -> Options:
        """What an effect's `of` can name."""
        match what:
            case Do.CHARACTERISTIC:
                chosen = (Checks.CHOSEN.value, capital(number_name(Per.CHOSEN_CHARACTERISTIC)))
                return [*terms("characteristic").items(), chosen]
            case Do.FIGURE:
                return self.figures()
            case Do.FORBID:
                return named("ban", Ban)
            case Do.ALLOW:
                return named("takes", Takes)
            case Do.QUALITY:
                return _in_order(terms("quality").items())
            case Do.STATUS | Do.END_STATUS:
                statuses = for_people().items()
                return _in_order((key, status.name) for key, status in statuses if key != "guided")
            case Do.DIFFICULTY:
                return [("", tr("No limit")), (Difficulty.EASY.value, tr("Not below Easy"))]
        return []


def named(group: str, keys: Iterable[Any]) -> Options:
    return [(key, capital(rule_terms(group).get(key, key))) for key in keys]


def _in_order(options: Options) -> Options:
    return sorted(options, key=lambda option: slug(str(option[1])))
