"""The main screens at three sizes. To accept a change: UPDATE_SNAPSHOTS=1 pytest tests/screen"""

import os
from pathlib import Path

import pytest

from tests.support.screen import playing, showing
from tui.players.screen import Watch

SNAPSHOTS = Path(__file__).parent / "snapshots"
SCREENS = {
    "roster": ["1"],
    "checks": ["3"],
    "ledger": ["4", "end"],
    "typing": [*":cast Koli Sharpen 3"],
    "matrix": ["M"],
    "bands": ["1", "v"],
    "tree": ["T"],
    "number line": ["N"],
    "history": ["4", "v"],
    "form": ["1", "e"],
    "rulings": ["O"],
    "log": ["L"],
    "help": ["?"],
    "palette": [*"fcst"],
    "standing": ["W"],
    "question": ["1", "x", "enter"],
}


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (200, 60)], ids=str)
async def test_screens(sample, size):
    sample("identify Koli murder", "identify Koli Vell roll=5", "reveal", "chase murder closer")
    pictures = {}
    async with playing(sample, size) as gm:
        for name, keys in SCREENS.items():
            await gm.press(*keys)
            pictures[name] = gm.text
            await gm.press("escape")
    async with showing(Watch(sample.path), size) as players:
        pictures["players"] = players.text
    text = "".join(f"=== {name}\n{picture}\n" for name, picture in pictures.items())
    path = SNAPSHOTS / "{}x{}.txt".format(*size)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
