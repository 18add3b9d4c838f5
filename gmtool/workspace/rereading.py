"""Keeps a change of gmtool's language from looking like a change in an imported file.

Importers write some labels into a record's text, such as "Gender", in the language of the day.
"""

from collections.abc import Callable, Sequence

from gmtool.core.imports import Batch
from gmtool.core.merge.pairing import pair_up
from gmtool.core.merge.three_way import with_fields_of
from gmtool.core.records import Origin, Record
from gmtool.core.translation import LANGUAGES, in_language, language


def in_the_earlier_language(
    incoming: list[Record], stored: Sequence[Record], read: Callable[[], Batch]
) -> list[Record]:
    """Puts back each field that differs from its last import only by language.

    To tell, it has the files `read` again in the other language, but only if something differs.
    """
    for code in LANGUAGES.keys() - {language()}:
        if not (stored and _seems_changed(incoming, stored)):
            break
        with in_language(code):
            translated = read().records
        if len(translated) == len(incoming):
            pairs = pair_up(translated, stored)
            incoming = [
                _as_before(new, other, pairs[other.id]) if other.id in pairs else new
                for new, other in zip(incoming, translated, strict=True)
            ]
    return incoming


def _seems_changed(incoming: Sequence[Record], stored: Sequence[Record]) -> bool:
    """Whether a record differs from its last import, or is new in a file imported before."""
    pairs, files = pair_up(incoming, stored), {_origin(old).file for old in stored}
    return any(
        _origin(new).digests != _origin(pairs[new.id]).digests
        if new.id in pairs
        else _origin(new).file in files
        for new in incoming
    )


def _as_before(new: Record, translated: Record, old: Record) -> Record:
    """Takes the fields of a translated record that are just as `old` was imported."""
    now, other, then = _origin(new), _origin(translated), _origin(old).digests
    same = {
        key: digest
        for key, digest in other.digests.items()
        if then.get(key) == digest != now.digests.get(key)
    }
    if not same:
        return new
    origin = now.but(digests=now.digests | same, name=other.name if "name" in same else now.name)
    return with_fields_of(new, translated, list(same)).but(origin=origin)


def _origin(record: Record) -> Origin:
    return record.origin or Origin()
