"""Carnevale, a skirmish game of d10 pools."""

from gmtool.core.messages import Term
from gmtool.core.system import RuleSet, System
from gmtool.core.translation import later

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
)
