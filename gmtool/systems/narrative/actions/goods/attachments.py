"""The actions that fit attachments, take them off, and install their mods."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import Message, msg
from gmtool.core.models import Model
from gmtool.core.names import fold, resolve
from gmtool.core.records import Entry
from gmtool.core.refusals import NotFound, Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions import errands
from gmtool.systems.narrative.actions.arguments import OnCharacter, library_entry
from gmtool.systems.narrative.actions.errands import Errand
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.fittings import fitted, free_hard_points
from gmtool.systems.narrative.rules.characters.goods.holdings import Holding, find_holding
from gmtool.systems.narrative.rules.characters.goods.money import charged
from gmtool.systems.narrative.rules.characters.goods.workshop import room_objections, suits
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.trade.mod_checks import ModCheck
from gmtool.systems.narrative.text.attachments import mod_name, what_it_fits


class OnAttachment(OnCharacter):
    """Arguments that name an attachment, and one of a character's weapons or items."""

    item: str
    """Its name or key, or its place, such as `weapons:0` or `items:1`."""
    attachment: str

    def piece(
        self, view: View, prefers: Callable[[Holding[Character]], bool]
    ) -> Holding[Character]:
        return find_holding(view.find(Character, self.character), self.item, prefers)

    def held(self, view: View) -> tuple[Holding[Character], int]:
        """Finds the item, and the place of the attachment on it."""
        piece = self.piece(view, lambda piece: _has(piece.bare.attachments, self.attachment))
        if not piece.bare.attachments:
            raise Refused(msg("{item} has no attachments.", item=piece.name))
        return piece, place_of(piece.bare.attachments, self.attachment)


class Attach(OnAttachment):
    """Arguments for fitting an attachment: a spare one if there is one, or else the library's."""

    pay: bool = False
    """Buys a new one."""


class WhichMod(Model):
    """The argument that names one of an attachment's mods."""

    mod: str
    """Its key, its name or what it does, or its place, such as `#2`."""

    def option(self, attachment: Attachment) -> int:
        mods = attachment.mods
        if not mods:
            raise Refused(msg("{attachment} takes no mods.", attachment=attachment.name))

        names = [(mod.key, mod.name, str(mod_name(mod, attachment))) for mod in mods]
        named = [n for n in range(len(mods)) if fold(self.mod) in map(fold, filter(None, names[n]))]
        if named:
            return max(named, key=lambda n: mods[n].left > 0)
        places = [Entry(f"#{n + 1}", name, {}) for n, (_, _, name) in enumerate(names)]
        return int(resolve(self.mod, places, msg("Mods")).id[1:]) - 1

    def open_option(self, view: View, attachment: Attachment) -> int:
        """Like `option`, for a mod that is about to be installed."""
        index = self.option(attachment)
        mod = attachment.mods[index]
        if not mod.left:
            view.forbid(
                msg(
                    "{attachment} has no more of {mod} ({installed} installed, {lost} lost).",
                    attachment=attachment.name,
                    mod=mod_name(mod, attachment),
                    installed=mod.installed,
                    lost=mod.lost,
                )
            )
        return index


class OnMod(WhichMod, OnAttachment):
    """Arguments that name a mod of a fitted attachment."""


class AttemptMod(OnMod, Errand):
    """Arguments for paying for a mod and making its Mechanics check."""

    mechanic: str | None = None
    """The character who makes the check, if that is not the owner. The owner pays."""

    def check(self, view: View) -> ModCheck:
        piece, index = self.held(view)
        return ModCheck(
            **self.setting(view, self.mechanic or piece.owner.id),
            piece=piece,
            attachment=piece.bare.attachments[index],
        )


@action("character.attach", later("Fits an attachment to a character’s weapon, armour or gear."))
def attach(view: View, args: Attach, roller: Roller) -> Outcome:
    spares, price = list(view.find(Character, args.character).spare_attachments), 0
    if not args.pay and is_a_spare(view, spares, args.attachment):
        attachment = spares.pop(place_of(spares, args.attachment))
    else:
        entry = library_entry(view, AttachmentEntry, args.attachment)
        attachment, price = entry.copied(Attachment), entry.price * args.pay

    piece = args.piece(view, lambda piece: not any(room_objections(attachment, piece.bare)))
    if not suits(attachment, piece.bare):
        view.forbid(misfit(view, attachment, piece.name))
    for objection in room_objections(attachment, piece.bare):
        view.forbid(objection)

    character = piece.with_attachments((*piece.bare.attachments, attachment))
    character = charged(
        view, character.but(spare_attachments=tuple(spares)), price, attachment.name
    )
    label = msg("{attachment} on {item}", attachment=attachment.name, item=piece.name)
    return Outcome(label, put=(character,))


