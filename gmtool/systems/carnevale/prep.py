"""What game sessions and the overview need to know of Carnevale."""

from collections.abc import Collection

from gmtool.core.actions import Call, View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.records import Entry, Place
from gmtool.core.translation import later
from gmtool.notes.prep import Account, MemberStatus, Prep
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.actions import set_up
from gmtool.systems.carnevale.rules.games import Game, Phase
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.play.players_view import status
from gmtool.systems.carnevale.rules.play.rounds import result_of
from gmtool.systems.carnevale.rules.standings import Tally, standings


def _under_way(entry: Entry) -> Argument | None:
    summary, phase = entry.summary, Phase(entry.summary["phase"])
    return (
        None
        if phase in (Phase.SET_UP, Phase.FINISHED)
        else status(phase, summary["round"], summary["rounds"])
    )


def _start(entry: Entry) -> Call | None:
    return set_up.start(game=entry.id) if entry.summary["phase"] == Phase.SET_UP else None


def _account(view: View, game: Game, actions: Collection[str]) -> Account | None:
    """A game's entry in a recap: its state and score, and never an agenda."""
    if game.phase is Phase.SET_UP:
        return None

    winners = [player.name for player in game.players if player.id in game.winners]
    state = (
        result_of(winners)
        if game.phase is Phase.FINISHED
        else status(game.phase, game.round, game.rounds)
    )
    told: list[Argument] = [state, wording.score_line(game.as_listed())]
    return Account(told, told, game.name)


def _gangs(view: View) -> list[MemberStatus]:
    tallies = {tally.id: tally for tally in standings(view)}

    def detail(gang: Entry) -> Argument:
        tally = tallies.get(gang.id) or Tally(gang.id, gang.name)
        record = msg(
            "{won} won, {drawn} drawn, {lost} lost",
            won=tally.won,
            drawn=tally.drawn,
            lost=tally.lost,
        )
        return series((gang.summary["player"], record), " · ")

    return [
        MemberStatus(Place(Gang.kind, entry.id), entry.name, "drama-masks", detail(entry))
        for entry in view.entries(Gang)
    ]


PREP = Prep(
    fights=Game,
    under_way=_under_way,
    start=_start,
    account=_account,
    party=_gangs,
    party_title=later("Gangs"),
    rolls=("dice.roll", "dice.throw"),
)
