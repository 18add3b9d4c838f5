"""A freighter with four crew against two groups of fighters, by keys and clicks."""

from contextlib import contextmanager

import pytest

from gmtool.core.translation import set_language
from gmtool.systems.narrative.gui.tracker.draft import Mode
from gmtool.systems.narrative.gui.tracker.panels.attack_panel import AttackPanel
from gmtool.systems.narrative.gui.tracker.panels.check_panel import CheckPanel
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Purpose
from gmtool.systems.narrative.rules.combat.vehicles.crews import role_of
from gmtool.systems.narrative.rules.dice.notation import write_pool
from tests.support.bouts import talents
from tests.support.dogfights import DART, FOE, MULE, TURRET, Dogfight

RUN = "Run"
SKILLS = {"Ada": "piloting_space", "Bo": "gunnery", "Cy": "mechanics", "Dee": "computers"}
ORDER = {"Ada": "6s", "Bo": "5s", FOE: "4s", "Pilot of Wasp": "3s", "Cy": "2s", "Dee": "1s"}


@pytest.fixture
def run(table):
    for name, skill in SKILLS.items():
        known = talents("Full Throttle" if name == "Ada" else "")
        table.create("character", name, skills=[{"id": skill, "rank": 2}], talents=known)
    linked = TURRET | {"count": 2, "qualities": [{"id": "linked", "rating": 1}]}
    table.create("vehicle", "Mule", **MULE | {"weapons": [linked]})
    table.create("vehicle", "Dart", **DART | {"hull_threshold": 6})
    table.create("vehicle", "Wasp", **DART | {"hull_threshold": 6, "defence": {}})
    table.do("encounter.new", name=RUN, party=True)
    return table


@contextmanager
def within(gm, budget):
    gm.inputs = 0
    yield
    assert gm.inputs <= budget


def real_dice(gm, symbols):
    """Counts as one input, as R does."""
    before = gm.inputs
    gm.press("T")
    gm.type(symbols)
    gm.press("Enter")
    gm.inputs = before + 1


def from_the_crew_menu(gm, name):
    gm.menu(name, owner=gm.page.tracker.turn.helm.more)


def prepared(gm):
    gm.launch().press("Ctrl+3", "Enter")
    tracker = gm.page.tracker
    for wanted in ("Mule", "3 Dart", "2 Wasp"):
        gm.fill(tracker.side.recruit.search, wanted)
        gm.press("Enter")
    gm.press("Esc")
    with within(gm, 2):
        gm.press("Ctrl+B")
    for fighter in tracker.fight.fighters:
        result = next(
            dice
            for name, dice in ORDER.items()
            if name[-4:] == fighter.name[-4:] or name == fighter.name
        )
        gm.fill(tracker.side.initiative.results[fighter.id], result)
    gm.click(tracker.next_button)
    return tracker


def harm(table, name):
    craft = table.fight(RUN).find(name)
    return craft.profile.wounds, craft.profile.strain, craft.standing


def shoot(gm, target, symbols, *spends):
    tracker = gm.page.tracker
    with within(gm, 6):
        gm.click_row(tracker.roster, target)
        real_dice(gm, symbols)
        gm.press(*spends, "Enter")
        assert tracker.play.draft.roll is None
        gm.press("N")


def test_three_rounds_of_a_freighter_against_two_groups_of_fighters(gm, run):
    tracker = prepared(gm)
    fight = run.fight(RUN)
    roles = {member.name: role_of(member) for member in fight.crew_of(fight.find("Mule"))}
    assert roles == {"Ada": "pilot", "Bo": "gunner", "Cy": "engineer", "Dee": "gunner"}

    gm.press(">", "V", "N")
    gm.click_row(tracker.roster, "Dart")
    assert write_pool(tracker.side.attack.result.pool) == "2y1r1p1k"
    shoot(gm, "Dart", "2s 2a", "1")
    assert harm(run, "Dart") == (10, 0, 2)
    shoot(gm, "Mule", "1s")
    shoot(gm, "Mule", "2s")
    assert harm(run, "Mule") == (9, 2, 1)
    assert tracker.side.crew.what.currentText() == "Damage control: systems"
    from_the_crew_menu(gm, "Damage control: hull…")
    assert write_pool(tracker.side.crew.result.pool) == "2y1p"
    real_dice(gm, "3s")
    gm.press("Enter", "N")
    shoot(gm, "Wasp", "1s 3a", "2")
    assert (harm(run, "Mule"), harm(run, "Wasp")[2]) == ((6, 2, 1), 1)

    gm.press(">")
    gm.click_row(tracker.roster, "Dart")
    from_the_crew_menu(gm, "Gain the advantage…")
    real_dice(gm, "1s")
    gm.press("Enter", "N")
    assert write_pool(tracker.side.attack.result.pool) == "2y2p"
    shoot(gm, "Dart", "1s")
    shoot(gm, "Mule", "1f")
    shoot(gm, "Mule", "1f")
    from_the_crew_menu(gm, "Damage control: systems…")
    real_dice(gm, "2s")
    gm.press("Enter", "N")
    shoot(gm, "Wasp", "3s")
    assert [harm(run, name)[1:] for name in ("Mule", "Dart", "Wasp")] == [(0, 1), (0, 1), (0, 0)]

    assert tracker.fight.encounter.round == 3
    gm.press("N")
    shoot(gm, "Dart", "2s")
    assert all(foe.is_down for foe in run.fight(RUN).fighters if foe.name not in SKILLS)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert harm(run, "Dart")[2] == 1


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_pilot_with_talents_fits_a_small_screen(gm, run, language):
    set_language(language)
    tracker = prepared(gm)
    assert tracker.turn.rules.isVisible()
    assert gm.window.width() == 1366


