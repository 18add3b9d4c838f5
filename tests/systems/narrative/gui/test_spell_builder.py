"""The spell builder, by keys and clicks."""

import pytest

from gmtool.core.dice import percent
from gmtool.core.records import Place
from gmtool.core.roller import TypedRoller
from gmtool.gui.widgets.forms import InputForm
from gmtool.gui.widgets.layouts import Scroller
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.notation import read_pool, write_pool
from gmtool.systems.narrative.rules.library.entries import SpellEntry
from tests.support.bouts import Bout
from tests.support.casters import Coven, skills


def opened(gm, roller=None):
    gm.launch(roller).press("Ctrl+3", "Enter")
    gm.inputs = 0
    return gm.page.tracker


def enter(gm, key, text):
    gm.press(key)
    gm.type(text)
    gm.press("Enter")


def addition(panel, name):
    return next(row for row in panel.additions.rows if row.accessibleName() == name)


def successes(count, dice):
    """The faces of a pool whose first dice show one success each, and the rest nothing."""
    return [2] * count + [1] * (dice - count)


def a_round_later(gm):
    gm.press(*["N"] * 4)
    gm.inputs = 0


def test_a_casters_three_rounds_stay_within_the_budget(gm, genesys):
    coven = Coven(genesys, "Magic Staff", bo={"wounds": 6})
    faces = [*successes(3, 4 + 2), *successes(2, 4 + 4), *successes(3, 3 + 2)]
    panel = opened(gm, TypedRoller(faces)).side.spell

    gm.press("G")
    gm.choose(panel.spell, "Barrier")
    gm.press("Alt+1", "Alt+2", "R", "Enter")
    assert gm.inputs <= 8
    assert (coven.effects("Ada"), coven.effects("Bo")) == (["Barrier"], ["Barrier"])

    a_round_later(gm)
    gm.press("Shift+Q", "G")
    gm.choose(panel.spell, "Attack")
    gm.click(addition(panel, "Fire"))
    gm.click(addition(panel, "Empowered"))
    gm.press("R", "Enter")
    assert gm.inputs <= 8
    assert (coven.harm("Ogre"), coven.harm("Ada")) == ((14, 0), (0, 4))

    a_round_later(gm)
    assert coven.effects("Bo") == ["Barrier"]
    gm.press("G")
    gm.choose(panel.spell, "Heal")
    gm.press("Right")
    gm.click(addition(panel, "Restoration"))
    gm.press("R", "Enter")
    assert gm.inputs <= 8
    assert (coven.harm("Bo"), coven.harm("Ada")) == ((3, 0), (0, 6))

    gm.press("Ctrl+Z")
    assert (coven.harm("Bo"), coven.harm("Ada")) == ((6, 0), (0, 4))


def test_each_tick_shows_the_pool_the_damage_and_the_price_of_one_more(gm, genesys):
    Coven(genesys, "Magic Staff")
    panel = opened(gm).side.spell
    gm.press("G")

    def chance(pool):
        return percent(odds.summary(read_pool(pool)).success)

    assert addition(panel, "Range").price == f"+0 · {chance('2y2g1p')}"
    assert addition(panel, "Empowered").price == f"+2 · {chance('2y2g3p')}"

    for name in ("Range", "Empowered"):
        gm.click(addition(panel, name))
    assert write_pool(panel.result.pool) == "2y2g3p"
    assert panel.figures.text().startswith("2 strain · Damage 12")
    assert addition(panel, "Range").price == f"+1 · {chance('2y2g4p')}"


def test_a_difficulty_over_the_cap_says_why_and_can_be_overruled(gm, genesys):
    coven = Coven(genesys)
    panel = opened(gm).side.spell
    gm.press("G")
    for name in ("Empowered", "Destructive", "Fire"):
        gm.click(addition(panel, name))
    assert "The difficulty is 6" in panel.warnings.text()

    enter(gm, "T", "1s")
    gm.press("Enter")
    assert coven.harm("Ogre") == (0, 0)
    gm.press("Ctrl+Enter")
    assert coven.harm("Ogre") == (9, 0)


def test_a_favourite_is_saved_picked_shown_on_the_sheet_and_survives_an_undo(gm, genesys):
    coven = Coven(genesys)
    side = opened(gm).side
    gm.press("G", "Alt+1", "Alt+3")
    enter(gm, "Shift+J", "Cinder Dart")
    assert side.spell.spell.currentText() == "Cinder Dart"

    for name in ("Curse", "Cinder Dart"):
        gm.choose(side.spell.spell, name)
    assert write_pool(side.spell.result.pool) == "2y2g3p"

    gm.press("Ctrl+Z")
    assert (coven["Ada"].profile.spells, side.spell.spell.currentText()) == ((), "Attack")


