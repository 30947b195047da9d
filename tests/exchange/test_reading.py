"""Rosters as other programs write them: each is read rightly, or refused with the cause."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests.exchange.files import entry, imported, names, refusal
from tests.support.game import Game

NO_SPELLS = {"sorcery_spells": [], "folk_spells": [], "theism_spells": [], "mysticism_spells": []}
PARTY = json.dumps(
    {
        "party_name": "Ford patrol",
        "additional_features": [],
        "enemies": [
            NO_SPELLS | {"name": "Seer 1", "skills": [{"Invocation": 61}, {"Shaping": 70}]},
            NO_SPELLS | {"name": "Pike 1", "skills": [{"Brawn": 50}, {"Invocation": 0}]},
        ],
    },
    indent=1,
)
MARKDOWN = {
    "aligned": "| Name | Skill |\n|:---|---:|\n| Edda Vane | 72 |\n",
    "no edges": "Name | Skill\n--- | ---\nEdda Vane | 72%\n",
    "short rule": "|Name|Skill|\r\n|-|:-:|\r\n|Edda Vane|72|\r\n",
    "in a page": "# Cast\n\nWho, and where.\n\n| Name | Skill |\n|--|--|\n| Edda Vane | 72 |\n"
    "\nMore to come.\n\n| Name | Price |\n|--|--|\n| Sword | 9 |\n",
    "marked up": "| **Name** | Skill |\n|--|--|\n| **[[People/Edda|Edda Vane]]** | `72` |\n",
    "linked, in a quote": "> | Name | Skill |\n> |--|--|\n> | [Edda Vane](edda.md) | 72 |\n",
    "boxed": "+---+---+\n| Name | Skill |\n+===+===+\n| Edda Vane | 72 |\n+---+---+\n",
}


def skills(game):
    return {row["name"]: row["skill"] for row in game("list casters")["rows"]}


@pytest.mark.parametrize("form", MARKDOWN)
def test_a_markdown_table(game, form):
    imported(game, MARKDOWN[form], "table.md")
    assert skills(game) == {"Edda Vane": 72}


@pytest.mark.parametrize("table", ["| Name |\n|---|\n| Osk |\n", "Name\n----\nOsk\n"])
def test_a_rule_under_names_alone_is_nobody(game, table):
    imported(game, table, "table.md")
    assert names(game) == ["Osk"]


def test_a_bar_in_a_markdown_cell(game):
    imported(game, "| Name | Notes |\n|--|--|\n| Osk_the_Red | this \\| that |\n", "table.md")
    assert game("show Osk_the_Red")["notes"] == "this | that"


@pytest.mark.parametrize("paste", [None, PARTY, f"```json\n{PARTY}\n```"])
def test_the_generators_party(game, paste):
    if paste:
        game.session.run("import -", paste)
    else:
        imported(game, PARTY, "party.json")
    assert skills(game) == {"Seer 1": 61, "Pike 1": 0}
    assert game("show Pike")["art"] == "none"


def test_a_skill_that_the_generator_fills_in_as_0_is_not_had(game):
    creature = {"name": "Priest", "skills": [{"Exhort": 55}, {"Invocation": 0}]}
    imported(game, json.dumps([creature]), "encounter.json")
    assert (game("show Priest")["art"], game("show Priest")["skill"]) == ("theism", 55)


@pytest.mark.parametrize(
    "skills",
    [
        {"skills": [{"name": "Invocation", "base": ["int"], "bonus": 40}]},
        [{"name": "Invocation", "value": 72}],
        {"Invocation": {"value": 72}},
        {"arcana": 5, "stealth": 2},
        ["Invocation"],
    ],
)
def test_another_programs_character_is_refused(game, skills):
    sheet = json.dumps({"name": "Edda Vane", "skills": skills, "magic": {}})
    assert "not a creature from the Mythras" in refusal(game, sheet, "sheet.json")


@pytest.mark.parametrize(
    "rows",
    [
        [('"Mad" Jory', '"Keep out'), ("Pell", "is 5'11\""), ("Ila", '"No," she says')],
        [("Jory", '"Keep out'), ("Pell", "is 5'11\""), ("Ila", "")],
        [('"Mad" Jory', '"Keep out"'), ("Pell", 'says ""'), ("Ila", '"')],
    ],
)
def test_quotes_on_a_spreadsheets_clipboard_are_as_typed(game, rows):
    imported(game, "name\tskill\tnotes\n" + "".join(f"{n}\t50\t{t}\n" for n, t in rows), "q.tsv")
    assert [(row["name"], row["notes"]) for row in game("list casters")["rows"]] == rows


def test_quotes_that_a_spreadsheet_adds_are_taken_off(game):
    imported(game, '"name"\t"notes"\n"""Mad"" Jory"\t"two\nlines"\n', "q.tsv")
    assert entry(game, '"Mad" Jory').notes == "two\nlines"


