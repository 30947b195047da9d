"""Seeded properties of any sequence of lines."""

from random import Random

import pytest

from tests.support.drawing import draw_everything
from tests.support.random_lines import random_line
from tests.support.seeds import seeds
from tui.errors import Refusal, Unexpected
from tui.rules.campaign import new_campaign
from tui.store import integrity

NAMES = [
    "Ash",
    "Bree",
    "Cade",
    "K'rel",
    '"Old Tom"',
    "東京",
    "[/b]",
    "yard",
    "orb",
    "well",
    "x1",
    "x2",
]


@pytest.mark.parametrize("seed", seeds(8))
def test_a_result_or_a_known_refusal_then_undo_gives_the_start(game, no_fsync, seed):
    random, ran = Random(seed), 0
    for _ in range(240):
        before = game.campaign
        line = random_line(random, before, NAMES, leave_out=("open", "import", "export"))
        try:
            game(line)
            ran += 1
        except Unexpected:
            raise
        except Refusal:
            assert game.campaign == before, line
        integrity.check(game.campaign)
        draw_everything(game.campaign, random)
    assert ran > 50
    end = game.campaign
    assert game.reopened().campaign == end

    game = game.reopened()
    steps = sum(not step.undone for step in game.session.save.journal.values())
    game(*["undo"] * steps)
    assert game.campaign == new_campaign()
    assert "nothing to undo" in game.refused("undo")
    game(*["redo"] * steps)
    assert game.reopened().campaign == end
