"""What commands share: their common options, and the campaign that they work on."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from gmtool.cli import completion
from gmtool.cli.output import Output, without_controls
from gmtool.core.actions import View
from gmtool.core.messages import msg, series
from gmtool.core.paths import default_database
from gmtool.core.refusals import Damaged, NotFound, Refused
from gmtool.core.roller import RandomRoller
from gmtool.core.system import Systems
from gmtool.core.translation import later, tr

if TYPE_CHECKING:
    from gmtool.workspace.workspace import Done, Workspace

CampaignOption = Annotated[
    str | None,
    typer.Option(
        "--campaign",
        "-c",
        metavar="NAME",
        help=later("Needed if there are several."),
        autocompletion=completion.campaigns,
    ),
]
LibraryOption = Annotated[
    str | None,
    typer.Option(
        "--library",
        metavar="SYSTEM",
        help=later("Use this game’s shared library."),
        autocompletion=completion.games,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help=later("Print one JSON value."))]
ForceOption = Annotated[bool, typer.Option("--force", help=later("Overrule a rule of the game."))]
SeedOption = Annotated[int | None, typer.Option(help=later("The same seed rolls the same dice."))]

# Lets a negative number reach the command, which can then say what is wrong with it.
TAKES_NUMBERS = {"ignore_unknown_options": True}


class Invocation(NamedTuple):
    """What every command receives: the games, the database if `--db` names one, and the window."""

    systems: Systems
    named_database: Path | None
    open_window: Callable[[Path, Sequence[Path]], int]
    """Opens the window on a database, with files to offer, and returns the exit code."""


class Target(NamedTuple):
    """The open campaign or library that a command works on, with its terminal output."""

    workspace: "Workspace"
    view: View
    output: Output

    def perform(
        self,
        action: str,
        args: Mapping[str, object],
        *,
        force: bool = False,
        seed: int | None = None,
    ) -> "Done":
        return self.workspace.perform(
            self.view.campaign.id, action, args, force=force, roller=RandomRoller(seed)
        )


def without_options(words: list[str]) -> str:
    """Joins the words of a `TAKES_NUMBERS` command, refusing a mistyped option among them."""
    for word in words:
        if word.startswith("--"):
            raise typer.BadParameter(tr("There is no option {option}.", option=word))
    return " ".join(words)


def systems_of(context: typer.Context) -> Systems:
    invocation: Invocation = context.obj
    return invocation.systems


def database_of(context: typer.Context) -> Path:
    invocation: Invocation = context.obj
    return invocation.named_database or default_database()


def open_workspace(context: typer.Context, *, backs_up: bool = True) -> "Workspace":
    # Loaded late: `roll` and `odds` never need the database.
    from gmtool.cli.second_place import IN_PASSING_SECONDS, copy_over
    from gmtool.store.backups import INTERVAL
    from gmtool.store.second_place import has_backups
    from gmtool.workspace.backup_text import no_backup
    from gmtool.workspace.workspace import Workspace

    is_new = not database_of(context).exists()
    workspace = Workspace(database_of(context), systems_of(context))
    if is_new and has_backups(workspace.path):
        print(
            tr("The data file was missing, so this is a new one. See “gmtool backup --list”."),
            file=sys.stderr,
        )

    workspace.on_unreadable = _warn_of_unreadable
    try:
        if backs_up and workspace.backups.keep_up(after=INTERVAL):
            copy_over(workspace.path, most=IN_PASSING_SECONDS)
    except Damaged:
        workspace.close()
        raise
    except Refused as refusal:
        print(no_backup(refusal), file=sys.stderr)
    return workspace


def _warn_of_unreadable(refusal: Refused) -> None:
    print(
        without_controls(str(refusal)), tr("It is left out. Run “gmtool check”."), file=sys.stderr
    )


@contextmanager
def open_target(
    context: typer.Context, campaign: str | None, library: str | None = None
) -> Iterator[Target]:
    if campaign is not None and library is not None:
        raise typer.BadParameter(tr("Give either --campaign or --library, not both."))

    with open_workspace(context) as workspace:
        campaigns = workspace.campaigns
        chosen = campaigns.find(campaign) if library is None else campaigns.library(library)
        view = workspace.view(chosen.id)
        is_assumed = campaign is None and library is None and len(campaigns.all()) > 1
        try:
            yield Target(workspace, view, Output(view.system.glyph))
        except NotFound as refusal:
            if not is_assumed:
                raise
            names = series(other.name for other in campaigns.all())
            which = msg("Say which campaign with --campaign: {names}.", names=names)
            where = msg(
                "{problem} That was in {name}. {which}",
                problem=refusal.message,
                name=chosen.name,
                which=which,
            )
            raise Refused(where) from refusal
