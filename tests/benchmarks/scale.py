"""A usual campaign, and one of ten times its size: starting, pages, actions and memory."""

import random
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gmtool.__main__ import collect_garbage_less_often
from gmtool.core.actions import Action, Outcome
from gmtool.core.messages import msg
from gmtool.core.models import Model, new_id
from gmtool.core.records import Place
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck
from gmtool.gui.app.application import settle_garbage
from gmtool.gui.jobs import Job
from gmtool.gui.worker import Worker
from gmtool.notes.notes import Note
from gmtool.notes.wikilinks import key
from gmtool.systems import installed
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.workspace.workspace import Workspace
from tests.benchmarks.prep import phrase
from tests.benchmarks.timing import in_turn, report, timed
from tests.benchmarks.window import window_on
from tests.support.calls import perform

FIGHT = {"encounter": "Toll at Gull Bridge"}
STARTS, ROUNDS = 9, 15

BARE = """
import sqlmodel
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
application.processEvents()
print(flush=True)
"""
OURS = """
import gc, os
from gmtool.__main__ import start

def tell_once_painted():
    from PySide6.QtWidgets import QApplication
    QApplication.processEvents()
    QApplication.processEvents()
    print(flush=True)
    os._exit(0)

# It is called just before the event loop begins.
gc.freeze = tell_once_painted
start()
"""


def generate(path, times):
    """The sample campaign, with 1,500 adversaries, 300 notes, 1,000 cards and 2,000 steps more."""
    chance = random.Random(1)
    with Workspace(path, installed()) as workspace:
        workspace.store._connection.exec_driver_sql("PRAGMA synchronous=OFF")
        [(sample, _)] = workspace.campaigns.add_samples("narrative")
        view = workspace.view(sample.campaign.id)

        models, tags = view.all(Adversary), phrase(chance, 60).split()
        foes = [
            chance.choice(models).but(
                id=new_id(),
                name=phrase(chance, 2).title(),
                description=phrase(chance, 60),
                tags=tuple(chance.sample(tags, 3)),
            )
            for _ in range(1500 * times)
        ]
        notes = [
            Note(
                name=phrase(chance, 3).capitalize(),
                folder=f"Act {number // 30}",
                tags=(chance.choice(tags),),
                text=f"{phrase(chance, 300)} [[{foe.name}]]",
                links={key(foe.name): foe.id},
            )
            for number, foe in enumerate(chance.sample(foes, 300 * times))
        ]
        decks = [
            Deck(
                name=phrase(chance, 2),
                cards=tuple(
                    Card(title=phrase(chance, 2), text=phrase(chance, 30)) for _ in range(100)
                ),
            )
            for _ in range(10 * times)
        ]
        for scope, records in ((view.library, foes), (view, (*notes, *decks))):
            outcome = Outcome(msg("Import"), put=tuple(records))
            workspace.perform(
                scope.campaign.id, Action("fill", "", Model, lambda *_, done=outcome: done)
            )

        workspace.perform(view.campaign.id, "encounter.start", FIGHT)
        for number in range(2000 * times):
            step = ("dice.roll", {"pool": "yygpp"}) if number % 5 else ("encounter.next", FIGHT)
            workspace.perform(view.campaign.id, *step)
    return path


def until_shown(script, *arguments):
    start = time.perf_counter()
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline(), "it did not start"
        return (time.perf_counter() - start) * 1000


def compare(what, usual, tenfold):
    print(f"    {usual:8.1f} ms {tenfold:8.1f} ms  {tenfold / usual:5.2f}×   {what}", flush=True)


def starting(databases):
    commands = [(BARE,), *((OURS, "--db", database) for database in databases)]
    runs = [[until_shown(*command) for command in commands] for _ in range(STARTS)]
    bare, usual, tenfold = map(median, zip(*runs, strict=True))

    compare("until the window is usable (median)", usual, tenfold)
    print(f"    {bare:8.1f} ms   baseline: an empty window with SQLModel loaded")
    print(f"    {usual / bare:8.2f}×     ours at the usual size; target: 1.5×")


