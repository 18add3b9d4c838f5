"""Campaigns and records, as .gmtool files."""

import json
import zipfile

import pytest

from gmtool.core.records import Place
from gmtool.systems.narrative.rules.combat.encounters import Opening
from gmtool.workspace.checking import check
from gmtool.workspace.exports import campaign_files
from gmtool.workspace.exports.sharing import copy_record
from tests.support import pictures
from tests.support.command_line import CommandLine
from tests.support.everything import FIGHT, campaigns_of_everything, spoil, undo_all, whole
from tests.support.pictures import cut_short
from tests.support.table import Table, run_sql


@pytest.fixture
def tables(workspace):
    return campaigns_of_everything(workspace)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "shared.gmtool"


def rewritten(path, change):
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in members.items():
            new.writestr(name, data)


def test_each_campaign_round_trips_exactly_into_an_empty_database(
    tables, gmtool, file, tmp_path, capsys
):
    other = CommandLine(tmp_path / "other.db", capsys)
    for table in tables:
        gmtool("export -o", file, "-c", table.id)
        assert other.json("import", file)["campaigns"] == [
            {"id": table.id, "name": table.view.campaign.name}
        ]
        assert whole(other.database, table.id) == whole(gmtool.database, table.id)

    assets = "SELECT * FROM asset ORDER BY id"
    assert run_sql(other.database, assets) == run_sql(gmtool.database, assets) != []


def test_beside_the_original_it_is_a_copy_that_undoes_and_redoes_alike(
    tables, gmtool, file, database
):
    story = tables[0]
    gmtool("export -o", file, "-c", story.id)
    [arrived] = gmtool.json("import", file)["campaigns"]
    copy = Table(story.workspace, arrived["id"])
    assert arrived["name"] == "Salitre ñ 2"

    for step in (Table.redo, undo_all):
        step(story), step(copy)
        assert whole(database, copy.id) == whole(database, story.id)


def test_history_that_is_too_large_keeps_its_log(table, gmtool, file, monkeypatch):
    for name in "ABC":
        table.create("note", name, text="x" * 1000)
    monkeypatch.setattr(campaign_files, "LARGEST_UNDO", 2000)
    gmtool("export -o", file)

    copy = Table(table.workspace, gmtool.json("import", file)["campaigns"][0]["id"])

    assert (len(copy.workspace.history(copy.id)), undo_all(copy)) == (3, 1)


def replacing(name, old, new):
    return lambda members: members.update({name: members[name].replace(old, new)})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (replacing("gmtool.json", b'"version": ', b'"more": 1, "version": 9'), "newer gmtool"),
        (replacing("records/0001.json", b'"version": 1', b'"version": 99'), "newer gmtool"),
        (replacing("gmtool.json", b"star-wars", b"chess"), "chess"),
        (replacing("records/0001.json", b"]\n", b""), "records/0001.json"),
        (replacing("history/0001.json", b"{name}", b"{name"), "history/0001.json"),
        (lambda members: members.update({"pictures/a.png": b"text"}), "not a picture"),
        (lambda members: members.update({"pictures/a.jpg": cut_short("JPEG")}), "not a picture"),
        (lambda members: members.update({"pictures/a.png": cut_short("PNG")}), "not a picture"),
        (lambda members: members.pop("records/0001.json"), "0 of its 1 records"),
        (lambda members: members.update({"records/2.json": b" " * (65 * 2**20)}), "larger than"),
    ],
)
def test_a_bad_file_is_refused_whole(table, gmtool, file, change, cause):
    table.create("character", "Ada")
    gmtool("export -o", file)
    rewritten(file, change)

    assert cause in gmtool.refused("import", file)


def test_a_file_that_is_cut_off_says_so(table, gmtool, file):
    gmtool("export -o", file)
    file.write_bytes(file.read_bytes()[:-30])

    assert "cut off" in gmtool.refused("import", file)


