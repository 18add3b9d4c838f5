"""What the simulator found, in words."""

from fractions import Fraction

from gmtool.core.dice import percent
from gmtool.core.messages import Argument, Message, msg, nmsg
from gmtool.core.translation import decimal
from gmtool.systems.dungeon.rules.simulator.simulation import FAIR_WINS, Report
from gmtool.systems.dungeon.wording import party_name


def report_headings() -> list[Argument]:
    return [
        msg("Party"),
        msg("Games"),
        msg("Wins"),
        msg("Turns"),
        msg("Rooms"),
        msg("Fights"),
        msg("Deaths"),
        msg("Verdict"),
    ]


def report_cells(report: Report) -> list[Argument]:
    means = (report.turns, report.rooms, report.fights, report.deaths)
    return [
        party_name(report.party),
        report.games,
        wins(report),
        *map(decimal, means),
        verdict(report),
    ]


def wins(report: Report) -> Argument:
    """The win rate, with its 95% confidence interval."""
    low, high = (round(100 * end) for end in report.interval)
    return f"{percent(Fraction(report.wins, report.games))} ({low}–{high})"


def verdict(report: Report) -> Message:
    if report.unfinished:
        return nmsg("{count} unfinished", "{count} unfinished", report.unfinished)
    if report.win_rate < FAIR_WINS[0]:
        return msg("too hard")
    if report.win_rate > FAIR_WINS[1]:
        return msg("too easy")
    return msg("fair") if report.is_fair else msg("too few fights")
