"""The `serve` command, which shows the players their pages without the window."""

import json as json_text
import sys
from contextlib import suppress
from typing import Annotated

import typer

from gmtool.cli.invocation import CampaignOption, JsonOption, open_target
from gmtool.companion.proposals import SCREEN, USUAL_PORT, Briefing, link, new_token
from gmtool.core.messages import msg
from gmtool.core.translation import later

commands = typer.Typer()


@commands.command(help=later("Serve the players’ pages until interrupted. They only show."))
def serve(
    context: typer.Context,
    campaign: CampaignOption = None,
    host: Annotated[
        str, typer.Option(help=later("This computer’s address on the players’ network."))
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help=later("The port. 0 picks a free one."))
    ] = USUAL_PORT,
    json: JsonOption = False,
) -> None:
    from gmtool.companion.players import Players
    from gmtool.companion.seats import seats_in
    from gmtool.companion.server import Server, listening, run_loop

    with open_target(context, campaign) as target, listening(host, port) as listener:
        seats = seats_in(target.view)
        tokens = {seat.id: new_token() for seat in seats}
        links = [
            {"player": seat.name, "url": link(host, listener.getsockname()[1], tokens[seat.id])}
            for seat in seats
        ]
        if json:
            by_seat = {seat.id: row for seat, row in zip(seats, links, strict=True)}
            screen = by_seat.pop(SCREEN)
            print(json_text.dumps({"links": list(by_seat.values()), "screen": screen["url"]}))
        else:
            target.output.say(
                *(msg("**{name}**: {what}", name=row["player"], what=row["url"]) for row in links),
                msg("This is plain HTTP, for a network that you trust. Ctrl+C stops it."),
            )
        sys.stdout.flush()

        campaign_id = target.view.campaign.id
        players = Players(target.workspace, campaign_id, Briefing(tokens), may_propose=False)
        with suppress(KeyboardInterrupt):
            run_loop(Server(players, listener, host).until_stopped())
