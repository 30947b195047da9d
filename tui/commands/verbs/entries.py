"""Verbs for any entry: set, show, list and remove."""

from collections.abc import Sequence

from tui.commands.declare import WORLD, Args, Key, Param, verb, word
from tui.commands.editing import EDITORS, edit, shown
from tui.commands.names import ENTRY, named
from tui.commands.turn import Reply, Turn
from tui.commands.values import one_of
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Trace
from tui.rules.removal import without
from tui.rules.world import every
from tui.text import count, listed
from tui.views import entries as words
from tui.views.facts import facts
from tui.views.matches import matches
from tui.views.spell_words import spell_facts, spell_summary

_KINDS: dict[str, type[Entry]] = {
    f"{kind.__name__.lower()}s": kind
    for kind in (Caster, Item, Source, Trace, Place, Region, Group)
}
_GROUPS_OWN = {"entry", "name", "notes"}


def _settable(campaign: Campaign, args: Args) -> Sequence[Param]:
    if not (entry := args.get("entry")):
        return ()
    if isinstance(entry, Group) and len({type(campaign.entries[m]) for m in entry.members}) == 1:
        entry = campaign.entries[entry.members[0]]
    return EDITORS[type(entry)].params


@verb(
    "set",
    WORLD,
    "Change an entry, with any option or flag of the verb that made it. `none` clears a value.",
    word("entry", ENTRY),
    more=_settable,
    example="set Rake runes=2",
)
def _set(turn: Turn, args: Args) -> Reply:
    entry = args["entry"]
    if len(args) == 1:
        options = " ".join(param.usage for param in _settable(turn.campaign, args))
        raise Refusal(f"Say what to change in {entry.name}: {options}")
    if isinstance(entry, Group) and (theirs := {k: args[k] for k in args.keys() - _GROUPS_OWN}):
        for member in entry.members:
            edit(turn, turn.campaign.entries[member], theirs)
        turn.remarks.append(f"Changed {count(len(entry.members), 'member')}.")
    edit(turn, entry, args)
    return shown(turn, entry.id)


@verb(
    "show",
    WORLD,
    "All about one entry, with its matches in the ledger.",
    word("entry", ENTRY),
    effect="asks",
    example="show Koli",
    keys=[Key("enter", "show {name}", "show", "Ledger")],
)
def _show(turn: Turn, args: Args) -> Reply:
    campaign, entry = turn.campaign, args["entry"]
    lines = [words.summary(campaign, entry), *words.particulars(campaign, entry)]
    text = "\n".join(lines + matches(campaign, entry))
    return Reply(text, facts(campaign, entry), about=entry.id)


@verb(
    "list",
    WORLD,
    "List casters (the default), spells, items, sources, traces, places, regions, groups, "
    "distances, reveals or checkpoints.",
    word("kind", one_of(*_KINDS, "spells", "distances", "reveals", "checkpoints"), optional=True),
    effect="asks",
    example="list spells",
)
def _list(turn: Turn, args: Args) -> Reply:
    campaign, kind = turn.campaign, args.get("kind", "casters")
    rows: list[tuple[str, Args]]
    match kind:
        case "spells":
            running = campaign.spells.values()
            rows = [(spell_summary(campaign, s), spell_facts(campaign, s)) for s in running]
        case "distances":
            texts = (words.distance_summary(campaign, d) for d in campaign.distances.values())
            rows = [(text, {"text": text}) for text in texts]
        case "reveals":
            rows = [
                (
                    f"{r.id} {'shown' if r.published else 'waiting'}: {r.text}",
                    {"id": r.id, "text": r.text, "published": bool(r.published)},
                )
                for r in campaign.reveals.values()
            ]
        case "checkpoints":
            rows = [(row["text"], row) for row in turn.desk.checkpoint_facts()]
        case _:
            entries = every(campaign, _KINDS[kind])
            rows = [(words.summary(campaign, e), facts(campaign, e)) for e in entries]
    text = "\n".join(line for line, _ in rows) or f"There are no {kind}."
    return Reply(text, {"rows": [row for _, row in rows]})


@verb(
    "remove",
    WORLD,
    "Take an entry out, by its whole name. Its traces and marks stay.",
    word("entry", named("entry", Entry, whole=True)),
    example="remove Thug",
    keys=[Key("x", "remove {name}|", "remove", "Roster Ledger")],
)
def _remove(turn: Turn, args: Args) -> Reply:
    before, entry = turn.campaign, args["entry"]
    turn.campaign = without(before, entry)
    turn.may_roll_masters = False  # Twins who lose their master become a question instead.
    ended = [s.name for s in before.spells.values() if s.id not in turn.campaign.spells]
    return Reply(f"Removed {entry.name}." + (f" That ends {listed(ended)}." if ended else ""))
