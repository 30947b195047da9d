"""A second import applies what has changed in the file, and takes back no play."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.exchange.files import entry, imported, names
from tests.support.game import Game

ROSTER = "name,skill,sig,place,notes\nKoli,64,39-5,bazaar,owes the guild\nRake,79,,bazaar,\n"


def encounter(*creatures):
    return json.dumps([{"name": n, "skills": [{"Invocation": skill}]} for n, skill in creatures])


def pasted(game, text, more=""):
    return game.session.run(f"import - {more}", text).facts


@pytest.mark.parametrize("more", ["", "update"])
def test_a_new_row_changes_nobody_else(game, more):
    imported(game, ROSTER)
    game("place docks", "move Koli docks", "set Koli skill=70 notes=paid sig=39-5-9")
    game("set Rake name=Bob", "away Bob")
    played = dict(game.campaign.entries)
    answer = imported(game, ROSTER + "Uma,70,55,docks,\n", more=more)
    assert {key: game.campaign.entries[key] for key in played} == played
    assert names(game) == ["Koli", "Bob", "Uma"]
    assert (answer["added"], answer["changed"]) == (1, [])
    assert {"name": "Koli", "column": "skill", "played": "70", "file": "64"} in answer["kept"]


def test_a_changed_cell_is_applied_and_shown_as_old_and_new(game):
    imported(game, ROSTER)
    game("set Rake name=Bob skill=80 runes=2")
    answer = imported(game.reopened(), ROSTER.replace("79", "85").replace("64", "64%"))
    assert answer["changed"] == [{"name": "Bob", "column": "skill", "old": "80", "new": "85"}]
    assert "Changed Bob: skill 80 → 85." in answer["text"]
    assert (game("show Bob")["skill"], game("show Bob")["runes"]) == (85, 2)


def test_the_same_file_again_writes_nothing(game):
    imported(game, ROSTER)
    game("set Koli skill=70")
    saved = game.path.read_bytes()
    imported(game, ROSTER)
    assert game.path.read_bytes() == saved


def test_no_master_is_rolled_twice(game):
    twins = "name,sig\nAsh,39-5\nBirch,39-5\n"
    imported(game, twins)
    rolled = [entry(game, name).lineage for name in ("Ash", "Birch")]
    assert min(map(len, rolled)) > 2
    imported(game, twins + "Cedar,7\n")
    imported(game, twins, "copy.csv", "update")
    assert [entry(game, name).lineage for name in ("Ash", "Birch")] == rolled


def test_a_removed_caster_returns_only_when_asked_for(game):
    imported(game, ROSTER)
    game("remove Rake")
    answer = imported(game, ROSTER.replace("79", "80"))
    assert names(game) == ["Koli"]
    assert "Rake: removed since" in answer["passed"][0]
    imported(game, ROSTER, more="update")
    assert names(game) == ["Koli", "Rake"]


def test_a_renamed_place_or_master_is_not_made_again(game):
    table = "name,place,master\nOrm,tower,\n"
    imported(game, table)
    game("set tower name=spire", "set Orm name=Grey")
    assert "Made" not in imported(game, table + "Ash,tower,Orm\n")["text"]
    assert game("show Ash")["place"] == "spire"
    assert entry(game, "Ash").master == entry(game, "Grey").id


def test_a_place_of_the_gms_own_is_still_found_once_renamed(game):
    game("place tower")
    imported(game, "name,place\nOrm,tower\n")
    game("set tower name=spire")
    imported(game, "name,place\nOrm,tower\nAsh,tower\n")
    assert game("show Ash")["place"] == "spire"


def test_a_bystander_who_takes_up_an_art_gets_what_set_would_give(game):
    imported(game, "name,art\nPell,none\n")
    imported(game, "name,art\nPell,sorcery\n")
    assert (entry(game, "Pell").skill, len(entry(game, "Pell").lineage)) == (50, 1)


def test_a_master_who_gets_a_row_later_is_linked(game):
    imported(game, "name,master\nAsh,Orm\n")
    imported(game, "name,master\nAsh,Orm\nOrm,\n")
    assert entry(game, "Ash").master == entry(game, "Orm").id


def test_a_master_unlinked_in_play_stays_so(game):
    imported(game, "name,master\nAsh,Orm\nOrm,\n")
    game("set Ash master=none")
    imported(game, "name,master\nAsh,Orm\nOrm,\nUma,\n")
    assert entry(game, "Ash").master is None


@pytest.mark.parametrize(
    ("played", "kept"),
    [("owes the guild, and lies", "owes the duke, and lies"), ("dead", "dead; owes the duke")],
)
def test_notes_from_play_stay_beside_the_files(game, played, kept):
    imported(game, ROSTER)
    game(f'set Koli notes="{played}"')
    imported(game, ROSTER.replace("guild", "duke"))
    assert game("show Koli")["notes"] == kept


def test_a_cell_that_is_emptied_and_filled_again_is_no_news(game):
    imported(game, ROSTER)
    game("set Koli skill=70")
    imported(game, ROSTER.replace("64", ""))
    imported(game, ROSTER)
    assert game("show Koli")["skill"] == 70


def test_a_rename_in_both_play_and_the_file_is_one_row(game):
    imported(game, ROSTER)
    game("set Rake name=Bob runes=1 skill=5")
    assert imported(game, ROSTER.replace("Rake", "Bob"))["passed"] == []
    imported(game, ROSTER.replace("Rake,79", "Bob,81"))
    assert (names(game), game("show Bob")["skill"]) == (["Koli", "Bob"], 81)


def test_a_name_taken_over_in_play_does_not_catch_the_row(game):
    imported(game, ROSTER)
    game("set Rake name=Bob", "add Rake 5")
    imported(game, ROSTER.replace("79", "81"), more="update")
    assert (game("show Bob")["skill"], entry(game, "Rake").skill) == (81, 5)


def test_sorting_rows_of_one_name_swaps_nobody(game):
    imported(game, "name,skill\nGuard,30\nGuard,40\n")
    imported(game, "name,skill\nGuard,20\nGuard,40\nGuard,30\n")
    skills = {name: entry(game, name).skill for name in names(game)}
    assert skills == {"Guard": 30, "Guard 2": 40, "Guard 3": 20}


def test_a_copy_of_the_file_makes_no_doubles(game):
    imported(game, ROSTER)
    game("set Koli name=Kay", "remove Rake")
    assert len(imported(game, ROSTER + "Uma,70,,,\n", "download-2.csv")["passed"]) == 2
    assert names(game) == ["Kay", "Uma"]


def test_a_table_pasted_again_is_the_same_table(game):
    pasted(game, ROSTER)
    game("set Koli name=Kay skill=70")
    pasted(game, ROSTER.replace("79", "81") + "Uma,70,,,\n")
    assert [entry(game, name).skill for name in names(game)] == [70, 81, 70]
    assert pasted(game, "name,skill\nRake,1\n")["needs_update"] == 1


def test_undo_forgets_what_the_import_saw(game):
    imported(game, ROSTER)
    imported(game, ROSTER.replace("64", "65"))
    game("undo", "import roster.csv")
    assert game("show Koli")["skill"] == 65


def test_another_encounter_at_the_same_path_is_new_creatures(game):
    first = encounter(("Cultist 1", 55), ("Cultist 2", 60))
    imported(game, first, "encounter.json")
    second = encounter(("Cultist 1", 41), ("Cultist 2", 60), ("Cultist 3", 43))
    assert "Cultist 1 is Cultist 4" in imported(game, second, "encounter.json")["text"]
    skills = {name[-1]: entry(game, name).skill for name in names(game)}
    assert skills == {"1": 55, "2": 60, "3": 43, "4": 41, "5": 60}
    game('remove "Cultist 1"', 'set "Cultist 4" skill=9')
    for again in (first, second):
        assert imported(game, again, "moved.json")["added"] == 0
    assert entry(game, "Cultist 4").skill == 9


def test_an_encounter_with_one_more_creature_adds_only_that_one(game):
    imported(game, encounter(("Cultist 1", 55)), "encounter.json")
    imported(game, encounter(("Cultist 1", 55), ("Adept", 70)), "encounter.json")
    assert names(game) == ["Cultist 1", "Adept"]


@pytest.fixture
def version_1(tmp_path):
    """Version 1.0 imported three files. Then Koli was changed, Rake renamed Bob, Uma removed,
    Osk renamed Oskar, and Cultist 1's skill raised from 55 to 60."""
    saved = (Path(__file__).parents[1] / "fixtures" / "format-1-imported.json").read_text()
    (tmp_path / "old.json").write_text(saved.replace("FOLDER", str(tmp_path.resolve())))
    return Game(tmp_path / "old.json")


