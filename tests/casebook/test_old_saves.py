"""What version 1.0.0 told the players."""

import json
import shutil

import pytest

from tests.store.old_saves import ORIGINAL, PLAYED
from tests.support.game import Game
from tui.players.reading import read_published


@pytest.fixture
def old(saves, no_fsync):
    shutil.copytree(PLAYED, saves)
    return Game(saves / "played.json")


def edited(old, edit):
    save = json.loads(ORIGINAL)
    edit(save)
    old.path.write_text(json.dumps(save))
    return old.reopened()


def subjects(game, line="clues"):
    return {subject["name"]: subject for subject in game(line)["subjects"]}


def test_sentences_stay_word_for_word_and_sightings_become_clues(old):
    before = [told.text for told in read_published(old.path).lines]
    old("next", "set Vell sig=1")
    published = read_published(old.path)
    assert [told.text for told in published.lines] == before
    assert ["the murder", "stranger C"] in [[r.name for r in c.rows] for c in published.board.cards]
    found = subjects(old)
    assert (found["Vell"]["signature"], found["Vell"]["stale"]) == (39, True)
    assert found["Vell"]["master"] == {"direction": "higher", "by": "far"}
    assert (found["Ysha"]["signature"], found["Ysha"]["same"]) == (12, [])
    assert found["artifact:42"]["called"] == "the tidy mark in the artifact"


def test_the_undo_history_has_clues_too(old):
    def last_line():
        return next(reversed(old.campaign.log.values())).line

    while last_line() != "identify Koli Vell roll=5":
        old("undo")
    assert subjects(old)["Vell"]["signature"] == 39
    assert "the same signature" in old("reveal")["revealed"][-1]


def test_a_name_that_had_changed_unannounced_waits_to_be_linked(old):
    assert "Stranger C is Vell." in [row["text"] for row in old("list waiting")["rows"]]


def test_a_signature_edited_since_it_was_told_is_not_given_away(old):
    game = edited(old, lambda save: save["entries"]["20"].update(lineage=[40, 2]))
    assert (subjects(game)["Dagg"]["signature"], subjects(game)["Dagg"]["stale"]) == (None, True)


def test_an_npc_remembers_what_they_had_identified(old):
    pair = {"observer": 14, "target": 20, "identified": True}
    game = edited(old, lambda save: save["pairs"].update({"140000020": pair}))
    assert subjects(game, "clues Rake")["Dagg"]["signature"] == 27
