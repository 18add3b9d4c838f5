"""The pages of a narrative campaign."""

from gmtool.core.translation import later
from gmtool.gui.page import PageSpec
from gmtool.systems.narrative.gui.checks_page import ChecksPage
from gmtool.systems.narrative.gui.dice.page import DicePage
from gmtool.systems.narrative.gui.profiles.page import AdversariesPage, PartyPage
from gmtool.systems.narrative.gui.tracker.page import EncountersPage

PAGES = (
    PageSpec("party", later("Party"), "three-friends", PartyPage, ("character",)),
    PageSpec(
        "adversaries",
        later("Adversaries"),
        "cowled",
        AdversariesPage,
        ("adversary", "weapon", "talent", "skill"),
    ),
    PageSpec("encounters", later("Encounters"), "crossed-swords", EncountersPage, ("encounter",)),
    PageSpec("dice", later("Dice"), "rolling-dices", DicePage, ("dice", "pool")),
    PageSpec("checks", later("Checks"), "eye-target", ChecksPage, ("scene", "story_points")),
)