def test_quotes_typed_into_a_csv(game):
    imported(game, 'name,skill\n"Mad" Jory,79\n"Pell" ,40\n')
    assert skills(game) == {'"Mad" Jory': 79, "Pell": 40}
    swallowing = 'name,skill,notes\nAsh,79,"Keep out\nBirch,40,is 5\'11"\n'
    assert "Row 2 has a broken quote" in refusal(game, swallowing)


def test_npc_heads_the_names_unless_name_does(game):
    imported(game, "NPC,Role,Location\nPell,miller,ford\n")
    assert (game("show Pell")["place"], game("show Pell")["notes"]) == ("ford", "Role: miller")
    imported(game, "NPCs\nName\nIla\n", "more.csv")
    assert names(game) == ["Pell", "Ila"]


def test_a_refusal_lists_the_headings_that_would_do(game):
    assert re.search("name, .*character, .*npc", refusal(game, "Dude,Role\nPell,miller\n"))


@pytest.mark.parametrize(
    ("table", "strength"),
    [
        ("name;skill;signature strength\nA;64,0;1.000\n", 1000),
        ("name;skill;signature strength\nA;64.0;1.000\n", 1),
        ("name;signature strength\nA;1.250\n", 1250),
        ("name;signature strength\nA;1.000.000\n", 10**6),
        ("name;signature strength\nA;1.000,00\n", 1000),
        ("name;signature strength\nA;1\u202f000\n", 1000),
        ("name;signature strength\nA;1’000\n", 1000),
        ('name,signature strength\nA,"1,000"\n', 1000),
    ],
)
def test_thousands_marks(game, table, strength):
    imported(game, table)
    assert entry(game, "A").strength == strength


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name;signature strength\nA;1.000\n", "could be 1 or 1000"),
        ("name;signature strength\nA;1,000\n", "could be 1 or 1000"),
        ("name\tsignature\nA\t2.000\n", "could be 2 or 2000"),
        ("name,place\nA,#REF!\n", "error #REF!"),
        ("name,runes\nA,yes\n", "how many runes"),
        *((f"name,sig\nA,{d}\n", "date") for d in ("5/9/39", "09.05.2039", "May-39", "09-05-2039")),
    ],
)
def test_what_a_spreadsheet_has_made_doubtful_is_refused(game, table, cause):
    assert cause in refusal(game, table)


def test_no_letter_is_lost_to_another_code_page(game):
    assert "Save it again as UTF-8" in refusal(game, "name\nŤava\n".encode("cp1250"))


def test_a_line_past_the_limit_is_refused(game):
    assert "limit of 100,000 characters" in refusal(game, "name" + ",a" * 60_000)


def test_a_lineage_is_exported_so_that_it_is_no_date_and_both_forms_import(game):
    game("add Koli sig=39-5-9", "export roster out.csv")
    assert "39 > 5 > 9" in Path("out.csv").read_text()
    imported(game, "name,sig\nAsh,12 > 5 > 9\nBirch,13-5-9\n")
    assert [entry(game, name).lineage for name in ("Ash", "Birch")] == [(12, 5, 9), (13, 5, 9)]


def test_other_text_that_a_spreadsheet_would_change_is_marked(game, tmp_path):
    texts = ["007", "3-4", "1/2", "TRUE", "1e5", "May 5", "12:30", "50%", "(5)", "NA", "?", "'7"]
    game(*(f'add "{text}" notes="{text}" called="{text}"' for text in texts), "add Mara")
    game("export roster out.csv")
    with Path("out.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [*(f"'{text}" for text in texts), "Mara"]
    fresh = Game(tmp_path / "fresh.json")
    fresh("import out.csv")
    assert all(entry(fresh, t).notes == entry(fresh, t).called == t for t in texts)


@pytest.mark.parametrize(
    ("text", "importable"),
    [
        (PARTY, True),
        (MARKDOWN["in a page"], True),
        ("name\tskill\nKoli\t64\n", True),
        ("Name\nKoli\n", True),
        ("place\thex\nford\t0304\n", True),
        ('0101 hill "Keep"\n0102 forest\n', True),
        ("add Koli 64\nplace ford\n", False),
        ("The priest lies.\nHe asks, who, and why.\n", False),
        ("He woke.\nThe bell rang.\n0600 is early.\n", False),
        ("name", False),
    ],
)
def test_which_pastes_are_imports(text, importable):
    from tui.exchange.importing import looks_importable

    assert looks_importable(text) is importable
