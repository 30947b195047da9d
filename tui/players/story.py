"""What the players see. It is handed reveals and nothing else."""

from collections.abc import Iterable

from tui.players.reveals import Reveal


def published(reveals: Iterable[Reveal]) -> list[Reveal]:
    return sorted((r for r in reveals if r.published), key=lambda r: (r.published, r.id))


def signatures_met(reveals: Iterable[Reveal]) -> list[tuple[str, str, str]]:
    """For each signature: its label and theme as last seen, and the others matched to it."""
    sightings = [sighting for reveal in published(reveals) for sighting in reveal.sightings]
    latest = {sighting.key: sighting for sighting in sightings}
    hands = {key: frozenset([key]) for key in latest}
    for sighting in sightings:
        hand = hands[sighting.key].union(*(hands[key] for key in sighting.same_as if key in hands))
        hands.update(dict.fromkeys(hand, hand))
    return [
        (seen.label, seen.theme, ", ".join(sorted(latest[k].label for k in hands[key] - {key})))
        for key, seen in latest.items()
    ]


def sighting_line(label: str, theme: str, matches: str) -> str:
    return f"{label}: {theme}. Matches {matches}." if matches else f"{label}: {theme}."
