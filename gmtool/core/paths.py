"""The locations of the bundled files and of the user's data."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

DATABASE_NAME = "gmtool.db"


def bundled(*parts: str) -> Path:
    """Returns the path of a bundled file, in the installed package or else in the repository."""
    installed = _PACKAGE / "_bundled"
    root = installed if installed.is_dir() else _PACKAGE.parent
    return root.joinpath(*parts)


def default_database() -> Path:
    if named := os.environ.get("GMTOOL_DB"):
        return Path(named).expanduser()
    return (chosen_data_folder() or usual_data_folder()) / DATABASE_NAME


def usual_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("gmtool", appauthor=False)


def data_folder_note() -> Path:
    """Returns the file that stores the data folder chosen in Preferences."""
    from platformdirs import user_config_path

    return user_config_path("gmtool", appauthor=False) / "data-folder"


def chosen_data_folder() -> Path | None:
    try:
        written = data_folder_note().read_bytes().rstrip(b"\r\n")
    except OSError:
        return None
    return Path(os.fsdecode(written)) if written else None
