"""Money, and the ledger that says where it came from and where it went."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from operator import not_
from typing import Annotated, NamedTuple, Self, TypeVar

from pydantic import AwareDatetime, Field

from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg, nmsg, series
from gmtool.core.models import Model
from gmtool.core.names import capital
from gmtool.core.records import Campaign
from gmtool.core.translation import tr
from gmtool.systems.narrative.rules.options import is_star_wars, options_of
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS

_ONE_TYPING = timedelta(seconds=20)
"""Typed corrections that follow each other this closely are one line."""

Credits = Annotated[int, Field(ge=-MOST_CREDITS, le=MOST_CREDITS)]


class Cause(StrEnum):
    """Why money changed hands."""

    PURCHASE = "purchase"
    SALE = "sale"
    AWARD = "award"
    HAND_OVER = "hand-over"
    LOOT = "loot"
    CORRECTION = "correction"


class Payment(Model):
    """One line of a ledger of money."""

    cause: Cause
    amount: int
    """Negative for what was paid out."""
    balance: int
    """What it left."""
    what: Argument = ""
    """The goods, the reason, or the other party."""
    at: AwareDatetime

    @property
    def label(self) -> Argument:
        match self.cause:
            case Cause.PURCHASE:
                return msg("Bought: {what}", what=self.what)
            case Cause.SALE:
                return msg("Sold: {what}", what=self.what)
            case Cause.HAND_OVER if self.amount < 0:
                return msg("Handed to {name}", name=self.what)
            case Cause.HAND_OVER:
                return msg("Received from {name}", name=self.what)
            case Cause.LOOT:
                return msg("Looted from {name}", name=self.what)
            case Cause.AWARD:
                return self.what or msg("An award")
        return self.what or msg("Corrected by hand")


class MoneyMovement(NamedTuple):
    """One row of a statement of money."""

    label: Argument
    amount: int
    balance: int
    kind: str
    """A `Cause`, or for a sum with no line of its own, `start` or `import`."""
    payment: Payment | None = None

    @property
    def day(self) -> date | None:
        return self.payment.at.astimezone().date() if self.payment else None


class Purse(Model):
    """The money of a character or of the party's stash. `credits` is the truth, not a sum."""

    credits: Credits = 0
    money_ledger: tuple[Payment, ...] = Field(default=(), exclude_if=not_)

    @property
    def label(self) -> Argument:
        """Its owner's name."""
        raise NotImplementedError

    def with_payment(self, amount: int, cause: Cause, what: Argument = "") -> Self:
        """Receives an amount or, if it is negative, pays it, and adds a line to the ledger."""
        if not amount:
            return self

        balance = self.credits + amount
        line = Payment(cause=cause, amount=amount, balance=balance, what=what, at=datetime.now(UTC))
        return self.but(credits=balance, money_ledger=(*self.money_ledger, line))

    def corrected_from(self, stored: "Purse | None", *, typing: bool = False) -> Self:
        """Adds the line for an amount that was typed over the stored one."""
        if stored is None or stored.credits == self.credits:
            return self
        if stored.money_ledger != self.money_ledger:
            return self

        before = self.but(credits=stored.credits)
        if typing and (last := stored.money_ledger[-1:]) and _is_being_typed(last[0], stored):
            before = self.but(
                credits=stored.credits - last[0].amount, money_ledger=stored.money_ledger[:-1]
            )
        return before.with_payment(self.credits - before.credits, Cause.CORRECTION)

    def money_statement(self) -> Iterator[MoneyMovement]:
        """The ledger, oldest first, with a row for any sum that an import or its start brought."""
        balance, label, kind = 0, msg("Before the ledger began"), "start"
        for line in self.money_ledger:
            if gap := line.balance - line.amount - balance:
                yield MoneyMovement(label, gap, balance + gap, kind)
            yield MoneyMovement(line.label, line.amount, line.balance, line.cause.value, line)
            balance, label, kind = line.balance, msg("Changed by an import"), "import"

        if gap := self.credits - balance:
            yield MoneyMovement(label, gap, self.credits, kind)


P = TypeVar("P", bound=Purse)


def _is_being_typed(line: Payment, purse: Purse) -> bool:
    is_typed = line.cause is Cause.CORRECTION and not line.what and line.balance == purse.credits
    return is_typed and datetime.now(UTC) - line.at < _ONE_TYPING


def money_name(campaign: Campaign) -> str:
    """What a campaign calls its money, as it stands in a sentence."""
    usual = tr("credits") if is_star_wars(campaign.rule_set) else tr("coins")
    return options_of(campaign).money or usual


def money_title(campaign: Campaign) -> str:
    """What a campaign calls its money, as a heading."""
    name = money_name(campaign)
    return capital(name)


def sum_of_money(campaign: Campaign, amount: int) -> Argument:
    """An amount with the name of the money, such as "450 credits"."""
    if own := options_of(campaign).money:
        return series((amount, own), " ")
    if is_star_wars(campaign.rule_set):
        return nmsg("{count} credit", "{count} credits", amount)
    return nmsg("{count} coin", "{count} coins", amount)


def charged(view: View, payer: P, price: int, what: Argument) -> P:
    """Pays for a purchase, with a line in the ledger. Going into debt needs the GM's overruling."""
    if price > max(0, payer.credits):
        view.forbid(
            msg(
                "{what} costs {price}, and {name} has {credits}.",
                what=what,
                price=sum_of_money(view.campaign, price),
                name=payer.label,
                credits=payer.credits,
            )
        )
    return payer.with_payment(-price, Cause.PURCHASE, what)
