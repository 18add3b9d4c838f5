"""What Foundry's characters and adversaries have in common, and its adversaries."""

from collections.abc import Iterator
from textwrap import shorten

from gmtool.core.messages import msg
from gmtool.core.names import slug
from gmtool.core.refusals import validated
from gmtool.core.translation import later, tr
from gmtool.systems.narrative.importers.foundry.documents import Found
from gmtool.systems.narrative.importers.foundry.effects import with_effects
from gmtool.systems.narrative.importers.foundry.figures import figures_of, skills_of
from gmtool.systems.narrative.importers.foundry.goods import (
    GEAR,
    WEAPONS,
    gear_of,
    in_words,
    weapons_of,
)
from gmtool.systems.narrative.importers.foundry.talents import (
    POWERS,
    SPECIES,
    boxes_of,
    talent,
    upgrades,
)
from gmtool.systems.narrative.importers.foundry.text import paragraphs, plain, read_html
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading, at, is_on
from gmtool.systems.narrative.importers.swa.values import items, text
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.profiles.talents import Talent, gathered
from gmtool.systems.narrative.rules.profiles.weapons import Carry
from gmtool.systems.narrative.rules.special.powers import power_title

INJURIES = ("injury", "criticalinjury", "criticaldamage")

_READ = (*WEAPONS, *GEAR, *SPECIES, *POWERS, *INJURIES, "skill", "talent", "ability")
_OF_A_CHARACTER = ("career", "specialization", "obligation", "motivation", "background")
_LOOKS = {
    "gender": later("Gender"),
    "age": later("Age"),
    "height": later("Height"),
    "build": later("Physique"),
    "hair": later("Hair"),
    "eyes": later("Eyes"),
}
_LONGEST_MOTIVATION = 80


def is_a_character(actor: Document) -> bool:
    """Whether it is a player's. Early StarWarsFFG had no other type for a rival or a nemesis."""
    if actor.type != "character":
        return False
    if actor.get("stats") is None or actor.items("career", "specialization"):
        return True

    has_xp = text(actor.get("experience.total")) not in ("", "0")
    is_a_foe = any(slug(item.name).startswith("adversary") for item in actor.items("talent"))
    return has_xp or not (is_a_foe or _has_no_strain(actor))


def adversary(found: Found, reading: FoundryReading) -> Adversary:
    actor = with_effects(found, reading)
    tier = _tier(actor, reading)
    figures = figures_of(actor, found.system, reading, has_strain=tier is Tier.NEMESIS)
    force_rating = figures.pop(Derived.FORCE)
    skills = [
        skill.but(rank=0) if tier is Tier.MINION else skill
        for skill, _, is_grouped in skills_of(actor, reading)
        if skill.rank or (tier is Tier.MINION and is_grouped)
    ]
    scores = {key.value: figures.pop(key) for key in Characteristic}
    values = {"name": actor.name, "tier": tier, "characteristics": scores, "skills": skills}
    figured = validated(Adversary, values | {str(key): value for key, value in figures.items()})

    talents = list(gathered(_talents(actor, reading)))
    if force_rating and not any(held.known_as == "force_rating" for held in talents):
        talents.append(validated(Talent, {"name": "Force Rating", "rank": force_rating}))
    held = list(gear_of(actor, reading))
    motivations, reasons = motivations_of(actor, reading)
    reading.note(reasons)
    _note_the_rest(actor, held, reading)
    values = {
        "weapons": [
            weapon.but(filed_as="", carry=Carry.CARRIED, count=weapon.count or 1)
            for weapon in weapons_of(actor, reading, figured)
        ],
        "talents": talents,
        "abilities": [*abilities_of(actor, reading), *_powers(actor, reading)],
        "gear": in_words(held),
        "motivations": motivations,
        "description": description_of(actor, reading),
        "tags": tags_of(actor),
        "source": source_of(actor, reading),
    }
    return validated(Adversary, dict(figured) | values)


def abilities_of(actor: Document, reading: FoundryReading) -> Iterator[Talent]:
    """An actor's abilities. An item of a type that gmtool does not know is kept as one."""
    for item in actor.items():
        if item.type == "ability":
            with reading.sparing(item):
                yield talent(item, reading)
        elif item.type not in (*_READ, *_OF_A_CHARACTER):
            keep_in_the_notes(item, reading)

    if supers := ", ".join(
        text(key).capitalize() for key in items(actor.get("superCharacteristics"))
    ):
        yield Talent(name=tr("Super-characteristics"), text=supers, rules=())


def keep_in_the_notes(item: Document, reading: FoundryReading) -> None:
    reading.note(item.name, read_html(item.get("description"), reading))
    reading.warn(
        msg("{item} has no place on its sheet, and was kept in the notes.", item=item.name)
    )