def test_no_path_in_the_zip_reaches_the_disk(table, gmtool, file, tmp_path):
    gmtool("export -o", file)
    names = ("../escaped.json", f"{tmp_path}/escaped.json", "records/../../escaped.json")
    rewritten(file, lambda members: members.update(dict.fromkeys(names, b"[]")))

    gmtool("import", file)

    assert list(tmp_path.parent.glob("escaped*")) == list(tmp_path.rglob("escaped*")) == []


def test_a_damaged_record_is_exported_as_it_is_and_reported_on_import(
    table, gmtool, file, database
):
    for name in ("Ada", "Bo"):
        table.create("character", name)
    spoil(database, "Bo")
    gmtool("export -o", file)

    report = gmtool.json("import", file)

    assert report["added"] == 1 and "“Bo” is damaged" in report["skipped"][0]["reason"]
    assert "Bo" in json.loads(zipfile.Path(file, "records/0001.json").read_text())[1]["body"]


def test_any_record_can_be_copied_with_what_it_needs_and_undone(tables, workspace):
    for source in tables:
        target = Table(
            workspace, workspace.campaigns.create(source.id, source.view.campaign.rule_set).id
        )
        kinds = (kind for kind in source.view.system.kinds if not kind.is_internal)
        for kind, entry in ((kind, source.view.entries(kind)[0]) for kind in kinds):
            for _ in range(2):
                done = copy_record(workspace, source.id, Place(kind.kind, entry.id), target.id)
            assert target.view.get(kind, done.result["id"]).name.startswith(entry.name)

        assert check(workspace, repairs=False).findings == []
        undo_all(target)
        assert whole(workspace.path, target.id)[1] == []


def test_a_shared_fight_goes_on_with_its_party_and_its_secrets(tables, genesys, gmtool, file):
    story = tables[0]
    gmtool("export encounter Toll --secrets -o", file, "-c", story.id)

    gmtool("import -c Other", file)

    here, there = (
        gmtool.json("show encounter Toll -c", campaign.id) for campaign in (genesys, story)
    )
    assert (here["round"], here["combatants"]) == (there["round"], there["combatants"])
    assert gmtool.json("import -c Other", file)["added"] == 0
    genesys.do("encounter.reset", **FIGHT)
    assert genesys.sheet("Maren").wounds == 0


def test_a_note_takes_its_picture_and_nothing_that_it_links_to(sample, gmtool, file):
    assert gmtool.json("export note 'The Chart' -o", file)["records"] == 1
    assert [path.name[-4:] for path in (zipfile.Path(file) / "pictures").iterdir()] == [".png"]


def test_only_notes_and_decks_cross_into_another_game(table, workspace, gmtool):
    workspace.campaigns.create("Venice", "carnevale")
    table.create("character", "Ada")
    table.create("note", "Inn")

    assert "needs a campaign of Star Wars" in gmtool.refused(
        "copy character Ada -c Test --to Venice"
    )
    assert gmtool.json("copy note Inn -c Test --to Venice")["name"] == "Inn"


def test_a_library_travels_as_records(table, gmtool, file, tmp_path, capsys):
    table.library.create("adversary", "Trooper")
    gmtool("export --library star-wars -o", file)
    other = CommandLine(tmp_path / "other.db", capsys)

    other("import --library star-wars", file)

    assert "Trooper" in other("list adversaries --library star-wars")


def test_a_damaged_picture_is_warned_of_and_does_not_cost_the_campaign(
    sample, gmtool, file, database
):
    run_sql(database, "UPDATE asset SET data = x'00'")

    assert "1 record is damaged" in gmtool.run("export -o", file).err
    run_sql(database, "DELETE FROM asset")
    report = gmtool.json("import", file)

    assert report["added"] > 30 and [remark["where"] for remark in report["skipped"]] == [
        "The Chart"
    ]


