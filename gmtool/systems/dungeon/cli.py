"""The dungeon in the terminal: `dungeon simulate` and `dungeon print`, and how records look."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from fractions import Fraction
from typing import Annotated

import typer

from gmtool.cli.invocation import CampaignOption, JsonOption, SeedOption, open_workspace
from gmtool.cli.output import Output, print_json, progress_bar
from gmtool.cli.printing.options import LowInkOption, OutputOption, PaperOption, save_pdf, tell
from gmtool.cli.records import Presenter
from gmtool.core.actions import View
from gmtool.core.dice import percent
from gmtool.core.messages import Argument, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller
from gmtool.core.translation import later, tr
from gmtool.printing.cards.options import Backs, CardOptions
from gmtool.printing.paper import usual_paper
from gmtool.systems.dungeon.reports import report_cells, report_headings
from gmtool.systems.dungeon.rules.classes import class_card, find_class
from gmtool.systems.dungeon.rules.decks import chosen_decks
from gmtool.systems.dungeon.rules.games import Game, table_of
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.options import options_of
from gmtool.systems.dungeon.rules.play.set_up import MOST_LEVEL, check_party
from gmtool.systems.dungeon.rules.reading import read
from gmtool.systems.dungeon.rules.seeded_dice import MOST_SEED
from gmtool.systems.dungeon.rules.simulator.simulation import (
    MOST_GAMES,
    USUAL_GAMES,
    Trial,
    simulate,
)
from gmtool.systems.dungeon.rules.simulator.strategy import Strategy
from gmtool.systems.dungeon.rules.terms import Score, named, word
from gmtool.systems.dungeon.wording import (
    class_and_level,
    conditions,
    prompt,
    spell_lines,
    status,
    trait_lines,
)

commands = typer.Typer()
group = typer.Typer(no_args_is_help=True)
commands.add_typer(group, name="dungeon", help=later("Simulate or print the dungeon card game."))

RoomsOption = Annotated[str | None, typer.Option(metavar="DECK", help=later("The deck of rooms."))]
EventsOption = Annotated[
    str | None, typer.Option(metavar="DECK", help=later("The deck of events."))
]


@group.command("simulate", help=later("Play many games with one party, and report how it fares."))
def simulate_games(
    context: typer.Context,
    heroes: Annotated[
        str, typer.Option(metavar="warrior,mage,…", help=later("The classes of the party."))
    ],
    games: Annotated[
        int, typer.Option(metavar="N", help=later("How many games to play."))
    ] = USUAL_GAMES,
    seed: SeedOption = None,
    level: Annotated[int, typer.Option(metavar="N", help=later("The dungeon’s level."))] = 1,
    strategy: Annotated[
        Strategy,
        typer.Option(
            case_sensitive=False, help=later("How the party plays: sensibly, or any legal move.")
        ),
    ] = Strategy.SENSIBLE,
    uses: Annotated[
        bool,
        typer.Option(
            "--uses", help=later("Also count how often each ability, spell and choice is taken.")
        ),
    ] = False,
    rooms: RoomsOption = None,
    events: EventsOption = None,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    party = [find_class(name) for name in re.split(r"[\s,;+]+", heroes) if name]
    check_party(party)
    games = _within(games, "--games", MOST_GAMES)
    level = _within(level, "--level", MOST_LEVEL)

    with _dungeon(context, campaign) as view:
        decks, options = chosen_decks(view, rooms, events), options_of(view.campaign)
        source = msg("the shared library") if view.campaign.is_library else view.campaign.name
    cards, warnings = read(*decks)
    tell(warnings)

    seed = RandomRoller().roll(MOST_SEED) if seed is None else seed
    with progress_bar(tr("Simulating")) as progress:
        report = simulate(
            Trial(cards, options, games, seed, level, strategy, uses), party, progress
        )

    if json:
        results = {name: value for name, value in asdict(report).items() if name != "party"}
        results["uses"] = [use._asdict() for use in report.uses]
        print_json({"heroes": party, **results, "seed": seed, "strategy": strategy})
        return
    output = Output()
    output.say(
        msg(
            "With {decks}, from {source}. Seed {seed}.",
            decks=series(deck.name for deck in decks),
            source=source,
            seed=seed,
        ),
        "",
    )
    output.table(report_headings(), [report_cells(report)])
    if report.wins:
        output.say(
            "",
            msg(
                "Heroes who came out with nothing left to raise: {share}.",
                share=percent(Fraction(report.capped)),
            ),
        )
    if report.uses:
        output.say("")
        output.table(
            [msg("Move"), msg("On offer"), msg("Taken")],
            (
                [use.name, use.offered, percent(Fraction(use.taken, use.offered))]
                for use in report.uses
            ),
        )


@group.command("print", help=later("Write the whole game as one PDF, to print and play."))
def print_game(
    context: typer.Context,
    output: OutputOption,
    paper: PaperOption = None,
    backs: Annotated[
        Backs, typer.Option(case_sensitive=False, help=later("How the backs are printed."))
    ] = Backs.LONG_EDGE,
    low_ink: LowInkOption = False,
    rooms: RoomsOption = None,
    events: EventsOption = None,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    from gmtool.systems.dungeon.printing.kit import print_and_play

    options = CardOptions(paper=paper or usual_paper(), backs=backs, low_ink=low_ink)
    with _dungeon(context, campaign) as view, progress_bar(tr("Printing")) as progress:
        decks = chosen_decks(view, rooms, events)
        printed = print_and_play(view, decks, options, progress)
    tell([msg("With {decks}.", decks=series(deck.name for deck in decks))])
    save_pdf(printed, output, json)


@contextmanager
def _dungeon(context: typer.Context, campaign: str | None) -> Iterator[View]:
    """The campaign named, or the only one if it is a dungeon, or else the shared library."""
    with open_workspace(context) as workspace:
        campaigns = workspace.campaigns
        known = campaigns.all() if campaign is None else [campaigns.find(campaign)]
        is_ours = len(known) == 1 and known[0].rule_set == "dungeon"
        if campaign is not None and not is_ours:
            raise Refused(msg("{name} is not a dungeon campaign.", name=known[0].name))
        yield workspace.view(known[0].id if is_ours else campaigns.library("dungeon").id)


def _within(number: int, flag: str, most: int) -> int:
    if not 1 <= number <= most:
        raise Refused(msg("{flag} must be from 1 to {most}.", flag=flag, most=most))
    return number


def _hero_row(hero: Hero) -> list[Argument]:
    state = word("dead") if hero.dead else ""
    return [
        named(hero.hero_class),
        hero.player,
        *(hero.scores[score] for score in Score),
        hero.xp,
        state,
    ]


def _show_hero(view: View, hero: Hero, output: Output) -> None:
    options, card = options_of(view.campaign), class_card(hero.hero_class)
    output.say(
        msg(
            "**{name}**: {what}",
            name=hero.name,
            what=class_and_level(hero.hero_class, hero.scores.level(options)),
        ),
        "",
    )
    output.table(
        [*map(named, Score), word("xp")], [[*(hero.scores[score] for score in Score), hero.xp]]
    )
    output.say("", *trait_lines(card.traits), *spell_lines(card.spells, options))
    output.prose(hero.notes)


def _game_row(game: Game) -> list[Argument]:
    state = game.state
    return [
        status(state.phase, state.turn),
        state.level,
        series(hero.name for hero in state.heroes),
    ]


def _show_game(view: View, game: Game, output: Output) -> None:
    table = table_of(view, game)
    output.say(
        msg("**{name}**: {what}", name=game.name, what=status(game.state.phase, game.state.turn)),
        "",
    )
    output.table(
        [
            msg("Name"),
            word("room"),
            *map(named, (Score.LIFE, Score.DEFENCE, Score.POWER)),
            msg("State"),
        ],
        (
            [
                creature.name,
                table.room_card(creature.room).name,
                creature.life,
                creature.defence,
                creature.power,
                series((*conditions(creature), *map(table.item_name, creature.items))),
            ]
            for creature in table.creatures()
        ),
    )
    output.say("", prompt(table))


COMMANDS = (commands,)
PRESENTERS = (
    Presenter(
        Hero,
        (
            later("Class"),
            later("Player"),
            later("Attack"),
            later("Defence"),
            later("Manoeuvre"),
            later("Life"),
            later("Power"),
            later("XP"),
            later("State"),
        ),
        _hero_row,
        _show_hero,
    ),
    Presenter(Game, (later("State"), later("Level"), later("Heroes")), _game_row, _show_game),
)
