"""Expands `~`, `*` and `?` in paths, which the shells of Windows leave to the program.

Typer could do so for every argument, but would then turn a name such as `Who?` into a file's.
"""

import glob
import os
from pathlib import Path
from typing import Any


def expanded(word: str) -> list[str]:
    """Returns the files that a word matches, or else the word itself. Brackets are only text."""
    path = os.path.expanduser(word)  # noqa: PTH111
    if os.path.lexists(path) or not {"*", "?"} & set(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207


def expand_paths_of(command: Any) -> None:
    """Has a command and its subcommands expand each parameter that is a path or a list of them."""
    for parameter in command.params:
        if parameter.type_descriptor.annotation in (Path, list[Path]):
            parameter.callback = _expand
    for subcommand in getattr(command, "commands", {}).values():
        expand_paths_of(subcommand)


def _expand(context: object, parameter: object, value: Any) -> Path | list[Path] | None:
    if value is None:
        return None
    if isinstance(value, Path):
        return Path(os.path.expanduser(value))  # noqa: PTH111
    return [Path(match) for path in value for match in expanded(str(path))]
