"""Folders of Markdown files, in and out."""

import random
import shutil
from pathlib import Path

import pytest

from gmtool.core.refusals import Refused
from gmtool.files import sources
from gmtool.notes.exporting import export_notes
from gmtool.notes.notes import Note, NotePage
from tests.support import pictures
from tests.support.notes import links_in, note_in, read_by_the_gm, text_of

INN = """---
type: Place
tags:
  - act-1
  - town
aliases: [The Pub]
mood: no
---
Run by [[People/Old Tom#Secrets|Tom]], as [he says](../People/Old%20Tom.md). #haunted
![[map.png|300]]
![gone](https://example.invalid/a.png)
"""


@pytest.fixture
def vault(tmp_path):
    files = {
        "Places/Inn.md": INN.encode(),
        "People/Old Tom.md": "Drinks at [[The Pub]]. Señor.".encode(),
        "attachments/map.png": pictures.png(),
        ".obsidian/app.json": b"{}",
    }
    for name, data in files.items():
        (tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / name).write_bytes(data)
    return tmp_path / "vault"


def test_a_vault_arrives_with_its_folders_tags_links_and_pictures(table, vault):
    report = table.import_files(vault)
    inn, tom = note_in(table, "Inn"), note_in(table, "Old Tom")

    assert (inn.type, inn.folder, inn.tags) == ("place", "Places", ("act-1", "town", "haunted"))
    assert inn.properties == {"aliases": ("The Pub",), "mood": "no"}
    assert links_in(table, "Inn")[:2] == [
        (words, f"record:note/{tom.id}") for words in ("Tom", "he says")
    ]
    assert links_in(table, "Old Tom")[0][1] == f"record:note/{inn.id}"
    assert table.view.asset(inn.pictures["map.png"])
    assert (report.skipped, [warning.where for warning in report.warnings]) == (
        [],
        ["vault/Places/Inn.md: https://example.invalid/a.png"],
    )


