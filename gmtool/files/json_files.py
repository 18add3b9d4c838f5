"""Reads hand-edited JSON leniently, and says where a broken file breaks."""

import json
import re
from typing import Any

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.files.limits import DEEPEST, check_parts
from gmtool.files.text import decode, first_characters

_STRING = r'"(?:[^"\\]|\\.)*+"'
_NESTS = (dict, list)
_FENCE = re.compile(r"\A\s*```\w*|```\Z")
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)


def looks_like_json(data: bytes) -> bool:
    return first_characters(data, 2000).lstrip().startswith(("[", "{", "//", "/*", "```"))


def read_json(data: bytes, encoding: str = "") -> Any:
    """Parses JSON in the encoding named, or else a guessed one. Refuses very deep nesting."""
    level = [whole := _parsed(data, encoding)]
    for _ in range(DEEPEST):
        insides = (
            container.values() if type(container) is dict else container
            for container in level
            if type(container) in _NESTS
        )
        level = [child for inside in insides for child in inside if type(child) in _NESTS]
        if not level:
            return whole
    raise Refused(msg("The JSON is nested too deeply, or holds an absurd number."))


def _parsed(data: bytes, encoding: str) -> Any:
    """Parses JSON, allowing comments, trailing commas and a Markdown code fence."""
    check_parts(data, b",[{")
    text = decode(data, encoding).rstrip("\x1a\0 \t\r\n")
    text = _FENCE.sub("", text)
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            if _is_cut_off(error):
                raise
            return json.loads(_blanked(_LAST_COMMA, _blanked(_COMMENT, text)), strict=False)
    except json.JSONDecodeError as error:
        raise Refused(_explain(error)) from error
    except (RecursionError, ValueError) as error:
        raise Refused(msg("The JSON is nested too deeply, or holds an absurd number.")) from error


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Spaces out what the pattern matches outside strings, so that positions stay true."""
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    return error.msg.startswith("Unterminated") or not re.search(r"[\]}]", rest)


def _explain(error: json.JSONDecodeError) -> Message:
    if _is_cut_off(error) and error.msg != "Extra data":
        return msg(
            "The file is cut off: its JSON stops at line {line}. Save or download it again.",
            line=error.lineno,
        )
    return msg(
        "The JSON is broken at line {line}, column {column}, near “{text}”.",
        line=error.lineno,
        column=error.colno,
        text=" ".join(error.doc[max(0, error.pos - 20) : error.pos + 20].split()),
    )
