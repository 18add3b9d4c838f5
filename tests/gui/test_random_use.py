"""Random keys and clicks on every page raise nothing, and leave sound data."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QDialog

from gmtool.core.translation import tr
from gmtool.workspace.checking import check
from tests.support.depth import DEPTH

ANYWHERE = [
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Shift+Z",
    "Esc",
    "Enter",
    "Tab",
    "Up",
    "Down",
    "Left",
    "3",
    "a",
]
INPUTS_A_PAGE = 10 * min(DEPTH, 3)
INPUTS_IN_A_GAME = 50 * min(DEPTH, 3)


def use_at_random(gm, chance):
    """One input: a key of the page, a key that works anywhere, or a click."""
    page = gm.page
    shortcuts = (key for key in page.findChildren(QShortcut) if key.parent().isVisible())
    keys = sorted({shortcut.key().toString() for shortcut in shortcuts} - {""})
    buttons = [button for button in page.findChildren(QAbstractButton) if is_usable(button)]
    lists = [view.viewport() for view in page.findChildren(QAbstractItemView) if is_usable(view)]

    target = chance.choice(
        chance.choices([keys, ANYWHERE, buttons, lists], [5, 3, 2, 1])[0] or ANYWHERE
    )
    if isinstance(target, str):
        gm.press(target)
    elif target in buttons:
        gm.click(target)
    else:
        spot = QPoint(
            chance.randrange(target.width() + 1), chance.randrange(min(200, target.height()) + 1)
        )
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=spot)
        gm.settle()

    while (front := gm.front) is not gm.window:
        front.reject() if isinstance(front, QDialog) else front.close()
        gm.settle()
        if gm.front is front:
            gm.wait_until(lambda: gm.front is not front)


def is_usable(widget):
    is_ruinous = widget.accessibleName() in (tr("Delete"), tr("Duplicate"))
    has_menu = bool(getattr(widget, "menu", lambda: None)())
    return widget.isVisible() and widget.isEnabled() and not (is_ruinous or has_menu)


@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.parametrize("game", ["narrative", "carnevale", "dungeon"])
def test_no_run_of_keys_and_clicks_raises(gm, workspace, monkeypatch, game, seed):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: True)
    gm.starts_forecasts = True
    [(sample, _)] = workspace.campaigns.add_samples(game)
    chance, view = random.Random(seed), gm.launch().window.campaign_view

    for _ in range(INPUTS_IN_A_GAME):
        if not gm.window.campaign.tracker:
            view.open(sample.opens_on)
        use_at_random(gm, chance)
    for page in view.specs:
        for _ in range(INPUTS_A_PAGE):
            view.show_page(page)
            use_at_random(gm, chance)

    gm.quit()
    assert check(workspace, repairs=False).findings == []
