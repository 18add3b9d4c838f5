"""Importing the public sample files."""

import csv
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
from tests.systems.narrative.importers.spreadsheet.test_upright import SHEET


def swa():
    if not os.environ.get("GMTOOL_SAMPLES"):
        print("Import: skipped, as GMTOOL_SAMPLES does not name a folder with swa/ in it.")
        return
    folder = Path(os.environ["GMTOOL_SAMPLES"]) / "swa"

    def store_raw(workspace, campaign_id):
        rows = [
            (json.dumps(entry),)
            for path in folder.rglob("*.json")
            for entry in json.loads(path.read_bytes())
        ]
        with closing(sqlite3.connect(workspace.path.with_name("raw.db"))) as raw, raw:
            raw.execute("CREATE TABLE entry (body)")
            raw.executemany("INSERT INTO entry VALUES (?)", rows)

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

    _whole_command("The same", folder, "star-wars")


def other_tools():
    if not os.environ.get("GMTOOL_SAMPLES"):
        return

    for name, rule_set in (
        ("foundry-genesys", "genesys"),
        ("hyperdrive", "star-wars"),
        ("genesysref", "genesys"),
    ):
        _whole_command(f"Import of {name}/", Path(os.environ["GMTOOL_SAMPLES"], name), rule_set)

    with tempfile.TemporaryDirectory() as scratch:
        names, *rows = csv.reader(SHEET.splitlines())
        sheet = Path(scratch, "foes.csv")
        with sheet.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerow([names[0], *(f"Bruiser {number}" for number in range(229))])
            csv.writer(file).writerows([label, *[cell] * 229] for label, cell, _ in rows)
        _whole_command("Import of a sheet with 229 adversaries in columns", sheet, "star-wars")


def _whole_command(what, path, rule_set):
    def python(*arguments):
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)

    def command(workspace, _):
        python("-m", "gmtool", "--db", workspace.path, "import", path)

    ours, bare = in_turn(
        lambda: in_new_campaign(command, rule_set),
        lambda: timed(lambda: python("-c", "import sqlmodel, typer")),
        5,
    )
    report(
        f"{what} as a whole command, median of 5",
        median(ours),
        "2,000 ms",
        "Python loading SQLModel and Typer",
        median(bare),
    )


def in_new_campaign(measure, rule_set="star-wars"):
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workspace(Path(scratch) / "a.db", installed()) as workspace,
    ):
        campaign = workspace.campaigns.create("Benchmark", rule_set)
        return timed(lambda: measure(workspace, campaign.id))
