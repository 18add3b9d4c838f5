"""The rulings that a table may well want otherwise, as campaign options."""

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import Option
from gmtool.core.translation import later


class Options(Model):
    """Each is off in the game as we rule it."""

    certain_rolls: bool = False
    full_power_rolls: bool = False
    rolled_damage: bool = False
    free_rest: bool = False
    level_by_characteristics: bool = False
    fixed_dungeon_level: bool = False
    goal_anywhere: bool = False
    finding_wins: bool = False
    hostile_on: int = Field(default=2, ge=1, le=4)
    single_exorcism: bool = False
    single_blessing: bool = False


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options, extra="ignore")


def _either(key: str, label: str, ours: str, other: str) -> Option:
    return Option(key, label, ((False, ours), (True, other)))


CHOICES = (
    _either(
        "certain_rolls",
        later("Rolls"),
        later("A 1 always succeeds and a 6 always fails"),
        later("Only the value counts"),
    ),
    _either(
        "full_power_rolls",
        later("Power rolls"),
        later("Against the Power that is left"),
        later("Against full Power"),
    ),
    _either(
        "rolled_damage",
        later("Damage of a hit"),
        later("1, or what the card says"),
        later("1d3, and more if the card says so"),
    ),
    _either(
        "free_rest",
        later("Resting"),
        later("Once for each newly explored room"),
        later("As often as you like"),
    ),
    _either(
        "level_by_characteristics",
        later("A hero’s or monster’s level"),
        later("The highest of all five values"),
        later("The highest of Attack, Defence and Manoeuvre"),
    ),
    _either(
        "fixed_dungeon_level",
        later("The next dungeon"),
        later("Is one level deeper"),
        later("Is of the same level"),
    ),
    _either(
        "goal_anywhere",
        later("The key and the exit"),
        later("Lie in the bottom half of the deck"),
        later("Lie anywhere in the deck"),
    ),
    _either(
        "finding_wins",
        later("To win"),
        later("Carry the key to the exit"),
        later("Find both the key and the exit"),
    ),
    Option(
        "hostile_on",
        later("Reactions"),
        (
            (1, later("1 hostile, 2–4 indifferent, 5–6 friendly")),
            (2, later("1–2 hostile, 3–4 indifferent, 5–6 friendly")),
            (3, later("1–3 hostile, 4–5 indifferent, 6 friendly")),
            (4, later("1–4 hostile, 5 indifferent, 6 friendly")),
        ),
    ),
    _either(
        "single_exorcism",
        later("Exorcism"),
        later("Every undead in the room that fails a Power roll"),
        later("One undead, with no roll"),
    ),
    _either(
        "single_blessing",
        later("Blessing"),
        later("Everyone, +1 to Attack, Defence and damage for a turn"),
        later("One friend, +1 to Attack for the whole fight"),
    ),
)
