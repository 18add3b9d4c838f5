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
from gmtool.gui.preferences import Preferences
from gmtool.gui.session import Session
from gmtool.gui.widgets.buttons import Button, menu_button
from gmtool.gui.widgets.menu_items import add_item


def add_sharing(menu: QMenu, session: Session, place: Place) -> None:
    from gmtool.workspace.sharing import takers

    workspace, kind = session.workspace, session.system.kind(place.kind)
    menu.addSeparator()

    targets = menu.addMenu(tr("Copy to another campaign"))
    for campaign in takers(workspace, session.campaign_id, kind):
        add_item(targets, campaign.name, partial(_copy, session, place, campaign))
    targets.setEnabled(not targets.isEmpty())

    owner = menu.parentWidget()
    assert owner is not None
    share = partial(_share, owner, session, place)
    add_item(menu, tr("Share as a file for a player…"), partial(share, secrets=False))
    add_item(menu, tr("Share as a file for another GM…"), partial(share, secrets=True))


def sharing_button(session: Session, chosen: Callable[[], Place]) -> Button:
    return menu_button(tr("More"), lambda menu: add_sharing(menu, session, chosen()))


def choose_export(
    parent: QWidget, preferences: Preferences, name: str, then: Callable[[Path], object]
) -> None:
    choose_save(parent, tr("Export"), preferences, then, name, "gmtool")


def _copy(session: Session, place: Place, target: Campaign) -> None:
    from gmtool.workspace.sharing import copied, copy_record

    def copy() -> Argument:
        done = copy_record(session.workspace, session.campaign_id, place, target.id)
        return copied(done, target)

    _attempt(session, copy)


def _share(parent: QWidget, session: Session, place: Place, *, secrets: bool) -> None:
    from gmtool.workspace.sharing import share_record

    def write(path: Path) -> Argument:
        return share_record(
            session.workspace, session.campaign_id, place, path, secrets=secrets
        ).line

    name = session.view().find_anywhere(session.system.kind(place.kind), place.id).name
    choose_export(
        parent, session.preferences, name, lambda path: _attempt(session, partial(write, path))
    )


def _attempt(session: Session, work: Callable[[], Argument]) -> None:
    try:
        if session.flush():
            session.toast.tell(work())
    except Refused as refusal:
        session.troubled.emit(refusal)
