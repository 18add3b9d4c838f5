"""The `undo`, `redo`, `history` and `do` commands."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from gmtool.cli.invocation import (
    CampaignOption,
    ForceOption,
    JsonOption,
    LibraryOption,
    SeedOption,
    open_target,
    systems_of,
)
from gmtool.cli.output import Output, print_json
from gmtool.core.actions import Action
from gmtool.core.messages import msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import later, local_time, tr
from gmtool.files.json_files import read_json

if TYPE_CHECKING:
    from gmtool.workspace.workspace import Done

commands = typer.Typer()


@commands.command(help=later("Undo the last step."))
def undo(
    context: typer.Context,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign, library) as target:
        done = target.workspace.undo(target.view.campaign.id)
    if json:
        print_json(_as_json(done))
    else:
        target.output.say(msg("Undone: {step}", step=done.label))


@commands.command(help=later("Redo the step that was last undone."))
def redo(
    context: typer.Context,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign, library) as target:
        done = target.workspace.redo(target.view.campaign.id)
    if json:
        print_json(_as_json(done))
    else:
        target.output.say(msg("Redone: {step}", step=done.label))


@commands.command(help=later("List the steps taken, oldest first."))
def history(
    context: typer.Context,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    last: Annotated[
        int | None, typer.Option(min=1, max=10**9, help=later("Only this many, the latest."))
    ] = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign, library) as target:
        steps = target.workspace.history(target.view.campaign.id, last)

    if json:
        print_json(
            [
                {
                    "action": step.action,
                    "label": str(step.label),
                    "messages": list(map(str, step.messages)),
                    "at": step.at.isoformat(),
                    "undone": step.is_undone,
                }
                for step in steps
            ]
        )
        return

    rows = (
        (
            local_time(step.at),
            step.shown,
            series(step.messages, "\n"),
        )
        for step in steps
    )
    target.output.table((msg("When"), msg("Step"), msg("Log")), rows)


@commands.command(help=later("Run any action."))
def do(
    context: typer.Context,
    action: Annotated[str | None, typer.Argument(metavar="ACTION")] = None,
    args: Annotated[
        str, typer.Option(metavar="JSON", help=later("Its arguments, as an object."))
    ] = "{}",
    list_all: Annotated[bool, typer.Option("--list", help=later("List the actions."))] = False,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    force: ForceOption = False,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    if list_all:
        _list_actions(context, campaign, library, json)
        return
    if action is None:
        raise typer.BadParameter(tr("Name an action, or use --list."))

    try:
        arguments = read_json(args.encode(errors="replace"), "utf-8")
    except Refused as refusal:
        raise Refused(msg("--args is not valid JSON: {text}", text=args[:200])) from refusal

    with open_target(context, campaign, library) as target:
        done = target.perform(action, arguments, force=force, seed=seed)
    if json:
        print_json(_as_json(done))
    else:
        target.output.say(*(done.log or [msg("Done: {step}", step=done.label)]))


def _list_actions(
    context: typer.Context, campaign: str | None, library: str | None, json: bool
) -> None:
    from gmtool.workspace.workspace import actions_of

    systems = list(systems_of(context))
    if campaign is not None or library is not None:
        with open_target(context, campaign, library) as target:
            systems = [target.view.system]

    actions = {action.name: action for system in systems for action in actions_of(system).values()}
    listed = sorted(actions.values(), key=lambda action: action.name)
    if json:
        print_json(
            [
                {
                    "name": action.name,
                    "summary": tr(action.summary),
                    "arguments": action.arguments.model_json_schema(),
                }
                for action in listed
            ]
        )
    else:
        rows = ((action.name, _signature(action), msg(action.summary)) for action in listed)
        Output().table((msg("Action"), msg("Arguments"), ""), rows)


def _signature(action: Action[Any]) -> str:
    fields = action.arguments.model_fields.items()
    return " ".join(name if field.is_required() else f"[{name}]" for name, field in fields)


def _as_json(done: "Done") -> dict[str, Any]:
    told = {"label": str(done.label), "messages": list(map(str, done.log))}
    return done.result | told | {"touched": sorted(done.touched.ids)}
