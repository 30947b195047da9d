"""What the GM does with reveals: queueing, publishing, rewording, dropping and keeping them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap

from tui.copying import replace
from tui.players.casebook import SubjectKey
from tui.players.reveals import Clue, Link, Mention, Reveal
from tui.players.wording import words
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import party_casebook, published_casebook, ready
from tui.rules.casebook.names import (
    Naming,
    Telling,
    first_heard,
    mentions,
    under_an_old_name,
)
from tui.rules.casebook.retracting import compared_with
from tui.rules.casebook.reworking import reworked
from tui.rules.casebook.telling import new_reveal
from tui.rules.casebook.truth import lines_untrue_of, stale, unanswered, untrue_sightings
from tui.rules.casebook.upkeep import kept_up, shown
from tui.rules.change import Change, Disallowed, Event, Objection, happened, ticked
from tui.rules.dice import Dice
from tui.rules.records import Entry
from tui.rules.sensings import Sensing


class Published(Event, frozen=True):
    reveals: Sequence[Reveal]
    first_heard: Sequence[str]


class Said(Event, frozen=True):
    text: str


class Reworded(Event, frozen=True):
    reveal: Reveal
    was_link: bool = False  # And now joins nothing on the board.


class PassagesReworded(Event, frozen=True):
    reveals: Sequence[int]


class PassagesOutdated(Event, frozen=True):
    """They are published, and so stay as they were told."""

    as_corrected: Mapping[int, str]  # By number.


class Dropped(Event, frozen=True):
    reveal: Reveal


class Withdrawn(Event, frozen=True):
    subjects: Sequence[int]
    reveals: Sequence[int]


class Kept(Event, frozen=True):
    subjects: Sequence[int]


class NotStale(Objection, frozen=True):
    reveal: Reveal | None


def queue(before: Campaign, dice: Dice, passages: Iterable[Telling]) -> Change:
    """With what the player characters have sensed, and all that follows from its names."""
    change = Change(before)
    for passage in passages:
        naming = Naming(change.campaign)
        text, slots = naming.filled(passage.words)
        reveal = replace(new_reveal(change.campaign, text), slots=slots)
        change = change.then(naming.change()).put(reveal, _sensing(reveal.id, passage))
    if change.campaign is before:
        return change
    return change.then(kept_up(before, change.campaign, dice))


def requeue(campaign: Campaign, passages: Mapping[int, Telling]) -> Change:
    """Put these in the place of the passages with those numbers, where they still wait."""
    naming, reworded, outdated = Naming(campaign), [], {}
    for number, passage in passages.items():
        reveal = campaign.reveals[number]
        # A name may have changed since, and must not be tied to the one that was told.
        text, slots = naming.filled(passage.words, reveal.slots)
        if text != reveal.text and reveal.published:
            outdated[number] = text
        elif text != reveal.text:
            reworded.append(replace(reveal, text=text, slots=slots))
    change = naming.change().put(*reworded, *starmap(_sensing, passages.items()))
    if reworded:
        change = change.noting(PassagesReworded([reveal.id for reveal in reworded]))
    return change.noting(PassagesOutdated(outdated)) if outdated else change


def _sensing(number: int, passage: Telling) -> Sensing:
    return Sensing(number, passage.observer, passage.successes)


def _without_sensing(campaign: Campaign, reveal: Reveal) -> Campaign:
    sensing = campaign.sensings.get(reveal.id)
    return campaign.drop(sensing) if sensing else campaign


def publish(campaign: Campaign, dice: Dice) -> Change:
    """Each is checked once more, as the save may have been edited by hand, or loaded."""
    change = reworked(campaign, campaign, dice, campaign.entries)
    reveals, before = ready(change.campaign), change.campaign
    if reveals:
        change = change.then(shown(before, reveals))
    told = [now for each in reveals if (now := change.campaign.reveals.get(each.id))]
    return change.headed_by(Published(told, first_heard(before, told)))


def say(campaign: Campaign, text: str) -> Change:
    campaign = ticked(campaign)
    reveal = replace(new_reveal(campaign, text), published=campaign.now.tick)
    return happened(campaign.put(reveal), Said(text))


def reword(campaign: Campaign, reveal: Reveal, text: str) -> Change:
    """All else in it goes, as it might tell what the GM took out."""
    if text == words(reveal):
        return happened(campaign, Reworded(reveal))
    reworded = Reveal(reveal.id, text, reveal.published, reveal.scene, reveal.date)
    return happened(
        _without_sensing(campaign, reveal).put(reworded),
        Reworded(reworded, was_link=bool(reveal.link)),
    )


def drop(campaign: Campaign, reveal: Reveal) -> Change:
    """A letter that only this reveal used is free again, so that no gap betrays it."""
    campaign = _without_sensing(campaign, reveal).drop(reveal)
    if reveal.link and not reveal.published:
        campaign = campaign.put(*_kept_two(campaign, reveal.id, reveal.link))
    if not reveal.published:
        for slot in (
            slot for slot in reveal.slots if slot.identity and slot.entry not in campaign.entries
        ):
            campaign = _unnamed_again(campaign, Mention(slot.entry, slot.name))
        book = party_casebook(campaign)
        unheard = (m for m in mentions(reveal) if m.name and not book.has_heard(m))
        entries = ((campaign.entries.get(mention.entry), mention.name) for mention in unheard)
        freed = [replace(e, stand_in="") for e, name in entries if e and e.stand_in == name]
        campaign = campaign.put(*freed)
    return happened(campaign, Dropped(reveal))


def _unnamed_again(campaign: Campaign, removed: Mention) -> Campaign:
    """The name of one who has been removed is kept as words, so it must go with its roll."""
    is_earned = removed.entry in party_casebook(campaign).introduced
    if is_earned or published_casebook(campaign).has_heard(removed):
        return campaign
    links = {r: r.link.was for r in ready(campaign) if r.link and removed in mentions(r)}
    name = next(iter(links.values()), "") or Naming(campaign).stand_in("stranger")
    return campaign.drop(*links).put(*under_an_old_name(campaign, replace(removed, name=name)))


def _kept_two(campaign: Campaign, number: int, link: Link) -> Iterator[Reveal | Entry]:
    """What was learnt before a change of name would give it away, if it were told under the new."""
    if link.unmasks and (entry := campaign.entries.get(link.entry)):
        yield replace(entry, called=link.was)
        return
    earlier = under_an_old_name(campaign, Mention(link.entry, link.was))
    yield from (reveal for reveal in earlier if reveal.id < number)


def withdraw_stale(campaign: Campaign, reveal: Reveal) -> Change:
    """Take back every untrue clue on the reveal's stale subjects, or on those it compares with.

    The comparisons that rest on those clues then go too, in the upkeep that follows every line.
    """
    subjects, book = _stale_in(campaign, reveal), published_casebook(campaign)
    untrue: dict[int, list[Clue]] = {}
    for seen in (s for key in subjects for s in untrue_sightings(campaign, book.subjects[key])):
        untrue.setdefault(seen.reveal.id, []).append(seen.clue)
    for number, clues in untrue.items():
        told = campaign.reveals[number]
        rest = _without(told, clues)
        # What an older version told is one sentence.
        campaign = campaign.put(rest) if rest.clues and not told.text else campaign.drop(told)
    return happened(campaign, Withdrawn([entry for entry, _, _ in subjects], sorted(untrue)))


def _without(reveal: Reveal, untrue: Sequence[Clue]) -> Reveal:
    """The marks that are left in an item are no longer counted or ranked."""
    items = {clue.subject for clue in untrue if clue.kind == "mark"}
    kept = (clue for clue in reveal.clues if clue not in untrue)
    rest = tuple(replace(clue, rank=0) if clue.subject in items else clue for clue in kept)
    if items and not any(clue.kind == "mark" and not clue.gone for clue in rest):
        reveal = replace(reveal, study="identify")  # As a reading, it would tell of no mark.
    return replace(reveal, clues=rest)


def keep(campaign: Campaign, reveal: Reveal | None) -> Change:
    """Let the reveal's stale subjects, or all, stand as they were told."""
    subjects, untrue = _stale_in(campaign, reveal), stale(campaign)
    for sighting in (each for key in subjects for each in untrue[key]):
        told = campaign.reveals[sighting.reveal.id]
        clues = (replace(c, kept=True) if c == sighting.clue else c for c in told.clues)
        campaign = campaign.put(replace(told, clues=tuple(clues)))
    return happened(campaign, Kept([entry for entry, _, _ in subjects]))


def _stale_in(campaign: Campaign, reveal: Reveal | None) -> list[SubjectKey]:
    if reveal:
        untrue = stale(campaign)
        keys = [key for key in untrue if reveal.id in lines_untrue_of(campaign, key)]
        keys = keys or [key for key in untrue if reveal.id in compared_with(campaign, [key])]
    else:
        keys = list(unanswered(campaign))
    if not keys:
        raise Disallowed(NotStale(reveal))
    return keys
