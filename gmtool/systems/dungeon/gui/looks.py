"""How heroes, monsters and games look, wherever they are drawn."""

from typing import NamedTuple

from PySide6.QtGui import QPixmap

from gmtool.core.messages import series
from gmtool.core.records import Entry
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.record_list import Look
from gmtool.printing.colours import ink_on
from gmtool.systems.dungeon.rules.box import Face
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.state import Creature, Phase
from gmtool.systems.dungeon.rules.table import Table
from gmtool.systems.dungeon.rules.terms import HeroClass, Score, named, word
from gmtool.systems.dungeon.wording import status

DIE_IN_A_LINE = 18

_PLAIN_COLOUR = theme.ON_CARDS.chosen


class Art(NamedTuple):
    """A card's icon or picture, on its colour."""

    icon: str | QPixmap
    colour: str

    @property
    def ink(self) -> str:
        return ink_on(self.colour)


def class_art(hero_class: HeroClass) -> Art:
    card = class_card(hero_class)
    return Art(card.icon, card.colour)


def card_art(campaign: OpenCampaign, face: Face, usual_icon: str) -> Art:
    return Art(
        campaign.picture(face.picture) or face.icon or usual_icon, face.colour or _PLAIN_COLOUR
    )


def creature_art(campaign: OpenCampaign, table: Table, creature: Creature) -> Art:
    if creature.hero_class:
        return class_art(creature.hero_class)

    assert creature.card is not None
    return card_art(campaign, table.cards.events[creature.card], "goblin-head")


def score_colour(score: Score) -> str:
    colours = theme.current()
    return {Score.LIFE: colours.danger, Score.POWER: colours.calm}.get(score, colours.muted)


def hero_look(entry: Entry) -> Look:
    summary, hero_class = entry.summary, HeroClass(entry.summary["hero_class"])
    detail = str(series((named(hero_class), summary["player"]), " · "))
    if summary["dead"]:
        return Look("death-skull", detail, str(word("dead")))
    return Look(class_card(hero_class).icon, detail, f"{summary['xp']} {word('xp')}")


def game_look(entry: Entry) -> Look:
    summary, phase = entry.summary, Phase(entry.summary["phase"])
    icon = {Phase.WON: "laurel-crown", Phase.LOST: "death-skull"}.get(phase, "dungeon-gate")
    return Look(icon, ", ".join(summary["heroes"]), str(status(phase, summary["turn"])))
