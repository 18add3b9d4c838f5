"""Buying a power in its tree, and drawing one in the library, by keys and clicks."""

import pytest

from gmtool.systems.narrative.gui.library.power_editor import PowerEditor
from gmtool.systems.narrative.gui.library.power_form import NodeBoxes
from gmtool.systems.narrative.gui.talent_grid import Standing
from gmtool.systems.narrative.rules.library.entries import PowerEntry


def open_power(gm, name):
    gm.launch().press("Ctrl+Shift+B")
    section = gm.page.detail.section
    gm.fill(section.power.lineEdit(), name[1:])
    gm.press("Enter")
    assert section.grid.hasFocus() and section.chosen.name == name
    assert section.power.currentText() == name
    return section


def owned(section):
    return [spot for spot, tile in section.grid.tiles.items() if tile.standing is Standing.OWNED]


def editor_of(gm, name):
    gm.launch().press("Ctrl+6")
    gm.click("Powers")
    if name:
        gm.click_row(gm.page.list, name)
    gm.press("Ctrl+E" if name else "Ctrl+N")
    return gm.page.findChild(PowerEditor)


def name_it(gm, name):
    gm.press("Enter")
    gm.type(name)
    gm.press("Enter")


def test_a_box_is_bought_in_two_inputs_refunded_and_undone(gm, adept):
    section = open_power(gm, "Move")
    gm.press("Enter")
    gm.inputs = 0
    gm.press("Down", "Enter")
    assert (owned(section), gm.inputs) == ([(0, 0), (1, 0)], 2)
    assert section.power.currentText() == "Move ✓"

    gm.click(section.grid, section.grid.box((1, 1)).center().toPoint())
    gm.click(section.buy_button)
    gm.press("Left", "Del")
    assert owned(section) == [(0, 0), (1, 1)]

    gm.press("Ctrl+Z")
    assert owned(gm.page.detail.section) == [(0, 0), (1, 0), (1, 1)]


def test_the_arrows_keep_their_column_through_a_wide_box(gm, adept):
    section = open_power(gm, "Move")
    gm.press("Down", "Right", "Right", "Up", "Down")
    assert section.grid.current == (1, 3)

    gm.press("Right", *["Down"] * 5)
    assert section.grid.current == (4, 2)


def test_a_box_without_its_link_says_why_and_is_bought_anyway(gm, adept):
    section = open_power(gm, "Move")
    gm.press("Enter", "Down", "Down", "Enter")
    assert "not linked" in gm.page.detail.notice.text()
    assert owned(section) == [(0, 0)]

    gm.click("Do it anyway")
    assert owned(section) == [(0, 0), (2, 0)]


def test_a_signature_ability_is_drawn_under_the_talents_that_it_needs(gm, last_stand):
    tree = last_stand.sheet("Ada").specializations[0]
    args = {"spot": (4, 1), "characteristic": "brawn", "force": True}
    last_stand.buy("Ada", "talent", tree.cell((4, 1)).key, **args)
    section = open_power(gm, "Last Stand")

    assert owned(section) == [(-1, 1)]
    assert section.grid.tiles[-1, 2].title == tree.cell((4, 2)).name
    gm.press("Enter")
    assert gm.page.detail.notice.text().endswith(f"Breacher: {tree.cell((4, 2)).name}.")

    gm.press("Up", "Enter", "Del")
    assert not section.buy_button.isVisible() and owned(section) == [(-1, 1)]


def test_a_power_with_no_links_says_how_to_get_them(gm, adept):
    adept.create("power", "Hum", upgrades=[{"name": "First"}, {"name": "Second"}])
    section = open_power(gm, "Hum")
    gm.press("Enter", "Down", "Enter")

    assert owned(section) == [(0, 0), (1, 0)] and "no links yet" in section.loose.text()


def test_anything_else_is_bought_at_a_typed_price(gm, adept):
    section = open_power(gm, "Move")
    gm.click("Something else")
    gm.type("A patron")
    gm.press("Enter")

    assert adept.sheet("Ada").xp.spent == 5
    assert "A patron" in section.loose.text()


def test_a_power_is_drawn_in_the_library_and_then_bought(gm, adept):
    editor = editor_of(gm, None)
    gm.type("Hum")
    editor.grid.setFocus()
    name_it(gm, "Basic <b>")
    gm.press("Down")
    name_it(gm, "Range")
    gm.fill(editor.text, "Farther.")
    gm.click(editor.right)
    editor.grid.setFocus()
    gm.press("Right")
    name_it(gm, "range")
    gm.fill(editor.span, "4")
    gm.click(editor.grid, editor.grid.box((3, 3)).center().toPoint())
    name_it(gm, "Echo")
    assert editor.problems.text() == "No link leads to: Echo."

    gm.press("Shift+Up", "Up")
    gm.click(editor.down[3])
    gm.click(gm.page.findChild(NodeBoxes).boxes[2])
    gm.pause()
    power = adept.view.find_anywhere(PowerEntry, "Hum")
    assert not editor.problems.text() and power.nodes == (2,)
    assert [(box.name, box.spot, box.span, box.text) for box in power.upgrades] == [
        ("Basic <b>", (0, 0), 4, ""),
        ("Range", (1, 0), 1, "Farther."),
        ("Range", (1, 1), 3, "Farther."),
        ("Echo", (2, 3), 1, ""),
    ]

    adept.buy("Ada", "upgrade", "Basic", power="Hum", force=True)
    assert "not linked" in adept.refused(
        "xp.buy", character="Ada", kind="upgrade", name="Echo", power="Hum"
    )


def test_the_ranks_of_an_upgrade_share_their_key_and_name(gm, adept):
    def ranks():
        gm.pause()
        move = adept.view.find_anywhere(PowerEntry, "Move")
        return [box.name for box in move.upgrades if box.key == "MOVERANGE"]

    editor = editor_of(gm, "Move")
    editor.grid.setFocus()
    gm.press("Down")
    name_it(gm, "Reach")
    gm.press(*["Down"] * 4)
    name_it(gm, "Reach")
    assert ranks() == ["Reach"] * 4

    gm.press("Del")
    assert ranks() == ["Reach"] * 3


@pytest.mark.parametrize("by_click", [False, True])
def test_typing_a_name_turns_to_that_power(gm, adept, by_click):
    section = open_power(gm, "Move")
    if by_click:
        gm.click(section.power.lineEdit())
    gm.type("sens")
    gm.press("Return")

    assert (section.chosen.name, section.grid.hasFocus(), owned(section)) == ("Sense", True, [])


def test_the_editor_keeps_the_selected_box_and_its_fields_in_view(gm, adept):
    editor = editor_of(gm, "")
    editor.grid.setFocus()
    gm.press(*["Down"] * 4)

    assert editor.grid.visibleRegion().contains(editor.grid.box((4, 0)).center().toPoint())
    assert not (editor.name.visibleRegion().isEmpty() or editor.text.visibleRegion().isEmpty())
