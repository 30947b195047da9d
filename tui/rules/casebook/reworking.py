"""Working out again the clues that wait, once an edit or an answered tie has changed them."""

from collections.abc import Collection, Sequence

from tui.copying import replace
from tui.players.reveals import Clue, Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import held
from tui.rules.casebook.corrections import searches_gone_wrong
from tui.rules.casebook.names import waiting_on
from tui.rules.casebook.observing import Aspect, aspects_earned, look_at, marks_read
from tui.rules.casebook.truth import (
    holds,
    signature_holds,
)
from tui.rules.change import Change, Event, happened
from tui.rules.dice import Dice
from tui.rules.durations import date_of
from tui.rules.ledger.lineage import owner_of
from tui.rules.ledger.materials import history, notation
from tui.rules.records import Item, Signed, Trace
from tui.rules.world import is_bystander, is_pc

_ALL_ASPECTS: Sequence[Aspect] = ("magic", "theme", "signature", "master")


class ClueReleased(Event, frozen=True):
    """The tie that held it has been answered."""

    reveal: Reveal


class ClueVoided(Event, frozen=True):
    """It waited, and its subject now has no signature."""

    reveal: Reveal


class CluesReworked(Event, frozen=True):
    reveals: Sequence[Reveal]


def reworked(before: Campaign, campaign: Campaign, dice: Dice, edited: Collection[int]) -> Change:
    """Observe again whatever waits on those entries and is untrue, and release what can be."""
    change, again = Change(campaign), []
    doubtful = waiting_on(campaign, edited)
    for old in (*doubtful, *held(campaign)):
        if any(is_bystander(campaign.entries.get(clue.subject.entry)) for clue in old.clues):
            change = change.then(happened(change.campaign.drop(old), ClueVoided(old)))
            continue
        campaign, reveal = _observed_again(before, change.campaign, dice, old)
        change = Change(campaign.put(reveal) if reveal != old else campaign, change.events)
        if old.held and not reveal.held:
            change = change.noting(ClueReleased(reveal))
        elif reveal != old and not old.held:
            again.append(reveal)
    return change.noting(CluesReworked(again)) if again else change


def searched_again(before: Campaign, campaign: Campaign, dice: Dice) -> Change:
    """The searches that wait lose a trace that was put elsewhere, or gain it."""
    again: dict[int, Reveal] = {}
    for trace, searches in searches_gone_wrong(before, campaign):
        for reveal in (again.get(each.id, each) for each in searches if not each.published):
            clues = tuple(clue for clue in reveal.clues if clue.subject.entry != trace.id)
            tied = tuple(key for key in reveal.held if key != trace.id)
            is_there = reveal.place and reveal.place.entry == trace.at
            if is_there and not is_pc(owner_of(campaign, trace)):
                trace = campaign.get(trace.id, Trace)  # An earlier look may have rolled for it.
                aspects = aspects_earned(campaign, reveal.level, trace)
                look = look_at(campaign, dice, trace, aspects, reveal.die, may_use_typed=False)
                campaign, clues = look.campaign, (*clues, look.clue)
                tied += (trace.id,) * look.held
            if clues != reveal.clues:
                again[reveal.id] = replace(reveal, clues=clues, held=tied)
    change = Change(campaign.put(*again.values()))
    return change.noting(CluesReworked([*again.values()])) if again else change


def _observed_again(
    before: Campaign, campaign: Campaign, dice: Dice, reveal: Reveal
) -> tuple[Campaign, Reveal]:
    marks = [clue for clue in reveal.clues if clue.kind == "mark"]
    item = campaign.entries.get(reveal.item.entry) if reveal.item else None
    if isinstance(item, Item) and _marks_edited(before, campaign, item, marks):
        marks, reveal = _read_again(before, campaign, item, reveal, marks)
    clues, still_held = marks, []
    for clue in (clue for clue in reveal.clues if clue.kind != "mark"):
        target, is_true = (
            campaign.entries.get(clue.subject.entry),
            holds(campaign, clue, reveal.die),
        )
        if isinstance(target, Signed) and (not is_true or target.id in reveal.held):
            aspects = _ALL_ASPECTS if is_true else aspects_earned(campaign, reveal.level, target)
            look = look_at(campaign, dice, target, aspects, reveal.die, clue.spell, False)
            campaign, clue = look.campaign, replace(look.clue, subject=clue.subject)
            still_held += [target.id] * look.held
        clues.append(clue)
    return campaign, replace(reveal, clues=tuple(clues), held=tuple(still_held))


def _read_again(
    before: Campaign, campaign: Campaign, item: Item, reveal: Reveal, marks: list[Clue]
) -> tuple[list[Clue], Reveal]:
    """An earlier day's reading must not tell of the marks that the item has taken since."""
    fresh, today = marks_read(campaign, item, reveal.level), date_of(campaign, campaign.now.clock)
    if [(c.signature, c.rank) for c in fresh] == [(c.signature, c.rank) for c in marks]:
        return marks, reveal
    if reveal.date != today:
        true = [clue for clue in marks if signature_holds(campaign, clue)]
        if true == marks:
            return marks, reveal
        corrected = [clue for clue in fresh if not signature_holds(before, clue)]
        if true or corrected:  # How strong each was on that day can no longer be told.
            return [replace(clue, rank=0) for clue in (*true, *corrected)], reveal
    return fresh, replace(reveal, date=today)


def _marks_edited(before: Campaign, campaign: Campaign, item: Item, marks: list[Clue]) -> bool:
    """Time that passes is no edit: a reading keeps its date."""
    if not all(signature_holds(campaign, mark) for mark in marks):
        return True
    keys = {item.id, *(mark.subject.entry for mark in marks)}
    return before.now.clock == campaign.now.clock and any(
        notation(history(before, old)) != notation(history(campaign, new))
        for old, new in ((before.entries.get(key), campaign.entries.get(key)) for key in keys)
        if isinstance(old, Item) and isinstance(new, Item)
    )
