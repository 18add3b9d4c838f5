"""Reads XML without ever expanding an entity, and says where a broken file breaks."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml import ElementTree as DefusedTree

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.files.limits import DEEPEST, check_parts
from gmtool.files.text import decode

_PROLOGUE = re.compile(r"<\?.*?\?>|<!--.*?-->", re.DOTALL)
_FIRST_TAG = re.compile(r"\s*<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)")
_DECLARATION = re.compile(r"\A\s*<\?xml\b.*?\?>", re.DOTALL)
_SNIFFED = 8000


def root_name(data: bytes) -> str:
    """Read from the first lines alone, so that a broken file is still recognised."""
    match = _FIRST_TAG.match(_PROLOGUE.sub("", decode(data[:_SNIFFED])))
    return match[1] if match else ""


def read_xml(data: bytes) -> Element:
    """Tags lose their namespaces. The declared encoding is ignored, as editors do not update it."""
    check_parts(data, b"<=")
    text = decode(data).rstrip("\x1a\0 \t\r\n")
    text = _DECLARATION.sub(lambda match: "\n" * match[0].count("\n"), text)
    try:
        # Only a DOCTYPE can declare an entity, and the guarded parser is several times slower.
        root: Element = (DefusedTree if "<!DOCTYPE" in text else ElementTree).fromstring(text)
    except DefusedXmlException as error:
        raise Refused(msg("The XML declares entities, which gmtool refuses to expand.")) from error
    except ParseError as error:
        raise Refused(_explain(text, *error.position)) from error

    _check_depth(root)
    if "xmlns=" in text or root.tag.startswith("{"):
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    return root


def _check_depth(root: Element) -> None:
    level = [root]
    for _ in range(DEEPEST):
        level = [child for element in level for child in element if len(child)]
        if not level:
            return
    raise Refused(msg("The XML is nested more than {limit} deep.", limit=DEEPEST))


def _explain(text: str, line: int, column: int) -> Message:
    written = "".join(text.split("\n")[line - 1 : line])
    return msg(
        "The XML is broken at line {line}, column {column}, near “{text}”.",
        line=line,
        column=column + 1,
        text=" ".join(written[max(0, column - 25) : column + 25].split()),
    )
