"""The points on which players' rules references differ, as campaign options."""

from enum import StrEnum

from gmtool.core.models import Model
from gmtool.core.records import Campaign
from gmtool.core.system import Option
from gmtool.core.translation import later


class InitiativeScore(StrEnum):
    SUM = "sum"
    ACES = "aces"


class Opposition(StrEnum):
    CANCEL_ACES = "cancel_aces"
    REMOVE_DICE = "remove_dice"


class Falls(StrEnum):
    DAMAGE = "damage"
    LIFE = "life"


class Options(Model):
    initiative_score: InitiativeScore = InitiativeScore.SUM
    opposed: Opposition = Opposition.CANCEL_ACES
    falls: Falls = Falls.DAMAGE


def options_of(campaign: Campaign) -> Options:
    return Options.model_validate(campaign.options, extra="ignore")


CHOICES = (
    Option(
        "initiative_score",
        later("Initiative"),
        (("sum", later("Add up the results of 7+")), ("aces", later("Count the aces"))),
    ),
    Option(
        "opposed",
        later("Opposed rolls"),
        (
            ("cancel_aces", later("The defender’s aces cancel aces")),
            ("remove_dice", later("The defender’s aces remove dice before the roll")),
        ),
    ),
    Option(
        "falls",
        later("Falls"),
        (
            ("damage", later("Cause damage, which allows a protection roll")),
            ("life", later("Take Life directly")),
        ),
    ),
)
