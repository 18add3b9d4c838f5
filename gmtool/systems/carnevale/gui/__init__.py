"""The pages of a Carnevale campaign."""

from gmtool.core.translation import later
from gmtool.gui.page import PageSpec
from gmtool.systems.carnevale.gui.dice_page import DicePage
from gmtool.systems.carnevale.gui.entries_page import equipment_page, spells_page
from gmtool.systems.carnevale.gui.games.page import GamesPage
from gmtool.systems.carnevale.gui.gangs.page import GangsPage
from gmtool.systems.carnevale.gui.profiles_page import ProfilesPage

PAGES = (
    PageSpec(
        "games",
        later("Games"),
        "rialto-bridge",
        GamesPage,
        ("game", "lineup"),
        (later("New game"),),
    ),
    PageSpec("gangs", later("Gangs"), "drama-masks", GangsPage, ("gang",), (later("New gang"),)),
    PageSpec(
        "profiles",
        later("Profiles"),
        "carnival-mask",
        ProfilesPage,
        ("profile",),
        (later("New profile"),),
    ),
    PageSpec(
        "spells", later("Spells"), "magic-swirl", spells_page, ("spell",), (later("New spell"),)
    ),
    PageSpec(
        "equipment",
        later("Equipment"),
        "old-lantern",
        equipment_page,
        ("equipment",),
        (later("New equipment"),),
    ),
    PageSpec("dice", later("Dice"), "rolling-dices", DicePage, ("dice",)),
)
