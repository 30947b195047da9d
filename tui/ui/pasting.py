"""Pasted text: part of a line, a block of lines, or a table to import."""

from functools import partial
from typing import TYPE_CHECKING

from tui.commands.declare import VERBS
from tui.commands.parse import is_blank
from tui.commands.verbs.files import PASTED
from tui.errors import Refusal
from tui.exchange.table import find_header
from tui.text import count, fold
from tui.ui.command_line import CommandLine
from tui.views.reply import Reply

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor


def take_paste(app: "Spellspoor", text: str) -> None:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if app.modes[-1].paste(text):
        return
    top = app.modes[-1]
    typed = top.editor if isinstance(top, CommandLine) else None
    text = typed.before + text + typed.after if typed else text
    lines = [line for line in text.split("\n") if not is_blank(line)]
    if typed:
        typed.before = typed.after = ""
    if "\n" not in text:
        app.offer(text, keeps_keys=True)
    elif lines and fold(lines[0].split()[0]) not in VERBS and find_header(text):
        app.run_line(f"import {PASTED}", pasted=text)
    elif lines:
        _run_block(app, lines)


def _run_block(app: "Spellspoor", lines: list[str]) -> None:
    """It stops at a refused line, which is left on the command line to be mended."""
    replies: list[Reply] = []
    for line in lines:
        try:
            replies.append(app.session.run(line))
        except Refusal as refusal:
            mending, rest = app.offer(line, keeps_keys=True), lines[len(replies) + 1 :]
            mending.refused, mending.then = True, partial(_run_block, app, rest) if rest else None
            ran = f"Ran {count(len(replies), 'line')}."
            if rest:
                ran += f" Enter runs this one and {len(rest):,} more; Escape drops them."
            app.say(f"{refusal}\n{ran}", "error")
            return
        app.remember(line)
    said = "\n".join(reply.in_full for reply in replies if reply.text)
    app.say(f"Ran {count(len(replies), 'line')}.\n{said}")
