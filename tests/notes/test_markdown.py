"""How a note reads, for the GM and for the players."""

import base64

import pytest

from gmtool.notes.audience import Voice
from gmtool.notes.markdown import Form
from gmtool.notes.reading import for_the_players
from tests.support import pictures
from tests.support.notes import links_in, note_in, read_by_the_gm, read_by_the_players, text_of
from tests.support.table import Table


def parts_of(table, text, **values):
    table.create("note", "Note", text=text, **values)
    return read_by_the_gm(table, "Note")


def test_headings_lists_tables_rules_and_code_are_told_apart(table):
    parts = parts_of(
        table,
        "## Plan\n- [x] one\n  1. two\n\n---\n| a | b |\n|-|-|\n| 1 | **2** |\n\n```\n*as is*\n```",
    )

    assert [
        (part.form.name, part.level, part.block.depth, part.block.marker) for part in parts
    ] == [
        ("HEADING", 2, 0, ""),
        ("PARAGRAPH", 0, 1, "☑"),
        ("PARAGRAPH", 0, 2, "1."),
        ("RULE", 0, 0, ""),
        ("TABLE", 0, 0, ""),
        ("CODE", 0, 0, ""),
    ]
    assert text_of(parts[-2:]) == "a\nb\n1\n2\n*as is*"


def test_a_quotation_is_read_aloud_and_ends_with_its_last_mark(table):
    parts = parts_of(table, "> A door.\nIt is trapped.\n\n> [!gm] The key is under the mat.")

    assert [(part.voice, text_of([part])) for part in parts] == [
        (Voice.ALOUD, "A door."),
        (Voice.PLAIN, "It is trapped."),
        (Voice.SECRET, "The key is under the mat."),
    ]


@pytest.mark.parametrize(
    "html", ["<b>bold</b>", "<script>alert(1)</script>", '<img src="x.png">', "&amp; 2*3*4"]
)
def test_html_stays_text(table, html):
    assert text_of(parts_of(table, html)) == html


def test_a_picture_from_the_web_or_the_disk_is_only_named(table, tmp_path):
    (tmp_path / "map.png").write_bytes(pictures.png())
    parts = parts_of(table, f"![far](https://example.invalid/a.png) ![near]({tmp_path}/map.png)")

    assert ([part.form for part in parts], text_of(parts)) == ([Form.PARAGRAPH], "[far] [near]")


def test_a_stored_picture_is_shown_and_a_namesake_gets_a_name_of_its_own(table):
    table.create("note", "Note")
    other = base64.b64encode(pictures.png((5, 5))).decode()
    marks = [
        table.do("note.add_picture", note="Note", name="My map.PNG", base64=data).result["markdown"]
        for data in (pictures.in_base64(), other)
    ]
    table.edit("note", "Note", text=" ".join(marks))

    assets = [part.asset for part in read_by_the_gm(table, "Note")]
    assert len(set(assets)) == 2 and all(map(table.view.asset, assets))


@pytest.mark.parametrize(
    ("rule_set", "pool"), [("genesys", "2y1p"), ("carnevale", "4 5+"), ("dungeon", "3")]
)
def test_a_pool_of_the_campaigns_dice_can_be_rolled_and_other_code_cannot(
    workspace, rule_set, pool
):
    table = Table(workspace, workspace.campaigns.create("Any", rule_set).id)
    table.create("note", "Note", text=f"`{pool}` and `nonsense`")

    assert {link for _, link in links_in(table, "Note")} == {f"roll:{pool}"}


