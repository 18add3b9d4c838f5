"""The JSON of `list` and `show`: the stored fields, and what is worked out from them."""

from collections.abc import Sequence
from typing import Any

from gmtool.core.actions import View
from gmtool.core.records import Record
from gmtool.systems.carnevale.rules.games import Game
from gmtool.systems.carnevale.rules.gangs import Gang
from gmtool.systems.carnevale.rules.legality import gang_warnings
from gmtool.systems.carnevale.rules.play.agendas import agenda_of
from gmtool.systems.carnevale.rules.play.board import Board


def describe(view: View, records: Sequence[Record]) -> list[dict[str, Any]]:
    return [
        _gang(record.as_it_stands(view))
        if isinstance(record, Gang)
        else _game(Board.of(view, record))
        if isinstance(record, Game)
        else record.plain()
        for record in records
    ]


def _gang(gang: Gang) -> dict[str, Any]:
    members = [
        profile.plain() | {"profile": member.profile.name}
        for member, profile in zip(gang.members, gang.fielded, strict=True)
    ]
    return gang.plain() | {
        "members": members,
        "faction": next(iter(gang.factions), ""),
        "ducats": gang.ducats,
        "warnings": list(map(str, gang_warnings(gang))),
    }


def _game(board: Board) -> dict[str, Any]:
    """A game as the referee sees it, secret agendas included."""
    players = [
        player.model_dump(mode="json", exclude={"hand", "discards"})
        | {
            "agendas": [
                agenda_of(board, held).model_dump() | held.model_dump(exclude={"agenda"})
                for held in player.hand
            ]
        }
        for player in board.game.players
    ]
    characters = [
        {"name": character.name} | character.state.model_dump(mode="json")
        for character in board.characters.values()
    ]
    return board.game.plain() | {"players": players, "characters": characters}
