"""The tables that a campaign rolls on: its own where it has them, else the bundled ones."""

from collections.abc import Sequence

from tui.rules.campaign import Campaign, next_id
from tui.rules.change import Change, Event, happened
from tui.rules.records import OwnTable
from tui.tables.rows import TableName, default_lines


class TableSet(Event, frozen=True):
    table: TableName


def own_table(campaign: Campaign, table: TableName) -> OwnTable | None:
    return next((own for own in campaign.own_tables.values() if own.name == table), None)


def lines_of(campaign: Campaign, table: TableName) -> Sequence[str]:
    return own.rows if (own := own_table(campaign, table)) else default_lines(table)


def set_table(campaign: Campaign, table: TableName, rows: tuple[str, ...] | None) -> Change:
    """None goes back to the bundled rows."""
    old = own_table(campaign, table)
    own = OwnTable(old.id if old else next_id(campaign.own_tables), table, rows or ())
    return happened(campaign.put(own) if rows else campaign.drop(own), TableSet(table))
