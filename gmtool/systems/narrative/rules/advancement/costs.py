"""What each kind of purchase costs."""

from gmtool.systems.narrative.rules.characters.careers import Cell
from gmtool.systems.narrative.rules.options import Options


def characteristic(options: Options, value: int) -> int:
    return options.characteristic_cost * value


def skill(options: Options, rank: int, *, is_career: bool) -> int:
    return options.skill_cost * rank + (0 if is_career else options.non_career_skill_cost)


def cell(options: Options, cell: Cell) -> int:
    return tier(options, cell.row + 1) if cell.cost is None else cell.cost


def tier(options: Options, tier: int) -> int:
    return options.talent_cost * tier


def specialization(options: Options, number: int, *, is_career: bool) -> int:
    """The cost of a character's `number`th specialization. The first is free."""
    if number == 1:
        return 0
    return options.specialization_cost * number + (
        0 if is_career else options.non_career_specialization_cost
    )
