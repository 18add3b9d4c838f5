"""What game sessions and the overview need to know of narrative dice."""

from collections.abc import Collection

from gmtool.core.actions import Call, Outcome, View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.records import Entry, Place
from gmtool.core.roller import Roller
from gmtool.notes.prep import Account, MemberStatus, Money, PageCommand, Prep, Track
from gmtool.systems.narrative.actions import xp
from gmtool.systems.narrative.actions.goods import belongings
from gmtool.systems.narrative.rites import closing_rites, opening_rites
from gmtool.systems.narrative.rules.characters.characters import Attendance, Character
from gmtool.systems.narrative.rules.characters.goods.money import money_title
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.combat.encounters import Encounter, Status
from gmtool.systems.narrative.rules.combat.endings import the_end
from gmtool.systems.narrative.rules.combat.players_view import last_sighting, players_view
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.uses.renewal import renewed
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.text import wording


def _under_way(entry: Entry) -> Argument | None:
    is_running = entry.summary["status"] == Status.RUNNING and "rehearses" not in entry.summary
    return wording.status(Status.RUNNING, entry.summary["round"]) if is_running else None


def _start(entry: Entry) -> PageCommand | None:
    is_prepared = entry.summary["status"] == Status.PREPARED
    return PageCommand("encounters", "initiative") if is_prepared else None


def _account(view: View, encounter: Encounter, actions: Collection[str]) -> Account | None:
    is_running = encounter.status is Status.RUNNING
    has_ended = encounter.status is Status.ENDED and "encounter.end" in actions
    if encounter.rehearsal or not (is_running or has_ended):
        return None

    # A hidden turn at the end of a round must not hold that round open.
    fight = ResolvedEncounter.of(view, encounter)
    paused = msg("Paused in round {round}.", round=players_view(fight).round)
    sighting = last_sighting(fight)
    seen = [
        msg(
            "**{name}**: {what}",
            name=seen.title,
            what=series((seen.state, *(mark.name for mark in seen.marks), *seen.motives), " · "),
        )
        for seen in sighting.everyone
        if not seen.is_implied
    ]
    saw_a_foe = any(seen.side is Side.FOES for seen in sighting.everyone)
    theirs = [paused if is_running else the_end(encounter), *seen] if saw_a_foe else []
    return Account(encounter.summary or [paused, *seen], theirs, sighting.title)


def _party(view: View) -> list[MemberStatus]:
    playing = (character for character in view.all(Character) if character.still_plays)
    return [_member_status(sheet_of(character, options_of(view.campaign))) for character in playing]


def _member_status(sheet: Sheet) -> MemberStatus:
    tracks = [Track(msg("Wounds"), sheet.wounds, sheet.wound_threshold)]
    if sheet.strain_threshold:
        tracks.append(Track(msg("Strain"), sheet.strain, sheet.strain_threshold))

    absent = sheet.attendance.label if sheet.attendance is not Attendance.PRESENT else None
    detail = series(
        (
            absent,
            *(injury.label for injury in sheet.injuries),
            msg("{xp} XP", xp=sheet.xp.available),
        ),
        " · ",
    )
    return MemberStatus(
        Place(Character.kind, sheet.id), sheet.name, wording.profile_icon(sheet), detail, tracks
    )


def _award(view: View, amount: int, reason: str, roller: Roller) -> Outcome:
    return xp.award.run(view, xp.Award(amount=amount, reason=reason), roller)


def _pay(amount: int, is_shared: bool, reason: str) -> Call:
    return belongings.award(amount=amount, split=is_shared, reason=reason)


PREP = Prep(
    fights=Encounter,
    under_way=_under_way,
    start=_start,
    account=_account,
    party=_party,
    award=_award,
    renewed=renewed,
    opening_rites=opening_rites,
    closing_rites=closing_rites,
    money=Money(money_title, _pay),
    awards=("xp.award",),
    rolls=(
        "dice.roll",
        "check.roll",
        "party.check",
        "check.make",
        "power.use",
        "spell.cast",
        "hazard.fear",
        "hazard.fall",
        "hazard.douse",
    ),
)
