"""Replies about what waits for the players, what they are shown, and what edits do to that."""

from collections.abc import Iterator, Sequence

from tui.players.reveals import Reveal
from tui.players.wording import hint_words, words
from tui.rules import reveals
from tui.rules.campaign import Campaign
from tui.rules.casebook import history, renaming, retracting, reworking, upkeep
from tui.rules.casebook.books import entry_name, subject_name, waiting
from tui.rules.casebook.names import StandInGiven, first_heard
from tui.rules.casebook.truth import lines_untrue_of
from tui.rules.records import NpcClues
from tui.rules.world import is_pc
from tui.text import count, listed, quoted
from tui.views.casebook_checks import (
    first_heard_words,
    is_behind_an_old_face,
    reveal_line,
    reveal_numbers,
    why_held,
)
from tui.views.reply import Facts, Reply, explains, tells

_MOST_QUOTED = 3


def reveal_rows(
    campaign: Campaign, listed_reveals: Sequence[Reveal]
) -> Iterator[tuple[str, Facts]]:
    """Each as a line and as facts. A name that the players have not heard is pointed out once."""
    pointed_out: set[str] = set()
    for reveal in listed_reveals:
        state = "shown" if reveal.published else "held" if reveal.held else "waiting"
        line = f"{reveal.id} {state}: {reveal_line(campaign, reveal)}"
        names = [] if reveal.published else first_heard(campaign, [reveal])
        if names := [name for name in names if name not in pointed_out]:
            pointed_out.update(names)
            line += f"\n  {first_heard_words(names)}"
        facts = {"id": reveal.id, "text": words(reveal), "published": bool(reveal.published)}
        yield line, {**facts, "held": bool(reveal.held), "new_names": names}


_MOST_HELD = 3  # That `reveal` explains.


@tells
def _stand_in_given(event: StandInGiven, _: Campaign) -> str:
    entry = event.entry
    return f'To the players it is {entry.stand_in}, until: set {quoted(entry.name)} called="…"'


@tells
def _published(event: reveals.Published, campaign: Campaign) -> Reply:
    texts = [words(campaign.reveals.get(reveal.id, reveal)) for reveal in event.reveals]
    held = [why_held(campaign, reveal) for reveal in waiting(campaign)[-_MOST_HELD:]]
    if (older := len(waiting(campaign)) - _MOST_HELD) > 0:
        held.append(f"Also held: {count(older, 'older clue')}. `list waiting` shows them.")
    lines = [f"Showed the players {count(len(texts), 'line')}:", *texts] if texts else []
    lines += filter(None, [first_heard_words(event.first_heard), *held])
    return Reply("\n".join(lines) or "Nothing is waiting to be revealed.", {"revealed": texts})


@tells
def _said(event: reveals.Said, _: Campaign) -> str:
    return f"Showed the players: {event.text}"


@tells
def _reworded(event: reveals.Reworded, _: Campaign) -> str:
    text = f"Reveal {event.reveal.id} now reads: {words(event.reveal)}"
    if event.was_link:
        text += "\nIt no longer joins the two on the board. For both: undo, reveal, and say TEXT"
    return text


@tells
def _dropped(event: reveals.Dropped, campaign: Campaign) -> str:
    return f"Dropped: {reveal_line(campaign, event.reveal)}"


def _names(campaign: Campaign, entries: Sequence[int]) -> str:
    return listed(dict.fromkeys(entry_name(campaign, entry) for entry in entries))


@tells
def _withdrawn(event: reveals.Withdrawn, campaign: Campaign) -> str:
    names = _names(campaign, event.subjects)
    return f"Withdrew what is no longer true of {names}, from {reveal_numbers(event.reveals)}."


@tells
def _kept(event: reveals.Kept, campaign: Campaign) -> str:
    return f"What the players were told of {_names(campaign, event.subjects)} stands."


@explains
def _not_stale(objection: reveals.NotStale, _: Campaign) -> str:
    if not objection.reveal:
        return "No stale clue waits for an answer."
    return f"Nothing in reveal {objection.reveal.id} is stale. `clues` shows what is."


