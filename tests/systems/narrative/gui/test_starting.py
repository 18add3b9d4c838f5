"""What the window loads before it can be used."""

import subprocess
import sys

from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace

SCRIPT = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from gmtool.gui.app.application import open_window
from gmtool.gui.preferences import Preferences
from gmtool.systems import installed

application, database = QApplication(["gmtool", "-platform", "offscreen"]), Path(sys.argv[1])
window = open_window(database, installed(), Preferences(database))
window.show()
application.processEvents()
print(*sys.modules)
window.close()
"""
NARRATIVE = "gmtool.systems.narrative"
FOR_LATER = {
    "chardet",
    "gmtool.companion",
    "gmtool.gui.phones",
    "jinja2",
    "segno",
    "starlette",
    "uvicorn",
    "reportlab",
    "gmtool.gui.pages.settings",
    f"{NARRATIVE}.actions.attacks",
    f"{NARRATIVE}.as_json",
    f"{NARRATIVE}.gui.party.overview",
    f"{NARRATIVE}.gui.profiles.quick_roll",
    f"{NARRATIVE}.gui.tracker",
    f"{NARRATIVE}.importers",
    f"{NARRATIVE}.rules.combat.chases.checks",
    f"{NARRATIVE}.rules.combat.magic.castings",
    f"{NARRATIVE}.rules.combat.rolls.attacks",
}


def test_the_start_loads_the_first_page_and_leaves_the_rest_for_later(tmp_path):
    database = tmp_path / "start.db"
    with Workspace(database, installed()) as workspace:
        workspace.campaigns.add_samples("narrative")

    command = [sys.executable, "-c", SCRIPT, str(database)]
    loaded = set(subprocess.run(command, capture_output=True, check=True, text=True).stdout.split())

    assert f"{NARRATIVE}.gui.profiles.stat_block" in loaded
    assert loaded & FOR_LATER == set()
