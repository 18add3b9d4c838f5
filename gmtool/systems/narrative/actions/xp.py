"""Awarding, spending and refunding XP."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from gmtool.core.actions import Outcome, View, action
from gmtool.core.messages import msg, series
from gmtool.core.models import LONGEST_NAME, Model, Name, new_id
from gmtool.core.names import resolve, slug, unknown
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.systems.narrative.actions.arguments import OnCharacter, library_entry
from gmtool.systems.narrative.rules import refunds
from gmtool.systems.narrative.rules.careers import Specialization, Spot
from gmtool.systems.narrative.rules.catalogue import Catalogue, known_skills
from gmtool.systems.narrative.rules.characteristics import Characteristic
from gmtool.systems.narrative.rules.characters import Attendance, Character, attending
from gmtool.systems.narrative.rules.entries import PowerEntry, SpecializationEntry, TalentEntry
from gmtool.systems.narrative.rules.ledger import MOST_XP, Dealing, Line
from gmtool.systems.narrative.rules.obligation import PARTY
from gmtool.systems.narrative.rules.perks import Feature
from gmtool.systems.narrative.rules.purchases import Quote, Shop, upgrade_line
from gmtool.systems.narrative.rules.sheets import Sheet
from gmtool.systems.narrative.rules.skills import Skill, named_skill, standard_skills
from gmtool.systems.narrative.rules.talent_trees import bought_in, talent_in
from gmtool.systems.narrative.rules.terms import spellings


class Award(Model):
    amount: Annotated[int, Field(ge=-MOST_XP, le=MOST_XP)]
    reason: str = Field(default="", max_length=LONGEST_NAME)
    characters: tuple[str, ...] = ()
    """With none, everybody who is present."""


class Buy(OnCharacter):
    kind: Literal["skill", "characteristic", "talent", "specialization", "upgrade", "other"]
    name: Name
    specialization: str | None = None
    """The tree to buy a talent in. By default, wherever it is cheapest."""
    spot: Spot | None = None
    """The row and column, from 0, of a talent or of a power's upgrade."""
    characteristic: str | None = None
    """What a talent such as Dedication raises."""
    power: Name | None = None
    cost: Annotated[int, Field(ge=0, le=MOST_XP)] | None = None
    """Of a free-form purchase."""
    text: str = ""


class Refund(OnCharacter):
    line: str | None = None
    """Its id, or what it bought. By default, the last purchase."""


@action("xp.award", later("Gives XP to some characters, or to all who are present."))
def award(view: View, args: Award, roller: Roller) -> Outcome:
    named = {one.id: one for one in (view.find(Character, query) for query in args.characters)}
    party = list(named.values()) or attending(view)
    if not party:
        raise Refused(msg("Nobody is present to be given XP."))
    if args.amount <= 0:
        raise Refused(msg("An award is 1 XP or more. To take one back, refund it in the ledger."))
    for one in (one for one in party if one.attendance is not Attendance.PRESENT):
        view.forbid(
            msg(
                "{name} is marked “{state}”, and is left out of awards.",
                name=one.name,
                state=one.attendance.label,
            )
        )

    given = Line(
        kind=Dealing.AWARD, xp=args.amount, name=" ".join(args.reason.split()), day=_today()
    )
    label = msg("{xp} XP to {names}", xp=args.amount, names=series(one.name for one in party))
    awarded = tuple(one.buying(given.but(id=new_id())) for one in party)
    line = msg("**{award}**", award=series((label, given.name), ": "))
    return Outcome(
        label,
        put=awarded,
        log=(line,),
        place=None if args.characters else PARTY,
        result={"characters": [one.id for one in party]},
    )


@action("xp.buy", later("Spends a character’s XP."))
def buy(view: View, args: Buy, roller: Roller) -> Outcome:
    shop = Shop.of(view, args.character)
    quote = _quote(view, shop, args)
    for objection in quote.objections:
        view.forbid(objection)

    line, character = quote.line.but(day=_today()), shop.sheet.stored
    if line.talent and line.talent.effects.raises_characteristic and line.raised is None:
        raise Refused(msg("Say which characteristic {talent} raises.", talent=line.talent.name))
    if line.kind is Dealing.SKILL:
        character = _knowing(character, _skill(view, shop.sheet, line.key))

    said = msg(
        "**{name}** buys {what} for {xp} XP.", name=character.name, what=line.label, xp=line.xp
    )
    return Outcome(
        msg("buy {what}", what=line.label),
        put=(character.buying(line),),
        log=(said,),
        result={"id": character.id, "line": line.id, "cost": line.xp},
    )