def test_an_export_that_was_zipped_again_inside_a_folder_is_read(sample, gmtool, file):
    count = gmtool.json("export -o", file)["records"]
    rewritten(file, lambda old: old.update({f"ours/{name}": old.pop(name) for name in list(old)}))

    report = gmtool.json("import", file)

    assert (report["added"], report["skipped"]) == (count, [])


def test_a_library_takes_its_edits_of_shipped_entries_along(
    genesys, gmtool, file, tmp_path, capsys
):
    genesys.library.edit("species", "gmtool:species:bookworm", name="Inkworm")
    gmtool("export --library genesys -o", file)
    other = CommandLine(tmp_path / "other.db", capsys)

    assert other.json("import --library genesys", file)["added"] == 1
    assert "Inkworm" in other("list species --library genesys")


def test_a_fight_arrives_unplayed_among_the_targets_own_characters(sample, workspace):
    twin = Table(workspace, workspace.campaigns.duplicate(sample.id).id)
    sample.do("encounter.start", **FIGHT)
    twin.set("Sprocket", wounds=7)

    done = copy_record(workspace, sample.id, Place("encounter", FIGHT["encounter"]), twin.id)

    assert (
        twin.fight(done.result["id"]).encounter.round
        == sample.fight("Toll").encounter.fresh().round
    )
    assert twin.view.all(Opening) == [] and twin.sheet("Sprocket").wounds == 7


def test_a_deck_that_follows_records_arrives_with_its_cards(sample, genesys, gmtool):
    gmtool("deck new Foes --from adversaries -c Saltwind")
    gmtool("copy deck Foes --to Other -c Saltwind")

    here, there = (
        gmtool.json("show deck Foes -c", campaign)["cards"] for campaign in ("Other", "Saltwind")
    )
    assert here == there != []


def test_a_backup_is_not_taken_for_something_to_import(table, gmtool):
    assert "restored, not imported" in gmtool.refused("import", gmtool.json("backup")["file"])


def test_shared_records_and_other_files_are_imported_as_one_step(gmtool, sample, genesys, tmp_path):
    files = [tmp_path / name for name in ("deck.gmtool", "foe.gmtool", "cards.csv")]
    gmtool("export deck Twists -c Saltwind -o", files[0])
    gmtool("export adversary Wreckers -c Saltwind -o", files[1])
    files[2].write_text("title,count\nRain,2\n")

    assert gmtool.json("import -c Other", *files)["added"] == 3
    gmtool("undo -c Other")
    assert gmtool.json("list decks -c Other") == gmtool.json("list adversaries -c Other") == []


def text_in(file):
    with zipfile.ZipFile(file) as archive:
        return " ".join(
            (
                *archive.namelist(),
                *(archive.read(name).decode("latin-1") for name in archive.namelist()),
            )
        )


def test_no_kind_of_record_takes_the_gms_notes_to_a_player(tables, gmtool, file):
    for table in tables:
        for kind in (kind for kind in table.view.system.kinds if "notes" in kind.model_fields):
            if kind.kind in ("weapon", "attachment"):
                continue  # Its notes are its rules, which are printed on its owner's sheet.
            record = table.view.entries(kind)[0].id
            table.edit(kind.kind, record, notes="SECRET")

            assert "without your notes" in gmtool(
                "export -c", table.id, "-o", file, kind.kind, record
            )
            assert "SECRET" not in text_in(file)
            gmtool("export --secrets -c", table.id, "-o", file, kind.kind, record)
            assert "SECRET" in text_in(file)


@pytest.mark.parametrize("shared", ["encounter Toll", "deck Toll"])
def test_a_fight_goes_to_a_player_without_the_hidden_or_true_names(
    tables, genesys, gmtool, file, shared
):
    story = tables[0]
    story.edit("character", "Maren", notes="SECRET")
    story.do("encounter.effect", target="Tollmen", effect="SECRET", secret=True, **FIGHT)
    story.do("deck.from_records", source="encounter", records=[FIGHT["encounter"]], name="Toll")

    gmtool(f"export {shared} -o", file, "-c", story.id)

    assert "A man in braid" in text_in(file) and "Tollmen" in text_in(file)
    assert not [word for word in ("SECRET", "Harrow", "Lookouts") if word in text_in(file)]
    assert gmtool.json("import -c Other", file)["skipped"] == []
    assert check(story.workspace, repairs=False).findings == []


