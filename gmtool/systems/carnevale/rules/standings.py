"""A campaign is a chain of games. The standings are worked out from those that are finished."""

from dataclasses import dataclass

from gmtool.core.actions import View
from gmtool.systems.carnevale.rules.games import Game, Phase
from gmtool.systems.carnevale.rules.gangs import Gang

FOR_A_WIN, FOR_A_DRAW = 3, 1


@dataclass(frozen=True)
class Tally:
    id: str
    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    victory_points: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return FOR_A_WIN * self.won + FOR_A_DRAW * self.drawn


def standings(view: View) -> list[Tally]:
    """By points, then VP. A gang that has been deleted keeps its results."""
    tallies = {entry.id: Tally(entry.id, entry.name) for entry in view.entries(Gang)}
    finished = (
        entry.summary for entry in view.entries(Game) if entry.summary["phase"] == Phase.FINISHED
    )

    for game in finished:
        for player in game["players"]:
            before = tallies.get(player["id"]) or Tally(player["id"], player["name"])
            is_ahead, is_shared = before.id in game["winners"], len(game["winners"]) > 1
            tallies[before.id] = Tally(
                before.id,
                before.name,
                before.won + (is_ahead and not is_shared),
                before.drawn + (is_ahead and is_shared),
                before.lost + (not is_ahead),
                before.victory_points + player["points"],
            )
    return sorted(
        tallies.values(), key=lambda tally: (-tally.points, -tally.victory_points, not tally.played)
    )
