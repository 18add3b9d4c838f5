"""Damage, strain and healing, entered directly."""

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Message, Series, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.actions.arguments import OnTarget
from gmtool.systems.narrative.rules import harm
from gmtool.systems.narrative.rules.fights import Fight, Fighter
from gmtool.systems.narrative.rules.profiles import Tally


class Damage(OnTarget):
    amount: Tally
    pierce: Tally = 0
    no_soak: bool = False
    strain: bool = False
    ranged: bool = False

    def hit(self) -> harm.Hit:
        return harm.Hit(self.amount, self.pierce, self.no_soak, self.strain, self.ranged)


class Heal(OnTarget):
    wounds: Tally = 0
    strain: Tally = 0


@action("encounter.damage", later("Deals one hit, through soak unless told otherwise."))
def damage(view: View, args: Damage, roller: Roller) -> Outcome:
    fight = Fight.named(view, args.encounter)
    target, hit = fight.find(args.target), args.hit()

    line = msg("**{name}** takes {harm}", name=target.name, harm=wording.arithmetic(target, hit))
    after = harm.struck(target, hit)
    return fight.with_fighters(after).outcome(
        harm_label(target, hit),
        line,
        wounds=after.profile.wounds,
        strain=after.profile.strain,
        standing=after.standing,
    )


@action("encounter.heal", later("Heals wounds, or recovers strain."))
def heal(view: View, args: Heal, roller: Roller) -> Outcome:
    fight = Fight.named(view, args.encounter)
    before = fight.find(args.target)
    after = harm.healed(before, args.wounds, args.strain)
    if after == before:
        raise Refused(msg("{name} has none of that to recover from.", name=before.name))

    line = msg("**{name}** recovers {harm}", name=before.name, harm=recovery(before, after))
    return fight.with_fighters(after).outcome(msg("heal {name}", name=before.name), line)


def harm_label(target: Fighter, hit: harm.Hit) -> Message:
    amount = harm.in_words(harm.through_soak(target, hit), strain=harm.lands_as_strain(target, hit))
    return msg("{amount} to {name}", amount=amount, name=target.name)


def recovery(before: Fighter, after: Fighter) -> Series:
    wounds = before.profile.wounds - after.profile.wounds
    strain = before.profile.strain - after.profile.strain
    amounts = (
        harm.in_words(wounds, strain=False) if wounds or not strain else None,
        harm.in_words(strain, strain=True) if strain else None,
    )
    line = msg("**{amount}**.", amount=series(amounts))
    return series((line, harm.consequence(before, after)), " ")
