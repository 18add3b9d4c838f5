"""The phones as the GM meets them in the window, with a real server and plain requests."""

import multiprocessing
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import segno
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from gmtool.core.records import Place
from gmtool.gui.phones.dialog import PhonesDialog
from tests.support.bouts import Bout
from tests.support.calls import do
from tests.support.phones import Listener, ask, key_of, turn_on, words_of


@pytest.fixture(autouse=True)
def with_a_server_that_is_already_imported(monkeypatch):
    """Saves each test a second. The tests in a browser spawn the server, as gmtool does."""
    if sys.platform == "linux":
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(
            [
                "gmtool.companion.process",
                "gmtool.companion.server",
                "gmtool.systems.narrative.actions",
                "gmtool.systems.narrative.companion",
            ]
        )
        monkeypatch.setattr(multiprocessing, "get_context", lambda method: context)


class Evening:
    """A fight open in the window, with the phones on."""

    def __init__(self, gm, bout):
        self.gm, self.bout = gm.launch(), bout
        gm.window.campaign.opening.emit(Place.of(bout.fight.encounter))
        self.links = turn_on(gm)
        self.phones = gm.window.phones_switch.phones

    @property
    def bar(self):
        return self.gm.window.phones_switch.bar

    def page(self, name):
        return words_of(ask(self.links[name]).text)

    def tap(self, name, *labels):
        for label in labels:
            assert (
                ask(self.links[name], "tap", key_of(ask(self.links[name]).text, label)).status
                == 204
            )

    def until_the_page_says(self, name, words):
        with closing(Listener(self.links[name])) as page:
            self.gm.settle()
            while words not in words_of(" ".join(page.next()[1].values())):
                pass

    def until_the_bar_says(self, words):
        self.gm.wait_until(lambda: self.bar.isVisible() and words in self.bar.words.text())


def is_listening(link):
    try:
        return ask(link).status == 200
    except ConnectionError:
        return False


@pytest.fixture
def evening(gm, table):
    return Evening(gm, Bout(table, ada="Parry 2, Dodge 1"))


HIT = ("Rifle", "Enter real dice", "+ Successes", "Done")


def test_it_is_off_until_the_gm_picks_a_network_and_then_takes_one_click(gm, table):
    Bout(table)
    gm.launch().click("Players’ phones")
    assert not gm.window.phones_switch.is_on
    gm.press("Esc")

    link = turn_on(gm)["Ada"]
    assert "phones on" in gm.window.windowTitle() and is_listening(link)
    gm.quit()
    assert not is_listening(link)

    gm.launch()
    assert gm.window.phones_switch.phones is None
    gm.click("Players’ phones")
    gm.wait_until(lambda: gm.front.code.link)
    assert gm.inputs == 1 and gm.front.code.link.startswith("http://127.0.0.1:")
    assert urlsplit(gm.front.code.link).path != urlsplit(link).path

    gm.click("Turn off")
    assert "phones" not in gm.window.windowTitle() and gm.window.phones_switch.phones.server is None


def test_the_picture_of_the_code_is_that_of_the_link(evening, gm):
    gm.click("Phones are on (0)")
    gm.click_row(gm.wait_for(PhonesDialog).seats, "Bo")
    gm.click("Copy the link")
    assert QGuiApplication.clipboard().text() == evening.links["Bo"]

    modules = [list(row) for row in segno.make_qr(evening.links["Bo"]).matrix_iter(border=4)]
    image = gm.front.code.grab().toImage()
    size = image.width() // len(modules)
    middles = [
        (image.width() - size * len(modules) + size) // 2 + size * n for n in range(len(modules))
    ]
    assert [
        [int(image.pixelColor(x, y).black() > 128) for x in middles] for y in middles
    ] == modules


def test_a_new_code_ends_the_old_link_and_what_came_through_it(evening, gm):
    evening.tap("Ada", *HIT)
    evening.until_the_bar_says("Rifle")
    with closing(Listener(evening.links["Ada"])) as page:
        page.next()
        gm.menu("View", "Players’ phones…")
        gm.click("New code")
        assert page.next()[0] == "gone"

    assert ask(evening.links["Ada"]).status == 404 and ask(gm.front.code.link).status == 200
    assert ask(evening.links["Bo"]).status == 200 and not evening.bar.isVisible()


def test_no_token_is_in_any_file_or_export(evening, gm, gmtool, database):
    evening.tap("Ada", *HIT)
    evening.until_the_bar_says("Rifle")
    gm.press("F4")
    gm.quit()
    gmtool("export -o", str(database.parent / "all.gmtool"))

    stored = b"".join(path.read_bytes() for path in database.parent.rglob("*") if path.is_file())
    assert b"127.0.0.1" in stored
    assert not any(
        urlsplit(link).path.strip("/").encode() in stored for link in evening.links.values()
    )


