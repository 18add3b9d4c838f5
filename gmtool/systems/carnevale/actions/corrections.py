"""The referee's own changes: points, counters, and characters who arrive during a game."""

from dataclasses import replace

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg, series
from gmtool.core.models import Name
from gmtool.core.names import unused
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later, signed
from gmtool.systems.carnevale.actions.playing import OnCharacter, OnPlayer, in_play, outcome
from gmtool.systems.carnevale.rules.abilities.known import abilities_in
from gmtool.systems.carnevale.rules.characters import Counter, Mark, State, Until
from gmtool.systems.carnevale.rules.entries import SpellEntry
from gmtool.systems.carnevale.rules.gangs import short_id
from gmtool.systems.carnevale.rules.play import character_actions, points
from gmtool.systems.carnevale.rules.play.attempts import InGame
from gmtool.systems.carnevale.rules.play.contacts import set_in_contact
from gmtool.systems.carnevale.rules.play.targets import named
from gmtool.systems.carnevale.rules.profiles import Line, Modifier, Point, Profile, Stat, pick


class Adjust(OnCharacter):
    """Arguments for changing a character's Life, Will, Command or AP."""

    point: Point
    by: Modifier = -1


class SetMark(OnCharacter):
    """Arguments for setting how many of a standard counter a character has."""

    mark: Mark
    count: int = Field(default=1, ge=0, le=9)


class AddEffect(OnCharacter):
    """Arguments for giving a character a free-text counter."""

    text: Name
    until: Until = Until.ROUND
    stat: Stat | None = None
    amount: Modifier = 0
    grants: Line = ""
    """Abilities, as in `Parry (2), Brave`. A `text` that names one grants it by itself."""


class SetContact(OnCharacter):
    """Arguments for saying whether two enemies are in base contact."""

    other: str
    in_contact: bool = True


class EndEffect(OnCharacter):
    """Arguments for removing a free-text counter."""

    effect: int | str
    """The counter's text, or its number among the character's free-text counters."""


class SetMarker(InGame):
    """Arguments for saying who is on a spell's marker."""

    spell: str | int | None = None
    targets: tuple[str, ...] = ()


class Learn(OnCharacter):
    """Arguments for giving a character a spell for this game only."""

    spell: str


class Arrive(OnPlayer):
    """Arguments for adding a character to a game in progress."""

    profile: str


@action("game.adjust", later("Spends, loses or regains Life, Will, Command or AP."))
def adjust(view: View, args: Adjust, roller: Roller) -> Outcome:
    board = in_play(view, args)
    who = board.character(args.character)
    board = character_actions.adjust(board, who, args.point, args.by)
    change = series((signed(args.by), args.point.label), " ")
    return outcome(board, msg("{name}: {deed}", name=who.name, deed=change))


@action("game.mark", later("Sets how many of a counter a character has, such as stunned."))
def mark(view: View, args: SetMark, roller: Roller) -> Outcome:
    board = in_play(view, args)
    who = board.character(args.character)
    if args.count or who.count(args.mark):
        board = points.marked(board, who, args.mark, args.count)
    return outcome(board, msg("{name}: {deed}", name=who.name, deed=args.mark.label))


@action(
    "game.effect", later("Gives a character a counter that may change a stat or grant abilities.")
)
def add_effect(view: View, args: AddEffect, roller: Roller) -> Outcome:
    board = in_play(view, args)
    who = board.character(args.character)
    shared = args.model_dump(include={"text", "until", "stat", "amount"})
    counter = Counter(grants=tuple(abilities_in(args.grants)), **shared)
    board = points.given_counter(board, who, counter)
    return outcome(board, msg("{name}: {deed}", name=who.name, deed=args.text))


@action("game.contact", later("Says whether two enemies are in base contact."))
def set_contact(view: View, args: SetContact, roller: Roller) -> Outcome:
    board = in_play(view, args)
    who, other = board.character(args.character), board.character(args.other)
    if who.player == other.player:
        raise Refused(msg("Only base contact between enemies is kept."))
    board = set_in_contact(board, who, other, in_contact=args.in_contact)
    return outcome(board, msg("{name}: {deed}", name=who.name, deed=msg("In base contact")))


@action("game.marker", later("Says who is on a spell that takes effect as the round ends."))
def set_marker(view: View, args: SetMarker, roller: Roller) -> Outcome:
    board = in_play(view, args)
    if not board.game.markers:
        raise Refused(msg("No spell is waiting for the end of the round."))

    marker = pick(args.spell, board.game.markers, msg("spells"))
    under = named(board, args.targets)
    changed = marker.but(under=tuple(who.id for who in under))
    markers = tuple(changed if other is marker else other for other in board.game.markers)
    names = series(map(board.name_of, under)) if under else msg("nobody")
    line = msg("On **{spell}**: {names}.", spell=marker.name, names=names)
    return outcome(
        board.but(markers=markers).tell(line), msg("who is on {spell}", spell=marker.name)
    )


@action("game.end_effect", later("Takes a counter of free text from a character."))
def end_effect(view: View, args: EndEffect, roller: Roller) -> Outcome:
    board = in_play(view, args)
    who = board.character(args.character)
    effects = [counter for counter in who.state.counters if counter.mark is None]
    ending = pick(args.effect, effects, msg("counters"))

    board = board.with_characters(who.without(lambda counter: counter is ending))
    board = board.tell(points.lost(board, who, ending.label))
    return outcome(board, msg("{name}: {deed}", name=who.name, deed=ending.text))


@action(
    "game.add", later("Brings a character into a game that has started, as when it is summoned.")
)
def add(view: View, args: Arrive, roller: Roller) -> Outcome:
    board = in_play(view, args)
    player, profile = board.player(args.gang), view.find_anywhere(Profile, args.profile)
    name = unused(profile.name, [character.name for character in board.gang(player.id)])
    profile = profile.but(id=short_id(), name=name, origin=None)

    lineup = board.lineup.but(profiles=(*board.lineup.profiles, profile))
    board = replace(board, lineup=lineup).but(
        characters=(*board.game.characters, State.whole(profile, player.id))
    )
    board = board.tell(msg("**{name}** joins {gang}.", name=name, gang=player.name))
    return outcome(board, msg("add {name}", name=name), lineup, id=profile.id)


@action("game.learn", later("Gives a character a spell for this game."))
def learn(view: View, args: Learn, roller: Roller) -> Outcome:
    board = in_play(view, args)
    who, spell = board.character(args.character), view.find_anywhere(SpellEntry, args.spell)
    profile = who.profile.but(spells=(*who.profile.spells, spell.learnt_by(who.profile)))

    profiles = tuple(profile if other.id == who.id else other for other in board.lineup.profiles)
    label = msg("{name} learns {spell}", name=who.name, spell=spell.name)
    return outcome(board.tell(label), label, board.lineup.but(profiles=profiles))
