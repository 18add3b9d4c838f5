"""Narrative dice: Star Wars and Genesys, which differ only in their data and options."""

from gmtool.core.dice import Dice
from gmtool.core.messages import Term
from gmtool.core.system import RuleSet, System
from gmtool.core.translation import later
from gmtool.systems.narrative import dice_text
from gmtool.systems.narrative.actions import ACTIONS
from gmtool.systems.narrative.actions.characters import complete
from gmtool.systems.narrative.describe import describe
from gmtool.systems.narrative.glyphs import TOKENS, glyph
from gmtool.systems.narrative.rules import entries, options
from gmtool.systems.narrative.rules.characters import Character
from gmtool.systems.narrative.rules.encounters import Encounter, Opening, Scene
from gmtool.systems.narrative.rules.profiles import Adversary
from gmtool.systems.narrative.rules.saved_pools import SavedPool
from gmtool.systems.narrative.rules.shipped import shipped
from gmtool.systems.narrative.rules.story_points import StoryPoints

SYSTEM = System(
    id="narrative",
    package=__name__,
    rule_sets=(
        RuleSet(
            id="star-wars",
            name=Term(en="Star Wars", es="Star Wars"),
            blurb=later("Narrative dice, with the Force"),
            icon="ringed-planet",
        ),
        RuleSet(
            id="genesys",
            name=Term(en="Genesys", es="Genesys"),
            blurb=later("Narrative dice, for any setting"),
            icon="compass",
        ),
    ),
    dice=Dice(dice_text.roll, dice_text.odds, dice_text.outcomes, example="2y1g2p"),
    glyph=glyph,
    kinds=(
        Character,
        Adversary,
        Encounter,
        SavedPool,
        *entries.KINDS,
        Scene,
        Opening,
        StoryPoints,
    ),
    actions=ACTIONS,
    options=options.Options,
    option_choices=options.CHOICES,
    presets=options.PRESETS,
    describe=describe,
    shipped=shipped,
    after_import=complete,
    tokens=TOKENS,
)
