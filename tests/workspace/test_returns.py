"""Files that come back after an export change only what their author has changed."""

import csv
import itertools

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gmtool.core.records import Place
from gmtool.core.translation import set_language
from gmtool.decks.decks import Deck
from gmtool.decks.exporting import export_deck
from gmtool.files.spreadsheets import write_spreadsheet
from gmtool.notes.exporting import export_notes
from gmtool.store import history
from gmtool.systems.narrative.importers.spreadsheet.returns import adversary_table
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.workspace.exports.campaign_files import export_campaign
from gmtool.workspace.exports.sharing import share_record
from gmtool.workspace.importing import import_paths
from tests.support.depth import DEPTH
from tests.support.everything import whole
from tests.support.table import Table, contents, run_sql

AWKWARD = [
    "a",
    "Ñ",
    " ",
    "\n",
    "\r\n",
    '"',
    ",",
    ";",
    "=1",
    "\\n",
    "<b>",
    "%%",
    "---",
    "[[a]]",
    "#a",
    " — ",
    "(",
    "\x0b",
]
TEXT = st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join)
NAME = TEXT.map(lambda text: f"N{text}")
VALUES = {
    "adversary": {
        "name": NAME,
        "notes": TEXT,
        "gear": TEXT,
        "soak": st.integers(0, 9),
        "tier": st.sampled_from(["minion", "rival", "nemesis"]),
        "characteristics": st.fixed_dictionaries({"brawn": st.integers(1, 5)}),
        "tags": st.lists(NAME, max_size=2),
        "talents": st.lists(st.fixed_dictionaries({"name": NAME, "text": TEXT}), max_size=2),
        "weapons": st.lists(st.fixed_dictionaries({"name": NAME, "notes": TEXT}), max_size=2),
    },
    "note": {
        "name": NAME,
        "text": TEXT,
        "recap": TEXT,
        "folder": TEXT,
        "type": st.sampled_from(["note", "handout", "session", "thread"]),
        "tags": st.lists(NAME, max_size=2),
        "day": st.sampled_from([None, "2020-01-02"]),
        "properties": st.dictionaries(
            st.sampled_from(["type", "Title", "date", "status", "x"]), TEXT
        ),
    },
    "deck": {
        "name": NAME,
        "colour": st.sampled_from(["", "#112233"]),
        "back": TEXT,
        "cards": st.lists(
            st.fixed_dictionaries(
                {
                    "id": st.sampled_from("abcd"),
                    "title": NAME,
                    "text": TEXT,
                    "count": st.integers(0, 3),
                    "fields": st.lists(
                        st.fixed_dictionaries({"label": TEXT, "value": TEXT}), max_size=2
                    ),
                }
            ),
            min_size=1,
            unique_by=lambda card: card["id"],
        ),
    },
}


def write_sheet(table, path):
    write_spreadsheet(path, adversary_table(table.view, table.view.all(Adversary)))


def write_deck(table, path):
    export_deck(table.view.all(Deck)[0], path, table.view.asset)


def sharing(kind, *, secrets):
    def write(table, path):
        place = Place(kind, table.view.entries(table.view.system.kind(kind))[0].id)
        share_record(table.workspace, table.id, place, path, secrets=secrets)

    return write


FORMATS = {
    "foes.csv": ("adversary", write_sheet),
    "foes.xlsx": ("adversary", write_sheet),
    "deck.csv": ("deck", write_deck),
    "deck.xlsx": ("deck", write_deck),
    "notes": ("note", lambda table, path: export_notes(table.view, path)),
    "campaign.gmtool": (
        "note",
        lambda table, path: export_campaign(table.workspace, table.id, path),
    ),
    **{
        f"{kind}-{secrets}.gmtool": (kind, sharing(kind, secrets=secrets))
        for kind in VALUES
        for secrets in (True, False)
    },
}
_campaigns = itertools.count()


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=6 * DEPTH, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_export_edit_and_import_the_untouched_file_changes_nothing(workspace, tmp_path, name, data):
    kind, write = FORMATS[name]
    table = Table(workspace, workspace.campaigns.create(str(next(_campaigns)), "genesys").id)
    path, first = tmp_path / table.id / name, data.draw(st.fixed_dictionaries(VALUES[kind]))
    record = table.create(kind, first.pop("name"), **first)

    set_language(data.draw(st.sampled_from(["en", "es"])))
    write(table, path)
    set_language("en")
    for values in data.draw(st.lists(st.fixed_dictionaries({}, optional=VALUES[kind]), max_size=2)):
        table.edit(kind, record, **values)
    before = whole(workspace.path, table.id)
    report = table.import_files(path)

    assert whole(workspace.path, table.id) == before
    assert (report.added, report.updated, report.skipped) == ([], [], [])


