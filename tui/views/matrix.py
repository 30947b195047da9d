"""Who senses whom, as a grid: observers down the side and targets along the top."""

from collections.abc import Sequence

from tui.listing import Chance, Line, Span, shortened, text_of
from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.views.pictures import shade
from tui.views.roster import chance_cell, sorted_names

LEGEND = "░ to 25%  ▒ to 50%  ▓ to 75%  █ above"
_CELL = 7


def _name_width(width: int) -> int:
    return max(10, min(24, width // 6))


def columns_in(width: int) -> int:
    return max(1, (width - _name_width(width)) // _CELL)


def matrix_heading(campaign: Campaign, targets: Sequence[Thing], width: int) -> str:
    names = (shortened(target.name, _CELL - 1, sorted_names(campaign)) for target in targets)
    return " " * _name_width(width) + "".join(name.rjust(_CELL) for name in names)


def matrix_row(campaign: Campaign, observer: Caster, targets: Sequence[Thing], width: int) -> Line:
    """The observer's name, then one span for each target."""
    room = _name_width(width)
    name = shortened(observer.name, room, sorted_names(campaign)).ljust(room)
    cells: list[Span] = []
    for target in targets:
        cell = chance_cell(campaign, observer, target)
        chance = cell.percent if isinstance(cell, Chance) else 0
        text = text_of(cell).rjust(_CELL - 1) + shade(chance)
        # The shading tells the rest. A colour for every cell would be slow to send.
        cells.append((text, "high" if chance > 75 else ""))
    return ((name, "pc" if observer.pc else ""), *cells)


def matrix_corner(campaign: Campaign, width: int) -> list[str]:
    """As many columns as fit. The screen scrolls through the rest."""
    everyone = senses(campaign).targets
    targets = everyone[: columns_in(width)]
    rows = (matrix_row(campaign, caster, targets, width) for caster in senses(campaign).observers)
    lines = [matrix_heading(campaign, targets, width)]
    lines += ["".join(text for text, _ in row) for row in rows]
    hidden = len(everyone) - len(targets)
    return [*lines, f"{hidden} more targets are on the screen's matrix."] if hidden else lines
