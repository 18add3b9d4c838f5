"""The campaign options of the dungeon: rulings that a group may want to play differently."""

from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import option
from gmtool.core.translation import later


def _either(label: str, ours: str, other: str) -> bool:
    """A yes-or-no option, with the text of our ruling and that of the alternative."""
    return option(False, label, {False: ours, True: other})


class Options(Model):
    """The options of a dungeon campaign. The defaults are our own rulings."""

    certain_rolls: bool = _either(
        later("Rolls"),
        later("A 1 always succeeds and a 6 always fails"),
        later("Only the value counts"),
    )
    full_power_rolls: bool = _either(
        later("Power rolls"), later("Against the Power that is left"), later("Against full Power")
    )
    rolled_damage: bool = _either(
        later("Damage of a hit"),
        later("1, or what the card says"),
        later("1d3, and more if the card says so"),
    )
    free_rest: bool = _either(
        later("Resting"), later("Once for each newly explored room"), later("As often as you like")
    )
    level_by_characteristics: bool = _either(
        later("A hero’s or monster’s level"),
        later("The highest of all five values"),
        later("The highest of Attack, Defence and Manoeuvre"),
    )
    fixed_dungeon_level: bool = _either(
        later("The next dungeon"), later("Is one level deeper"), later("Is of the same level")
    )
    goal_anywhere: bool = _either(
        later("The key and the exit"),
        later("Lie in the bottom half of the deck"),
        later("Lie anywhere in the deck"),
    )
    finding_wins: bool = _either(
        later("To win"), later("Carry the key to the exit"), later("Find both the key and the exit")
    )
    hostile_on: Annotated[int, Field(ge=1, le=4)] = option(
        2,
        later("Reactions"),
        {
            1: later("1 hostile, 2–4 indifferent, 5–6 friendly"),
            2: later("1–2 hostile, 3–4 indifferent, 5–6 friendly"),
            3: later("1–3 hostile, 4–5 indifferent, 6 friendly"),
            4: later("1–4 hostile, 5 indifferent, 6 friendly"),
        },
    )
    single_exorcism: bool = _either(
        later("Exorcism"),
        later("Every undead in the room that fails a Power roll"),
        later("One undead, with no roll"),
    )
    single_blessing: bool = _either(
        later("Blessing"),
        later("Everyone, +1 to Attack, Defence and damage for a turn"),
        later("One friend, +1 to Attack for the whole fight"),
    )


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options, extra="ignore")
