"""The `encounter` commands. Each performs one action, and then shows the fight."""

import re
import sys
from collections.abc import Mapping
from typing import Annotated

import typer

from gmtool.cli.invocation import (
    TAKES_NUMBERS,
    CampaignOption,
    ForceOption,
    JsonOption,
    SeedOption,
    open_target,
)
from gmtool.cli.output import print_json
from gmtool.cli.records import show_record
from gmtool.core.messages import msg
from gmtool.core.posts import PostFormat
from gmtool.core.refusals import Refused
from gmtool.core.translation import later, tr
from gmtool.systems.narrative.cli.forecast import forecast
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.initiative import Ready, asks_who_attacks
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.profiles.minions import LARGEST_GROUP
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text.posts import post
from gmtool.systems.narrative.text.ready_pools import pools_as_json

commands = typer.Typer()
group = typer.Typer(no_args_is_help=True)
commands.add_typer(group, name="encounter", help=later("Prepare and run narrative dice fights."))
group.command(help=later("Play a fight many times, and tell how it tends to go."))(forecast)

EncounterName = Annotated[str, typer.Argument(metavar="ENCOUNTER")]
TargetName = Annotated[str, typer.Argument(metavar="TARGET")]
Amount = Annotated[int, typer.Argument(metavar="AMOUNT")]
Party = Annotated[bool, typer.Option("--party", help=later("Add every character."))]
Foes = Annotated[
    list[str] | None,
    typer.Option(
        "--add",
        metavar="ADVERSARY[:COUNT]",
        help=later("A foe. COUNT is a minion group’s size, or else the number of copies."),
    ),
]
Allies = Annotated[
    list[str] | None,
    typer.Option(
        "--ally", metavar="ADVERSARY[:COUNT]", help=later("The same, on the party’s side.")
    ),
]
Vehicles = Annotated[
    list[str] | None,
    typer.Option(
        "--vehicle",
        metavar="NAME[:COUNT]",
        help=later("A foe’s vehicle, with a crew. Several small ones are one group."),
    ),
]
PartyVehicles = Annotated[
    list[str] | None,
    typer.Option("--party-vehicle", metavar="NAME", help=later("A vehicle of the party’s.")),
]
Strain = Annotated[bool, typer.Option("--strain", help=later("Strain instead of wounds."))]


