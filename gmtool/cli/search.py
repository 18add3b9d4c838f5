"""The `search` command."""

from typing import Annotated

import typer

from gmtool.cli.invocation import (
    TAKES_NUMBERS,
    CampaignOption,
    JsonOption,
    LibraryOption,
    open_target,
    without_options,
)
from gmtool.cli.output import print_json
from gmtool.core.messages import msg
from gmtool.core.translation import later
from gmtool.workspace.search import USUAL_LIMIT, kind_line

commands = typer.Typer()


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
    sought = without_options(text)
    with open_target(context, campaign, library) as target:
        found = [
            hit.found
            for hit in target.workspace.search(target.view.campaign.id).find(sought, limit)
        ]

    if json:
        print_json([match._asdict() for match in found])
    elif found:
        kinds = (kind_line(target.view.system, match) for match in found)
        target.output.table(
            (msg("Name"), msg("Kind")), zip((match.name for match in found), kinds, strict=True)
        )
    else:
        target.output.say(msg("Nothing matches."))
