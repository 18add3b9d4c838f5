"""What a player sets before a roll: its target, its difficulty, and the way to attack."""

from collections.abc import Iterable, Iterator

from gmtool.companion.parts import (
    Button,
    Buttons,
    Card,
    Part,
    Row,
    Tap,
)
from gmtool.core.messages import msg, series
from gmtool.systems.narrative.companion.choices import (
    foes_of,
    manoeuvring,
)
from gmtool.systems.narrative.companion.intents import Intent
from gmtool.systems.narrative.companion.plans import intending
from gmtool.systems.narrative.rules.combat import ranges
from gmtool.systems.narrative.rules.combat.manoeuvres import Manoeuvre
from gmtool.systems.narrative.rules.combat.players_view import PlayersView
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.combat.social.persuasion import is_an_argument
from gmtool.systems.narrative.rules.combat.vehicles.gunnery import may_pair
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.profiles.profiles import unarmed
from gmtool.systems.narrative.rules.profiles.weapons import Quality
from gmtool.systems.narrative.text.attachments import told_apart

_MOST_UNFOLDED = 3
_TWO_HANDED = {"gunnery", "melee_heavy", "ranged_heavy"}


def attack_setup(
    back: Row, intent: Intent, attack: Attack, shown: PlayersView | None
) -> list[Card]:
    """In a crowded fight, the targets are folded under the chosen one."""
    fight, own = attack.fight, attack.actor
    foes = foes_of(fight, own)
    states = {seen.id: seen.state for seen in shown.everyone} if shown else {}

    def row(foe: ResolvedCombatant) -> Row:
        band = ranges.band_name(
            ranges.between(fight, own.craft or own, foe),
            fight.rule_set,
            is_planetary=bool(own.craft) and foe.is_vehicle,
        )
        return Row(
            foe.name,
            series((band, states.get(foe.id)), " · "),
            tap=_targeting(intent, foe.id),
            times=int(foe.id == intent.target),
        )

    rows, ways = list(map(row, foes)), list(_ways(intent, attack))
    chosen = next((row for row in rows if row.times), None)
    if chosen is None or len(rows) <= _MOST_UNFOLDED:
        return [Card("", [back, *rows, *ways])]
    summary = Row(chosen.title, chosen.detail, msg("Target"))
    # The title is the card's key, so choosing another target folds it again.
    return [Card("", [back]), Card(chosen.title, rows, False, summary=summary), Card("", ways)]


def _targeting(intent: Intent, target: str) -> Tap:
    return intending(f"target {target}".strip(), intent, target=target, appeals={})


def _targets(intent: Intent, among: Iterable[ResolvedCombatant]) -> list[Button]:
    return [
        Button(
            other.name,
            _targeting(intent, other.id),
            other.id == intent.target,
        )
        for other in among
    ]


def _ways(intent: Intent, attack: Attack) -> Iterator[Part | None]:
    fight, own = attack.fight, attack.actor

    moves = {Manoeuvre.AIM: msg("Aim")}
    if not own.craft:
        moves |= {Manoeuvre.CLOSER: msg("Move closer"), Manoeuvre.AWAY: msg("Move away")}
    buttons = [manoeuvring(fight, own, which, name, intent.target) for which, name in moves.items()]
    yield Buttons(buttons, msg("Manoeuvre"))

    ways = []
    if attack.may_auto_fire:
        tap = intending("auto-fire", intent, auto_fire=not intent.auto_fire)
        ways.append(Button(Quality(id="auto_fire").label, tap, intent.auto_fire))
    if attack.may_stun:
        ways.append(
            Button(msg("Deal strain"), intending("stun", intent, stun=not intent.stun), intent.stun)
        )
    yield Buttons(ways)

    seconds = []
    names = told_apart((weapon.name for weapon in own.weapons), own.weapons)
    for other, name in zip(own.weapons, names, strict=True):
        is_light = not {attack.weapon.skill, other.skill} & _TWO_HANDED
        is_another = other.handle != intent.weapon or other.count > 1
        if is_another and is_light and other != unarmed() and may_pair(attack.weapon, other):
            is_on = other.handle == intent.second
            tap = intending(
                f"second {other.handle}", intent, second=None if is_on else other.handle
            )
            seconds.append(Button(name, tap, is_on))
    yield Buttons(seconds, msg("Second weapon")) if seconds else None


def check_setup(intent: Intent, check: Attempt) -> Iterator[Part | None]:
    assert isinstance(check, Check)
    fight, own = check.fight, check.actor
    others = [foe for foe in foes_of(fight, own) if is_an_argument(own, foe, intent.skill)]
    if intent.skill == "medicine":
        others = [ally for ally in fight.on(own.side) if ally.profile.wounds]
    if others:
        nobody = Button(msg("Nobody"), _targeting(intent, ""), not intent.target)
        title = msg("Patient") if intent.skill == "medicine" else msg("Target")
        yield Buttons([nobody, *_targets(intent, others)], title)

    if not (check.opposed or intent.is_treatment):
        levels = [
            Button(
                level.label,
                intending(f"difficulty {level}", intent, difficulty=level),
                level is intent.difficulty,
            )
            for level in Difficulty
        ]
        yield Buttons(levels, msg("Difficulty"))
