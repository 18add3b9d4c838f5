"""Spending Command during play. Its fourth use, swapping an agenda, is in `agendas.py`."""

from collections.abc import Sequence

from gmtool.core.messages import msg, series
from gmtool.core.refusals import Refused
from gmtool.core.translation import signed
from gmtool.systems.carnevale.rules.characters import Character, Counter, Until, Use
from gmtool.systems.carnevale.rules.command_effects import CommandEffect
from gmtool.systems.carnevale.rules.play.activations import MOST_AP, require_standing
from gmtool.systems.carnevale.rules.play.board import Board
from gmtool.systems.carnevale.rules.play.points import (
    adjust,
    gained,
    given_counter,
    regain,
    spend,
    with_counter,
)
from gmtool.systems.carnevale.rules.play.targets import check_targets
from gmtool.systems.carnevale.rules.profiles import CommandAbility, Point
from gmtool.systems.carnevale.rules.terms import means, word


def use_command(board: Board, commander: Character, use: Use, points: int = 1) -> Board:
    """Spends Command on one use. Each character can make each use once a round."""
    require_standing(board, commander)
    if use in commander.state.uses:
        board.forbid(
            msg(
                "Each character can use Command in each way only once a round, "
                "and {name} has already used it for {use}.",
                name=commander.name,
                use=use.label,
            )
        )

    board = spend(board, commander, Point.COMMAND, points)
    commander = board.characters[commander.id]
    return board.with_characters(commander.but(uses=(*commander.state.uses, use)))


def commanders(board: Board, friend: Character, use: Use) -> list[Character]:
    """Who could spend Command on a friend: first those still allowed to, by Command left."""
    gang = (
        character
        for character in board.standing(friend.player)
        if character.profile.command or character.state.command
    )
    able = [character for character in gang if use is not Use.EXTRA_AP or character.id != friend.id]
    return sorted(
        able,
        key=lambda character: (
            use in character.state.uses or not character.state.command,
            -character.state.command,
        ),
    )


def lend_ap(board: Board, commander: Character, points: int, *, in_sight: bool) -> Board:
    """Gives the activated character 1 AP for each Command spent, before its first action."""
    who, activation = board.require_active()
    if commander.id == who.id:
        board.forbid(
            msg(
                "Extra AP come from the Command of another friendly character, "
                "never from one’s own."
            )
        )
    _check_friend(board, commander, who, in_sight=in_sight)
    if activation.has_acted:
        board.forbid(
            msg("Extra AP are gained only at the start of an activation, before any action.")
        )
    if activation.spent + who.state.action + points > MOST_AP:
        board.forbid(msg("A character never uses more than 3 AP in one activation."))

    board = use_command(board, commander, Use.EXTRA_AP, points)
    board = board.with_characters(board.characters[who.id].changed(Point.ACTION, points))
    return board.tell(
        msg(
            "**{name}** spends {points} Command: **{friend}** gains {points} AP.",
            name=board.name_of(commander),
            points=points,
            friend=board.name_of(who),
        )
    )


def interrupt(board: Board, commander: Character, friend: Character, *, in_sight: bool) -> Board:
    """Grants one action at 0 AP, to a friend or to the commander itself."""
    require_standing(board, friend)
    _check_friend(board, commander, friend, in_sight=in_sight)
    if board.game.interrupter and (waiting := board.what_is_waiting()):
        raise Refused(waiting)
    if not board.game.is_after_action:
        board.forbid(
            msg(
                "An action out of sequence comes after somebody has completed an action, "
                "and before any attack of opportunity."
            )
        )

    board = use_command(board, commander, Use.OUT_OF_SEQUENCE).but(interrupter=friend.id, gift=None)
    return board.tell(
        msg(
            "**{name}** spends 1 Command: **{friend}** acts out of sequence.",
            name=board.name_of(commander),
            friend=board.name_of(friend),
        )
    )


def commands_of(board: Board, who: Character) -> list[CommandAbility]:
    """A character's command abilities at their cost to it. A boat or its crew adds Cast Off."""
    own = list(who.profile.command_abilities)
    has_a_boat = any(
        means(item.name, "boat") for item in board.lineup.equipment.get(who.player, ())
    )
    is_listed = any(means(ability.name, "cast_off") for ability in own)
    if ("boat_crew" in who.abilities or has_a_boat) and not is_listed:
        own.append(unlisted_command(who, str(word("cast_off"))))
    return [_priced(who, ability) for ability in own]


def unlisted_command(who: Character, name: str) -> CommandAbility:
    """A command ability that is known only by its name."""
    if not means(name, "cast_off"):
        return CommandAbility(name=name)

    inches = 18 if "boat_crew" in who.abilities else 12
    text = str(msg("The boat moves up to {inches}″, with all aboard.", inches=inches))
    return _priced(who, CommandAbility(name=name, cost=2, text=text))


def _priced(who: Character, ability: CommandAbility) -> CommandAbility:
    is_cheaper = means(ability.name, "cast_off") and "boat_crew" in who.abilities
    return ability.but(cost=min(1, ability.cost)) if is_cheaper else ability


def affected(board: Board, who: Character, name: str, effect: CommandEffect) -> Board:
    """Applies a command ability's effect to one character."""
    who = board.characters[who.id]
    if effect.lasts:
        counter = effect.counter(name)
        board = given_counter(board, who, counter)

    who, point = board.characters[who.id], effect.point
    if point is None or not effect.points:
        return board
    if effect.points < 0:
        taken = min(-effect.points, who.left(point))
        return adjust(board, who, point, -taken) if taken else board
    if point is Point.ACTION:
        gain = series((signed(effect.points), point.label), " ")
        return board.with_characters(who.changed(point, effect.points)).tell(
            gained(board, who, gain)
        )
    return regain(board, who, point, effect.points)


def use_ability(
    board: Board,
    commander: Character,
    ability: CommandAbility,
    effect: CommandEffect,
    targets: Sequence[Character],
) -> Board:
    """Uses a command ability on some characters.

    An aura stays on its user as a counter until the round ends.
    """
    if board.game.interrupter and (waiting := board.what_is_waiting()):
        board.forbid(waiting)

    activation = board.game.activation
    if activation is None or activation.character != commander.id:
        board.forbid(
            msg(
                "A command ability is used during the character’s own activation: at its start, "
                "or after an action."
            )
        )
    else:
        if activation.has_commanded:
            board.forbid(msg("A character uses only one command ability in an activation."))
        board = board.but(activation=activation.but(has_commanded=True))

    board = use_command(board, commander, Use.ABILITY, ability.cost)
    check_targets(board, commander, ability.name, effect.whom, targets)
    if ability.aura and not (effect.lasts and commander in targets):
        board = with_counter(board, commander, Counter(text=ability.name, until=Until.ROUND))
    board = board.tell(
        msg(
            "**{name}** spends {points} Command on **{ability}**.",
            points=ability.cost,
            name=board.name_of(commander),
            ability=ability.name,
        )
    )
    if ability.text and not targets:
        board = board.tell(msg("To be played by hand: {text}", text=ability.text))
    for target in targets:
        board = affected(board, target, ability.name, effect)
    return board


def _check_friend(board: Board, commander: Character, friend: Character, *, in_sight: bool) -> None:
    if commander.player != friend.player:
        board.forbid(
            msg("Command helps only friendly characters, which are those of the same gang.")
        )
    if not in_sight and commander.id != friend.id:
        board.forbid(msg("Command reaches only a character in line of sight."))