@action("character.detach", later("Takes an attachment off, and keeps it as a spare."))
def detach(view: View, args: OnAttachment, roller: Roller) -> Outcome:
    piece, index = args.held(view)
    attachment = piece.bare.attachments[index]
    character = piece.replacing(index, None)

    free = free_hard_points(fitted(replace(piece, owner=character).bare))
    if free < min(0, free_hard_points(fitted(piece.bare))):
        view.forbid(msg("{item} would have too few hard points for the rest.", item=piece.name))

    character = character.but(spare_attachments=(*character.spare_attachments, attachment))
    return Outcome(msg("take off {attachment}", attachment=attachment.name), put=(character,))


@action("character.mod", later("Records a mod on an attachment, with no check or payment."))
def mod(view: View, args: OnMod, roller: Roller) -> Outcome:
    piece, index = args.held(view)
    attachment = piece.bare.attachments[index]
    option = args.open_option(view, attachment)
    after = attachment.with_mod(option, attachment.mods[option].installed_again())
    return Outcome(mod_label(attachment), put=(piece.replacing(index, after),))


@action("character.unmod", later("Takes back an installed mod or, failing that, a forfeited one."))
def unmod(view: View, args: OnMod, roller: Roller) -> Outcome:
    piece, index = args.held(view)
    attachment = piece.bare.attachments[index]
    option = args.option(attachment)
    held = attachment.mods[option]
    if not (held.installed or held.lost):
        raise Refused(msg("{mod} is not installed.", mod=mod_name(held, attachment)))

    less = (
        held.but(installed=held.installed - 1) if held.installed else held.but(lost=held.lost - 1)
    )
    character = piece.replacing(index, attachment.with_mod(option, less))
    return Outcome(mod_label(attachment), put=(character,))


@action("character.attempt_mod", later("Pays for a mod, and makes its Mechanics check."))
def attempt_mod(view: View, args: AttemptMod, roller: Roller) -> Outcome:
    piece, index = args.held(view)
    attachment = piece.bare.attachments[index]
    option = args.open_option(view, attachment)
    check, label = args.check(view), mod_label(attachment)
    result, outcome = args.checked(view, check, label, roller, price=check.price)

    after, name = check.modded(option, result), mod_name(attachment.mods[option], attachment)
    piece = replace(piece, owner=errands.after(outcome, piece.owner))
    what = msg("A mod on {attachment}", attachment=attachment.name)
    character = charged(view, piece.replacing(index, after), check.price, what)

    if result.succeeds:
        end, told = "installed", msg("Installed: {mod}.", mod=name)
    elif after:
        end, told = "mod_lost", msg("Forfeited: {mod}.", mod=name)
    else:
        end, told = "attachment_lost", msg("{attachment} is ruined.", attachment=attachment.name)

    return errands.closed(outcome, character, told, outcome=end)


def is_a_spare(view: View, spares: Sequence[Attachment], query: str) -> bool:
    """Whether a query means a spare. A part of a spare's name yields to a library's whole name."""
    if not _has(spares, query):
        return False

    spare = spares[place_of(spares, query)]
    is_exact = fold(query) in (fold(spare.name), fold(spare.key))
    return is_exact or Catalogue(view, shipped=True).entry(AttachmentEntry, query, query) is None


def misfit(view: View, attachment: Attachment, item: str) -> Message:
    return msg(
        "{attachment} does not fit {item}. It is for: {limits}.",
        attachment=attachment.name,
        item=item,
        limits=what_it_fits(attachment, Catalogue(view, shipped=True)),
    )


def mod_label(attachment: Attachment) -> Message:
    return msg("a mod on {attachment}", attachment=attachment.name)


def place_of(attachments: Sequence[Attachment], query: str) -> int:
    """Finds an attachment in a list by its key, its name, or its place, such as `#2`."""
    keys = [attachment.key for attachment in attachments]
    if query and query in keys:
        return keys.index(query)
    names = [fold(attachment.name) for attachment in attachments]
    if fold(query) in names:
        return names.index(fold(query))
    places = [Entry(f"#{n + 1}", attachment.name, {}) for n, attachment in enumerate(attachments)]
    return int(resolve(query, places, msg("Attachments")).id[1:]) - 1


def _has(attachments: Sequence[Attachment], query: str) -> bool:
    try:
        place_of(attachments, query)
    except NotFound:
        return False
    return True
