"""The list of saved games that the checkpoints' page and the campaigns' share."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from tui.listing import Column, Listing, Row
from tui.store.checkpoints import SaveSummary

_COLUMNS = (
    Column("Name", 13, grow=1),
    Column("Saved", 16),
    Column("Game time", 11, grow=1, most=20),
    Column("Scene", 12, grow=2, needs=64),
)


def saves(
    title: str, keys: Sequence[Hashable], summary: Callable[[Any], SaveSummary], advice: str
) -> Listing:
    def row(key: Hashable) -> Row:
        seen = summary(key)
        return Row(((seen.name, ""), seen.real_time, seen.game_time, seen.scene), "quiet")

    return Listing(title, _COLUMNS, keys, row, lambda _: [advice], empty=f"None yet. {advice}")
