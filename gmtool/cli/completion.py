"""The `completion` command, and the values that shell completion offers."""

import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gmtool.core.paths import default_database
from gmtool.core.refusals import Refused
from gmtool.core.system import Systems
from gmtool.core.translation import later

VARIABLE = "_GMTOOL_COMPLETE"
"""The environment variable that the shell's script sets to ask for completions."""

_PLAIN_NAME = re.compile(r"[\w ’.,-]+")
"""Matches the names that are safe to offer, since shells evaluate completions."""

commands = typer.Typer()


class Shell(StrEnum):
    """A shell for which there is a completion script."""

    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"
    POWERSHELL = "powershell"


@commands.command(help=later("Print the script that makes Tab complete commands in a shell."))
def completion(shell: Annotated[Shell, typer.Argument(metavar="SHELL")]) -> None:
    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    print(get_completion_script(prog_name="gmtool", complete_var=VARIABLE, shell=shell))


def begin() -> None:
    """Sets up Typer's completion, but only if a shell is asking for it."""
    if os.environ.get(VARIABLE):
        from typer.completion import completion_init  # type: ignore[attr-defined]

        completion_init()


def games(context: typer.Context) -> list[str]:
    return [rule_set.id for rule_set in _systems(context).rule_sets()]


def kinds(context: typer.Context) -> list[str]:
    from gmtool.workspace.workspace import with_shared_kinds

    every = (kind for system in with_shared_kinds(_systems(context)) for kind in system.kinds)
    return sorted({"campaigns", *(kind.plural for kind in every if not kind.is_internal)})


def campaigns(context: typer.Context) -> list[str]:
    """Lists campaign names, read-only: pressing Tab must not create, upgrade or back up a file."""
    from gmtool.store.holdings import contents_of

    named = context.find_root().params.get("db")
    try:
        held = contents_of(Path(named).expanduser() if named else default_database())
    except Refused:
        return []

    names = [
        holding.name
        for holding in held
        if not holding.is_library and _PLAIN_NAME.fullmatch(holding.name)
    ]
    is_bash = os.environ.get(VARIABLE) == "complete_bash"
    return [name.replace(" ", "\\ ") for name in names] if is_bash else names


def _systems(context: typer.Context) -> Systems:
    systems: Systems = context.find_root().obj
    return systems
