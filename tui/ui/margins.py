"""The header, and the side panel of wide terminals."""

from itertools import islice

from tui.rules.campaign import Campaign
from tui.rules.rulings import round_number
from tui.terminal import displayable
from tui.views.measures import moment
from tui.widgets.text import Line, fit, rule, width_of, wrapped


def header(campaign: Campaign, name: str, fault: str, width: int) -> list[Line]:
    now = campaign.now
    waiting = sum(not reveal.published for reveal in campaign.reveals.values())
    status = (f"  {waiting} to reveal (P) ·" if waiting else "") + (
        " CHECK THE SAVE " if fault else " saved "
    )
    clock = (
        f" · {moment(campaign, now.clock)}" if width >= 64 else ""
    ) + f" · round {round_number(campaign)}"
    clock += f" · d{now.die}" if width >= 72 and (width > 90 or not waiting) else ""
    title = displayable(f" {name}" + (f" · {now.scene}" if now.scene else ""))
    title = fit(title, max(0, min(width_of(title), width - len(clock) - len(status))))
    rest = fit(clock, width - width_of(title) - len(status))
    return [((title, "title"), (rest, ""), (displayable(status), "error" if fault else "quiet"))]


def recent_log(campaign: Campaign, width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for record in islice(reversed(campaign.log.values()), height):
        lines += islice(wrapped(record.line, width - 1, "title"), 2)
        lines += islice(wrapped(record.text, width - 1), 0 if record.note else 4)
    lines += [()] * height
    edge = (displayable("│"), "frame")
    return [rule("Log, newest first", width, lead="┌"), *((edge, *line) for line in lines[:height])]
