"""Writes the frozen files of the present format. Those of a released format are never changed.

python3 packaging/run.py dev python -m tests.frozen.freeze
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from gmtool import FORMAT
from gmtool.systems import installed
from gmtool.workspace.exports.campaign_files import export_campaign
from gmtool.workspace.workspace import Workspace
from tests.frozen.shapes import released_formats, stored_shapes
from tests.support.everything import campaigns_of_everything, undo_all


def folder_of(number):
    return Path(__file__).parent / f"format-{number}"


def records_of(table):
    view = table.view
    return {
        record.id: record.model_dump(mode="json")
        for kind in view.system.kinds
        for record in view.all(kind)
    }


def freeze(folder):
    folder.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workspace(Path(scratch) / "db", installed()) as workspace,
    ):
        (folder / "shapes.txt").write_text("\n".join(stored_shapes(workspace)) + "\n", "utf-8")
        tables = campaigns_of_everything(workspace)
        (folder / "gmtool.db.gz").write_bytes(gzip.compress(workspace.path.read_bytes()))

        expected = {}
        for table in tables:
            export_campaign(workspace, table.id, folder / f"{table.view.system.id}.gmtool")
            expected[table.id] = {
                "now": records_of(table),
                "steps": undo_all(table),
                "at_first": records_of(table),
            }
        (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    if FORMAT in released_formats():
        sys.exit(f"Format {FORMAT} is released. Raise FORMAT first, as CONTRIBUTING.md describes.")
    freeze(folder_of(FORMAT))
