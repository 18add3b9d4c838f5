"""The `open` command, for which `gmtool FILE` is short."""

import os
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli.invocation import Invocation, database_of
from gmtool.core.messages import msg
from gmtool.core.refusals import Refused
from gmtool.core.translation import later

commands = typer.Typer()


@commands.command("open", help=later("Open the window, and offer to import these files."))
def open_files(
    context: typer.Context, paths: Annotated[list[Path], typer.Argument(metavar="PATH")]
) -> None:
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110
            raise Refused(msg("There is no file or folder “{path}”.", path=str(path)))

    invocation: Invocation = context.obj
    raise typer.Exit(invocation.open_window(database_of(context), paths))
