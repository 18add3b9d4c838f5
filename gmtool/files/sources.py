"""Gathers the files that a user points at: single files, folders and zips."""

import os
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import accumulate, chain, islice
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from gmtool.core.imports import Remark, SourceFile
from gmtool.core.merge.three_way import digest
from gmtool.core.messages import Message, msg
from gmtool.core.names import fold
from gmtool.core.refusals import Refused
from gmtool.files.atomic import DATABASE_MARK
from gmtool.files.faults import ZIP_FAULTS, cause
from gmtool.files.limits import LARGEST_FILE, LARGEST_IMPORT, MEGABYTE, MOST_FILES, too_large
from gmtool.files.pictures import ANY_PICTURE_ENDINGS
from gmtool.files.tables import WORKBOOK_PART
from gmtool.files.unread import (
    leveldb_parts,
    leveldb_refusal,
    not_read,
    unread_binary,
    zipped_document,
)

MANIFEST = "gmtool.json"
"""The file that marks a zip as a gmtool export."""


NOTE_ENDINGS = (".md", ".markdown")

_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog", "contributing")
_SOUND_ENDINGS = (".mp3", ".wav", ".ogg", ".flac", ".m4a")
_VIDEO_ENDINGS = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi")
_ATTACHMENT_ENDINGS = (*ANY_PICTURE_ENDINGS, *_SOUND_ENDINGS, *_VIDEO_ENDINGS, ".pdf", ".epub")
_MOST_LISTED = 10 * MOST_FILES
_CLUTTER = ("__macosx", "icon\r", "thumbs.db", "desktop.ini", "$recycle.bin")


class _Listed(NamedTuple):
    """A file that has been found, and not yet read."""

    name: str
    location: str
    size: int
    read: Callable[[], bytes]
    folder: Path | None = None

    @property
    def is_attachment(self) -> bool:
        """Whether it is a picture or other media in a folder or zip, read only on request."""
        return "/" in self.name and self.name.lower().endswith(_ATTACHMENT_ENDINGS)


