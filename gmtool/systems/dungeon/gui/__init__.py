"""The pages of a dungeon campaign."""

from gmtool.core.translation import later
from gmtool.gui.page import PageSpec, lazily

PAGES = (
    PageSpec(
        "games",
        later("Games"),
        "dungeon-gate",
        lazily(f"{__name__}.games_page", "GamesPage"),
        ("game", "box"),
        {"print": later("Print and play")},
    ),
    PageSpec(
        "heroes",
        later("Heroes"),
        "swordman",
        lazily(f"{__name__}.heroes_page", "HeroesPage"),
        ("hero",),
        {"new": later("New hero")},
    ),
    PageSpec(
        "balance",
        later("Balance"),
        "scales",
        lazily(f"{__name__}.balance_page", "BalancePage"),
        (),
        {"simulate": later("Simulate")},
    ),
)
