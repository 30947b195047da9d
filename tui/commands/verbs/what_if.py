"""Questions about chances. None changes anything."""

from __future__ import annotations

from msgspec import UNSET

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.names import EachCaster, EachTarget, OnePlace
from tui.commands.values import Obstructed, PlusOrMinus, Rank
from tui.commands.verbs.travel import Pace, Travellers
from tui.rules.entries import Maybe
from tui.rules.travel.next_leg import Orders
from tui.rules.travel.risk import risk_of
from tui.rules.travel.travellers import as_a_band
from tui.rules.what_if import keeping_up
from tui.views.replies.what_if import bands_reply, odds_reply, risk_reply
from tui.views.reply import Reply


@verb(Topic.DETECTION, example="odds Koli Rake", effect=Effect.ASKS)
def odds(
    game: Game,
    observer: EachCaster,
    target: EachTarget,
    *,
    mod: PlusOrMinus = 0,
    rank: Rank | None = None,
) -> Reply:
    """The chance that the observer senses the target, with its working.

    mod: The GM's own modifier.
    rank: As if the target kept up a spell of this rank.
    """
    return odds_reply(keeping_up(game.campaign, target, rank), observer, target, mod)


@verb(
    Topic.PICTURES,
    example="bands Koli Rake",
    keys=[Key("v", "bands {observer} {target}", "picture", "Roster Checks")],
    effect=Effect.ASKS,
)
def bands(
    game: Game, observer: EachCaster, target: EachTarget, *, rank: Rank | None = None
) -> Reply:
    """A pair's chance at each range, out to where it is gone.

    rank: As if the target kept up a spell of this rank.
    """
    return bands_reply(keeping_up(game.campaign, target, rank), observer, target)


@verb(
    Topic.DETECTION,
    example="risk party ruin rank=5",
    keys=[Key("v", "risk {travellers} {place}", "risk", "Map")],
    effect=Effect.ASKS,
)
def risk(
    game: Game,
    name: Travellers,
    place: OnePlace,
    *,
    rank: Rank | None = None,
    pace: Pace | None = None,
    obstructed: Maybe[Obstructed] = UNSET,
) -> Reply:
    """How close can they get unnoticed? The odds that someone in the place has noticed them, by
    each stop on the way.

    rank: As if each traveller who can cast kept up a spell of this rank.
    pace: How fast they would go.
    obstructed: Whether anything would be in the way.
    """
    banded, name = as_a_band(game.campaign, name)
    found = risk_of(banded.campaign, name, place, rank, Orders(pace=pace, obstructed=obstructed))
    return risk_reply(game.campaign, found, place, rank)
