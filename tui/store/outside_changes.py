"""Keeping what an editor, a sync client or git has replaced."""

from tui.rules.log import whole_log
from tui.store.checkpoints import Checkpoints
from tui.store.format import Contents
from tui.text import clipped, count


def keep_replaced(checkpoints: Checkpoints, old: Contents, new: Contents) -> str:
    """Gives what the GM must be told, if the change took back commands."""
    lost = _commands_lost(old, new)
    if not lost and new.header.revision >= old.header.revision:
        checkpoints.keep("before-edit", old.pieces)
        return ""
    name = checkpoints.keep("taken-back", old.pieces)
    what = f"{count(len(lost), 'command')}, ending with: {clipped(lost[-1])}" if lost else "play"
    return (
        f"The save was changed from outside, which took back {what}. "
        f"Nothing is lost. To go back to how it was: load {name}"
    )


def _commands_lost(old: Contents, new: Contents) -> list[str]:
    shared = [v for v in old.campaign.old_log.values() if new.campaign.old_log.get(v.id) == v]
    kept = {line.id: line for line in whole_log(new.campaign.drop(*shared))}
    return [
        was.line
        for was in whole_log(old.campaign.drop(*shared))
        if (now := kept.get(was.id)) is None or (now.line, now.dice) != (was.line, was.dice)
    ]
