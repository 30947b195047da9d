"""Who senses whom, as a grid: observers down the side and targets along the top."""

from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.views.pictures import shade
from tui.views.roster import chance_cell

NAME_WIDTH, CELL_WIDTH = 10, 7


def matrix_cell(campaign: Campaign, observer: Caster, target: Thing) -> str:
    chance = senses(campaign).odds(observer, target).chance
    return chance_cell(campaign, observer, target).rjust(CELL_WIDTH - 2) + shade(chance or 0)


def matrix_corner(campaign: Campaign, width: int) -> list[str]:
    """As many columns as fit. The screen scrolls through the rest."""
    everyone = senses(campaign).targets
    targets = everyone[: max(1, (width - NAME_WIDTH) // CELL_WIDTH)]
    rows = [["", *(target.name for target in targets)]]
    for observer in senses(campaign).observers:
        rows.append([observer.name, *(matrix_cell(campaign, observer, t) for t in targets)])
    lines = [
        f"{name:{NAME_WIDTH}.{NAME_WIDTH}}"
        + "".join(f"{cell:>{CELL_WIDTH}.{CELL_WIDTH - 1}}" for cell in cells)
        for name, *cells in rows
    ]
    hidden = len(everyone) - len(targets)
    return [*lines, f"{hidden} more targets are on the screen's matrix."] if hidden else lines