def test_importing_twice_equals_importing_once_and_keeps_the_gms_edits(table, vault):
    table.import_files(vault)
    first = table.view.all(Note)
    assert len(table.import_files(vault).unchanged) == 2 and table.view.all(Note) == first

    table.edit("note", "Old Tom", text="Mine.")
    for name in ("Places/Inn.md", "People/Old Tom.md"):
        (vault / name).write_text("Theirs.")
    table.import_files(vault)
    assert [note.text for note in table.view.all(Note)] == ["Theirs.", "Mine."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_like_a_clean_one(table, tmp_path, encoding):
    (tmp_path / "Señal.md").write_bytes("---\r\ntags: río\r\n---\r\nAñejo\r\n".encode(encoding))
    table.import_files(tmp_path / "Señal.md")

    assert (note_in(table, "Señal").tags, note_in(table, "Señal").text) == (("río",), "Añejo\n")


@pytest.mark.parametrize("front", ["tags: [unclosed", "just a line", "a: {b: c}"])
def test_front_matter_that_cannot_be_read_stays_in_the_text(table, front):
    table.import_text(f"---\n{front}\n---\nBody", "Odd.md")

    assert note_in(table, "Odd").text == f"---\n{front}\n---\nBody"


def test_the_readme_of_a_folder_of_data_is_not_taken_for_a_note(table, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/README.md").write_text("About these cards")
    (tmp_path / "data/cards.csv").write_text("title\nFog\n")
    table.import_files(tmp_path / "data")

    assert table.view.all(Note) == []


def as_read(table):
    def seen(note, page):
        parts = read_by_the_gm(table, note.id, page)
        leads = [
            span.link.partition("/")[0].partition(":")[0]
            for part in parts
            for span in part.block.spans
        ]
        return text_of(parts), [part.asset for part in parts], leads

    fields = {"name", "type", "folder", "tags", "status", "day", "xp", "resolved", "properties"}
    return [
        (note.model_dump(include=fields), [seen(note, page) for page in NotePage])
        for note in table.view.all(Note)
    ]


def test_an_export_reads_back_the_same(sample, workspace, gmtool, tmp_path):
    before = as_read(sample)
    gmtool("notes export -o", tmp_path / "out")
    assert (tmp_path / "out/The Drowned Bell/Half a Chart.md").is_file()

    for note in sample.view.all(Note):
        sample.do("record.delete", kind="note", record=note.id)
    sample.import_files(tmp_path / "out")
    assert as_read(sample) == before


def test_an_export_that_is_edited_elsewhere_updates_its_notes_and_a_clash_keeps_both(
    sample, gmtool, tmp_path
):
    gmtool("notes export -o", tmp_path / "out")
    count = len(sample.view.all(Note))
    assert len(sample.import_files(tmp_path / "out").unchanged) == count

    for name in ("Mother Limpet", "The Driftmarket"):
        path = tmp_path / f"out/The Reach/{name}.md"
        path.write_text(path.read_text(encoding="utf-8") + " Theirs.", encoding="utf-8")
    sample.edit("note", "The Driftmarket", text="Mine.")
    sample.import_files(tmp_path / "out")

    assert note_in(sample, "Mother Limpet").text.endswith("Theirs.")
    assert sorted(
        note.text[-5:] for note in sample.view.all(Note) if note.name == "The Driftmarket"
    ) == ["Mine.", "eirs."]


def test_no_name_or_folder_leaves_the_export(table, gmtool, tmp_path):
    for _ in range(2):
        table.create("note", "../../CON", folder="../..")
    gmtool("notes export -o", tmp_path / "deep/out")

    assert (
        len(list(tmp_path.rglob("*.md"))) == len(list((tmp_path / "deep/out").rglob("*.md"))) == 2
    )


def test_namesakes_from_two_folders_are_both_kept_and_a_copied_folder_adds_nothing(table, tmp_path):
    for folder, text in (("one", "First"), ("two", "Second"), ("copy", "First")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "Inn.md").write_text(text)
        table.import_files(tmp_path / folder)

    assert sorted(note.text for note in table.view.all(Note)) == ["First", "Second"]


@pytest.fixture
def inn_file(table, vault, gmtool, tmp_path):
    table.import_files(vault)
    gmtool("notes export -o", tmp_path / "out")
    return tmp_path / "out/Places/Inn.md"


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def test_an_export_keeps_lists_headings_and_sizes(inn_file):
    written = inn_file.read_text(encoding="utf-8")

    assert (
        "aliases:\n- The Pub" in written and "#Secrets|Tom]]" in written and ".png|300]]" in written
    )


def test_an_exported_file_can_be_edited_and_imported_again_and_again(table, inn_file):
    for words in (" One.", " Two."):
        append(inn_file, words)
        table.import_files(inn_file)

    inn = note_in(table, "Inn")
    assert (inn.text[-9:], inn.folder, len(table.view.all(Note))) == ("One. Two.", "Places", 2)


def test_a_clash_keeps_both_for_a_note_that_was_itself_imported(table, inn_file):
    append(inn_file, "Theirs.")
    table.edit("note", "Inn", text="Mine.")

    for _ in range(2):
        table.import_files(inn_file.parent.parent)

    assert sorted(note.text[-5:] for note in table.view.all(Note) if note.name == "Inn") == [
        "Mine.",
        "eirs.",
    ]


def test_an_exported_file_that_is_renamed_and_moved_takes_its_note_along(table, inn_file):
    before = note_in(table, "Inn").id
    inn_file.rename(inn_file.parent.parent / "People/Tavern.md")

    table.import_files(inn_file.parent.parent)

    assert (note_in(table, "Tavern").id, note_in(table, "Tavern").folder) == (before, "People")


def test_an_export_overwrites_no_edit_that_has_not_been_imported(table, inn_file):
    append(inn_file, "Theirs.")
    with pytest.raises(Refused, match=r"Inn\.md has text that the campaign lacks"):
        export_notes(table.view, inn_file.parent.parent)

    table.import_files(inn_file)
    table.edit("note", "Inn", text="Mine.")
    export_notes(table.view, inn_file.parent.parent)

    assert inn_file.read_text(encoding="utf-8").endswith("Mine.")


def test_the_mark_of_a_recap_means_nothing_in_a_file_from_elsewhere(table):
    table.import_text("One\n\n<!-- recap -->\nTwo", "Odd.md")

    assert note_in(table, "Odd").text == "One\n\n<!-- recap -->\nTwo"


def write_notes(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("chosen", ["", "Intro.md"])
def test_namesakes_in_folders_of_one_name_or_chosen_alone_are_both_kept(table, tmp_path, chosen):
    for version, text in (("v1", "First"), ("v2", "Second"), ("v1", "First, again")):
        table.import_files(write_notes(tmp_path / version / "notes", Intro=text) / chosen)

    assert sorted(note.text for note in table.view.all(Note)) == ["First, again", "Second"]


def test_a_vault_that_has_moved_and_a_note_of_it_chosen_alone_update_their_notes(table, tmp_path):
    table.import_files(write_notes(tmp_path / "old/vault/Act", A="Same", B="Old", C="Too").parent)
    moved = write_notes(tmp_path / "new/vault/Act", A="Same", B="New", C="Too")
    table.import_files(moved.parent)
    table.import_files(write_notes(moved, B="Newer") / "B.md")

    assert [(note.folder, note.text) for note in table.view.all(Note)] == [
        ("Act", "Same"),
        ("Act", "Newer"),
        ("Act", "Too"),
    ]


@pytest.mark.parametrize("chosen", ["the folder", "the copy", "the copy, elsewhere"])
def test_a_copy_of_an_exported_file_is_a_new_note_and_takes_no_links(
    table, inn_file, tmp_path, chosen
):
    inn = note_in(table, "Inn")
    copy = (tmp_path if "elsewhere" in chosen else inn_file.parent) / "Another inn.md"
    copy.write_text(inn_file.read_text(encoding="utf-8") + "Copied.", encoding="utf-8")

    for _ in range(2):
        table.import_files(copy if "copy" in chosen else inn_file.parent.parent)

    assert [note.name for note in table.view.all(Note)] == ["Another inn", "Inn", "Old Tom"]
    assert note_in(table, "Inn") == inn and links_in(table, "Old Tom")[0][1].endswith(inn.id)


def test_different_fields_of_a_note_and_its_file_are_merged(table, inn_file):
    inn_file.write_text(
        inn_file.read_text(encoding="utf-8").replace("- town", "- city"), encoding="utf-8"
    )
    table.edit("note", "Inn", text="Mine.")
    table.import_files(inn_file)

    assert (note_in(table, "Inn").text, note_in(table, "Inn").tags[1]) == ("Mine.", "city")


@pytest.mark.parametrize(
    "line",
    [
        "type: herb",
        "Type: herb",
        "type: location",
        "status: draft",
        "date: 3rd of Frost",
        "xp: lots",
        "title: Other",
    ],
)
@pytest.mark.parametrize("kind", [None, "session"])
def test_a_notes_own_front_matter_survives_an_export(table, genesys, tmp_path, line, kind):
    table.import_text(f"---\n{line}\n---\nBody", "Mudwort.md")
    if kind:
        table.edit("note", "Mudwort", type=kind, day="2020-01-02", xp=5)
    export_notes(table.view, tmp_path / "out")

    assert f"\n{line}\n" in (tmp_path / "out/Mudwort.md").read_text(encoding="utf-8")
    assert table.import_files(tmp_path / "out").updated == []
    genesys.import_files(tmp_path / "out")
    assert as_read(genesys) == as_read(table)


def test_game_sessions_of_the_past_arrive_as_played_and_a_readme_is_a_note(table, tmp_path):
    def session(*lines):
        return "\n".join(("---", "type: session", *lines, "---"))

    vault = write_notes(
        tmp_path / "vault",
        README="House rules",
        One=session("date: 2023-01-09"),
        Two=session("date: 2023-01-23T19:00"),
        Postponed=session("date: 2023-02-01", "status: planned"),
        Next=session("date: 2999-06-01"),
    )
    table.import_files(vault)

    played = [note.name for note in table.view.all(Note) if note.status == "played"]
    assert played == ["One", "Two"] and note_in(table, "README").text == "House rules"
    assert table.import_files(vault).updated == []


@pytest.mark.parametrize("is_zipped", [False, True])
def test_attachments_that_no_note_uses_do_not_count_against_the_limits(
    table, vault, monkeypatch, is_zipped
):
    monkeypatch.setattr(sources, "LARGEST_IMPORT", 1000)
    monkeypatch.setattr(sources, "LARGEST_FILE", 900)
    for name in ("song.mp3", "rules.pdf", "battle.png", "a.bin", "b.bin"):
        (vault / "attachments" / name).write_bytes(random.Random(name).randbytes(800))

    report = table.import_files(
        Path(shutil.make_archive(vault, "zip", vault)) if is_zipped else vault
    )

    assert len(report.added) == 2 and note_in(table, "Inn").pictures and len(report.skipped) == 5


def test_files_that_format_1_exported_still_find_their_notes(table, tmp_path):
    note = table.create("note", "Inn", text="Old")
    front = f"---\ntype: note\ngmtool-id: {note}\ngmtool-digest: 3159b78def49-7383a8bc620a\n---\n"

    table.import_text(f"{front}Theirs", "Inn.md")
    assert note_in(table, "Inn").text == "Theirs"
    table.edit("note", "Inn", text="Mine")
    for text in ("Theirs", "Old"):
        table.import_text(f"{front}{text}", "Inn.md")
    assert [note.text for note in table.view.all(Note)] == ["Mine"]


def test_edits_to_different_parts_of_a_vaults_note_are_merged_each_time(table, tmp_path):
    table.import_files(write_notes(tmp_path / "vault", Inn="One\n\nTwo"))
    table.edit("note", "Inn", text="One, mine\n\nTwo")

    for theirs in ("Two, theirs", "Two, theirs again"):
        table.import_files(write_notes(tmp_path / "vault", Inn=f"One\n\n{theirs}"))
        assert note_in(table, "Inn").text == f"One, mine\n\n{theirs}"


def test_a_note_that_has_moved_within_its_vault_follows(table, vault):
    table.import_files(vault)
    (vault / "People/Old Tom.md").rename(vault / "Places/Old Tom.md")

    assert table.import_files(vault).added == [] and note_in(table, "Old Tom").folder == "Places"


def test_the_file_that_a_renamed_note_left_behind_adds_nothing(table, inn_file):
    table.edit("note", "Inn", name="Tavern")
    export_notes(table.view, inn_file.parent.parent)

    report = table.import_files(inn_file.parent.parent)

    assert (report.added, report.updated) == ([], [])


def test_words_added_to_an_exported_file_and_taken_out_again_go(table, inn_file):
    written = inn_file.read_text(encoding="utf-8")
    for text in (f"{written} Spoiler.", written):
        inn_file.write_text(text, encoding="utf-8")
        table.import_files(inn_file)

    assert "Spoiler" not in note_in(table, "Inn").text
