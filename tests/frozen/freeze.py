"""Writes the files of this release's formats. Those that are there already are never changed.

python3 packaging/run.py dev python -m tests.frozen.freeze NAME
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from gmtool.systems import installed
from gmtool.workspace.campaign_files import export_campaign
from gmtool.workspace.workspace import Workspace
from tests.support.everything import campaigns_of_everything, undo_all


def records_of(table):
    view = table.view
    return {
        one.id: one.model_dump(mode="json") for kind in view.system.kinds for one in view.all(kind)
    }


def freeze(folder):
    folder.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workspace(Path(scratch) / "db", installed()) as workspace,
    ):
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
    freeze(Path(__file__).parent / sys.argv[1])
