"""The `export`, `copy`, `backup`, `restore` and `check` commands."""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli.invocation import (
    CampaignOption,
    JsonOption,
    LibraryOption,
    database_of,
    open_target,
    open_workspace,
)
from gmtool.cli.output import Output, print_json, progress_bar
from gmtool.cli.second_place import copy_over, sets_at
from gmtool.core.imports import Progress, unwatched
from gmtool.core.messages import msg, series
from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.core.translation import later, tr
from gmtool.files.sources import is_export
from gmtool.store import restoring
from gmtool.store.backup_sets import place_of
from gmtool.store.backups import Backup, Backups, Reason
from gmtool.store.connection import missing
from gmtool.store.holdings import contents_of
from gmtool.store.second_place import SecondPlace
from gmtool.store.waiting import patiently
from gmtool.workspace import checking
from gmtool.workspace.backup_text import restored
from gmtool.workspace.exports.campaign_files import export_campaign
from gmtool.workspace.exports.sharing import copied, copy_record, share_record

commands = typer.Typer()


@commands.command(help=later("Write a campaign, or one record, as a .gmtool file."))
def export(
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help=later("The file to write."))
    ],
    kind: Annotated[str | None, typer.Argument(metavar="[KIND]")] = None,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    secrets: Annotated[
        bool, typer.Option("--secrets", help=later("Keep a record’s secrets, for another GM."))
    ] = False,
    json: JsonOption = False,
) -> None:
    if kind is not None and name is None:
        raise typer.BadParameter(tr("Give a kind and a name, or neither."))

    with open_target(context, campaign, library) as target, progress_bar(tr("Export")) as progress:
        workspace, scope = target.workspace, target.view.campaign.id
        if kind is None or name is None:
            packed = export_campaign(workspace, scope, output, progress)
        else:
            packed = share_record(workspace, scope, Place(kind, name), output, secrets=secrets)

    if packed.warning:
        print(packed.warning, file=sys.stderr)
    if json:
        print_json({"file": str(output), "records": packed.records})
    else:
        target.output.say(packed.line)


@commands.command(help=later("Copy a record into another campaign."))
def copy(
    context: typer.Context,
    kind: Annotated[str, typer.Argument(metavar="KIND")],
    name: Annotated[str, typer.Argument(metavar="NAME")],
    to: Annotated[str, typer.Option(metavar="NAME", help=later("The campaign to copy it into."))],
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign, library) as source:
        target = source.workspace.campaigns.find(to)
        done = copy_record(source.workspace, source.view.campaign.id, Place(kind, name), target.id)

    if json:
        print_json(done.result)
    else:
        source.output.say(copied(done, target))


@commands.command(help=later("Make a verified backup of every campaign, or list the backups."))
def backup(
    context: typer.Context,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=later("The file to write.")),
    ] = None,
    lists: Annotated[bool, typer.Option("--list", help=later("List them, and make none."))] = False,
    second_place: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help=later("Copy backups there too, from now on. With --list, only look there."),
        ),
    ] = None,
    stops: Annotated[
        bool, typer.Option("--no-second-place", help=later("Stop copying backups there."))
    ] = False,
    json: JsonOption = False,
) -> None:
    database = database_of(context)
    place = SecondPlace(database)
    folder = second_place.expanduser() if second_place else None
    if stops and (folder or lists):
        raise typer.BadParameter(
            tr("--no-second-place goes with neither --second-place nor --list.")
        )

    if lists:
        _list(database, folder or place.folder, json)
        return

    if output and os.path.lexists(output):
        raise Refused(msg("“{path}” exists, and will not be overwritten.", path=str(output)))

    with (
        open_workspace(context, backs_up=False) as workspace,
        progress_bar(tr("Backups")) as progress,
    ):
        if stops:
            place.forget()
        elif folder:
            patiently(folder, partial(place.choose, folder))

        if output:
            workspace.backups.write(output, progress)
        path = output or workspace.backups.make(Reason.MANUAL, progress).path
        is_copied = bool(folder or not output) and copy_over(database, progress)

    if json:
        second = {"second_place": str(place.folder), "copied": is_copied} if place.folder else {}
        print_json({"file": str(path)} | second)
    else:
        Output().say(msg("Backed up to {path}", path=str(path)))
        if is_copied:
            Output().say(
                msg("The second place, {folder}, is up to date.", folder=str(place.folder))
            )


