"""The pages of a narrative campaign."""

from gmtool.core.translation import later
from gmtool.gui.page import PageSpec
from gmtool.systems.narrative.gui.checks_page import ChecksPage
from gmtool.systems.narrative.gui.dice.page import DicePage
from gmtool.systems.narrative.gui.library.page import LibraryPage
from gmtool.systems.narrative.gui.party.page import PartyPage
from gmtool.systems.narrative.gui.profiles.adversaries_page import AdversariesPage
from gmtool.systems.narrative.gui.tracker.page import EncountersPage
from gmtool.systems.narrative.rules.entries import KINDS

PAGES = (
    PageSpec(
        "party",
        later("Party"),
        "three-friends",
        PartyPage,
        ("character", "party"),
        (later("Build a character"), later("New character"), later("Award XP")),
    ),
    PageSpec(
        "adversaries",
        later("Adversaries"),
        "cowled",
        AdversariesPage,
        ("adversary",),
        (later("New adversary"),),
    ),
    PageSpec(
        "encounters",
        later("Encounters"),
        "crossed-swords",
        EncountersPage,
        ("encounter",),
        (later("New encounter"),),
    ),
    PageSpec("dice", later("Dice"), "rolling-dices", DicePage, ("dice", "pool")),
    PageSpec("checks", later("Checks"), "eye-target", ChecksPage, ("scene", "story_points")),
    PageSpec(
        "library", later("Library"), "bookshelf", LibraryPage, tuple(one.kind for one in KINDS)
    ),
)
