"""When a page scrolls, the terminal moves the lines that it has, so only the rest are sent."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

_FEWEST_MOVED = 4  # Lines. For fewer, it is as cheap to send them again.


class Slide(Struct, frozen=True):
    lines: range
    by: int  # Upward, or downward if it is negative.

    @property
    def sequence(self) -> str:
        """Lines are deleted before any are inserted, so that none falls off the screen."""
        size = abs(self.by)
        top, bottom = self.lines.start + 1, self.lines.stop + 1 - size
        gone, new = (top, bottom) if self.by > 0 else (bottom, top)
        return f"\x1b[{gone}H\x1b[{size}M\x1b[{new}H\x1b[{size}L"


def slide_between(old: Mapping[int, str], new: Mapping[int, str]) -> Slide | None:
    """Each has the text of whole lines, by number. `new` has only those that have changed."""
    times = Counter(old.values())
    was_at = {text: y for y, text in old.items() if times[text] == 1}
    moves = Counter(was_at[text] - y for y, text in new.items() if was_at.get(text, y) != y)
    if not moves:
        return None
    [(by, moved)] = moves.most_common(1)
    ends = [end for y, text in new.items() if old.get(y + by) == text for end in (y, y + by)]
    lines = range(min(ends), max(ends) + 1)
    return Slide(lines, by) if moved >= _FEWEST_MOVED and all(y in old for y in lines) else None
