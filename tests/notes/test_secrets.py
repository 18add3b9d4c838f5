"""No word that the GM sees as secret reaches the players, whatever is written or done to it."""

import itertools
import re
import zipfile

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.core.merge.patches import patched
from gmtool.core.records import Place
from gmtool.notes import commands
from gmtool.notes.audience import Voice, read_lines
from gmtool.notes.notes import Note, NotePage
from gmtool.notes.reading import for_the_gm, for_the_players, open_links, opening_words
from gmtool.workspace.exports.sharing import share_record
from tests.support import pdfs
from tests.support.depth import DEPTH
from tests.support.table import Table

MARGINS = [
    "",
    "",
    "",
    "> ",
    ">",
    "> > ",
    "- ",
    "  - ",
    "1. ",
    "- [ ] ",
    "## ",
    "### ",
    "  ",
    "- > ",
]
PIECES = [
    *("W", "W", "W W", "**W**", "`W`", "[[W]]", "[[W|W]]", "![W](W.png)", "[W](https://W.invalid)"),
    *("[!gm]", "[!gm] W", "[!note]", "[!quote]", "%%", "%%W%%", "<!--", "-->", "<!-- W -->", "😀"),
]
LINES = st.one_of(
    st.tuples(
        st.sampled_from(MARGINS), st.lists(st.sampled_from(PIECES), max_size=3).map(" ".join)
    ).map("".join),
    st.sampled_from(
        ["", "", "```", "~~~", "~~~ W ~~~", "> ```", "---", "| W | W |\n|-|-|", "| W | %%W%% |"]
    ),
)
MARKDOWN = st.lists(LINES, min_size=1, max_size=10).map("\n".join)
TOOLS = {
    "heading": lambda *selection: commands.marked(*selection, "## "),
    "list": lambda *selection: commands.marked(*selection, "- "),
    "aloud": lambda *selection: commands.marked(*selection, "> "),
    "gm": commands.made_secret,
    "bold": lambda *selection: commands.surrounded(*selection, "**", "**"),
    "link": lambda *selection: commands.surrounded(*selection, "[[", "]]"),
    "dice": lambda *selection: commands.surrounded(*selection, "`", "`"),
    "enter": lambda *selection: commands.line_broken(*selection, continues=True),
    "picture": lambda *selection: commands.inserted(*selection, "\n![[map.png]]\n"),
}
ANY_FIXTURE = [HealthCheck.function_scoped_fixture, HealthCheck.too_slow]


def with_unique_words(text, numbers):
    return re.sub("W", lambda _: f"zq{next(numbers)}x", text)


def words_in(text):
    return set(re.findall(r"zq\d+x", text))


def tinted(text):
    stretches = (line.text[start:end] for line in read_lines(text) for start, end in line.secrets)
    return words_in(" ".join(stretches))


def drawn(view, note, *, as_secret):
    return words_in(
        " ".join(
            span.text + span.link
            for part in for_the_gm(view, note, is_live=True)
            for span in part.spans()
            if (span.secret or part.voice is Voice.SECRET) == as_secret
        )
    )


def for_players(view, note):
    """All that is made for the players from a note, but for files."""
    outputs = [open_links(view, note), note.for_a_player(view)]
    for page in (NotePage.TEXT, NotePage.PLAYERS_RECAP):
        parts = for_the_players(view, note, page)
        outputs += (parts, opening_words(parts))
    return words_in(repr(outputs))


@st.composite
def edited_notes(draw):
    """A text after some commands, and every word in it that has ever been secret."""
    numbers = itertools.count()
    text = with_unique_words(draw(MARKDOWN), numbers)
    secret = tinted(text)
    for tool in draw(st.lists(st.sampled_from([*TOOLS, "paste", "paste"]), max_size=4)):
        places = [
            place
            for place in range(len(text) + 1)
            if not re.fullmatch(r"\w\w", text[max(0, place - 1) : place + 1])
        ]
        start = draw(st.sampled_from(places))
        end = draw(st.just(start) | st.sampled_from([place for place in places if place >= start]))
        if tool == "paste":
            pasted = with_unique_words(draw(MARKDOWN), numbers)
            rounds = commands.inserted(text, start, end, pasted)
            around = re.findall(r"\w+$", text[:start])
            secret |= words_in(pasted) if secret_at(text, around) else set()
        else:
            rounds = TOOLS[tool](text, start, end)
        text = patched(patched(text, rounds[0]), rounds[1])
        secret |= tinted(text)
    return text, secret


def secret_at(text, words_before):
    """Whether the cursor stands straight after a secret word."""
    return bool(tinted(text).intersection(words_before))


