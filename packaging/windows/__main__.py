"""Runs the tests under Wine, builds the bundle and the installer there, and tries both out."""

import shutil
import sys
from pathlib import Path

import system_libraries
from run import ROOT, provide

from windows import installer, provisions, wine

_USAGE = "python3 packaging/run.py windows [test [PYTEST ARGUMENTS] | installer]"

_DEBIAN_PACKAGES = {"wine": "wine", "Xvfb": "xvfb", "makensis": "nsis", "ld": "binutils"}
"""The programs that are needed, and the packages that hold them."""


def main(arguments: list[str]) -> None:
    steps = arguments[:1] or ["test", "installer"]
    if sys.platform != "linux" or steps[0] not in ("test", "installer"):
        sys.exit(f"On Linux: {_USAGE}")
    _require_programs()

    with wine.running(Path(sys.prefix) / "windows") as windows:
        python = provisions.python(windows)
        provisions.wheels(windows)
        clone = provisions.clone(windows)
        launcher = (python, clone / "packaging" / "run.py")

        if "test" in steps:
            windows.run(*launcher, "test", *arguments[1:])

        if "installer" in steps:
            windows.run(*launcher, "package", "bundle")
            bundle = clone / "dist" / "gmtool"
            provisions.require_no_stand_ins(bundle)

            setup = installer.build(bundle)
            windows.run(python, "-m", "windows.try_installer", setup, folder=clone / "packaging")
            print(f"The installer works: {setup.relative_to(ROOT)}")


def _require_programs() -> None:
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to fetch conda-forge's Python for Windows.")

    missing = [name for program, name in _DEBIAN_PACKAGES.items() if not shutil.which(program)]
    if missing:
        commands = system_libraries.install_commands("apt-get", missing)
        provide(commands if shutil.which("apt-get") else [], ", ".join(missing))


main(sys.argv[1:])
