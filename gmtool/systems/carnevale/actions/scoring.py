"""Victory points, the end of a round and of a game, and the forum post."""

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg
from gmtool.core.posts import PostFormat
from gmtool.core.roller import Roller
from gmtool.core.translation import later, signed
from gmtool.systems.carnevale.actions.playing import OnPlayer, in_play, outcome
from gmtool.systems.carnevale.post import post
from gmtool.systems.carnevale.rules.games import Game, Phase
from gmtool.systems.carnevale.rules.play import agendas, rounds
from gmtool.systems.carnevale.rules.play.attempts import InGame
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.players_view import as_posted, players_view
from gmtool.systems.carnevale.rules.profiles import Line, Modifier


class ScoreAgenda(OnPlayer):
    """Arguments for scoring an agenda, given by its name or its number in the hand."""

    agenda: int | str


class Award(OnPlayer):
    """Arguments for giving a gang victory points, or taking some away."""

    points: Modifier = 1
    reason: Line = ""


class Finish(InGame):
    """Arguments for ending a game."""

    winners: tuple[str, ...] = ()
    """By default, whoever is ahead. More than one means a draw."""


class Post(InGame):
    """Arguments for writing a game as a forum post."""

    format: PostFormat = PostFormat.BBCODE


@action("game.score", later("Scores one of a gang’s agendas."))
def score(view: View, args: ScoreAgenda, roller: Roller) -> Outcome:
    board = in_play(view, args)
    player = board.player(args.gang)
    return outcome(
        agendas.score(board, player, args.agenda, roller),
        msg("{gang} scores an agenda", gang=player.name),
    )


@action("game.award", later("Gives a gang victory points, or takes some away."))
def award(view: View, args: Award, roller: Roller) -> Outcome:
    board = in_play(view, args)
    player = board.player(args.gang)
    label = msg(
        "{name}: {deed}", name=player.name, deed=msg("{points} VP", points=signed(args.points))
    )
    return outcome(agendas.award(board, player, args.points, args.reason), label)


@action("game.end_round", later("Checks for victory, and otherwise begins the next round."))
def end_round(view: View, args: InGame, roller: Roller) -> Outcome:
    board = in_play(view, args)
    return outcome(rounds.close_round(board), msg("end round {round}", round=board.game.round))


@action("game.finish", later("Ends a game now, with whoever is ahead or with the winners named."))
def finish(view: View, args: Finish, roller: Roller) -> Outcome:
    board = Board.named(view, args.game)
    if board.game.phase is Phase.SET_UP:
        board.require_play()
    named = {player.id: player for player in map(board.player, args.winners)}
    return outcome(
        rounds.finish(board, list(named.values()) or rounds.ahead(board)), msg("end the game")
    )


@action("game.reopen", later("Lets a finished game go on."))
def reopen(view: View, args: InGame, roller: Roller) -> Outcome:
    return outcome(rounds.reopen(Board.named(view, args.game)), msg("reopen the game"))


@action("game.concede", later("Takes a gang out of a game."))
def concede(view: View, args: OnPlayer, roller: Roller) -> Outcome:
    board = in_play(view, args)
    player = board.player(args.gang)
    return outcome(rounds.concede(board, player), msg("{gang} concedes", gang=player.name))


@action("game.post", later("Gives the game as a forum post, and marks it as posted."))
def mark_posted(view: View, args: Post, roller: Roller) -> Outcome:
    board = Board.named(view, args.game)
    text = post(players_view(board), args.format)
    game = view.find(Game, board.game.id).but(posted=as_posted(board))
    return Outcome(msg("the forum post"), put=(game,), result={"post": text})
