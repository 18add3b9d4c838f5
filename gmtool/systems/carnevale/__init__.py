"""Carnevale, a skirmish game of d10 pools."""

from gmtool.core.dice import Dice
from gmtool.core.messages import Term
from gmtool.core.system import RuleSet, System
from gmtool.core.translation import later
from gmtool.systems.carnevale import dice_text
from gmtool.systems.carnevale.actions import ACTIONS
from gmtool.systems.carnevale.describe import describe
from gmtool.systems.carnevale.glyphs import TOKENS, glyph
from gmtool.systems.carnevale.rules import options
from gmtool.systems.carnevale.rules.entries import Equipment, SpellEntry
from gmtool.systems.carnevale.rules.games import Game, Lineup
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.profiles import Profile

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
    dice=Dice(dice_text.roll, dice_text.odds, dice_text.outcomes, example="4 7+"),
    glyph=glyph,
    kinds=(Gang, Profile, Game, SpellEntry, Equipment, Lineup),
    actions=ACTIONS,
    options=options.Options,
    option_choices=options.CHOICES,
    describe=describe,
    tokens=TOKENS,
)
