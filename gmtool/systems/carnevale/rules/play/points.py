"""Spending and losing points, and gaining and losing counters."""

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.systems.carnevale.rules.abilities.vocabulary import Do
from gmtool.systems.carnevale.rules.characters import (
    MOST_UNDERWATER,
    Character,
    Counter,
    Mark,
    Until,
)
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.profiles import Point


def spend(board: Board, who: Character, point: Point, amount: int) -> Board:
    who = board.characters[who.id]
    if point is Point.WILL and who.state.will < amount <= who.will_to_spend:
        line = msg("**{name}** spends Life as Will.", name=board.name_of(who))
        board = board.with_characters(who.but(will=0)).tell(line)
        return lose_life(board, who, amount - who.state.will)
    if amount > who.left(point):
        board.forbid(
            msg(
                "A character can spend only the points that it has left: "
                "{name} has {left} {point}, and this takes {amount}.",
                name=who.name,
                left=who.left(point),
                point=point.label,
                amount=amount,
            )
        )
    return board.with_characters(who.changed(point, -amount)) if amount else board


def lose_life(board: Board, who: Character, amount: int) -> Board:
    """Takes Life from a character, with no protection roll. At 0 Life it is out."""
    before = board.characters[who.id]
    after, name = before.changed(Point.LIFE, -amount), board.name_of(before)
    if not amount:
        return board.tell(msg("**{name}** is unhurt.", name=name))
    if not after.is_out:
        return board.with_characters(after).tell(
            msg(
                "**{name}** loses **{amount} Life**, and has {left} left.",
                name=name,
                amount=amount,
                left=after.state.life,
            )
        )

    board = excused(board.with_characters(after), after)
    return board.tell(
        msg("**{name}** loses **{amount} Life**, and is **out**.", name=name, amount=amount)
    )


def regain(board: Board, who: Character, point: Point, amount: int) -> Board:
    """Gives points back through an ability or a spell, as far as their starting value."""
    who = board.characters[who.id]
    gain = min(amount, who.profile.figure(point) - who.left(point))
    return adjust(board, who, point, gain) if gain > 0 and not who.is_out else board


def stunned(board: Board, who: Character, *, briefly: bool = False) -> Board:
    """Stuns a character that is still in the game, unless it is immune.

    A brief stun ends with the activation in which it came, and not with the next.
    """
    who = board.characters[who.id]
    if who.can(Do.NO_STUN):
        return board.tell(msg("**{name}** cannot be stunned.", name=board.name_of(who)))
    if who.is_out:
        return board

    board = marked(board, who, Mark.STUNNED)
    *others, stun = board.characters[who.id].state.counters
    counters = (*others, stun.but(is_fresh=stun.is_fresh and not briefly))
    return board.with_characters(who.but(counters=counters))


def excused(board: Board, *gone: Character) -> Board:
    """Drops the waiting actions and attacks that involve characters who have left the game."""
    game, ids = board.game, {character.id for character in gone}
    waiting = tuple(
        opportunity
        for opportunity in game.opportunities
        if ids.isdisjoint((opportunity.attacker, opportunity.target))
    )
    return board.but(
        opportunities=waiting, interrupter="" if game.interrupter in ids else game.interrupter
    )


def adjust(board: Board, who: Character, point: Point, by: int) -> Board:
    """Changes a point by hand. Going above its starting value needs the referee to overrule."""
    name = board.name_of(who)
    if by < 0 and point is Point.LIFE:
        if who.is_out:
            raise Refused(msg("{name} is out of the game.", name=name))
        return lose_life(board, who, -by)

    if by < 0:
        board = spend(board, who, point, -by)
        left = board.characters[who.id].left(point)
        return board.tell(
            msg(
                "**{name}** spends {amount} {point}, and has {left} left.",
                name=name,
                amount=-by,
                point=point.label,
                left=left,
            )
        )

    after = who.changed(point, by)
    if after.left(point) > who.profile.figure(point):
        board.forbid(
            msg(
                "{name} began with {most} {point}, and only an ability gives more.",
                name=name,
                most=who.profile.figure(point),
                point=point.label,
            )
        )
    return board.with_characters(after).tell(
        msg(
            "**{name}** regains {amount} {point}, and has {left}.",
            name=name,
            amount=by,
            point=point.label,
            left=after.left(point),
        )
    )


def marked(board: Board, who: Character, mark: Mark, count: int = 1) -> Board:
    """Sets how many of a standard counter a character has. A new stun restarts its duration."""
    who = board.characters[who.id]
    most = MOST_UNDERWATER if mark is Mark.UNDERWATER else 1
    if count > most:
        board.forbid(
            msg(
                "A character has at most {most} of the counter “{counter}”.",
                most=most,
                counter=mark.label,
            )
        )

    gone = (mark, Mark.UNDERWATER) if mark is Mark.IN_WATER and not count else (mark,)
    board = board.with_characters(who.without(lambda counter: counter.mark in gone))
    for _ in range(count):
        until = Until.ACTIVATION if mark is Mark.STUNNED else Until.REMOVED
        board = with_counter(board, who, Counter(mark=mark, until=until))

    label = series((mark.label, f"×{count}" if count > 1 else None), " ")
    board = board.tell(gained(board, who, label) if count else lost(board, who, label))
    has_entered_water = board.characters[who.id].is_in_water and not who.is_in_water
    return stunned(board, who, briefly=True) if has_entered_water and who.can(Do.SINK) else board


def with_counter(board: Board, who: Character, counter: Counter) -> Board:
    who = board.characters[who.id]
    is_active = board.active is not None and board.active.id == who.id
    counter = counter.but(is_fresh=is_active and counter.until is Until.ACTIVATION)
    return board.with_characters(who.but(counters=(*who.state.counters, counter)))


def given_counter(board: Board, who: Character, counter: Counter) -> Board:
    """Gives a character a counter, and says so in the log."""
    return with_counter(board, who, counter).tell(gained(board, who, counter.label))


def expired(board: Board, who: Character, until: Until) -> Board:
    """Removes a character's counters that last `until` this moment."""
    who = board.characters[who.id]
    is_sunk = who.is_in_water and who.can(Do.SINK)
    ending = [
        counter
        for counter in who.state.counters
        if counter.until is until
        and not (counter.is_fresh or (is_sunk and counter.mark is Mark.STUNNED))
    ]
    kept = tuple(
        counter.but(is_fresh=False) for counter in who.state.counters if counter not in ending
    )
    if kept == who.state.counters:
        return board
    return board.with_characters(who.but(counters=kept)).tell(
        *(lost(board, who, counter.label) for counter in ending)
    )


def expired_at_the_start(board: Board, starter: Character) -> Board:
    """Removes the counters, on anybody, that last until a character's activation starts."""
    for who in board.characters.values():
        ending = [
            counter
            for counter in who.state.counters
            if counter.until is Until.START and (counter.by or who.id) == starter.id
        ]
        if ending:
            board = board.with_characters(who.without(ending.__contains__))
            board = board.tell(*(lost(board, who, counter.label) for counter in ending))
    return board


def gained(board: Board, who: Character, counter: Argument) -> Message:
    return msg("**{name}** gains “{counter}”.", name=board.name_of(who), counter=counter)


def lost(board: Board, who: Character, counter: Argument) -> Message:
    return msg("“{counter}” ends for **{name}**.", name=board.name_of(who), counter=counter)
