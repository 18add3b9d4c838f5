"""Misspelt fields are caught, by mypy and when the code runs."""

import subprocess
import sys
from pathlib import Path

import pytest

from gmtool.systems.narrative.rules.profiles.weapons import Weapon

ROOT = Path(__file__).parents[2]

SLIPS = """
from gmtool.core.actions import Outcome, View, action
from gmtool.core.models import Model
from gmtool.core.roller import Roller

class Hit(Model):
    damage: int
    targets: tuple[str, ...] = ()

@action("hit", "")
def hit(view: View, args: Hit, roller: Roller) -> Outcome:
    raise NotImplementedError

Hit(damage=1).but(targets=("Ada",))
hit(damage=1, targets=["Ada"])
Hit(damage=1).but(damgae=9)  # call-arg
Hit(damage=1).but(targets=["Ada"])  # arg-type
hit(damage=1, target="Ada")  # call-arg
hit(damage="9")  # arg-type
hit()  # call-arg
"""


def test_a_copy_with_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="Weapon has no field damgae"):
        Weapon(name="Axe").but(damgae=9)


def test_mypy_checks_the_fields_of_copies_and_of_calls(tmp_path):
    (tmp_path / "slips.py").write_text(SLIPS, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", tmp_path / "slips.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout

    errors = [line for line in report.splitlines() if ": error: " in line]
    found = [
        (int(line.partition(".py:")[2].partition(":")[0]), line.rpartition("[")[2][:-1])
        for line in errors
    ]
    marked = enumerate(SLIPS.splitlines(), 1)
    assert found == [(number, line.partition("# ")[2]) for number, line in marked if "# " in line]
