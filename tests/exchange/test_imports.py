import json
from pathlib import Path

import pytest

from tests.exchange.files import imported
from tests.support.game import Game

CLEAN = (Path(__file__).parents[1] / "fixtures" / "roster.csv").read_text(encoding="utf-8")
FIELDS = ("name", "skill", "runes", "art", "level", "lineage", "pc", "away")
ROSTER = [
    ("Zoë", 64, 0, "sorcery", 6, [39], True, False),
    ("Brann the Red", 92, 2, "sorcery", 9, [71, 4], False, False),
    ("Uma", 70, 0, "shamanism", 7, [55], False, True),
]
SEMICOLONS = CLEAN.replace(",", ";")
SAVED_AS = {
    "clean": CLEAN.encode(),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": SEMICOLONS.replace(";64;", ";64,0;").replace(";92;", ";92 %;").encode(),
    "title and gaps": ("Name list;;\n\n" + SEMICOLONS.replace("\nUma", "\n;;;\nUma")).encode(),
    "a total and exponents": (CLEAN.replace(",64,", ",6.40E+01,") + "Total,226,2\n").encode(),
    "synonyms": CLEAN.replace("name,skill", "Character, Sorcery (%)")
    .replace("place,pc", "Location,PC?")
    .replace(",yes,", ",TRUE,")
    .replace(",2,", ',"Fire, Moon",')
    .encode(),
}


def roster(game):
    return [tuple(row[field] for field in FIELDS) for row in game("list casters")["rows"]]


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_as_spreadsheets_save_it(game, form):
    assert imported(game, SAVED_AS[form])["added"] == 3
    assert roster(game) == ROSTER
    assert game("show Brann")["place"] == "keep"
    game("undo")
    assert roster(game) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace(",92,", ",lots,"), "Row 3, column skill"),
        (CLEAN.replace(",64,", ",0.64,"), "Row 2, column skill"),
        (CLEAN.replace(",yes,", ",maybe,"), "Row 2, column pc"),
        (CLEAN.replace("71-4", "2039-05-09"), "date"),
        (CLEAN.replace("Uma", ""), "Row 4, column name"),
        (CLEAN.replace("keep", "Zoë"), "Row 3, column place"),
        (CLEAN.replace('"', ""), "Row 2 has more cells"),
        (CLEAN.replace('late"', "late"), "Row 2 has a broken quote"),
        (CLEAN.replace("market", "Uma"), "Row 2, column place"),
        (CLEAN.replace("level", "skill"), "two columns"),
        ("Koli,64\nRake,79\n", "No header row"),
        ("", "empty"),
        (b"PK\x03\x04\x00\x00\x08\x00\xff\x81", "save it as CSV"),
        ('[{"name": "X", "skills": [{"Invocation": "high"}]}]', "Creature 1, skill Invocation"),
        ('[{"name": "X", ', "not valid JSON"),
        ("name\n" + "Thug\n" * 2001, "limit of 2,000 casters"),
    ],
    ids=range(16),
)
def test_a_fault_is_named_and_nothing_is_imported(game, data, cause):
    Path("bad.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert cause in game.refused("import bad.csv")


def test_again_updates_by_name_but_others_entries_need_update(game):
    game("add Uma 10")
    first = imported(game, CLEAN)
    assert (first["added"], first["updated"], game("show Uma")["skill"]) == (2, 0, 10)
    assert "Passed over Uma" in first["text"]
    again = imported(game, CLEAN.replace(",64,", ",65,"))
    assert (again["added"], again["updated"], game("show Zoë")["skill"]) == (0, 2, 65)
    assert imported(game, CLEAN, more="update")["updated"] == 3
    assert game("show Uma")["skill"] == 70


def test_repeats_are_numbered_other_columns_are_notes_and_ties_are_rolled(game):
    table = "name,Faction,sig\nGuard,city,5\nGuard,,5\nGuard 2,,\n"
    imported(game, table)
    assert imported(game, table)["added"] == 0
    rows = game("list casters")["rows"]
    assert [(row["name"], row["notes"]) for row in rows] == [
        ("Guard", "Faction: city"),
        ("Guard 3", ""),
        ("Guard 2", ""),
    ]
    assert game('compare Guard "Guard 3"')["generation"] >= 1
    assert rows[2]["signature"]
    assert game.due() == {}


def test_a_player_column_of_names_is_a_note(game):
    imported(game, "Name,Player,Sorcery\nKoli,Dave,64\n")
    assert game("show Koli")["notes"] == "Player: Dave"


@pytest.mark.parametrize("line", ["import new.csv", ":IMPORT new.csv"])
def test_amend_never_reads_an_imported_file_again(game, line):
    Path("new.csv").write_text("name\nAsh\n")
    game(line)
    Path("new.csv").write_text("name\nZed\n")
    assert "cannot be amended" in game.refused("amend roll=4")


def test_a_thousand_rows_are_one_save_and_one_step(game):
    imported(game, "name\n" + "".join(f"N{n}\n" for n in range(1000)))
    assert (len(roster(game)), len(game.session.save.journal)) == (1000, 1)


@pytest.mark.parametrize(
    ("skills", "art", "skill"),
    [
        ([{"Folk Magic": 80}, {"Invocation (Stygian)": 62}], "sorcery", 62),
        ([{"Folk Magic": 80}, {"Exhort": 55}], "theism", 55),
        ([{"Binding (Wolf)": 44}], "shamanism", 44),
        ([{"Mysticism": 41}], "mysticism", 41),
        ([{"Folk Magic": 57}, {"Brawn": 70}], "folk magic", 57),
        ([{"Brawn": 70}], "none", 0),
    ],
)
def test_the_generators_creatures(game, skills, art, skill):
    creature = {"name": "Adept (rank 1)", "skills": skills, "folk_spells": ["Heat"], "spirits": []}
    imported(game, json.dumps([creature]), "encounter.json")
    shown = game("show Adept")
    assert (shown["art"], shown["skill"], shown["away"]) == (art, skill, True)
    assert "Spells known: Heat" in shown["text"]
    assert game("list spells")["rows"] == []


@pytest.mark.parametrize("file", ["out.csv", "out.tsv"])
def test_an_exported_roster_imports_back_unchanged(sample, tmp_path, file):
    sample('add "=cmd|calc" 50 notes="+1, ""quoted""; more" master=Orm', "add '@odd art=none away")
    sample("add Zoë 5 level=9 strength=0 back=2 called=-x", "add #1 9", f"export roster {file}")
    fresh = Game(tmp_path / "fresh.json")
    fresh(f"import {file}", f"export roster again-{file}")
    assert fresh("list casters")["rows"] == sample("list casters")["rows"]
    assert Path(f"again-{file}").read_bytes() == Path(file).read_bytes()
    assert "\n'=cmd" in Path(file).read_text(encoding="utf-8")
    entries = sample.campaign.entries
    sample(f"import {file} update")
    assert sample.campaign.entries == entries
