"""The actions that build a gang. An illegal gang gets warnings, and is never refused."""

from dataclasses import replace
from functools import partial

from pydantic import Field, JsonValue

from gmtool.core.actions import Outcome, View, action
from gmtool.core.editing import settable, typing_key
from gmtool.core.messages import Message, msg
from gmtool.core.models import Model, new_id
from gmtool.core.refusals import Refused, validated
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.carnevale.rules.entries import Equipment, SpellEntry
from gmtool.systems.carnevale.rules.gangs import MOST_MEMBERS, Gang, Member, find_gang, short_id
from gmtool.systems.carnevale.rules.legality import gang_warnings
from gmtool.systems.carnevale.rules.profiles import Profile, pick


class OnGang(Model):
    """Arguments that name a gang."""

    gang: str


class Hire(OnGang):
    """Arguments for adding characters of one profile to a gang."""

    profile: str
    count: int = Field(default=1, ge=1, le=MOST_MEMBERS)


class OnMember(OnGang):
    """Arguments that name a member of a gang."""

    member: str


class SetMember(OnMember):
    """Arguments for editing a member of a gang."""

    values: dict[str, JsonValue]
    """New values for any of `nickname`, `rank`, `ducats`, `without` and `spells`."""
    typing: bool = False


class Learn(OnMember):
    """Arguments for giving a member of a gang a spell."""

    spell: str


class Equip(OnGang):
    """Arguments that name a gang and a piece of equipment."""

    equipment: str


@action("gang.hire", later("Adds characters of one profile to a gang."))
def hire(view: View, args: Hire, roller: Roller) -> Outcome:
    gang, profile = find_gang(view, args.gang), view.find_anywhere(Profile, args.profile)
    return _hired(gang, Member(profile=profile.but(origin=None)), args.count)


@action("gang.hire_another", later("Adds a character like one that a gang already has."))
def hire_another(view: View, args: OnMember, roller: Roller) -> Outcome:
    gang = find_gang(view, args.gang)
    return _hired(gang, gang.member(args.member).but(nickname=""), 1)


@action("gang.dismiss", later("Takes a character out of a gang."))
def dismiss(view: View, args: OnMember, roller: Roller) -> Outcome:
    gang = find_gang(view, args.gang)
    member = gang.member(args.member)
    gang = gang.but(members=tuple(other for other in gang.members if other is not member))
    return _changed(gang, msg("dismiss {name}", name=member.name))


@action("gang.set_member", later("Sets a member’s nickname, rank, ducats, weapons or spells."))
def set_member(view: View, args: SetMember, roller: Roller) -> Outcome:
    gang = find_gang(view, args.gang)
    member = gang.member(args.member)
    edited = validated(Member, member.model_dump() | settable(args.values))
    changed = _changed(_with(gang, edited), msg("edit {name}", name=edited.name))
    return replace(
        changed, merge_key=f"{member.id} {typing_key(gang, args.values)}" if args.typing else ""
    )


@action("gang.learn", later("Gives a member of a gang a spell."))
def learn(view: View, args: Learn, roller: Roller) -> Outcome:
    gang, spell = find_gang(view, args.gang), view.find_anywhere(SpellEntry, args.spell)
    member = gang.member(args.member)
    learnt = spell.learnt_by(member.fielded(member.name))

    gang = _with(gang, member.but(spells=(*member.spells, learnt)))
    return _changed(gang, msg("{name} learns {spell}", name=member.name, spell=spell.name))


@action("gang.equip", later("Buys a piece of equipment for a gang."))
def equip(view: View, args: Equip, roller: Roller) -> Outcome:
    gang, entry = find_gang(view, args.gang), view.find_anywhere(Equipment, args.equipment)
    return _changed(
        gang.but(equipment=(*gang.equipment, entry.bought())), msg("buy {name}", name=entry.name)
    )


@action("gang.unequip", later("Takes a piece of equipment from a gang."))
def unequip(view: View, args: Equip, roller: Roller) -> Outcome:
    gang = find_gang(view, args.gang)
    chosen = pick(args.equipment, gang.equipment, msg("Equipment"))
    kept = tuple(item for item in gang.equipment if item is not chosen)
    return _changed(gang.but(equipment=kept), msg("give up {name}", name=chosen.name))


@action("gang.update", later("Brings a gang’s members up to date with the library’s profiles."))
def update(view: View, args: OnGang, roller: Roller) -> Outcome:
    gang = find_gang(view, args.gang)
    if view.library:
        gang = gang.following(partial(view.library.get, Profile))
    return _changed(gang, msg("update {name}", name=gang.name))


@action("gang.adopt", later("Copies a member’s profile into the campaign, where it can be edited."))
def adopt(view: View, args: OnMember, roller: Roller) -> Outcome:
    gang = find_gang(view, args.gang)
    borrowed = gang.member(args.member).profile
    own = view.get(Profile, borrowed.id) or borrowed.but(id=new_id())
    gang = gang.following(lambda key: own if key == borrowed.id else None)
    return Outcome(msg("create {name}", name=own.name), put=(gang, own), result={"id": own.id})


def _hired(gang: Gang, like: Member, count: int) -> Outcome:
    if len(gang.members) + count > MOST_MEMBERS:
        raise Refused(msg("A gang holds at most {most} characters.", most=MOST_MEMBERS))

    hired = [like.but(id=short_id()) for _ in range(count)]
    gang = gang.but(members=(*gang.members, *hired))
    name = f"{like.name} ×{count}" if count > 1 else like.name
    return _changed(gang, msg("hire {name}", name=name), members=[member.id for member in hired])


def _with(gang: Gang, member: Member) -> Gang:
    return gang.but(
        members=tuple(member if other.id == member.id else other for other in gang.members)
    )


def _changed(gang: Gang, label: Message, **result: object) -> Outcome:
    warnings = list(map(str, gang_warnings(gang)))
    return Outcome(
        label, put=(gang,), result=result | {"ducats": gang.ducats, "warnings": warnings}
    )
