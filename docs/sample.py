"""A save made from a file of lines."""

from pathlib import Path

from tui.commands.parse import is_blank
from tui.session import Session


def played(lines: Path, save: Path) -> Session:
    session = Session(save, seed=1)
    for line in lines.read_text(encoding="utf-8").splitlines():
        if not is_blank(line):
            session.run(line)
    # A sample starts with nothing to undo, so a stray `u` cannot take the scene apart.
    with session.save.writing():
        session.save.commit(session.campaign, {}, dict.fromkeys(session.save.journal))
    return session
