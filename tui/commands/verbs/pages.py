"""The GM's own pages: notes, the log and help."""

from tui.commands.declare import (
    CAMPAIGN,
    VERBS,
    Args,
    Key,
    Value,
    verb,
    word,
)
from tui.commands.turn import Reply, Turn
from tui.commands.values import REST, TEXT
from tui.views.log import log_lines, matching


@verb(
    "note",
    CAMPAIGN,
    "Write a private note in the log.",
    word("text", REST),
    example="note Rake owes the guild",
)
def _note(turn: Turn, args: Args) -> Reply:
    turn.tick()
    return Reply(f"Noted: {args['text']}")


@verb(
    "log",
    CAMPAIGN,
    "What has happened, or only the lines that hold a word.",
    word("word", REST, optional=True),
    effect="asks",
    example="log fumble",
    keys=[Key("L", "log", "log")],
)
def _log(turn: Turn, args: Args) -> Reply:
    if turn.desk.on_screen and "word" not in args:
        return Reply("", screen="log")
    found = matching(turn.campaign, args.get("word", ""))
    text = "\n".join(line for record in found for line in log_lines(record))
    return Reply(text or "Nothing in the log.")


@verb(
    "help",
    CAMPAIGN,
    "List the verbs, or explain one.",
    word("verb", Value("VERB", TEXT.read, lambda *_: VERBS), optional=True),
    effect="asks",
    example="help cast",
)
def _help(turn: Turn, args: Args) -> Reply:
    from tui.commands import manual

    return Reply("\n".join(manual.page(args["verb"]) if "verb" in args else manual.contents()))
