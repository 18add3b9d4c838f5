"""A file that gmtool does not read is called that, and never broken or faulty."""

import json
import zipfile

import pytest
from openpyxl import Workbook

from gmtool.core.refusals import Refused
from gmtool.workspace.importing import import_paths
from tests.support.files import too_large


def zipped(members):
    return too_large.zipped(members.items())


def as_json(value):
    return json.dumps(value).encode()


FILES = {
    "name.json": (as_json({"name": "Mab"}), ""),
    "names.json": (as_json([{"name": "Mab", "type": "cat"}, {"name": "Tib"}]), ""),
    "app.json": (as_json({"name": "app", "description": "Counts sheep."}), ""),
    "feats.json": (as_json([{"id": 1, "name": "Alert", "description": "Never surprised."}]), ""),
    "numbers.json": (b"[1, 2, 3]", ""),
    "sleuth.json": (
        as_json({"name": "Mab", "characteristics": {"STR": 40}, "derived": {"hp": 9}}),
        "",
    ),
    "builder.json": (as_json({"name": "Mab", "characteristics": [{"type": "Brawn"}]}), ""),
    "guns.json": (as_json([{"name": "Rifle", "skill": "Firearms", "range": "110 yards"}]), ""),
    "lock.json": (as_json({"_meta": {"hash": "1"}, "default": {}}), ""),
    "brew.json": (as_json({"_meta": {"sources": []}, "spell": [{"name": "Zap", "level": 1}]}), ""),
    "cars.json": (as_json({"vehicle": [{"name": "Van"}]}), ""),
    "tree.json": (as_json([{"name": ".", "contents": [{"name": "a"}]}]), ""),
    "team.json": (as_json({"roster": ["Mab"]}), ""),
    "reply.json": (as_json({"name": "Mab", "type": "user", "data": {"age": 3}}), ""),
    "beyond.json": (
        as_json({"data": {"name": "Mab", "baseHitPoints": 8, "classes": []}}),
        "D&D Beyond",
    ),
    "vtt.json": (as_json({"name": "Mab", "attribs": [{"name": "hp", "current": 3}]}), "Roll20"),
    "events.jsonl": (b'{"name": "a", "soak": 1, "wounds": 2}\n' * 4, "JSON Lines"),
    "mongo.db": (b'{"_id": "a", "name": "a"}\n{"_id": "b", "name": "b"}\n', "JSON Lines"),
    "settings.ini": (b"[general]\nname=Mab\n", ""),
    "server.log": (b"[2024-01-01 10:00] started\n[2024-01-01 10:01] stopped\n", ""),
    "macro.js": (b"// Rolls.\nconst roll = {dice: 2};\n", ""),
    "feed.xml": (b"<rss><channel><name>News</name></channel></rss>", ""),
    "hero.xml": (b"<Character><Name>Mab</Name><Level>3</Level></Character>", ""),
    "arms.xml": (b"<Weapons><Weapon><Name>Axe</Name></Weapon></Weapons>", ""),
    "grounds.xml": (b'<root version="4" dataversion="1"><character/></root>', "Fantasy Grounds"),
    "page.html": (b"<!DOCTYPE html><html><body>a, b</body></html>", ""),
    "sheet.pdf": (b"%PDF-1.7\nName,Soak,Wounds\n", "a PDF"),
    "story.rtf": (b"{\\rtf1\\ansi Once}", "word processor"),
    "story.doc": (b"\xd0\xcf\x11\xe0" + bytes(60), "Word"),
    "story.docx": (zipped({"word/document.xml": "<w/>", "docProps/app.xml": "<a/>"}), "a Word doc"),
    "stories.zip": (zipped({"story.docx": zipped({"word/document.xml": "<w/>"})}), "a Word doc"),
    "cards.ods": (zipped({"mimetype": "x", "content.xml": "<a/>"}), "LibreOffice"),
    "pack.7z": (b"7z\xbc\xaf\x27\x1c\0\4", "archive"),
    "other.sqlite": (b"SQLite format 3\0" + bytes(90), "SQLite"),
}


@pytest.mark.parametrize("rule_set", ["genesys", "carnevale"])
@pytest.mark.parametrize("name", FILES)
def test_a_foreign_file_is_said_not_to_be_read(workspace, tmp_path, name, rule_set):
    data, called = FILES[name]
    (tmp_path / name).write_bytes(data)
    campaign = workspace.campaigns.create("Trial", rule_set)

    with pytest.raises(Refused, match="gmtool does not read") as refusal:
        import_paths(workspace, campaign.id, [tmp_path / name])
    assert called in str(refusal.value)
    assert str(refusal.value).count(name) == 1


@pytest.mark.parametrize(("name", "advice"), [("cards.ods", "as XLSX"), ("pack.7z", "Unpack it")])
def test_a_refusal_says_how_to_get_round_it(table, tmp_path, name, advice):
    (tmp_path / name).write_bytes(FILES[name][0])
    with pytest.raises(Refused, match=advice):
        table.import_files(tmp_path / name)


def test_a_workbook_with_a_word_document_inside_is_read(table, tmp_path):
    book, path = Workbook(), tmp_path / "foes.xlsx"
    book.active.append(["Name", "Soak", "Wounds"])
    book.active.append(["Heron", 2, 9])
    book.save(path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/embeddings/story.docx", FILES["story.docx"][0])

    assert [foe.name for foe in table.import_files(path).added] == ["Heron"]


def test_a_log_named_after_its_day_is_not_taken_for_leveldb(table):
    with pytest.raises(Refused, match="gmtool does not read this file"):
        table.import_text("[10:00] started\n", "20240101.log")


SPARE = {
    "weapons with no range": as_json([{"name": "Eel", "skill": "Melee", "damage": 4, "range": ""}]),
    "abilities alone": as_json({"_meta": {}, "adversaryAbility": [{"name": "Eel"}]}),
    "skills alone": as_json({"_meta": {}, "skill": [{"name": "Eel", "characteristic": "Brawn"}]}),
    "several sources": as_json({"_meta": {"sources": []}, "talent": [{"name": "Eel", "tier": 1}]}),
    "a namespace": b'<o:Gears xmlns:o="o"><o:Gear><o:Key>EEL</o:Key><o:Name>Eel</o:Name></o:Gear>'
    b"</o:Gears>",
}


@pytest.mark.parametrize("what", SPARE)
def test_a_spare_file_of_a_known_format_is_not_taken_for_a_foreign_one(table, what):
    report = table.import_text(SPARE[what].decode(), "mine")
    assert [record.name for record in report.added] == ["Eel"]


def test_a_plain_list_is_read_as_talents_once_it_is_named_so(table):
    plain = [{"name": "Eel", "description": "Slips away."}]
    with pytest.raises(Refused, match="put “talents” in the file’s name"):
        table.import_json(plain, "mine.json")

    assert [record.name for record in table.import_json(plain, "my talents.json").added] == ["Eel"]
