"""Imports and exports. Their code loads only when they run."""

import os.path
from collections.abc import Iterable
from pathlib import Path

from tui.commands.declare import CAMPAIGN, Args, Value, flag, option, verb, word
from tui.commands.turn import Reply, Turn
from tui.commands.values import LENGTH, one_of
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.text import printable, quoted

PASTED = "-"


def _path(text: str, _: Campaign) -> Path:
    if not text or printable(text) != text:
        raise Refusal("A file's name cannot be empty or hold control codes.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises on an unknown user


def _tables_here(*_: object) -> Iterable[str]:
    kinds = ("csv", "tsv", "json", "md", "txt", "xlsx", "ods")
    return (quoted(p.name) for kind in kinds for p in Path().glob(f"*.{kind}"))


FILE = Value("FILE", _path)


@verb(
    "import",
    CAMPAIGN,
    "Bring in casters or places from a table, a workbook, a generator's file or a hex map.",
    word("file", replace(FILE, choices=_tables_here)),
    flag("update", "Also overwrite entries that came from elsewhere, and bring back removed ones."),
    flag("kind", "What the table lists.", {"casters": "casters", "places": "places"}),
    option("scale", LENGTH, "The length of 1 in an x or y that has no unit."),
    example="import roster.csv",
    preview="confirm",
)
def _import(turn: Turn, args: Args) -> Reply:
    from tui.exchange.importing import ImportOptions, import_file, import_pasted
    from tui.views import import_report

    options = ImportOptions(args.get("update", False), args.get("kind"), args.get("scale"))
    if str(args["file"]) == PASTED and turn.desk.pasted:
        turn.campaign, report = import_pasted(turn.campaign, turn.desk.pasted, turn.dice, options)
    else:
        turn.campaign, report = import_file(turn.campaign, args["file"], turn.dice, options)
    facts = import_report.facts(turn.campaign, report)
    return Reply(import_report.text(turn.campaign, report), facts)


@verb(
    "export",
    CAMPAIGN,
    "Write the GM's recap or the players' as Markdown, or the roster as a table.",
    word("what", one_of("gm", "players", "roster")),
    word("file", FILE),
    flag("replace", "Write over a file that is not this same export, untouched."),
    effect="asks",
    example="export players recap.md",
)
def _export(turn: Turn, args: Args) -> Reply:
    from tui.exchange import gm_recap, roster_export
    from tui.players import recap as players_recap

    campaign, what, path = turn.campaign, args["what"], args["file"]
    if what == "gm":
        text = gm_recap.recap(campaign, turn.desk.name)
    elif what == "players":
        text = players_recap.recap(campaign.reveals.values())
    else:
        text = roster_export.table(campaign, "\t" if path.suffix.lower() == ".tsv" else ",")
    turn.desk.export(what, path, text, args.get("replace", False))
    return Reply(f"Wrote {path.absolute()}")
