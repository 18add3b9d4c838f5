"""Reads a player's character. The final figures that Foundry shows stand."""

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from gmtool.core.imports import SourceFile
from gmtool.core.messages import msg
from gmtool.core.records import Asset
from gmtool.core.refusals import Refused, validated
from gmtool.files.pictures import from_base64, read_picture
from gmtool.systems.narrative.importers.differences import differences
from gmtool.systems.narrative.importers.foundry.documents import Found
from gmtool.systems.narrative.importers.foundry.effects import with_effects
from gmtool.systems.narrative.importers.foundry.figures import figures_of, skills_of
from gmtool.systems.narrative.importers.foundry.goods import gear_of, weapons_of
from gmtool.systems.narrative.importers.foundry.injuries import injuries_of
from gmtool.systems.narrative.importers.foundry.ledger import journal_of, ledger_of
from gmtool.systems.narrative.importers.foundry.profiles import (
    abilities_of,
    description_of,
    keep_in_the_notes,
    motivations_of,
)
from gmtool.systems.narrative.importers.foundry.talents import SPECIES, career, species
from gmtool.systems.narrative.importers.foundry.text import paragraphs, plain, read_html
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading, at, listed
from gmtool.systems.narrative.importers.swa.values import text
from gmtool.systems.narrative.rules.characters.characters import PORTRAIT_SIDE, Build, Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.goods.filed_goods import FiledPiece
from gmtool.systems.narrative.rules.characters.obligation import Call
from gmtool.systems.narrative.rules.characters.sheets import sheet_of
from gmtool.systems.narrative.rules.characters.sources import TYPED
from gmtool.systems.narrative.rules.library.completion import reconciled
from gmtool.systems.narrative.rules.options import Options
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived, skill_figure
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.skills import standard_skills
from gmtool.systems.narrative.rules.profiles.weapons import Weapon


def character(found: Found, reading: FoundryReading) -> Character:
    actor = with_effects(found, reading)
    figures = figures_of(actor, found.system, reading, has_strain=True)
    skills = skills_of(actor, reading)
    scores = {key.value: figures[key] for key in Characteristic}
    ranked = [row.skill for row in skills]
    owner = validated(Adversary, {"name": actor.name, "characteristics": scores, "skills": ranked})

    build = _build(actor, reading)
    starting_xp = build.species.xp if build.species else 0
    weapons, held = list(weapons_of(actor, reading, owner)), list(gear_of(actor, reading))
    goods: list[Weapon | Item] = [*weapons, *held]
    motivations, motivation = motivations_of(actor, reading)
    morality = min(actor.amount("morality"), 100) or None
    values = {
        "name": actor.name,
        "species": build.species.name if build.species else _called(actor, "species", *SPECIES),
        "career": _called(actor, "career"),
        "build": build,
        "skills": [
            skill.but(rank=0)
            for skill in ranked
            if skill.characteristic or skill.id not in standard_skills()
        ],
        "career_skills": [row.skill.id for row in skills if row.is_career],
        "imported_ledger": ledger_of(actor, reading, found.rule_set, starting_xp),
        "abilities": list(abilities_of(actor, reading)),
        "weapons": weapons,
        "items": held,
        "imported_goods": list(map(FiledPiece.of, goods)),
        "credits": actor.number("currency", "stats.credits") or 0,
        "wounds": actor.amount("wounds.value", "stats.wounds.value"),
        "strain": actor.amount("strain.value", "stats.strain.value"),
        "injuries": list(injuries_of(actor, reading)),
        "motivations": motivations,
        "motivation": paragraphs(motivation, *_moral_traits(actor, reading)),
        "obligations": list(_burdens(actor, Call.OBLIGATION, reading)),
        "duties": list(_burdens(actor, Call.DUTY, reading)),
        "morality": morality,
        "morality_counted": morality,
        "conflict": actor.amount("conflict"),
        "description": description_of(actor, reading),
        "offsets": {Derived.CAPACITY.value: actor.number("encumbrance.threshold") or 0},
    }
    if not actor.items("specialization"):
        reading.note(actor.word("specialisation"))
    _note_the_xp_log(actor, reading)

    figures |= {skill_figure(skill.id): skill.rank for skill in ranked} | _xp(actor)
    return _with_figures(validated(Character, values), figures, reading)


