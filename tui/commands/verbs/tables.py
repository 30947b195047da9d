"""Replacing the tables that `generate` rolls on."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from tui.commands.declare import Game, Topic, verb
from tui.commands.editing import only_one
from tui.commands.signature import Value
from tui.commands.values import TEXT
from tui.commands.verbs.files import TableFile
from tui.errors import Refusal
from tui.rules.change import Change
from tui.tables.rows import SHAPES, TableName, checked, lines_typed, table_named
from tui.text import fold
from tui.views.reply import Reply

OneTable = Annotated[TableName, Value("NAME", lambda text, _: table_named(text), lambda *_: SHAPES)]
Rows = Annotated[str, Value("ROWS", TEXT.read, lambda *_: ["default"], rest=True)]


@verb(Topic.CAMPAIGN, example="table names Ada, Bors, Cyr")
def table(
    game: Game, name: OneTable | None = None, rows: Rows = "", *, file: TableFile | None = None
) -> Change | Reply:
    """List the tables that `generate` rolls on, or show or replace one. `default` puts it back.

    file: Take its rows from a text file, one to a line.
    """
    from tui.rules.sandbox.tables import set_table
    from tui.views.replies.tables import all_tables, one_table

    only_one({"ROWS": rows, "file=": file})
    if not name:
        if file:
            raise Refusal("NAME is missing: table NAME file=FILE")
        return all_tables(game.campaign)
    if file:
        return set_table(game.campaign, name, _rows_in(file, name))
    if not rows:
        return one_table(game.campaign, name)
    if fold(rows) == "default":
        return set_table(game.campaign, name, None)
    return set_table(game.campaign, name, checked(name, lines_typed(name, rows)))


def _rows_in(file: Path, name: TableName) -> tuple[str, ...]:
    from tui.exchange.table_file import read_rows

    return read_rows(file, name)
