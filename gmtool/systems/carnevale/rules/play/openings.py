"""What happens as a character's activation starts, and what its abilities ask then."""

from gmtool.core.messages import msg, series
from gmtool.core.translation import signed
from gmtool.systems.carnevale.rules.abilities.uses import Effect, Effects
from gmtool.systems.carnevale.rules.abilities.vocabulary import Do, When
from gmtool.systems.carnevale.rules.characters import Character, Counter, Mark, Until
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.points import (
    expired_at_the_start,
    gained,
    given_counter,
    lose_life,
)
from gmtool.systems.carnevale.rules.play.weapons import reloaded
from gmtool.systems.carnevale.rules.profiles import Point, Stat

_LOST_WHEN_STUNNED_IN_WATER = 2


def begin_activation(board: Board, who: Character) -> Board:
    """Applies all that needs no answer or roll. The activation itself is not yet stored."""
    board = expired_at_the_start(board, who)
    who = board.characters[who.id]
    who = reloaded(board, who).but(began_in_water=who.is_in_water)
    board = board.with_characters(who)

    if who.is_in_water and who.count(Mark.STUNNED):
        line = msg("**{name}** is stunned in the water.", name=board.name_of(who))
        board = lose_life(board.tell(line), who, _LOST_WHEN_STUNNED_IN_WATER)

    who = board.characters[who.id]
    effects = Effects() if who.is_out else who.effects(When.START)
    for effect in effects.doing(Do.AP):
        board = board.with_characters(who.changed(Point.ACTION, effect.amount))
        gain = series((signed(effect.amount), Point.ACTION.label), " ")
        board = board.tell(gained(board, who, series((effect.ability.label, gain), ": ")))
    for effect in effects.doing(Do.ATTACK):
        counter = Counter(
            text=effect.ability.known.name.en,
            stat=Stat.ATTACK,
            amount=effect.amount,
            until=Until.ACTIVATION,
        )
        board = given_counter(board, who, counter)
    return board


def unsettled(board: Board, *kinds: Do) -> list[Effect]:
    """The activated character's effects of some kinds that still wait, before its first action."""
    who, activation = board.active, board.game.activation
    if who is None or activation is None or activation.has_acted or who.is_out:
        return []
    effects = who.effects(When.START).doing(*kinds)
    return [effect for effect in effects if effect.id not in activation.settled]


def with_one_settled(board: Board, effect: Effect) -> Board:
    _, activation = board.require_active()
    return board.but(activation=activation.but(settled=(*activation.settled, effect.id)))
