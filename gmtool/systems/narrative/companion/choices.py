"""The first view of the Roll tab: what a player can do with the turn, and what they can roll."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from sys import intern

from gmtool.companion.contexts import PageContext
from gmtool.companion.parts import (
    Button,
    Buttons,
    Card,
    Row,
    Tap,
)
from gmtool.core.actions import Call, View
from gmtool.core.caching import cached_by_identity
from gmtool.core.messages import Argument, msg, series
from gmtool.core.roller import RandomRoller
from gmtool.core.translation import language
from gmtool.systems.narrative.actions import special_rules
from gmtool.systems.narrative.actions import turns as turn_actions
from gmtool.systems.narrative.companion.intents import Intent, handle_of
from gmtool.systems.narrative.companion.known_fights import known_fight
from gmtool.systems.narrative.companion.plans import plans_of
from gmtool.systems.narrative.companion.sheet import skill_rows, weapon_row
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.combat import turns
from gmtool.systems.narrative.rules.combat.manoeuvres import Manoeuvre
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.social.persuasion import is_an_argument
from gmtool.systems.narrative.rules.combat.uses import turn_rules
from gmtool.systems.narrative.rules.combat.uses.affording import is_spent
from gmtool.systems.narrative.rules.combat.vehicles.crews import targets_on, worth_attacking
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.rule_uses import RuleUse
from gmtool.systems.narrative.text.offers import in_brief


def proposing(key: str, label: Argument, call: Call, *, may_repeat: bool = False) -> Tap:
    return Tap(key, lambda context: context.propose(label, call, may_repeat=may_repeat))


def manoeuvring(
    fight: ResolvedEncounter,
    own: ResolvedCombatant,
    which: Manoeuvre,
    label: Argument,
    target: str | None = None,
) -> Button:
    is_a_stance = which in (Manoeuvre.COVER, Manoeuvre.PRONE)
    call = turn_actions.manoeuvre(
        encounter=fight.encounter.id,
        actor=own.id,
        manoeuvre=which,
        target=target,
        on=not own.effect(which.value) if is_a_stance else None,
    )
    told = series((label, fight.find(target).name if target else None), " → ")
    return Button(
        label, proposing(f"manoeuvre {which} {target}", told, call, may_repeat=not is_a_stance)
    )


def turn_cards(fight: ResolvedEncounter, own: ResolvedCombatant) -> list[Card]:
    """Taking the slot, the manoeuvres that need no target, and the talents that need no check."""
    buttons = []
    if _may_claim(fight, own):
        label, call = (
            msg("Take the turn"),
            turn_actions.claim(encounter=fight.encounter.id, target=own.id),
        )
        buttons.append(Button(label, proposing("claim", label, call), is_primary=True))
    if fight.has_turns and not (own.is_out or own.craft or fight.is_social):
        cover = msg("Leave cover") if own.effect("cover") else msg("Take cover")
        prone = msg("Stand up") if own.effect("prone") else msg("Drop prone")
        buttons += (
            manoeuvring(fight, own, Manoeuvre.COVER, cover),
            manoeuvring(fight, own, Manoeuvre.PRONE, prone),
        )

    rules = (rule for rule in turn_rules.on_offer(fight, own) if not rule.rule.check)
    usable = [rule for rule in rules if not is_spent(fight, own, rule.held)]
    return [
        *([Card("", [Buttons(buttons)])] if buttons else []),
        *([_talents_card(fight, own, usable)] if usable else []),
    ]


def attack_cards(fight: ResolvedEncounter, own: ResolvedCombatant) -> list[Card]:
    if fight.is_social or not (fight.has_turns and foes_of(fight, own)):
        return []
    return [_weapons_card(own, fight.rule_set)]


def _armament(own: ResolvedCombatant, rule_set: str) -> tuple[object, ...]:
    """All that the list of somebody's weapons is made from."""
    aboard = (own.craft.profile, own.combatant.berth) if own.craft else ()
    return own.profile, *aboard, *map(own.left_of, own.weapons), language(), is_star_wars(rule_set)


@cached_by_identity(_armament, size=64)
def _weapons_card(own: ResolvedCombatant, rule_set: str) -> Card:
    rows = [
        replace(
            weapon_row(own.profile, weapon, rule_set, own.left_of(weapon)),
            tap=Tap(
                f"weapon {handle_of(weapon)}",
                partial(_begin, handle_of(weapon), ""),
                to_the_top=True,
            ),
        )
        for weapon in own.weapons
    ]
    return Card(msg("Attack"), rows, is_open=True)


@cached_by_identity(lambda view, sheet: (sheet, language()), size=64)
def skills_card(view: View, sheet: Sheet) -> Card:
    rows = [
        replace(row, tap=Tap(f"skill {skill.id}", partial(_begin, None, skill.id), to_the_top=True))
        for skill, row in skill_rows(view, sheet)
    ]
    return Card(msg("Check"), rows, is_open=True)


def foes_of(fight: ResolvedEncounter, own: ResolvedCombatant) -> list[ResolvedCombatant]:
    """Those whom somebody can attack, or in talk address."""
    side = own.side.other
    foes = fight.on(side) if fight.is_social else targets_on(fight, side)
    return [foe for foe in worth_attacking(foes) if foe.is_a_target]


def _begin(weapon: str | None, skill: str, context: PageContext) -> None:
    """Starts a roll. Its target is the one aimed at, or else the last one, or else the first."""
    _, fight, _, own = known_fight(context)
    assert own is not None
    aim, last = own.combatant.aim, own.combatant.last_attack
    foes = [foe.id for foe in foes_of(fight, own) if weapon or is_an_argument(own, foe, skill)]
    likely = (aim and aim.target, last and last.target, *foes)
    target = next((key for key in likely if key and key in foes), "")

    intent = Intent(
        encounter=fight.encounter.id, actor=own.id, weapon=weapon, skill=skill, target=target
    )
    context.state.draft = plans_of(context).but(intent=intent, is_typing=False)
    context.state.ruling = None


def _may_claim(fight: ResolvedEncounter, own: ResolvedCombatant) -> bool:
    if not fight.has_turns or fight.is_acting(own):
        return False
    ready = turns.offered_to(fight, own, RandomRoller(0))
    return not (ready.is_acting(own) or turns.objection_to_claim(ready, ready.now(own)))


@cached_by_identity(
    lambda fight, own, rules: (
        own.profile,
        intern(f"{fight.encounter.id} {own.id}"),
        *(rule.held for rule in rules),
        language(),
    ),
    size=64,
)
def _talents_card(
    fight: ResolvedEncounter, own: ResolvedCombatant, rules: Sequence[RuleUse]
) -> Card:
    def row(use: RuleUse) -> Row:
        name = series((use.held.name, use.amount if use.rule.is_chosen else None), " ")
        call = special_rules.use(
            encounter=fight.encounter.id, actor=own.id, rule=use.key, amount=use.amount
        )
        tap = proposing(f"talent {use.key} {use.amount}", name, call)
        return Row(name, in_brief(use, fight.rule_set), tap=tap)

    uses = (replace(rule, amount=amount) for rule in rules for amount in range(1, rule.most + 1))
    return Card(msg("Use a talent"), list(map(row, uses)), is_open=False)
