"""What a command writes to a file or a pipe."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def redirected(*arguments):
    """Runs Python with the encoding that Windows gives to pipes."""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "es_ES.UTF-8"}
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=ROOT, capture_output=True, check=False
    )
    return done.stdout.decode(), done.stderr.decode()


def test_redirected_output_and_errors_are_utf8():
    assert "éxito" in redirected("-m", "gmtool", "odds", "ggypp")[0]
    assert "Łódź" in redirected("-m", "gmtool", "Łódź")[1]


def test_the_launcher_writes_utf8_too():
    script = "import sys; sys.path[0] = 'packaging'; import run; "
    script += "run.OLDEST_PYTHON = (4, 0); run.say = lambda *_: 'Łódź'; run.main([])"

    assert redirected("-c", script)[1].strip() == "Łódź"
