"""Tells, by its content, which importer a file is for."""

from collections import defaultdict
from collections.abc import Sequence

from gmtool.core.actions import View
from gmtool.core.imports import Importer, Remark, SourceFile
from gmtool.core.messages import Message, msg, series
from gmtool.core.refusals import Refused
from gmtool.core.system import System, Systems
from gmtool.decks.importer import deck_importer
from gmtool.files.pictures import PICTURE_ENDINGS
from gmtool.files.sources import is_about_its_folder
from gmtool.files.unread import only_starts_like_json, unread_text
from gmtool.notes.importing import NOTES
from gmtool.workspace.import_report import Report

DECKS = deck_importer()


def importers_of(system: System) -> Sequence[Importer]:
    """Lists a game's importers. Decks come last, since nearly any table could be one."""
    return (*system.part("importers", "IMPORTERS"), NOTES, DECKS)


def sorted_out(
    files: list[SourceFile],
    importers: Sequence[Importer],
    view: View,
    systems: Systems,
    report: Report,
) -> dict[Importer, list[SourceFile]]:
    """Groups files by importer, in the importers' order, and reports the unrecognised ones."""
    claimed = defaultdict(list)
    for file in files:
        try:
            importer = importer_for(file, importers)
            if importer is None:
                raise Refused(_foreign(file, view.system, systems))
            claimed[importer].append(file)
            if importer.partner and importer.partner.recognises(file):
                claimed[importer.partner].append(file)
            if (made_for := importer.made_for(file)) not in ("", view.campaign.rule_set):
                report.warnings.append(Remark(file.name, _other_game(made_for, view, systems)))
        except Refused as refusal:
            report.skipped.append(Remark(file.name, refusal.message))

    if len(claimed) > 1 and all(is_about_its_folder(file.name) for file in claimed.get(NOTES, ())):
        reason = msg("It only describes the other files. Import it by itself to make it a note.")
        report.skipped += (Remark(file.name, reason) for file in claimed.pop(NOTES, ()))
    in_order = (one for importer in importers for one in (importer, importer.partner) if one)
    return {importer: claimed[importer] for importer in in_order if importer in claimed}


def importer_for(file: SourceFile, importers: Sequence[Importer]) -> Importer | None:
    """Finds a file's importer. A refusal is raised only if no other importer accepts the file."""
    refusals = []
    for importer in importers:
        try:
            if importer.recognises(file):
                return importer
        except Refused as refusal:
            refusals.append(refusal)

    if refusals and not only_starts_like_json(file.name, file.data):
        raise refusals[0]
    return None


def _other_game(made_for: str, view: View, systems: Systems) -> Message:
    return msg(
        "It was made for {game}, and this is {other}. If that is a slip, undo the import.",
        game=systems.rule_set(made_for).name,
        other=systems.rule_set(view.campaign.rule_set).name,
    )


def _foreign(file: SourceFile, system: System, systems: Systems) -> Message:
    for other in (other for other in systems if other is not system):
        if importer := importer_for(file, importers_of(other)):
            return msg(
                "This is {format}, which needs a campaign of {games}.",
                format=importer.name,
                games=series((rule_set.name for rule_set in other.rule_sets), " / "),
            )

    if file.name.lower().endswith(PICTURE_ENDINGS):
        return msg(
            "This is a picture. Drop it on a deck or into a note, or choose it as a portrait."
        )

    known = series(importer.name for importer in importers_of(system))
    return unread_text(file.data) or msg(
        "gmtool does not read this file. It is not a format that this game imports: {known}.",
        known=known,
    )
