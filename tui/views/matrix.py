"""Who senses whom, as a grid: observers down the side and targets along the top."""

from collections.abc import Sequence

from tui.listing import Line, chance_tone, shortened
from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.views.pictures import shade
from tui.views.roster import chance_text, sorted_names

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
    chances = [senses(campaign).odds(observer, target).chance or 0 for target in targets]
    cells = (
        (
            chance_text(campaign, observer, target).rjust(_CELL - 1) + shade(chance),
            chance_tone(chance),
        )
        for target, chance in zip(targets, chances, strict=True)
    )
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
