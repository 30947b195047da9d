from pathlib import Path

import pytest


@pytest.fixture
def party(game, no_fsync):
    game("rule prompts off", "add Koli 90 pc sig=58-1")
    return game


@pytest.fixture
def told(game):
    """All that the players have, as their recap."""

    def recap():
        game("export players recap.md")
        return Path("recap.md").read_text(encoding="utf-8")

    return recap


@pytest.fixture
def subjects(game):
    return lambda line="clues": {subject["name"]: subject for subject in game(line)["subjects"]}
