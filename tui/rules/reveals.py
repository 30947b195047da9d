"""What waits for the players, what they have been shown, and the names that they hear."""

import re
from collections.abc import Sequence
from itertools import count, product
from string import ascii_uppercase

from tui.copying import replace
from tui.players.reveals import Reveal, Sighting
from tui.rules.campaign import Campaign, derived, next_id
from tui.rules.change import Change, Event, happened, ticked
from tui.rules.records import Caster, Entry
from tui.rules.rulings import rulings
from tui.rules.world import is_pc


class Published(Event, frozen=True):
    reveals: Sequence[Reveal]


class Said(Event, frozen=True):
    text: str


class Reworded(Event, frozen=True):
    reveal: Reveal


class Dropped(Event, frozen=True):
    reveal: Reveal


class StandInGiven(Event, frozen=True):
    entry: Entry


@derived("reveals")
def waiting(campaign: Campaign) -> list[Reveal]:
    return [reveal for reveal in campaign.reveals.values() if not reveal.published]


def queued(campaign: Campaign, text: str, sightings: Sequence[Sighting] = ()) -> Campaign:
    """With what a player character has learnt. A sighting that waits already is not repeated."""
    if sightings and any(reveal.text == text for reveal in waiting(campaign)):
        return campaign
    published = 0
    if rulings(campaign).reveals == "auto":
        campaign = ticked(campaign)
        published = campaign.now.tick
    scene = campaign.now.scene_number
    return campaign.put(Reveal(next_id(campaign.reveals), text, tuple(sightings), published, scene))


def publish(campaign: Campaign) -> Change:
    if reveals := waiting(campaign):
        campaign = ticked(campaign)
    shown = [replace(reveal, published=campaign.now.tick) for reveal in reveals]
    return happened(campaign.put(*shown), Published(shown))


def say(campaign: Campaign, text: str) -> Change:
    campaign = ticked(campaign)
    now = campaign.now
    reveal = Reveal(next_id(campaign.reveals), text, published=now.tick, scene=now.scene_number)
    return happened(campaign.put(reveal), Said(text))


def reword(campaign: Campaign, reveal: Reveal, text: str) -> Change:
    """Its sightings go, as they might tell what the GM took out."""
    if text != reveal.text:
        reveal = replace(reveal, text=text, sightings=())
    return happened(campaign.put(reveal), Reworded(reveal))


def drop(campaign: Campaign, reveal: Reveal) -> Change:
    return happened(campaign.drop(reveal), Dropped(reveal))


def name_to(campaign: Campaign, observer: Caster, entry: Entry) -> str:
    """What an observer calls an entry; empty if they have no name for it yet."""
    entry = campaign.entries[entry.id]
    if entry.called and observer.pc:
        return entry.called
    known = isinstance(entry, Caster) and campaign.pair(observer.id, entry.id).known
    return entry.name if known or is_pc(entry) or not observer.pc else entry.stand_in


def give_stand_ins(campaign: Campaign, observer: Caster, entries: Sequence[Entry]) -> Change:
    """The GM's names may be secrets, so each stranger to the party gets a lasting letter."""
    change = Change(campaign)
    for entry in entries:
        if not name_to(change.campaign, observer, entry):
            stand_in = _unused_stand_in(change.campaign, entry)
            named = replace(change.campaign.entries[entry.id], stand_in=stand_in)
            change = change.put(named).noting(StandInGiven(named))
    return change


def _unused_stand_in(campaign: Campaign, entry: Entry) -> str:
    taken = {other.called or other.stand_in for other in campaign.entries.values()}
    taken |= {seen.label for reveal in campaign.reveals.values() for seen in reveal.sightings}
    noun = "stranger" if isinstance(entry, Caster) else entry.noun
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    return next(name for letter in letters if (name := f"{noun} {letter}") not in taken)


def relabelled(campaign: Campaign, stand_in: str, called: str) -> Campaign:
    """The reveals still waiting take the name that the GM has given in place of a stand-in."""

    def renamed(text: str) -> str:
        return re.sub(rf"\b{re.escape(stand_in)}\b", lambda _: called, text)

    return campaign.put(
        *(
            replace(
                reveal,
                text=renamed(reveal.text),
                sightings=tuple(replace(s, label=renamed(s.label)) for s in reveal.sightings),
            )
            for reveal in waiting(campaign)
            if reveal.sightings
        )
    )
