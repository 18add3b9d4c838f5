"""The dice, records and options of narrative dice."""

from collections.abc import Sequence
from typing import Any

from gmtool.core.actions import View
from gmtool.core.dice import Dice
from gmtool.core.records import Record
from gmtool.core.system import Definition
from gmtool.systems.narrative.dice_codes import with_dice_codes
from gmtool.systems.narrative.glyphs import TOKENS, glyph
from gmtool.systems.narrative.rules import options
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.owners import Stash
from gmtool.systems.narrative.rules.combat.encounters import Encounter, Opening, Scene, StandIn
from gmtool.systems.narrative.rules.dice.saved_pools import SavedPool
from gmtool.systems.narrative.rules.library import entries
from gmtool.systems.narrative.rules.library.shipped import shipped
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.story_points import StoryPoints
from gmtool.systems.narrative.rules.trade.spoils import Spoils
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle
from gmtool.systems.narrative.text import dice


def _describe(view: View, records: Sequence[Record]) -> list[dict[str, Any]]:
    # Loaded late, since the window needs none of it.
    from gmtool.systems.narrative.as_json import describe

    return describe(view, records)


DEFINITION = Definition(
    dice=Dice(dice.roll, dice.odds, dice.outcomes, example="2y1g2p"),
    glyph=glyph,
    kinds=(
        Character,
        Adversary,
        Vehicle,
        Encounter,
        SavedPool,
        *entries.KINDS,
        Scene,
        Opening,
        StandIn,
        StoryPoints,
        Stash,
        Spoils,
    ),
    options=options.Options,
    presets=options.PRESETS,
    starting_options=options.starting_options,
    describe=_describe,
    shipped=shipped,
    tokens=TOKENS,
    dice_codes=with_dice_codes,
)
