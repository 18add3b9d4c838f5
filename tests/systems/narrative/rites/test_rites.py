"""The rites at the start and the close of a game session, by command and in the window."""

import pytest

from gmtool.notes.notes import Note, Stage
from tests.support.force import user
from tests.support.table import contents


def pool(table):
    return table.fight(None).story.party, table.fight(None).story.foes


def test_the_opening_rites_take_real_dice_and_are_one_step(crew, gmtool):
    crew.set(
        "Cy", talents=[{"name": "Careful Planning"}], spent=[{"source": "x", "limit": "session"}]
    )
    before = contents(crew.workspace.path)
    told = gmtool('session start Night --rite "destiny=2l 1o" --rite obligation=33 --rite Duty=07')

    ada = crew.sheet("Ada")
    assert (pool(crew), ada.strain_threshold, ada.wound_threshold) == ((3, 1), 8, 13)
    assert "Debt" in told and not crew.character("Cy").spent

    crew.undo()
    assert contents(crew.workspace.path) == before


def test_the_close_rolls_morality_lifts_obligation_and_pays_in_one_step(crew, gmtool):
    gmtool("session start Night --rite obligation=1")
    before = contents(crew.workspace.path)
    gmtool("session close Night --rites --rite Bo=2 --money 100 --split --seed 1")

    ada, bo, cy = map(crew.sheet, ("Ada", "Bo", "Cy"))
    assert (bo.morality, bo.conflict, bo.is_dark_sider, cy.morality) == (25, 0, True, None)
    assert (bo.xp.available, bo.credits, len(bo.money_ledger), bo.strain_threshold) == (
        10,
        33,
        1,
        12,
    )
    assert ada.morality > 75

    note = crew.view.find(Note, "Night")
    assert "Debt" in note.recap and "dark side" in note.recap
    assert "33 credits" in note.players_recap and "dark side" not in note.players_recap

    crew.undo()
    assert contents(crew.workspace.path) == before


def test_without_flags_no_rite_is_held(crew, gmtool):
    gmtool("session start Night")
    gmtool("session close Night")

    assert (pool(crew), crew.character("Bo").conflict, crew.sheet("Bo").xp.available) == (
        (0, 0),
        9,
        10,
    )


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--rite Bo=11", "1 to 10"),
        ("--rite morality=4", "Ada, Bo"),
        ("--rite Cy", "Cy"),
        ("--money -1", "money"),
    ],
)
def test_a_bad_rite_says_why_and_changes_nothing(crew, gmtool, flags, why):
    gmtool("session start Night")

    assert why in gmtool.refused(f"session close Night {flags}")


def test_a_game_session_is_started_and_closed_by_keys_with_real_dice(gm, crew):
    gm.launch().press("Ctrl+0", "F9")
    bar = gm.page.bar
    assert list(bar.rites.ticks) == ["destiny", "obligation", "duty"]

    gm.type("2 light")
    gm.click(bar.rites.ticks["duty"])
    gm.fill(bar.rites.dice["obligation"], "forty")
    gm.press("Enter")
    assert bar.rites.notice.text().startswith("Obligation: Type a number")

    gm.fill(bar.rites.dice["obligation"], "40")
    gm.press("Enter")
    assert bar.rites is None and "Ada, Debt" in bar.results.text() and pool(crew) == (3, 0)
    assert "Duty" not in bar.results.text()

    gm.press("F9")
    gm.fill(next(iter(bar.rites.dice.values())), "6")
    gm.fill(bar.rites.money, "250")
    gm.press("Enter")
    ada = crew.sheet("Ada")
    assert (ada.morality, ada.strain_threshold, ada.credits, ada.xp.available) == (81, 13, 250, 10)


def test_esc_leaves_the_game_session_planned_and_genesys_has_only_story_points(gm, sample):
    gm.launch().press("Ctrl+0", "F9")
    assert list(gm.page.bar.rites.ticks) == ["story-points"] and not gm.page.bar.rites.dice

    gm.press("Esc")
    assert gm.page.bar.rites is None and gm.page.bar.start_button.isVisible()
    assert sample.view.find(Note, "Session 2").status is Stage.PLANNED


def test_a_reopened_game_session_repeats_no_rite_unasked(gm, crew):
    for action in ("session.start", "session.close", "session.start"):
        crew.do(action, note="Night")
    gm.launch().press("Ctrl+0", "F9", "Enter")

    assert crew.view.find(Note, "Night").status is Stage.PLAYED
    assert crew.character("Ada").morality == 75


def test_conflict_is_added_with_a_reason_in_play(gm, crew):
    gm.launch().press("Ctrl+5", "Shift+K")
    gm.type("2 Struck first")
    gm.press("Enter", "Shift+K", "Enter")

    assert crew.character("Ada").conflict == 3
    assert "Ada: 2 Conflict, 2 in all · Struck first" in crew.log(None)


def test_the_story_tab_types_and_corrects_morality(gm, crew):
    gm.launch().press("Ctrl+1")
    gm.click("Story")
    panel = gm.page.detail.section.morality
    gm.fill(panel.morality, "5")
    gm.pause()
    gm.type("5")
    gm.press("Enter")
    gm.pause()
    assert (crew.character("Ada").morality, crew.character("Ada").is_dark_sider) == (55, False)

    gm.click(panel.fallen)
    gm.pause()
    assert crew.character("Ada").is_dark_sider

    gm.fill(panel.morality, "85")
    gm.press("Enter")
    gm.pause()
    assert crew.sheet("Ada").strain_threshold == 13
    gm.click(panel.counted)
    gm.pause()
    assert crew.sheet("Ada").strain_threshold == 12


def test_the_gms_recap_has_the_powers_and_hazards_rolled_between_fights(table, gmtool):
    table.create("character", "Ada", **user("Move"))
    table.create("note", "Night", type="session")
    gmtool("session start Night")
    table.do("power.use", user="Ada", power="Move", result="1 light")
    table.do("hazard.fear", source="A dark cave", results={"Ada": "1s"})
    table.do("hazard.fall", results={"Ada": "1s"})
    gmtool("session close Night")

    note = table.view.find(Note, "Night")
    for rolled in ("Move", "A dark cave", "Athletics"):
        assert rolled in note.recap and rolled not in note.players_recap
