"""Cells as people really fill them in."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("cell", "runes"),
    [
        ("None yet", 0),
        ("not mastered", 0),
        ("TBD", 0),
        ("Fire (mastered)", 1),
        ("2 (Fire, Death)", 2),
    ],
)
def test_a_remark_is_not_counted_as_runes(game, cell, runes):
    Path("f.csv").write_text(f'Name,Sorcery,Runes\nKoli,64,"{cell}"\n')
    assert game("import f.csv", "show Koli")["runes"] == runes


def test_one_who_has_a_player_is_a_player_character(game):
    Path("f.csv").write_text("Name,Player,Sorcery\nKoli,Dave,64\nRake,,79\nOrm,GM,90\n")
    rows = game("import f.csv", "list")["rows"]
    assert {row["name"]: row["pc"] for row in rows} == {"Koli": True, "Rake": False, "Orm": False}
    assert "Dave" in game("show Koli")["text"]
