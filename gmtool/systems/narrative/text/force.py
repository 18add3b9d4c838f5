"""Force powers in words: what a use needs, what it would do, and how it went."""

from textwrap import shorten

from gmtool.core import markup
from gmtool.core.markup import Block
from gmtool.core.messages import Argument, Marks, Message, first_few, msg, nmsg, series
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.combat.force.power_effects import commitment_of
from gmtool.systems.narrative.rules.combat.force.power_rolls import (
    PowerAttack,
    PowerRoll,
    weapon_of,
)
from gmtool.systems.narrative.rules.combat.force.power_uses import PowerUse
from gmtool.systems.narrative.rules.combat.uses.payments import force_points
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.profiles.held_powers import HeldPower
from gmtool.systems.narrative.rules.profiles.prose.talent_text import filled_text
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.special.powers import Enhancement, Scale, Way
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import Do, When, Whom
from gmtool.systems.narrative.text import rules, wording
from gmtool.systems.narrative.text.offers import without_markup
from gmtool.systems.narrative.text.sentences.whole import sentences

_MOST_DRAWN = 8
_LONGEST_TEXT, _LONGEST_HINT = 400, 90


def pips(count: int) -> Marks:
    return Marks(glyphs=("pip",) * count, words=str(force_points(count)))


def way_name(power: HeldPower, way: Way) -> Argument:
    """A way to use a power, as the list of them names it."""
    if way.commits:
        return msg("{power} (commit)", power=power.name_of(way))
    return series((power.name_of(way), "…" if way.skills else None), "")


def targets(use: PowerUse) -> Argument:
    return first_few([target.name for target in use.targets], 2)


def told_by_its_text(use: PowerUse) -> list[Block]:
    """The owner's text of a power whose effect is left to the GM."""
    way = use.way
    if way.do or way.rules or way.is_attack or way.moves_objects:
        return []
    text = filled_text(_as_a_talent(use), use.user.profile)
    return list(markup.parse(shorten(text, _LONGEST_TEXT, placeholder="…"), glyph))


def summary(use: PowerUse) -> list[Argument]:
    """What a use would do, and what it needs."""
    way = use.way
    dice = Marks(glyphs=("force",) * use.commits, words=str(use.commits))
    lines = (
        would_do(use),
        None if way.commits else needs(use),
        msg("**Commits** {dice}", dice=dice) if use.commits else None,
    )
    return [line for line in lines if line and str(line)]


def notes(use: PowerUse) -> list[Argument]:
    lines = (
        msg("No range is set, so it is taken to be within reach.") if use.is_unplaced else None,
        guess(use),
        msg("It brings 1 Conflict.") if use.way.conflict and use.user.is_character else None,
    )
    return list(filter(None, lines))


def guess(use: PowerUse) -> Message | None:
    """Owns up to any price that is only the usual one."""
    if not use.guessed:
        return None
    return msg(
        "Its stat block gives no price for {upgrades}, so too few pips for that do not stop it.",
        upgrades=series(upgrade.name for upgrade in use.guessed),
    )


def plain_text(use: PowerUse) -> str:
    """The owner's text of a power, without its markup."""
    return without_markup(_as_a_talent(use), use.user.profile)


def _as_a_talent(use: PowerUse) -> Talent:
    return Talent(name=str(use.power.name), text=use.power.text)


def aimed(use: PowerUse) -> Argument:
    """A power's name, with whom it is for and what is bought."""
    others = [target.name for target in use.targets if not use.way.is_attack]
    bought = [_counted(use, upgrade) for upgrade in use.bought if not upgrade.is_free]
    name = msg("{power} on {names}", power=use.name, names=series(others)) if others else use.name
    return series((name, f"({series(bought)})" if bought else None), " ")


