"""Puts the commands together, and turns refusals into exit codes."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperGroup

from gmtool import __version__
from gmtool.cli import completion, faults, usage
from gmtool.cli.invocation import Invocation, database_of
from gmtool.cli.patterns import expand_paths_of
from gmtool.cli.streams import use_utf8
from gmtool.core.paths import default_database
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import LANGUAGES, later, set_language, system_language, tr

OpenWindow = Callable[[Path, Systems, str | None, Sequence[Path]], int]

_MODULES = {
    "campaigns": ("campaign",),
    "demo": ("demo",),
    "dice": ("roll", "odds"),
    "opening": ("open",),
    "importing": ("import",),
    "records": ("list", "show"),
    "decks": ("deck",),
    "search": ("search",),
    "notes": ("notes", "session"),
    "printing": ("print",),
    "maintenance": ("export", "copy", "backup", "restore", "check"),
    "history": ("undo", "redo", "history", "do"),
    "serve": ("serve",),
    "completion": ("completion",),
}


def run(arguments: Sequence[str], systems: Systems, open_window: OpenWindow) -> int:
    """Runs a command line, and returns its exit code."""
    set_language(_global_options(arguments)["lang"] or system_language())
    use_utf8()

    completion.begin()
    command = root_command(systems, open_window)
    try:
        return command.main(list(arguments), "gmtool", standalone_mode=False, obj=systems) or 0
    except Refused as refusal:
        print(faults.explain(refusal, database_in(arguments)), file=sys.stderr)
        return 1
    except typer.TyperException as error:
        print(usage.explain(error), file=sys.stderr)
        return error.exit_code


class _LazyGroup(TyperGroup):
    """The root command, which imports a subcommand's module only when it is asked for.

    Loading every command, and so every game, would take longer than most commands do.
    """

    systems: Systems

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            self._load([module for module, names in _MODULES.items() if cmd_name in names])
        return super().get_command(ctx, cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Takes `gmtool FILE` for `gmtool open FILE`. A command wins over a file of its name."""
        is_path = re.search(r"[./\\*~]", args[0]) or (
            os.path.exists(args[0]) and self.get_command(ctx, args[0]) is None  # noqa: PTH110
        )
        return super().resolve_command(ctx, ["open", *args] if is_path else args)

    def list_commands(self, ctx: Any) -> list[str]:
        self._load([])
        return super().list_commands(ctx)

    def _load(self, modules: list[str]) -> None:
        """Loads the commands of these modules or, given none, of every module and every game."""
        app = typer.Typer(rich_markup_mode=None)
        for module in modules or _MODULES:
            app.add_typer(import_module(f"gmtool.cli.{module}").commands)
        for system in () if modules else self.systems:
            for commands in system.part("cli", "COMMANDS"):
                app.add_typer(commands)

        group = typer.main.get_group(app)
        usage.translate_help(group)
        expand_paths_of(group)
        self.commands = group.commands


def root_command(systems: Systems, open_window: OpenWindow) -> TyperGroup:
    """Builds the `gmtool` command, with its help in the current language."""
    app = typer.Typer(cls=_LazyGroup, pretty_exceptions_enable=False, rich_markup_mode=None)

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

        def show(database: Path, files: Sequence[Path]) -> int:
            return open_window(database, systems, lang, files)

        context.obj = Invocation(systems, db.expanduser() if db else None, show)
        if context.invoked_subcommand is None:
            raise typer.Exit(show(database_of(context), ()))

    command = cast(_LazyGroup, typer.main.get_group(app))
    command.systems = systems
    usage.translate_help(command)
    return command


def database_in(arguments: Sequence[str]) -> Path:
    """Returns the database that a command line uses, for reporting an error."""
    named = _global_options(arguments)["db"]
    return Path(named).expanduser() if named else default_database()


def _global_options(arguments: Sequence[str]) -> dict[str, Any]:
    """Has Typer read `--db` and `--lang`, without running anything or raising.

    Help and usage errors come out during the real parse, so the language must be known first.
    """
    command = root_command(Systems(()), lambda *_: 0)
    context = command.make_context(
        "gmtool",
        list(arguments),
        resilient_parsing=True,
        ignore_unknown_options=True,
        allow_interspersed_args=True,
    )
    return context.params
