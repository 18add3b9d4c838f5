"""Imports Foundry's exports and packs: characters to a campaign, and the rest to a library."""

from collections.abc import Sequence
from functools import partial

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import Message, first_few, msg, series
from gmtool.core.records import Origin, Record
from gmtool.core.refusals import Refused
from gmtool.files.limits import check_list
from gmtool.systems.narrative.importers.foundry.characters import character, portrait_of
from gmtool.systems.narrative.importers.foundry.documents import ACTORS, Found, Pack, pack_in
from gmtool.systems.narrative.importers.foundry.entries import entry
from gmtool.systems.narrative.importers.foundry.ledger import journal_of
from gmtool.systems.narrative.importers.foundry.profiles import adversary, is_a_character
from gmtool.systems.narrative.importers.foundry.text import paragraphs
from gmtool.systems.narrative.importers.foundry.values import Document, FoundryReading, at
from gmtool.systems.narrative.importers.foundry.vehicles import vehicle
from gmtool.systems.narrative.importers.swa.values import text
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.skills import Skill

FORMAT = "foundry"

_NAMES_SHOWN = 5


def recognises(file: SourceFile) -> bool:
    """Whether a file is Foundry's. One that holds nothing of our two systems is refused."""
    pack = pack_in(file.data)
    if pack is None:
        return False
    if not pack.found:
        raise Refused(msg("This pack of Foundry VTT is empty."))

    reason = pack.found[0].why_unread
    if reason and all(found.why_unread for found in pack.found):
        raise Refused(reason)
    return True


def _has_characters(file: SourceFile) -> bool:
    pack = pack_in(file.data)
    return pack is not None and any(map(_is_a_players, pack.found))


def _rule_set_of(file: SourceFile) -> str:
    pack = pack_in(file.data)
    made_for = {found.rule_set for found in (pack.found if pack else ()) if not found.why_unread}
    return made_for.pop() if len(made_for) == 1 else ""


def _is_a_players(found: Found) -> bool:
    return is_a_character(found.document) and not found.why_unread


def _read(files: Sequence[SourceFile], view: View, progress: Progress, *, party: bool) -> Batch:
    """Reads the players' characters, or else everything but them."""
    batch = Batch()
    names: dict[str, str] = {}
    for done, file in enumerate(files):
        pack = pack_in(file.data) or Pack([], [])
        left_out: dict[str, tuple[Message, list[str]]] = {}
        for position, found in enumerate(pack.found, start=1):
            progress(done * len(pack.found) + position - 1, len(files) * len(pack.found))
            if _is_a_players(found) != party:
                continue
            try:
                _add(found, file, names, batch)
            except Refused as refusal:
                reason = refusal.message
                _, alike = left_out.setdefault(str(reason), (reason, []))
                alike.append(found.document.name or f"#{position}")

        for reason, alike in left_out.values():
            batch.skipped.append(Remark(f"{file.name}: {first_few(alike, _NAMES_SHOWN)}", reason))
        batch.skipped += (Remark(file.name, fault) for fault in pack.broken if not party)

    batch.warnings += _of_another_setting(batch.records, view)
    return batch


def _of_another_setting(records: Sequence[Record], view: View) -> list[Remark]:
    """Warns if the party has career skills that the campaign's setting leaves out."""
    options = options_of(view.campaign)
    party = (record for record in records if isinstance(record, Character))
    keys = {key for member in party for key in member.career_skills if options.leaves_out(key)}
    if not keys:
        return []

    advice = msg(
        "Its setting, {setting}, lacks the party’s {skills}. Choose another on the Campaign page.",
        setting=options.setting.label,
        skills=series(Skill(id=key).label for key in sorted(keys)),
    )
    return [Remark(view.campaign.name, advice)]


def _add(found: Found, file: SourceFile, names: dict[str, str], batch: Batch) -> None:
    reading, document = FoundryReading(), found.document
    where = f"{file.name}: {document.name}"
    record = _record(found, reading)
    if record is None:
        note = Remark(file.name, msg("The standard skills are in gmtool already."))
        batch.notes += [note] * (note not in batch.notes)
        return

    if isinstance(record, Character) and (portrait := portrait_of(document, file, reading)):
        batch.assets.append(portrait)
        record = record.but(portrait=portrait.id)
    if isinstance(record, Profile):
        record = record.but(notes=paragraphs(*reading.notes))
    elif reading.notes:
        reading.warn(msg("Its secret text was left out, since an entry has no GM’s notes."))

    batch.warnings += (Remark(where, warning) for warning in reading.warnings)
    batch.records.append(stamped(record, _origin(document, file, names)))


def _record(found: Found, reading: FoundryReading) -> Record | None:
    document = found.document
    if reason := found.why_unread:
        raise Refused(reason)
    if not document.name:
        raise Refused(msg("It has no name."))
    for entries in (*map(document.whole.get, ("items", "effects")), journal_of(document)):
        check_list(entries if isinstance(entries, list | dict) else ())

    if is_a_character(document):
        return character(found, reading)
    if document.type == "vehicle":
        return vehicle(found, reading)
    return adversary(found, reading) if document.type in ACTORS else entry(document, reading)


def _origin(document: Document, file: SourceFile, names: dict[str, str]) -> Origin:
    """Where a record is from. `names` has the name that each id was first seen with.

    An export before Foundry 13 has no id. It is known again by its name, if it was created at the
    same moment or is a player's character.
    """
    address = text(at(document.whole, "_stats.exportSource.uuid", "flags.exportSource.uuid"))
    key = address.rpartition(".")[2] or document.id
    if key and names.setdefault(key, document.name) != document.name:
        # A file that was copied by hand, to make somebody else, keeps the original's id.
        key = f"{key} {document.name}"

    created = text(at(document.whole, "_stats.createdTime"))
    signs = (f"created:{created}" * bool(created), "party" * is_a_character(document))
    return file.origin(FORMAT, key, tuple(filter(None, signs)))


IMPORTER = Importer(
    msg("Foundry VTT actors and packs"),
    recognises,
    partial(_read, party=False),
    partner=Importer(
        msg("Foundry VTT actors and packs"),
        _has_characters,
        partial(_read, party=True),
        for_campaigns=True,
    ),
    made_for=_rule_set_of,
)
