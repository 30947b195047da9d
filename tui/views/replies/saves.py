"""Replies about undo and checkpoints."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict

from tui.copying import replace
from tui.text import count
from tui.views.reply import Reply


def stepped(back: bool, times: int, line: str, amends: bool) -> Reply:
    """`line` is that of the last step taken."""
    line = f"amending {line}" if amends else line
    steps = line if times == 1 else f"{count(times, 'step')}, as far as {line}"
    return Reply(f"{'Undid' if back else 'Redid'}: {steps}")


def amended(reply: Reply) -> Reply:
    return replace(reply, text=f"Amended. {reply.text}")


def past_redoing(reply: Reply, steps: int) -> Reply:
    said = f"The {steps} steps that you undid are past redoing. To have them back: load undone"
    return replace(reply, text=f"{reply.text}\n{said}".lstrip())


def saved(name: str, replaced: str = "") -> Reply:
    kept = f" The one it replaces is now {replaced}." if replaced else ""
    return Reply(f"Saved checkpoint {name}.{kept}")


def loaded(name: str, replaced: str, held_back: int) -> Reply:
    waiting = f" {count(held_back, 'reveal')} that it had shown now must wait." if held_back else ""
    return Reply(f"Loaded {name}.{waiting} To take that back: undo, or load {replaced}")


def checkpoint_list(summaries: Iterable[Struct]) -> Reply:
    from tui.views.replies.lists import list_reply  # Every start imports this module.

    return list_reply("checkpoints", ((str(s), asdict(s) | {"text": str(s)}) for s in summaries))
