import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShortcut

from tests.support.calls import perform


@pytest.fixture
def tracker(gm, sample):
    """The sample fight, with Maren acting and Captain Harrow next."""
    sample.do("encounter.start", encounter="Toll", results={"Maren": "9s", "Harrow": "8s"})
    gm.launch().press("Ctrl+3", "Enter")
    gm.inputs = 0
    return gm.page.tracker


def enter(gm, key, text):
    gm.press(key)
    gm.type(text)
    gm.press("Enter")


def test_i_hit_it_for_nine_takes_four_inputs(gm, tracker):
    gm.click_row(tracker.roster, "Tollmen")
    enter(gm, "D", "9")

    assert (gm.inputs, tracker.fight.find("Tollmen").standing) == (4, 3)


def test_strain_healing_and_recovery(gm, tracker):
    gm.click_row(tracker.roster, "Maren Okoro")
    for key, amount in (("D", "9"), ("S", "5"), ("H", "2"), ("Shift+S", "1")):
        enter(gm, key, amount)

    maren = tracker.fight.find("Maren").profile
    assert (maren.wounds, maren.strain) == (4, 4)


def test_a_negative_amount_gets_an_inline_message(gm, tracker):
    before = tracker.fight
    enter(gm, "D", "-3")

    assert (tracker.play.notice.text(), tracker.fight) == (
        "Type a whole number, 0 or more.",
        before,
    )


def test_a_group_is_found_and_added_mid_fight_in_four_inputs(gm, tracker):
    enter(gm, "A", "5 crabs")
    gm.press("Esc")

    assert (gm.inputs, tracker.fight.find("Hull Crabs").size, tracker.fight.acting.name) == (
        4,
        5,
        "Maren Okoro",
    )
    assert tracker.side.attack.isVisible()


def test_a_fight_is_built_within_twelve_inputs(gm, sample):
    gm.launch().press("Ctrl+3")
    enter(gm, "Ctrl+N", "Reef")
    for typed in ("wreckers x4", "crabs:2", "warden"):
        gm.type(typed)
        gm.press("Enter")

    sizes = [fighter.size for fighter in sample.fight("Reef").fighters]
    assert (gm.inputs, sizes) == (10, [1, 1, 1, 1, 4, 2, 1])


def test_a_die_can_be_adjusted_and_the_odds_follow(gm, tracker):
    attack = tracker.side.attack
    chances = [attack.histogram.chances]
    gm.click("Add a boost die")
    chances.append(attack.histogram.chances)
    gm.click(attack.parts.rows[-1].less)

    assert chances[0] == attack.histogram.chances != chances[1]


def test_a_roll_is_kept_when_its_pool_changes_and_says_so(gm, tracker):
    gm.press("R")
    assert "pool has changed" not in tracker.side.attack.warnings.text()

    gm.click_row(tracker.roster, "Mast Lookouts")
    assert "pool has changed" in tracker.side.attack.warnings.text()


def test_the_turn_does_not_pass_over_a_roll_unless_told_to(gm, tracker):
    gm.press("R", "N")
    assert (
        tracker.fight.acting.name == "Maren Okoro"
        and "not been applied" in tracker.play.notice.text()
    )

    gm.press("Ctrl+Return")
    assert tracker.fight.acting.name == "Captain Harrow"


def test_an_unplanned_foe_needs_only_a_name(gm, tracker):
    enter(gm, "A", "4 angry gulls")

    assert (gm.inputs, tracker.fight.find("angry gulls").standing) == (3, 4)


def test_several_of_something_means_the_group_of_that_name(gm, tracker, sample):
    sample.create("adversary", "Crab")
    enter(gm, "A", "2 crabs")

    assert tracker.fight.fighters[-1].name == "Hull Crabs"


def test_an_attack_that_breaks_a_rule_says_so_and_takes_more_than_enter(gm, tracker):
    gm.click("Extreme")
    assert "does not reach" in tracker.side.attack.warnings.text()

    enter(gm, "T", "1s")
    gm.press("Enter")
    assert "Overruled" not in tracker.log.lines.text()

    gm.press("Ctrl+Return")
    assert "Overruled: Flare pistol does not reach" in tracker.log.lines.text()


