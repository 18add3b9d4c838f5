"""Paths as cmd.exe and PowerShell hand them over, and commands as they must be typed there."""

import pytest

from gmtool.core.shell_words import command_line


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home [old]"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("Fog", "Rain"):
        (folder / f"{name}.csv").write_text(f"Name,Text\n{name},It comes.\n", encoding="utf-8")
    return folder


def test_a_pattern_imports_every_file_that_it_matches(gmtool, table, home):
    gmtool("import ~/*.csv")

    assert [deck["name"] for deck in gmtool.json("list decks")] == ["Fog", "Rain"]


def test_cards_are_printed_from_a_pattern_into_the_home_folder(gmtool, home):
    assert gmtool.json("print cards ~/*.csv --output=~/cards.pdf")["cards"] == 2
    assert (home / "cards.pdf").is_file()


def test_a_pattern_that_matches_nothing_is_named(gmtool, table, home):
    assert "*.json" in gmtool.refused("import ~/*.json")


def test_a_name_is_never_taken_for_a_pattern(gmtool, table, home, monkeypatch):
    monkeypatch.chdir(home)
    (home / "Whom").touch()

    assert gmtool.json("deck new Who?")["name"] == "Who?"


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("win32", r"C:\Users\José\gmtool.db", r"C:\Users\José\gmtool.db"),
        ("win32", r"C:\My games\gmtool.db", r'"C:\My games\gmtool.db"'),
        ("win32", r"D:\D&D\gmtool.db", r'"D:\D&D\gmtool.db"'),
        ("win32", '3" bases=count', '"3"" bases=count"'),
        ("win32", "D:\\My games\\", '"D:\\My games\\\\"'),
        ("linux", "/my games/gmtool.db", "'/my games/gmtool.db'"),
    ],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(platform, word, typed):
    assert command_line("--db", word, platform=platform) == f"--db {typed}"


def test_what_windows_leaves_in_a_folder_is_not_reported(gmtool, table, home):
    (home / "Desktop.ini").write_text("[.ShellClassInfo]", encoding="utf-16")

    report = gmtool.json("import", home)
    assert (report["added"], report["skipped"]) == (2, [])
