"""The `money` and `stash` commands."""

from typing import Annotated

import typer

from gmtool.cli.invocation import (
    TAKES_NUMBERS,
    CampaignOption,
    ForceOption,
    JsonOption,
    Target,
    open_target,
)
from gmtool.cli.output import print_json
from gmtool.cli.records import described
from gmtool.core.messages import msg, series
from gmtool.core.translation import later, signed
from gmtool.systems.narrative.as_json import money_ledger
from gmtool.systems.narrative.cli.xp import CharacterName, means_the_party
from gmtool.systems.narrative.rules.characters.goods.holdings import holdings_of
from gmtool.systems.narrative.rules.characters.goods.money import money_title, sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import find_owner, stash_of
from gmtool.workspace.workspace import Done

commands = typer.Typer()
group = typer.Typer(no_args_is_help=True)
commands.add_typer(
    group, name="money", help=later("Award money, hand it over, and list its ledger.")
)

Amount = Annotated[int, typer.Argument(metavar="AMOUNT")]


@group.command(
    context_settings=TAKES_NUMBERS,
    help=later("Give money to a character, to “party” or to “stash”."),
)
def award(
    context: typer.Context,
    character: CharacterName,
    amount: Amount,
    reason: Annotated[str, typer.Option(metavar="TEXT", help=later("What it is for."))] = "",
    split: Annotated[bool, typer.Option("--split", help=later("Share the amount out."))] = False,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign) as target:
        who = [] if means_the_party(target.view, character) else [character]
        args = {"amount": amount, "reason": reason, "characters": who, "split": split}
        _report(target, target.perform("money.award", args), json)


@group.command(
    context_settings=TAKES_NUMBERS, help=later("Hand money from a character or “stash” to another.")
)
def give(
    context: typer.Context,
    character: CharacterName,
    to: Annotated[str, typer.Argument(metavar="RECEIVER")],
    amount: Amount,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign) as target:
        args = {"character": character, "to": to, "amount": amount}
        _report(target, target.perform("money.give", args, force=force), json)


@group.command(help=later("List what a character or “stash” has received and paid."))
def ledger(
    context: typer.Context,
    character: CharacterName,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign) as target:
        owner = find_owner(target.view, character)
        if json:
            print_json(money_ledger(owner))
            return

        rows = (
            (str(row.day or ""), row.label, signed(row.amount), row.balance)
            for row in owner.money_statement()
        )
        target.output.table(
            (msg("Date"), "", money_title(target.view.campaign), msg("Money left")), rows
        )


@commands.command(help=later("Show the goods and money that the party shares."))
def stash(
    context: typer.Context, campaign: CampaignOption = None, json: JsonOption = False
) -> None:
    with open_target(context, campaign) as target:
        shared = stash_of(target.view)
        if json:
            print_json(described(target.view, [shared])[0])
            return

        target.output.say(series((money_title(target.view.campaign), shared.credits), ": "), "")
        rows = ((held.name, held.count, held.thing.price or "") for held in holdings_of(shared))
        target.output.table((msg("Name"), msg("Count"), msg("Price")), rows)


def _report(target: Target, done: Done, json: bool) -> None:
    view = target.workspace.view(target.view.campaign.id)
    holders = [find_owner(view, key) for key in done.result["characters"]]
    if json:
        print_json(described(view, holders))
        return

    totals = (
        msg(
            "{name} has {money}.",
            name=owner.label,
            money=sum_of_money(view.campaign, owner.credits),
        )
        for owner in holders
    )
    target.output.say(*done.log, *totals)
