import subprocess
import sys
from fractions import Fraction

import pytest


def test_a_seed_repeats_a_roll_and_force_pips_come_only_with_force_dice(gmtool):
    first = gmtool.json("roll yygpp --seed 7")

    assert first == gmtool.json("roll '2 amarillos + 1 verde + 2 morados' --seed 7")
    assert first.keys() == {"pool", "successes", "advantages", "triumphs", "despairs", "faces"}
    force = gmtool.json("roll 3w")
    assert 3 <= force["light"] + force["dark"] <= 6


def test_the_net_result_is_what_the_faces_add_up_to(gmtool):
    roll = gmtool.json("roll 8y8r4b4k --seed 2")
    count = [name for face in roll["faces"] for name in face["symbols"]].count

    assert roll["successes"] == count("success") + count("triumph") - count("failure") - count(
        "despair"
    )
    assert roll["advantages"] == count("advantage") - count("threat")


def test_the_dice_as_understood_are_echoed(gmtool):
    assert "1 yellow + 2 green" in gmtool("roll 2 green 1 yellow")
    assert "1 amarillo + 2 verdes" in gmtool("--lang es odds ggy")


@pytest.mark.parametrize(
    ("line", "chances"),
    [
        (
            "ggypp",
            {
                "success": "7997/12288",
                "advantage": "11503/24576",
                "triumph": "1/12",
                "despair": "0",
            },
        ),
        ("1 --system carnevale", {"success": "2/5", "critical": "0", "fumble": "1/10"}),
        ("4 --system carnevale", {"success": "544/625", "critical": "49/625", "fumble": "27/1250"}),
        ("4 --system dungeon", {"success": "2/3"}),
    ],
)
def test_odds_are_exact_strings_and_the_outcomes_add_up_to_one(gmtool, line, chances):
    odds = gmtool.json(f"odds {line} --full")

    assert chances.items() <= odds.items()
    assert sum(Fraction(outcome["chance"]) for outcome in odds["outcomes"]) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll 2q", "“q” is not a die"),
        ("odds 500g", "holds 40 at most"),
        ("roll 11 --system carnevale", "never has more than 10 dice"),
        ("odds -1 --system dungeon", "“-1” is not a value"),
        ("roll 3 --system carnival", "Did you mean carnevale"),
    ],
)
def test_a_bad_pool_is_refused(gmtool, line, cause):
    assert cause in gmtool.refused(line)


def test_rolling_loads_no_heavy_package_and_opens_no_database(tmp_path):
    script = """
import sys
from gmtool.__main__ import main
main(["roll", "yyg"])
print(sorted({"PySide6", "sqlalchemy", "reportlab", "alembic"} & set(sys.modules)))
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout

    assert output.splitlines()[-1] == b"[]"
    assert list(tmp_path.iterdir()) == []


def test_help_and_wrong_usage_are_spanish_throughout(gmtool):
    assert "Uso: gmtool roll [OPCIONES] {RESERVA}" in gmtool("--lang es roll --help")
    assert "debe ser un número entero" in gmtool.run("--lang es roll y --seed x").err
    assert "«a5» no es ninguno de" in gmtool.run("--lang es print cards x -o y --paper a5").err
