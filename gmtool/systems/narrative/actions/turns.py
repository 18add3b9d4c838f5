"""Starting a fight, passing the turn, and ending it."""

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Message, msg, nmsg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.actions.arguments import InEncounter, OnTarget
from gmtool.systems.narrative.rules import initiative, turns
from gmtool.systems.narrative.rules.dice import Symbols
from gmtool.systems.narrative.rules.encounters import Encounter, Status
from gmtool.systems.narrative.rules.fights import Fight
from gmtool.systems.narrative.rules.initiative import Ready
from gmtool.systems.narrative.rules.notation import read_symbols
from gmtool.systems.narrative.rules.options import Initiative


class Start(InEncounter):
    ready: Ready = Ready.NEITHER
    results: dict[str, str] = Field(default_factory=dict)
    """Real dice, by combatant. The rest are rolled."""

    roll: bool = False
    """Blocks are rolled for only when this asks for it, or when results are given."""


@action("encounter.start", later("Settles initiative and opens the first round."))
def start(view: View, args: Start, roller: Roller) -> Outcome:
    fight = Fight.named(view, args.encounter)
    name = fight.encounter.name
    if fight.encounter.status is Status.RUNNING:
        raise Refused(msg("{name} has already started.", name=name))
    if not turns.anyone_stands(fight):
        raise Refused(msg("{name} has nobody in it who can fight. Add someone first.", name=name))

    results = _initiative_results(fight, args, roller)
    fight = fight.with_nobody_having_acted().with_encounter(
        status=Status.RUNNING,
        round=1,
        initiative=fight.options.initiative,
        slots=initiative.order(fight, results, args.ready),
        current_slot=None,
    )
    fight, _ = turns.next_turn(fight)

    log = [_initiative_line(fight, results)] if results else []
    return fight.outcome(msg("start {name}", name=name), *log, msg("**Round {number}**", number=1))


@action("encounter.next", later("Ends the turn and opens the next one."))
def next_turn(view: View, args: InEncounter, roller: Roller) -> Outcome:
    if view.find(Encounter, args.encounter).status is Status.PREPARED:
        return start.run(view, Start(encounter=args.encounter), roller)

    fight, log = turns.next_turn(running(view, args))
    return fight.outcome(msg("next turn"), *log, round=fight.encounter.round)


@action("encounter.claim", later("Gives the current turn to another combatant."))
def claim(view: View, args: OnTarget, roller: Roller) -> Outcome:
    fight = running(view, args)
    fighter = fight.find(args.target)
    if objection := turns.objection_to_claim(fight, fighter):
        view.forbid(objection)
    return turns.claimed(fight, fighter).outcome(msg("turn to {name}", name=fighter.name))


@action("encounter.end", later("Ends a fight. Characters keep their wounds and strain."))
def end(view: View, args: InEncounter, roller: Roller) -> Outcome:
    fight = running(view, args)
    rounds = fight.encounter.round
    fight = fight.with_nobody_having_acted().with_encounter(
        status=Status.ENDED, slots=(), current_slot=None
    )

    line = nmsg(
        "**The fight ends** after {count} round.",
        "**The fight ends** after {count} rounds.",
        rounds,
    )
    return fight.outcome(msg("end {name}", name=fight.encounter.name), line)


def running(view: View, args: InEncounter) -> Fight:
    fight = Fight.named(view, args.encounter)
    if fight.encounter.status is not Status.RUNNING:
        raise Refused(msg("{name} is not running. Start it first.", name=fight.encounter.name))
    return fight


def _initiative_results(fight: Fight, args: Start, roller: Roller) -> dict[str, Symbols]:
    typed = {fight.find(query).id: read_symbols(text) for query, text in args.results.items()}
    if fight.options.initiative is Initiative.BLOCKS and not (args.roll or typed):
        return {}

    return {
        one.id: typed.get(one.id) or initiative.check(one, args.ready.skill_of(one.side), roller)
        for one in fight.fighters
    }


def _initiative_line(fight: Fight, results: dict[str, Symbols]) -> Message:
    rollers = filter(None, (fight.get(slot.rolled_by) for slot in fight.encounter.slots))
    rolls = (series((one.name, wording.net_symbols(results[one.id])), " ") for one in rollers)
    return msg("Initiative: {rolls}", rolls=series(rolls, " · "))