def test_one_key_applies_a_roll_as_one_step(evening, gm):
    evening.tap("Ada", *HIT)
    evening.until_the_bar_says("9 wounds")
    assert evening.bout.harm("Ogre") == (0, 0)

    gm.inputs = 0
    gm.press("F4")
    assert evening.bout.harm("Ogre") == (9, 0) and gm.inputs == 1 and not evening.bar.isVisible()
    evening.until_the_page_says("Ada", "Applied: Rifle → Ogre")
    gm.press("Ctrl+Z")
    assert evening.bout.harm("Ogre") == (0, 0)


def test_a_declined_roll_changes_nothing(evening, gm):
    evening.tap("Ada", *HIT)
    evening.until_the_bar_says("Rifle")
    gm.press("Shift+F4")
    evening.until_the_page_says("Ada", "Declined: Rifle → Ogre")
    assert evening.bout.harm("Ogre") == (0, 0)


def test_the_gm_takes_a_roll_over_to_spend_its_threat(evening, gm):
    evening.tap("Ada", "Sword", "Rats", "Spend a Destiny point", *HIT[1:3], "+ Threats", "Done")
    evening.until_the_bar_says("yours to spend: 1 threat")
    gm.menu("View", "Notes")
    gm.press("F6", "1", "Enter")
    assert evening.bout.harm("Rats") == (5, 0) and evening.bout.harm("Ada") == (0, 1)
    assert evening.bout.fight.story.party == 1


def test_a_roll_out_of_turn_waits_behind_one_in_turn_and_needs_overruling(evening, gm):
    evening.bout.next()
    evening.tap("Bo", *HIT)
    evening.until_the_bar_says("Bo")
    assert "It is not Bo’s turn" in evening.bar.warnings.text()
    evening.tap("Ada", "Take cover")
    gm.wait_until(evening.bar.next_button.isVisible)
    assert "Bo" in evening.bar.words.text()

    gm.press("F4")
    assert evening.bout.harm("Ogre") == (0, 0)
    gm.press("Ctrl+Return")
    assert evening.bout.harm("Ogre") == (9, 0) and "Take cover" in evening.bar.words.text()


def test_a_secret_die_is_rolled_with_the_player_s(evening, gm):
    do(gm.page.tracker.play, "encounter.effect", target="Ada", effect="disoriented", secret=True)
    evening.tap("Ada", "Rifle", "Roll")
    evening.until_the_bar_says("rolled as ggpp, and brought up to the true pool")
    gm.press("F6")
    assert gm.page.tracker.play.draft.roll.pool.setback == 1


def test_a_player_is_asked_for_each_reaction_and_none_is_passed_over(evening, gm):
    gm.press("N", "W")
    evening.until_the_page_says("Ada", "Ogre attacks you")
    assert "attacks you" not in evening.page("Bo")
    evening.tap("Ada", "Dodge")
    evening.until_the_bar_says("Dodge")
    gm.press("F4", "T")
    gm.type("2s")
    gm.press("Enter")

    evening.until_the_page_says("Ada", "8 → 4 wounds, 3 strain")
    evening.tap("Ada", "Parry")
    evening.until_the_bar_says("Parry")
    gm.press("Enter")
    assert (
        evening.bout.harm("Ada") == (0, 0)
        and "reaction waiting" in gm.page.tracker.play.notice.text()
    )
    gm.press("F4", "Enter")
    assert evening.bout.harm("Ada") == (4, 4) and not evening.bar.isVisible()


def test_a_hidden_attacker_asks_nobody(evening, gm):
    gm.press("N", "W")
    assert evening.phones.questions
    do(gm.page.tracker.play, "encounter.hide", target="Ogre", hidden=True)
    gm.settle()
    assert not evening.phones.questions


def test_a_new_language_keeps_the_phones_and_another_campaign_ends_them(evening, gm, genesys):
    evening.tap("Ada", *HIT)
    evening.until_the_bar_says("Rifle")
    gm.menu("View", "Language", "Español")
    gm.press("F4")
    assert evening.bout.harm("Ogre") == (9, 0) and "móviles" in gm.window.windowTitle()

    gm.window.open_campaign(genesys.id)
    assert not is_listening(evening.links["Ada"])


def test_a_server_that_dies_says_so_and_can_start_again_with_the_same_links(evening, gm):
    evening.phones.server.process.kill()
    gm.wait_until(lambda: "stopped unexpectedly" in gm.window.toast.text())
    gm.click("Players’ phones")
    gm.wait_until(lambda: gm.front.code.link)
    assert urlsplit(gm.front.code.link).path == urlsplit(evening.links["Ada"]).path


