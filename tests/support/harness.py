"""Keeps the fixed costs of a test low. `conftest.py` installs these hooks."""

import gc
import os
import shutil
import sys
from itertools import count
from pathlib import Path

import pytest

from gmtool.__main__ import collect_garbage_less_often
from gmtool.core.qt_imports import import_qt

_MEMORY = Path("/dev/shm")
_LEAST_FREE_BYTES = 2**30

_numbers = count()


def pytest_configure():
    """Puts temporary folders in memory where there is room, since each step waits for the disk."""
    import_qt()
    collect_garbage_less_often()
    if (
        sys.platform == "linux"
        and os.access(_MEMORY, os.W_OK)
        and shutil.disk_usage(_MEMORY).free > _LEAST_FREE_BYTES
        and not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC
    ):
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(_MEMORY))


@pytest.fixture
def tmp_path(tmp_path):
    """Pytest reuses the name of a folder that it has removed, and Qt remembers settings by path."""
    folder = tmp_path / str(next(_numbers))
    folder.mkdir()
    return folder


def pytest_collection_finish():
    """Spares the garbage collector the modules and the tests themselves."""
    gc.collect()
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Collects each test's garbage, so that none of its widgets dies in another test's thread."""
    collect_garbage_less_often()
    try:
        return (yield)
    finally:
        gc.collect(1)
