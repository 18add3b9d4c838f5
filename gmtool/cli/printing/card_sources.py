"""Finds the decks that `print cards` is given: in files, or in a campaign."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from gmtool.cli.patterns import expanded
from gmtool.core.actions import View
from gmtool.core.messages import msg
from gmtool.core.names import fold
from gmtool.core.records import Record
from gmtool.core.refusals import Refused
from gmtool.decks.decks import Deck, with_layout
from gmtool.decks.feeds import as_it_stands, deck_of, find_source, sources_of
from gmtool.files.sources import Sources

if TYPE_CHECKING:
    from gmtool.decks.deck_files import Choices

_DECK_ENDINGS = (".csv", ".tsv", ".xlsx", ".json", ".txt", ".zip")


@dataclass
class Gathered:
    """The decks that `print cards` has collected, with their pictures and remarks."""

    decks: list[Deck] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def read(self, path: Path, choices: "Choices") -> None:
        from gmtool.decks.art import names_a_picture
        from gmtool.decks.deck_files import NotCards, is_a_deck, read_decks

        sources = Sources([path])
        files = sources.files
        if len(files) > 1:
            files = [
                source_file
                for source_file in files
                if not names_a_picture(source_file.name) and is_a_deck(source_file)
            ]
        if not files:
            reasons = [remark.text for remark in sources.skipped] or [
                msg("The file holds no cards.")
            ]
            raise Refused(msg("{name}: {problem}", name=path.name, problem=reasons[0]))

        for file in files:
            try:
                readings, skipped = read_decks(file, choices)
            except Refused as refusal:
                problem = msg("{name}: {problem}", name=file.name, problem=refusal.message)
                if isinstance(refusal, NotCards) and len(files) > 1:
                    self.warnings.append(str(problem))
                    continue
                raise Refused(problem) from refusal

            self.warnings += (f"{remark.where}: {remark.text}" for remark in skipped)
            for reading in readings:
                for remark in reading.absurd:
                    raise Refused(msg("{name}: {problem}", name=remark.where, problem=remark.text))
                self.decks.append(Deck(name=reading.name, cards=tuple(reading.cards)))
                self.pictures |= {key: asset.data for key, asset in reading.assets.items()}
                self.notes += (f"{reading.where}: {note}" for note in reading.notes)
                self.warnings += (
                    f"{warning.where}: {warning.text}" for warning in reading.warnings
                )


def is_a_file(source: str, scope: str | None) -> bool:
    """Whether a source is a file. A name like a file's counts too, unless a campaign is named."""
    is_named_so = source.lower().endswith(_DECK_ENDINGS)
    return os.path.isfile(source) or (is_named_so and scope is None)  # noqa: PTH113


def files_or_name(source: str) -> list[str]:
    """Expands a source that is named like a deck file. Any other may be a name, such as `Who?`."""
    return expanded(source) if source.lower().endswith(_DECK_ENDINGS) else [source]


def protect(source: Path, output: Path) -> None:
    with suppress(OSError):
        if source.samefile(output):
            raise Refused(
                msg("“{path}” is the deck, and will not be overwritten.", path=str(output))
            )


def stored_decks(view: View, names: Sequence[str], of: str | None, layout: str) -> list[Deck]:
    """Finds decks by name. A name may also be that of a record that cards are made from."""
    if of is not None:
        source = find_source(view.system, of)
        if source.kind is None:
            return [with_layout(deck_of(view, source, ()), layout)]
        records = [view.find_anywhere(source.kind, name) for name in names]
        return [with_layout(deck_of(view, source, records or view.all(source.kind)), layout)]

    by_kind = {
        card_source.kind: card_source
        for card_source in reversed(sources_of(view.system))
        if card_source.kind
    }
    found = (_deck_or_record(view, list(by_kind), name) for name in names)
    return [
        as_it_stands(view, record)
        if isinstance(record, Deck)
        else with_layout(deck_of(view, by_kind[type(record)], [record]), layout)
        for record in found
    ]


def _deck_or_record(view: View, kinds: Sequence[type[Record]], name: str) -> Record:
    decks = (entry for scope in view.scopes() for entry in scope.entries(Deck))
    is_a_deck = any(fold(entry.name) == fold(name) for entry in decks)
    among: list[type[Record]] = [Deck] if is_a_deck else [Deck, *kinds]
    return view.find_among(among, name)
