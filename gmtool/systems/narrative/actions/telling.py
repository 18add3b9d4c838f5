"""How a roll is put into the GM's log, and into the news for the players."""

from collections.abc import Iterable

from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.combat.health import harm_in_words
from gmtool.systems.narrative.rules.combat.known import known_pool
from gmtool.systems.narrative.rules.combat.posting.news import Topic
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter, in_sight
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.text import wording


def roll_line(attempt: Attempt, what: Argument, verdict: Argument) -> Message:
    """The GM's log line for a roll, with its dice."""
    line = msg(
        "**{name}**, {skill} {dice} → {result}",
        name=attempt.actor.name,
        skill=what,
        dice=wording.dice(attempt.pool),
        result=verdict,
    )
    return msg("In secret: {line}", line=line) if attempt.secret else line


def told_roll(
    fight: ResolvedEncounter,
    attempt: Attempt,
    rolled: Symbols,
    verdict: Argument,
    what: Argument,
    *,
    targets: Iterable[ResolvedCombatant] = (),
    against: ResolvedCombatant | None = None,
) -> ResolvedEncounter:
    """Tells the players of a roll, unless it is secret, with those in sight whom it is for."""
    if attempt.is_covert:
        return fight

    if attempt.wastes_advantage(rolled):
        verdict = series((verdict, msg("(the advantage does not count)")), " ")

    seen = in_sight([against] if against else targets)
    if not seen:
        text = later("**{name}**, {skill}{pool}: {result}")
    elif against:
        text = later("**{name}**, {skill} against {targets}{pool}: {result}")
    else:
        text = later("**{name}**, {skill} on {targets}{pool}: {result}")
    line = msg(text, skill=what, pool=pool_aside(attempt), result=verdict)
    return fight.telling(line, Topic.ROLL, name=attempt.actor, **seen)


def told_attack(
    fight: ResolvedEncounter, made: Attack, result: Symbols, weapon: Argument
) -> ResolvedEncounter:
    """Tells the players of an attack, unless it is secret, and of what its first hit does."""
    if made.is_covert:
        return fight

    told = {"weapon": weapon, "pool": pool_aside(made), "symbols": wording.net_symbols(result)}
    if not result.succeeds:
        line = msg("**{attacker}** misses **{target}** with {weapon}{pool}: {symbols}", **told)
        return fight.telling(line, Topic.ROLL, attacker=made.actor, target=made.target)

    target = fight.now(made.target)
    line = msg(
        "**{attacker}** hits **{victim}** with {weapon}{pool}: {symbols} → {harm}",
        harm=harm_in_words.public_arithmetic(target, made.hit(result.net_successes)),
        **told,
    )
    return fight.telling(line, Topic.ROLL, attacker=made.actor, victim=target)


def pool_aside(attempt: Attempt) -> Argument:
    """The pool that the players know of, in brackets and after a space."""
    pool = known_pool(attempt)
    if pool is None or not pool.size:
        return ""
    return series((" (", wording.dice_by_colour(pool), ")"), "")
