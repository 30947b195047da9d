"""The log, as text and as a list."""

from tui.listing import Column, Listing, Row, Tone
from tui.rules.campaign import Campaign
from tui.rules.log import Search, line_ids, log_line
from tui.rules.records import LogLine
from tui.views.measures import moment

_MEASURED = 20


def log_lines(campaign: Campaign, *records: LogLine) -> list[str]:
    lines, clock, when = [], None, ""
    for record in records:
        if record.clock != clock:
            clock, when = record.clock, moment(campaign, record.clock)
        dice = f"  (dice: {', '.join(map(str, record.dice))})" if record.dice else ""
        lines.append(f"{when}  {record.line}{dice}")
        if not record.note:
            lines += ("  " + record.text.replace("\n", "\n  ")).split("\n")
    return lines


def log(campaign: Campaign) -> Listing:
    def row(key: int) -> Row:
        record = log_line(campaign, key)
        result = "" if record.note else record.text.replace("\n", " ")
        tone: Tone = "accent" if record.scene else "aloud" if record.note else ""
        return Row((moment(campaign, record.clock), (record.line, tone), result), "quiet")

    def words(key: int) -> str:
        record = log_line(campaign, key)
        return f"{record.line} {record.text}"

    ids = line_ids(campaign)[::-1]
    # Wide enough for the dates of the latest lines, which are the longest but for months' names.
    dates = (moment(campaign, log_line(campaign, key).clock) for key in ids[:_MEASURED])
    when = Column("When", max(map(len, dates), default=0))
    return Listing(
        "Log, newest first",
        (when, Column("Line", 16, grow=2), Column("Result", 16, grow=3, needs=60)),
        ids,
        row,
        lambda key: log_lines(campaign, log_line(campaign, key)),
        words=words,
        holding=Search(campaign).ids_holding,
        empty="Nothing has happened yet.",
    )
