"""Undo and redo. A step holds the documents from its other side, so no dice are replayed."""

from functools import cache
from types import GenericAlias
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, fields

from tui import limits
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import TABLES, Campaign, Changes, next_id, reverse
from tui.rules.dice import Roll
from tui.store import integrity


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    line: str
    swap: Raw  # The documents as they were before it; once it is undone, as they were after.
    dice: tuple[Roll, ...] = ()
    amends: bool = False
    undone: bool = False


Journal = dict[int, Step]
StepChanges = dict[int, Step | None]


def recorded(
    journal: Journal, old: Campaign, changes: Changes, line: str, dice: list[Roll], amends: bool
) -> StepChanges:
    """A new step. It ends any chance to redo, and the oldest steps make room for it."""
    step = Step(next_id(journal), line, _encoded(reverse(old, changes)), tuple(dice), amends)
    outcome: StepChanges = {}
    kept, size = 1, len(step.swap)
    for earlier in reversed(journal.values()):
        if not earlier.undone:
            kept, size = kept + 1, size + len(earlier.swap)
        if earlier.undone or kept > limits.UNDO_STEPS or size > limits.UNDO_BYTES:
            outcome[earlier.id] = None
    return outcome | {step.id: step}


def stepped(journal: Journal, campaign: Campaign, back: bool) -> tuple[Campaign, Step]:
    """The campaign one step back or forward, and that step as it then stands."""
    steps = reversed(journal.values()) if back else iter(journal.values())
    step = next((step for step in steps if step.undone != back), None)
    if step is None:
        raise Refusal(f"There is nothing to {'undo' if back else 'redo'}.")
    changes, other_side = _swapped(campaign, step)
    return other_side, replace(step, swap=_encoded(reverse(campaign, changes)), undone=back)


def before_last_command(journal: Journal, campaign: Campaign) -> tuple[Campaign, Step]:
    """The campaign before the last command and any amendments of it, and the newest of those."""
    done = [step for step in reversed(journal.values()) if not step.undone]
    for step in done:
        campaign = _swapped(campaign, step)[1]
        if not step.amends:
            return campaign, done[0]
    raise Refusal("There is no command to amend.")


def _encoded(changes: Changes) -> Raw:
    return Raw(msgspec.json.encode(changes))


@cache
def _swap_type() -> Any:
    record_of: Any = {field.name: get_args(field.type)[1] for field in fields(Campaign)}
    tables: Any = [(name, GenericAlias(dict, (int, record_of[name] | None)), {}) for name in TABLES]
    return msgspec.defstruct("Swap", tables, forbid_unknown_fields=True)


def _swapped(campaign: Campaign, step: Step) -> tuple[Changes, Campaign]:
    try:
        tables = asdict(msgspec.json.decode(step.swap, type=_swap_type()))
        changes = {name: records for name, records in tables.items() if records}
        for name, records in changes.items():
            integrity.check_ids(name, {key: record for key, record in records.items() if record})
        other_side = campaign.changed(changes)
        integrity.check(other_side)
    except (Refusal, msgspec.MsgspecError, UnicodeError) as fault:
        raise Refusal(f"An edit to the save file stands in the way of that: {fault}") from None
    return changes, other_side
