"""Building an encounter, and changing who is in it."""

from dataclasses import replace

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.models import Model, Name
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import InEncounter, OnTarget
from gmtool.systems.narrative.rules import initiative, roster, turns
from gmtool.systems.narrative.rules.catalogue import Catalogue
from gmtool.systems.narrative.rules.dice import Symbols
from gmtool.systems.narrative.rules.encounters import Encounter, Side, Status
from gmtool.systems.narrative.rules.fights import Fight, Fighter
from gmtool.systems.narrative.rules.minions import LARGEST_GROUP
from gmtool.systems.narrative.rules.options import Initiative
from gmtool.systems.narrative.rules.profiles import Adversary, Character, Profile


class Recruit(Model):
    adversary: str
    count: int = Field(default=1, ge=1, le=LARGEST_GROUP)
    """The size of a minion group, or else the number of copies."""

    side: Side = Side.FOES
    unplanned: bool = False
    """`adversary` is only a name, for somebody of ordinary figures who is in no list."""


class Joining(Model):
    party: bool = False
    characters: tuple[str, ...] = ()
    adversaries: tuple[Recruit, ...] = ()


class New(Joining):
    name: Name


class Add(Joining, InEncounter):
    pass


@action("encounter.new", later("Prepares a fight, with the party and any adversaries."))
def new(view: View, args: New, roller: Roller) -> Outcome:
    encounter = Encounter(name=args.name)
    encounter.check_place(view)

    fight, _ = _joined(view, Fight.of(view, encounter), args, roller)
    return fight.outcome(msg("create {name}", name=args.name))


@action("encounter.add", later("Adds characters or adversaries to a fight, even a running one."))
def add(view: View, args: Add, roller: Roller) -> Outcome:
    fight, arrivals = _joined(view, Fight.named(view, args.encounter), args, roller)
    if not arrivals:
        raise Refused(msg("There is nobody to add who is not in the fight already."))

    names = series(map(_with_size, arrivals))
    log = [msg("Joining the fight: **{names}**.", names=names)]
    is_running = fight.encounter.status is Status.RUNNING
    return fight.outcome(
        msg("add {names}", names=names),
        *(log if is_running else []),
        combatants=[fighter.id for fighter in arrivals],
    )


@action("encounter.remove", later("Takes a combatant out of a fight."))
def remove(view: View, args: OnTarget, roller: Roller) -> Outcome:
    fight = Fight.named(view, args.encounter)
    leaving = fight.find(args.target)
    was_acting = leaving is fight.acting
    fight = replace(fight, encounter=fight.encounter.without(leaving.id))

    log: list[Message] = []
    if fight.encounter.status is Status.RUNNING:
        log.append(msg("**{name}** leaves the fight.", name=leaving.name))
    if was_acting and turns.anyone_stands(fight):
        fight, passed = turns.next_turn(fight)
        log += passed
    return fight.outcome(msg("remove {name}", name=leaving.name), *log)


def _joined(view: View, fight: Fight, args: Joining, roller: Roller) -> tuple[Fight, list[Fighter]]:
    arrivals: list[Fighter] = []

    def admit(*fighters: Fighter) -> None:
        nonlocal fight
        roster.check_room(fight, len(fighters))
        fight = fight.with_fighters(*fighters)
        arrivals.extend(fighters)

    named = [view.find(Character, query) for query in args.characters]
    for character in (*(view.all(Character) if args.party else ()), *named):
        if not roster.is_present(fight, character):
            admit(roster.referring_to(character, Side.PARTY))

    catalogue = Catalogue(view)
    for recruit in args.adversaries:
        if recruit.unplanned:
            adversary = roster.ordinary(recruit.adversary, recruit.count)
        else:
            adversary = catalogue.complete(view.find_anywhere(Adversary, recruit.adversary))

        if _is_referenced(view, adversary):
            _only_once(fight, adversary, recruit.count)
            admit(roster.referring_to(adversary, recruit.side))
        else:
            admit(*roster.copies_of(fight, adversary, recruit.side, recruit.count))

    if fight.encounter.status is Status.RUNNING:
        for fighter in arrivals:
            rolls = fight.encounter.initiative is Initiative.SLOTS
            result = initiative.check(fighter, "cool", roller) if rolls else Symbols()
            fight = initiative.with_slot(fight, initiative.slot_for(fighter, result))
    return fight, arrivals


def _is_referenced(view: View, adversary: Adversary) -> bool:
    """Only the campaign's own can be: records never refer to the library's."""
    is_own = view.get(Adversary, adversary.id) is not None
    return adversary.recurring and not adversary.is_minion and is_own


def _only_once(fight: Fight, profile: Profile, count: int) -> None:
    if count > 1 or roster.is_present(fight, profile):
        raise Refused(
            msg("{name} is recurring, and so can be in a fight only once.", name=profile.name)
        )


def _with_size(fighter: Fighter) -> Argument:
    return f"{fighter.name} ×{fighter.size}" if fighter.size > 1 else fighter.name
