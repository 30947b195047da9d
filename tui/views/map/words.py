"""What is said around the map, and the map as plain text."""

from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import range_between
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.rules.world import chain, default_place, is_pc, places
from tui.text import count, listed
from tui.views.map.frame import TALLNESS, fitted, surroundings
from tui.views.map.picture import OTHERS, PARTY, SENSED, SENSES, Picture
from tui.views.map.sites import map_of, maps, occupants, site_of, unplaced, viewer
from tui.views.roll_rows import roll_rows
from tui.views.whereabouts import place_words, range_length

NO_MAP = """\
No place is on a map yet. Press p, or say where one is in any of these ways:

  place tower 12mi northeast        from where the party is
  distance city tower 12mi bearing=northeast
  place tower hex=0304
  place tower x=3mi y=-4mi"""
_MOST_CHANCES = 12
_MOST_MAPS = 3


def heading(campaign: Campaign, caster: Caster | None) -> str:
    """The Checks pane may be out of sight, so this names the rolls that are due."""
    missing, rolls = len(unplaced(campaign)), roll_rows(campaign).rolls.values()
    names = [roll.observer.name for roll in rolls if roll.observer]
    players = f"{names[0]} +{len(names) - 1}" if len(names) > 1 else "".join(names)
    npcs = any(not roll.observer for roll in rolls)
    due = ", ".join(filter(None, ["NPCs (R)" * npcs, players and f"{players} (Enter)"]))
    parts = [
        "Map",
        f"to roll: {due}" if due else "",
        f"rings from {caster.name}" if caster else "",
        f"{count(missing, 'place')} not on it" if missing and maps(campaign) else "",
    ]
    return " · ".join(filter(None, parts))


def legend(caster: Caster | None) -> str:
    marks = f"  {SENSED} sensed  {SENSES} senses {caster.name}" if caster else ""
    return f"{PARTY} party  {OTHERS} others{marks}"


def starting_site(campaign: Campaign, *wanted: int | None) -> int | None:
    """The first of these entries that is on a map, or else the party, or else any place."""
    known = maps(campaign)
    for entry in (*wanted, default_place(campaign)):
        if (site := site_of(campaign, entry)) in known.get(map_of(campaign, entry) or 0, ()):
            return site
    return next((site for points in known.values() for site in points), None)


def about_site(campaign: Campaign, sites: list[int], caster: Caster | None) -> list[str]:
    """The first of the places at one spot, how far it is from the caster, and who is there."""
    text = place_words(campaign, sites[0])
    is_elsewhere = caster and sites[0] not in chain(campaign, caster.id)
    if caster and is_elsewhere and (reach := range_between(campaign, caster.id, sites[0])):
        way = f"{reach.bearing} of" if reach.bearing else "from"
        text += f": {range_length(campaign, reach.length)} {way} {caster.name}"
        text += ", obstructed" * reach.obstructed
    close_by = map(places(campaign).__getitem__, sites[1:])
    if others := [place.name for place in close_by if not place.wayside]:
        text += f". Close by: {listed(others, most=3)}"
    present = occupants(campaign)
    things = [thing for site in sites if site in present for thing in present[site]]
    if not caster or not (things := [thing for thing in things if thing.id != caster.id]):
        return [text, listed(thing.name for thing in things)]
    things.sort(key=lambda thing: is_pc(thing) == caster.pc)  # The other side comes first.
    chances = (f"{t.name} {_both_chances(campaign, caster, t)}" for t in things[:_MOST_CHANCES])
    return [text, f"{caster.name} senses/is sensed by: {', '.join(chances)}"]


def _both_chances(campaign: Campaign, caster: Caster, thing: Thing) -> str:
    odds = senses(campaign).odds
    chances = odds(caster, thing), odds(thing, caster) if isinstance(thing, Caster) else None
    return "/".join(
        "·" if not each or each.chance is None else f"{each.chance}%" for each in chances
    )


def map_text(campaign: Campaign, about: int | None, width: int) -> list[str]:
    """The first few maps, or the one that an entry is on, each as tall as its shape needs."""
    if not (start := starting_site(campaign, about)):
        return NO_MAP.split("\n")
    caster, lines, beyond = viewer(campaign, about), list[str](), list[str]()
    ordered = sorted(maps(campaign).values(), key=lambda points: start not in points)
    for points in ordered[: 1 if about else _MOST_MAPS]:
        near = surroundings(points, start if start in points else next(iter(points)))
        tall = max(point.imag for point in near) - min(point.imag for point in near)
        rows = round(tall / fitted(near, width, 1000).scale / TALLNESS) + 6
        picture = Picture(campaign, points, fitted(near, width, min(24, max(7, rows))), caster)
        lines += [*("".join(text for text, _ in line).rstrip() for line in picture.lines()), ""]
        beyond += (place_words(campaign, site) for site in points if not picture.marker_of(site))
    lines.append(legend(caster) + (f"  ··· rings from {caster.name}" if caster else ""))
    if not about:
        beyond += (campaign.name(next(iter(points))) for points in ordered[_MOST_MAPS:])
    if beyond:
        lines.append(f"Out of view: {listed(beyond)}. To see one: map PLACE")
    if missing := listed(place.name for place in unplaced(campaign)):
        lines.append(f"On no map: {missing}.")
    return lines
