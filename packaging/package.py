"""Builds a package into dist/, installs it afresh, and tries it out from another folder."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from run import ROOT, program
from try_out import try_out

DIST = ROOT / "dist"


def wheel(scratch: Path) -> Path:
    """Builds and installs a wheel.

    It is made from the sdist, so it holds no file that Git ignores.
    """
    run(sys.executable, "-m", "build", "--outdir", scratch / "built", ROOT)
    shutil.copytree(scratch / "built", DIST, dirs_exist_ok=True)
    return installed(scratch, next((scratch / "built").glob("*.whl")))


def git(scratch: Path) -> Path:
    """Installs the last commit straight from Git."""
    return installed(scratch, f"git+{ROOT.as_uri()}")


def bundle(scratch: Path) -> Path:
    """Builds the PyInstaller bundle, and returns a copy, since it must run from any folder."""
    folders = ("--distpath", DIST, "--workpath", scratch / "work")
    recipe = ROOT / "packaging" / "bundle" / "gmtool.spec"
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", *folders, recipe)

    moved = shutil.copytree(DIST / "gmtool", scratch / "some folder", symlinks=True)
    return moved / ("gmtool-cli.exe" if sys.platform == "win32" else "gmtool")


def installed(scratch: Path, package: Path | str) -> Path:
    environment, pins = scratch / "environment", ROOT / "packaging" / "constraints.txt"
    run(sys.executable, "-m", "venv", environment)
    run(program(environment, "python"), "-m", "pip", "install", "--constraint", pins, package)
    return program(environment, "gmtool")


def run(*command: Path | str) -> None:
    """Runs a command, and exits with its output if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def main() -> None:
    kinds = {maker.__name__: maker for maker in (wheel, git, bundle)}
    parser = argparse.ArgumentParser("run.py package", description=__doc__)
    parser.add_argument("kind", choices=kinds)
    kind = parser.parse_args().kind

    with tempfile.TemporaryDirectory() as scratch:
        try_out(kinds[kind](Path(scratch)), Path(scratch) / "elsewhere")
    print(f"The {kind} package works.")


if __name__ == "__main__":
    main()
