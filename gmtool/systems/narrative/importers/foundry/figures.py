"""Works out the final figures of an actor, as its sheet in Foundry shows them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gmtool.core.messages import msg, series
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.foundry.documents import GameSystem
from gmtool.systems.narrative.importers.foundry.effects import has_effects
from gmtool.systems.narrative.importers.foundry.goods import carry_of, gear
from gmtool.systems.narrative.importers.foundry.modifiers import bonuses_of
from gmtool.systems.narrative.importers.foundry.talents import boxes_of
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading, is_on
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import number
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived, figure_label, skill_figure
from gmtool.systems.narrative.rules.profiles.profiles import Tier
from gmtool.systems.narrative.rules.profiles.skills import Skill, standard_skills
from gmtool.systems.narrative.rules.profiles.weapons import Carry

_PATHS = {
    Derived.WOUNDS: ("wounds.max", "wounds.threshold", "stats.wounds.max"),
    Derived.STRAIN: ("strain.max", "strain.threshold", "stats.strain.max"),
    Derived.SOAK: ("soak", "stats.soak"),
    Derived.MELEE_DEFENCE: ("defense.melee", "stats.defence.melee"),
    Derived.RANGED_DEFENCE: ("defense.ranged", "stats.defence.ranged"),
    Derived.FORCE: ("stats.forcePool.max",),
}
_A_MINIONS_WOUNDS = ("unit_wounds", "wounds.threshold", "wounds.max")
_SHARES = {
    Derived.WOUNDS: Characteristic.BRAWN,
    Derived.STRAIN: Characteristic.WILLPOWER,
    Derived.SOAK: Characteristic.BRAWN,
}
_USUAL_SCORE, _USUAL_THRESHOLD, _USUAL_MINION = 2, 10, 2
_MOST_DEFENCE = 4


class ListedSkill(NamedTuple):
    """A skill of an actor, with what is ticked beside it."""

    skill: Skill
    is_career: bool
    is_grouped: bool


def figures_of(
    actor: Document, system: str, reading: FoundryReading, *, has_strain: bool
) -> dict[str, int]:
    """The characteristics, thresholds, soak and defence. It warns of any that it had to guess."""
    paths: dict[str, tuple[str, ...]] = {key: (f"characteristics.{key}",) for key in Characteristic}
    paths |= {key: where for key, where in _PATHS.items() if has_strain or key != Derived.STRAIN}
    if actor.type == Tier.MINION:
        paths[Derived.WOUNDS] = _A_MINIONS_WOUNDS
    stated = {key: actor.number(*where) for key, where in paths.items()}

    # Before it had effects, StarWarsFFG added up modifiers, and often saved the totals as 0.
    sums = Counter[str]() if has_effects(actor) else _modifiers(actor)
    figures: dict[str, int] = {}
    guessed: list[str] = []
    for key, value in stated.items():
        share = figures[_SHARES[Derived(key)]] if key in _SHARES else 0
        if not value and sums[key]:
            value = sums[key] + share
        elif key in (Derived.WOUNDS, Derived.STRAIN) and (value or 0) < 1:
            value = share + (_USUAL_MINION if actor.type == Tier.MINION else _USUAL_THRESHOLD)
            guessed.append(key)
        elif value is None and key in tuple(Characteristic):
            value = _USUAL_SCORE
            guessed.append(key)
        figures[key] = value or 0

    if system == GameSystem.GENESYS and actor.type == "character":
        _add_brawn_and_armour(figures, actor)
    elif stated[Derived.SOAK] is None or (system == GameSystem.FFG and not stated[Derived.SOAK]):
        figures[Derived.SOAK] = sums[Derived.SOAK]
        _add_brawn_and_armour(figures, actor)

    if guessed:
        told = (series((figure_label(key), figures[key]), " ") for key in guessed)
        reading.warn(
            msg("Some figures are missing, and were taken as: {figures}.", figures=series(told))
        )
    return {key: max(0, value) for key, value in figures.items()}


def skills_of(actor: Document, reading: FoundryReading) -> list[ListedSkill]:
    """Every skill that an actor lists, with or without ranks."""
    sums = Counter[str]() if has_effects(actor) else _modifiers(actor)
    found: dict[str, ListedSkill] = {}
    for row in _skill_rows(actor):
        is_career = is_on(row.get("career", "careerskill"))
        is_grouped = row.type == "skill" or is_on(row.get("groupskill"))
        is_used = is_career or row.amount("rank") or (is_grouped and actor.type == Tier.MINION)
        skill = read_skill(row.name, reading if is_used else FoundryReading())

        linked = spelling.match("characteristic", row.word("characteristic"))
        is_standard = skill.id in standard_skills()
        if linked and not (is_standard and linked.id == skill.linked):
            skill = skill.but(characteristic=Characteristic(linked.id))
        rank = row.amount("rank") or max(0, sums[skill_figure(skill.id)])
        if skill.id not in found or rank > found[skill.id].skill.rank:
            ranked = validated(Skill, dict(skill, rank=rank))
            found[skill.id] = ListedSkill(ranked, is_career, is_grouped)
    return [found[key] for key in sorted(found)]


def _skill_rows(actor: Document) -> Iterator[Document]:
    yield from actor.items("skill")
    table = actor.get("skills")
    for name, values in table.items() if isinstance(table, dict) else ():
        row = Document({"name": name, "system": values})
        if row.name and row.system:
            yield row


def _worn(actor: Document) -> list[Document]:
    return [item for item in actor.items("armor") if carry_of(item) is Carry.EQUIPPED]


def _add_brawn_and_armour(figures: dict[str, int], actor: Document) -> None:
    worn = []
    for item in _worn(actor):
        with suppress(Refused):
            worn.append(gear(item, FoundryReading()))

    figures[Derived.SOAK] += figures[Characteristic.BRAWN] + sum(suit.soak for suit in worn)
    for key in (Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE):
        figures[key] = min(figures[key] + sum(suit.defence for suit in worn), _MOST_DEFENCE)


def _modifiers(actor: Document) -> Counter[str]:
    """The sum of the modifiers on an actor and on all that it holds and has learnt."""
    sums = bonuses_of(actor)
    for item in actor.items():
        if item.type not in ("weapon", "armor") or carry_of(item) is Carry.EQUIPPED:
            ranks = max(1, number(item.get("ranks.current")) or 1)
            sums.update({key: amount * ranks for key, amount in bonuses_of(item).items()})
        for _, box in boxes_of(item):
            sums.update(bonuses_of(box) if is_on(box.get("islearned")) else {})
    return sums
