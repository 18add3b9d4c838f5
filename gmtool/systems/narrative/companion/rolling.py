"""The Roll tab, in which a player builds a pool, sees its odds, and rolls or enters real dice."""

from collections.abc import Iterator

from gmtool.companion.contexts import PageContext
from gmtool.companion.parts import (
    Button,
    Buttons,
    Card,
    Large,
    Part,
    Row,
    Stepper,
    Tap,
    Tiles,
    Tone,
    say,
)
from gmtool.core.actions import View
from gmtool.core.dice import percent
from gmtool.core.messages import Marks, msg, series
from gmtool.core.refusals import Refused
from gmtool.notes.separation import open_text
from gmtool.systems.narrative.companion.choices import (
    attack_cards,
    skills_card,
    turn_cards,
)
from gmtool.systems.narrative.companion.fight import last_roll_cards
from gmtool.systems.narrative.companion.intents import Intent, Prepared, prepared
from gmtool.systems.narrative.companion.known_fights import KnownFight
from gmtool.systems.narrative.companion.plans import intending, planning, plans_of, sent_roll
from gmtool.systems.narrative.companion.previews import objection_to, with_what_waits
from gmtool.systems.narrative.companion.results import (
    name_of,
    result_cards,
    rule_rows,
    throw,
    typing_cards,
)
from gmtool.systems.narrative.companion.setups import attack_setup, check_setup
from gmtool.systems.narrative.companion.sheet import weapon_line
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from gmtool.systems.narrative.rules.combat.rolls.attacks import Attack
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check
from gmtool.systems.narrative.rules.combat.social.motives import Appeal, appeal_dice
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Modifier, within_limit
from gmtool.systems.narrative.rules.profiles import checks
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.story_points import point_name
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import chances

_MOST_ADDED = 9


def roll_cards(context: PageContext, known: KnownFight, sheet: Sheet) -> list[Card]:
    fight, own, plans = known.fight, known.own, plans_of(context)
    assert own is not None
    view = with_what_waits(context, known)
    if proposal := sent_roll(context):
        assert isinstance(proposal.roll, Intent)
        return result_cards(proposal, _worked_out(proposal.roll, known, view))

    roll = _worked_out(plans.intent, known, view)
    if roll is None:
        return [
            *last_roll_cards(known.shown),
            *turn_cards(fight, own),
            *attack_cards(fight, own),
            skills_card(context.view, sheet),
        ]
    if plans.is_typing:
        return typing_cards(roll)

    intent, attempt = roll.intent, roll.attempt
    back = Row(
        series(("‹", name_of(attempt)), " "),
        weapon_line(own.profile, attempt.wielded, attempt.fight.rule_set)
        if isinstance(attempt, Attack)
        else "",
        tap=planning("back", intent=None, to_the_top=True),
    )
    offers = rule_rows(intent, attempt, attempt.before)
    return [
        *(
            attack_setup(back, intent, attempt, known.shown)
            if isinstance(attempt, Attack)
            else [Card("", [back, *check_setup(intent, attempt)])]
        ),
        Card(
            "",
            [*_parts(attempt), *_appeals(intent, attempt), *offers, _story_point(intent, attempt)],
        ),
        Card(msg("Add dice"), list(_added_dice(intent)), is_open=False),
        Card("", _throwing(roll, view), stays_in_view=True),
    ]


def _worked_out(intent: Intent | None, known: KnownFight, view: View) -> Prepared | None:
    """A roll on the fight as the players know it, or None if it can no longer be made there."""
    if intent is None or intent.encounter != known.fight.encounter.id:
        return None
    try:
        return prepared(intent, view)
    except Refused:
        return None


