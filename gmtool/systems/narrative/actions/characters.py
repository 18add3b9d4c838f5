"""The actions that set a character's fields, portrait and equipment."""

from typing import Literal

from pydantic import JsonValue

from gmtool.core.actions import Outcome, View, action
from gmtool.core.editing import settable, typing_key
from gmtool.core.messages import msg
from gmtool.core.models import Model
from gmtool.core.records import Record
from gmtool.core.refusals import validated
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.files.pictures import from_base64, read_picture
from gmtool.systems.narrative.actions.arguments import OnCharacter, Several, library_entry
from gmtool.systems.narrative.rules.characters.careers import Career
from gmtool.systems.narrative.rules.characters.characters import PORTRAIT_SIDE, Character
from gmtool.systems.narrative.rules.characters.goods.holdings import with_count
from gmtool.systems.narrative.rules.characters.goods.money import charged
from gmtool.systems.narrative.rules.characters.goods.owners import find_owner
from gmtool.systems.narrative.rules.characters.overrides import as_stored
from gmtool.systems.narrative.rules.characters.sheets import FIGURE_FIELDS
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.completion import newly_completed
from gmtool.systems.narrative.rules.library.entries import (
    CareerEntry,
)
from gmtool.systems.narrative.rules.library.vehicle_completion import newly_completed_vehicles
from gmtool.systems.narrative.rules.trade.wares import WARES, bought


class SetValues(OnCharacter):
    """Arguments for setting a character's fields, with each figure as its final value."""

    values: dict[str, JsonValue]
    typing: bool = False


class SetPortrait(OnCharacter):
    """Arguments for setting or removing a character's portrait."""

    image: str | None = None
    """The picture, in base64. Without one, the portrait is removed."""


class Equip(OnCharacter):
    """Arguments for giving a character or the `stash` a weapon, armour or gear of the library."""

    kind: Literal["weapon", "armor", "gear"]
    name: str
    count: Several = 1
    pay: bool = False


@action("character.set", later("Sets fields of a character, with its figures as final ones."))
def set_values(view: View, args: SetValues, roller: Roller) -> Outcome:
    """Sets fields, and stores any difference from a computed figure as an adjustment.

    A typed career that the library knows brings its skills and specializations.
    """
    sheet = args.sheet(view)
    typed = validated(Character, sheet.as_typed().model_dump() | settable(args.values))

    typed.check_values(sheet.stored)
    plain = {name: getattr(typed, name) for name in args.values if name not in FIGURE_FIELDS}
    figures = {name: getattr(typed, name) for name in args.values if name in FIGURE_FIELDS}
    character = as_stored(sheet.of(sheet.stored.but(**plain)).but(**figures))
    if "career" in plain and not character.build.free_ranks:
        entry = Catalogue(view, shipped=True).entry(CareerEntry, "", character.career)
        character = character.but(build=character.build.but(career=entry and entry.copied(Career)))
    character = character.corrected_from(sheet.stored, typing=args.typing)
    merge_key = typing_key(character, args.values) if args.typing else ""
    return Outcome(
        msg("edit {name}", name=character.name), put=(character.settled(view),), merge_key=merge_key
    )


@action("character.portrait", later("Sets or removes a character’s portrait."))
def portrait(view: View, args: SetPortrait, roller: Roller) -> Outcome:
    character = view.find(Character, args.character)
    assets = () if args.image is None else (read_picture(from_base64(args.image), PORTRAIT_SIDE),)
    after = character.but(portrait=assets[0].id if assets else "")
    return Outcome(msg("the portrait of {name}", name=character.name), put=(after,), assets=assets)


@action("character.equip", later("Gives a character a weapon, armour or gear of the library."))
def equip(view: View, args: Equip, roller: Roller) -> Outcome:
    owner = find_owner(view, args.character)
    entry = library_entry(view, WARES[args.kind], args.name)
    what = with_count(entry.name, args.count)
    if args.pay:
        owner = charged(view, owner, entry.price * args.count, what)

    label = msg("{what} for {name}", what=what, name=owner.label)
    return Outcome(label, put=(bought(owner, entry, args.count),))


@action("character.complete", later("Fills in the characters that were waiting for a data set."))
def complete(view: View, args: Model, roller: Roller) -> Outcome:
    catalogue = Catalogue(view)
    filled: list[Record] = [
        *newly_completed(view, catalogue),
        *newly_completed_vehicles(view, catalogue),
    ]
    log = (msg("{name} was filled in from the library.", name=record.name) for record in filled)
    return Outcome(msg("fill in the characters"), put=tuple(filled), log=tuple(log))