def test_a_third_manoeuvre_gets_an_inline_message_and_can_be_overruled(gm, tracker):
    gm.press("V", "Q", "M")
    assert "never has a third" in tracker.play.notice.text()

    gm.press("Ctrl+Return")
    assert tracker.fight.acting.combatant.turn.manoeuvres == 3


def test_an_offer_to_overrule_goes_when_the_target_changes(gm, tracker):
    gm.press("M", "M", "Q", "Down")

    assert tracker.play.notice.text() == ""


def test_another_takes_the_turn_by_key(gm, tracker):
    gm.click_row(tracker.roster, "Sprocket")
    gm.press("C")

    assert [token.text for token in tracker.slots.tokens[:2]] == ["Sprocket", "NPC"]


def test_the_list_of_fights_renames_duplicates_and_deletes(gm, tracker):
    gm.press("Alt+Left")
    gm.fill(gm.page.name, "Bridge")
    gm.click("Duplicate")
    assert [entry.name for entry in gm.page.list.entries] == ["Bridge", "Bridge 2"]

    gm.click("Delete")
    assert [entry.name for entry in gm.page.list.entries] == ["Bridge"]


def test_an_npcs_whole_attack_takes_four_inputs_and_the_same_again_two(gm, tracker):
    gm.press("N")
    gm.inputs = 0
    gm.press("6")
    gm.click_row(tracker.roster, "Tobiah Rusk")
    gm.press("R", "Enter")
    assert (gm.inputs, tracker.fight.acting.name) == (4, "Tollmen")

    gm.press(*"NNNNNNN")
    gm.inputs = 0
    gm.press("R", "Enter")
    assert gm.inputs == 2
    assert len(re.findall("Tollmen (hits|misses) Tobiah Rusk", tracker.log.lines.text())) == 2


def test_a_free_text_effect_takes_four_inputs_and_alters_the_pool(gm, tracker):
    gm.click_row(tracker.roster, "Maren Okoro")
    enter(gm, "E", "<b>Smoke :setback: 2")

    assert gm.inputs == 4
    assert "<b>Smoke" in [row.accessibleName() for row in tracker.side.attack.parts.rows]


def test_what_is_previewed_is_what_is_applied_as_one_step(gm, tracker, sample):
    enter(gm, "T", "2s 6a")
    gm.press("1", "1")
    previewed = tracker.side.attack.outcome.text()
    gm.press("Enter")

    assert "+ 10 =" in previewed and tracker.log.lines.text().endswith(previewed)
    gm.press("Ctrl+Z")
    harrow = tracker.fight.find("Harrow").profile
    assert (harrow.wounds, harrow.injuries) == (0, ())


def test_only_what_the_roll_can_afford_is_offered(gm, tracker):
    enter(gm, "T", "1s 2a")
    rows = {row.offer.key: row for row in tracker.side.attack.spending.rows}
    assert "critical" not in rows and "strain" not in rows

    gm.click(rows["burn"])
    assert [key for key, row in rows.items() if row.isEnabled()] == ["burn"]


def test_a_real_d100_can_be_typed_for_the_critical(gm, tracker):
    enter(gm, "T", "1s 3a")
    gm.press("1")
    gm.fill(tracker.side.attack.critical_roll, "38")
    gm.click("Apply")

    assert [str(injury.label) for injury in tracker.fight.find("Harrow").profile.injuries] == [
        "Stinger"
    ]


def test_unreadable_symbols_get_an_inline_message(gm, tracker):
    enter(gm, "T", "2 sucesos")

    assert "“sucesos” is not a symbol" in tracker.side.attack.result.notice.text()


def test_one_key_spends_a_story_point_into_the_pool(gm, tracker):
    yellow = tracker.side.attack.result.pool.proficiency
    gm.press("Y")
    assert tracker.side.attack.result.pool.proficiency == yellow + 1

    gm.press("R", "Enter")
    assert (tracker.fight.story.party, tracker.fight.story.foes) == (3, 2)


def test_any_number_is_corrected_directly_with_a_line_in_the_log(gm, tracker):
    enter(gm, "O", "7")
    gm.fill(tracker.side.state.round, "5")
    gm.press("Enter")

    assert (tracker.fight.find("Harrow").profile.wounds, tracker.fight.encounter.round) == (7, 5)
    assert "Captain Harrow: corrected. Wounds: 7" in tracker.log.lines.text()