def actions_in(window):
    campaign, view = window.campaign, window.campaign_view
    foe, note = campaign.view().library.entries(Adversary)[700], campaign.view().entries(Note)[100]
    numbers = iter(range(10**6))

    def edit(kind, entry, field):
        args = {"kind": kind, "record": entry.id, "values": {field: f"Edit {next(numbers)}"}}
        perform(campaign, "record.edit", args, in_library=entry.in_library)

    fight = Place(
        "encounter", campaign.view().entries(view.campaign.system.kind("encounter"))[0].id
    )
    return {
        "a turn of a fight": (fight, lambda: perform(campaign, "encounter.next", FIGHT)),
        "undoing it": (fight, campaign.undo),
        "a roll": (Place("dice"), lambda: perform(campaign, "dice.roll", {"pool": "yygpp"})),
        "editing an adversary": (
            Place("adversary", foe.id),
            lambda: edit("adversary", foe, "notes"),
        ),
        "editing a note": (Place("note", note.id), lambda: edit("note", note, "text")),
    }


def painted(window, work):
    return timed(lambda: (work(), window.flush_events()))


def in_the_window(databases):
    with window_on(databases[0]) as usual, window_on(databases[1]) as tenfold:
        windows = (usual, tenfold)
        pages = list(usual.campaign_view.specs)
        times = {page: ([], []) for page in pages}
        for _ in range(ROUNDS):
            for page in pages:
                for window, taken in zip(windows, times[page], strict=True):
                    taken.append(painted(window, partial(window.campaign_view.show_page, page)))
                    settle(window)
        for page, both in times.items():
            firsts = " and ".join(f"{figures[0]:.0f}" for figures in both)
            compare(f"to the page {page} (median; the first time {firsts})", *map(median, both))

        actions = [actions_in(window) for window in windows]
        for name in actions[0]:
            both = ([], [])
            for _ in range(ROUNDS):
                for window, own, taken in zip(windows, actions, both, strict=True):
                    window.campaign_view.open(own[name][0])
                    window.flush_events()
                    taken.append(painted(window, own[name][1]))
            compare(f"{name} (median)", *map(median, both))


def settle(window):
    while any(job.isRunning() for job in window.findChildren(Job)) or any(
        worker.is_busy for worker in window.findChildren(Worker)
    ):
        time.sleep(0.01)
        window.flush_events()
    window.flush_events()


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def memory(database):
    """In a process of its own."""
    with window_on(database) as window:
        settle_garbage()
        for page in window.campaign_view.specs:
            window.campaign_view.show_page(page)
            settle(window)

        readings, actions = [megabytes()], list(actions_in(window).values())
        for _ in range(6):
            for place, act in actions:
                window.campaign_view.open(place)
                for _ in range(100):
                    act()
                    window.flush_events()
                    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            readings.append(megabytes())
    figures = ", ".join(f"{reading:.0f}" for reading in readings)
    print(f"    {figures} MB with every page open, then after each 500 actions; target: 300")


def start_up():
    with tempfile.TemporaryDirectory() as folder:
        database = generate(Path(folder) / "usual.db", 1)
        ours, bare = in_turn(
            lambda: until_shown(OURS, "--db", database), lambda: until_shown(BARE), STARTS
        )
    report(
        "From the start to a usable window, median",
        median(ours),
        "1.5× the baseline",
        "an empty window with SQLModel loaded",
        median(bare),
    )


def tenfold():
    with tempfile.TemporaryDirectory() as folder:
        databases = [generate(Path(folder) / f"{times}.db", times) for times in (1, 10)]
        print("A usual campaign, and one of ten times its size; targets: 1.5×, a page 100 ms")
        starting(databases)
        in_the_window(databases)
        subprocess.run([sys.executable, "-m", __name__, databases[1]], check=True)


if __name__ == "__main__":
    collect_garbage_less_often()
    memory(Path(sys.argv[1]))
