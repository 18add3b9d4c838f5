"""Where the published game and the forum's house rules differ."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import Option, Preset
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.profiles.characteristics import HIGHEST_RATING, Rating

_DEAREST = 999
Cost = Annotated[int, Field(ge=0, le=_DEAREST)]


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

    characteristic_cost: Cost = 10
    """Times the new value."""
    skill_cost: Cost = 5
    """Times the new rank."""
    non_career_skill_cost: Cost = 5
    talent_cost: Cost = 5
    """Times the row or the tier."""
    specialization_cost: Cost = 10
    """Times the number then owned."""
    non_career_specialization_cost: Cost = 10
    starting_characteristic_cap: Rating = 5
    starting_skill_cap: Rating = 2
    characteristic_cap: Rating | None = None
    """None for the rule set's own."""
    skill_cap: Rating = 5
    thresholds_follow: bool = False
    """Thresholds follow Brawn and Willpower after creation too."""


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options, extra="ignore")


def is_star_wars(rule_set: str) -> bool:
    """It has specializations, Obligation and the Force. Genesys has a pyramid of talents."""
    return rule_set == "star-wars"


def characteristic_cap(options: Options, rule_set: str) -> int:
    usual = 6 if is_star_wars(rule_set) else 5
    return usual if options.characteristic_cap is None else options.characteristic_cap


_COSTS, _CAPS = later("XP costs"), later("Caps")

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
    Option(
        "characteristic_cost",
        later("A characteristic, times its new value"),
        most=_DEAREST,
        group=_COSTS,
    ),
    Option("skill_cost", later("A skill, times its new rank"), most=_DEAREST, group=_COSTS),
    Option(
        "non_career_skill_cost",
        later("More, for a skill outside the career"),
        most=_DEAREST,
        group=_COSTS,
    ),
    Option("talent_cost", later("A talent, times its row or tier"), most=_DEAREST, group=_COSTS),
    Option(
        "specialization_cost",
        later("A specialization, times the number owned"),
        most=_DEAREST,
        group=_COSTS,
    ),
    Option(
        "non_career_specialization_cost",
        later("More, for a specialization outside the career"),
        most=_DEAREST,
        group=_COSTS,
    ),
    Option(
        "starting_characteristic_cap",
        later("Characteristics at creation"),
        most=HIGHEST_RATING,
        group=_CAPS,
    ),
    Option("starting_skill_cap", later("Skills at creation"), most=HIGHEST_RATING, group=_CAPS),
    Option("skill_cap", later("Skills later"), most=HIGHEST_RATING, group=_CAPS),
    Option(
        "characteristic_cap",
        later("Characteristics later"),
        ((None, later("6 in Star Wars, 5 in Genesys")), *((cap, str(cap)) for cap in range(5, 11))),
        group=_CAPS,
    ),
    Option(
        "thresholds_follow",
        later("Thresholds"),
        (
            (False, later("Use Brawn and Willpower at creation")),
            (True, later("Follow later raises")),
        ),
        group=_CAPS,
    ),
)
