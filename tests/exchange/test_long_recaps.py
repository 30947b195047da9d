"""A recap copies the old log from the one before, and must still be what a first one would be."""

from hashlib import sha256
from pathlib import Path

import pytest

from tui.copying import replace
from tui.exchange import log_recap
from tui.rules.campaign import difference
from tui.rules.log import archived
from tui.rules.records import LogLine
from tui.store.folder import side_folder

LINES = 900  # Two volumes, and the rest.


def logged(n):
    scene = f"Act {n // 100}" if n % 100 == 0 else ""
    return LogLine(n, f"line {n}", f"*Reply* {n}", 60 * n, scene=scene, note=n % 150 == 1)


@pytest.fixture
def played(game):
    before = game.campaign
    lines = [logged(n) for n in range(1, LINES + 1)]
    after = archived(before.put(*lines, replace(before.now, clock=60 * LINES)))
    with game.session.save.writing():
        game.session.save.commit(after, difference(before, after), {})
    game("export gm gm.md")
    return game


@pytest.fixture
def volumes_worded(monkeypatch):
    worded, unpacked = [], log_recap.unpacked
    monkeypatch.setattr(log_recap, "unpacked", lambda v: worded.append(v.id) or unpacked(v))
    return worded


def assert_is_as_a_first_one(game, name):
    (side_folder(game.path) / "last-export.json").unlink()
    game("export gm first.md")
    assert Path(name).read_bytes() == Path("first.md").read_bytes()


def test_every_line_is_there_once_under_its_scene(played):
    played("export gm gm.md")
    notes, log = Path("gm.md").read_text().split("## Notes\n")[1].split("## Log\n")
    assert notes.strip().split("\n") == [f"- \\*Reply\\* {n}" for n in range(1, LINES, 150)]
    scenes = [scene.split("\n") for scene in log.split("### ")[1:]]
    assert [scene[0] for scene in scenes] == ["Scene 1", *(f"Act {n}" for n in range(1, 10))]
    numbers = [[int(line.split()[-1]) for line in scene if " line " in line] for scene in scenes]
    assert numbers[:-1] == [list(range(n or 1, n + 100)) for n in range(0, LINES, 100)]


@pytest.mark.parametrize("line", ["note later", "date day 40", "add Koli 60"])
@pytest.mark.parametrize("name", ["gm.md", "other.md"])
def test_the_old_log_is_not_worded_again(played, volumes_worded, line, name):
    played(line, f"export gm {name}")
    assert not volumes_worded
    assert_is_as_a_first_one(played, name)


def test_another_calendar_changes_the_old_dates_too(played):
    played("rule calendar glorantha", "export gm gm.md")
    assert "- Sea 1, 00:02 line 2\n" in Path("gm.md").read_text()
    assert_is_as_a_first_one(played, "gm.md")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes().replace(b"line 7\n", b"LIES 7\n")),
        lambda path: path.write_bytes(b"Mine\n" + path.read_bytes()),
        lambda path: path.write_bytes(b""),
        lambda path: path.unlink(),
        lambda path: path.unlink() or path.mkdir(),
    ],
)
def test_nothing_is_copied_from_a_recap_that_was_changed(played, spoil):
    spoil(Path("gm.md"))
    played("export gm other.md")
    assert_is_as_a_first_one(played, "other.md")


@pytest.mark.parametrize("index", [b"", b"\xff", b'{"texts":{"a":[-1,2,3]}}', b'{"export":"AA=="}'])
def test_a_damaged_index_only_costs_time(played, index):
    (side_folder(played.path) / "last-export.json").write_bytes(index)
    played("export gm gm.md")
    assert_is_as_a_first_one(played, "gm.md")


def test_an_untouched_export_of_version_1_is_still_replaced(game):
    Path("old.md").write_bytes(b"# Old\n")
    receipt = f"gm:{sha256(Path('old.md').read_bytes()).hexdigest()}"
    (side_folder(game.path) / "exports").write_text(receipt)
    game("export gm old.md")
    assert "For the GM only." in Path("old.md").read_text()
