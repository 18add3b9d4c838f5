"""Profiles, the gang builder and the dice page, by keys and clicks."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import LineField
from gmtool.systems.carnevale.gui.gangs.page import GangsPage
from gmtool.systems.carnevale.rules.bare_rolls import Trial
from gmtool.systems.carnevale.rules.options import Options
from gmtool.systems.carnevale.rules.profiles import Profile, Weapon


def test_a_profile_is_written_and_found_by_faction_and_rank(gm, venice):
    venice.muster("Reds", "Blues")
    gm.launch().press("Ctrl+3", "Ctrl+N")
    gm.type("Otter")
    gm.press("Tab")
    gm.type("Reds")
    gm.click("Add a weapon")
    gm.type("Teeth")
    gm.press("Tab", "Tab", "Tab")
    gm.type("2")
    gm.press("Esc")
    assert venice.view.find(Profile, "Otter").weapons == (Weapon(name="Teeth", damage=2),)

    gm.choose(gm.page.profiles.faction, "Reds (4)")
    gm.choose(gm.page.profiles.rank, "Henchman")
    assert [entry.name for entry in gm.page.list.entries] == ["Otter", "Remo", "Rita"]


def test_a_gang_is_built_with_a_running_total_and_copied(gm, fog_season):
    gm.launch().press("Ctrl+2", "Ctrl+N")
    gm.type("Strays")
    gm.press("Esc")
    builder = gm.page.builder

    gm.fill(builder.profiles.search, "wader")
    gm.press("Enter", "Enter")
    assert (builder.purse.accessibleName(), builder.warnings.text()) == (
        "20 of 100 ducats",
        "It has no Leader.",
    )

    gm.fill(builder.profiles.search, "silt")
    gm.press("Enter")
    gm.click(builder.tabs.buttons["buy"])
    gm.click("Buy")
    gm.click_row(builder.members, "Wader 2")
    gm.menu("Glare", owner=gm.button("Add a spell"))
    gm.fill(builder.member.choices.content.findChild(LineField), "Pip")
    gm.click_row(builder.members, "Wader 1")
    gm.click("Remove")

    gm.click("Copy as text")
    assert builder.warnings.text() == "Pip has spells, and is no Mage."
    gm.click("Forget Glare")
    assert builder.warnings.text() == "✓ A legal gang"
    assert QApplication.clipboard().text().split("\n\n") == [
        "Strays · Mudlarks · 36 of 100 ducats",
        "Leader\n- Mother Silt (23)",
        "Henchman\n- Pip, Wader (10): Glare",
        "Equipment\n- Flask of Oil (3)\n",
    ]


def test_the_dice_page_gives_odds_and_what_will_buys_and_takes_real_dice(gm, venice):
    gm.launch().press("Ctrl+6")
    gm.click("2")
    page = gm.page
    assert [figure.value for figure in page.odds.figures.figures] == ["64%", "4%", "6%", "0.80"]
    assert [button.text() for button in page.pools.first.will.buttons.values()] == [
        "No Will\n64% success",
        "1 Will\n78% success",
        "2 Will\n87% success",
    ]

    gm.type("10 7")
    gm.press("Enter")
    assert page.throw.story.text() == "Basic roll: [10] 7 → 2 aces, Critical\nCritical · 2 aces"

    gm.click("Attack")
    gm.fill(page.form.content.fields["life"], "1")
    expected = Trial(kind="attack", pool=2, life=1).roll(Options()).forecast()
    assert page.odds.spread.chances == expected.spread


def test_the_sample_is_one_click_from_the_first_launch(gm):
    gm.launch().click("Try Carnevale")
    gm.press("N")
    assert gm.page.tracker.status.text() == "Round 1 of 5"


@pytest.mark.parametrize("page", ["Ctrl+2", "Enter"], ids=["gang", "game"])
def test_printing_is_reached_from_a_gang_and_from_a_game(gm, fog_season, page):
    gm.launch().press(page, "Ctrl+P")
    assert gm.page.subject.value() == "cards gang"


def test_an_empty_campaign_offers_the_first_step(gm, venice):
    gm.launch()
    gm.click(next(button for button in gm.page.findChildren(Button) if button.text() == "Gangs"))
    assert isinstance(gm.page, GangsPage)


def test_a_number_before_a_name_hires_that_many_and_a_new_gang_starts_unfiltered(gm, fog_season):
    gm.launch().press("Ctrl+2", "Ctrl+N", "Esc")
    builder = gm.page.builder
    gm.fill(builder.profiles.search, "3 waders")
    gm.press("Enter")
    assert [entry.name for entry in builder.members.entries] == ["Wader 1", "Wader 2", "Wader 3"]

    gm.press("Ctrl+N")
    assert builder.profiles.search.text() == ""


def test_an_enter_that_is_held_down_plays_nothing(gm, fog_season):
    gm.launch().press("Ctrl+1", "Enter", "N", "N", "A", "Right")
    tracker = gm.page.tracker
    held = QKeyEvent(
        QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "", True
    )
    QApplication.sendEvent(gm.window.focusWidget(), held)
    assert not tracker.play.has_roll

    gm.press("Enter")
    assert tracker.play.has_roll


def test_a_campaign_without_agendas_can_play_with_the_samples(gm, venice):
    venice.muster("Reds", "Blues")
    gm.launch().press("Ctrl+1", "Ctrl+N")
    gm.click("Use the sample agendas")
    gm.press("N")

    players = gm.page.tracker.play.board.game.players
    assert [len(player.hand) for player in players] == [3, 3]


@pytest.mark.parametrize("done", ["Enter", "Esc", "Ctrl+E"])
def test_typing_hires_once_a_new_gang_is_named(gm, fog_season, done):
    gm.launch().press("Ctrl+2", "Ctrl+N")
    gm.type("Strays")
    gm.press(done)
    gm.type("2 waders")
    gm.press("Enter")

    assert gm.page.detail.record.name == "Strays"
    assert [entry.name for entry in gm.page.builder.members.entries] == ["Wader 1", "Wader 2"]