class Sources:
    """The files read from some paths, and the reason why any was skipped."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.files: list[SourceFile] = []
        self.skipped: list[Remark] = []
        self.fetched: set[str] = set()
        """The names of the files that others referred to."""

        self._zips = ExitStack()
        self._seen: set[Path] = set()
        listed = list(islice(chain.from_iterable(map(self._list, paths)), _MOST_LISTED + 1))
        if len(listed) > _MOST_LISTED:
            raise _too_much()

        listed = self._without_leveldb(listed)
        self._by_name = {fold(file.name): file for file in listed}
        self._by_last_name = {fold(posixpath.basename(file.name)): file for file in listed[::-1]}
        left_out = _beyond_the_limits([file for file in listed if not file.is_attachment])
        for file in listed:
            if file.is_attachment:
                is_a_pdf = file.name.lower().endswith(".pdf")
                unused = not_read(msg("a PDF")) if is_a_pdf else msg("No note or card uses it.")
                self._skip(file.name, unused)
            elif file.name in left_out:
                self._skip(file.name, _too_much().message)
            else:
                self._read(file)

        order = {file.name: place for place, file in enumerate(listed)}
        self.skipped.sort(key=lambda remark: order.get(remark.where, len(order)))

    def close(self) -> None:
        self._zips.close()

    def _without_leveldb(self, listed: list[_Listed]) -> list[_Listed]:
        """Leaves out the files of any LevelDB folder, with one remark for each folder."""
        parts = leveldb_parts([file.name for file in listed])
        for place in sorted({posixpath.dirname(name) or name for name in parts}):
            self._skip(place, leveldb_refusal())
        return [file for file in listed if file.name not in parts]

    def _list(self, path: Path) -> Iterator[_Listed]:
        for file in sorted(islice(files_in(path), _MOST_LISTED + 1)):
            name = Path(path.name) if file == path else path.resolve().name / file.relative_to(path)
            yield from self._list_file(file, name.as_posix())

    def _list_file(self, path: Path, name: str) -> Iterator[_Listed]:
        whole = path.resolve()
        if whole in self._seen:
            return
        self._seen.add(whole)

        # A name that is not valid Unicode could be neither shown nor stored.
        name, location = name.encode(errors="replace").decode(), os.path.normcase(whole)
        try:
            with path.open("rb") as file:
                start, size = file.read(len(DATABASE_MARK)), os.fstat(file.fileno()).st_size
                if not path.is_file():
                    # A pipe can be read only once.
                    data = start + file.read(LARGEST_FILE)
                    yield _Listed(name, digest(location), len(data), lambda: data, path.parent)
                    return
        except OSError as error:
            self._skip(name, _unreadable(error).message)
            return

        plain = _Listed(name, digest(location), size, partial(read_file, path), path.parent)
        if start == DATABASE_MARK:
            reason = msg(
                "This is an SQLite database, which gmtool does not read here. "
                "A backup of gmtool’s is restored, not imported."
            )
            self._skip(name, reason)
        elif start.startswith(b"PK\x03\x04") and not plain.is_attachment:
            yield from self._list_zip(path, plain)
        else:
            yield plain

    def _list_zip(self, path: Path, whole: _Listed) -> Iterator[_Listed]:
        try:
            archive = self._zips.enter_context(zipfile.ZipFile(path))
        except ZIP_FAULTS:
            self._skip(whole.name, _damaged_zip().message)
            return

        if WORKBOOK_PART in archive.namelist():
            yield whole
        elif reason := zipped_document(archive.namelist()):
            self._skip(whole.name, reason)
        elif export_root(archive) is not None:
            self._skip(whole.name, msg("This is a gmtool export. Import it by itself."))
        else:
            for member in archive.infolist():
                if not member.is_dir() and not _is_clutter(PurePath(member.filename)):
                    name, location = (
                        f"{whole.name}/{member.filename}",
                        digest([whole.location, member.filename]),
                    )
                    yield _Listed(
                        name, location, member.file_size, partial(_unzipped, archive, member)
                    )

    def _read(self, file: _Listed) -> None:
        try:
            if file.size > LARGEST_FILE:
                raise too_large(LARGEST_FILE)
            if not (data := file.read()).strip():
                raise Refused(msg("The file is empty."))
            if reason := unread_binary(data):
                raise Refused(reason)
        except Refused as refusal:
            self._skip(file.name, refusal.message)
        else:
            beside = partial(self._fetch, file.name, file.folder)
            self.files.append(SourceFile(file.name, data, beside, self._any, file.location))

    def _fetch(self, referrer: str, folder: Path | None, path: str) -> bytes | None:
        """Reads a file that another refers to, from the gathered files or the local disk."""
        path = path.replace("\\", "/")
        if path.startswith("//") or "://" in path:
            return None

        name = fold(posixpath.normpath(posixpath.join(posixpath.dirname(referrer), path)))
        if file := self._by_name.get(name):
            self.fetched.add(file.name)
            return file.read()
        found = None if folder is None else _on_disk(folder / path)
        return None if found is None else read_file(found)

    def _any(self, name: str) -> bytes | None:
        file = self._by_last_name.get(fold(name))
        self.fetched.update([file.name] if file else [])
        return file.read() if file else None

    def _skip(self, name: str, reason: Message) -> None:
        self.skipped.append(Remark(name, reason))


def is_about_its_folder(name: str) -> bool:
    """Whether it is a README or the like, in a folder or a zip."""
    return "/" in name and PurePosixPath(name).stem.lower() in _ABOUT_THE_FOLDER


def _beyond_the_limits(files: Sequence[_Listed]) -> set[str]:
    """Returns the files to leave out of an oversized import of notes, the largest first.

    Any other oversized import is refused.
    """

    def is_note(file: _Listed) -> bool:
        return file.name.lower().endswith(NOTE_ENDINGS)

    by_worth = sorted(files, key=lambda file: (not is_note(file), file.size))
    sizes = accumulate(file.size if file.size <= LARGEST_FILE else 0 for file in by_worth)
    beyond = by_worth[min(sum(size <= LARGEST_IMPORT for size in sizes), MOST_FILES) :]

    has_notes = any(is_note(file) and not is_about_its_folder(file.name) for file in files)
    if beyond and (is_note(beyond[0]) or not has_notes):
        raise _too_much()
    return {file.name for file in beyond}


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Reads a member of a zip. `zipfile` never returns more than the declared size."""
    if member.file_size > LARGEST_FILE:
        raise too_large(LARGEST_FILE)
    try:
        return archive.read(member)
    except ZIP_FAULTS as error:
        raise _damaged_zip() from error


