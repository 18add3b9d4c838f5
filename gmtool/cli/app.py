"""Puts the commands together, and turns refusals into exit codes."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from gmtool import __version__
from gmtool.cli import completion, faults, usage
from gmtool.cli.invocation import Invocation
from gmtool.core.paths import default_database
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import LANGUAGES, later, set_language, system_language, tr

OpenWindow = Callable[[Path, Systems, str | None], int]

_MODULES = {
    "campaigns": ("campaign",),
    "demo": ("demo",),
    "dice": ("roll", "odds"),
    "importing": ("import",),
    "records": ("list", "show"),
    "decks": ("deck",),
    "search": ("search",),
    "notes": ("notes", "session"),
    "printing": ("print",),
    "maintenance": ("export", "copy", "backup", "restore", "check"),
    "history": ("undo", "redo", "history", "do"),
    "completion": ("completion",),
}


def run(arguments: Sequence[str], systems: Systems, open_window: OpenWindow) -> int:
    set_language(_value_of("--lang", arguments) or system_language())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a letter must not stop the command.
            stream.reconfigure(errors="replace")

    asked = "--help" if completion.begin() else _command_in(arguments)
    command = typer.main.get_command(_application(systems, open_window, asked))
    usage.translate_help(command)
    try:
        return command.main(list(arguments), "gmtool", standalone_mode=False, obj=systems) or 0
    except Refused as refusal:
        print(faults.explain(refusal, database_in(arguments)), file=sys.stderr)
        return 1
    except typer.TyperException as error:
        print(usage.explain(error), file=sys.stderr)
        return error.exit_code


def _application(systems: Systems, open_window: OpenWindow, command: str) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(
        invoke_without_command=True,
        help=later("A campaign manager for game masters. With no command, it opens the window."),
    )
    def start(
        context: typer.Context,
        db: Annotated[
            Path | None, typer.Option(help=later("The database file. GMTOOL_DB names one too."))
        ] = None,
        lang: Annotated[
            str | None,
            typer.Option(
                metavar="en|es", help=later("The language."), autocompletion=lambda: list(LANGUAGES)
            ),
        ] = None,
        version: Annotated[
            bool, typer.Option("--version", help=later("Print the version."))
        ] = False,
    ) -> None:
        if lang is not None and lang not in LANGUAGES:
            raise typer.BadParameter(tr("Choose en or es."), param_hint="--lang")
        if version:
            print(f"gmtool {__version__}")
            raise typer.Exit

        database = db.expanduser() if db else default_database()
        context.obj = Invocation(systems, database)
        if context.invoked_subcommand is None:
            raise typer.Exit(open_window(database, systems, lang))

    # Loading every command, and so every game, would take longer than most commands do.
    if command in ("", "--version"):
        return app

    needed = [module for module, names in _MODULES.items() if command in names]
    for module in needed or _MODULES:
        app.add_typer(import_module(f"gmtool.cli.{module}").commands)
    for system in () if needed else systems:
        for commands in system.part("cli", "COMMANDS"):
            app.add_typer(commands)
    return app


def _command_in(arguments: Sequence[str]) -> str:
    words = iter(arguments)
    for word in words:
        if word in ("--db", "--lang"):
            next(words, None)
        elif not word.startswith(("--db=", "--lang=")):
            return word
    return ""


def database_in(arguments: Sequence[str]) -> Path:
    named = _value_of("--db", arguments)
    return Path(named).expanduser() if named else default_database()


def _value_of(option: str, arguments: Sequence[str]) -> str | None:
    """Read apart from the parser, whose help must already be in the language asked for."""
    for argument, following in zip(arguments, [*arguments[1:], None], strict=False):
        if argument == option:
            return following
        if argument.startswith(f"{option}="):
            return argument.removeprefix(f"{option}=")
    return None
