"""Verbs for any entry: set, show, list and remove."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.editing import edit, settable
from tui.commands.names import OneEntry, named
from tui.commands.requests import ListCheckpoints
from tui.commands.signature import Given, Param
from tui.commands.values import first_given
from tui.copying import replace
from tui.errors import Refusal
from tui.rules import removal
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.entries import EntryStored, MembersEdited
from tui.rules.records import Entry, Group
from tui.views.replies.entries import all_about
from tui.views.replies.lists import Listed, list_reply, rows_of
from tui.views.reply import Reply

WholeName = Annotated[Entry, named("entry", Entry, whole=True)]
EntryOrSeveral = Annotated[Entry, named("entry", Entry, Group)]


def _options(campaign: Campaign, given: Given) -> Sequence[Param]:
    """For a group, the options that all of its members have."""
    if not (entry := first_given(given, Entry)):
        return ()
    members = entry.members if isinstance(entry, Group) else ()
    kinds: list[type[Entry]] = [type(campaign.entries[member]) for member in members] or [
        type(entry)
    ]
    first, *others = map(settable, dict.fromkeys(kinds))
    shared = [{param.name for param in params} for params in others]
    return [param for param in first if all(param.name in names for names in shared)]


@verb(Topic.WORLD, example="set Rake runes=2", more=_options)
def set_(game: Game, entry: EntryOrSeveral, **options: object) -> Change:
    """Change an entry, with any option or flag of the verb that made it. `none` clears a value,
    and +3 or -3 changes a number by that much.
    """
    if not options:
        usage = " ".join(param.usage for param in _options(game.campaign, {"entry": entry}))
        raise Refusal(f"Say what to change in {entry.name}: {usage}")
    if not isinstance(entry, Group):
        return edit(game, entry, options)
    own = {p.field: options.pop(p.field) for p in settable(Group) if p.field in options}
    if own and not entry.id:
        raise Refusal(f"'{entry.name}' stands for several. Give each its name or notes alone.")
    change = edit(game, entry, own) if entry.id else Change(game.campaign)
    for member in entry.members if options else ():
        edited = edit(
            replace(game, campaign=change.campaign), change.campaign.entries[member], options
        )
        change = change.then(edited.without(EntryStored))
    return change.noting(MembersEdited(len(entry.members))) if options else change


@verb(
    Topic.WORLD,
    example="show Koli",
    keys=[Key("enter", "show {name}", "show", "Ledger")],
    effect=Effect.ASKS,
)
def show(game: Game, entry: OneEntry) -> Reply:
    """All about one entry, with its matches in the ledger."""
    return all_about(game.campaign, entry)


@verb(
    Topic.WORLD,
    example="list spells",
    keys=[Key("P", "list waiting", "review")],
    effect=Effect.ASKS,
)
def list_(game: Game, kind: Listed | Literal["checkpoints"] = "casters") -> Reply | ListCheckpoints:
    """List casters (the default), spells, items, sources, traces, places, regions, groups,
    distances, reveals, those waiting, stale clues, or checkpoints.
    """
    if kind == "checkpoints":
        return ListCheckpoints()
    return list_reply(kind, rows_of(game.campaign, kind))


@verb(
    Topic.WORLD, example="remove Thug", keys=[Key("x", "remove {name}|", "remove", "Roster Ledger")]
)
def remove(game: Game, entry: WholeName) -> Change:
    """Take an entry out, by its whole name. Its traces and marks stay."""
    return removal.remove(game.campaign, entry)