def test_the_round_is_copied_as_a_post_in_two_keys(gm, tracker):
    gm.press("F", "Enter")

    assert gm.inputs == 2
    assert QGuiApplication.clipboard().text().startswith("[b]Toll at Gull Bridge · Round 1[/b]")
    assert tracker.fight.encounter.posted is not None


def test_the_player_screen_follows_the_fight_and_never_shows_the_hidden(gm, tracker, sample):
    gm.press("F5")
    screen = tracker.player_screen
    before = screen.grab().toImage()

    sample.do(
        "encounter.add",
        encounter="Toll",
        adversaries=[{"adversary": "Lantern Eel", "hidden": True}],
    )
    gm.qtbot.waitUntil(lambda: len(tracker.fight.fighters) == 8)
    assert screen.grab().toImage() == before

    gm.click_row(tracker.roster, "Lantern Eel")
    gm.press("Shift+V")
    assert screen.grab().toImage() != before and screen.view.everyone[-1].name == "Lantern Eel"


def test_the_question_mark_lists_the_keys_and_no_two_in_view_clash(gm, tracker):
    live = [
        shortcut.key().toString()
        for shortcut in tracker.findChildren(QShortcut)
        if shortcut.parent().isVisible()
    ]
    gm.press("?")

    assert len(live) == len(set(live))
    assert {
        "D": "Damage",
        "Q": "Aim",
        "Shift+N": "Skip for this round",
    }.items() <= tracker.side.keys.keys.items()


def test_a_check_between_fights_heals_and_the_party_rests(gm, sample):
    sample.edit("character", "Maren", wounds=7, strain=5)
    gm.launch().press("Ctrl+5", "4")
    panel = gm.page.board.side.check
    gm.choose(panel.what, "Treat the wounds of Maren Okoro")
    assert panel.result.pool.difficulty == 2

    enter(gm, "T", "2s 1a")
    gm.press("Enter")
    assert (sample.character("Maren").wounds, sample.character("Maren").strain) == (5, 4)
    gm.click("The party rests")
    assert (sample.character("Maren").wounds, sample.character("Maren").strain) == (4, 0)


def test_an_opposed_check_and_a_secret_one_for_the_whole_party(gm, sample):
    gm.launch().press("Ctrl+5", "Shift+R")
    assert len(gm.page.board.log.lines.text().splitlines()) == 5

    panel = gm.page.board.side.check
    for combo, choice in (
        (panel.what, "Stealth"),
        (panel.difficulty, "Opposed"),
    ):
        gm.choose(combo, choice)
    gm.fill(panel.opponent.field, "Fence")
    gm.press("Enter")
    gm.choose(panel.opposed_by, "Perception")
    assert (panel.result.pool.challenge, panel.result.pool.difficulty) == (2, 2)


def test_a_roll_and_its_secrecy_stay_with_the_check_that_they_were_for(gm, tracker):
    gm.press("K")
    gm.click("Secret")
    gm.press("R", "Esc")
    assert "has not been applied" in tracker.play.notice.text() and tracker.play.has_roll

    gm.click("Drop it and go on")
    assert tracker.play.draft.roll is None

    enter(gm, "T", "1s")
    gm.press("Enter", "F")
    assert "hits" in tracker.side.post.preview.toPlainText()


def test_what_is_left_to_spend_is_counted(gm, tracker):
    enter(gm, "T", "1s 5a")
    gm.press("1")

    assert tracker.side.attack.spending.left.text() == "To spend: 2"


def test_undo_takes_back_an_unapplied_roll_before_any_step(gm, tracker):
    gm.press("R")
    gm.click("Undo: the roll")
    gm.press("R", "Ctrl+Z")
    assert tracker.fight.is_running and not tracker.play.has_roll

    gm.press("Ctrl+Z")
    assert not tracker.fight.is_running


def test_a_newcomer_does_not_take_a_waiting_hit_and_the_panel_stays_for_the_next(gm, tracker):
    gm.click_row(tracker.roster, "Tollmen")
    enter(gm, "T", "3s")
    enter(gm, "A", "Stray dog")
    gm.type("night hag")
    gm.press("Enter", "Esc")

    assert [fighter.name for fighter in tracker.fight.fighters][-2:] == ["Stray dog", "night hag"]
    assert "hits Tollmen" in tracker.side.attack.outcome.text()


