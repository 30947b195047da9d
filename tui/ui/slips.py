"""What a line would do that must never happen by a slip: publish, load, remove or rename."""

from tui.commands.requests import LoadCheckpoint, OpenCampaign, Step
from tui.players.wording import words
from tui.rules.campaign import FIRST_PLACE, Campaign
from tui.rules.casebook.names import first_heard
from tui.rules.loading import is_on_screen
from tui.rules.records import Place
from tui.rules.rulings import rulings
from tui.rules.tables import removed_ids, unshared
from tui.session import Foreseen
from tui.text import count, listed
from tui.views.casebook_checks import reveal_line


def published(before: Campaign, after: Campaign) -> list[str]:
    """What the players would be told, and which of its names they have not heard."""
    shown = [
        reveal
        for reveal in (after.reveals[key] for key in unshared(after.reveals, before.reveals))
        if reveal.published and not is_on_screen(reveal, before)
    ]
    names = listed(first_heard(before, shown), most=50)
    news = [f"Give the players these names for the first time: {names}."] if names else []
    return [*news, *(f"Show the players: {words(reveal)}" for reveal in shown)]


def consequences(foreseen: Foreseen) -> list[str]:
    before, after = foreseen.game.campaign, foreseen.after
    told = published(before, after)
    match foreseen.answer:
        case Step(back=True, times=times):  # Redo brings back all that it takes.
            return [*told, *_withdrawn(before, after)] if times > 1 else told
        case LoadCheckpoint(name=name):
            return [f"Load the checkpoint {name or 'quick'}, in place of the game as it is.", *told]
        case OpenCampaign(name=name):
            return [f"Leave this campaign, and open {name}."]
    return [*told, *_armed(before, after), *_lost(before, after)]


def _withdrawn(before: Campaign, after: Campaign) -> list[str]:
    earlier = (before.reveals[key] for key in unshared(before.reveals, after.reveals))
    gone = sum(bool(each.published) and not is_on_screen(each, after) for each in earlier)
    return [f"Take {count(gone, 'reveal')} off the players' screen."] if gone else []


def _armed(before: Campaign, after: Campaign) -> list[str]:
    if rulings(after).reveals == "auto" != rulings(before).reveals:
        return ["From now on, show the players at once whatever their characters learn."]
    return []


def _lost(before: Campaign, after: Campaign) -> list[str]:
    found = []
    for key in unshared(before.entries, after.entries):
        old, new = before.entries[key], after.entries.get(key)
        if isinstance(old, Place) and old.wayside:  # These come and go as people travel.
            continue
        if old == FIRST_PLACE and new is None and len(after.entries) == len(before.entries):
            continue  # It is being given a name.
        if new is None:
            found.append(f"Remove {old.name}.")
        elif new.name != old.name:
            found.append(f"Rename {old.name} to {new.name}.")
        elif new.called != old.called:
            found.append(f"Have the players know {old.name} as {new.called or 'a stranger'}.")
    dropped = (before.reveals[key] for key in removed_ids(before.reveals, after.reveals))
    return [*found, *(f"Drop the reveal: {reveal_line(before, reveal)}" for reveal in dropped)]
