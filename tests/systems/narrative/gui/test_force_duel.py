"""A duel of Force users in the sample campaign, by keys and clicks."""

import pytest

from gmtool.core.translation import set_language
from gmtool.systems.narrative.gui.tracker.side_column import Tab
from gmtool.systems.narrative.rules.dice.notation import write_pool
from tests.support.bouts import Bout
from tests.support.force import Duel
from tests.support.table import Table

DUEL = "Duel in the Lamp Room"
ILSE, SEEKER = "Ilse Varrow", "The Ash Seeker"


@pytest.fixture
def beacon(workspace):
    [(added, _)] = workspace.campaigns.add_samples("star-wars")
    table = Table(workspace, added.campaign.id)
    order = {"Ilse": "4s", "Seeker": "3s", "Dov": "2s", "Retainers": "1s"}
    table.do("encounter.start", encounter=DUEL, results=order)
    return table


def opened(gm):
    gm.launch().press("Ctrl+3", "Enter")
    gm.inputs = 0
    return gm.page.tracker


def real_dice(gm, symbols):
    """Counts as one input, as R does."""
    before = gm.inputs
    gm.press("T")
    gm.type(symbols)
    gm.press("Enter")
    gm.inputs = before + 1


def pick(gm, name):
    """Counts as the two clicks of a drop-down list."""
    before = gm.inputs
    gm.choose(gm.page.tracker.side.force.what, name)
    gm.inputs = before + 2


def rows(rules):
    return [row.words.text() for row in rules.rows]


def state(table, name):
    fighter = table.fight(DUEL).find(name)
    effects = (*fighter.combatant.effects, *fighter.profile.ongoing)
    return fighter.profile.wounds, fighter.profile.strain, [str(held.label) for held in effects]


def test_a_gm_with_no_force_user_sees_no_force_tab(gm, table):
    Bout(table)
    side = opened(gm).side
    gm.press("G")
    assert (side.tabs.buttons[Tab.FORCE].isVisible(), side.tab) == (False, Tab.PLAY)


def test_a_duel_of_three_rounds(gm, beacon):
    tracker = opened(gm)
    gm.press("G")
    panel = tracker.side.force
    pick(gm, "Sense: Defence (commit)")
    gm.press("Enter")
    assert (gm.inputs, state(beacon, ILSE)) == (4, (0, 0, ["Sense: Defence"]))

    gm.press("N")
    gm.inputs = 0
    gm.press("G", "W", "Alt+1")
    assert write_pool(panel.result.pool) == "2y2g1r1p3w"
    real_dice(gm, "1s 3 dark")
    gm.press("Enter")
    assert (gm.inputs, state(beacon, ILSE)[0]) == (5, 4 + 2 + 1 - 4)

    gm.press("N", "N", "N", "G")
    gm.press("Shift+E", "Down", "Enter")
    assert state(beacon, ILSE)[2] == []
    gm.inputs = 0
    pick(gm, "Move: Hurl")
    gm.press("]")
    assert [figure.value for figure in panel.odds.figures] == ["36%", "77%"]
    real_dice(gm, "2s 1 light 1 dark")
    assert rows(panel.reactions)[0].startswith("Dark side pips")
    gm.press("Alt+1", "Enter")
    assert (gm.inputs, state(beacon, SEEKER)[0]) == (6, 10 + 2 - 4)
    assert (beacon.sheet(ILSE).conflict, beacon.fight(DUEL).story.party) == (1, 2)

    gm.press("N", "G")
    pick(gm, "Bind")
    real_dice(gm, "2 dark 1 light")
    gm.press("Alt+1", "Enter")
    assert state(beacon, ILSE) == (5, 1, ["Immobilised", "Disoriented 1"])

    gm.press("N", "N", "N", "G")
    pick(gm, "Heal")
    real_dice(gm, "1 light")
    gm.press("Enter")
    assert (beacon.fight(DUEL).encounter.round, state(beacon, ILSE)[0]) == (3, 2)
    gm.press("Ctrl+Z")
    assert state(beacon, ILSE)[0] == 5


