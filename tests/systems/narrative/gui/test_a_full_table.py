"""Four players against four foes, as at a real table, in a window of 1366×768."""

from itertools import groupby

import pytest

from gmtool.core.records import Place
from gmtool.core.translation import set_language
from gmtool.systems.narrative.rules.characters.characters import Character
from tests.support.bouts import Bout, arm


def opened(gm, fight):
    gm.launch().window.campaign.opening.emit(Place.of(fight.encounter))
    gm.settle()
    return gm.page.tracker


def inputs(gm, *steps):
    """Presses keys and types the words that are in a tuple, and returns how many that took."""
    gm.inputs = 0
    for step in steps:
        gm.type(*step) if isinstance(step, tuple) else gm.press(step)
    return gm.inputs


@pytest.mark.parametrize("language", ["en", "es"])
def test_eight_combatants_are_all_in_view_before_and_during_a_fight(gm, table, language):
    set_language(language)
    for name in ("Cy", "Dee"):
        table.create("character", name)
    bout = Bout(table, starts=False)
    bout.do("add", adversaries=[{"adversary": "Ogre", "count": 2}])
    tracker = opened(gm, bout.fight)
    bar = tracker.roster.verticalScrollBar()
    gm.wait_until(lambda: tracker.side.forecasting.forecast)
    assert (len(tracker.fight.fighters), bar.maximum()) == (8, 0)
    assert tracker.forecast.summary.isVisible() and not tracker.forecast.method.isVisible()

    gm.press("N")
    tracker.play.notice.tell("Something is afoot.")
    gm.settle()
    assert (tracker.fight.is_running, bar.maximum(), gm.window.height()) == (True, 0, 768)


def test_the_forecast_states_its_tactics_where_there_is_room(gm, table):
    tracker = opened(gm, Bout(table, starts=False).fight)
    gm.wait_until(lambda: tracker.side.forecasting.forecast)
    assert tracker.forecast.method.isVisible()

    gm.press("L")
    assert tracker.side.forecast.method.isVisible() and not tracker.forecast.isVisible()


def test_the_first_weapon_offered_is_one_that_reaches(gm, table):
    guns = [
        arm("Derringer", "ranged_light", 5, "short"),
        arm("Pistol", "ranged_light", 6, "medium"),
    ]
    tracker = opened(gm, Bout(table, her={"weapons": guns}).fight)

    assert tracker.play.actor.weapons[tracker.play.draft.weapon].name == "Pistol"


def test_with_no_foe_standing_all_are_looted_but_for_beaks_and_a_weapons_other_modes(gm, table):
    modes = [arm(name, "melee", 6, "engaged") for name in ("Glaive", "Glaive (thrown)")]
    bout = Bout(table, it={"weapons": modes, "gear": "Beak, jet pack"})
    for foe in ("Ogre", "Rats"):
        bout.do("damage", target=foe, amount=60)
    tracker = opened(gm, bout.fight)
    gm.click_row(tracker.roster, "Rats")
    gm.press("Shift+L")

    ticks = tracker.side.loot.ticks.values()
    assert [tick.text() for tick in ticks if tick.isChecked()] == ["Glaive", "Jet pack"]


def test_real_files_keep_the_input_budgets(gm, table, samples):
    table.library.import_files(samples / "swa", samples / "swa-vehicles")
    table.import_files(samples / "hyperdrive/character.json", samples / "oggdude/character.xml")
    table.do("vehicle.own", vehicle="YT-1300", owner="party")
    gm.launch()

    foes = [
        step for foe in ("4 stormtrooper", "3 tie pilot", "vader") for step in ((foe,), "Return")
    ]
    assert inputs(gm, "Ctrl+3", ("Bay",), "Return", *foes, "Esc") <= 12
    tracker = gm.page.tracker
    assert [fighter.size for fighter in tracker.fight.fighters] == [1, 1, 4, 3, 1]

    gm.press("N")
    assert inputs(gm, "A", ("2 gamorrean guard",), "Return", "Esc") <= 4
    assert len(tracker.fight.fighters) > 5

    gm.click_row(tracker.roster, "Imperial Stormtrooper")
    assert 1 + inputs(gm, "D", ("9",), "Return") <= 4
    assert tracker.fight.find("Stormtrooper").profile.wounds == 9 - 5

    gm.press("Ctrl+E", "Ctrl+N")
    inputs(gm, ("Run",), "Return", ("3 tie fighter",), "Return", "Esc")
    assert inputs(gm, "Ctrl+B") <= 2
    gm.press("N")
    assert inputs(gm, "2", "T", ("2s",), "Return", "Ctrl+Return") <= 6
    assert tracker.fight.find("TIE Fighter").profile.wounds == 6 + 2 - 2

    before = [table.sheet(held.name).xp.available for held in table.view.all(Character)]
    assert inputs(gm, "Ctrl+1", "Ctrl+G", ("15",), "Return") <= 4
    after = [table.sheet(held.name).xp.available for held in table.view.all(Character)]
    assert after == [xp + 15 for xp in before]


def test_a_talk_is_summed_up_by_what_was_learnt_and_not_by_who_is_unhurt(table):
    bout = Bout(table)
    bout.do("social", social=True)
    bout.do("motives", target="Ogre", wants="The bridge", motivations={"fear": "Goats"})
    bout.do("discover", target="Ogre", motivation="wants", known=True)
    bout.do("end")

    assert list(map(str, bout.fight.encounter.summary)) == [
        "The talk ends.",
        "Ogre: Wants: The bridge",
    ]


def test_who_hits_whom_stays_in_view_over_many_offers(gm, table):
    talents = "True Aim 2, Sniper Shot 1, Natural Marksman, Deadly Accuracy 1, Targeted Blow"
    panel = opened(gm, Bout(table, talents, "Reflect 2, Adversary 2, Dodge 1").fight).side.attack
    inputs(gm, "T", ("3s 5a 2 triumph",), "Enter")
    gm.settle()

    assert panel.weapon.visibleRegion().isEmpty()
    for name in (panel.actor, panel.target):
        assert name.visibleRegion().boundingRect() == name.rect()


@pytest.mark.parametrize("height", range(56, 78, 4))
def test_a_low_log_shows_only_whole_lines(gm, table, height):
    log = opened(gm, Bout(table).fight).log.lines
    log.setFixedHeight(height)
    log.say(["H"] * 9)
    gm.settle()

    picture = log.viewport().grab().toImage()
    rows = ({picture.pixel(x, y) for x in range(20)} for y in range(picture.height()))
    letters = [len(list(run)) for has_ink, run in groupby(len(row) > 1 for row in rows) if has_ink]
    assert len(letters) > 1 and len(set(letters)) == 1
