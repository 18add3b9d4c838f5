"""Ctrl+K."""

import pytest

from gmtool.core.records import Place
from gmtool.gui.shell.offered_commands import page_commands
from gmtool.gui.widgets.buttons import Button
from gmtool.notes.notes import Note


def offered(gm, text):
    gm.press("Ctrl+K")
    gm.type(text)
    return [entry.name for entry in gm.front.list.entries]


def test_it_opens_a_record_in_spite_of_a_typo(gm, sample):
    assert offered(gm.launch(), "tobaih")[0] == "Tobiah Rusk"

    gm.press("Enter")
    assert gm.page.detail.record.name == "Tobiah Rusk"


def test_it_runs_a_command_of_a_menu_of_the_page_and_of_another_page(gm, sample):
    gm.launch().press("Ctrl+3", "Enter")
    offered(gm, "start the fig")
    gm.press("Enter")
    assert sample.fight("Toll").is_running

    offered(gm, "new note")
    gm.press("Enter")
    assert gm.page.detail.is_editing and gm.page.detail.record.name == "Note"

    offered(gm, "undo")
    gm.press("Enter")
    assert all(entry.name != "Note" for entry in sample.view.entries(Note))


def test_escape_closes_it(gm, sample):
    assert offered(gm.launch(), '"') == []

    gm.press("Esc")
    assert gm.front is gm.window


@pytest.mark.parametrize("system", ["narrative", "carnevale", "dungeon"])
def test_every_command_that_a_page_announces_is_on_it(gm, workspace, system):
    workspace.campaigns.add_samples(system)
    view = gm.launch().window.campaign_view

    for spec in (spec for spec in view.specs.values() if spec.commands):
        view.show_page(spec.id, Place(""))
        buttons = {
            (button.objectName(), button.accessibleName())
            for button in view.page.findChildren(Button)
        }
        assert set(spec.commands.items()) <= buttons | {
            (command.id, command.name) for command in page_commands(view.page, "")
        }
