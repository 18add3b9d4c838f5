import re
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core import markup
from gmtool.core.markup import Span, parse
from tests.support.depth import DEPTH

KNOWN = {"boost", "setback"}.__contains__


def plain(text):
    return ["".join(span.text for span in block.spans) for block in parse(text, KNOWN)]


def test_emphasis_and_tokens_become_spans():
    [block] = parse("Add :boost: if **very** *quiet*", KNOWN)

    assert block.spans == (
        Span("Add "),
        Span(":boost:", glyphs=("boost",)),
        Span(" if "),
        Span("very", bold=True),
        Span(" "),
        Span("quiet", italic=True),
    )


@pytest.mark.parametrize(
    "text",
    [
        "HP <half & R&D",
        "<b>x</b> &amp; *",
        "# not a heading",
        "at 12:am:30",
        "2 * 3 * 4",
        "a_b_c",
        "[Engaged]",
    ],
)
def test_everything_else_stays_as_typed(text):
    assert plain(text) == [text]


def test_an_unknown_token_does_not_swallow_the_real_one_after_it():
    [block] = parse("gain:now:boost::setback:", KNOWN)

    assert [span.glyphs for span in block.spans] == [(), ("boost",), ("setback",)]


def test_lists_have_depth_and_markers():
    blocks = parse("Kit\n\n- rope\n  1. long\n- lamp", KNOWN)

    assert [(block.depth, block.marker) for block in blocks] == [
        (0, ""),
        (1, "•"),
        (2, "1."),
        (1, "•"),
    ]


def test_a_typed_line_break_is_kept():
    assert plain("one\ntwo\n\nthree") == ["one\ntwo", "three"]


@given(
    st.lists(
        st.sampled_from(
            ["a", "b1", "é", " ", " ", "*", "**", "(", ")", ".", "-", "_", ":boost:", "1"]
        ),
        max_size=12,
    )
)
@settings(max_examples=1000 * DEPTH)
def test_the_short_cut_for_plain_paragraphs_agrees_with_the_parser(parts):
    text, knows = "".join(parts), {"boost"}.__contains__
    quick = markup.parse(text, knows)
    with mock.patch.object(markup, "_LIST_MARKER", re.compile("")):
        slow = markup.parse(text, knows) if text.strip() else []

    assert quick == slow


@given(
    st.lists(
        st.sampled_from(["a", "é1", " **", "** ", "**", "**", "*", *" .:(_\u00a0"]), max_size=9
    )
)
@settings(max_examples=1500)
def test_the_short_cut_for_bold_words_agrees_with_the_parser(parts):
    text = "".join(parts)
    with mock.patch.object(markup, "_SIMPLE_BOLD", re.compile("(?!)")):
        slow = markup.parse_inline(text, bool)

    assert markup.parse_inline(text, bool) == slow


@pytest.mark.parametrize("text", ["-", "1789.", "+"])
def test_a_lone_marker_is_no_list(text):
    assert markup.parse(text, bool) == [markup.Block((markup.Span(text),))]


@pytest.mark.parametrize("text", ["*a* _b_ [c](d) e|f \\", "- 2", "1. a", "**"])
def test_escaped_text_stays_as_it_is(text):
    [block] = markup.parse(markup.escape(text), bool)

    assert ("".join(span.text for span in block.spans), block.depth) == (text, 0)


def test_an_asterisk_between_digits_is_no_emphasis():
    assert markup.parse("2*3*4", bool) == [markup.Block((markup.Span("2*3*4"),))]


def test_a_link_with_emphasis_shows_its_address_once():
    [block] = markup.parse("[the **big** map](http://x.example) here", lambda token: None)

    assert (
        "".join(address.text for address in markup.with_addresses(block.spans))
        == "the big map (http://x.example) here"
    )