@commands.command(help=later("Go back to a backup, after backing up the present."))
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    json: JsonOption = False,
) -> None:
    database = database_of(context)
    if is_export(file):
        raise Refused(msg("That is an export, not a backup. “gmtool import” reads it."))

    file = _named(database, file)
    previous = restoring.restore(database, file)

    if json:
        print_json({"file": str(file), "previous": str(previous) if previous else None})
    else:
        Output().say(restored(previous))


@commands.command(help=later("Test all the data, and repair what can safely be repaired."))
def check(
    context: typer.Context,
    only_look: Annotated[bool, typer.Option("--no-repair", help=later("Change nothing."))] = False,
    json: JsonOption = False,
) -> None:
    if not database_of(context).exists():
        raise missing(database_of(context))

    with (
        open_workspace(context, backs_up=False) as workspace,
        progress_bar(tr("Checking")) as progress,
    ):
        verdict = checking.check(workspace, repairs=not only_look, progress=progress)

    if json:
        print_json(verdict.as_json())
    else:
        Output().say(
            *(finding.line for finding in verdict.findings),
            verdict.summary if verdict.is_sound else "",
        )
    if not verdict.is_sound:
        raise Refused(verdict.summary)


def _named(database: Path, file: Path) -> Path:
    """Finds a backup by its bare name, here or else in the second place. A path stays as it is."""
    backups = Backups(database).all()
    if len(file.parts) == 1 and not any(backup.path.name == file.name for backup in backups):
        sets = [] if file.exists() else sets_at(SecondPlace(database).folder)
        backups = [backup for copies in sets for backup in copies.backups]
    return next((backup.path for backup in backups if backup.path.name == str(file)), file)


def _list(database: Path, second_place: Path | None, json: bool) -> None:
    own = Backups(database)
    listed = {own.folder: _names_in(own.all(), unwatched)}
    for copies in sets_at(second_place):
        try:
            work = partial(_names_in, copies.backups)
            listed[copies.folder] = patiently(place_of(copies.folder), work)
        except Refused as refusal:
            print(refusal, file=sys.stderr)
            break

    if json:
        print_json(
            [
                {
                    "file": str(backup.path),
                    "at": backup.at.isoformat(),
                    "reason": backup.reason,
                    "campaigns": names,
                }
                | ({} if folder == own.folder else {"set": folder.name})
                for folder, backups in listed.items()
                for backup, names in backups.items()
            ]
        )
        return

    if not any(listed.values()):
        Output().say(msg("There are no backups yet."))
    for folder, backups in listed.items():
        if folder != own.folder:
            Output().say("", msg("In {folder}:", folder=str(folder)))
        if backups:
            rows = (
                (backup.when, backup.reason.label, series(names), backup.path.name)
                for backup, names in backups.items()
            )
            Output().table((msg("Date"), "", msg("Campaigns"), msg("File")), rows)
    if second_place and len(listed) == 1:
        print(tr("No backups were found in {folder}.", folder=second_place), file=sys.stderr)


def _names_in(backups: list[Backup], progress: Progress) -> dict[Backup, list[str]]:
    """Names the campaigns in each backup. One that cannot be read has none."""
    names: dict[Backup, list[str]] = {backup: [] for backup in backups}
    for backup in backups:
        with suppress(Refused):
            holdings = contents_of(backup.path, progress)
            names[backup] = [holding.name for holding in holdings if not holding.is_library]
    return names
