"""Whoever owns goods and money: a character, or the party's stash."""

from operator import not_
from typing import ClassVar, Self, TypeAlias

from pydantic import Field

from gmtool.core.actions import View
from gmtool.core.messages import Argument, msg
from gmtool.core.models import Name
from gmtool.core.names import slug
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.money import Purse
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.weapons import Weapons
from gmtool.systems.narrative.rules.special.checking import refuse_senseless

STASH_ID = "stash"
_STASH_NAMES = (STASH_ID, "party_stash", "the_stash", "fondo_comun", "fondo")


class Stash(Purse, Record):
    """The goods and money that the party holds in common. A campaign has one such record."""

    kind: ClassVar[str] = "stash"
    plural: ClassVar[str] = "stashes"
    title: ClassVar[str] = later("Party stash")
    is_internal: ClassVar[bool] = True

    id: str = STASH_ID
    name: Name = STASH_ID
    weapons: Weapons = ()
    items: tuple[Item, ...] = ()
    spare_attachments: tuple[Attachment, ...] = Field(default=(), exclude_if=not_)

    @property
    def label(self) -> Argument:
        return msg("Party stash")

    def check_place(self, view: View) -> None:
        raise Refused(msg("A campaign has one stash, which needs no making."))

    def check_values(self, before: Record | None) -> None:
        refuse_senseless(self, before)

    def settled(self, view: View) -> Self:
        return self.corrected_from(stash_of(view))


Owner: TypeAlias = Character | Stash


def stash_of(view: View) -> Stash:
    if view.campaign.is_library:
        raise Refused(msg("It belongs in a campaign, not in a library."))
    return view.get(Stash, STASH_ID) or Stash()


def find_owner(view: View, query: str) -> Owner:
    """Finds a character as it is stored or, by the word "stash", the party's stash."""
    names = {slug(entry.name) for entry in view.entries(Character)}
    if query == STASH_ID or slug(query) in set(_STASH_NAMES) - names:
        return stash_of(view)
    return view.find(Character, query)
