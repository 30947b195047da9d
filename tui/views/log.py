"""The log, as text and as a list."""

from tui.listing import Column, Listing, Row, Tone
from tui.rules.campaign import Campaign
from tui.rules.log import line_ids, log_line
from tui.rules.records import LogLine
from tui.views.measures import moment


def log_lines(campaign: Campaign, record: LogLine) -> list[str]:
    dice = f"  (dice: {', '.join(map(str, record.dice))})" if record.dice else ""
    heading = f"{moment(campaign, record.clock)}  {record.line}{dice}"
    return [heading, *(f"  {line}" for line in record.text.split("\n") if not record.note)]


def log(campaign: Campaign) -> Listing:
    def row(key: int) -> Row:
        record = log_line(campaign, key)
        result = "" if record.note else record.text.replace("\n", " ")
        tone: Tone = "accent" if record.scene else "aloud" if record.note else ""
        return Row((moment(campaign, record.clock), (record.line, tone), result), "quiet")

    def words(key: int) -> str:
        record = log_line(campaign, key)
        return f"{record.line} {record.text}"

    return Listing(
        "Log, newest first",
        (Column("When", 11), Column("Line", 16, grow=2), Column("Result", 16, grow=3, needs=60)),
        line_ids(campaign)[::-1],
        row,
        lambda key: log_lines(campaign, log_line(campaign, key)),
        words=words,
        empty="Nothing has happened yet.",
    )
