"""Imports the JSON of the Star Wars Adversaries app: adversaries, and the catalogues they name."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, filled_in, stamped
from gmtool.core.messages import Message, msg, series
from gmtool.core.names import fold, slug
from gmtool.core.records import Origin, Record
from gmtool.core.refusals import Refused, validated
from gmtool.files.json_files import looks_like_json, read_json
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.swa.adversaries import read_adversary
from gmtool.systems.narrative.importers.swa.skills import read_skill
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, prose, text
from gmtool.systems.narrative.importers.swa.vehicles import is_vehicle, read_vehicle
from gmtool.systems.narrative.importers.swa.weapons import read_weapon
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import SkillEntry, TalentEntry, WeaponEntry
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Profile
from gmtool.systems.narrative.rules.profiles.skills import relative, standard_skills
from gmtool.systems.narrative.rules.special.shipped import known_talent
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle

FORMAT = "swa"

_SOURCE_TAGS = ("book:", "source:", "adventure:")
_TALENT_KEYS = {"name", "description", "ranked", "character", "id"}
_TALENT_FILE = re.compile(r"talent|abilit|force|habilidad", re.IGNORECASE)
_GAME_WORDS = re.compile(
    r":(boost|setback|advantage|threat|success|triumph|despair|force\w*|easy|average|hard):"
    r"|\{ranks|\b(strain|soak|setback|incidental|mano?euv(er|re)|tensión|maniobra)\b",
    re.IGNORECASE,
)


def recognises(file: SourceFile) -> bool:
    entries = _entries(file) if looks_like_json(file.data) else []
    kind = _kind_of(entries)
    if kind is TalentEntry and not _is_about_talents(file, entries):
        raise Refused(
            msg(
                "gmtool does not read a plain list of names and descriptions. If these are talents "
                "or abilities of Star Wars or Genesys, put “talents” in the file’s name."
            )
        )
    return kind is not None


def read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch = Batch()
    found: list[tuple[str, Record, Origin]] = []
    for done, file in enumerate(files):
        progress(done, len(files))
        found += _read_file(file, batch)

    catalogue = Catalogue(view, (record for _, record, _ in found))
    for where, record, origin in found:
        if isinstance(record, Adversary):
            record = catalogue.complete(record)
            lacking = gaps(record, awaits_weapons=not catalogue.has_weapons_from(FORMAT))
            batch.warnings += (Remark(where, warning) for warning in lacking)
        batch.records.append(stamped(record, origin))

    if any(not isinstance(record, Profile) for record in batch.records):
        pairs = ((stored, catalogue.complete(stored)) for stored in view.all(Adversary))
        batch.completed = [filled_in(old, new) for old, new in pairs if new != old]

    progress(len(files), len(files))
    return batch


def _entries(file: SourceFile) -> list[Any]:
    """A file's entries. It may hold a list, one adversary, or an object around a list."""
    content = read_json(file.data)
    if isinstance(content, dict):
        wrapped = Fields(content).take("adversaries")
        return wrapped if isinstance(wrapped, list) else [content]
    return content if isinstance(content, list) else []


def _kind_of(entries: list[Any]) -> type[Record] | None:
    written = {key for entry in entries if isinstance(entry, dict) for key in entry}
    keys = set(map(slug, written))
    rows = [Fields(entry) for entry in entries]

    if any(map(_has_our_figures, rows)):
        return Adversary
    if keys >= {"name", "skill", "range"} and _names_a_term(rows, "range", "skill"):
        return WeaponEntry
    if keys >= {"name", "characteristic"} and _names_a_term(rows, "characteristic"):
        return SkillEntry
    # Any list might have names and descriptions, so nothing else may stand beside them.
    return TalentEntry if {"name", "description"} <= keys <= _TALENT_KEYS else None


def _has_our_figures(fields: Fields) -> bool:
    """Other games have characteristics too, and other programs lay out this game's otherwise."""
    scores, derived = fields.peek("characteristics"), Fields(fields.peek("derived"))
    if any(key in derived for key in ("soak", "hull")):
        return True

    is_typed = spelling.match("tier", text(fields.peek("type"))) is not None
    is_ours = any(key in Fields(scores) for key in ("brawn", "fortaleza", "silhouette"))
    return is_ours and (is_typed or "derived" in fields)