def _parts(attempt: Attempt) -> Iterator[Row]:
    """Where each die comes from. What a foe's own rules bring is put down to the foe, unnamed."""
    for part in attempt.parts:
        if part.offer or part.key in tuple(Facet) or not (dice := checks.dice_of(part)):
            continue
        owner = attempt.fight.get(part.use.owner) if part.use else None
        owner = attempt.target if part.key == "opposed" else owner
        is_a_foes = owner is not None and owner.side is not attempt.actor.side
        sign = "−" if part.amount < 0 and not part.dice.size else None
        drawn = series((sign, Marks(glyphs=tuple(dice), words=len(dice))), " ")
        yield Row(owner.name if owner and is_a_foes else part.reason, aside=drawn, tone=Tone.MUTED)


def _appeals(intent: Intent, attempt: Attempt) -> Iterator[Row]:
    """The listener's known motivations, to play on. Going against one is for the GM to find."""
    listener = attempt.opponent if isinstance(attempt, Check) and attempt.is_social else None
    written = listener.profile.motivations.written if listener else {}
    for facet in (facet for facet in written if listener and facet in listener.profile.discovered):
        is_on = facet in intent.appeals
        others = {other: how for other, how in intent.appeals.items() if other is not facet}
        appeals = others if is_on else others | {facet: Appeal.ON}
        dice = ("boost",) * appeal_dice(facet)
        yield Row(
            msg("Plays on: {facet}", facet=facet.label),
            open_text(written[facet]),
            Marks(glyphs=dice, words=len(dice)),
            tap=intending(f"appeal {facet}", intent, appeals=appeals),
            times=int(is_on),
        )


def _story_point(intent: Intent, attempt: Attempt) -> Row | None:
    fight, side = attempt.fight, attempt.actor.side
    if not (fight.story.of(side) or intent.story):
        return None
    return Row(
        msg("Spend {point}", point=point_name(fight.rule_set)),
        msg("The players have {count}.", count=fight.story.of(side)),
        wording.mark("upgrade"),
        tap=intending("story", intent, story=() if intent.story else (side,)),
        times=len(intent.story),
    )


def _added_dice(intent: Intent) -> Iterator[Stepper]:
    names = {
        Modifier.BOOST: msg("Boost"),
        Modifier.SETBACK: msg("Setback"),
        Modifier.DIFFICULTY: msg("Difficulty"),
        Modifier.UPGRADE: msg("Upgrade"),
        Modifier.UPGRADE_DIFFICULTY: msg("Upgrade difficulty"),
    }
    for modifier, name in names.items():
        count = intent.changes.get(modifier, 0)
        less, more = (
            intending(
                f"{modifier} {step:+}",
                intent,
                changes=intent.changes | {modifier.value: count + step},
            )
            if 0 <= count + step <= _MOST_ADDED
            else None
            for step in (-1, 1)
        )
        yield Stepper(series((wording.mark(modifier), name), " "), count, less, more)


def _throwing(roll: Prepared, view: View) -> list[Part | None]:
    """The pool, its odds, and the buttons. None of them depends on a foe's soak."""
    intent, attempt = roll.intent, roll.attempt
    try:
        pool = within_limit(attempt.pool)
    except Refused as refusal:
        return [say(refusal.message, tone=Tone.DANGER)]

    figures = [
        (chance.label, chance.value) for chance in chances(odds.summary(pool, attempt.added))
    ]
    if isinstance(attempt, Attack):
        exact = attack_odds(attempt, whatever_the_soak=True)
        figures[:1] = (msg("to hit"), exact.hit), (msg("critical"), exact.critical)
    typing = planning("type", intent=intent.but(symbols=Symbols()), is_typing=True, to_the_top=True)
    rolling = Tap(
        "roll", lambda context: throw(context, intent.rolled(pool, context.roller)), to_the_top=True
    )
    broken = (objection_to(roll.call, view), *attempt.objections(), *attempt.cost_objections())
    return [
        Large(wording.dice(pool)),
        Tiles([(percent(chance), name) for name, chance in figures[:4]]),
        say(*{str(rule): rule for rule in broken if rule}.values(), tone=Tone.DANGER),
        Buttons(
            [Button(msg("Enter real dice"), typing), Button(msg("Roll"), rolling, is_primary=True)]
        ),
    ]
