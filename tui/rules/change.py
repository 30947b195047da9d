"""What every rule gives back: the new campaign and the events, or an objection."""

from typing import TypeVar

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign, Stored

V = TypeVar("V", bound="Event")


class Event(Struct, frozen=True):
    """Something that a rule did. `views/replies` has the words for each kind."""


class Objection(Struct, frozen=True):
    """A reason why the rules do not allow something. `views/replies` words these too."""


class Inapplicable(Objection, frozen=True):
    """An objection to one member of a group, which need not stop the line for the others."""


class Disallowed(Exception):
    """Raised by a rule that will not do what it was asked."""

    def __init__(self, objection: Objection) -> None:
        self.objection = objection


class Change(Struct, frozen=True):
    """A campaign after a rule, with the events that tell how. The main event comes first."""

    campaign: Campaign
    events: tuple[Event, ...] = ()

    def put(self, *records: Stored) -> "Change":
        return Change(self.campaign.put(*records), self.events)

    def noting(self, *events: Event) -> "Change":
        return Change(self.campaign, self.events + events)

    def headed_by(self, event: Event) -> "Change":
        return Change(self.campaign, (event, *self.events))

    def then(self, later: "Change") -> "Change":
        """`later` is a rule's change to this change's campaign."""
        return Change(later.campaign, self.events + later.events)

    def without(self, kind: type[Event]) -> "Change":
        return Change(self.campaign, tuple(e for e in self.events if not isinstance(e, kind)))

    def events_of(self, kind: type[V]) -> list[V]:
        return [event for event in self.events if isinstance(event, kind)]


def happened(campaign: Campaign, *events: Event) -> Change:
    return Change(campaign, events)


def ticked(campaign: Campaign) -> Campaign:
    """One tick on, so that what is done next counts as later than all before it."""
    return campaign.put(replace(campaign.now, tick=campaign.now.tick + 1))
