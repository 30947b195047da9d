"""`spellspoor do`: lines in, replies out, and no screen."""

import json
import sys
from collections.abc import Iterable

from tui.commands.parse import is_blank
from tui.errors import Refusal
from tui.session import Session
from tui.terminal import displayable
from tui.text import printable
from tui.views.reply import Reply


def run_lines(session: Session, lines: Iterable[str], as_json: bool, keep_going: bool) -> int:
    """Each answer is printed once its line is saved, and never while the lock is held."""
    status = 0
    _pass_on_notice(session)
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        try:
            reply = session.run(line)
        except Refusal as refusal:
            report(str(refusal) if as_json else f"Line {number}: {refusal}", as_json)
            status = 1
            if not keep_going:
                break
        else:
            print(_json(reply) if as_json else displayable(reply.in_full), flush=True)
        finally:
            _pass_on_notice(session)
    return status


def _pass_on_notice(session: Session) -> None:
    if session.notice:
        print(displayable(session.notice), file=sys.stderr, flush=True)
        session.notice = ""


def report(error: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"ok": False, "error": printable(error)}), flush=True)
    else:
        print(displayable(error), file=sys.stderr, flush=True)


def _json(reply: Reply) -> str:
    aloud = {"aloud": printable(reply.aloud)} if reply.aloud else {}
    return json.dumps({"ok": True, "text": printable(reply.in_full), **reply.facts, **aloud})
