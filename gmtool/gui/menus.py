"""The menu bar, and the campaign switcher that the sidebar shares with it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from gmtool.core.translation import LANGUAGES, language, tr
from gmtool.gui.widgets.labels import menu_text

if TYPE_CHECKING:
    from gmtool.gui.window import Window

Key = QKeySequence.StandardKey


def add_item(
    menu: QMenu,
    text: str,
    on_choose: Callable[[], object],
    *keys: str | Key,
    checked: bool | None = None,
) -> QAction:
    item = menu.addAction(menu_text(text))
    item.triggered.connect(lambda: on_choose())
    item.setCheckable(checked is not None)
    item.setChecked(bool(checked))

    sequences = [
        one
        for key in keys
        for one in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    item.setShortcuts([one for index, one in enumerate(sequences) if one not in sequences[:index]])
    return item


def with_key(text: str, key: str) -> str:
    """An item's text with a key that something outside the menu handles."""
    return f"{text}\t{QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)}"


def campaign_switcher(window: "Window") -> QMenu:
    menu = QMenu(tr("Switch campaign"), window.menuBar())

    def fill() -> None:
        menu.clear()
        for campaign in window.workspace.campaigns.all():
            is_open = window.session is not None and window.session.campaign_id == campaign.id
            add_item(
                menu, campaign.name, partial(window.open_campaign, campaign.id), checked=is_open
            )
        menu.addSeparator()
        add_item(menu, tr("New campaign…"), window.new_campaign)

    menu.aboutToShow.connect(fill)
    return menu


def fill_menu_bar(bar: QMenuBar, window: "Window", switcher: QMenu) -> None:
    _campaign_menu(bar.addMenu(tr("&Campaign")), window, switcher)
    if window.session is not None:
        _edit_menu(bar.addMenu(tr("&Edit")), window)
    _view_menu(bar.addMenu(tr("&View")), window)


def _campaign_menu(menu: QMenu, window: "Window", switcher: QMenu) -> None:
    add_item(menu, tr("New campaign…"), window.new_campaign, "Ctrl+Shift+N")
    add_item(menu, tr("Open the sample campaign"), window.open_sample)
    for system in window.workspace.systems.with_samples()[1:]:
        text = tr("Open the sample of {game}", game=system.rule_sets[0].name)
        add_item(menu, text, partial(window.open_sample, system.id))
    menu.addMenu(switcher)
    menu.addSeparator()
    add_item(menu, tr("Import a campaign…"), window.keeper.choose_campaign_file)

    if window.session is not None:
        add_item(menu, tr("Import…"), window.import_files, "Ctrl+I")
        add_item(menu, tr("Export…"), window.keeper.export)
        menu.addSeparator()
        add_item(menu, tr("Rename…"), window.rename_campaign)
        add_item(menu, tr("Duplicate"), window.duplicate_campaign)
        add_item(menu, tr("Delete"), window.delete_campaign)

    deleted = menu.addMenu(tr("Bring back a deleted campaign"))

    def list_deleted() -> None:
        deleted.clear()
        for campaign in window.workspace.campaigns.all(deleted=True):
            add_item(deleted, campaign.name, partial(window.restore_campaign, campaign.id))
        deleted.setEnabled(not deleted.isEmpty())

    menu.aboutToShow.connect(list_deleted)
    menu.addSeparator()
    add_item(menu, tr("Backups…"), window.keeper.show_backups)
    add_item(menu, tr("Check and repair"), window.keeper.check)
    menu.addSeparator()
    add_item(menu, tr("Quit"), window.close, "Ctrl+Q")


def _edit_menu(menu: QMenu, window: "Window") -> None:
    session = window.session
    assert session is not None
    undo = add_item(menu, tr("Undo"), session.undo, Key.Undo)
    redo = add_item(menu, tr("Redo"), session.redo, "Ctrl+Shift+Z", Key.Redo, "Ctrl+Y")

    menu.addSeparator()
    add_item(menu, tr("Search everything…"), window.search, "Ctrl+K")

    def name_the_steps() -> None:
        session.flush()
        back, forward = session.to_undo(), session.to_redo()
        undo.setText(menu_text(tr("Undo: {step}", step=back.label) if back else tr("Undo")))
        redo.setText(menu_text(tr("Redo: {step}", step=forward.label) if forward else tr("Redo")))
        undo.setEnabled(back is not None)
        redo.setEnabled(forward is not None)

    def arm_the_keys() -> None:
        undo.setEnabled(True)
        redo.setEnabled(True)

    menu.aboutToShow.connect(name_the_steps)
    menu.aboutToHide.connect(arm_the_keys)


def _view_menu(menu: QMenu, window: "Window") -> None:
    if view := window.campaign_view:
        for page in view.specs.values():
            add_item(menu, tr(page.title), partial(view.show_page, page.id), page.key)
        menu.addSeparator()

    themes = menu.addMenu(tr("Theme"))
    for key, name in (
        ("system", tr("As the system")),
        ("dark", tr("Dark")),
        ("light", tr("Light")),
    ):
        is_chosen = window.preferences.get("theme", "system") == key
        add_item(themes, name, partial(window.choose, "theme", key), checked=is_chosen)

    languages = menu.addMenu(tr("Language"))
    for code, name in LANGUAGES.items():
        add_item(
            languages, name, partial(window.choose, "language", code), checked=language() == code
        )
