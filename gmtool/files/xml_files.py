"""Reads XML without ever expanding an entity, and says where a broken file breaks."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml import ElementTree as DefusedTree

from gmtool.core.messages import Message, msg
from gmtool.core.refusals import Refused
from gmtool.files.limits import DEEPEST, check_parts
from gmtool.files.text import decode, first_characters

_PROLOGUE = re.compile(r"<\?.*?\?>|<!--.*?-->", re.DOTALL)
_FIRST_TAG = re.compile(r"\s*<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)")
_SNIFFED = 8000


def root_name(data: bytes) -> str:
    """Returns the root tag's name from the first lines alone, so a broken file is recognised."""
    match = _FIRST_TAG.match(_PROLOGUE.sub("", first_characters(data, _SNIFFED)))
    return match[1] if match else ""


def lacks_tags(data: bytes, *tags: str) -> bool:
    """Whether XML has content, and no tag that ends like one of these. Broken XML is refused."""
    markup = first_characters(data, len(data))
    return not any(f"{tag}>" in markup for tag in tags) and len(read_xml(data)) > 0


def read_xml(data: bytes) -> Element:
    """Parses XML in the encoding that it declares, and strips the namespaces from its tags."""
    check_parts(data, b"<=")
    # UTF-16 has a zero byte beside each ASCII letter.
    markup = data.replace(b"\0", b"")
    try:
        # Only a DOCTYPE can declare an entity, and the guarded parser is several times slower.
        root: Element = (DefusedTree if b"<!DOCTYPE" in markup else ElementTree).fromstring(data)
    except DefusedXmlException as error:
        raise Refused(msg("The XML declares entities, which gmtool refuses to expand.")) from error
    except ParseError as error:
        raise Refused(_explain(decode(data), error)) from error
    except (LookupError, ValueError) as error:
        raise Refused(_wrong_encoding()) from error

    _check_depth(root)
    if b"xmlns=" in markup or root.tag.startswith("{"):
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


def _wrong_encoding() -> Message:
    return msg(
        "The XML cannot be read in the encoding that it declares. "
        'Save it as UTF-8, with encoding="utf-8" in its first line.'
    )


def _explain(text: str, error: ParseError) -> Message:
    line, column = error.position
    written = "".join(text.split("\n")[line - 1 : line])
    if "encoding" in error.msg or not written[column : column + 1].isascii():
        return _wrong_encoding()

    return msg(
        "The XML is broken at line {line}, column {column}, near “{text}”.",
        line=line,
        column=column + 1,
        text=" ".join(written[max(0, column - 25) : column + 25].split()),
    )
