"""Awarding money, handing things and money over, using things up, and the party's stash."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, JsonValue

from gmtool.core.actions import Outcome, View, action
from gmtool.core.editing import typing_key
from gmtool.core.messages import Argument, msg, nmsg, series
from gmtool.core.models import LONGEST_NAME, Model
from gmtool.core.names import unknown
from gmtool.core.refusals import Refused, validated
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import OnCharacter, Several
from gmtool.systems.narrative.rules.characters.characters import attending
from gmtool.systems.narrative.rules.characters.goods.holdings import (
    as_handed_over,
    find_holding,
    receiving,
    with_count,
)
from gmtool.systems.narrative.rules.characters.goods.money import Cause, sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import (
    STASH_ID,
    Owner,
    Stash,
    find_owner,
    stash_of,
)
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS
from gmtool.systems.narrative.rules.trade.spoils import following, spoils_of

_STASHED = ("credits", "weapons", "items", "spare_attachments")

Sum = Annotated[int, Field(le=MOST_CREDITS)]


class Award(Model):
    """Arguments for giving money to characters or the stash."""

    amount: Sum
    reason: str = Field(default="", max_length=LONGEST_NAME)
    characters: tuple[str, ...] = ()
    """Who gets it. With none, everyone present."""
    split: bool = False
    """Whether they share the amount, and not each get it. What is left over goes to the stash."""


class HandOver(OnCharacter):
    """Arguments for passing something between characters, or to or from the `stash`."""

    to: str

    def parties(self, view: View) -> tuple[Owner, Owner]:
        giver, receiver = find_owner(view, self.character), find_owner(view, self.to)
        if giver.id == receiver.id:
            raise Refused(msg("Choose somebody else to hand it to."))
        return giver, receiver


class GiveMoney(HandOver):
    """Arguments for handing money over."""

    amount: Sum


class GiveThing(HandOver):
    """Arguments for handing a weapon, armour, gear or a spare attachment over."""

    item: str
    count: Several | None = None
    """Without one, all of them."""


class UseUp(OnCharacter):
    """Arguments for using up some of a thing that a character or the `stash` holds."""

    item: str
    count: Several = 1


class SetStash(Model):
    """Arguments for setting the stash's `credits`, `weapons`, `items` or `spare_attachments`."""

    values: dict[str, JsonValue]
    typing: bool = False


@action("money.award", later("Gives money to some characters, or to all who are present."))
def award(view: View, args: Award, roller: Roller) -> Outcome:
    named = {owner.id: owner for owner in (find_owner(view, query) for query in args.characters)}
    party: list[Owner] = [*(named.values() or attending(view))]
    if not party:
        raise Refused(msg("Nobody is present to be given anything."))
    _must_be_positive(args.amount)

    each, rest = divmod(args.amount, len(party)) if args.split else (args.amount, 0)
    shares = {owner.id: (owner, each) for owner in party}
    if rest:
        shares[STASH_ID] = (stash_of(view), rest + (each if STASH_ID in shares else 0))

    reason = " ".join(args.reason.split())
    amounts = dict.fromkeys(amount for _, amount in shares.values() if amount)
    lines = (
        msg(
            "{money} for {names}",
            money=sum_of_money(view.campaign, amount),
            names=series(owner.label for owner, share in shares.values() if share == amount),
        )
        for amount in amounts
    )
    return Outcome(
        msg("award {money}", money=sum_of_money(view.campaign, args.amount)),
        put=tuple(
            owner.with_payment(share, Cause.AWARD, reason) for owner, share in shares.values()
        ),
        log=(msg("Awarded: {what}", what=series((*lines, reason), " · ")),),
        result={"characters": list(shares)},
    )


@action("money.give", later("Hands money from a character or the stash to another."))
def give_money(view: View, args: GiveMoney, roller: Roller) -> Outcome:
    giver, receiver = args.parties(view)
    _must_be_positive(args.amount)
    if args.amount > giver.credits:
        has = sum_of_money(view.campaign, giver.credits)
        view.forbid(msg("{name} has only {what}.", name=giver.label, what=has))

    return _handed(
        giver.with_payment(-args.amount, Cause.HAND_OVER, receiver.label),
        receiver.with_payment(args.amount, Cause.HAND_OVER, giver.label),
        sum_of_money(view.campaign, args.amount),
    )


@action("item.give", later("Hands a thing from a character or the stash to another."))
def give_thing(view: View, args: GiveThing, roller: Roller) -> Outcome:
    giver, receiver = args.parties(view)
    given = find_holding(giver, args.item)
    count = args.count or given.count
    outcome = _handed(
        given.parting_with(count),
        receiving(receiver, as_handed_over(given.thing, count)),
        with_count(given.name, count),
    )

    spoils = spoils_of(view)
    followed = following(spoils, given, count, receiver)
    return outcome if followed == spoils else replace(outcome, put=(*outcome.put, followed))


@action("item.use", later("Uses up some of a thing, which stays listed when none is left."))
def use_up(view: View, args: UseUp, roller: Roller) -> Outcome:
    owner = find_owner(view, args.character)
    used = find_holding(owner, args.item)
    after, what = used.using(args.count), with_count(used.name, args.count)
    left = used.count - args.count
    line = nmsg(
        "**{name}** uses {what}: {count} is left.",
        "**{name}** uses {what}: {count} are left.",
        left,
        name=owner.label,
        what=what,
    )
    return Outcome(msg("use {what}", what=what), put=(after,), log=(line,))


@action("stash.set", later("Sets the money, weapons or items of the party’s stash."))
def set_stash(view: View, args: SetStash, roller: Roller) -> Outcome:
    stash = stash_of(view)
    if stray := next((name for name in args.values if name not in _STASHED), None):
        raise unknown(stray, _STASHED, msg("fields of the stash"))

    edited = validated(Stash, stash.model_dump() | args.values)
    edited.check_values(stash)
    return Outcome(
        msg("edit {name}", name=stash.label),
        put=(edited.corrected_from(stash, typing=args.typing),),
        merge_key=typing_key(stash, args.values) if args.typing else "",
    )


def _must_be_positive(amount: int) -> None:
    if amount <= 0:
        raise Refused(msg("The amount must be 1 or more."))


def _handed(giver: Owner, receiver: Owner, what: Argument) -> Outcome:
    return Outcome(
        msg("{what} for {name}", what=what, name=receiver.label),
        put=(giver, receiver),
        log=(
            msg(
                "**{name}** → **{receiver}**: {what}",
                name=giver.label,
                receiver=receiver.label,
                what=what,
            ),
        ),
        result={"characters": [giver.id, receiver.id]},
    )
