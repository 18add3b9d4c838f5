"""The docs stay true: their commands run, their flags exist, and their links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from gmtool.__main__ import main
from gmtool.cli.app import root_command
from gmtool.systems import installed

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
SPANISH = sorted(ROOT.glob("docs/es/*.md"))
LAUNCHER = ["python3", "packaging/run.py"]


def read(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def linked_files(page):
    files = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    return {(page.parent / file).resolve() for file in files}


def shown_lines(page):
    blocks = re.findall(r"```sh\n(.*?)```", read(page), re.DOTALL)
    return [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]


def for_gmtool(words):
    """The arguments of a line that runs a command. None for the window or a developer's tool."""
    arguments = words[1:] if words[0] == "gmtool" else words[2:] if words[:2] == LAUNCHER else []
    named = [
        argument for argument in arguments if not re.fullmatch(r"--db|--lang|es|\w+\.db", argument)
    ]
    modes = re.search(r"DEVELOPMENT_COMMANDS = (.*)", read(ROOT / "packaging" / "run.py"))[1]
    return arguments if named and f'"{named[0]}"' not in modes else None


WITH_COMMANDS = [page for page in PAGES if any(map(for_gmtool, shown_lines(page)))]


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=name_of)
def test_the_commands_that_a_page_shows_run(page, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["demo"]) == 0

    for arguments in filter(None, map(for_gmtool, shown_lines(page))):
        assert main(arguments) == 0, (arguments, capsys.readouterr().err)


def test_the_readme_and_the_guides_show_commands():
    assert {"README.md", "command-line.md", "data.md", "foro.md"} <= {
        command.name for command in WITH_COMMANDS
    }


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield (*path, name), command


def test_the_command_line_page_names_every_command_and_no_flag_that_is_gone():
    root = root_command(installed(), None)
    every = dict(commands(root))
    spans = re.findall(r"`([^`\n]+)`", read(ROOT / "docs" / "command-line.md"))

    def is_named(path):
        pattern = r" (\S+\|)?".join(path) + r"\b"
        return any(re.match(pattern, span) for span in spans)

    parameters = (param for command in (root, *every.values()) for param in command.params)
    flags = {
        flag for parameter in parameters for flag in (*parameter.opts, *parameter.secondary_opts)
    }
    shown = {flag for span in spans for flag in re.findall(r"--[a-z][a-z-]*", span)}
    assert [path for path in every if not is_named(path)] == []
    assert shown - flags == {"--help"}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", read(page))
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.is_file(), file

        titles = re.findall(r"^#+ (.*)", read(target), re.MULTILINE) if heading else ()
        anchors = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
        assert not heading or heading in anchors, (file, heading)


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - linked_files(ROOT / "README.md") == {ROOT / "README.md"}


def test_every_picture_is_shown():
    shown = set().union(*map(linked_files, PAGES))
    assert set(ROOT.glob("docs/images/**/*.png")) - shown == set()


@pytest.mark.parametrize("page", SPANISH, ids=name_of)
def test_a_spanish_guide_and_its_english_one_link_to_each_other(page):
    english = page.parent / re.search(r"\[In English\]\((.*?)\)", read(page))[1]
    assert f"[En español](es/{page.name})" in read(english)


@pytest.mark.parametrize("page", SPANISH, ids=name_of)
def test_a_spanish_guide_uses_the_windows_own_labels(page):
    """Whatever is in bold is a key, or a text of the catalogue or of a game's data."""
    sources = [ROOT / "resources/translations/es.po", *ROOT.glob("gmtool/systems/*/data/*.toml")]
    texts = "".join(map(read, sources)).replace("&", "")
    known = {text.lower() for text in re.findall(r'(?:msgstr|\bes =) "([^"]*)"', texts)}
    games = ("carnevale", "mazmorra")
    known |= {re.sub(r"\{\w+\}", game, text) for text in known for game in games}

    bold = re.findall(r"\*\*(.+?)\*\*", read(page).lower())
    labels = {label for path in bold for label in path.split(" › ")}
    key = r"((ctrl|mayús|alt)\+)*(.|f\d|intro|supr|esc|•••)"
    assert {label for label in labels - known if not re.fullmatch(key, label)} == set()
