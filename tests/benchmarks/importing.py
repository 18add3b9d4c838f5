"""Importing the public swa files."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from gmtool.systems import installed
from gmtool.workspace.importing import import_paths
from gmtool.workspace.workspace import Workspace
from tests.benchmarks.timing import in_turn, report, timed


def swa():
    if not os.environ.get("GMTOOL_SAMPLES"):
        print("Import: skipped, as GMTOOL_SAMPLES does not name a folder with swa/ in it.")
        return
    folder = Path(os.environ["GMTOOL_SAMPLES"]) / "swa"

    def in_new_campaign(measure):
        with (
            tempfile.TemporaryDirectory() as scratch,
            Workspace(Path(scratch) / "a.db", installed()) as workspace,
        ):
            campaign = workspace.campaigns.create("Benchmark", "star-wars")
            return timed(lambda: measure(workspace, campaign.id))

    def store_raw(workspace, campaign_id):
        rows = [
            (json.dumps(entry),)
            for path in folder.rglob("*.json")
            for entry in json.loads(path.read_bytes())
        ]
        with closing(sqlite3.connect(workspace.path.with_name("raw.db"))) as raw, raw:
            raw.execute("CREATE TABLE entry (body)")
            raw.executemany("INSERT INTO entry VALUES (?)", rows)

    def python(*arguments):
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)

    ours, raw = in_turn(
        lambda: in_new_campaign(
            lambda workspace, campaign: import_paths(workspace, campaign, [folder])
        ),
        lambda: in_new_campaign(store_raw),
        5,
    )
    report(
        "Import of swa/, median of 5",
        median(ours),
        "2,000 ms",
        "parsing the JSON and storing it unread",
        median(raw),
    )

    ours, bare = in_turn(
        lambda: in_new_campaign(
            lambda workspace, _: python("-m", "gmtool", "--db", workspace.path, "import", folder)
        ),
        lambda: timed(lambda: python("-c", "import sqlmodel, typer")),
        5,
    )
    report(
        "The same as a whole command, median of 5",
        median(ours),
        "2,000 ms",
        "Python loading SQLModel and Typer",
        median(bare),
    )
