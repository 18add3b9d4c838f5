"""Gathers the files that a user points at: single files, folders and zips."""

import io
import os
import posixpath
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath

from gmtool.core.imports import Remark, SourceFile
from gmtool.core.messages import Message, msg
from gmtool.core.names import fold
from gmtool.core.refusals import Refused
from gmtool.files.atomic import DATABASE_MARK
from gmtool.files.faults import ZIP_FAULTS, cause
from gmtool.files.limits import LARGEST_FILE, LARGEST_IMPORT, MEGABYTE, MOST_FILES, too_large
from gmtool.files.tables import is_workbook

MANIFEST = "gmtool.json"
"""What makes a zip one of our own exports."""


class Sources:
    """The contents of some paths, and why any file among them could not be read."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.files: list[SourceFile] = []
        self.skipped: list[Remark] = []
        self.fetched: set[str] = set()
        """The names of the files that others referred to."""

        self._by_name: dict[str, SourceFile] = {}
        self._by_last_name: dict[str, SourceFile] = {}
        self._seen: set[Path] = set()
        self._size = 0

        for path in paths:
            if os.path.isdir(path):  # noqa: PTH112  (pathlib raises on a name that is too long)
                self._add_folder(path)
            elif os.path.exists(path):  # noqa: PTH110
                self._add_file(path, path.name)
            else:
                raise Refused(msg("There is no file or folder “{path}”.", path=str(path)))

    def _add_folder(self, folder: Path) -> None:
        found = []
        for path in folder.rglob("*"):
            if path.is_file() and not _is_clutter(path.relative_to(folder)):
                found.append(path)
                self._check_totals(len(found))

        for path in sorted(found):
            self._add_file(path, (folder.resolve().name / path.relative_to(folder)).as_posix())

    def _add_file(self, path: Path, name: str) -> None:
        if path.resolve() in self._seen:
            return
        self._seen.add(path.resolve())

        # A name that is not valid Unicode could be neither shown nor stored.
        name = name.encode(errors="replace").decode()
        try:
            data = read_file(path)
        except Refused as refusal:
            self._skip(name, refusal.message)
            return

        if data.startswith(b"PK\x03\x04") and not is_workbook(data):
            self._add_zip(name, data)
        elif data.startswith(DATABASE_MARK):
            self._skip(
                name, msg("This is a database or a backup. A backup is restored, not imported.")
            )
        else:
            self._keep(name, data, path.parent)

    def _add_zip(self, name: str, data: bytes) -> None:
        kept = len(self.files)
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if export_root(archive) is not None:
                    self._skip(name, msg("This is a gmtool export. Import it by itself."))
                    return

                self._check_totals(
                    len(archive.infolist()),
                    sum(min(one.file_size, LARGEST_FILE) for one in archive.infolist()),
                )
                for member in archive.infolist():
                    if not member.is_dir() and not _is_clutter(PurePath(member.filename)):
                        with archive.open(member) as file:
                            self._keep(f"{name}/{member.filename}", file.read(LARGEST_FILE + 1))
        except ZIP_FAULTS:
            del self.files[kept:]
            self._skip(name, msg("The zip is damaged, cut off or locked with a password."))

    def _keep(self, name: str, data: bytes, folder: Path | None = None) -> None:
        self._size += len(data)
        self._check_totals(len(self.files) + 1)

        if len(data) > LARGEST_FILE:
            self._skip(name, too_large(LARGEST_FILE).message)
        elif not data.strip():
            self._skip(name, msg("The file is empty."))
        else:
            self.files.append(SourceFile(name, data, partial(self._fetch, name, folder), self._any))
            self._by_last_name.setdefault(fold(posixpath.basename(name)), self.files[-1])
            self._by_name[fold(name)] = self.files[-1]

    def _fetch(self, referrer: str, folder: Path | None, path: str) -> bytes | None:
        """From the files gathered, or else from the disk. Never from another machine."""
        path = path.replace("\\", "/")
        if path.startswith("//") or "://" in path:
            return None

        name = fold(posixpath.normpath(posixpath.join(posixpath.dirname(referrer), path)))
        if file := self._by_name.get(name):
            self.fetched.add(file.name)
            return file.data
        found = None if folder is None else _on_disk(folder / path)
        return None if found is None else read_file(found)

    def _any(self, name: str) -> bytes | None:
        file = self._by_last_name.get(fold(name))
        self.fetched.update([file.name] if file else [])
        return file.data if file else None

    def _skip(self, name: str, reason: Message) -> None:
        self.skipped.append(Remark(name, reason))

    def _check_totals(self, count: int, coming: int = 0) -> None:
        if count > MOST_FILES or self._size + coming > LARGEST_IMPORT:
            raise Refused(
                msg(
                    "An import takes at most {files} files and {size} MB. Choose fewer files.",
                    files=MOST_FILES,
                    size=LARGEST_IMPORT // MEGABYTE,
                )
            )


def _on_disk(path: Path) -> Path | None:
    """Whatever the case of its name, as it would be found on Windows."""
    with suppress(OSError, ValueError):
        if path.is_file():
            return path
        namesakes = (one for one in path.parent.iterdir() if fold(one.name) == fold(path.name))
        return next(filter(Path.is_file, namesakes), None)
    return None


def _is_clutter(path: PurePath) -> bool:
    """What operating systems and version control leave in folders."""
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db") for part in path.parts)


def export_root(archive: zipfile.ZipFile) -> str | None:
    """Where in a zip an export begins. Zipping it again by hand may have put it in a folder."""
    names = (one for one in archive.namelist() if one.count("/") <= 1)
    roots = (one.removesuffix(MANIFEST) for one in names if posixpath.basename(one) == MANIFEST)
    return min(roots, default=None)


def is_export(path: Path) -> bool:
    """By its content, or by its name if it is too damaged to tell."""
    try:
        with zipfile.ZipFile(path) as archive:
            return export_root(archive) is not None
    except ZIP_FAULTS:
        return path.suffix.lower() == ".gmtool" and os.path.isfile(path)  # noqa: PTH113


def read_file(path: Path) -> bytes:
    """One file as it is, even if it is a zip."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(msg("The file cannot be read: {cause}.", cause=cause(error))) from error

    if len(data) > LARGEST_FILE:
        raise too_large(LARGEST_FILE)
    return data
