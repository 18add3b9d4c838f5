"""Drawing, swapping and scoring agendas.

The log never names a secret agenda before it is scored. Each player draws from a full deck of their
own, so that one hand says nothing about another.
"""

from collections.abc import Sequence

from gmtool.core.messages import Message, msg, nmsg, series
from gmtool.core.names import resolve
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import signed
from gmtool.systems.carnevale.rules.characters import Character, Use
from gmtool.systems.carnevale.rules.games import Agenda, Game, Held, Phase, Player
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.command import use_command


def agenda_of(board: Board, held: Held) -> Agenda:
    return next(agenda for agenda in board.lineup.agendas if agenda.id == held.agenda)


def place_of(board: Board, player: Player, query: str | int) -> int:
    """The index in a hand of an agenda, given by its name or by its number from 1."""
    if isinstance(query, int):
        if not 1 <= query <= len(player.hand):
            raise Refused(
                msg("{gang} has no agenda number {number}.", gang=player.name, number=query)
            )
        return query - 1

    named = [
        Entry(str(place), agenda_of(board, held).name, {}) for place, held in enumerate(player.hand)
    ]
    return int(resolve(query, named, msg("agendas of {gang}", gang=player.name)).id)


def drawn_by(board: Board, player: Player, roller: Roller) -> tuple[Player, Held | None]:
    """Draws one agenda at random. When the deck has run out, the discards are shuffled back."""
    held = {held.agenda for held in player.hand}
    rest = [agenda.id for agenda in board.lineup.agendas if agenda.id not in held]
    pile = [key for key in rest if key not in player.discards]
    if not pile:
        pile, player = rest, player.but(discards=())
    return player, Held(agenda=pile[roller.roll(len(pile)) - 1]) if pile else None


def deal(board: Board, roller: Roller) -> Board:
    for player in board.game.players:
        for _ in range(board.game.agendas):
            player, held = drawn_by(board, player, roller)
            player = player.but(hand=(*player.hand, held)) if held else player
        if player.hand:
            board = board.with_player(player).tell(_draws(board, player, player.hand))
    return board


def may_swap(game: Game) -> bool:
    return (game.round, game.phase) == (1, Phase.INITIATIVE)


def swap(board: Board, commander: Character, query: str | int, roller: Roller) -> Board:
    """Swaps an agenda for 1 Command: only at the start of the game, and once for each agenda."""
    player = board.player(commander.player)
    place = place_of(board, player, query)
    if not may_swap(board.game):
        board.forbid(msg("An agenda can be swapped only at the start of the game."))
    if player.hand[place].is_swapped:
        board.forbid(msg("Each agenda can be swapped only once."))
    if player.hand[place].is_scored:
        raise Refused(msg("That agenda has been scored already."))

    board = use_command(board, commander, Use.SWAP)
    player, new = drawn_by(board, player, roller)
    if new is None:
        raise Refused(msg("The deck has no other agenda to draw."))

    player = player.but(discards=(*player.discards, player.hand[place].agenda))
    return board.with_player(_holding(player, place, new.but(is_swapped=True))).tell(
        msg("**{name}** spends 1 Command to swap an agenda.", name=board.name_of(commander)),
        _draws(board, player, [new]),
    )


def choose(board: Board, player: Player, query: str | int, wanted: str) -> Board:
    """Replaces an agenda in a hand with a named one, as when the players draw real cards."""
    place = place_of(board, player, query)
    deck = board.lineup.agendas
    name = next((agenda.name for agenda in deck if agenda.id == wanted), None)
    if name is None:
        titles = [Entry(name, name, {}) for name in dict.fromkeys(agenda.name for agenda in deck)]
        name = resolve(wanted, titles, msg("agendas")).name

    copies = [agenda.id for agenda in deck if agenda.name == name]
    held = {held.agenda for held in player.hand}
    chosen = next((key for key in copies if key not in held), copies[0])
    if player.hand[place].is_scored:
        raise Refused(msg("That agenda has been scored already."))
    new = player.hand[place].but(agenda=chosen)
    return board.with_player(_holding(player, place, new)).tell(_draws(board, player, [new]))


def score(board: Board, player: Player, query: str | int, roller: Roller) -> Board:
    place = place_of(board, player, query)
    held = player.hand[place]
    if held.is_scored:
        raise Refused(msg("That agenda has been scored already."))

    agenda = agenda_of(board, held)
    player = _holding(player, place, held.but(is_scored=True))
    board = award(board.with_player(player), player, agenda.points, agenda.name)
    if not board.game.redraw:
        return board

    player, new = drawn_by(board, board.player(player.id), roller)
    if new is None:
        return board
    return board.with_player(player.but(hand=(*player.hand, new))).tell(
        _draws(board, player, [new])
    )


def award(board: Board, player: Player, points: int, reason: str = "") -> Board:
    total = player.points + points
    scored = series((msg("{points} VP", points=signed(points)), reason), " · ")
    return board.with_player(player.but(points=total)).tell(
        msg(
            "**{gang}**: {scored}. Total: **{total} VP**.",
            gang=player.name,
            scored=scored,
            total=total,
        )
    )


def _holding(player: Player, place: int, held: Held) -> Player:
    return player.but(hand=(*player.hand[:place], held, *player.hand[place + 1 :]))


def _draws(board: Board, player: Player, cards: Sequence[Held]) -> Message:
    if board.game.secret:
        return nmsg(
            "**{gang}** draws {count} secret agenda.",
            "**{gang}** draws {count} secret agendas.",
            len(cards),
            gang=player.name,
        )
    names = series(agenda_of(board, held).name for held in cards)
    return msg("**{gang}** draws {agendas}.", gang=player.name, agendas=names)
