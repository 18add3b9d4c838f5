"""Installs gmtool, uses it, updates it and uninstalls it. It runs only under Wine."""

import ctypes
import os
import shutil
import subprocess
import sys
import time
import winreg
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from try_out import require, try_out, wait_until

assert sys.platform == "win32"  # This tells mypy to leave the rest to Windows.

_PROGRAM = Path(os.environ["LOCALAPPDATA"], "Programs", "gmtool")
_DATA = Path(os.environ["LOCALAPPDATA"], "gmtool")
_SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/gmtool.lnk")
_CLASSES = r"Software\Classes"
_KEYS = (rf"{_CLASSES}\.gmtool", r"Software\Microsoft\Windows\CurrentVersion\Uninstall\gmtool")

_WM_CLOSE, _WM_KEYDOWN, _WM_KEYUP, _ENTER = 0x10, 0x100, 0x101, 0x0D


def main(setup: Path) -> None:
    require(hasattr(ctypes.windll.ntdll, "wine_get_version"), "Wine, since this deletes the data")
    scratch = Path(os.environ["TEMP"], "gmtool año")
    for earlier in (_DATA, _PROGRAM, scratch):
        shutil.rmtree(earlier, ignore_errors=True)

    require(subprocess.call([setup, "/S"]) == 0, "the installation")
    require(_SHORTCUT.exists(), "the entry in the Start menu")
    require(all(map(_is_registered, _KEYS)), "the entries in the registry")
    try_out(_PROGRAM / "gmtool-cli.exe", scratch)

    export = scratch / "the reach.gmtool"
    _gmtool("--db", scratch / "gmtool.db", "export", "-o", export)
    _open_by_double_click(export, setup)

    left_over = _PROGRAM / "_internal" / "of an earlier version.dll"
    left_over.touch()
    require(subprocess.call([setup, "/S"]) == 0 and not left_over.exists(), "an update")
    require("Saltwind Reach" in _gmtool("list", "campaigns"), "the data after an update")

    _uninstall()


def _open_by_double_click(export: Path, setup: Path) -> None:
    windows = ctypes.windll.user32
    with _types_of_the_user_known():
        os.startfile(export)
    wait_until(lambda: windows.FindWindowW(None, "Import"), "the offer to import the file")

    offer = windows.FindWindowW(None, "Import")
    for message in (_WM_KEYDOWN, _WM_KEYUP):
        windows.PostMessageW(offer, message, _ENTER, 0)
    wait_until(lambda: "Saltwind Reach" in _gmtool("list", "campaigns"), "the import")

    require(subprocess.call([setup, "/S"]) != 0, "no update while gmtool is open")

    title = "Saltwind Reach – gmtool"
    wait_until(lambda: windows.FindWindowW(None, title), "the imported campaign opens")
    while window := windows.FindWindowW(None, "Import") or windows.FindWindowW(None, title):
        windows.PostMessageW(window, _WM_CLOSE, 0, 0)
        time.sleep(2)


@contextmanager
def _types_of_the_user_known() -> Iterator[None]:
    """Copies the user's file types to the machine's for a while, since Wine reads only those."""
    subprocess.check_output(["reg", "copy", rf"HKCU\{_CLASSES}", rf"HKLM\{_CLASSES}", "/s", "/f"])
    try:
        yield
    finally:
        for key in (".gmtool", "gmtool.export"):
            subprocess.check_output(["reg", "delete", rf"HKLM\{_CLASSES}\{key}", "/f"])


def _uninstall() -> None:
    data = {path: path.read_bytes() for path in _DATA.rglob("*") if path.is_file()}
    own_file = _PROGRAM / "saved here.pdf"
    own_file.touch()

    # The uninstaller hands over to a copy of itself, and so returns at once.
    subprocess.call([_PROGRAM / "uninstall.exe", "/S"])
    wait_until(lambda: not any(map(_is_registered, _KEYS)), "the uninstallation")

    require(list(_PROGRAM.iterdir()) == [own_file], "only the user’s own file is left")
    require(not _SHORTCUT.exists(), "the entry in the Start menu goes")
    require(data and all(path.read_bytes() == data[path] for path in data), "the data stays")


def _gmtool(*arguments: Path | str) -> str:
    return subprocess.check_output([_PROGRAM / "gmtool-cli.exe", *arguments], encoding="utf-8")


def _is_registered(key: str) -> bool:
    try:
        winreg.OpenKey(winreg.HKEY_CURRENT_USER, key).Close()
    except FileNotFoundError:
        return False
    return True


main(Path(sys.argv[1]))
