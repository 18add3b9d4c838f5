"""The menu items that take a record to another campaign, or into a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from gmtool.core.messages import Argument
from gmtool.core.records import Campaign, Place
from gmtool.core.refusals import Refused
from gmtool.core.translation import tr
from gmtool.gui.dialogs.choosers import choose_save
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.preferences import Preferences
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.menu_items import add_item


def add_sharing(menu: QMenu, campaign: OpenCampaign, place: Place) -> None:
    from gmtool.workspace.exports.sharing import takers

    workspace, kind = campaign.workspace, campaign.system.kind(place.kind)
    menu.addSeparator()

    targets = menu.addMenu(tr("Copy to another campaign"))
    for taker in takers(workspace, campaign.id, kind):
        add_item(targets, taker.name, partial(_copy, campaign, place, taker))
    targets.setEnabled(not targets.isEmpty())

    owner = menu.parentWidget()
    assert owner is not None
    share = partial(_share, owner, campaign, place)
    add_item(menu, tr("Share as a file for a player…"), partial(share, secrets=False))
    add_item(menu, tr("Share as a file for another GM…"), partial(share, secrets=True))


def sharing_button(campaign: OpenCampaign, chosen: Callable[[], Place]) -> Button:
    return menu_button(tr("More"), lambda menu: add_sharing(menu, campaign, chosen()))


def choose_export(
    parent: QWidget, preferences: Preferences, name: str, then: Callable[[Path], object]
) -> None:
    choose_save(parent, tr("Export"), preferences, then, name, "gmtool")


def _copy(campaign: OpenCampaign, place: Place, target: Campaign) -> None:
    from gmtool.workspace.exports.sharing import copied, copy_record

    def copy() -> Argument:
        done = copy_record(campaign.workspace, campaign.id, place, target.id)
        return copied(done, target)

    _attempt(campaign, copy)


def _share(parent: QWidget, campaign: OpenCampaign, place: Place, *, secrets: bool) -> None:
    from gmtool.workspace.exports.sharing import share_record

    def write(path: Path) -> Argument:
        return share_record(campaign.workspace, campaign.id, place, path, secrets=secrets).line

    name = campaign.view().find_anywhere(campaign.system.kind(place.kind), place.id).name
    choose_export(
        parent, campaign.preferences, name, lambda path: _attempt(campaign, partial(write, path))
    )


def _attempt(campaign: OpenCampaign, work: Callable[[], Argument]) -> None:
    try:
        if campaign.flush():
            campaign.toast.tell(work())
    except Refused as refusal:
        campaign.troubled.emit(refusal)
