import zipfile

import pytest

from gmtool.core.refusals import Refused
from gmtool.files import sources
from gmtool.files.atomic import write_file
from gmtool.files.json_files import read_json
from gmtool.files.naming import safe_name
from gmtool.files.sources import Sources
from gmtool.files.text import decode
from gmtool.files.xml_files import read_xml, root_name

TEXT = '[{"name": "Niño “Rápido”", "url": "a//b, ]"}]'
VALUE = [{"name": "Niño “Rápido”", "url": "a//b, ]"}]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_json_reads_the_same_in_any_usual_encoding(encoding):
    assert read_json(TEXT.encode(encoding)) == VALUE


def test_comments_and_last_commas_are_forgiven_outside_strings():
    edited = f"// my foes\r\n/* v2 */ {TEXT[:-2]},}},\r\n]\r\n"

    assert read_json(edited.encode()) == VALUE


def test_json_pasted_with_its_code_fence_is_read():
    assert read_json(f"```json\n{TEXT}\n```\n".encode()) == VALUE


def test_a_file_cut_anywhere_is_called_cut_off():
    data = b'[{"name": "Ni\xc3\xb1o", "soak": 12, "rare": true, "skills": ["Cool"]}]'
    for length in range(1, len(data)):
        with pytest.raises(Refused, match="cut off"):
            read_json(data[:length])


def test_broken_json_names_its_line():
    with pytest.raises(Refused, match="line 3, column 3"):
        read_json(b'[\n{"a": 1}\n  {"b": 2}\n]')


def test_endless_nesting_is_refused():
    with pytest.raises(Refused, match="nested too deeply"):
        read_json(b"[" * 100_000 + b"]" * 100_000)


def test_folders_and_zips_are_opened_and_their_clutter_is_left(tmp_path):
    folder = tmp_path / "foes"
    (folder / ".git").mkdir(parents=True)
    (folder / ".git" / "index").write_text("x")
    (folder / "a.json").write_text("[1]")
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("b.json", "[2]")
        archive.writestr("__MACOSX/._b.json", "x")

    found = Sources([folder, folder / "a.json"])

    assert [(file.name, file.data) for file in found.files] == [
        ("foes/a.json", b"[1]"),
        ("foes/more.zip/b.json", b"[2]"),
    ]


def test_empty_oversized_and_damaged_files_are_skipped_with_their_reasons(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_FILE", 1000)
    (tmp_path / "a").write_bytes(b" \n")
    (tmp_path / "b").write_bytes(b"x" * 1001)
    (tmp_path / "c").write_bytes(b"PK\x03\x04 and no more")

    reasons = [str(remark.text) for remark in Sources([tmp_path]).skipped]

    assert ["empty" in reasons[0], "over" in reasons[1], "damaged" in reasons[2]] == [True] * 3


def test_a_failed_write_names_its_cause_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken.pdf").mkdir()

    with pytest.raises(Refused, match="cannot be written"):
        write_file(tmp_path / "taken.pdf", b"data")
    assert [path.name for path in tmp_path.iterdir()] == ["taken.pdf"]


MISREAD = pytest.mark.xfail(strict=True, reason="Too few words among the signs for chardet.")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        pytest.param("Dragón;¿Qué pasó? ¡Ñu! «así» 2ª", "cp1252", marks=MISREAD),
        pytest.param("It’s “hot”—£5 … 10°, café", "cp1252", marks=MISREAD),
        pytest.param("Range\u00a0short – “hot”, Wars© 5×, Cost£5, don‘t", "cp1252", marks=MISREAD),
        pytest.param("Poción de maná, café¨", "cp1252", marks=MISREAD),
        ("Dragón;poción de maná, año", "cp1252"),
        ("Dragón;poción de maná, año", "cp850"),
        ("à la fête, août, grâce", "cp850"),
        ("Über Größe für Bären", "cp850"),
        ("Dragón, poción, café, año", "mac_roman"),
        ("Zażółć gęślą jaźń, błąd", "cp1250"),
        ("Огненный шар;Урон", "cp1251"),
    ],
)
def test_an_old_code_page_is_told_by_how_it_reads(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_named_encoding_overrules_the_guess():
    assert decode("2ª «así»".encode("cp1252"), "cp1252") == "2ª «así»"


def test_no_bytes_are_no_text():
    assert decode(b"") == ""


def declared(name, encoding):
    return f'<?xml version="1.0" encoding="{name}"?><a xmlns="b"><c>Niño</c></a>'.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_xml_is_read_in_the_encoding_that_it_declares(encoding):
    data = declared(encoding, encoding)

    assert (root_name(data), read_xml(data).findtext("c")) == ("a", "Niño")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("utf-8", "cp1252"), ("utf-8", "utf-16"), ("utf-16", "utf-8")),
        *(("klingon", "utf-8"), ("shift_jis", "utf-8")),
    ],
)
def test_xml_in_another_encoding_than_it_declares_is_refused_with_the_remedy(name, encoding):
    with pytest.raises(Refused, match="Save it as UTF-8"):
        read_xml(declared(name, encoding))


def test_a_long_file_name_keeps_its_beginning_and_its_suffix():
    assert safe_name("The " + "long " * 40 + "map.png") == ("The " + "long " * 40)[:96] + ".png"
