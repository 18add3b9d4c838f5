"""Who activates first in a round."""

from collections.abc import Iterable
from typing import NamedTuple

from gmtool.core.messages import Argument, msg, series
from gmtool.core.refusals import Refused
from gmtool.systems.carnevale.rules import dice
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.dice import MOST_DICE
from gmtool.systems.carnevale.rules.games import Phase, Player
from gmtool.systems.carnevale.rules.options import InitiativeScore
from gmtool.systems.carnevale.rules.play.activations import pass_turn
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.rolls import verdict_in_words
from gmtool.systems.carnevale.rules.throws import Throw, Thrower, drawn, in_words


class Standing(NamedTuple):
    """How an initiative roll ranks: a critical, then the score, then a fumble."""

    tier: int
    score: int = 0


def candidates(board: Board, player_id: str) -> list[Character]:
    """A gang's characters who have Command left to roll, the highest first."""
    able = (character for character in board.standing(player_id) if character.state.command)
    return sorted(able, key=lambda character: -character.state.command)


def rollers(board: Board, chosen: Iterable[Character] = ()) -> dict[str, Character | None]:
    """Who rolls initiative for each gang still in the game, or None if it has no Command left.

    Unless one is `chosen`, it is the character with the most Command.
    """
    picks = {character.player: character for character in chosen}
    for pick in picks.values():
        if pick.is_out or not pick.state.command:
            raise Refused(msg("{name} has no Command left to roll.", name=pick.name))

    found = {}
    for player in board.game.players:
        if gang := board.standing(player.id):
            best = picks.get(player.id) or max(gang, key=lambda character: character.state.command)
            found[player.id] = best if best.state.command else None
    return found


def roll_initiative(board: Board, chosen: Iterable[Character], thrower: Thrower) -> Player:
    """Rolls initiative, with no modifiers, and returns the winner. Tied leaders roll again."""
    everyone = rollers(board, chosen)
    if not everyone:
        raise Refused(msg("No gang has anyone left. End the game."))

    leaders = [key for key, character in everyone.items() if character]
    if leaders:
        for key in (key for key in everyone if key not in leaders):
            thrower.tell(
                msg(
                    "**{gang}** has no Command left, and loses the initiative.",
                    gang=board.player(key).name,
                )
            )
    else:
        leaders = list(everyone)
        thrower.tell(msg("Nobody has any Command left, so each rolls one die."))

    while len(leaders) > 1:
        rolled = {key: _roll(board, board.player(key), everyone[key], thrower) for key in leaders}
        leaders = [key for key, standing in rolled.items() if standing == max(rolled.values())]
        if len(leaders) > 1:
            thrower.tell(
                msg(
                    "A tie: {gangs} roll again.",
                    gangs=series(board.player(key).name for key in leaders),
                )
            )
    return board.player(leaders[0])


def _roll(board: Board, player: Player, character: Character | None, thrower: Thrower) -> Standing:
    if character is None:
        faces = thrower.throw(Throw(player.name, 1))
        thrower.tell(msg("{roll}: {dice}", roll=player.name, dice=drawn(faces, has_destiny=False)))
        return Standing(1, faces[0])

    count = min(character.state.command, MOST_DICE)
    faces = thrower.throw(Throw(f"{player.name} · {character.name}", count))
    result, aces = dice.read(faces), [face for face in faces if dice.is_ace(face)]

    said: Argument
    if result.critical or result.fumble:
        standing, said = Standing(2 * result.critical), verdict_in_words(result)
    elif board.options.initiative_score is InitiativeScore.ACES:
        standing, said = Standing(1, len(aces)), in_words(result)
    else:
        added = " + ".join(map(str, aces)) if len(aces) > 1 else None
        standing, said = Standing(1, sum(aces)), series((added, sum(aces)), " = ")

    thrower.tell(msg("{roll}: {dice} → {result}", roll=player.name, dice=drawn(faces), result=said))
    return standing


def take_initiative(board: Board, winner: Player) -> Board:
    board = board.tell(msg("**{gang}** takes the initiative.", gang=winner.name))
    return pass_turn(board.but(phase=Phase.ACTIVATIONS), winner.id, skip=0)
