"""Replies about how an observer stands to a target: locked out, known, tuned out or tracking."""

from tui.rules.campaign import Campaign
from tui.rules.detection import acquaintance
from tui.rules.detection.locks import LockLifted
from tui.rules.detection.senses import senses
from tui.views.pictures import range_bands
from tui.views.reply import Reply, explains, tells
from tui.views.working import odds_facts, trail, working


@tells
def _lock_lifted(event: LockLifted, campaign: Campaign) -> str:
    observer, target = map(campaign.name, (event.pair.observer, event.pair.target))
    return f"{observer} is no longer locked out of {target}."


@explains
def _not_locked_out(objection: acquaintance.NotLockedOut, _: Campaign) -> str:
    return f"{objection.observer.name} is not locked out of {objection.target.name}."


@tells
def _known_set(event: acquaintance.KnownSet, _: Campaign) -> str:
    observer, target = event.observer.name, event.target.name
    if event.both_ways:
        return f"{observer} and {target} {'know' if event.known else 'do not know'} each other."
    return f"{observer} {'knows' if event.known else 'does not know'} {target}."


@explains
def _cannot_know_back(objection: acquaintance.CannotKnowBack, _: Campaign) -> str:
    return f"{objection.target.name} is no caster, so that cannot hold both ways."


@tells
def _tuned(event: acquaintance.Tuned, _: Campaign) -> str:
    text = f"{event.observer.name} has tuned {event.target.name} {'out' if event.out else 'in'}."
    return text + " Potent magic still gets through: roll or skip that check." * event.still_due


@tells
def _tracking_set(event: acquaintance.TrackingSet, campaign: Campaign) -> Reply | str:
    observer, target = event.observer, event.target
    if not event.tracking:
        return f"{observer.name} is not tracking {target.name}."
    odds, pair = senses(campaign).odds(observer, target), campaign.pair(observer.id, target.id)
    return Reply(
        f"{observer.name} is tracking {target.name}: {trail(pair)}\n"
        + working(campaign, observer, target, odds),
        {**odds_facts(campaign, odds), "trail": list(pair.trail)},
        picture=(lambda width: range_bands(campaign, odds, width)) if odds.range else None,
    )
