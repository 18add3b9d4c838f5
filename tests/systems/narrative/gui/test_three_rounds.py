"""Four characters against two minion groups and a nemesis, by keyboard alone.

In the roster, 1 to 4 are Maren, Tobiah, Sprocket and Ysolde, and 5 to 7 are Captain Harrow, the
Tollmen and the Mast Lookouts.
"""

from PySide6.QtGui import QGuiApplication


def report(gm, dice, *spends):
    """Types a result, spends its symbols, and applies it."""
    gm.press("T")
    gm.type(dice)
    gm.press("Enter", *spends, "Enter")


def harmed(tracker):
    """Wounds, strain and how many stand, for everyone who has been hurt."""
    return {
        fighter.name.split()[-1]: (fighter.profile.wounds, fighter.profile.strain, fighter.standing)
        for fighter in tracker.fight.fighters
        if fighter.profile.wounds
    }


def test_three_rounds_with_slots(gm, sample):
    gm.launch().press("Ctrl+3", "Enter")
    tracker = gm.page.tracker
    next(iter(tracker.side.initiative.results.values())).setFocus()
    gm.inputs = 0
    for result in ("7s", "5s", "3s", "1s", "6s", "4s", "2s"):
        gm.type(result)
        gm.press("Tab")
    gm.press("Esc", "N")
    assert gm.inputs == 16

    gm.inputs = 0
    gm.press("Down", "Q")  # Maren aims at the Tollmen, and crits.
    report(gm, "2s 3a", "1")
    gm.press("N", "V")  # Harrow takes cover, and shoots Maren.
    report(gm, "1s")
    gm.press("N", "Down")  # Tobiah charges the Tollmen.
    report(gm, "2s")
    gm.press("N")  # The Tollmen miss.
    report(gm, "2t", "1", "1")
    gm.press("N", "Left")  # Sprocket shoots Harrow from short range.
    report(gm, "2s")
    gm.press("N")  # The Lookouts miss.
    report(gm, "0")
    gm.press("N", "Down", "Down")  # Ysolde darts the Lookouts.
    report(gm, "1s")
    gm.press("N")
    assert (tracker.fight.encounter.round, gm.inputs) == (2, 45)

    # Maren fells the Tollmen, the Lookouts reload in their slot, and Ysolde fells them.
    gm.inputs = 0
    for dice in ("1s", "1f", "0", None, "1s", "1s", "0", "2s", "4s", "0", "1s"):
        if dice:
            report(gm, dice)
        gm.press("N")
    assert (tracker.fight.encounter.round, gm.inputs) == (4, 10 * 5 + 1)

    gm.press("Ctrl+E")
    assert "Defeated: Tollmen, Mast Lookouts." in tracker.side.initiative.summary.text()
    assert "Overruled" not in tracker.log.lines.text()
    assert harmed(tracker) == {
        "Okoro": (5 + 6, 0, 1),
        "Harrow": (5 + 4 + 7, 3, 1),
        "Tollmen": (6 + 6 + 6 + 2 + 5, 0, 0),
        "Lookouts": (5 + 5, 0, 0),
    }


def test_three_rounds_with_blocks(gm, sample):
    sample.do("campaign.configure", options=sample.view.system.presets[1].options)
    sample.do("encounter.range", encounter="Toll", range="short")
    gm.launch().press("Ctrl+3", "Enter", "N")
    tracker = gm.page.tracker
    gm.inputs = 0

    rounds = (
        ("3142", "1 éxito, 1 amenaza", ["0", "0", "0"]),
        ("2431", "2 ventajas", ["0", "2 éxitos", None]),
        ("1234", "1 éxito", ["0", "0"]),
    )
    for posting_order, dice, foes in rounds:
        for number in posting_order:
            before = gm.inputs
            gm.press(number)
            report(gm, dice)
            assert gm.inputs - before == 5
            assert tracker.fight.acting.id == tracker.roster.fighter_ids()[int(number) - 1]

        gm.press("N")
        for theirs in foes:
            if theirs:
                report(gm, theirs)
            gm.press("N")
        gm.press("F", "Enter")
        assert "[b]Waiting for:[/b]" in QGuiApplication.clipboard().text()

    assert (tracker.fight.encounter.round, gm.inputs) == (4, 3 * (4 * 5 + 1 + 2) + 7 * 5 + 1)
    assert harmed(tracker) == {"Okoro": (5, 0, 1), "Harrow": (6 * 3, 2, 0), "Tollmen": (3, 0, 4)}
