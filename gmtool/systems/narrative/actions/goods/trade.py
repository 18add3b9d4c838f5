"""The checks to find goods and to sell them."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions import errands
from gmtool.systems.narrative.actions.arguments import Several, library_entry
from gmtool.systems.narrative.actions.errands import Errand
from gmtool.systems.narrative.rules.characters.goods.holdings import find_holding
from gmtool.systems.narrative.rules.characters.goods.money import Cause, charged, sum_of_money
from gmtool.systems.narrative.rules.characters.goods.owners import Owner, find_owner
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.weapons import MOST_CREDITS, SmallNumber
from gmtool.systems.narrative.rules.trade.deals import Deal, skill_for
from gmtool.systems.narrative.rules.trade.markets import USUAL, find_market
from gmtool.systems.narrative.rules.trade.wares import WARES, Ware, Wares, bought

Price = Annotated[int, Field(ge=0, le=MOST_CREDITS)]


class Trading(Errand):
    """The arguments shared by finding and selling. `character` makes the check."""

    character: str
    owner: str | None = None
    """Whose goods and money they are, if not that character's: another's, or the `stash`'s."""
    count: Several = 1
    market: str = USUAL
    price: Price | None = None
    """The list price of one. This, `rarity` and `restricted` are by default the goods' own."""
    rarity: SmallNumber | None = None
    restricted: bool | None = None

    @abstractmethod
    def check(self, view: View) -> Deal: ...

    def whose(self, view: View) -> Owner:
        return find_owner(view, self.owner or self.character)

    def _deal(
        self,
        view: View,
        name: str,
        price: int,
        ware: Ware | AttachmentEntry | None,
        *,
        is_sale: bool,
    ) -> Deal:
        rarity = (ware.rarity or 0) if ware else 0
        restricted = bool(ware and ware.restricted) if self.restricted is None else self.restricted
        return Deal(
            **self.setting(view, self.character),
            skill_id=skill_for(restricted=restricted),
            is_sale=is_sale,
            name=name,
            count=self.count,
            price=price if self.price is None else self.price,
            rarity=rarity if self.rarity is None else self.rarity,
            restricted=restricted,
            market=find_market(view.campaign.rule_set, self.market),
        )


class Find(Trading):
    """Arguments for the check to find a weapon, armour or gear of the library."""

    kind: Literal["weapon", "armor", "gear"]
    name: str
    buy: bool = True
    """Whether to pay for it and take it, if it is found."""

    def ware(self, view: View) -> Ware:
        return library_entry(view, WARES[self.kind], self.name)

    def check(self, view: View) -> Deal:
        ware = self.ware(view)
        return self._deal(view, ware.name, ware.price, ware, is_sale=False)


class Sell(Trading):
    """Arguments for selling something that is held."""

    item: str
    cargo_from: str | None = None
    """For cargo, the market where it was bought."""
    agreed: Price | None = None
    """A sum for them all, for a sale with no check."""

    def check(self, view: View) -> Deal:
        thing = find_holding(self.whose(view), self.item).thing
        ware: Ware | AttachmentEntry | None
        if isinstance(thing, Attachment):
            ware = Catalogue(view, shipped=True).entry(AttachmentEntry, thing.key, thing.name)
            attachments: tuple[Attachment, ...] = ()
        else:
            ware, attachments = Wares(view).of(thing), thing.attachments

        price = (thing.price or (ware.price if ware else 0)) + sum(
            held.price for held in attachments
        )
        origin = find_market(view.campaign.rule_set, self.cargo_from) if self.cargo_from else None
        return replace(
            self._deal(view, thing.name, min(price, MOST_CREDITS), ware, is_sale=True),
            cargo_from=origin,
            attachments=tuple(held.name for held in attachments),
        )


@action("trade.find", later("Makes the check to find goods, and buys them if it succeeds."))
def find(view: View, args: Find, roller: Roller) -> Outcome:
    deal = args.check(view)
    result, outcome = args.checked(
        view, deal, msg("find {what}", what=deal.label), roller, rarity=deal.local_rarity
    )
    owner = errands.after(outcome, args.whose(view))
    told: dict[str, Argument] = {"name": deal.actor.name, "what": deal.label}
    money = sum_of_money(view.campaign, deal.cost)

    if not result.succeeds:
        return _closed(outcome, owner, msg("**{name}** does not find {what}.", **told))
    if not args.buy:
        return _closed(
            outcome, owner, msg("**{name}** finds {what} for {money}.", money=money, **told)
        )

    owner = bought(charged(view, owner, deal.cost, deal.label), args.ware(view), deal.count)
    return _closed(
        outcome,
        owner,
        msg("**{name}** buys {what} for {money}.", money=money, **told),
        amount=deal.cost,
    )


@action("trade.sell", later("Sells something, with a check or at an agreed price."))
def sell(view: View, args: Sell, roller: Roller) -> Outcome:
    deal, owner = args.check(view), args.whose(view)
    sold = find_holding(owner, args.item)
    sold.must_have(deal.count)
    outcome, proceeds = Outcome(msg("sell {what}", what=deal.label)), args.agreed
    told: dict[str, Argument] = {"name": deal.actor.name, "what": deal.label}

    if proceeds is None:
        if not deal.price:
            raise Refused(
                msg("{what} has no price. Give it one, or agree on a sum.", what=deal.name)
            )
        result, outcome = args.checked(view, deal, outcome.label, roller, rarity=deal.local_rarity)
        owner, proceeds = errands.after(outcome, owner), deal.proceeds(result.net_successes)
        if not result.succeeds:
            return _closed(outcome, owner, msg("**{name}** finds no buyer for {what}.", **told))

    owner = (
        replace(sold, owner=owner)
        .parting_with(deal.count)
        .with_payment(proceeds, Cause.SALE, deal.label)
    )
    money = sum_of_money(view.campaign, proceeds)
    if deal.attachments:
        told["what"] = msg(
            "{what} with {attachments}", what=deal.label, attachments=series(deal.attachments)
        )
    return _closed(
        outcome,
        owner,
        msg("**{name}** sells {what} for {money}.", money=money, **told),
        amount=proceeds,
    )


def _closed(check: Outcome, owner: Owner, line: Message, amount: int = 0) -> Outcome:
    return errands.closed(check, owner, line, amount=amount)