def portrait_of(actor: Document, file: SourceFile, reading: FoundryReading) -> Asset | None:
    """The actor's picture, if its file holds it or it is imported with it. None is ever fetched."""
    address = text(actor.whole.get("img"))
    try:
        if address.startswith("data:"):
            return read_picture(from_base64(address.partition(",")[2]), PORTRAIT_SIDE)
        data = file.anywhere(unquote(posixpath.basename(address))) if address else None
        return read_picture(data, PORTRAIT_SIDE) if data else None
    except Refused as refusal:
        reading.warn(msg("Its portrait was left out. {cause}", cause=refusal.message))
        return None


def _called(actor: Document, field: str, *types: str) -> str:
    return next((item.name for item in actor.items(field, *types)), actor.word(field))


def _build(actor: Document, reading: FoundryReading) -> Build:
    """Its species and its career. A species without figures is only a name."""
    build = Build()
    for item in actor.items(*SPECIES)[:1]:
        with reading.sparing(item):
            start = species(item, reading)
            if start.wounds:
                build = build.but(species=start)
            elif start.text:
                reading.note(start.name, start.text)
    for item in actor.items("career")[:1]:
        with reading.sparing(item):
            build = build.but(career=career(item, reading))
    for item in (*actor.items(*SPECIES)[1:], *actor.items("career")[1:]):
        keep_in_the_notes(item, reading)
    return build


def _xp(actor: Document) -> dict[str, int]:
    if actor.get("experience") is not None:
        earned = actor.number("experience.total") or 0
        left = actor.number("experience.available") or 0
    else:
        entries = [(entry.type, entry.number("amount") or 0) for entry in journal_of(actor)]
        earned = sum(amount for kind, amount in entries if amount > 0 or kind == "award")
        left = sum(amount for _, amount in entries)
    return {Derived.EARNED: max(earned, left), Derived.SPENT: max(0, earned - left)}


def _with_figures(read: Character, figures: dict[str, int], reading: FoundryReading) -> Character:
    """Makes its figures come out as in its file, and warns where the rules would give others."""
    if read.build.species is None:
        read = _with_typed_figures(read, figures)
    read = validated(Character, dict(reconciled(read, figures)))

    for warning in differences(read, (figure for figure in TYPED if figure is not Derived.FORCE)):
        reading.warn(warning)
    return read


def _with_typed_figures(read: Character, figures: dict[str, int]) -> Character:
    """With no species to start from, it starts from whatever its purchases and goods leave."""

    def start(figure: str, typed: int, least: int = 0) -> int:
        return max(least, typed + figures[figure] - sheet.figure(figure))

    sheet = sheet_of(read, Options())
    scores = {key.value: start(key, read.characteristics.of(key)) for key in Characteristic}
    read = validated(Character, dict(read, characteristics=scores))

    sheet = sheet_of(read, Options())
    thresholds = (Derived.WOUNDS, Derived.STRAIN)
    typed = {key.value: start(key, getattr(read, key), int(key in thresholds)) for key in TYPED}
    return validated(Character, dict(read) | typed)


def _burdens(actor: Document, call: Call, reading: FoundryReading) -> Iterator[dict[str, Any]]:
    """Its Obligations or Duties, which were a number at first, then a list, and are items now."""
    rows = [
        Document({"name": row.get("type"), "system": row})
        for row in listed(actor.get(f"{call}list"))
    ]
    rows = [item for item in actor.items("obligation") if item.word("type").lower() == call] or rows
    for row in rows:
        yield {
            "name": row.name or str(call.label),
            "size": row.amount("magnitude"),
            "text": read_html(row.get("description"), reading),
        }
    if not rows and (size := actor.amount(call)):
        name = actor.word(f"{call}.type")
        yield {"name": str(call.label) if name in ("", "Number") else name, "size": size}


def _moral_traits(actor: Document, reading: FoundryReading) -> Iterator[str]:
    for item in actor.items("obligation"):
        if item.word("type").lower() not in tuple(Call):
            yield f"**{item.name}.** {read_html(item.get('description'), reading)}".strip()
    yield " / ".join(filter(None, map(actor.word, ("morality.strength", "morality.weakness"))))


def _note_the_xp_log(actor: Document, reading: FoundryReading) -> None:
    """Keeps StarWarsFFG's log of XP, which is prose and cannot be made into a ledger."""
    log = at(actor.whole, "flags.starwarsffg.xpLog")
    lines = (
        " · ".join(text(at(row, key)) for key in ("date", "description", "xp.cost") if at(row, key))
        if isinstance(row, dict)
        else plain(row, reading)
        for row in (log if isinstance(log, list) else ())
    )
    reading.note("\n".join(f"- {line}" for line in lines if line))