def test_what_waits_when_its_fight_ends_is_dropped(evening, gm):
    evening.tap("Ada", "Take cover", *HIT)
    gm.wait_until(lambda: len(evening.phones.proposals) == 2)
    do(gm.page.tracker.play, "encounter.end")

    assert not evening.bar.isVisible()
    evening.until_the_page_says("Ada", "The fight ended first: Rifle → Ogre")
    evening.tap("Ada", "Athletics", "Roll")
    evening.until_the_bar_says("Athletics")


def test_the_next_turn_brings_up_the_roll_of_whoever_has_it(evening, gm):
    gm.press("N")
    evening.tap("Ada", *HIT)
    evening.until_the_bar_says("Ada")
    evening.tap("Bo", *HIT)
    gm.wait_until(evening.bar.next_button.isVisible)

    gm.press("N")
    assert evening.bar.proposal.seat.name == "Bo" and not evening.bar.warnings.isVisible()


@pytest.fixture
def asked_to_overrule(evening, gm):
    gm.press("N")
    evening.tap("Bo", *HIT)
    evening.until_the_bar_says("Bo")
    gm.press("F4")
    assert "not Bo’s turn" in gm.window.toast.text()
    return evening


def test_the_toast_leaves_the_proposal_in_view(asked_to_overrule, gm):
    assert (
        gm.window.toast.geometry().bottom() < asked_to_overrule.bar.mapTo(gm.window, QPoint()).y()
    )


def test_a_roll_that_was_taken_over_cannot_be_applied_by_the_toast_too(asked_to_overrule, gm):
    gm.press("F6")
    assert not gm.window.toast.text()
    gm.press("Ctrl+Return", "Ctrl+Return")
    assert asked_to_overrule.bout.harm("Ogre") == (9, 0) and not gm.page.tracker.play.has_roll


def test_a_roll_that_was_taken_back_cannot_be_applied_by_the_toast(asked_to_overrule, gm):
    asked_to_overrule.tap("Bo", "Correct the dice")
    gm.wait_until(asked_to_overrule.bar.isHidden)
    gm.press("Ctrl+Return")
    assert asked_to_overrule.bout.harm("Ogre") == (0, 0)


def test_the_gm_is_asked_before_a_player_s_choice_or_their_own_roll_is_lost(evening, gm):
    evening.tap("Ada", *HIT[:3], "+ Advantages", "Done")
    evening.until_the_bar_says("unspent: 1 advantage")
    gm.press("R", "F4")
    assert "still choosing" in gm.window.toast.text() and "own roll" in gm.window.toast.text()
    assert evening.bout.harm("Ogre") == (0, 0)

    gm.press("Ctrl+Return")
    assert evening.bout.harm("Ogre") == (9, 0) and not gm.page.tracker.play.has_roll


def test_the_keys_wait_when_a_proposal_is_taken_back_from_under_them(evening, gm):
    evening.tap("Ada", "Take cover")
    evening.tap("Bo", "Drop prone")
    gm.wait_until(lambda: len(evening.phones.proposals) == 2)
    could_apply, button = [], evening.bar.apply_button
    evening.phones.changed.connect(lambda: could_apply.append(button.isEnabled()))

    evening.tap("Ada", "Take cover")
    evening.until_the_bar_says("Drop prone")
    assert could_apply[0] is False
    gm.wait_until(button.isEnabled)


def test_a_rehearsal_asks_nobody(evening, gm):
    gm.page.tracker.play.rehearse()
    gm.settle()
    gm.press("N", "W")
    assert gm.page.tracker.play.target.name == "Ada" and not evening.phones.questions


def test_a_question_tells_nothing_of_the_gm_s_seed_or_a_secret_effect(evening, gm):
    gm.press("N", "W", "T")
    gm.type("2s")
    gm.press("Enter")
    play, [before] = gm.page.tracker.play, evening.phones.questions
    assert str(play.draft.seed) not in before.id

    do(play, "encounter.effect", target="Ada", effect="Cursed", secret=True)
    rules = [{"when": "struck", "do": [{"what": "damage", "amount": 2}]}]
    do(play, "encounter.effect_rules", target="Ada", effect="Cursed", rules=rules)
    gm.settle()
    assert play.fight.find("Ada").combatant.effects[0].rules
    assert evening.phones.questions == (before,)


def test_the_gm_is_told_when_a_player_asks_to_learn_what_is_not_written(evening, gm):
    do(gm.page.tracker.play, "encounter.social", social=True)
    gm.wait_until(lambda: "Social" in evening.page("Ada"))
    evening.tap(
        "Ada", "Charm", "Enter real dice", *["+ Advantages"] * 3, "Done", "Learn their Fear"
    )
    gm.wait_until(lambda: "cannot be had" in evening.bar.warnings.text())
    assert "unspent: 3 advantages" in evening.bar.words.text()