def test_a_wands_addition_is_set_from_the_menu(gm, genesys):
    Coven(genesys, "Magic Wand")
    panel = opened(gm).side.spell
    gm.press("G")
    gm.menu("Set additions of Magic Wand", "Ice", owner=panel.more)

    assert addition(panel, "Ice").price.startswith("+0")


def test_a_late_spell_comes_back_with_its_roll(gm, genesys):
    coven = Coven(genesys)
    coven.cast("attack", "2s 2t", spend={"late": 1})
    coven.next(4)
    opened(gm)
    gm.press("G", "Shift+E", "Enter")

    assert (coven.harm("Ogre"), coven.harm("Ada"), coven.effects("Ada")) == ((6, 0), (0, 2), [])


def test_a_creature_is_conjured_from_the_list(gm, genesys):
    coven = Coven(genesys)
    panel = opened(gm).side.spell
    gm.press("G")
    gm.choose(panel.spell, "Conjure")
    gm.choose(panel.details.creature, "Rats")
    enter(gm, "T", "1s")
    gm.press("Enter")
    assert coven["Rats 2"].side == "party"

    gm.click("End the spell")
    assert len(coven.fight.fighters) == 4


def test_a_spell_is_cast_between_fights(gm, genesys):
    Coven(genesys, bo={"wounds": 5}, starts=False)
    gm.launch().press("Ctrl+5", "G")
    gm.choose(gm.page.board.side.spell.spell, "Heal")
    enter(gm, "T", "2s")
    gm.press("Enter")

    assert (genesys.character("Bo").wounds, genesys.character("Ada").strain) == (3, 2)


def test_a_gm_with_no_caster_sees_nothing_new(gm, genesys):
    Bout(genesys)
    tracker = opened(gm)
    gm.press("G")

    assert tracker.side.attempt is tracker.side.attack
    assert not tracker.side.tabs.buttons["spell"].isVisible()
    assert not tracker.concentrate.isVisible()

    gm.press("?")
    assert {"Magic", "Counterspell"}.isdisjoint(tracker.side.keys.keys.values())


def test_a_spell_is_edited_in_the_library_and_keeps_its_mechanics(gm, genesys):
    genesys.create("spell", "Curse", additions=[{"name": "Enervate"}], range="short")
    gm.launch().window.campaign.opening.emit(Place.of(genesys.view.find(SpellEntry, "Curse")))
    gm.press("Ctrl+E")
    form = gm.page.detail.findChild(InputForm)
    gm.fill(form.fields["difficulty"], "4")
    gm.pause()

    spell = genesys.view.find(SpellEntry, "Curse").working
    assert (spell.difficulty, spell.does, len(spell.additions[0].rules)) == (4, "harm", 1)


def test_the_real_attack_fits_the_column_and_a_long_addition_has_a_line(gm, genesys, samples):
    genesys.library.import_files(samples / "genesysref-vehicles-spells")
    trained = skills(arcana=2, primal=1)
    Coven(
        genesys,
        "Magic Staff",
        her={"skills": trained},
        it={"melee_defence": 1, "ranged_defence": 1, "talents": [{"name": "Adversary", "rank": 1}]},
    )
    panel = opened(gm).side.spell
    gm.press("G")
    gm.settle()
    assert not panel.findChild(Scroller).verticalScrollBar().maximum()

    gm.choose(panel.spell, "Transform")
    gm.settle()
    assert addition(panel, "Characteristic Retention").width() == panel.additions.width()


def test_the_key_for_magic_never_turns_a_spell_into_an_attack(gm, genesys):
    Coven(genesys)
    tracker = opened(gm)

    gm.press("G", "G")
    assert tracker.side.attempt is tracker.side.spell
    gm.press("K", "K")
    assert tracker.side.attempt is tracker.side.check
    gm.press("Esc")
    assert tracker.side.attempt is tracker.side.attack


@pytest.mark.parametrize("named", [[], [{"name": "Mend", "spell": "heal"}]])
def test_an_ally_who_was_clicked_first_is_the_one_who_is_healed(gm, genesys, named):
    Coven(genesys, her={"wounds": 9, "spells": named}, bo={"wounds": 3})
    tracker = opened(gm)
    gm.click_row(tracker.roster, "Bo")
    gm.press("G")
    if not named:
        gm.choose(tracker.side.spell.spell, "Heal")

    enter(gm, "T", "2s")
    gm.press("Enter")
    assert (genesys.sheet("Ada").wounds, genesys.sheet("Bo").wounds) == (9, 1)


def test_a_click_after_a_spell_was_aimed_stands_for_the_next_spell(gm, genesys):
    Coven(genesys, bo={"wounds": 3})
    tracker = opened(gm)
    gm.press("G")
    gm.choose(tracker.side.spell.spell, "Heal")
    gm.click_row(tracker.roster, "Ada")
    gm.click_row(tracker.roster, "Bo")

    gm.choose(tracker.side.spell.spell, "Barrier")
    play = tracker.side.spell.play
    assert play.fight.find(play.draft.target).name == "Bo"
