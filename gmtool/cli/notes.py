"""`search`, `notes export` and `session`, and how a note looks in the terminal."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gmtool.cli.invocation import (
    TAKES_NUMBERS,
    CampaignOption,
    JsonOption,
    LibraryOption,
    open_target,
)
from gmtool.cli.output import Output, print_json
from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import later
from gmtool.notes.exporting import export_notes, exported
from gmtool.notes.links import backlinks, linked, with_current_names
from gmtool.notes.notes import Note, note_kind
from gmtool.notes.sessions import CLOSES, OPENS
from gmtool.workspace.search import USUAL_LIMIT, kind_line

commands = typer.Typer()
notes = typer.Typer(no_args_is_help=True)
session = typer.Typer(no_args_is_help=True)
commands.add_typer(notes, name="notes", help=later("Export the notes."))
commands.add_typer(session, name="session", help=later("Start and close game sessions."))

NoteName = Annotated[str, typer.Argument(metavar="NOTE")]


@commands.command(
    help=later("Find records by their name or their text."), context_settings=TAKES_NUMBERS
)
def search(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(metavar="TEXT")],
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help=later("How many to list."))
    ] = USUAL_LIMIT,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign, library) as target:
        found = [
            hit.found
            for hit in target.workspace.search(target.view.campaign.id).find(" ".join(text), limit)
        ]

    if json:
        print_json([one._asdict() for one in found])
    elif found:
        kinds = (kind_line(target.view.system, one) for one in found)
        target.output.table(
            (msg("Name"), msg("Kind")), zip((one.name for one in found), kinds, strict=True)
        )
    else:
        target.output.say(msg("Nothing matches."))


@notes.command(help=later("Write every note as a Markdown file."))
def export(
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help=later("The folder to write."))
    ],
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign) as target:
        count = export_notes(target.view, output)

    if json:
        print_json({"folder": str(output), "notes": count})
    else:
        target.output.say(exported(count, output))


@session.command(help=later("Start a game session."))
def start(
    context: typer.Context,
    note: NoteName,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    _perform(context, OPENS, {"note": note}, campaign, json)


@session.command(help=later("Close a game session, award its XP and draft its recaps."))
def close(
    context: typer.Context,
    note: NoteName,
    xp: Annotated[
        int | None, typer.Option("--xp", metavar="N", help=later("XP for each of the party."))
    ] = None,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    _perform(context, CLOSES, {"note": note, "xp": xp}, campaign, json)


def _perform(
    context: typer.Context, action: str, args: dict[str, object], campaign: str | None, json: bool
) -> None:
    with open_target(context, campaign) as target:
        done = target.perform(action, args)
        view = target.workspace.view(target.view.campaign.id)
        if json:
            print_json(as_json(view, view.find(Note, done.result["id"])))
        else:
            target.output.say(*done.log)


HEADINGS = (later("Type"), later("Folder"), later("Tags"))


def row(note: Note) -> list[Argument]:
    return [note_kind(note.as_listed()), note.folder, series(note.tags)]


def as_json(view: View, note: Note) -> dict[str, Any]:
    """With its links under the names that their records now have."""
    own = with_current_names(view, note).plain()
    return own | {
        "links": [one._asdict() for one in linked(view, note)],
        "linked_from": [
            {"id": one.id, "name": one.name} for one in backlinks(view, note.id, note.name)
        ],
    }


def show(view: View, note: Note, output: Output) -> None:
    """As Markdown, which reads well enough in a terminal."""
    current = with_current_names(view, note)
    output.say(
        msg("**{name}**: {what}", name=note.name, what=note_kind(note.as_listed())),
        "",
        current.text,
    )
    for title, text in (
        (msg("GM’s recap"), current.recap),
        (msg("Players’ recap"), current.players_recap),
    ):
        if text:
            output.say("", msg("**{name}**", name=title), text)
