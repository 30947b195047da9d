"""What the players see. It is handed reveals and nothing else."""

from collections.abc import Iterable

from tui.reveals import Reveal, Sighting


def published(reveals: Iterable[Reveal]) -> list[Reveal]:
    return sorted((r for r in reveals if r.published), key=lambda r: (r.published, r.id))


def signatures_met(reveals: Iterable[Reveal]) -> list[Sighting]:
    """Each signature as last seen, with all the others that the party has matched to it."""
    sightings = [sighting for reveal in published(reveals) for sighting in reveal.sightings]
    themes = {sighting.label: sighting.theme for sighting in sightings}
    hands = {label: frozenset([label]) for label in themes}
    for sighting in sightings:
        linked = (hands[label] for label in sighting.same_as if label in hands)
        hand = hands[sighting.label].union(*linked)
        hands.update(dict.fromkeys(hand, hand))
    return [
        Sighting(label, theme, tuple(sorted(hands[label] - {label})))
        for label, theme in themes.items()
    ]


def sighting_line(sighting: Sighting) -> str:
    match = f" Matches {', '.join(sighting.same_as)}." if sighting.same_as else ""
    return f"{sighting.label}: {sighting.theme}.{match}"
