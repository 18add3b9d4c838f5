"""Writing special rules in the window, choosing a talent's skill, and seeing what is used up."""

import pytest
import shiboken6
from PySide6.QtWidgets import QLabel

from gmtool.core.translation import set_language
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.systems.narrative.gui.profiles.talent_list import TalentList
from gmtool.systems.narrative.gui.special_rules.context import RuleContext
from gmtool.systems.narrative.gui.special_rules.editor import RulesEditor
from gmtool.systems.narrative.gui.special_rules.rule_form import RuleForm
from gmtool.systems.narrative.gui.tracker.panels.state_panel import StatePanel
from gmtool.systems.narrative.rules.library.entries import WeaponEntry
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.shipped import known_talent, known_talents
from gmtool.systems.narrative.rules.special.vocabulary import Do
from gmtool.systems.narrative.text.wording import plain_pool
from tests.support.bouts import Bout, talents
from tests.support.builds import sellsword
from tests.support.tours import to_a_rule_form


def editor(gm):
    return gm.page.detail.body.content


def effect(line, number=0):
    return line.form.effects.forms[number].cells.fields


def offered(field):
    return [field.itemText(n) for n in range(field.count())]


def new_entry(gm, kind, name):
    gm.launch().press("Ctrl+6")
    gm.click(kind)
    gm.press("Ctrl+N")
    gm.type(name)
    return gm.page.findChild(RulesEditor)


def edit_the_character(gm):
    gm.launch().press("Ctrl+1", "Ctrl+E")
    return editor(gm)


def test_a_reaction_is_written_in_the_library_said_back_and_played(gm, table):
    rules = new_entry(gm, "Talents", "Thick Coat")
    gm.click("Add a rule")
    [line] = rules.rows
    assert line.sentence.text() == "Adds 1 boost die to all checks."

    gm.choose(line.form.fields["when"], "When it is hit")
    gm.choose(line.form.fields["on"], "Ranged attacks")
    gm.fill(line.form.fields["strain"], "2")
    gm.choose(line.form.fields["limit"], "Once a fight")
    gm.fill(effect(line)["amount"], "-3")
    assert line.sentence.text() == (
        "Once a fight, when it is hit at range, it may take 2 strain to lower the damage by 3."
    )

    gm.press("Esc")
    bout = Bout(table, ogre="Thick Coat")
    bout.attack("2s", weapon="Rifle", use={"Thick Coat": 1})
    assert bout.harm("Ogre") == (7, 2)


def test_a_moment_offers_only_the_effects_and_costs_that_mean_something(gm, genesys):
    rules = new_entry(gm, "Gear", "Charm")
    gm.click("Add a rule")
    [line] = rules.rows
    assert "Force dice" not in offered(effect(line)["what"])
    assert not any(line.form.fields[key].isVisible() for key in ("advantage", "check", "ranges"))

    gm.click(line.form.more)
    assert line.form.fields["ranges"].isVisible()
    gm.choose(line.form.fields["when"], "On a critical")
    assert offered(effect(line)["what"]) == ["Critical roll"]
    gm.choose(line.form.fields["when"], "Always")
    assert not line.form.fields["strain"].isVisible()


def test_dice_on_ones_turn_are_made_to_last(gm, table):
    rules = new_entry(gm, "Abilities", "Rally")
    gm.click("Add a rule")
    [line] = rules.rows
    gm.choose(line.form.fields["when"], "On its turn")
    gm.choose(effect(line)["what"], "Boost dice")
    gm.choose(effect(line)["whom"], "Allies")
    gm.choose(line.form.fields["reach"], "Short")
    gm.press("Esc")

    bout = Bout(table, it={"abilities": [{"name": "Rally"}]})
    bout.use("Rally", actor="Ogre")
    assert bout.effects("Rats") == ["Rally"]


def test_a_rule_is_written_by_keyboard_alone(gm, table):
    rules = new_entry(gm, "Gear", "Charm")
    rules.add_button.setFocus()
    gm.press("Enter", "Tab", "s", "t", "e", "Enter")
    while gm.front.focusWidget().accessibleName() != "Add an effect":
        gm.press("Tab")
        assert gm.inputs < 30
    gm.press("Enter", "Down", "Tab")
    gm.type("-2")

    assert rules.rows[0].sentence.text() == (
        "On a check of Stealth, it adds 1 boost die and removes 2 setback dice."
    )


