"""The entries that a Hyperdrive file holds whole, read as those of an OggDude data set."""

from functools import partial
from typing import TypeVar, cast
from xml.etree.ElementTree import Element

from gmtool.core.actions import View
from gmtool.core.refusals import validated
from gmtool.systems.narrative.importers.hyperdrive.elements import (
    entries_at,
)
from gmtool.systems.narrative.importers.oggdude import options
from gmtool.systems.narrative.importers.oggdude.attachments import Names, attachment
from gmtool.systems.narrative.importers.oggdude.data_sets import Reader, with_names
from gmtool.systems.narrative.importers.oggdude.values import (
    by_key,
    word,
)
from gmtool.systems.narrative.importers.swa.values import Reading
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.library.entries import (
    AttachmentEntry,
    LibraryEntry,
    TalentEntry,
)
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.talents import Talent

E = TypeVar("E", bound=LibraryEntry)


class Entries:
    """Reads a file's entries. The library gives the descriptions, which Hyperdrive leaves out."""

    def __init__(self, root: Element, view: View, reading: Reading) -> None:
        self.reading, self.library = reading, Catalogue(view)
        self.options = options_of(view.campaign)
        self.glossary = {
            ("ItemDescriptor", word(descriptor, "Key")): descriptor
            for descriptor in root.iterfind("UsedQualities")
        }
        talents = [
            self._described(validated(TalentEntry, options.talent(talent, reading)))
            for talent in entries_at(root, "BoughtTalents/data")
        ]
        self.catalogue = Catalogue(view, talents)
        """The library, with the file's own talents before it."""

    def read(self, kind: type[E], reader: Reader, element: Element) -> E:
        entry = validated(kind, reader(element, self.reading))
        return self._described(cast(E, with_names(entry, self.catalogue, self.glossary)))

    def attachment(self, element: Element) -> AttachmentEntry:
        reader = partial(attachment, Names(self.catalogue, self.glossary))
        return self.read(AttachmentEntry, reader, element)

    def talent(self, key: str) -> Talent:
        """One rank of a talent. One that nothing describes waits for a data set."""
        return self.catalogue.talent(validated(Talent, by_key(key) | {"rank": 1}))

    def _described(self, entry: E) -> E:
        known = None if entry.text or not entry.key else self.library.keyed(type(entry), entry.key)
        return entry.but(text=known.text) if known else entry