def motivations_of(actor: Document, reading: FoundryReading) -> tuple[dict[str, str], str]:
    """The few words of each motivation, and a text with what more the file says of them."""
    rows = [
        (facet.value, at(row, "name"), at(row, "description") if isinstance(row, dict) else row)
        for facet in Facet
        if (row := actor.get(f"motivations.{facet}"))
    ]
    rows += [
        (item.word("type").lower(), item.name, item.get("description"))
        for item in actor.items("motivation")
    ]
    rows += [
        (text(at(row, "category")), at(row, "type"), at(row, "description"))
        for key in ("motivation1", "motivation2")
        if (row := actor.get(f"general.{key}", f"motivation.{key}"))
    ]

    short: dict[str, str] = {}
    told = []
    for kind, name, description in rows:
        title, reason = text(name), read_html(description, reading)
        if kind in tuple(Facet) and kind not in short:
            whole = title or plain(description, reading)
            short[kind] = shorten(whole, _LONGEST_MOTIVATION, placeholder="…")
            if short[kind] == whole and not (title and reason):
                continue
            kind = ""
        if heading := ": ".join(filter(None, (kind.capitalize(), title))):
            reason = f"**{heading}.** {reason}".strip()
        told.append(reason)
    return short, paragraphs(*told)


def description_of(actor: Document, reading: FoundryReading) -> str:
    looks = (
        f"{tr(title)}: {value}"
        for key, title in _LOOKS.items()
        if (value := actor.word(f"details.{key}", f"general.{key}"))
    )
    paths = ("details.notableFeatures", "general.features", "description", "biography", "notes")
    texts = (read_html(actor.get(path), reading) for path in (*paths, "general.notes"))
    past = (
        f"**{item.name}.** {read_html(item.get('description'), reading)}"
        for item in actor.items("background")
    )
    return paragraphs(" · ".join(looks), *dict.fromkeys(texts), *past)


def tags_of(document: Document) -> list[str]:
    return list(dict.fromkeys(map(text, items(document.get("metadata.tags")))))


def source_of(document: Document, reading: FoundryReading) -> str:
    return plain(text(document.get("source", "metadata.sources")), reading)


def _has_no_strain(actor: Document) -> bool:
    paths = ("flags.starwarsffg.config.enableStrainThreshold", "flags.config.enableStrainThreshold")
    return at(actor.whole, *paths) is False


def _tier(actor: Document, reading: FoundryReading) -> Tier:
    if actor.type in tuple(Tier):
        return Tier(actor.type)

    has_strain = not _has_no_strain(actor) and actor.amount("stats.strain.max")
    tier = Tier.NEMESIS if has_strain else Tier.RIVAL
    reading.warn(
        msg("Its type is not given or not known; its figures suggest {tier}.", tier=tier.label)
    )
    return tier


def _talents(actor: Document, reading: FoundryReading) -> Iterator[Talent]:
    boxes = (box for tree in actor.items("specialization") for _, box in boxes_of(tree))
    for item in (*actor.items("talent"), *(box for box in boxes if is_on(box.get("islearned")))):
        with reading.sparing(item):
            yield talent(item, reading)


def _powers(actor: Document, reading: FoundryReading) -> Iterator[Talent]:
    """An adversary's powers, each as the ability that a stat block would give it."""
    for item in actor.items(*POWERS):
        with reading.sparing(item):
            basic, *more = (box for box, is_bought in upgrades(item, reading) if is_bought)
            is_titled = item.type != "forcepower" or power_title(item.name) is not None
            name = item.name if is_titled else f"Force Power: {item.name}"
            told = paragraphs(basic.text, *(f"**{box.name}.** {box.text}" for box in more))
            yield validated(Talent, {"name": name, "text": told})


def _note_the_rest(actor: Document, held: list[Item], reading: FoundryReading) -> None:
    """Notes what a stat block has no field for. An adversary starts each fight unhurt."""
    for piece in (piece for piece in held if piece.text):
        reading.note(piece.name, piece.text)
    for item in actor.items(*SPECIES, *INJURIES, "career", "specialization", "obligation"):
        reading.note(item.name, read_html(item.get("description"), reading))

    amounts = {
        tr("Group size"): actor.amount("groupSize", "quantity.max", "quantity"),
        tr("Wounds"): actor.amount("wounds.value", "stats.wounds.value"),
        tr("Strain"): actor.amount("strain.value", "stats.strain.value"),
        tr("Money"): actor.amount("currency", "stats.credits"),
    }
    reading.note(" · ".join(f"{title}: {amount}" for title, amount in amounts.items() if amount))
    reading.note(actor.word("species"))
