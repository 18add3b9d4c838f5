"""The campaign options of Carnevale: the points on which rules references disagree."""

from enum import StrEnum

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import option
from gmtool.core.translation import later


class InitiativeScore(StrEnum):
    """How an initiative roll is scored: by the sum of its aces, or by their number."""

    SUM = "sum"
    ACES = "aces"


class Opposition(StrEnum):
    """What the defender's aces do in an opposed roll."""

    CANCEL_ACES = "cancel_aces"
    REMOVE_DICE = "remove_dice"


class Falls(StrEnum):
    """Whether a fall causes damage, which allows a protection roll, or takes Life directly."""

    DAMAGE = "damage"
    LIFE = "life"


class Options(Model):
    """The options of a Carnevale campaign."""

    initiative_score: InitiativeScore = option(
        InitiativeScore.SUM,
        later("Initiative"),
        {"sum": later("Add up the results of 7+"), "aces": later("Count the aces")},
    )
    opposed: Opposition = option(
        Opposition.CANCEL_ACES,
        later("Opposed rolls"),
        {
            "cancel_aces": later("The defender’s aces cancel aces"),
            "remove_dice": later("The defender’s aces remove dice before the roll"),
        },
    )
    falls: Falls = option(
        Falls.DAMAGE,
        later("Falls"),
        {
            "damage": later("Cause damage, which allows a protection roll"),
            "life": later("Take Life directly"),
        },
    )


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options, extra="ignore")