def test_nor_does_a_deck_whose_text_ended_in_a_secret(table, tmp_path):
    table.create("deck", "Omens", cards=[{"title": "Owl", "text": "Hoots. %% It lies."}])
    sharing("deck", secrets=False)(table, tmp_path / "omens.gmtool")

    report = table.import_files(tmp_path / "omens.gmtool")
    assert (report.added, report.updated) == ([], [])


def test_nor_does_a_library_or_a_fight_under_way(sample, gmtool, database, tmp_path):
    sample.library.create("adversary", "Trooper")
    sample.do("encounter.start", encounter="Toll")
    gmtool("export --library genesys -o", tmp_path / "library.gmtool")
    for flag in ("", "--secrets"):
        gmtool(f"export encounter Toll {flag} -o", tmp_path / f"fight{flag}.gmtool")
    sample.library.edit("adversary", "Trooper", soak=9)
    sample.do("encounter.damage", encounter="Toll", target="Maren", amount=9)
    sample.do("encounter.remove", encounter="Toll", target="Tollmen")
    before = contents(database)

    gmtool("import --library genesys", tmp_path / "library.gmtool")
    for path in tmp_path.glob("fight*"):
        gmtool("import", path)

    assert contents(database) == before


def edit_rows(path, change):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows = change(rows) or rows
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture
def sheet(table, tmp_path):
    table.create("adversary", "Gull", soak=3, notes="Old")
    write_sheet(table, tmp_path / "foes.csv")
    return tmp_path / "foes.csv"


@pytest.mark.parametrize("has_marks", [True, False])
def test_each_side_keeps_the_cells_that_it_edited_and_a_clash_is_reported(table, sheet, has_marks):
    def change(rows):
        rows[0].update({"Agility": "5", "Soak": "6", "Gear": "Net"})
        return [{key: cell for key, cell in rows[0].items() if has_marks or "mark" not in key}]

    edit_rows(sheet, change)
    table.edit("adversary", "Gull", notes="Mine", soak=4, characteristics={"brawn": 4})

    report = table.import_files(sheet)

    gull = table.adversary("Gull")
    assert (gull.notes, gull.soak, gull.gear) == ("Mine", 4, "Net")
    assert (gull.characteristics.brawn, gull.characteristics.agility) == (4, 5)
    assert (
        str(report.warnings[-1].text)
        == "Those edits were kept over what the file has changed too: soak."
    )


def test_a_sheet_is_edited_and_imported_again_and_again_without_any_history(
    table, sheet, monkeypatch
):
    monkeypatch.setattr(history, "DEPTH", 0)
    untouched = sheet.with_name("copy.csv")
    untouched.write_bytes(sheet.read_bytes())
    for soak in (5, 7):
        edit_rows(sheet, lambda rows, soak=soak: rows[0].update(Soak=soak))
        table.import_files(sheet)
        assert table.adversary("Gull").soak == soak

    table.import_files(untouched)
    assert table.adversary("Gull").soak == 7
    table.edit("adversary", "Gull", soak=3)
    table.import_files(sheet)
    assert table.adversary("Gull").soak == 3


def test_a_row_copied_above_its_original_is_a_new_adversary(table, sheet):
    gull = table.adversary("Gull")
    edit_rows(sheet, lambda rows: [rows[0] | {"Name": "Tern"}, *rows])

    for _ in range(2):
        table.import_files(sheet)

    assert [foe.name for foe in table.view.all(Adversary)] == ["Gull", "Tern"]
    assert table.adversary("Gull") == gull


def test_the_window_takes_each_row_back_to_the_campaign_or_library_that_it_came_from(
    table, tmp_path
):
    table.create("adversary", "Gull")
    table.library.create("adversary", "Tern")
    foes = [table.adversary("Gull"), table.library.adversary("Tern")]
    write_spreadsheet(tmp_path / "foes.csv", adversary_table(table.view, foes))
    edit_rows(tmp_path / "foes.csv", lambda rows: [row | {"Soak": "8"} for row in rows])

    report = import_paths(
        table.workspace, table.library.id, [tmp_path / "foes.csv"], made_in=table.id
    )

    assert (
        len(report.added),
        table.adversary("Gull").soak,
        table.library.adversary("Tern").soak,
    ) == (0, 8, 8)


