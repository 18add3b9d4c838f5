"""What a character's weapons and talents are worth in a fight, as numbers to compare."""

from typing import NamedTuple

from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Argument, Message, msg
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.profiles.held_rules import HeldRule
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.rules.profiles.situations import Situation, names_of_check
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import (
    FROM_THE_ROLL,
    Checks,
    Do,
    Need,
    Per,
    When,
    Whom,
)


class Measure(NamedTuple):
    """One such number. More is always better."""

    label: Argument
    value: int
    source: str = ""
    """The `HeldRule.source` of the talent that it measures."""
    owner: Argument = ""


@cached_by_identity(lambda sheet: (sheet,), size=8)
def measures(sheet: Sheet) -> dict[str, Measure]:
    """Each rule is measured where its conditions hold, and used as far as it can be."""
    found = {
        weapon.handle: Measure(msg("Damage"), damage, owner=weapon.name)
        for weapon in sheet.weapons
        if (damage := sheet.damage(weapon)) is not None
    }
    for held in sheet.rule_book:
        for number, effect in enumerate(held.rule.do):
            if (worth := _worth(held.rule, effect)) and effect.per not in FROM_THE_ROLL:
                label, sign = worth
                size = sign * _at_its_best(sheet, held, effect).size(effect)
                found[f"{held.key}:{number}"] = Measure(label, size, held.source, held.name)
    return found


def _worth(rule: Rule, effect: Effect) -> tuple[Message, int] | None:
    """What an effect is called as a figure, and the sign that makes it a gain."""
    when = effect.during if effect.lasts else rule.when
    match effect.what:
        case Do.DAMAGE if when is When.STRUCK:
            return msg("Damage stopped"), -1
        case Do.DAMAGE:
            return msg("Extra damage"), 1
        case Do.RANGE:
            return msg("Extra range"), 1
        case Do.CRITICAL if Need.SUFFERED in rule.needs:
            return msg("Off its criticals"), -1
        case Do.CRITICAL:
            return msg("Added to criticals"), 1
        case Do.UPGRADE_DIFFICULTY if when is When.TARGETED and effect.whom is not Whom.TARGET:
            return msg("Foes’ upgrades"), 1
        case Do.HEAL_STRAIN:
            return msg("Strain healed"), 1
        case Do.HEAL_WOUNDS:
            return msg("Wounds healed"), 1
    return None


def _at_its_best(sheet: Sheet, held: HeldRule, effect: Effect) -> RuleUse:
    on = {*held.rule.on, *(held.talent.choices if held.talent else ())}
    skills = (
        skill.id
        for skill in (sheet.skills if effect.per == Per.SKILL else ())
        if not on or not on.isdisjoint(names_of_check(skill.id, skill.linked, None))
    )
    situation = Situation(profile=sheet, skill=max(skills, key=sheet.rank, default=Checks.CHOSEN))
    most = held.rule.most or held.ranks
    return RuleUse(held, situation, held.key, most, most, held.rule.is_offer)
