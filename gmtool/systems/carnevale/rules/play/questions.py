"""What abilities ask of the referee between rolls, and what they remind of."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtool.core.messages import msg
from gmtool.systems.carnevale.rules.abilities.known import Reading
from gmtool.systems.carnevale.rules.abilities.uses import Effect
from gmtool.systems.carnevale.rules.abilities.vocabulary import Do, When
from gmtool.systems.carnevale.rules.characters import Character, Counter, Until
from gmtool.systems.carnevale.rules.games import Cause, Phase
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.character_actions import provoked
from gmtool.systems.carnevale.rules.play.contacts import set_in_contact, touching
from gmtool.systems.carnevale.rules.play.openings import unsettled, with_one_settled
from gmtool.systems.carnevale.rules.play.points import given_counter, regain
from gmtool.systems.carnevale.rules.play.rounds import why_over
from gmtool.systems.carnevale.rules.profiles import Point, Stat


class Question(NamedTuple):
    """An ability that applies if the referee says yes."""

    who: Character
    effect: Effect
    other: Character | None = None
    """The friend in sight, or the enemy who charged."""


def questions(board: Board) -> list[Question]:
    """Those that are open now. Playing on is the answer no."""
    found = list(_for_bodyguards(board))
    for effect in unsettled(board, Do.WILL, Do.FOLLOW):
        who = board.characters[effect.owner]
        if effect.rule.do is Do.WILL:
            found.append(Question(who, effect))
        else:
            found += (Question(who, effect, friend) for friend in _companions(board, who, effect))
    return found


def answered(board: Board, question: Question) -> Board:
    who, effect, other = question
    line = msg("**{name}**: {what}", name=board.name_of(who), what=effect.ability.label)
    board = board.tell(line)
    if effect.rule.do is Do.INTERCEPT and other:
        board = set_in_contact(board, who, other, in_contact=True)
        return provoked(board, who, other, Cause.CHARGE)

    board = regain(with_one_settled(board, effect), who, Point.WILL, effect.amount)
    if other and (change := other.profile.mind - who.profile.mind):
        name = effect.ability.known.name.en
        counter = Counter(text=name, stat=Stat.MIND, amount=change, until=Until.START)
        board = given_counter(board, who, counter)
    return board


def reminders(board: Board) -> dict[Reading, list[Character]]:
    """The abilities that are played on the table and matter now, with who has each."""
    game, standing = board.game, [who for who in board.characters.values() if not who.is_out]
    if actor := board.actor:
        moment, standing = When.MOVE, [] if board.opportunity else [actor]
    elif game.phase is Phase.SET_UP:
        moment = When.DEPLOYMENT
    elif game.phase is Phase.END_OF_ROUND and why_over(board):
        moment = When.SCORING
    else:
        return {}

    found: dict[Reading, list[Character]] = {}
    for who in standing:
        for effect in who.effects(moment).doing(None):
            found.setdefault(effect.ability, []).append(who)
    return found


def _companions(board: Board, who: Character, effect: Effect) -> list[Character]:
    """One friend for each Mind that it could take, the best first."""
    friends = (friend for friend in board.standing(who.player) if friend.id != who.id)
    names = effect.ability.about
    by_mind = {
        friend.profile.mind: friend for friend in friends if not names or friend.is_called(names)
    }
    return [by_mind[mind] for mind in sorted(by_mind, reverse=True)]


def _for_bodyguards(board: Board) -> Iterator[Question]:
    waiting = board.opportunity
    if waiting is None or waiting.cause is not Cause.CHARGE:
        return

    charger, charged = board.characters[waiting.attacker], board.characters[waiting.target]
    for who in board.standing(charged.player):
        for effect in who.effects(When.FRIEND_CHARGED).doing(Do.INTERCEPT):
            is_guarded = not effect.ability.about or charged.is_called(effect.ability.about)
            if is_guarded and who.id != charged.id and not touching(board, who):
                yield Question(who, effect, charger)
