"""The pages of a dungeon campaign."""

from gmtool.core.translation import later
from gmtool.gui.page import PageSpec
from gmtool.systems.dungeon.gui.balance_page import BalancePage
from gmtool.systems.dungeon.gui.games_page import GamesPage
from gmtool.systems.dungeon.gui.heroes_page import HeroesPage
from gmtool.systems.dungeon.gui.rules_page import RulesPage

PAGES = (
    PageSpec(
        "games",
        later("Games"),
        "dungeon-gate",
        GamesPage,
        ("game", "box"),
        (later("Print and play"),),
    ),
    PageSpec("heroes", later("Heroes"), "swordman", HeroesPage, ("hero",), (later("New hero"),)),
    PageSpec("balance", later("Balance"), "scales", BalancePage, (), (later("Simulate"),)),
    PageSpec("rules", later("Rules"), "rule-book", RulesPage, ()),
)
