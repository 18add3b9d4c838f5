"""Carnevale, a skirmish game of d10 pools."""

from gmtool.core.dice import Dial, Dice
from gmtool.core.messages import Term
from gmtool.core.system import RuleSet, System
from gmtool.core.translation import later
from gmtool.systems.carnevale import dice_text
from gmtool.systems.carnevale.rules.dice import MOST_DICE

SYSTEM = System(
    id="carnevale",
    package=__name__,
    rule_sets=(
        RuleSet(
            id="carnevale",
            name=Term(en="Carnevale", es="Carnevale"),
            blurb=later("Skirmishes with pools of d10 and a Destiny die"),
            icon="carnival-mask",
        ),
    ),
    dice=Dice(
        roll=dice_text.roll,
        odds=dice_text.odds,
        outcomes=dice_text.outcomes,
        dial=Dial(
            label=later("Number of dice"),
            values=range(MOST_DICE + 1),
            usual=4,
            typing_hint=later("What each die shows, the Destiny die first: 10 6 3 1"),
        ),
    ),
    glyph=dice_text.glyph,
)
