"""What a line would do that must never happen by a slip: publish, load, remove or rename."""

from tui.commands.declare import verb_of
from tui.rules.campaign import Campaign
from tui.rules.rulings import rulings


def published(before: Campaign, after: Campaign) -> list[str]:
    found = []
    if after.reveals is not before.reveals:
        found = [
            f"Show the players: {reveal.text}"
            for key, reveal in after.reveals.items()
            if reveal.published and reveal != before.reveals.get(key)
        ]
    return found


def consequences(line: str, before: Campaign, after: Campaign) -> list[str]:
    """`after` is the campaign as the line would leave it."""
    verb, words = verb_of(line).name, line.lstrip(": ").split(maxsplit=1)[1:]
    if verb == "undo":  # Redo brings back all that it takes.
        return published(before, after)
    if verb == "load":
        name = words[0] if words else "quick"
        return [
            f"Load the checkpoint {name}, in place of the game as it is.",
            *published(before, after),
        ]
    if verb == "open" and words:
        return [f"Leave this campaign, and open {words[0]}."]
    return [*published(before, after), *_armed(before, after), *_lost(before, after)]


def _armed(before: Campaign, after: Campaign) -> list[str]:
    if rulings(after).reveals == "auto" != rulings(before).reveals:
        return ["From now on, show the players at once whatever their characters learn."]
    return []


def _lost(before: Campaign, after: Campaign) -> list[str]:
    found = []
    if after.entries is not before.entries:
        for key, old in before.entries.items():
            if (new := after.entries.get(key)) is None:
                found.append(f"Remove {old.name}.")
            elif new.name != old.name:
                found.append(f"Rename {old.name} to {new.name}.")
            elif new.called != old.called:
                found.append(f"Have the players know {old.name} as {new.called or 'a stranger'}.")
    if after.reveals is not before.reveals:
        dropped = before.reveals.keys() - after.reveals.keys()
        found += [f"Drop the reveal: {before.reveals[key].text}" for key in sorted(dropped)]
    return found