@settings(max_examples=250 * DEPTH, suppress_health_check=ANY_FIXTURE)
@given(edited_notes(), st.sampled_from(["handout", "scene"]))
def test_no_word_that_is_or_was_secret_reaches_the_players(table, edited, kind):
    text, once_secret = edited
    view, note = table.view, Note(name="Note", type=kind, text=text, players_recap=text)
    shown_as_secret = drawn(view, note, as_secret=True)

    assert shown_as_secret <= tinted(text) and not tinted(text) & drawn(view, note, as_secret=False)
    assert not (once_secret | shown_as_secret) & for_players(view, note)


@settings(max_examples=300, suppress_health_check=ANY_FIXTURE)
@given(MARKDOWN)
def test_of_a_handout_they_get_every_word_that_the_gm_sees_as_open(table, markdown):
    note = Note(name="Note", type="handout", text=with_unique_words(markdown, itertools.count()))
    shown = (
        span
        for part in for_the_gm(table.view, note)
        for span in part.spans()
        if not (span.secret or part.voice is Voice.SECRET)
    )

    assert words_in(" ".join(span.text for span in shown)) <= words_in(
        repr(for_the_players(table.view, note))
    )


@settings(max_examples=4, suppress_health_check=ANY_FIXTURE)
@given(st.lists(edited_notes(), min_size=8, max_size=8))
def test_none_is_in_their_packet_their_recap_or_a_file_shared_with_them(
    workspace, gmtool, tmp_path, notes
):
    table = Table(
        workspace, workspace.campaigns.create(str(len(workspace.campaigns.all())), "genesys").id
    )
    table.create(
        "note", "Night", type="session", text=" ".join(f"[[Handout {n}]]" for n in range(8))
    )
    table.do("session.start", note="Night")

    secret, output = set(), ""
    for number, (text, words) in enumerate(notes):
        own = f"zq{number + 1}000"
        secret |= {word.replace("zq", own) for word in words}
        note = table.create(
            "note", f"Handout {number}", type="handout", text=f"Open.\n\n{text}".replace("zq", own)
        )
        table.do("note.show", note=note)
        share_record(workspace, table.id, Place("note", note), tmp_path / "note.gmtool")
        output += zipfile.Path(tmp_path / "note.gmtool", "records/0001.json").read_text("utf-8")
    table.do("session.close", note="Night")
    gmtool("print packet Night --players -c", table.id, "-o", tmp_path / "packet.pdf")
    printed = " ".join(pdfs.pages(tmp_path / "packet.pdf"))

    assert printed.count("Open.") > 8 and not secret & words_in(output + printed)


@settings(max_examples=500, suppress_health_check=ANY_FIXTURE)
@given(st.data())
def test_joining_two_edits_lays_open_nothing_that_either_holds_secret(data):
    numbers = itertools.count()
    base = with_unique_words(data.draw(MARKDOWN), numbers)

    def edited():
        tokens = re.findall(r"\w+|\W", base)
        for _ in range(data.draw(st.integers(1, 3))):
            start = data.draw(st.integers(0, len(tokens)))
            new = data.draw(st.sampled_from([" W ", "\n\n", "\n> [!gm] ", "%%", " %%W%% ", " "]))
            tokens[start : start + data.draw(st.integers(0, 3))] = [with_unique_words(new, numbers)]
        return "".join(tokens)

    ours, theirs = edited(), edited()
    both = commands.joined(base, ours, theirs)

    lines = read_lines(both)
    open_words = " ".join(
        patched(line.text, [(*secret, " ") for secret in line.secrets]) for line in lines
    )
    assert not words_in(open_words) & (tinted(ours) | tinted(theirs))
    assert words_in(ours + " " + theirs) - words_in(base) <= words_in(both)


def test_a_shared_handout_holds_no_link_target_that_is_not_shown(table):
    text = (
        "[[TARGET|a friend]] [x](TARGET.md) [y](https://a.invalid 'TARGET')\n\n[//]: # (TARGET)\n\n"
    )
    note = Note(
        name="Note",
        type="handout",
        text=f"![TARGET](TARGET.png) {text}",
        pictures={"TARGET.png": "1"},
    )

    shared = note.for_a_player(table.view)

    assert "TARGET" not in repr(shared) and "a friend" in shared.text
    assert for_the_players(table.view, shared)[0].asset == "1"


def test_a_new_open_sentence_stays_open_though_a_secret_has_its_words():
    base = "Hello.\n\n> [!gm] the dragon\n"

    both = commands.joined(base, f"{base}\nMine.", f"See the dragon.\n\n{base}")

    assert both == f"See the dragon.\n\n{base}\nMine."
