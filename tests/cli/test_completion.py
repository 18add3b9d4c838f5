"""Tab completion, asked of a real shell."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ASK = """
eval "$(gmtool completion bash)"
COMP_WORDS=(gmtool "$@"); COMP_CWORD=$#
_gmtool_completion gmtool
printf '%s\\n' "${COMPREPLY[@]}"
"""


def offered(database, *words):
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    done = subprocess.run(
        ["bash", "-c", ASK, "bash", *words],
        env=os.environ | {"PATH": path, "GMTOOL_DB": str(database)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr == ""
    return done.stdout.strip().splitlines()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_is_offered_commands_and_plainly_named_campaigns(workspace):
    for name in ("Salt Road", "Salt $(touch x)", "Other"):
        workspace.campaigns.create(name, "genesys")

    assert offered(workspace.path, "encounter", "f") == ["forecast"]
    assert offered(workspace.path, "list", "decks", "-c", "Sa") == ["Salt\\ Road"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("list adv", "adversaries"),
        ("roll --system car", "carnevale"),
        ("print cards --pap", "--paper"),
        ("undo -c a", ""),
    ],
)
def test_completing_makes_no_database(gmtool, monkeypatch, capsys, tmp_path, line, expected):
    monkeypatch.setenv("_GMTOOL_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"gmtool {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    with pytest.raises(SystemExit):
        gmtool("")

    assert capsys.readouterr().out.strip() == expected
    assert not (tmp_path / "default.db").exists()