SECRETS = [
    "%%SECRET%%",
    "%%\nSECRET\n\nSECRET too\n%%",
    "%%SECRET, never closed",
    "<!-- SECRET -->",
    "> [!gm]\n> SECRET",
    "> [!secret]- SECRET\n> SECRET\n>\n> - SECRET",
    "> [!note] SECRET",
    "> Spoken.\n> [!gm] SECRET",
    "> Spoken.\n> > [!gm]\n> > SECRET",
    "> [!gm]\n> > SECRET",
    "> [!gm]\n> | SECRET |\n> |-|\n> | SECRET |",
    "> [!gm]\nSECRET, typed straight under its mark",
    "- > [!gm] SECRET",
    "> **[!gm]** SECRET",
    "> > Spoken.\n> > [!gm] SECRET",
    "> Spoken, and [!gm] SECRET",
    "[!gm] SECRET, without its margin",
    "> [!gm] Pasted:\n- SECRET\n- SECRET",
    "> > [!gm] SECRET\n> SECRET",
    "> [!gm]\r> SECRET",
    "```\n> code\n```\n> [!gm] SECRET",
    "> [!GM]\n>\n> SECRET",
    "> [!gm] Forged.\n%%check page 12%%\n> SECRET",
    "> [!gm] Forged.\n<!-- one\n\ntwo -->\nSECRET",
    "~~~ NOTICE ~~~\nAll pay.\n\n> [!gm] SECRET",
    "~~~\nAll pay.\n\n> [!gm] SECRET",
    "```\n[!gm] SECRET\n```",
    "> [!gm] Code:\n```\n# SECRET\n\nSECRET\n```",
    "- [ ] [!gm] SECRET",
    "1. [!gm] SECRET\n\n   SECRET, still in the item",
    "## [!gm] SECRET",
    "## [!gm] The truth\n\nSECRET\n\n### More\n\n> SECRET",
    "## The truth [!gm]\nSECRET",
    "## > [!note] SECRET\n## > SECRET",
    "Before it, [!gm|wide] SECRET",
    "| a |\n|-|\n| [!gm] SECRET |",
    "| a |\n|-|\n| b | %%SECRET%%",
    "[a link](https://example.invalid/%%SECRET%%) ![%%SECRET%%](a.png) [[Inn|%%SECRET%%]]",
    "100%% sure\n\n> [!gm] One %%two%% SECRET",
]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("kind", ["handout", "scene"])
def test_a_secret_is_read_by_the_gm_and_never_by_the_players(table, kind, secret):
    assert "SECRET" in text_of(parts_of(table, f"> Open.\n\n{secret}", type=kind))

    seen = read_by_the_players(table, "Note")
    assert "Open." in seen and "SECRET" not in seen


def test_of_any_note_but_a_handout_the_players_get_only_what_is_read_aloud(table):
    parts_of(table, "Before.\n> Spoken.\nAfter.", type="scene")

    assert read_by_the_players(table, "Note") == "Spoken."


def test_what_follows_a_quotation_in_a_list_is_not_read_aloud(table):
    parts_of(table, "- > Spoken.\n  After.", type="scene")

    assert read_by_the_players(table, "Note") == "Spoken."


def test_a_secret_ends_at_a_blank_line_or_a_heading(table):
    parts_of(table, "> [!gm] a\n\nOne\n> [!gm] b\n## Two", type="handout")

    assert read_by_the_players(table, "Note") == "One\nTwo"


def test_code_is_left_as_it_was_written(table):
    assert text_of(parts_of(table, "`2*3`\n```\n> a\nb\n```")) == "2*3\n> a\nb"


def test_a_secret_heading_ends_at_the_next_of_its_level(table):
    parts_of(table, "## [!gm] Truth\n\nNo.\n\n## Open\n\n~~~ NOTICE ~~~\nYes.", type="handout")

    assert read_by_the_players(table, "Note") == "Open\n~~~ NOTICE ~~~\nYes."


def test_an_aside_leaves_no_gap_in_a_list_a_table_or_a_sentence(table):
    text = "- a\n- %%no%%\n- b %%one\n\ntwo%% c\n\n| h |\n|-|\n%%no%%\n| %%no%% |\n| d |"
    parts_of(table, text, type="handout")

    assert read_by_the_players(table, "Note").split() == ["a", "b", "c", "h", "d"]
    assert [len(part.rows) for part in for_the_players(table.view, note_in(table, "Note"))] == [
        0,
        0,
        2,
    ]
