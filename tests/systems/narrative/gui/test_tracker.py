import pytest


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

    assert (tracker.notice.text(), tracker.fight) == ("Type a whole number, 0 or more.", before)


def test_a_group_is_found_and_added_mid_fight_in_three_inputs(gm, tracker):
    enter(gm, "A", "5 crabs")

    assert (gm.inputs, tracker.fight.find("Hull Crabs").size, tracker.fight.acting.name) == (
        3,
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

    sizes = [one.size for one in sample.fight("Reef").fighters]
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
    assert "pool has changed" not in tracker.side.attack.outcome.text()

    gm.click_row(tracker.roster, "Mast Lookouts")
    assert "pool has changed" in tracker.side.attack.outcome.text()


def test_the_turn_does_not_pass_over_a_roll_unless_told_to(gm, tracker):
    gm.press("R", "N")
    assert (
        tracker.fight.acting.name == "Maren Okoro" and "not been applied" in tracker.notice.text()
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


def test_a_rule_can_be_overruled_but_only_for_the_attack_that_it_refused(gm, tracker):
    gm.click("Extreme")
    enter(gm, "T", "1s")
    gm.press("Enter")
    assert "does not reach" in tracker.notice.text()

    gm.click_row(tracker.roster, "Tollmen")
    assert tracker.notice.text() == ""
    gm.click("Extreme")
    enter(gm, "T", "1s")
    gm.press("Enter", "Ctrl+Return")
    assert tracker.fight.find("Tollmen").profile.wounds == 5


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
