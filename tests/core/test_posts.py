import html
import re

import pytest
from markdown_it import MarkdownIt

from gmtool.core.markup import Block, Span
from gmtool.core.posts import PostFormat, write_post

NAMES = [
    "<b>x",
    "[url]y[/url]",
    "*a*",
    "_b_ `c` ~~d~~",
    "# e",
    "1. f",
    "- g",
    "R&D &amp;",
    "\\",
    "[h](i)",
    "> j",
]


def posted(name, chosen):
    return write_post([Block((Span(name, bold=True),)), Block((Span(name),), depth=1)], chosen)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_markdown_and_html(name):
    rendered = (
        MarkdownIt("commonmark").enable("strikethrough").render(posted(name, PostFormat.MARKDOWN))
    )

    for markup, bold in ((rendered, "strong"), (posted(name, PostFormat.HTML), "b")):
        assert re.findall(r"<(\w+)", markup) == ["p", bold, "ul", "li"]
        assert html.unescape(re.sub("<[^>]*>", "", markup)).split() == name.split() * 2


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_bbcode_and_plain_text(name):
    bbcode = posted(name, PostFormat.BBCODE)

    assert re.findall(r"\[([/\w*]+)\]", bbcode) == ["b", "/b", "list", "*", "/list"]
    assert bbcode.replace("\u200b", "").count(name) == 2
    assert posted(name, PostFormat.TEXT) == f"{name}\n- {name}\n"
