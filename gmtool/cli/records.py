"""`list` and `show`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from gmtool.cli import campaigns
from gmtool.cli.invocation import (
    CampaignOption,
    JsonOption,
    LibraryOption,
    Target,
    open_target,
    open_workspace,
)
from gmtool.cli.output import Output, print_json
from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg
from gmtool.core.names import slug
from gmtool.core.records import Record
from gmtool.core.translation import later

commands = typer.Typer()

Kind = Annotated[
    str,
    typer.Argument(
        metavar="KIND", help=later("Such as campaigns, characters, adversaries or encounters.")
    ),
]

_CAMPAIGNS = ("campaign", "campaigns", "campana", "campanas")


@dataclass(frozen=True)
class Presenter:
    """How one kind looks in the terminal. A game lists its own in `cli.PRESENTERS`."""

    kind: type[Record]
    headings: tuple[str, ...]
    row: Callable[[Any], Sequence[Argument]]
    show: Callable[[View, Any, Output], None] | None = None


@commands.command("list", help=later("List the records of a kind."))
def list_records(
    context: typer.Context,
    kind: Kind,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    deleted: Annotated[
        bool, typer.Option("--deleted", help=later("List the deleted campaigns."))
    ] = False,
    json: JsonOption = False,
) -> None:
    if slug(kind) in _CAMPAIGNS:
        with open_workspace(context) as workspace:
            found = workspace.campaigns.all(deleted=deleted)
        if json:
            print_json([campaigns.as_json(one) for one in found])
        else:
            campaigns.print_campaigns(found)
        return

    with open_target(context, campaign, library) as target:
        record_kind = target.view.system.kind(kind)
        records = target.view.all(record_kind)
        if json:
            print_json(described(target.view, records))
        else:
            _table(target, record_kind, records)


@commands.command(help=later("Show one record."))
def show(
    context: typer.Context,
    kind: Kind,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    if slug(kind) in _CAMPAIGNS:
        with open_workspace(context) as workspace:
            found = workspace.campaigns.find(name)
        if json:
            print_json(campaigns.as_json(found))
        else:
            campaigns.print_campaigns([found])
        return

    with open_target(context, campaign, library) as target:
        show_record(target, target.view.find_anywhere(target.view.system.kind(kind), name), json)


def show_record(target: Target, record: Record, json: bool) -> None:
    presenter = _presenter(target.view, type(record))
    if json:
        print_json(described(target.view, [record])[0])
    elif presenter.show:
        presenter.show(target.view, record, target.output)
    else:
        _table(target, type(record), [record])


def described(view: View, records: Sequence[Record]) -> list[dict[str, Any]]:
    describe = view.system.describe
    return describe(view, records) if describe else [record.plain() for record in records]


def _presenter(view: View, kind: type[Record]) -> Presenter:
    presenters: Sequence[Presenter] = view.system.part("cli", "PRESENTERS")
    return next(
        (one for one in presenters if one.kind is kind), Presenter(kind, (), lambda record: ())
    )


def _table(target: Target, kind: type[Record], records: Sequence[Record]) -> None:
    presenter = _presenter(target.view, kind)
    headings = (msg("Name"), *map(msg, presenter.headings))
    target.output.table(headings, ((record.name, *presenter.row(record)) for record in records))