def test_a_second_shot_of_one_gun_says_why_and_can_be_overruled(gm, table):
    fight = Dogfight(table, mule={"weapons": [TURRET]})
    gm.launch().press("Ctrl+3", "Enter")
    shoot(gm, "Dart", "1f")
    real_dice(gm, "1s")
    gm.press("Enter")
    assert fight.harm("Dart") == (0, 0)
    gm.press("Ctrl+Enter")
    assert fight.harm("Dart") == (4, 0)


def test_a_vehicle_is_corrected_by_its_own_names(gm, table):
    fight = Dogfight(table)
    gm.launch().press("Ctrl+3", "Enter")
    tracker = gm.page.tracker
    gm.click_row(tracker.roster, "Mule")
    gm.press("O")
    numbers = tracker.side.state.numbers
    shown = [field.accessibleName() for field in numbers.values() if field.isVisible()]
    assert (shown[0], shown[-1]) == ("Hull trauma", "Armour")
    gm.fill(numbers["soak"], "5")
    gm.press("Enter")
    assert fight["Mule"].vehicle.armour == 5


def test_an_empty_vehicle_alone_can_be_selected_and_removed(gm, table):
    table.create("vehicle", "Mule", **MULE)
    table.do("encounter.new", name=RUN, vehicles=[{"vehicle": "Mule"}])
    gm.launch().press("Ctrl+3", "Enter", "Esc")
    gm.click_row(gm.page.tracker.roster, "Mule")
    gm.press("Del")
    assert table.fight(RUN).everyone == ()


def choices(box):
    return [box.itemText(place) for place in range(box.count())]


def test_a_ships_gun_is_not_offered_as_a_second_weapon(gm, table):
    Dogfight(table)
    gm.launch().press("Ctrl+3", "Enter")
    panel = gm.page.tracker.findChild(AttackPanel)
    assert not panel.second.isVisible()

    gm.press("W", "W", "W", "W")

    assert choices(panel.second) == ["One weapon", "+ Rifle", "+ Unarmed"]


def test_a_selected_vehicle_is_offered_no_treatment(gm, table):
    Dogfight(table).do("damage", target="Mule", amount=9)
    gm.launch().press("Ctrl+3", "Enter")
    play = gm.page.tracker.play
    play.revise(mode=Mode.CHECK, purpose=Purpose.MEDICINE, target=play.fight.find("Bo").id)
    panel = gm.page.tracker.findChild(CheckPanel)
    assert "Treat the wounds of Bo" in choices(panel.what)

    play.revise(target=play.fight.find("Mule").id)

    assert choices(panel.what)[0] == "Recover strain"
    assert (play.draft.purpose, play.draft.skill) == (Purpose.SKILL, "medicine")


def test_all_aboard_brings_the_partys_ship_into_the_fight(gm, run):
    run.do("vehicle.own", vehicle="Mule", owner="party")
    gm.launch().press("Ctrl+3", "Enter", "Esc")
    with within(gm, 2):
        gm.press("Ctrl+B")

    fight = gm.page.tracker.fight
    assert len(fight.crew_of(fight.find("Mule"))) == 4


def test_the_partys_ship_is_the_first_found_of_its_type(gm, run):
    run.create("vehicle", "Heron", category="Freighter", owner="party")
    gm.launch().press("Ctrl+3", "Enter")
    gm.fill(gm.page.tracker.side.recruit.search, "freighter")

    assert gm.page.tracker.side.recruit.list.current().name == "Heron"


def test_a_vehicle_is_found_by_its_full_name_before_people_who_only_mention_it(gm, run):
    run.create("vehicle", "Gnat", full_name="GN/4 Interceptor")
    run.create("adversary", "Hangar Rat", description="It chews on a GN/4.")
    gm.launch().press("Ctrl+3", "Enter")
    gm.fill(gm.page.tracker.side.recruit.search, "3 GN/4")

    assert gm.page.tracker.side.recruit.list.current().name == "Gnat"
