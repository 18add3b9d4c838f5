"""The sheets of the dungeon, and the whole game on paper."""

from gmtool.core.actions import View
from gmtool.core.translation import later
from gmtool.decks.decks import Deck
from gmtool.printing.enclosures import Enclosure, PacketPlan, Sheets
from gmtool.printing.kits import Kit
from gmtool.printing.sheet_styles import Flow, SheetStyle
from gmtool.systems.dungeon.printing.hero_sheet import whole_page
from gmtool.systems.dungeon.printing.kit import print_and_play
from gmtool.systems.dungeon.printing.rulebook import rulebook
from gmtool.systems.dungeon.rules.decks import usual_decks
from gmtool.systems.dungeon.rules.heroes import Hero, living_heroes

STYLES = (
    SheetStyle(
        "sheet", later("Hero sheets"), (Hero,), whole_page, is_usual=lambda hero: not hero.dead
    ),
    SheetStyle("reference", later("Rulebook"), (), rulebook, Flow.TOGETHER),
)
KITS = (Kit("game", later("Print and play"), Deck, usual_decks, print_and_play),)


def _for_everyone(view: View) -> list[Enclosure]:
    """The sheets that every packet has. They go to the players, so GM's notes are removed."""
    return [
        Sheets(STYLES[0], [hero.but(notes="") for hero in living_heroes(view)]),
        Sheets(STYLES[1]),
    ]


PACKET = PacketPlan(for_everyone=_for_everyone)
