"""Recognises emoji that are written as several characters."""

import re

AS_A_PICTURE, JOINER = "\ufe0f", "\u200d"
SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"

_BASE = "[\u203c-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_ONE = f"{_BASE}{AS_A_PICTURE}?[{SKIN_TONES}]?[\U000e0020-\U000e007f]*"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = f"[0-9#*]{AS_A_PICTURE}?\u20e3"

SEQUENCE = re.compile(f"{_FLAG}|{_KEYCAP}|{_ONE}(?:{JOINER}{_ONE})*")
"""Matches one emoji or symbol, with all the characters that modify it."""
