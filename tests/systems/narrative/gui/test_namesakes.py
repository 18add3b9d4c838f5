"""Weapons that share a name are told apart wherever one is picked."""

from gmtool.gui.widgets.labels import Elided
from tests.support.bouts import Bout, arm

GUN = arm("Pistol", "ranged_light", 6, "medium")
SCOPED = GUN | {"attachments": [{"name": "Scope"}]}
KNIFE = arm("Knife", "melee", 1, "engaged")


def test_equipment_says_how_namesakes_differ(gm, table):
    table.create("character", "Ada", weapons=[GUN, SCOPED, KNIFE, KNIFE])
    gm.launch().press("Ctrl+1")
    gm.click("Equipment")

    forms = gm.page.detail.section.weapons.forms
    remarks = [[line.text() for line in form.findChildren(Elided)] for form in forms]
    assert remarks == [["No attachments"], ["Scope"], [], []]

    gm.press("Alt+A")
    assert gm.page.detail.section.item.currentText() == "Pistol · Scope"


def test_the_tracker_tells_namesakes_apart_by_the_figure_that_differs(gm, table):
    Bout(table, her={"weapons": [GUN, GUN | {"damage": 7}]})
    gm.launch().press("Ctrl+3", "Enter")

    weapon = gm.page.tracker.side.attack.weapon
    assert [weapon.itemText(n) for n in (0, 1)] == ["Pistol · Damage 6", "Pistol · Damage 7"]
