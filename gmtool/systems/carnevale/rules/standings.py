"""The league table of a campaign, worked out from its finished games."""

from dataclasses import dataclass

from gmtool.core.actions import View
from gmtool.systems.carnevale.rules.games import Game, Phase
from gmtool.systems.carnevale.rules.gangs import Gang

FOR_A_WIN, FOR_A_DRAW = 3, 1


@dataclass(frozen=True)
class Tally:
    """One gang's row in the standings."""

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
    """Each gang's results, sorted by points and then VP. A deleted gang keeps its results."""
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
