"""Where the published game and the forum's house rules differ."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import Option, Preset
from gmtool.core.translation import later


class Initiative(StrEnum):
    SLOTS = "slots"
    BLOCKS = "blocks"


class Options(Model):
    """The defaults are the published game's."""

    initiative: Initiative = Initiative.SLOTS
    first_success_adds_damage: bool = True
    spend_on_any_failure: bool = True
    critical_needs_wounds: bool = True
    defence_cap: Annotated[int, Field(ge=0)] | None = 4


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options)


PRESETS = (
    Preset("table", later("at the table"), {}),
    Preset(
        "forum",
        later("by forum post"),
        {
            "initiative": Initiative.BLOCKS.value,
            "first_success_adds_damage": False,
            "spend_on_any_failure": False,
            "critical_needs_wounds": False,
            "defence_cap": None,
        },
    ),
)

CHOICES = (
    Option(
        "initiative",
        later("Initiative"),
        (
            ("slots", later("Rolled slots, which anyone on a side claims")),
            ("blocks", later("Two blocks: allies and enemies")),
        ),
    ),
    Option(
        "first_success_adds_damage",
        later("Damage of a hit"),
        (
            (True, later("Every net success adds 1")),
            (False, later("Only successes after the first add 1")),
        ),
    ),
    Option(
        "spend_on_any_failure",
        later("Advantage on a failed roll"),
        ((True, later("Counts on any check")), (False, later("Counts in combat only"))),
    ),
    Option(
        "critical_needs_wounds",
        later("A critical needs"),
        ((True, later("A hit that gets past soak")), (False, later("Any hit"))),
    ),
    Option("defence_cap", later("Defence"), ((4, later("4 at most")), (None, later("No limit")))),
)
