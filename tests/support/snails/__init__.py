"""A toy game: one folder, of which the shared code has never heard."""

from gmtool.core.messages import Term
from gmtool.core.system import RuleSet, System

SYSTEM = System(
    "race", __name__, (RuleSet("snails", Term(en="Snails", es="Caracoles"), "", "snail"),)
)
