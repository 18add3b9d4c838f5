"""Where the bundled files and the user's data live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(*parts: str) -> Path:
    """A path under `resources/` or `db/`: inside an installed package, else in the repository."""
    installed = _PACKAGE / "_bundled"
    root = installed if installed.is_dir() else _PACKAGE.parent
    return root.joinpath(*parts)


def default_database() -> Path:
    if chosen := os.environ.get("GMTOOL_DB"):
        return Path(chosen).expanduser()

    from platformdirs import user_data_path

    return user_data_path("gmtool", appauthor=False) / "gmtool.db"
