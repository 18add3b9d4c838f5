"""Sets up gmtool's environment, then starts the app, a command or the tests.

    python3 packaging/run.py                 open the window
    python3 packaging/run.py FILE            open it, and offer to import the file
    python3 packaging/run.py roll yygpp      further arguments go to gmtool
    python3 packaging/run.py test [...]      run the tests, with no display
    python3 packaging/run.py benchmark       print the speed figures
    python3 packaging/run.py stress [KILLS]  kill a writer over and over, and look for losses
    python3 packaging/run.py screenshots     make the pictures of the docs again
    python3 packaging/run.py package KIND    build and try out a wheel, git install or bundle
    python3 packaging/run.py windows         test under Wine, and build the Windows installer
    python3 packaging/run.py dev TOOL [...]  run a development tool, such as ruff

This file uses the standard library alone, and syntax that an old Python can read far enough to
be told that it is too old.
"""

from __future__ import annotations

import hashlib
import io
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from platform import mac_ver
from typing import NoReturn

import system_libraries
from launcher_text import say

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
OLDEST_MACOS = 14
DEVELOPMENT_COMMANDS = ("test", "benchmark", "stress", "screenshots", "package", "windows", "dev")


def program(environment: Path, name: str, platform: str = sys.platform) -> Path:
    """Where a virtual environment keeps one of its programs."""
    if platform == "win32":
        return environment / "Scripts" / f"{name}.exe"
    return environment / "bin" / name


def fingerprint(root: Path) -> str:
    """A hash that changes whenever the environment must be reinstalled, as after a move."""
    digest = hashlib.sha256(os.fsencode(root))
    for name in ("pyproject.toml", "packaging/constraints.txt"):
        digest.update((root / name).read_bytes())
    return digest.hexdigest()


def is_stamped(stamp: Path, value: str) -> bool:
    return stamp.is_file() and stamp.read_text(encoding="ascii") == value


def succeeds(command: list[str]) -> bool:
    """Runs a set-up step. Its output goes to standard error, which keeps `--json` clean."""
    return subprocess.run(command, stdout=sys.stderr, cwd=ROOT, check=False).returncode == 0


def create(environment: Path) -> None:
    """Makes an empty environment. Debian ships the module for that as a separate package."""
    command = [sys.executable, "-m", "venv", "--clear", str(environment)]
    if succeeds(command):
        return

    if shutil.which("apt-get"):
        package = "python{}.{}-venv".format(*sys.version_info)
        provide(system_libraries.install_commands("apt-get", [package]), package)
        if succeeds(command):
            return
    sys.exit(say("no-environment", environment))


def install(environment: Path, development: bool) -> None:
    """Brings the environment up to date. Costs two file reads when it already is."""
    python = program(environment, "python")
    wanted = fingerprint(ROOT)
    stamps = [environment / "installed-app"]
    if development:
        stamps.append(environment / "installed-dev")
    if python.exists() and all(is_stamped(stamp, wanted) for stamp in stamps):
        return

    print(say("installing", environment), file=sys.stderr)
    if not (python.exists() and program(environment, "pip").exists()):
        create(environment)

    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ".[dev]" if development else "."
    if not succeeds([*pip, "--constraint", "packaging/constraints.txt", "--editable", project]):
        sys.exit(why_not_installed(mac_ver()[0]))

    succeeds([str(python), "-m", "compileall", "-q", "gmtool"])
    for stamp in stamps:
        stamp.write_text(wanted, encoding="ascii")


def why_not_installed(macos: str) -> str:
    """Qt has no wheels for an old macOS. An old build of Python calls every later one 10.16."""
    if macos not in ("", "10.16") and int(macos.split(".")[0]) < OLDEST_MACOS:
        return say("old-macos", macos)
    return say("install-failed")


def provide(commands: list[list[str]], missing: str) -> None:
    """Installs system packages if run as root.

    Otherwise it exits with the command to install them.
    """
    if not commands:
        sys.exit(say("missing", missing))

    if os.geteuid() == 0 and all(succeeds(command) for command in commands):
        return

    line = " && ".join("sudo " + shlex.join(command) for command in commands)
    sys.exit(say("missing", missing) + "\n" + say("run-this") + "\n\n    " + line + "\n")


def check_qt(environment: Path, platform_plugin: str) -> None:
    """Makes sure that Qt can load on Linux, where its wheels lean on system libraries."""
    stamp = environment / f"checked-{platform_plugin}"
    wanted = fingerprint(ROOT)
    if sys.platform != "linux" or is_stamped(stamp, wanted):
        return

    missing = system_libraries.missing(environment, platform_plugin)
    if missing:
        provide(system_libraries.commands_for(missing), ", ".join(missing))
        missing = system_libraries.missing(environment, platform_plugin)
    if missing:
        sys.exit(say("missing", ", ".join(missing)))
    stamp.write_text(wanted, encoding="ascii")


def opens_window(arguments: list[str]) -> bool:
    """True when the arguments name no command, only files and options that the window takes too."""
    rest = iter(arguments)
    for argument in rest:
        if argument in ("--db", "--lang"):
            next(rest, None)
        elif not argument.startswith(("--db=", "--lang=")):
            return argument == "open" or "." in argument or os.sep in argument
    return True


def window_plugin() -> str | None:
    """The Qt platform plugin that a window would use on Linux, or None with no display."""
    chosen = os.environ.get("QT_QPA_PLATFORM")
    if chosen:
        return chosen.split(";")[0].split(":")[0]
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "xcb" if os.environ.get("DISPLAY") else None


def write_utf8() -> None:
    """Makes redirected output UTF-8, which on Windows it is not."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")


def main(arguments: list[str]) -> NoReturn:
    write_utf8()
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(say("old-python", sys.version.split()[0]))

    environment = ROOT / ".venv"
    python = str(program(environment, "python"))
    mode = arguments[0] if arguments and arguments[0] in DEVELOPMENT_COMMANDS else "app"
    install(environment, development=mode != "app")

    if mode == "app":
        plugin = window_plugin() if opens_window(arguments) else None
        if plugin:
            check_qt(environment, plugin)
        hand_over([python, "-m", "gmtool", *arguments])

    check_qt(environment, "offscreen")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.chdir(ROOT)
    if mode == "test":
        # Otherwise each of the many processes that the tests start compiles gmtool again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        hand_over(
            [
                python,
                "-m",
                "pytest",
                *(arguments[1:] or ["--numprocesses=auto", "--dist=worksteal"]),
            ]
        )
    if mode == "package":
        hand_over([python, "packaging/package.py", *arguments[1:]])
    if mode == "windows":
        os.chdir("packaging")
        hand_over([python, "-m", "windows", *arguments[1:]])
    if mode != "dev":
        module = "benchmarks" if mode == "benchmark" else mode
        hand_over([python, "-m", f"tests.{module}", *arguments[1:]])
    if len(arguments) < 2:
        sys.exit(__doc__)
    hand_over([str(program(environment, arguments[1])), *arguments[2:]])


def hand_over(command: list[str]) -> NoReturn:
    """Replaces this process with a command. Windows cannot do that, so there it waits for it."""
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