@pytest.fixture
def deck_file(table, tmp_path):
    table.create("deck", "Omens", cards=[{"title": title, "text": "Old"} for title in "ABCD"])
    write_deck(table, tmp_path / "cards.csv")
    return tmp_path / "cards.csv"


def cards(table, deck="Omens"):
    return [f"{card.title} {card.text} {card.count}" for card in table.view.find(Deck, deck).cards]


def test_a_decks_edited_added_and_deleted_rows_come_in_beside_the_gms_work(table, deck_file):
    def change(rows):
        rows[0].update(Title="A2", Text="Theirs")
        return [rows[0], rows[0] | {"Title": "New"}, rows[2], rows[3]]

    edit_rows(deck_file, change)
    table.do("deck.edit_cards", deck="Omens", cards=["A"], values={"count": 3})
    table.do("deck.remove_cards", deck="Omens", cards=["C"])
    table.do("deck.add_cards", deck="Omens", cards=[{"title": "Mine"}])

    for _ in range(2):
        table.import_files(deck_file)
        assert cards(table) == ["A2 Theirs 3", "New Theirs 1", "D Old 1", "Mine  1"]
    table.do("deck.remove_cards", deck="Omens", cards=["New"])
    table.import_files(deck_file)
    assert len(cards(table)) == 3


def test_a_card_that_the_gm_has_edited_outlives_its_row(table, deck_file):
    edit_rows(deck_file, lambda rows: rows[1:])
    table.do("deck.edit_cards", deck="Omens", cards=["A"], values={"text": "Mine"})

    assert "were kept: A" in str(table.import_files(deck_file).warnings[0].text)
    assert cards(table)[0] == "A Mine 1"


def test_rows_that_were_sorted_give_the_deck_their_order(table, deck_file):
    edit_rows(deck_file, lambda rows: rows[::-1])
    table.import_files(deck_file)

    assert [card[0] for card in cards(table)] == list("DCBA")


def test_a_decks_file_under_another_name_is_another_deck(table, deck_file):
    edit_rows(deck_file, lambda rows: rows[0].update(Text="Variant"))
    table.import_files(deck_file.rename(deck_file.with_name("Variant.csv")))

    assert (cards(table)[0], cards(table, "Variant")[0]) == ("A Old 1", "A Variant 1")
    assert not table.view.find(Deck, "Variant").cards[0].fields


def test_two_gms_send_a_record_back_and_forth(table, genesys, gmtool, tmp_path):
    def send(sender, receiver):
        gmtool("export adversary Gull --secrets -o", tmp_path / "gull.gmtool", "-c", sender.id)
        return receiver.import_files(tmp_path / "gull.gmtool")

    table.create("adversary", "Gull")
    send(table, genesys)
    genesys.edit("adversary", "Gull", soak=5)
    table.edit("adversary", "Gull", notes="A spy")
    send(genesys, table)
    send(table, genesys)

    for side in (table, genesys):
        assert [(foe.soak, foe.notes) for foe in side.view.all(Adversary)] == [(5, "A spy")]


def test_a_shared_record_with_no_common_past_arrives_beside_its_twin_once(
    table, workspace, gmtool, tmp_path
):
    table.create("adversary", "Gull")
    twin = Table(workspace, workspace.campaigns.duplicate(table.id).id)
    twin.edit("adversary", "Gull", soak=5)
    gmtool("export adversary Gull -o", tmp_path / "gull.gmtool", "-c", twin.id)

    for _ in range(2):
        table.import_files(tmp_path / "gull.gmtool")

    assert [(foe.name, foe.soak) for foe in table.view.all(Adversary)] == [
        ("Gull", 2),
        ("Gull 2", 5),
    ]


def write_foes(path, *rows, headings="Name,Soak,Wounds"):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join((headings, *rows)))
    return path