def _names_a_term(rows: list[Fields], *groups: str) -> bool:
    return any(spelling.match(group, text(row.peek(group))) for group in groups for row in rows)


def _is_about_talents(file: SourceFile, entries: list[Any]) -> bool:
    """Whether a list of names and descriptions is of this game, by its file's name or its words."""
    rows = [Fields(entry) for entry in entries]
    return bool(_TALENT_FILE.search(file.name)) or any(
        "ranked" in row
        or _GAME_WORDS.search(text(row.peek("description")))
        or known_talent(text(row.peek("name")))
        for row in rows
    )


def _read_file(file: SourceFile, batch: Batch) -> Iterator[tuple[str, Record, Origin]]:
    entries = _entries(file)
    kind = _kind_of(entries)
    has_ranks = kind is TalentEntry and any("ranked" in Fields(entry) for entry in entries)

    for position, entry in enumerate(entries, start=1):
        fields, reading = Fields(entry), Reading()
        where = f"{file.name}: {text(fields.take('name'))[:80] or f'#{position}'}"
        try:
            record = _read_entry(kind, entry, reading, is_ability=not has_ranks)
        except Refused as refusal:
            batch.skipped.append(Remark(where, refusal.message))
            continue

        if record is not None:
            batch.warnings += (Remark(where, warning) for warning in reading.warnings)
            yield where, record, _origin(file, fields, record)


def _read_entry(
    kind: type[Record] | None, entry: object, reading: Reading, *, is_ability: bool
) -> Record | None:
    """Reads one entry as a record. It returns None for a standard skill, which needs none."""
    fields = Fields(entry)
    name = text(fields.take("name"))
    if not name:
        raise Refused(msg("It has no name."))

    if kind is Adversary:
        if is_vehicle(fields):
            return read_vehicle(fields, reading)
        return read_adversary(fields, reading)

    if kind is WeaponEntry:
        return validated(WeaponEntry, read_weapon(entry, reading).model_dump())

    if kind is SkillEntry:
        if read_skill(name, reading).id in standard_skills():
            return None
        linked = reading.term("characteristic", text(fields.take("characteristic")))
        return validated(SkillEntry, {"name": name, "characteristic": linked})

    values = {
        "name": name,
        "text": prose(fields.take("description")),
        "ranked": text(fields.take("ranked")).lower() in ("true", "1", "yes"),
        "is_ability": is_ability,
        "owner": text(fields.take("character")),
        "key": text(fields.take("id")),
    }
    return validated(TalentEntry, values)


def _origin(file: SourceFile, fields: Fields, record: Record) -> Origin:
    tags = record.tags if isinstance(record, Adversary | Vehicle) else ()
    sources = tuple(tag for tag in map(fold, tags) if tag.startswith(_SOURCE_TAGS))
    return file.origin(FORMAT, text(fields.take("id")), sources)


def gaps(adversary: Adversary, *, awaits_weapons: bool = False) -> Iterator[Message]:
    """What an adversary lacks. With `awaits_weapons`, its weapons are in a file yet to come."""
    if weapons := [weapon.name for weapon in adversary.weapons if weapon.name_only]:
        if not awaits_weapons:
            yield msg(
                "No imported list of weapons has: {weapons}. Fill in the figures under Edit.",
                weapons=series(weapons),
            )
        else:
            yield msg(
                "Only the name is known of: {weapons}. Import weapons.json to fill in the figures.",
                weapons=series(weapons),
            )
    for skill in adversary.skills:
        if skill.characteristic is None and relative(skill.id) is None:
            yield msg(
                "{skill} is a new skill. It was kept, and linked to {characteristic}.",
                skill=skill.label,
                characteristic=skill.linked.label,
            )


IMPORTER = Importer(msg("Star Wars Adversaries JSON"), recognises, read)
