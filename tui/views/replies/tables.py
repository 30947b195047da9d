"""Replies about the tables that `generate` rolls on."""

from tui.rules.campaign import Campaign
from tui.rules.sandbox.tables import TableSet, lines_of, own_table
from tui.tables.rows import SHAPES, TableName, purpose
from tui.text import clipped, count
from tui.views.reply import Facts, Reply, tells

_SAMPLE_ROWS = 3


def all_tables(campaign: Campaign) -> Reply:
    lines = (f"{_heading(campaign, table)} {purpose(table)}" for table in SHAPES)
    sizes = [
        {**_facts(campaign, table), "rows": len(lines_of(campaign, table))} for table in SHAPES
    ]
    return Reply("\n".join(lines), {"tables": sizes})


def one_table(campaign: Campaign, table: TableName) -> Reply:
    rows, cells = lines_of(campaign, table), SHAPES[table].cells
    layout = f" A row is: {' | '.join(cells)}" if len(cells) > 1 else ""
    body = ", ".join(rows) if cells == ("name",) else "\n".join(rows)
    heading = f"{_heading(campaign, table)} {purpose(table)}{layout}"
    return Reply(f"{heading}\n{body}", _facts(campaign, table))


@tells
def _table_set(event: TableSet, campaign: Campaign) -> Reply:
    """The first rows are shown, so that it can be seen where the text was cut into rows."""
    rows = lines_of(campaign, event.table)
    sample = "; ".join(map(clipped, rows[:_SAMPLE_ROWS])) + "; …" * (len(rows) > _SAMPLE_ROWS)
    return Reply(f"{_heading(campaign, event.table)} {sample}", _facts(campaign, event.table))


def _heading(campaign: Campaign, table: TableName) -> str:
    whose = " of your own" if own_table(campaign, table) else ""
    return f"{table}: {count(len(lines_of(campaign, table)), 'row')}{whose}."


def _facts(campaign: Campaign, table: TableName) -> Facts:
    is_own = bool(own_table(campaign, table))
    return {"name": table, "own": is_own, "rows": list(lines_of(campaign, table))}
