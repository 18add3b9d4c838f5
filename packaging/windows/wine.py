"""A Wine prefix with a screen of its own, in which Windows programs run."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

_OVERRIDES = "mscoree,mshtml,winemenubuilder.exe=;mscms=n"
"""Turns off Wine's offers of .NET and a browser and its entries in the Linux menu."""


_MEMORY = Path("/dev/shm")
"""Where the tests keep their folders, so that no step waits for the disk."""


class Wine:
    def __init__(self, folder: Path, display: str, output: IO[bytes], scratch: Path) -> None:
        self._output = output
        self.drive = folder / "prefix" / "drive_c"

        # Nothing else is passed on: pip's settings and the locale would be those of Linux.
        self._variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": display,
            "LC_CTYPE": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
            "PYTEST_DEBUG_TEMPROOT": self.name_of(scratch),
        }
        if samples := os.environ.get("GMTOOL_SAMPLES"):
            self._variables["GMTOOL_SAMPLES"] = self.name_of(Path(samples).resolve())

    def name_of(self, path: Path) -> str:
        """Returns a Linux path as Windows programs know it."""
        if path.is_relative_to(self.drive):
            return "C:\\" + "\\".join(path.relative_to(self.drive).parts)
        return "Z:" + "\\".join(("", *path.parts[1:]))

    def run(self, *command: Path | str, folder: Path | None = None) -> None:
        """Runs a Windows program, and exits if it fails."""
        words = [self.name_of(word) if isinstance(word, Path) else word for word in command]
        failed = subprocess.call(
            ["wine", *words],
            cwd=folder or self.drive,
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._output,
        )
        if failed:
            sys.exit(f"Failed under Wine: {' '.join(words)}")

    def start(self) -> None:
        """Makes the prefix if it is new, as a Windows 10."""
        self.drive.mkdir(parents=True, exist_ok=True)
        self._server("--persistent")
        self.run("wineboot")
        self.run("winecfg", "-v", "win10")

        # Wine's desktop starts with the first window, and would hold that program's pipes open.
        self.run("start", "/min", "notepad")

    def stop(self) -> None:
        """Ends the processes of this prefix, and of no other."""
        self._server("--kill")

    def _server(self, option: str) -> None:
        """Starts or ends Wine's server, whose own output is a dump of its objects as it ends."""
        subprocess.call(
            ["wineserver", option],
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )


@contextmanager
def running(folder: Path) -> Iterator[Wine]:
    # Windows Python cannot start with a Linux file as its output, so that goes through a pipe.
    with (
        _screen() as display,
        tempfile.TemporaryDirectory(dir=_MEMORY) as scratch,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay,
    ):
        assert relay.stdin is not None
        wine = Wine(folder, display, relay.stdin, Path(scratch))
        try:
            wine.start()
            yield wine
        finally:
            wine.stop()


@contextmanager
def _screen() -> Iterator[str]:
    """Starts a virtual screen, and gives its name."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            assert screen.stdout is not None
            if not (number := screen.stdout.readline()):
                sys.exit("Xvfb could not start a virtual screen.")
            yield f":{int(number)}"
        finally:
            screen.terminate()