def test_play_stands_after_an_import_by_version_1(version_1):
    roster = "name,skill,place,notes\nKoli,64,bazaar,owes the guild\nRake,79,bazaar,\nUma,70,,\n"
    played = dict(version_1.campaign.entries)
    for _ in range(2):
        imported(version_1, roster + "Sefa,48,,\n")
        imported(version_1, "name,skill\nOsk,40\nVell,55\n", "pair.csv")
        imported(version_1, encounter(("Cultist 1", 55)), "encounter.json")
        assert {key: version_1.campaign.entries[key] for key in played} == played
        assert len(version_1.campaign.entries) == len(played) + 1


def test_news_still_arrives_after_an_import_by_version_1(version_1):
    imported(version_1, "name,skill\nOsk,45\nVell,55\n", "pair.csv")
    assert version_1("show Oskar")["skill"] == 45
    imported(version_1, encounter(("Cultist 1", 30)), "encounter.json")
    assert [entry(version_1, f"Cultist {n}").skill for n in (1, 2)] == [60, 30]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_was_played_an_unchanged_file_changes_nothing(game, no_fsync, seed):
    random = Random(seed)
    rows = [
        f"{random.choice(['Ash', 'Birch', 'Guard', 'Guard 2'])},{random.randint(40, 42)},"
        f"{random.choice(['', '5', '5-6'])},{random.choice(['', 'inn', 'keep'])}"
        for _ in range(8)
    ]
    imported(game, "\n".join(["name,skill,sig,place", *rows]))
    for step in range(6):
        edits = [f"set {{}} name=N{step}", "set {} skill=1 sig=8", "move {} here", "remove {}"]
        game(random.choice(edits).format(f'"{random.choice(names(game))}"'))
        played = game.campaign.entries
        random.shuffle(rows)
        imported(game, "\n".join(["name,skill,sig,place", *rows]))
        assert game.campaign.entries == played