@pytest.mark.parametrize("second", ["v1/station.csv", "v2/castle.csv"])
@pytest.mark.parametrize("row_id", ["", "1"])
def test_namesakes_from_different_files_are_both_kept(table, tmp_path, second, row_id):
    headings = "Name,Soak,Wounds,id"
    files = [
        write_foes(tmp_path / name, f"Guard,{soak},5,{row_id}", headings=headings)
        for name, soak in (("v1/castle.csv", 3), (second, 6))
    ]

    for file in (*files, *files):
        table.import_files(file)
    table.import_files(write_foes(files[1], f"Guard,7,5,{row_id}", headings=headings))

    assert sorted(foe.soak for foe in table.view.all(Adversary)) == [3, 7]


def test_a_file_that_has_moved_and_mostly_stayed_the_same_is_the_same_file(table, tmp_path):
    table.import_files(write_foes(tmp_path / "old/foes.csv", "Guard,3,5", "Dog,1,3", "Rat,0,1"))
    table.import_files(write_foes(tmp_path / "new/foes.csv", "Guard,4,5", "Dog,1,3", "Rat,0,1"))

    assert [foe.soak for foe in table.view.all(Adversary)] == [1, 4, 0]


def test_one_record_in_common_does_not_make_two_files_one(table, tmp_path):
    for folder, soak in (("castle", 3), ("station", 6)):
        table.import_files(write_foes(tmp_path / folder / "foes.csv", f"Guard,{soak},5", "Rat,0,1"))

    assert sorted(foe.soak for foe in table.view.all(Adversary)) == [0, 3, 6]


@pytest.mark.parametrize(("others", "soaks"), [((), [3, 6]), (("Rat,9,1", "Dog,9,1"), [6, 9, 9])])
def test_where_format_1_noted_no_place_a_file_name_alone_is_not_enough(
    table, database, tmp_path, others, soaks
):
    table.import_files(write_foes(tmp_path / "v1/foes.csv", "Guard,3,5", *others))
    run_sql(database, "UPDATE record SET body = json_remove(body, '$.origin.location')")

    table.import_files(write_foes(tmp_path / "v2/foes.csv", "Guard,6,5", *others))

    assert sorted(foe.soak for foe in table.view.all(Adversary)) == soaks


def test_a_cell_that_is_changed_and_changed_back_is_taken_both_times(table, sheet, deck_file):
    for soak, text in ((9, "New"), (3, "Old")):
        edit_rows(sheet, lambda rows, soak=soak: rows[0].update(Soak=soak))
        edit_rows(deck_file, lambda rows, text=text: rows[0].update(Text=text))
        table.import_files(sheet, deck_file)

        assert (table.adversary("Gull").soak, cards(table)[0]) == (soak, f"A {text} 1")


def test_a_shared_record_can_go_back_to_an_earlier_value_but_not_by_an_earlier_file(
    table, genesys, gmtool, tmp_path
):
    table.create("adversary", "Gull")
    for number, soak in enumerate((3, 5, 3)):
        table.edit("adversary", "Gull", soak=soak)
        gmtool("export adversary Gull -c Test -o", tmp_path / f"{number}.gmtool")
        genesys.import_files(tmp_path / f"{number}.gmtool")
    genesys.import_files(tmp_path / "1.gmtool")

    assert [foe.soak for foe in genesys.view.all(Adversary)] == [3]


def test_a_file_without_secrets_erases_none(table, genesys, gmtool, tmp_path):
    table.create("adversary", "Gull", notes="A spy")
    for soak, flag in ((3, "--secrets"), (4, "")):
        table.edit("adversary", "Gull", soak=soak)
        gmtool(f"export adversary Gull -c Test {flag} -o", tmp_path / "gull.gmtool")
        genesys.import_files(tmp_path / "gull.gmtool")

    assert [(foe.soak, foe.notes) for foe in genesys.view.all(Adversary)] == [(3, "A spy"), (4, "")]


@pytest.mark.parametrize("name", ["foes.csv", "notes"])
def test_what_was_deleted_since_stays_deleted_unless_all_of_it_was(table, tmp_path, name):
    kind, write = FORMATS[name]
    for title in "AB":
        table.create(kind, title)
    write(table, tmp_path / name)

    table.do("record.delete", kind=kind, record="A")
    report = table.import_files(tmp_path / name)
    assert report.added == [] and "stays deleted" in str(report.skipped[0].text)

    table.do("record.delete", kind=kind, record="B")
    assert len(table.import_files(tmp_path / name).added) == 2


def test_a_sheet_that_has_only_lost_its_ids_adds_nothing(table, sheet):
    edit_rows(sheet, lambda rows: [dict([*row.items()][:-2]) for row in rows])

    assert table.import_files(sheet).added == []
