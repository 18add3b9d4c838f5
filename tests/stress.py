"""Kills a writer in the middle of its actions, over and over, and looks for anything lost.

python3 packaging/run.py stress [KILLS]
"""

import os
import random
import signal
import sys
import tempfile
import time
from pathlib import Path

from gmtool.notes.notes import Note
from gmtool.systems import installed
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.workspace.checking import check
from gmtool.workspace.workspace import Workspace
from tests.support.table import Table

FIGHT = {"encounter": "Toll at Gull Bridge"}


def act(table, number):
    """Each number changes the data in a way that can be counted afterwards."""
    match number % 3:
        case 0:
            table.do("xp.award", amount=1)
        case 1:
            table.edit("note", "Count", text=f"{number} {os.urandom(3000).hex()}")
        case 2:
            table.do("encounter.alias", target="Captain Harrow", alias=f"N{number}", **FIGHT)


def progress_of(table):
    """How many actions the data shows, which must agree among all the records and the history."""
    [awards] = {
        sum(line.xp == 1 for line in character.ledger) for character in table.view.all(Character)
    }
    noted = int(table.view.find(Note, "Count").text.split()[0])
    alias = table.fight(FIGHT["encounter"]).find("Captain Harrow").combatant.alias
    lasts = sorted((3 * (awards - 1), noted, int(alias[1:])))

    assert lasts == list(range(lasts[0], lasts[0] + 3)), f"half an action: {lasts}"
    assert len(table.workspace.history(table.id)) == lasts[-1] + 2, "the history disagrees"
    return lasts[-1] + 1


def write_until_killed(database, campaign_id, number, pipe):
    with Workspace(database, installed()) as workspace:
        table = Table(workspace, campaign_id)
        while True:
            act(table, number)
            number += 1
            os.write(pipe, b".")


def kill_a_writer(database, campaign_id, done, chance):
    """Returns how many actions it acknowledged. Every other one dies with its journal open."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            write_until_killed(database, campaign_id, done, writing)
        finally:
            os._exit(1)

    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as acknowledgements:
        assert acknowledgements.read(1), "the writer failed"
        time.sleep(chance.uniform(0, 0.03))
        deadline = time.monotonic() + chance.choice((0, 1))
        while time.monotonic() < deadline and not Path(f"{database}-journal").exists():
            pass
        time.sleep(chance.uniform(0, 0.003))

        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the writer failed"
        return 1 + len(acknowledgements.read())


def stress(database, kills):
    with Workspace(database, installed()) as workspace:
        [(sample, _)] = workspace.campaigns.add_samples("narrative")
        table = Table(workspace, sample.campaign.id)
        table.create("note", "Count")
        for done in range(3):
            act(table, done)

    chance, done, journals = random.Random(1), 3, 0
    for _ in range(kills):
        acknowledged = done + kill_a_writer(database, table.id, done, chance)
        journals += Path(f"{database}-journal").exists()

        with Workspace(database, installed()) as workspace:
            done = progress_of(Table(workspace, table.id))
            assert done in (acknowledged, acknowledged + 1), f"{done} of {acknowledged} are left"
            assert check(workspace, repairs=False).findings == []

    print(
        f"{kills} kills, {journals} of them during a write; {done} actions, none lost; check clean"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        stress(Path(folder) / "stress.db", int(sys.argv[1]) if sys.argv[1:] else 200)
