"""Asks for files and folders, without blocking."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDir, QMimeData, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.files.naming import safe_name
from gmtool.gui.preferences import Preferences


def file_chooser(
    parent: QWidget,
    title: str,
    preferences: Preferences,
    on_chosen: Callable[[list[Path]], object],
    *,
    saves: bool = False,
    remembers: bool = True,
) -> QFileDialog:
    """Makes a file dialog that starts in the folder last used.

    The caller sets its mode and opens it.
    """
    key = "saving folder" if saves else "folder"
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = preferences.get(key, documents)
    chooser = QFileDialog(parent, title, folder if QDir(folder).exists() else str(Path.home()))
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def finish() -> None:
        paths = [Path(name) for name in chooser.selectedFiles()]
        if remembers:
            preferences.set(key, str(paths[0].parent))
        on_chosen(paths)

    chooser.accepted.connect(finish)
    return chooser


def choose_save(
    parent: QWidget,
    title: str,
    preferences: Preferences,
    on_chosen: Callable[[Path], object],
    name: str,
    *suffixes: str,
) -> None:
    """Asks where to write a file of one of these types, and suggests a name if it is given one."""
    chooser = file_chooser(
        parent, title, preferences, lambda paths: on_chosen(paths[0]), saves=True
    )
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setNameFilters([f"{suffix.upper()} (*.{suffix})" for suffix in suffixes])
    chooser.setDefaultSuffix(suffixes[0])
    chooser.filterSelected.connect(lambda kind: chooser.setDefaultSuffix(kind.split()[0].lower()))
    if name:
        chooser.selectFile(f"{safe_name(name)}.{suffixes[0]}")
    chooser.open()


def ask_for_folder(
    parent: QWidget,
    title: str,
    preferences: Preferences,
    on_chosen: Callable[[list[Path]], object],
    **how: bool,
) -> None:
    """Asks for a folder. It takes the keywords of `file_chooser`."""
    chooser = file_chooser(parent, title, preferences, on_chosen, **how)
    chooser.setFileMode(QFileDialog.FileMode.Directory)
    chooser.open()


def local_paths(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
