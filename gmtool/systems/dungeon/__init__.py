"""The dungeon card game: find the golden key and the exit."""

from gmtool.core.messages import Term
from gmtool.core.system import RuleSet, System
from gmtool.core.translation import later

SYSTEM = System(
    id="dungeon",
    package=__name__,
    rule_sets=(
        RuleSet(
            id="dungeon",
            name=Term(en="Dungeon", es="Mazmorra"),
            blurb=later("A card game of rooms and monsters, rolled on one d6"),
            icon="dungeon-gate",
        ),
    ),
)
