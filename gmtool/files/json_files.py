"""Reads hand-edited JSON leniently, and says where a broken file breaks."""

import json
import re
from contextlib import suppress
from typing import Any

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.files.limits import DEEPEST, MOST_ROWS, check_parts
from gmtool.files.text import decode, first_characters

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_NEXT_OBJECT = re.compile(r"[\r\n](?=\{)")
_LINE_OF_JSON = re.compile(r"\s*+\{[^\r\n]*\}\s*[\r\n]\{")
_ONLY_COMMENTS = re.compile(r"(?:\s++|(?://|#)[^\n]*+)*+")
_MOST_BROKEN = 100
_NESTS = (dict, list)
_FENCE = re.compile(r"\A\s*```\w*|```\Z")
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)


def looks_like_json(data: bytes) -> bool:
    return first_characters(data, 2000).lstrip().startswith(("[", "{", "//", "/*", "```"))


def read_json(data: bytes, encoding: str = "") -> Any:
    """Parses JSON in the encoding named, or else a guessed one. Refuses very deep nesting."""
    return _not_too_deep(_parsed(data, encoding))


def read_json_documents(data: bytes) -> tuple[list[Any], list[Message]]:
    """Parses a file of one JSON value, or of several objects, usually one to a line.

    Returns the values, and what is wrong with each line that had to be left out.
    """
    check_parts(data, b",[{")
    text = _text(data, "")
    if not _LINE_OF_JSON.match(text):
        with suppress(Refused):
            return [_not_too_deep(_loaded(text))], []
    if text.lstrip().startswith("["):
        return [read_json(data)], []

    pieces = _NEXT_OBJECT.split(text, maxsplit=MOST_ROWS)
    if len(pieces) > MOST_ROWS:
        raise Refused(
            msg("gmtool does not read JSON Lines of over {limit} objects.", limit=MOST_ROWS)
        )

    values, broken, line = [], [], 1
    for piece in pieces:
        try:
            if not _ONLY_COMMENTS.fullmatch(piece):
                values.append(_loaded(piece.rstrip(", \t\r")))
        except Refused:
            broken.append(msg("Line {line} is damaged or cut off.", line=line))
            if len(broken) > _MOST_BROKEN:
                values = []
                break
        line += piece.count("\n") + 1
    return (_not_too_deep(values), broken) if values else ([read_json(data)], [])


def _not_too_deep(whole: Any) -> Any:
    level = [whole]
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
    check_parts(data, b",[{")
    return _loaded(_text(data, encoding))


def _text(data: bytes, encoding: str) -> str:
    return _FENCE.sub("", decode(data, encoding).rstrip("\x1a\0 \t\r\n"))


def _loaded(text: str) -> Any:
    """Parses JSON, allowing comments and trailing commas."""
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            if _is_cut_off(error) or _has_another(error):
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


def _has_another(error: json.JSONDecodeError) -> bool:
    return error.msg == "Extra data" and error.doc[error.pos] in "{["


def _explain(error: json.JSONDecodeError) -> Message:
    if _has_another(error):
        return msg(
            "This is JSON Lines, or several JSON files in one, which gmtool does not read. "
            "The second starts at line {line}.",
            line=error.lineno,
        )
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
