"""The bundled tables, and a campaign's own."""

import json
from pathlib import Path

import pytest

from tui.errors import Refusal
from tui.rules.records import Caster
from tui.rules.world import every
from tui.tables import rows
from tui.tables.rows import SHAPES, checked, default_lines


def test_every_bundled_table_passes_the_check_that_a_gms_must():
    assert {path.stem for path in Path(rows.__file__).parent.glob("*.txt")} == {*SHAPES}
    for table in SHAPES:
        lines = [" ".join(line.split()) for line in checked(table, default_lines(table))]
        assert lines == default_lines(table)
        assert len(set(lines)) == len(lines) or table == "arts"


def test_own_names_are_used_up_before_any_is_made(game):
    game("table names Anna, Annika; 東京, [/b]")
    game = game.reopened()
    game("generate caster 4")
    assert {c.name for c in every(game.campaign, Caster)} == {"Anna", "Annika", "東京", "[/b]"}
    assert game("generate caster")["name"].isalpha()
    assert game("table names")["own"]
    assert len(game("table names default")["rows"]) > 200
    game("undo")
    assert game("table names")["rows"] == ["Anna", "Annika", "東京", "[/b]"]


def test_a_hook_is_passed_over_until_there_is_something_for_it_to_name(game):
    game("table looks Short, and cross.", "table wants Owes {Caster} 5%s.")
    first = game("generate caster")
    assert first["notes"] == "Short, and cross."
    assert game("generate caster")["notes"] == f"Short, and cross. Owes {first['name']} 5%s."


def test_a_sandbox_can_be_made_from_tables_of_one_row(game):
    for table in SHAPES:
        game(f"table {table} Zed")
    assert len(game("generate sandbox")["suspects"]) == 5
    assert game.reopened().campaign == game.campaign


@pytest.mark.parametrize(
    "data",
    [
        "Ada\nBörs\nOld Cyr\n".encode(),
        "\ufeffAda\r\n\r\n  Börs \r\nOld  Cyr".encode(),
        "Ada\rBörs\rOld Cyr".encode("cp1252"),
        "Name\nAda\nBörs\nOld Cyr\n".encode("utf-16"),
        "# Our names\n- Ada\n- Börs\n- Old Cyr\n".encode(),
        "1. Ada\n2) Börs\n3-4\tOld Cyr\n".encode(),
        'd6,name\n1,Ada,,\n2,Börs\n3,"Old Cyr"\n'.encode(),
        "Ada, Börs, Old Cyr\n".encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(game, data):
    Path("names.txt").write_bytes(data)
    assert game("table names file=names.txt")["rows"] == ["Ada", "Börs", "Old Cyr"]


def test_a_spreadsheets_cells_may_hold_commas_and_line_breaks(game):
    Path("inns.csv").write_text('d2,Name,Note\n1,Bell,"Loud, and\nlate."\n2,Ram,\n')
    assert game("table inns file=inns.csv")["rows"] == ["Bell | Loud, and late.", "Ram"]


def test_rows_from_a_file_live_in_the_save(game):
    Path("sites.tsv").write_text("Crypt\tCold, and dry; mostly.\tobstructed\n")
    game("table sites file=sites.tsv")
    Path("sites.tsv").unlink()
    site = game.reopened()("generate site")
    assert site["name"].endswith(" Crypt") and site["obstructed"]
    assert site["notes"].startswith("Cold, and dry; mostly.")


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("table nmes Ada", "", "Did you mean names"),
        ("table names ,", "", "at least one row"),
        ("table names Ada | tall", "", "Row 1: It has 2 cells"),
        ("table wants Fine.; Hates {rival}.", "", "Row 2: '{rival}' is not {caster}"),
        ("table spells Glow | light | long", "", "is not a time"),
        ("table sites Pit | Deep. | dark", "", "not obstructed or clear"),
        (f"table names {'x' * 41}", "", "limit of 40"),
        ("table names file=nowhere.txt", "", "nowhere.txt"),
        ("table names file=t.txt Ada", "Ada", "not both"),
        ("table names file=t.txt", "Ada,female\nBors,male", "Row 1: 'Ada,female' could be"),
        ("table names file=t.txt", "a\n" * 5001, "5,000 rows"),
        ("table names file=t.txt", "\0\1\2", "not text"),
    ],
)
def test_bad_rows_are_refused_with_their_cause(game, line, text, cause):
    game("table names Zed")
    Path("t.txt").write_text(text)
    assert cause in game.refused(line)


@pytest.mark.parametrize("damage", [{"name": "dragons"}, {"rows": []}, {"rows": ["a | b"]}])
def test_a_table_damaged_by_hand_is_refused(game, damage):
    game("table names Zed")
    save = json.loads(game.path.read_text("utf-8"))
    save["own_tables"]["1"] |= damage
    game.path.write_text(json.dumps(save))
    with pytest.raises(Refusal, match="table"):
        game("generate caster")
