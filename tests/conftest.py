import os
from pathlib import Path

import pytest

from docs.sample import played
from tests.support.game import Game
from tui import terminal
from tui.store.atomic import PRIVATE_FOLDER, write_atomically
from tui.store.folder import campaign_path

FIXTURES = Path(__file__).parent / "fixtures"


def pytest_xdist_auto_num_workers(config):
    """Folders of tests run on every core. For a few tests, starting the workers would cost more."""
    is_few = config.option.keyword or all(".py" in argument for argument in config.args)
    return 0 if is_few else (os.cpu_count() or 1) + 1  # Many tests wait on a terminal or the disk.


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Shorter than pytest's own, so that a reply that names a file fits a line of the screen."""
    return tmp_path_factory.mktemp("test")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Every test has a saves folder of its own, and a UTF-8 terminal."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("SPELLSPOOR_SAVES", str(folder))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    # Or else each process that a test starts would compile the app again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(terminal, "ASCII_ONLY", False)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture(autouse=True)
def no_local_network(monkeypatch):
    """Or else random keys might share a page beyond loopback."""
    monkeypatch.setattr("ifaddr.get_adapters", list)


@pytest.fixture
def no_fsync(monkeypatch):
    """For tests of many thousand lines that are not about the disk."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def game():
    return Game(campaign_path("game"))


@pytest.fixture(scope="session")
def bazaar(tmp_path_factory):
    """The bytes of a save that is played once from its lines, and has nothing to undo."""
    session = played(FIXTURES / "bazaar.txt", tmp_path_factory.mktemp("world") / "bazaar.json")
    return session.save.path.read_bytes()


@pytest.fixture
def sample(bazaar, saves):
    """The tests' usual world, under the sample's name. Other tests get the bundled sample."""
    saves.mkdir(PRIVATE_FOLDER, exist_ok=True)
    write_atomically(path := campaign_path("sample"), bazaar, sync=False)
    return Game(path)
