"""A menu of the spells that a character could learn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from gmtool.core.names import fold
from gmtool.core.records import Place
from gmtool.core.translation import tr
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.labels import menu_text
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.carnevale.rules.entries import SpellEntry
from gmtool.systems.carnevale.rules.profiles import Profile


def list_spells(
    menu: QMenu, campaign: OpenCampaign, profile: Profile, learn: Callable[[str], object]
) -> None:
    """Fills a menu with spells by discipline. Those that the profile's keywords name come first."""
    spells = campaign.view().search(SpellEntry, "")
    disciplines = sorted({entry.summary["discipline"] for entry in spells}, key=fold)
    own = [name for name in disciplines if name and fold(name) in fold(profile.keywords)]

    for group in (own, [name for name in disciplines if name not in own]):
        menu.addSeparator()
        for name in group:
            inner = menu.addMenu(menu_text(name)) if name and len(disciplines) > 1 else menu
            for spell in (entry for entry in spells if entry.summary["discipline"] == name):
                price = tr(
                    "{cost} Will, difficulty {difficulty}",
                    cost=spell.summary["cost"],
                    difficulty=spell.summary["difficulty"],
                )
                add_item(inner, f"{spell.name}\t{price}", partial(learn, spell.id))
    if not spells:
        add_item(menu, tr("New spell"), lambda: campaign.opening.emit(Place(SpellEntry.kind)))