def test_a_rule_that_makes_no_sense_says_why_and_is_not_stored(gm, table):
    rules = new_entry(gm, "Weapons", "Goad")
    gm.click("Add a rule")
    [line] = rules.rows
    gm.choose(effect(line)["what"], "Setback dice")
    gm.choose(line.form.fields["when"], "On a critical")
    gm.pause()

    [told] = [
        label.text() for label in line.findChildren(QLabel) if label.property("role") == "problem"
    ]
    assert told == "“Setback dice” means nothing at that moment. This change is not saved."
    assert table.library.view.find(WeaponEntry, "Goad").rules == (
        Rule(do=(Effect(what=Do.SETBACK),)),
    )

    gm.click("Close")
    assert line.sentence.text() == "Adds 1 setback die to all checks."


def test_a_known_talent_stores_rules_only_once_they_are_changed_and_can_go_back(gm, table):
    table.create("character", "Ada", talents=talents("Parry 2"))
    [form] = edit_the_character(gm).talents.forms
    gm.click(form.rules.button)
    gm.click("Change")
    gm.fill(form.rank, "3")
    gm.pause()
    assert table.character("Ada").talents[0].rules is None

    gm.fill(form.rules.editor.rows[0].form.fields["strain"], "1")
    gm.pause()
    [usual] = known_talent("Parry").rules
    assert table.character("Ada").talents[0].rules == (usual.but(strain=1),)

    gm.click("Go back to the usual rules")
    gm.pause()
    assert table.character("Ada").talents[0].rules is None


@pytest.fixture
def unstyled(qapp):
    """Lifts any style sheet that an earlier window left, under which forms are slow to build."""
    sheet, font = qapp.styleSheet(), qapp.font()
    qapp.setStyleSheet("")
    yield
    qapp.setStyleSheet(sheet)
    qapp.setFont(font)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_known_rule_survives_a_change_of_one_field(unstyled, language):
    set_language(language)
    context = RuleContext("genesys", [Skill(id="cool")])
    rules = {rule.but(on=rule.on[:1]) for talent in known_talents() for rule in talent.rules}
    for rule in sorted(rules, key=repr)[language == "es" :: 2]:
        form, changes = RuleForm(rule, context), []
        form.edited.connect(changes.append)
        form.fields["armour"].setValue(7)
        assert changes == [rule.but(armour=7)]
        shiboken6.delete(form)


def test_the_perks_of_an_old_entry_open_as_rules(gm, table):
    perks = {"dice": [{"gives": "boost", "on": ["stealth"]}], "bonuses": {"soak": 1}}
    table.create("gear", "Aaa cloak", perks=perks)
    gm.launch().press("Ctrl+6")
    gm.click("Gear")
    gm.click_row(gm.page.list, "Aaa cloak")
    gm.press("Ctrl+E")

    assert [line.sentence.text() for line in gm.page.findChild(RulesEditor).rows] == [
        "Adds 1 boost die for each rank to Stealth checks.",
        "Raises its soak by 1 for each rank.",
    ]


def test_a_typed_name_is_completed_and_its_skill_is_asked_for(gm, table):
    table.create("character", "Ada")
    form = edit_the_character(gm)
    gm.click("Add a talent")
    gm.type("deadly acc")
    gm.press("Down", "Enter")
    [typed] = form.talents.forms
    gm.choose(typed.choices.field, "Melee")
    gm.pause()

    [talent] = table.character("Ada").talents
    assert (talent.name, talent.chosen) == ("Deadly Accuracy", ("melee",))
    assert typed.explanation.text().startswith("When it hits with Melee,")


def test_a_bought_talent_is_corrected_for_all_its_ranks_and_undone(gm, genesys):
    sellsword(genesys)
    for _ in range(2):
        genesys.buy("Ada", "talent", "Toughened", force=True)
    form = edit_the_character(gm).corrections.forms["Toughened"]
    gm.click(form.rules.button)
    gm.click("Change")
    gm.fill(effect(form.rules.editor.rows[0])["amount"], "3")
    gm.press("Esc")
    assert genesys.sheet("Ada").wound_threshold == 18

    gm.press("Ctrl+Z")
    assert genesys.sheet("Ada").wound_threshold == 16


