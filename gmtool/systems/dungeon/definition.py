"""The dice, records and options of the dungeon."""

from gmtool.core.dice import Dial, Dice
from gmtool.core.system import Definition
from gmtool.core.translation import later
from gmtool.systems.dungeon import dice_text
from gmtool.systems.dungeon.as_json import describe
from gmtool.systems.dungeon.rules.box import Box
from gmtool.systems.dungeon.rules.dice import SIDES
from gmtool.systems.dungeon.rules.games import Game
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import Options
from gmtool.systems.dungeon.rules.starter import shipped

DEFINITION = Definition(
    dice=Dice(
        roll=dice_text.roll,
        odds=dice_text.odds,
        outcomes=dice_text.outcomes,
        dial=Dial(
            label=later("Value to roll under"),
            values=range(1, SIDES + 1),
            usual=3,
            typing_hint=later("What the die shows, from 1 to 6"),
        ),
        example="3",
    ),
    glyph=dice_text.glyph,
    kinds=(Hero, Game, Box),
    options=Options,
    describe=describe,
    shipped=shipped,
)
