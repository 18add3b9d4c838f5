"""Reads and writes `.gmtool` files: zips of JSON and pictures, for a campaign or some records."""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, TypeVar

from gmtool import FORMAT
from gmtool.core.messages import msg
from gmtool.core.models import Model
from gmtool.core.records import Asset
from gmtool.core.refusals import Refused, TooNew, validated
from gmtool.core.translation import later
from gmtool.files.atomic import writing
from gmtool.files.faults import ZIP_FAULTS, cause
from gmtool.files.json_files import read_json
from gmtool.files.limits import (
    LARGEST_EXPORTED_PICTURES,
    LARGEST_EXPORTED_TEXT,
    LARGEST_FILE,
    MEGABYTE,
)
from gmtool.files.pictures import check_picture, suffix_of
from gmtool.files.sources import MANIFEST, export_root
from gmtool.store.snapshots import Snapshot
from gmtool.workspace.exports.archive_format import Filed, FiledStep, Manifest
from gmtool.workspace.snapshots import as_text

MOST_MEMBERS = 100_000

_PART = 4 * MEGABYTE
"""The rough size of each file that a list is cut into, so reading takes little memory."""


M = TypeVar("M", bound=Model)


def write_archive(
    path: Path,
    manifest: Manifest,
    records: Sequence[Snapshot],
    library: Sequence[Snapshot],
    steps: Iterable[FiledStep],
    pictures: Iterable[Asset],
) -> None:
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    manifest = manifest.but(written_at=now, records=len(records), library=len(library))
    with writing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        for folder, snapshots in (("records", records), ("library", library)):
            filed = map(Filed.readably, snapshots)
            texts = (item.model_dump_json(indent=1, exclude_defaults=True) for item in filed)
            _write_list(archive, folder, texts)
        _write_list(
            archive, "history", (step.model_dump_json(exclude_defaults=True) for step in steps)
        )
        for asset in pictures:
            name = f"pictures/{asset.id}{suffix_of(asset.data)}"
            archive.writestr(name, asset.data, zipfile.ZIP_STORED)
        _check_sizes(archive)


def _write_list(archive: zipfile.ZipFile, folder: str, texts: Iterable[str]) -> None:
    for number, part in enumerate(_parts(texts), 1):
        archive.writestr(f"{folder}/{number:04}.json", "[\n" + ",\n".join(part) + "\n]\n")


def _parts(texts: Iterable[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for text in texts:
        if part and size + len(text) > _PART:
            yield part
            part, size = [], 0
        part.append(text)
        size += len(text)
    if part:
        yield part


class Archive:
    """An open `.gmtool` file. It is never unpacked to disk, so its paths cannot do harm."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._zip, self._root = archive, export_root(archive) or ""
        _check_sizes(archive)

        values = read_json(self._read(MANIFEST), "utf-8")
        version = values.get("version") if isinstance(values, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise TooNew(msg("This file comes from a newer gmtool. Update gmtool to open it."))
        self.manifest = validated(Manifest, values)

    def records(self) -> Iterator[Snapshot]:
        return self._snapshots("records", self.manifest.records)

    def library(self) -> Iterator[Snapshot]:
        return self._snapshots("library", self.manifest.library)

    def _snapshots(self, folder: str, total: int) -> Iterator[Snapshot]:
        count = 0
        for filed in self._list(folder, Filed):
            count += 1
            yield filed.snapshot
        if count < total:
            text = later("The file is incomplete: it has {found} of its {total} records.")
            raise Refused(msg(text, found=count, total=total))

    def steps(self) -> Iterator[FiledStep]:
        return self._list("history", FiledStep)

    def pictures(self) -> Iterator[Asset]:
        for data in map(self._read, self._names("pictures")):
            check_picture(data)
            yield Asset(data)

    def _list(self, folder: str, model: type[M]) -> Iterator[M]:
        for name in self._names(folder):
            try:
                values = read_json(self._read(name), "utf-8")
                for value in values if isinstance(values, list) else [values]:
                    item = validated(model, value)
                    as_text(item)
                    yield item
            except Refused as refusal:
                raise Refused(
                    msg("{file}: {problem}", file=name, problem=refusal.message)
                ) from refusal

    def _names(self, folder: str) -> list[str]:
        """Lists the files in a folder, ignoring subfolder entries and hidden files."""
        names = (name.removeprefix(self._root) for name in self._zip.namelist())
        inside = (name for name in names if name.startswith(f"{folder}/"))
        return sorted(
            {member for member in inside if member.rpartition("/")[2][:1] not in ("", ".")}
        )

    def _read(self, name: str) -> bytes:
        with _as_a_zip(), self._zip.open(self._root + name) as file:
            return file.read(LARGEST_FILE)


@contextmanager
def open_archive(source: Path | IO[bytes]) -> Iterator[Archive]:
    with _as_a_zip():
        archive = zipfile.ZipFile(source)
    with archive:
        yield Archive(archive)


@contextmanager
def _as_a_zip() -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise Refused(msg("The file cannot be read: {cause}.", cause=cause(error))) from error
    except (*ZIP_FAULTS, KeyError) as error:
        raise Refused(msg("The zip is damaged, cut off or locked with a password.")) from error


def _check_sizes(archive: zipfile.ZipFile) -> None:
    """Refuses an oversized zip. `zipfile` never returns more than the declared sizes."""
    members = archive.infolist()
    pictures = sum(member.file_size for member in members if "pictures/" in member.filename)
    text = sum(member.file_size for member in members) - pictures
    largest = max((member.file_size for member in members), default=0)

    if (
        largest > LARGEST_FILE
        or text > LARGEST_EXPORTED_TEXT
        or pictures > LARGEST_EXPORTED_PICTURES
        or len(members) > MOST_MEMBERS
    ):
        raise Refused(msg("Unpacked, this file would be larger than gmtool can read."))
