"""The pages of a Carnevale campaign."""

from gmtool.core.translation import later
from gmtool.gui.page import PageSpec, lazily

PAGES = (
    PageSpec(
        "games",
        later("Games"),
        "rialto-bridge",
        lazily(f"{__name__}.games.page", "GamesPage"),
        ("game", "lineup"),
        {"new": later("New game")},
    ),
    PageSpec(
        "gangs",
        later("Gangs"),
        "drama-masks",
        lazily(f"{__name__}.gangs.page", "GangsPage"),
        ("gang",),
        {"new": later("New gang")},
    ),
    PageSpec(
        "profiles",
        later("Profiles"),
        "carnival-mask",
        lazily(f"{__name__}.profiles_page", "ProfilesPage"),
        ("profile",),
        {"new": later("New profile")},
    ),
    PageSpec(
        "spells",
        later("Spells"),
        "magic-swirl",
        lazily(f"{__name__}.entries_page", "spells_page"),
        ("spell",),
        {"new": later("New spell")},
    ),
    PageSpec(
        "equipment",
        later("Equipment"),
        "old-lantern",
        lazily(f"{__name__}.entries_page", "equipment_page"),
        ("equipment",),
        {"new": later("New equipment")},
    ),
    PageSpec(
        "dice",
        later("Dice"),
        "rolling-dices",
        lazily(f"{__name__}.dice_page", "DicePage"),
        ("dice",),
    ),
)
