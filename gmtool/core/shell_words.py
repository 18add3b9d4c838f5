"""Quotes the commands that gmtool suggests, for the shell of this system."""

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w:.\\/-]+")


def command_line(*words: str, platform: str = sys.platform) -> str:
    return " ".join(map(_for_windows if platform == "win32" else shlex.quote, words))


def _for_windows(word: str) -> str:
    """cmd.exe knows only double quotes. `list2cmdline` would leave `&` and `(` outside them."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