def test_undo_after_adding_a_foe_undoes_the_foe_and_not_the_typing(gm, tracker):
    before = len(tracker.fight.fighters)
    enter(gm, "A", "eel")
    gm.press("Ctrl+Z")

    assert (len(tracker.fight.fighters), tracker.side.recruit.search.text()) == (before, "")


def test_the_dice_to_pick_up_are_shown_with_every_upgrade_made(gm, tracker):
    gm.click_row(tracker.roster, "Captain Harrow")
    result = tracker.side.attack.result

    assert result.faces.isVisible() and result.faces.text().count("r") == result.pool.challenge == 1


def test_the_rosters_words_count_cover(gm, tracker):
    gm.press("V")

    assert "ranged defence 1" in tracker.roster.model().index(0).data(Qt.ItemDataRole.ToolTipRole)


def test_enter_walks_down_the_initiative_and_then_starts_the_fight(gm, sample):
    gm.launch().press("Ctrl+3", "Enter")
    tracker = gm.page.tracker
    first, second, *others = tracker.side.initiative.results.values()
    gm.fill(first, "1 banana")
    gm.press("Enter")
    gm.type("9s")
    gm.press(*["Enter"] * (1 + len(others)))
    assert tracker.play.notice.text().startswith(first.accessibleName())

    gm.fill(first, "1s")
    gm.press(*["Enter"] * (2 + len(others)))
    assert tracker.fight.acting.name == second.accessibleName()


def test_the_list_acts_on_the_fight_that_is_left_after_an_undo(gm, sample):
    gm.launch().press("Ctrl+3", "Ctrl+N")
    gm.type("Brief")
    gm.press("Enter", "Ctrl+Z")
    gm.click_row(gm.page.list, "Toll at Gull Bridge")
    gm.click("Open")

    assert gm.page.tracker.isVisible() and gm.page.tracker.title.text() == "Toll at Gull Bridge"


def test_story_points_are_dealt_from_the_tracker_while_there_are_none(gm, sample, tracker):
    assert not tracker.story.deal_button.isVisible()
    perform(gm.window.campaign, "story.set", {"party": 0, "foes": 0})
    gm.click("Deal story points")

    assert (tracker.fight.story.party, tracker.fight.story.foes) == (4, 1)


def test_a_post_tells_of_ranges_and_aims(gm, tracker):
    gm.click_row(tracker.roster, "Tollmen")
    gm.click("Short")
    gm.press("Q", "F")
    gm.click("Plain text")
    post = tracker.side.post.preview.toPlainText()

    assert (
        "Maren Okoro – Tollmen: Short" in post and "Dice to roll (any other range: Medium)" in post
    )
    assert re.search("Maren Okoro: wounds.* · Aiming", post)


def test_a_critical_says_what_it_does(sample):
    sample.do("encounter.critical", encounter="Toll", target="Harrow", roll=21)

    assert "Off-Balance. Adds :setback:" in str(sample.log("Toll"))


def test_undoing_the_end_of_a_fight_during_a_check_leaves_rolls_working(gm, sample):
    gm.launch().press("Ctrl+3", "Enter", "N", "K", "Ctrl+E", "Ctrl+Z", "R")

    assert gm.page.tracker.has_roll()


def test_a_prepared_fight_is_rehearsed_and_comes_back_untouched(gm, sample):
    before = sample.fight("Toll")
    gm.launch().press("Ctrl+3", "Enter", "Ctrl+R", "N")
    tracker = gm.page.tracker
    gm.click_row(tracker.roster, "Maren Okoro")
    gm.press("D")
    gm.type("9")
    gm.press("Enter")
    assert tracker.fight.find("Maren").profile.wounds > 0 == sample.sheet("Maren").wounds

    gm.click("End the rehearsal")

    assert tracker.fight == before == sample.fight("Toll") and tracker.rehearse_button.isVisible()


def test_a_pool_that_grows_has_its_room_before_anything_is_painted(tracker):
    parts, before = tracker.side.attack.parts, tracker.side.attack.parts.height()

    tracker.play.revise(changes={"boost": 1, "setback": 1, "upgrade": 1})

    assert before < parts.height() == parts.sizeHint().height()