@tells
def _clue_released(event: reworking.ClueReleased, campaign: Campaign) -> Reply:
    reveal = event.reveal
    observer = entry_name(campaign, reveal.observer.entry)
    subjects = _names(campaign, [clue.subject.entry for clue in reveal.clues])
    text = f"That gives {observer} the clue on {subjects}."
    if not isinstance(reveal, NpcClues):
        return Reply(text, aloud=words(campaign.reveals[reveal.id]))
    hints = (f"Its master's is {hint_words(clue.master)}." for clue in reveal.clues if clue.master)
    return Reply(" ".join([text, *hints]))


@tells
def _clues_reworked(event: reworking.CluesReworked, campaign: Campaign) -> str:
    lines = []
    for old in event.reveals[:_MOST_QUOTED]:
        subjects = _names(campaign, [clue.subject.entry for clue in old.clues])
        line = reveal_line(campaign, campaign.reveals[old.id])
        lines.append(f"The waiting clue on {subjects or 'it'} (reveal {old.id}) is now: {line}")
    if others := [str(reveal.id) for reveal in event.reveals[_MOST_QUOTED:]]:
        lines.append(f"Also worked out again: reveal {listed(others)}.")
    return "\n".join(lines)


@tells
def _clue_voided(event: reworking.ClueVoided, campaign: Campaign) -> str:
    subject = _names(campaign, [clue.subject.entry for clue in event.reveal.clues])
    return f"The waiting clue on {subject} is dropped, as a bystander has no signature."


@tells
def _clues_outdated(event: upkeep.CluesOutdated, campaign: Campaign) -> str:
    """The fix comes early, as a long reply is cut short."""
    first, *others = (
        f"{subject_name(campaign, s)} ({reveal_numbers(lines_untrue_of(campaign, s.key))})"
        for s, _ in event.subjects
    )
    number = event.subjects[0][1].reveal.id
    ways = f"drop {number} stale withdraws it, keep {number} lets it stand"
    subject = event.subjects[0][0]
    if is_behind_an_old_face(campaign, subject):
        said = [f"The clue on {first}, as {subject.name}, is now stale: {ways}."]
    else:
        said = [f"The clue on {first} is now stale: {ways}, or observe it again."]
    if others:
        said.append(f"Also stale: {listed(others)}.")
    if event.comparing:
        said.append(f"So are the comparisons in {reveal_numbers(event.comparing)}.")
    return " ".join(said)


@tells
def _waiting_renamed(event: renaming.WaitingRenamed, _: Campaign) -> str:
    return (
        f"In {reveal_numbers(event.reveals)}, still waiting, {event.was} is now {event.now}. "
        "If this is a new disguise: undo, and reveal first."
    )


@tells
def _retracted(event: retracting.Retracted, _: Campaign) -> str:
    return f"What rested on the old clue is taken out of {reveal_numbers(event.reveals)}."


@tells
def _outgrown(event: history.Outgrown, _: Campaign) -> str:
    return (
        f"What the players learnt in {reveal_numbers(event.reveals)} was of "
        f"{event.caster.name}'s old strength, and stands as history. "
        f"If that was a mistake: drop {event.reveals[0]}"
    )


@tells
def _copy_renumbered(event: renaming.CopyRenumbered, _: Campaign) -> str:
    return f"In what waits, {event.was} is now {event.now}."


@tells
def _no_longer_known(event: renaming.NoLongerKnown, _: Campaign) -> str:
    name = quoted(event.caster.name)
    return (
        "The party will not know the new signature for their old companion's. "
        f"If they should: set {name} pc, and then set {name} npc"
    )


@tells
def _link_queued(event: renaming.LinkQueued, campaign: Campaign) -> str:
    if not ((reveal := campaign.reveals.get(event.reveal)) and reveal.link):
        return ""
    keeps_name = reveal.link.unmasks and is_pc(campaign.entries[reveal.link.entry])
    aim = "the old name" if keeps_name else "them two"
    text = f'Waiting for the players: "{words(reveal)}" To keep {aim}: drop {reveal.id}'
    if event.is_gms_name:
        name, was = quoted(campaign.name(reveal.link.entry)), quoted(reveal.link.was)
        text += f"\nIf the new name is only for you: set {name} called={was}"
    return text
