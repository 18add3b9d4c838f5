"""The short run of the stress command."""

import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the writer is forked")
def test_a_killed_writer_loses_nothing_that_it_acknowledged():
    command = [sys.executable, "-m", "tests.stress", "8"]
    answer = subprocess.run(command, capture_output=True, text=True, check=False)

    assert answer.returncode == 0, answer.stderr
    assert answer.stdout.startswith("8 kills")
