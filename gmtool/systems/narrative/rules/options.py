"""The campaign options of narrative dice: house rules, XP costs and caps."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import Option, Preset
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.profiles.characteristics import Rating

_COSTS, _CAPS = later("XP costs"), later("Caps")

Cost = Annotated[int, Field(ge=0, le=999)]


class Initiative(StrEnum):
    """How turn order is decided: by rolled slots, or in one block for each side."""

    SLOTS = "slots"
    BLOCKS = "blocks"


class Options(Model):
    """The options of a narrative campaign. The defaults are the published rules."""

    initiative: Annotated[
        Initiative,
        Option(
            later("Initiative"),
            (
                ("slots", later("Rolled slots, which anyone on a side claims")),
                ("blocks", later("Two blocks: allies and enemies")),
            ),
        ),
    ] = Initiative.SLOTS
    first_success_adds_damage: Annotated[
        bool,
        Option(
            later("Damage of a hit"),
            (
                (True, later("Every net success adds 1")),
                (False, later("Only successes after the first add 1")),
            ),
        ),
    ] = True
    spend_on_any_failure: Annotated[
        bool,
        Option(
            later("Advantage on a failed roll"),
            ((True, later("Counts on any check")), (False, later("Counts in combat only"))),
        ),
    ] = True
    critical_needs_wounds: Annotated[
        bool,
        Option(
            later("A critical needs"),
            ((True, later("A hit that gets past soak")), (False, later("Any hit"))),
        ),
    ] = True
    defence_cap: Annotated[
        Annotated[int, Field(ge=0)] | None,
        Option(later("Defence"), ((4, later("4 at most")), (None, later("No limit")))),
    ] = 4
    characteristic_cost: Annotated[
        Cost, Option(later("A characteristic, times its new value"), group=_COSTS)
    ] = 10
    skill_cost: Annotated[Cost, Option(later("A skill, times its new rank"), group=_COSTS)] = 5
    non_career_skill_cost: Annotated[
        Cost, Option(later("More, for a skill outside the career"), group=_COSTS)
    ] = 5
    talent_cost: Annotated[Cost, Option(later("A talent, times its row or tier"), group=_COSTS)] = 5
    specialization_cost: Annotated[
        Cost, Option(later("A specialization, times the number owned"), group=_COSTS)
    ] = 10
    non_career_specialization_cost: Annotated[
        Cost, Option(later("More, for a specialization outside the career"), group=_COSTS)
    ] = 10
    starting_characteristic_cap: Annotated[
        Rating, Option(later("Characteristics at creation"), group=_CAPS)
    ] = 5
    starting_skill_cap: Annotated[Rating, Option(later("Skills at creation"), group=_CAPS)] = 2
    skill_cap: Annotated[Rating, Option(later("Skills later"), group=_CAPS)] = 5
    characteristic_cap: Annotated[
        Rating | None,
        Option(
            later("Characteristics later"),
            (
                (None, later("6 in Star Wars, 5 in Genesys")),
                *((cap, str(cap)) for cap in range(5, 11)),
            ),
            group=_CAPS,
        ),
    ] = None
    thresholds_follow: Annotated[
        bool,
        Option(
            later("Thresholds"),
            (
                (False, later("Use Brawn and Willpower at creation")),
                (True, later("Follow later raises")),
            ),
            group=_CAPS,
        ),
    ] = False


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options, extra="ignore")


def is_star_wars(rule_set: str) -> bool:
    """Whether the rule set is Star Wars, with talent trees and the Force, and not Genesys."""
    return rule_set == "star-wars"


def characteristic_cap(options: Options, rule_set: str) -> int:
    usual = 6 if is_star_wars(rule_set) else 5
    return usual if options.characteristic_cap is None else options.characteristic_cap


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
