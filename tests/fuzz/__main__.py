"""Fuzzes with atheris, which has to be installed first. Further arguments go to libFuzzer.

python3 packaging/run.py dev python -m tests.fuzz text|files -max_total_time=600

It goes on after a fault, and prints each kind of fault once, with its input.
"""

import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gmtool"]):
    from gmtool.systems import installed
    from gmtool.workspace.recognising import importers_of
    from gmtool.workspace.workspace import Workspace
    from tests.fuzz.targets import FORMATS, Bench

    for system in installed():
        importers_of(system)

seen = set()


def try_one(data):
    try:
        if sys.argv[1] == "text":
            bench.read_text(data.decode(errors="ignore"))
        elif data:
            bench.import_spoilt(FORMATS[data[0] % len(FORMATS)], data[1:])
    except Exception as error:
        ours = [
            summary
            for summary in traceback.extract_tb(error.__traceback__)
            if "gmtool" in summary.filename
        ]
        kind = (type(error), *((summary.filename, summary.lineno) for summary in ours[-1:]))
        if kind not in seen:
            seen.add(kind)
            print(
                f"FAULT {data!r} {error!r:.300}",
                *traceback.format_list(ours[-2:]),
                sep="\n",
                flush=True,
            )


with tempfile.TemporaryDirectory() as folder:
    bench = Bench(Workspace(Path(folder) / "db", installed()))
    longest = 200 if sys.argv[1] == "text" else 21
    atheris.Setup(
        [sys.argv[0], f"-max_len={longest}", "-len_control=0", "-timeout=10", *sys.argv[2:]],
        try_one,
    )
    atheris.Fuzz()