@group.command(help=later("Prepare a fight or a social encounter."))
def new(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    party: Party = False,
    add: Foes = None,
    ally: Allies = None,
    vehicle: Vehicles = None,
    party_vehicle: PartyVehicles = None,
    social: Annotated[bool, typer.Option("--social", help=later("Talk, and not a fight."))] = False,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(
        context,
        "encounter.new",
        {
            "name": name,
            "social": social,
            **_joining(party, add, ally),
            **_craft(vehicle, party_vehicle),
        },
    )


@group.command("add", help=later("Add to a fight, even a running one."))
def reinforce(
    context: typer.Context,
    encounter: EncounterName,
    party: Party = False,
    add: Foes = None,
    ally: Allies = None,
    vehicle: Vehicles = None,
    party_vehicle: PartyVehicles = None,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    _perform(
        context,
        "encounter.add",
        {"encounter": encounter, **_joining(party, add, ally), **_craft(vehicle, party_vehicle)},
    )


@group.command(help=later("Deal one hit."), context_settings=TAKES_NUMBERS)
def damage(
    context: typer.Context,
    encounter: EncounterName,
    target: TargetName,
    amount: Amount,
    pierce: Annotated[int, typer.Option(help=later("Ignore this much soak."))] = 0,
    no_soak: Annotated[bool, typer.Option("--no-soak", help=later("Ignore all soak."))] = False,
    strain: Strain = False,
    seed: SeedOption = None,
    ranged: Annotated[
        bool, typer.Option("--ranged", help=later("Use ranged soak, where it differs."))
    ] = False,
    personal: Annotated[
        bool, typer.Option("--personal", help=later("A hit on a vehicle is on the personal scale."))
    ] = False,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    hit = {
        "amount": amount,
        "pierce": pierce,
        "no_soak": no_soak,
        "strain": strain,
        "ranged": ranged,
    } | ({"personal": True} if personal else {})
    _perform(context, "encounter.damage", {"encounter": encounter, "target": target, **hit})


@group.command(help=later("Heal wounds, or recover strain."), context_settings=TAKES_NUMBERS)
def heal(
    context: typer.Context,
    encounter: EncounterName,
    target: TargetName,
    amount: Amount,
    strain: Strain = False,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    track = "strain" if strain else "wounds"
    _perform(context, "encounter.heal", {"encounter": encounter, "target": target, track: amount})


@group.command(help=later("Settle initiative and open the first round."))
def start(
    context: typer.Context,
    encounter: EncounterName,
    ready: Annotated[
        Ready | None,
        typer.Option(help=later("Who sees it coming, and so rolls Cool instead of Vigilance.")),
    ] = None,
    attackers: Annotated[
        Side | None,
        typer.Option(help=later("Who starts the fight, and so goes first in blocks.")),
    ] = None,
    roll: Annotated[
        bool,
        typer.Option(
            "--roll", help=later("Roll for which block goes first, or for turns in talk.")
        ),
    ] = False,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    if not (ready or attackers or json) and sys.stdout.isatty() and sys.stdin.isatty():
        attackers = _asked_who_attacks(context, encounter)
    args = {"encounter": encounter, "ready": ready, "attackers": attackers, "roll": roll}
    _perform(context, "encounter.start", args)


@group.command("next", help=later("Go on to the next turn."))
def next_turn(
    context: typer.Context,
    encounter: EncounterName,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(context, "encounter.next", {"encounter": encounter})


@group.command(help=later("End a fight."))
def end(
    context: typer.Context,
    encounter: EncounterName,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(context, "encounter.end", {"encounter": encounter})


@group.command("critical", help=later("Inflict a critical injury."))
def critical(
    context: typer.Context,
    encounter: EncounterName,
    target: TargetName,
    roll: Annotated[int | None, typer.Option(help=later("The d100, before modifiers."))] = None,
    seed: SeedOption = None,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(
        context, "encounter.critical", {"encounter": encounter, "target": target, "roll": roll}
    )


@group.command("hide", help=later("Hide a combatant from the players."))
def hide(
    context: typer.Context,
    encounter: EncounterName,
    target: TargetName,
    reveal: Annotated[bool, typer.Option("--reveal", help=later("Reveal it instead."))] = False,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(
        context, "encounter.hide", {"encounter": encounter, "target": target, "hidden": not reveal}
    )


@group.command("rehearse", help=later("Copy a fight, to play it on copies of the party."))
def rehearse(
    context: typer.Context,
    encounter: EncounterName,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(context, "encounter.rehearse", {"encounter": encounter})


@group.command("reset", help=later("Put a fight back to its start, and take back what it did."))
def reset(
    context: typer.Context,
    encounter: EncounterName,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    _perform(context, "encounter.reset", {"encounter": encounter})


@group.command(
    "post", help=later("Print a forum post of a fight or, with none, of the checks outside one.")
)
def write_post(
    context: typer.Context,
    encounter: Annotated[str | None, typer.Argument(metavar="[ENCOUNTER]")] = None,
    chosen: Annotated[
        PostFormat,
        typer.Option("--format", case_sensitive=False, help=later("The forum’s markup.")),
    ] = PostFormat.TEXT,
    mark: Annotated[bool, typer.Option("--mark", help=later("Record it as posted."))] = False,
    campaign: CampaignOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    with open_target(context, campaign) as target:
        fight = ResolvedEncounter.named(target.view, encounter)
        seen = players_view(fight)
        text = post(seen, chosen)
        if mark:
            target.perform("encounter.posted", {"encounter": fight.encounter.id})

    if json:
        print_json({"format": chosen.value, "text": text, "pools": pools_as_json(seen.pools())})
    else:
        print(text, end="")


def _asked_who_attacks(context: typer.Context, encounter: str) -> Side | None:
    with open_target(context, context.params["campaign"]) as target:
        fight = ResolvedEncounter.of(target.view, target.view.find(Encounter, encounter))
    if fight.has_turns or not asks_who_attacks(fight):
        return None

    sides = {"1": Side.PARTY, "2": Side.FOES}
    while (answer := typer.prompt(tr("Who attacks? 1 the party, 2 the foes"), "1")) not in sides:
        pass
    return sides[answer]


def _joining(party: bool, foes: list[str] | None, allies: list[str] | None) -> dict[str, object]:
    sides = ((Side.FOES, foes), (Side.PARTY, allies))
    recruits = [
        _counted("adversary", text) | {"side": side}
        for side, texts in sides
        for text in texts or ()
    ]
    return {"party": party, "adversaries": recruits}


def _craft(foes: list[str] | None, own: list[str] | None) -> dict[str, object]:
    theirs = (_counted("vehicle", text) for text in foes or ())
    ours = ({"vehicle": name, "is_the_partys": True} for name in own or ())
    return {"vehicles": [*ours, *theirs]}


def _counted(key: str, text: str) -> dict[str, object]:
    """Parses `NAME[:COUNT]`. A name may hold colons, so only a final number is a count."""
    name, colon, count = text.rpartition(":")
    if colon and re.fullmatch(r"\s*[+-]?[0-9]+\s*", count):
        if len(count) > 9 or not 1 <= int(count) <= LARGEST_GROUP:
            raise Refused(
                msg("“{text}”: the count must be from 1 to {most}.", text=text, most=LARGEST_GROUP)
            )
        return {key: name.strip(), "count": int(count)}
    return {key: text}


def _perform(context: typer.Context, action: str, args: Mapping[str, object]) -> None:
    """Performs an action with the shared command-line options, and shows the encounter."""
    shared = context.params
    with open_target(context, shared["campaign"]) as target:
        done = target.perform(action, args, force=shared["force"], seed=shared.get("seed"))
        if not shared["json"]:
            target.output.say(*done.log)
        show_record(target, target.view.find(Encounter, done.result["id"]), shared["json"])
