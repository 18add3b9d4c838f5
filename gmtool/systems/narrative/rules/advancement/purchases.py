"""What a purchase would cost, and what the rules have against it."""

from dataclasses import dataclass

from gmtool.core.actions import View
from gmtool.core.messages import Argument, Message, msg
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.advancement import costs
from gmtool.systems.narrative.rules.advancement.talent_trees import (
    bought_in,
    next_tier,
    pyramid,
    ranks_held,
    room_in,
    within_reach,
)
from gmtool.systems.narrative.rules.characters.careers import Cell, Specialization
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.characters.sheets import Sheet, find_sheet
from gmtool.systems.narrative.rules.library.entries import TalentEntry
from gmtool.systems.narrative.rules.options import characteristic_cap, is_star_wars
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Feature, skill_figure
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import Talent


@dataclass(frozen=True)
class Quote:
    """A possible purchase: the ledger line that it would add, and the rules that it breaks."""

    line: Line
    objections: tuple[Message, ...]
    """The GM may overrule each."""


@dataclass(frozen=True)
class Shop:
    """The purchases open to one character."""

    sheet: Sheet
    rule_set: str

    @classmethod
    def of(cls, view: View, query: str) -> "Shop":
        return cls(find_sheet(view, query), view.campaign.rule_set)

    def characteristic(self, characteristic: Characteristic) -> Quote:
        options, value = self.sheet.options, self.sheet.natural(characteristic) + 1
        line = Line(
            kind=Dealing.CHARACTERISTIC,
            key=characteristic.value,
            level=value,
            xp=costs.characteristic(options, value),
        )
        late = msg("Characteristics are bought only at creation. Later, a talent raises them.")
        too_high = self._over(characteristic.label, value, options.starting_characteristic_cap)
        return self.quote(line, too_high if self.sheet.creating else late)

    def skill(self, skill: Skill) -> Quote:
        sheet, options = self.sheet, self.sheet.options
        rank = sheet.natural(skill_figure(skill.id)) + 1
        cost = costs.skill(options, rank, is_career=skill.id in sheet.career_skills)
        line = Line(kind=Dealing.SKILL, key=skill.id, name=skill.name, level=rank, xp=cost)
        cap = options.starting_skill_cap if sheet.creating else options.skill_cap
        return self.quote(line, self._over(skill.label, rank, cap))

    def specialization(self, tree: Specialization) -> Quote:
        owned = self.sheet.specializations
        if any(tree.is_called(specialization) for specialization in owned):
            raise Refused(self.has_already(tree.name))

        is_career = is_in_career(self.sheet, tree)
        cost = costs.specialization(
            self.sheet.options, len(owned) + 1, is_career=is_career or tree.universal
        )
        return self.quote(Line(kind=Dealing.SPECIALIZATION, specialization=tree, xp=cost))

    def cell(
        self, tree: Specialization, cell: Cell, talent: Talent, raised: Characteristic | None = None
    ) -> Quote:
        if cell.spot in bought_in(self.sheet, tree):
            raise Refused(self.has_already(talent.name))

        unlinked = msg(
            "{talent} is not in the top row of {tree}, nor linked to a talent owned there.",
            talent=talent.name,
            tree=tree.name,
        )
        line = Line(
            kind=Dealing.TALENT,
            talent=talent,
            tree=tree.ref,
            spot=cell.spot,
            xp=costs.cell(self.sheet.options, cell),
        )
        return self._talent(
            line, talent, raised, None if cell.spot in within_reach(self.sheet, tree) else unlinked
        )

    def talent(self, entry: TalentEntry, raised: Characteristic | None = None) -> Quote:
        """Quotes a talent bought outside any tree, as all are in Genesys."""
        talent = entry.one_rank()
        tier = next_tier(self.sheet, talent, entry.tier)
        line = Line(
            kind=Dealing.TALENT, talent=talent, level=tier, xp=costs.tier(self.sheet.options, tier)
        )
        tiers, objection = pyramid(self.sheet), None
        if is_star_wars(self.rule_set):
            objection = msg(
                "{talent} is not on offer in any tree of {name}.",
                talent=talent.name,
                name=self.sheet.name,
            )
        elif not room_in(tiers, tier):
            objection = msg(
                "{talent} would be of tier {tier}, which needs {needed} talents "
                "of the tier below. That tier has {held}.",
                talent=talent.name,
                tier=tier,
                needed=len(tiers[tier]) + 2,
                held=len(tiers[tier - 1]),
            )
        return self._talent(line, talent, raised, objection or self._unfit(talent))

    def _talent(
        self, line: Line, talent: Talent, raised: Characteristic | None, objection: Message | None
    ) -> Quote:
        twice = (
            self.has_already(talent.name)
            if talent.rank is None and ranks_held(self.sheet, talent)
            else None
        )
        if raised is None or not talent.raises_characteristic:
            return self.quote(line, twice, objection)

        value = (
            self.sheet.natural(raised)
            + sum(earlier.raised is raised for earlier in self.sheet.lines)
            + 1
        )
        too_high = self._over(
            raised.label, value, characteristic_cap(self.sheet.options, self.rule_set)
        )
        return self.quote(line.but(raised=raised), twice, objection, too_high)

    def _unfit(self, talent: Talent) -> Message | None:
        if talent.is_for_adversaries:
            return msg("{talent} is for adversaries only.", talent=talent.name)
        plain = talent.improves
        if plain and not ranks_held(self.sheet, Feature(name=plain)):
            return msg("{talent} needs {other} first.", talent=talent.name, other=plain)
        return None

    def has_already(self, what: Argument) -> Message:
        return msg("{name} already has {what}.", name=self.sheet.name, what=what)

    def _over(self, what: Argument, value: int, cap: int) -> Message | None:
        if value <= cap:
            return None
        if self.sheet.creating:
            return over_the_starting_cap(what, cap)
        return msg("{what} cannot go above {cap}.", what=what, cap=cap)

    def quote(self, line: Line, *objections: Message | None) -> Quote:
        available = self.sheet.xp.available
        dear = msg(
            "{what} costs {cost} XP, and {name} has {available}.",
            what=line.label,
            cost=line.xp,
            name=self.sheet.name,
            available=available,
        )
        found = (*objections, dear if line.xp > max(0, available) else None)
        return Quote(line.but(at_creation=self.sheet.creating), tuple(filter(None, found)))


def over_the_starting_cap(what: Argument, cap: int) -> Message:
    return msg("{what} cannot go above {cap} at creation.", what=what, cap=cap)


def is_in_career(character: Character, tree: Specialization) -> bool:
    career = character.build.career
    return career is not None and not {tree.key, tree.name}.isdisjoint(career.specializations)
