"""The players' view of a game as a forum post."""

from gmtool.core.messages import Message, msg, series
from gmtool.core.posts import PostFormat, paragraph, section, write_post
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.rules.characters import Character
from gmtool.systems.carnevale.rules.play.players_view import PlayersView


def post(view: PlayersView, chosen: PostFormat) -> str:
    blocks = [
        *paragraph(msg("**{name}**", name=series((view.title, view.status), " · "))),
        *section(msg("Since the last post"), view.changes),
        *section(msg("The last roll"), view.last_roll),
    ]
    for side in view.sides:
        agendas = [msg("Agendas: {agendas}", agendas=series(side.agendas))] if side.agendas else []
        title = series((side.name, msg("{points} VP", points=side.points)), " · ")
        blocks += section(title, [*map(_state, side.characters), *agendas])
    return write_post([*blocks, *paragraph(view.up_next)], chosen)


def _state(character: Character) -> Message:
    if character.is_out:
        return msg("**{name}**: {what}", name=character.name, what=msg("out of the game"))

    done = msg("activated") if character.state.activated else None
    parts = (wording.points_left(character), *wording.counters(character), done)
    return msg("**{name}**: {what}", name=character.name, what=series(parts, " · "))
