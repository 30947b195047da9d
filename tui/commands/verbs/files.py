"""Imports and exports. Their code loads only when they run."""

from __future__ import annotations

import os.path
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from tui.commands.declare import Effect, Game, Preview, Topic, verb
from tui.commands.requests import WriteExport
from tui.commands.signature import Value
from tui.commands.values import Length
from tui.errors import Refusal
from tui.lazy import Reusable
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.import_report import Kind
from tui.rules.rulings import rulings
from tui.text import printable, quoted

PASTED = "-"
_PAGES = (".html", ".htm")
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".docx", ".odt", ".pdf")


def _path(text: str, _: Campaign) -> Path:
    if not text or printable(text) != text:
        raise Refusal("A file's name cannot be empty or hold control codes.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises on an unknown user


def _tables_here(*_: object) -> Iterable[str]:
    kinds = ("csv", "tsv", "json", "md", "txt", "xlsx", "ods")
    return (quoted(p.name) for kind in kinds for p in Path().glob(f"*.{kind}"))


NewFile = Annotated[Path, Value("FILE", _path)]
TableFile = Annotated[Path, Value("FILE", _path, _tables_here)]


@verb(
    Topic.CAMPAIGN,
    example="import roster.csv",
    preview=Preview.CONFIRM,
    amendable=False,
    progress="Importing…",
)
def import_(
    game: Game,
    file: TableFile,
    *,
    update: bool = False,
    kind: Kind | None = None,
    scale: Length | None = None,
) -> Change:
    """Bring in casters or places from a table, a workbook, a generator's file or a hex map.

    update: Also overwrite entries that came from elsewhere, and bring back removed ones.
    kind: What the table lists.
    scale: The length of 1 in an x or y that has no unit.
    """
    from tui.exchange.importing import ImportOptions, import_file, import_pasted

    options = ImportOptions(update, kind, scale)
    if str(file) == PASTED and game.pasted:
        return import_pasted(game.campaign, game.pasted, game.dice, options)
    return import_file(game.campaign, file, game.dice, options)


@verb(Topic.CAMPAIGN, example="export players recap.md", effect=Effect.ASKS, progress="Exporting…")
def export(
    game: Game, what: Literal["gm", "players", "roster"], file: NewFile, *, replace: bool = False
) -> WriteExport:
    """Write the GM's recap or the players' as Markdown, or the roster as a table. The players' can
    also be their page, as FILE.html.

    replace: Write over a file that is not this same export, untouched.
    """
    from tui.exchange import gm_recap, roster_export
    from tui.players.published import Published
    from tui.players.recap import recap

    suffix = file.suffix.lower()
    if suffix in _OTHER_FORMATS or (suffix in _PAGES and what != "players"):
        endings = {"gm": ".md", "players": ".md or .html", "roster": ".csv or .tsv"}[what]
        raise Refusal(f"That export cannot be written as {suffix}. End the name in {endings}.")
    text: Iterable[str | Reusable]
    match what:
        case "gm":
            text = gm_recap.recap(game.campaign, game.name)
        case "players":
            published = Published(game.campaign.reveals.values(), rulings(game.campaign).calendar)
            if suffix in _PAGES:
                from tui.players.web.page import page_as_file

                text = page_as_file(published)
            else:
                text = recap(published)
        case "roster":
            separator = "\t" if suffix == ".tsv" else ","
            text = [roster_export.table(game.campaign, separator)]
    return WriteExport(what, file, text, replace)
