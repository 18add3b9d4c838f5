import importlib
import shutil
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module("run")


def test_programs_are_found_where_each_platform_keeps_them(run):
    assert run.program(Path("env"), "python", "win32") == Path("env/Scripts/python.exe")
    assert run.program(Path("env"), "python", "darwin") == Path("env/bin/python")


def test_it_installs_once_and_again_when_the_dependencies_change(run, tmp_path, monkeypatch):
    (tmp_path / "packaging").mkdir()
    for name in ("pyproject.toml", "packaging/constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    environment = tmp_path / ".venv"
    for name in ("python", "pip"):
        run.program(environment, name).parent.mkdir(parents=True, exist_ok=True)
        run.program(environment, name).touch()

    commands = []
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "succeeds", lambda command: not commands.append(command))

    def installed(development):
        commands.clear()
        run.install(environment, development)
        return [command[-1] for command in commands if "pip" in command]

    assert [installed(False), installed(False), installed(True), installed(False)] == [
        ["."],
        [],
        [".[dev]"],
        [],
    ]
    (tmp_path / "packaging" / "constraints.txt").write_text("pydantic==2.13.0")
    assert [installed(False), installed(True)] == [["."], [".[dev]"]]


@pytest.mark.parametrize(
    ("arguments", "opens"),
    [
        ([], True),
        (["--db", "roll", "--lang=es"], True),
        (["--lang", "es", "party.gmtool"], True),
        (["import", "party.gmtool"], False),
        (["roll", "g"], False),
        (["--version"], False),
    ],
)
def test_only_the_window_needs_qts_system_libraries(run, arguments, opens):
    assert run.opens_window(arguments) == opens


def test_missing_libraries_are_named_by_their_packages(run):
    listing = """
        libxcb-keysyms.so.1 => not found
        libc.so.6 => /lib/libc.so.6 (0x1)
        libEGL.so.1 => not found
        libdbus-1.so.3 => not found
    """
    libraries = run.system_libraries
    missing = libraries.not_found(listing)

    assert [libraries.package_of(library, "apt-get") for library in missing] == [
        "libegl1",
        "libdbus-1-3",
        "libxcb-keysyms1",
    ]
    assert [libraries.package_of(library, "pacman") for library in missing] == [
        "libglvnd",
        "dbus",
        "xcb-util-keysyms",
    ]
    assert libraries.package_of(missing[0], "dnf") == "libEGL.so.1()(64bit)"


def test_anyone_but_root_is_given_the_exact_command(run, monkeypatch):
    monkeypatch.setattr(run.os, "geteuid", lambda: 1000, raising=False)

    with pytest.raises(SystemExit, match="sudo apt-get update && sudo apt-get install -y libegl1"):
        run.provide(run.system_libraries.install_commands("apt-get", ["libegl1"]), "libEGL.so.1")


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["dev"]]
    pins = (ROOT / "packaging" / "constraints.txt").read_text().lower().replace("_", "-")

    assert [
        requirement
        for requirement in wanted
        if f"\n{requirement.split('>')[0].lower()}==" not in pins
    ] == []


@pytest.mark.parametrize(("name", "word"), [("es-419", "necesita"), ("Estonian_Estonia", "needs")])
def test_it_speaks_the_language_that_gmtool_will(run, monkeypatch, name, word):
    monkeypatch.setenv("LC_ALL", name)

    assert word in run.say("old-python", "3.9")


@pytest.mark.parametrize(
    ("macos", "blamed"), [("13.6.1", "needs macOS 14"), ("14.0", "connection"), ("", "connection")]
)
def test_an_old_mac_is_not_told_to_check_its_connection(run, tmp_path, monkeypatch, macos, blamed):
    monkeypatch.setattr(run, "mac_ver", lambda: (macos,))
    monkeypatch.setattr(run, "succeeds", lambda command: "pip" not in command)

    with pytest.raises(SystemExit, match=blamed):
        run.install(tmp_path, development=False)
