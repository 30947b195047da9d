"""The log, as text and as a list."""

from tui.listing import Column, Listing, Row, Tone
from tui.rules.campaign import Campaign
from tui.rules.records import LogLine
from tui.views.measures import moment


def matching(campaign: Campaign, word: str) -> list[LogLine]:
    wanted = word.casefold()
    return [r for r in campaign.log.values() if wanted in f"{r.line}\n{r.text}".casefold()]


def log_lines(campaign: Campaign, record: LogLine) -> list[str]:
    dice = f"  (dice: {', '.join(map(str, record.dice))})" if record.dice else ""
    heading = f"{moment(campaign, record.clock)}  {record.line}{dice}"
    return [heading, *(f"  {line}" for line in record.text.split("\n") if not record.note)]


def log(campaign: Campaign) -> Listing:
    def row(key: int) -> Row:
        record = campaign.log[key]
        result = "" if record.note else record.text.replace("\n", " ")
        tone: Tone = "accent" if record.scene else "aloud" if record.note else ""
        return Row((moment(campaign, record.clock), (record.line, tone), result), "quiet")

    return Listing(
        "Log, newest first",
        (Column("When", 11), Column("Line", 16, grow=2), Column("Result", 16, grow=3, needs=60)),
        list(reversed(campaign.log)),
        row,
        lambda key: log_lines(campaign, campaign.log[key]),
        words=lambda key: f"{campaign.log[key].line} {campaign.log[key].text}",
        empty="Nothing has happened yet.",
    )
