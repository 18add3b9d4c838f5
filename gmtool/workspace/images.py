"""Turns records into stored images and back, validating and upgrading on the way."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

from pydantic import ValidationError

from gmtool.core.messages import Argument, msg
from gmtool.core.models import Model
from gmtool.core.records import Campaign, Entry, Record
from gmtool.core.refusals import Refused, TooNew, Unreadable, invalid, problems
from gmtool.core.system import System
from gmtool.store.images import Image
from gmtool.store.records import Indexed
from gmtool.workspace import long_lists

R = TypeVar("R", bound=Record)

CAMPAIGN = "campaign"
"""The kind of the image that history keeps of a campaign's own name and options."""

_NAME = re.compile(r'"name":"([^"\\]{1,200})"')
_ASSET = re.compile(r':"([0-9a-f]{64})"')


def read(kind: type[R], image: Image) -> R:
    record = _parsed(kind, image)
    assert isinstance(record, kind)
    return record


@lru_cache(maxsize=32)
def _parsed(kind: type[Record], image: Image) -> Record:
    """Records never change, so the few in play need be parsed only once."""
    if image.version > kind.version:
        raise _too_new(image)

    try:
        if image.version < kind.version:
            body = long_lists.whole_body(kind, image)
            for version in range(image.version, kind.version):
                body = kind.upgrade(body, version)
            return kind.model_validate(body)
        return (
            long_lists.joined(kind, image) if image.parts else kind.model_validate_json(image.body)
        )
    except ValidationError as error:
        is_newer = _is_only_newer(kind, image)
        raise _too_new(image) if is_newer else _unreadable(image, problems(error)) from error
    except (ValueError, LookupError, TypeError) as error:
        raise _unreadable(image, msg("its text is cut off or garbled")) from error


def _is_only_newer(kind: type[Record], image: Image) -> bool:
    """Whether it is sound but for fields and choices that this release does not know."""
    try:
        kind.model_validate(long_lists.whole_body(kind, image), extra="ignore")
    except ValidationError as error:
        return all(fault["type"] in ("enum", "literal_error") for fault in error.errors())
    except (ValueError, TypeError):
        return False
    return True


def _too_new(image: Image) -> TooNew:
    return TooNew(
        msg("The record {id} comes from a newer gmtool. Update gmtool to open it.", id=_name(image))
    )


def _name(image: Image) -> Argument:
    name = _NAME.search(image.body)
    return msg("“{name}”", name=name[1]) if name else image.id


def _unreadable(image: Image, what: Argument) -> Unreadable:
    return Unreadable(
        msg("The record {id} is damaged: {problems}.", id=_name(image), problems=what)
    )


def pictures_in(image: Image) -> list[str]:
    """The ids of its assets, wherever in it they stand."""
    return _ASSET.findall(image.text)


def of(record: Record) -> Image:
    if len(long_lists.items_of(record)) <= long_lists.MOST_IN_THE_BODY:
        return Image(record.id, record.kind, record.version, as_text(record))

    with _valid_unicode():
        body, parts = as_text(long_lists.without_items(record)), long_lists.parts_of(record)
    return Image(record.id, record.kind, record.version, body, parts)


def checked(record: Record, image: Image | None = None) -> Indexed:
    """A record as it will be stored, proven to read back: `but` lets anything through."""
    image = image or of(record)
    try:
        return _indexed(read(type(record), image), image)
    except Refused as refusal:
        cause = refusal.__cause__
        raise invalid(cause) if isinstance(cause, ValidationError) else refusal from None


def as_text(model: Model) -> str:
    with _valid_unicode():
        return model.model_dump_json(warnings=False)


@contextmanager
def _valid_unicode() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Refused(msg("The text holds a character that is not valid Unicode.")) from error


def restored(system: System, image: Image) -> Indexed:
    """An image from history, to be written back exactly as it was."""
    record = read(system.kind(image.kind), image)
    if record.id != image.id:
        raise _unreadable(image, "id")
    return _indexed(record, image)


def of_campaign(campaign: Campaign) -> Image:
    return Image(campaign.id, CAMPAIGN, 1, campaign.model_dump_json(include={"name", "options"}))


def entry(record: Record, *, in_library: bool) -> Entry:
    return Entry(record.id, record.name, record.as_listed(), in_library)


def _indexed(record: Record, image: Image) -> Indexed:
    items = long_lists.items_of(record)
    text = (long_lists.without_items(record) if image.parts else record).search_text()
    return Indexed(
        image, record.name, record.as_listed(), text, lambda index: items[index].search_text()
    )