def test_the_next_turn_opens_on_the_same_power_so_typed_dice_and_a_dark_pip_take_six(gm, beacon):
    panel = opened(gm).side.force
    gm.press("G")
    pick(gm, "Move: Hurl")
    real_dice(gm, "1f")
    gm.press("Enter", "N", "G")
    real_dice(gm, "1f")
    gm.press("Enter", "N", "N", "N")

    gm.inputs = 0
    gm.press("G", "T")
    assert panel.what.currentText() == "Move: Hurl"
    gm.type("2s 2 dark")
    gm.press("Enter", "Alt+1", "Enter")
    assert (gm.inputs, beacon.sheet(ILSE).conflict > 0) == (6, True)
    assert state(beacon, SEEKER)[0] > 0


def test_too_few_pips_fail_on_enter_unless_that_is_overruled(gm, beacon):
    panel = opened(gm).side.force
    gm.press("G")
    pick(gm, "Harm")
    real_dice(gm, "1 dark")
    gm.press("Enter")
    assert state(beacon, SEEKER)[0] == 0 and beacon.fight(DUEL).acting.combatant.turn.action

    gm.press("Ctrl+Z")
    real_dice(gm, "1 dark")
    gm.press("Alt+2")
    assert "That takes 1 Force point, and Ilse Varrow has 0." in panel.warnings.text()
    gm.press("Ctrl+Enter")
    assert state(beacon, SEEKER)[0] == 3


def test_a_power_that_joins_a_check_opens_it_with_the_force_dice(gm, beacon):
    side = opened(gm).side
    gm.press("G")
    pick(gm, "Enhance: With a check…")
    assert write_pool(side.check.result.pool) == "1y2g2p2w"

    real_dice(gm, "1f 2 light")
    gm.press("Alt+1", "Alt+1", "Enter")
    assert "Success" in gm.page.tracker.log.lines.text()


def test_the_sample_knows_its_powers_in_spanish(workspace):
    set_language("es")
    [(added, _)] = workspace.campaigns.add_samples("star-wars")
    seeker = Table(workspace, added.campaign.id).fight("Duelo").find("Buscador").profile
    assert (seeker.is_dark_sider, seeker.force_dice) == (True, 3)
    assert [power.owned["strength"] for power in seeker.powers] == [1, 2]


def test_upgrades_keep_their_keys_and_a_needless_pip_is_warned_of(gm, beacon):
    panel = opened(gm).side.force
    gm.press("N", "G")
    assert rows(panel.upgrades)[0].startswith("Strength")

    real_dice(gm, "2 dark 1 light")
    strength, pips = rows(panel.reactions)
    assert strength.startswith("Strength") and "not needed" in pips

    gm.press("Alt+2")
    assert panel.warnings.text() == "Paid for, and not needed: 1 light side pip."
    assert "Bind (Crush): Ilse Varrow takes 1 wound" in panel.outcome.text()


def test_enter_burns_no_destiny_point_on_force_dice_alone(gm, beacon):
    panel = opened(gm).side.force
    gm.press("G")
    pick(gm, "Harm")
    gm.press("Y")
    real_dice(gm, "2 dark")
    gm.press("Alt+1", "Enter")

    assert write_pool(panel.result.pool) == "2w"
    assert "nothing for that point to upgrade" in panel.warnings.text()
    assert beacon.fight(DUEL).story.party == 3


def test_g_opens_the_check_of_somebody_whose_only_power_joins_one(gm, table):
    Duel(table, "Enhance (basic power)")
    tracker = opened(gm)
    gm.press("G")
    check = tracker.play.draft.request(tracker.play.fight).attempt(table.view, None)
    assert (tracker.side.tab, check.skill_id, check.pool.force) == (Tab.CHECK, "athletics", 3)
