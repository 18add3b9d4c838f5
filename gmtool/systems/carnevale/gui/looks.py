"""How Carnevale's records look in a list."""

from gmtool.core.messages import nmsg, series
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.record_list import Look
from gmtool.systems.carnevale import wording
from gmtool.systems.carnevale.rules.games import Phase
from gmtool.systems.carnevale.rules.play.players_view import status
from gmtool.systems.carnevale.rules.play.rounds import result_of
from gmtool.systems.carnevale.rules.profiles import Point, Rank

DIE_IN_A_LINE = 24
"""The size in pixels of a die within text. Any smaller, and its number cannot be read."""


def profile_look(entry: Entry) -> Look:
    summary, rank = entry.summary, Rank(entry.summary["rank"])
    role = wording.role(rank, summary["faction"], unique=summary["unique"])
    return Look(
        wording.icon(summary["icon"], rank),
        str(series((role, summary["source"]), " · ")),
        str(summary["ducats"]),
    )


def spell_look(entry: Entry) -> Look:
    summary = entry.summary
    price = wording.spell_line(summary["cost"], summary["difficulty"])
    return Look("magic-swirl", str(series((summary["discipline"], price), " · ")))


def equipment_look(entry: Entry) -> Look:
    return Look("old-lantern", tr("Equipment"), str(entry.summary["ducats"]))


def gang_look(entry: Entry) -> Look:
    size = nmsg("{count} character", "{count} characters", entry.summary["size"])
    return Look("drama-masks", str(series((entry.summary["player"], size), " · ")))


def game_look(entry: Entry) -> Look:
    summary, phase = entry.summary, Phase(entry.summary["phase"])
    if phase is not Phase.FINISHED:
        return Look(
            "rialto-bridge",
            str(wording.score_line(summary)),
            str(status(phase, summary["round"], summary["rounds"])),
        )

    winners = [
        player["name"] for player in summary["players"] if player["id"] in summary["winners"]
    ]
    return Look("laurel-crown", str(series((result_of(winners), wording.score_line(summary)), " ")))


def point_colour(point: Point) -> str:
    colours = theme.current()
    return {
        Point.LIFE: colours.danger,
        Point.WILL: colours.calm,
        Point.COMMAND: colours.accent_text,
        Point.ACTION: colours.good,
    }[point]