def test_an_item_that_a_character_holds_is_given_a_rule(gm, table):
    table.create("character", "Ada", items=[{"name": "Goggles", "carry": "equipped"}])
    gm.launch().click("Equipment")
    gm.menu("Special rules", owner=gm.button("Goggles"))
    gm.click("Add a rule")
    gm.choose(gm.page.findChild(RuleForm).fields["on"], "Perception")
    gm.click("Sheet")

    assert str(plain_pool(table.sheet("Ada"), "perception")) == "ggb"
    texts = (label.text() for label in editor(gm).findChildren(RichLabel))
    assert "Goggles  Equipped · Adds 1 boost die to Perception checks." in texts


def test_a_status_is_given_a_rule_in_the_tracker_with_no_dialog(gm, table):
    bout = Bout(table)
    bout.do("effect", target="Ogre", effect="Marked")
    gm.launch().press("Ctrl+3", "Enter")
    gm.click("Correct")
    panel = gm.page.findChild(StatePanel)
    [rules] = panel.rules.values()
    gm.click(rules.button)
    gm.click("Add a rule")
    [line] = rules.editor.rows
    gm.choose(line.form.fields["when"], "When it is the target")
    gm.choose(effect(line)["what"], "Boost dice")

    assert gm.front is gm.window
    assert bout.attempt(weapon="Rifle").pool.boost == 1
    gm.press("Ctrl+Z")
    assert (bout.attempt(weapon="Rifle").pool.boost, rules.editor.rows) == (0, [])


def test_buying_a_talent_asks_for_each_of_its_skills(gm, genesys):
    sellsword(genesys)
    genesys.create("talent", "Natural", tier=1)
    gm.launch().click("Talents")
    gm.fill(gm.page.detail.section.search, "Natural")
    gm.press("Enter", "Enter")
    for skill in ("Charm", "Cool"):
        menu = gm.front
        [item] = [action for action in menu.actions() if action.text().startswith(skill)]
        menu.setActiveAction(item)
        gm.press("Enter")

    assert [talent.chosen for talent in genesys.sheet("Ada").talents] == [("charm", "cool")]


def test_the_sheet_asks_for_a_skill_that_is_still_unchosen(gm, genesys):
    sellsword(genesys)
    genesys.create("talent", "Smooth Talker", tier=1, ranked=True)
    genesys.buy("Ada", "talent", "Smooth Talker")
    gm.launch()
    assert editor(gm).findChild(TalentList).text.text().endswith("offered · not chosen yet")

    gm.menu("Deception", owner=gm.button("Choose for Smooth Talker"))
    assert editor(gm).findChild(TalentList).text.text().startswith("Smooth Talker 1 (Deception).")


def test_a_talent_with_a_text_shows_its_rule_on_demand(gm, table):
    table.create("character", "Ada", talents=[{"name": "Stalker", "rank": 2, "text": "Quiet."}])
    gm.launch()
    listed = editor(gm).findChild(TalentList)
    assert listed.text.text() == "Stalker 2. Quiet.  applies"

    gm.click("Show the rules")
    assert "Adds 2 boost dice to Coordination and Stealth checks." in listed.text.text()


@pytest.mark.parametrize("page", ["Ctrl+1", "Ctrl+5"])
def test_a_spent_use_is_shown_and_given_back(gm, table, page):
    table.create("character", "Ada", talents=talents("Touch of Fate"))
    table.do("check.make", actor="Ada", skill="cool", result="1s", use={"Touch of Fate": 1})
    gm.launch()
    assert editor(gm).findChild(TalentList).text.text().endswith("used in this game session")

    gm.press(page)
    gm.click("Give back the limited uses")
    assert table.character("Ada").spent == ()
    with pytest.raises(StopIteration):
        gm.button("Give back the limited uses")


@pytest.mark.parametrize(("game", "title"), [("table", "Species"), ("genesys", "Archetypes")])
def test_the_library_calls_a_kind_as_its_game_does(gm, request, game, title):
    request.getfixturevalue(game)
    gm.launch().press("Ctrl+6")

    assert gm.button(title).isChecked()


@pytest.mark.parametrize("game", ["table", "genesys"])
def test_the_tour_of_screens_reaches_the_rule_form(gm, request, game):
    request.getfixturevalue(game)
    gm.launch().press("Ctrl+6", *to_a_rule_form(game))

    assert gm.page.findChild(RulesEditor).rows[-1].form.isVisible()