def _damaged_zip() -> Refused:
    return Refused(msg("The zip is damaged, cut off or locked with a password."))


def _unreadable(error: OSError) -> Refused:
    return Refused(msg("The file cannot be read: {cause}.", cause=cause(error)))


def _too_much() -> Refused:
    return Refused(
        msg(
            "An import takes at most {files} files and {size} MB. Choose fewer files.",
            files=MOST_FILES,
            size=LARGEST_IMPORT // MEGABYTE,
        )
    )


def _on_disk(path: Path) -> Path | None:
    """Finds a file whatever the case of its name, as Windows would."""
    with suppress(OSError, ValueError):
        if path.is_file():
            return path
        namesakes = (
            other for other in path.parent.iterdir() if fold(other.name) == fold(path.name)
        )
        return next(filter(Path.is_file, namesakes), None)
    return None


def _is_clutter(path: PurePath) -> bool:
    """Whether it is a hidden file, or one left by an operating system."""
    return any(part.startswith(".") or part.lower() in _CLUTTER for part in path.parts)


def export_root(archive: zipfile.ZipFile) -> str | None:
    """Returns the folder of a zip that holds a gmtool export, or None.

    Zipping an export again by hand may have put it in a folder.
    """
    names = (name for name in archive.namelist() if name.count("/") <= 1)
    roots = (name.removesuffix(MANIFEST) for name in names if posixpath.basename(name) == MANIFEST)
    return min(roots, default=None)


def is_export(path: Path) -> bool:
    """Whether a file is a gmtool export. A damaged one is judged by its name."""
    try:
        with zipfile.ZipFile(path) as archive:
            return export_root(archive) is not None
    except ZIP_FAULTS:
        return path.suffix.lower() == ".gmtool" and os.path.isfile(path)  # noqa: PTH113


def read_absolute(path: str) -> bytes | None:
    """Reads a file of this machine by its absolute path. Any other path gives None."""
    path = re.sub(r"^/(?=[A-Za-z]:/)", "", path.replace("\\", "/"))
    is_local = Path(path).is_absolute() and not path.startswith("//")
    found = _on_disk(Path(path)) if is_local else None
    return None if found is None else read_file(found)


def files_in(path: Path) -> Iterator[Path]:
    """Yields the files in a folder and in its folders, except hidden ones, or the file itself."""
    if os.path.isdir(path):  # noqa: PTH112  (pathlib raises on a name that is too long)
        inside = (child for child in path.rglob("*") if child.is_file())
        yield from (child for child in inside if not _is_clutter(child.relative_to(path)))
    elif os.path.exists(path):  # noqa: PTH110
        yield path
    else:
        raise Refused(msg("There is no file or folder “{path}”.", path=str(path)))


def read_file(path: Path) -> bytes:
    """Reads one file within the size limit, without unzipping it."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise _unreadable(error) from error

    if len(data) > LARGEST_FILE:
        raise too_large(LARGEST_FILE)
    return data