@action("xp.refund", later("Takes back a purchase or an award that nothing else depends on."))
def refund(view: View, args: Refund, roller: Roller) -> Outcome:
    sheet = args.sheet(view)
    line = _line(sheet, args.line)
    for objection in refunds.objections(sheet, line):
        view.forbid(objection)

    if line.kind is Dealing.AWARD:
        said = msg("**{name}** loses an award of {xp} XP.", name=sheet.name, xp=line.xp)
    else:
        said = msg(
            "**{name}** gives up {what}, and has {xp} XP back.",
            name=sheet.name,
            what=line.label,
            xp=line.xp,
        )
    after = sheet.stored.without(line)
    return Outcome(
        msg("refund {what}", what=line.label), put=(after,), log=(said,), result={"id": sheet.id}
    )


def _today() -> date:
    return datetime.now().astimezone().date()


def _quote(view: View, shop: Shop, args: Buy) -> Quote:
    match args.kind:
        case "skill":
            return shop.skill(_skill(view, shop.sheet, args.name))
        case "characteristic":
            return shop.characteristic(_characteristic(args.name))
        case "talent":
            return _talent(view, shop, args)
        case "specialization":
            return shop.specialization(
                library_entry(view, SpecializationEntry, args.name).copied(Specialization)
            )
        case "upgrade":
            return _upgrade(view, shop, args)

    if args.cost is None:
        raise Refused(msg("Say how much XP it costs."))
    held = (
        one.power
        for one in shop.sheet.lines
        if one.power and slug(one.power.name) == slug(args.power or "")
    )
    power = next(held, Feature(name=args.power)) if args.power else None
    return shop.other(
        Line(kind=Dealing.OTHER, name=args.name, power=power, xp=args.cost, text=args.text)
    )


def _skill(view: View, sheet: Sheet, query: str) -> Skill:
    skills = {skill.id: skill for skill in known_skills(view, sheet)}
    for key in (query, named_skill(query).id):
        if key in skills or key in standard_skills():
            return skills.get(key) or Skill(id=key)
    named = [Entry(key, str(skill.label), {}) for key, skill in skills.items()]
    return skills[resolve(query, named, msg("Skills")).id]


def _knowing(character: Character, skill: Skill) -> Character:
    """A skill of the library brings its name and characteristic along."""
    if skill.id in standard_skills() or any(one.id == skill.id for one in character.skills):
        return character
    return character.but(skills=(*character.skills, skill.but(rank=0)))


def _characteristic(query: str) -> Characteristic:
    if key := spellings("characteristic").get(slug(query)):
        return Characteristic(key)
    raise unknown(query, (str(one.label) for one in Characteristic), msg("Characteristics"))


def _talent(view: View, shop: Shop, args: Buy) -> Quote:
    raised = _characteristic(args.characteristic) if args.characteristic else None
    trees = shop.sheet.specializations
    if args.specialization:
        named = [Entry(tree.ref, tree.name, {}) for tree in trees]
        chosen = resolve(args.specialization, named, msg("Specializations")).id
        trees = [tree for tree in trees if tree.ref == chosen]

    catalogue, wanted = Catalogue(view, shipped=True), slug(args.name)
    names = {wanted, spellings("talent").get(wanted, wanted)} - {""}
    cells = (
        (tree, cell) for tree in trees for cell in tree.cells if args.spot in (None, cell.spot)
    )
    offered = ((tree, cell, talent_in(cell, catalogue)) for tree, cell in cells)
    found = [
        (tree, cell, talent)
        for tree, cell, talent in offered
        if {slug(cell.key), slug(cell.name), slug(talent.name), talent.known_as} & names
    ]
    if not found:
        return shop.talent(library_entry(view, TalentEntry, args.name), raised)

    # With every one of them bought, the first gives the refusal.
    free = [one for one in found if one[1].spot not in bought_in(shop.sheet, one[0])] or found[:1]
    quotes = (shop.cell(*one, raised) for one in free)
    return min(quotes, key=lambda quote: (len(quote.objections), quote.line.xp))


def _upgrade(view: View, shop: Shop, args: Buy) -> Quote:
    if args.power is None:
        raise Refused(msg("Say which power it belongs to."))

    power = library_entry(view, PowerEntry, args.power)
    lines = [upgrade_line(power, one) for one in power.upgrades]
    named = [
        one for one in lines if slug(one.name) == slug(args.name) and args.spot in (None, one.spot)
    ]
    if not named:
        raise unknown(args.name, (one.name for one in lines), power.name)
    owned = {one.identity for one in shop.sheet.lines}
    return shop.other(next((one for one in named if one.identity not in owned), named[0]))


def _line(sheet: Sheet, query: str | None) -> Line:
    latest_first = sheet.lines[::-1]
    if query is None:
        found = [one for one in latest_first if one.kind is not Dealing.AWARD]
    else:
        phrase = f"_{slug(query)}_"
        found = [
            one for one in latest_first if one.id == query or phrase in f"_{slug(str(one.label))}_"
        ]

    if found:
        return found[0]
    if query is None:
        raise Refused(msg("{name} has bought nothing.", name=sheet.name))
    raise unknown(query, (str(one.label) for one in latest_first), msg("lines of the ledger"))