def test_a_note_goes_to_a_player_without_its_secret_pictures_tags_and_properties(
    table, gmtool, file
):
    table.create(
        "note",
        "Letter",
        type="handout",
        tags=["SECRET"],
        folder="SECRET",
        properties={"a": "SECRET"},
    )
    table.do("note.add_picture", note="Letter", name="SECRET.png", base64=pictures.in_base64())
    table.create("note", "SECRET place")
    table.edit("note", "Letter", text="Dear sir\n\n> [!gm] ![[SECRET.png]] [[SECRET place]]")

    gmtool("export note Letter -o", file)

    assert "Dear sir" in text_in(file) and "secret" not in text_in(file).lower().replace(
        '"secrets"', ""
    )
    assert "pictures/" not in text_in(file)


def test_a_game_goes_to_a_player_without_its_secret_agendas(workspace, gmtool, file):
    [(added, _)] = workspace.campaigns.add_samples("carnevale")
    venice, game = Table(workspace, added.campaign.id), added.opens_on.id
    venice.edit("game", game, secret=True)
    venice.do("game.start", game=game)

    for flag, has_agendas in (("--secrets", True), ("", False)):
        gmtool(f"export game {game} {flag} -o", file)
        assert ('"agenda":' in text_in(file)) == has_agendas


@pytest.mark.parametrize("has_its_own", [False, True])
def test_a_campaign_opens_whole_where_the_library_is_another(
    table, gmtool, file, tmp_path, capsys, has_its_own
):
    other = CommandLine(tmp_path / "other.db", capsys)
    trooper = {"kind": "adversary", "name": "Trooper", "values": {"talents": [{"name": "Wary"}]}}
    for machine in (gmtool, other)[: 1 + has_its_own]:
        machine("do record.create --library star-wars --args", json.dumps(trooper))
    table.library.create("talent", "Wary", text="Never surprised.")
    table.library.create("adversary", "Unused")
    table.create("note", "Gate", text="[[Trooper]]")
    table.edit("note", "Gate", text="Two of [[Trooper]]")

    gmtool("export -o", file)
    other("import", file)

    [arrived] = other.json("list adversaries --library star-wars")
    assert arrived["talents"][0]["text"] == "Never surprised."
    for _ in range(2):
        assert [link["id"] for link in other.json("show note Gate")["links"]] == [arrived["id"]]
        other("undo")


def test_an_exports_history_grows_with_the_edits(table, gmtool, file):
    text = " ".join(map(str, range(5000)))
    table.create("note", "Long", text=text)
    for number in range(50):
        table.edit("note", "Long", text=f"{number} {text}")

    gmtool("export -o", file)

    assert len(text_in(file)) < 4 * len(text)


def test_the_marks_of_a_secret_work_in_any_text_that_is_shared(table, gmtool, file):
    table.create("adversary", "Thug", description="Big. %%SECRET%%\n\n> [!gm] SECRET")
    gmtool("export adversary Thug -o", file)

    assert "Big." in text_in(file) and "SECRET" not in text_in(file)


def test_a_dungeon_game_goes_to_a_player_without_its_future(tables, gmtool, file):
    dungeon = tables[2]
    game = dungeon.view.all(dungeon.view.system.kind("game"))[0]
    gmtool("export game", game.id, "-c", dungeon.id, "-o", file)

    shared = json.loads(zipfile.Path(file, "records/0001.json").read_text())[0]["body"]["state"]

    assert shared["seed"] != game.state.seed and shared["event_deck"] != game.state.event_deck
    assert sorted(shared["event_deck"]) == sorted(game.state.event_deck)