def verdict(roll: PowerRoll, rolled: Symbols) -> Argument:
    result = roll.result(rolled)
    if roll.fizzles(rolled):
        outcome = msg("**Too few Force points**")
    elif isinstance(roll, PowerAttack):
        outcome = msg("**Hit**") if result.succeeds else msg("**Miss**")
    else:
        outcome = msg("**It works**") if roll.works(rolled) else msg("**Failure**")
    return series((outcome, *wording.net_in_words(result)), " · ")


def needs(use: PowerUse) -> Argument:
    """The points that a use takes, and what for."""
    paid = [upgrade for upgrade in use.bought if upgrade.points]
    parts = [
        series((msg("the power"), use.way.points), " "),
        *(series((part.name, use.times(part) * part.points), " ") for part in paid),
    ]
    cost = pips(use.points) if use.points <= _MOST_DRAWN else force_points(use.points)
    if not paid:
        return msg("**Needs** {points}", points=cost)
    return msg("**Needs** {points}: {parts}", points=cost, parts=series(parts, " · "))


def would_do(use: PowerUse) -> Argument:
    """The effect of a power as it now stands, with its numbers."""
    if use.way.commits:
        effect = commitment_of(use)
        return sentences(effect.working_rules, use.fight.rule_set, effect.times)
    if use.way.is_attack:
        weapon = weapon_of(use)
        critical = msg("Critical {rating}", rating=weapon.critical) if weapon.critical else None
        damage = msg("Damage {amount}", amount=weapon.damage or 0)
        return series((damage, critical, str(wording.qualities(weapon))), " · ")

    reach = use.basic_reach.shifted(use.raised(Scale.RANGE)) if use.basic_reach else None
    return series(
        (
            *(_phrase(use, effect, use.strength()) for effect in use.way.do),
            msg("1 more for each success") if use.way.adds_successes else None,
            msg("Range: {range}", range=reach.label) if reach and not use.targets else None,
        ),
        " · ",
    )


def upgrade_effect(use: PowerUse, upgrade: Enhancement) -> Argument:
    """What one purchase of an upgrade does, and its price."""
    step, dice = use.step(upgrade), Marks(glyphs=("force",) * upgrade.commits, words="")
    unraised = use.strength() - step * use.times(upgrade)
    raises: dict[Scale, Argument] = {
        Scale.RANGE: nmsg("+{count} range band", "+{count} range bands", step),
        Scale.TARGETS: nmsg("+{count} target", "+{count} targets", step),
        Scale.STRENGTH: msg(
            "{old} → {new}", old=unraised, new=unraised + step * max(1, use.times(upgrade))
        ),
        Scale.DURATION: nmsg("+{count} round", "+{count} rounds", step),
    }
    ranks = step if upgrade.ranks == "owned" else use.strength()
    effects = (effect for effect in upgrade.do if effect.what is not Do.QUALITY)
    return series(
        (
            pips(upgrade.points) if upgrade.points else msg("commit {dice}", dice=dice),
            raises[upgrade.raises] if upgrade.raises else None,
            *(_phrase(use, effect, ranks) for effect in effects),
            _what_it_buys(upgrade),
            msg("1 Conflict") if upgrade.conflict and use.user.is_character else None,
        ),
        " · ",
    )


def _what_it_buys(upgrade: Enhancement) -> str | None:
    """The start of an unknown upgrade's text, from after its price."""
    after = upgrade.text.rpartition(":pip:")[2]
    return shorten(after, _LONGEST_HINT, placeholder="…") if ":pip:" in upgrade.text else None


def _counted(use: PowerUse, upgrade: Enhancement) -> Argument:
    times = use.times(upgrade)
    return series((upgrade.name, f"×{times}" if times > 1 else None), " ")


def _phrase(use: PowerUse, effect: Effect, ranks: int) -> Argument:
    rule = Rule(when=When.TURN, do=(effect.but(whom=Whom.SELF),))
    return rules.effect_phrase(rule.do[0], use.as_rule(rule, use.name, ranks))
