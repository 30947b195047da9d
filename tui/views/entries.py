"""An entry in words."""

import re
from collections.abc import Iterator

from tui.rules.campaign import Campaign
from tui.rules.casebook.names import name_of
from tui.rules.ledger.lineage import lineage, written
from tui.rules.ledger.materials import history, notation
from tui.rules.ledger.signatures import level, quality, region_window, theme, theme_words
from tui.rules.places import surveyed_from
from tui.rules.records import (
    NO_ART,
    Caster,
    Distance,
    Entry,
    Group,
    Item,
    Place,
    Rate,
    Region,
    Signed,
    Source,
    Thing,
    Trace,
)
from tui.rules.rulings import rulings
from tui.rules.world import every, is_away, loads
from tui.text import count, has_word, listed
from tui.views.measures import length_words, moment, time_words
from tui.views.spell_words import spell_summary
from tui.views.whereabouts import at_words, bearing_words, place_words, position_words


def rate(campaign: Campaign, value: Rate | None) -> str:
    if value is None:
        return ""
    period = time_words(campaign, value.seconds)
    return f"{value.strength}/{period.removeprefix('1 ') if period.count(' ') == 1 else period}"


def where(campaign: Campaign, entry: Thing | Trace) -> str:
    if isinstance(entry, Thing) and is_away(campaign, entry):
        return "away"
    if isinstance(entry, Item) and entry.holder:
        return campaign.name(entry.holder)
    return place_words(campaign, entry.at)


def signed(campaign: Campaign, entry: Signed) -> str:
    numbers = lineage(campaign, entry)
    if not numbers:
        return "signature not fixed"
    return f"signature {written(numbers)}, {quality(campaign, numbers[0])}"


def summary(campaign: Campaign, entry: Entry) -> str:
    """One line."""
    public = name_of(campaign, entry) if entry.stand_in else entry.called
    is_worth_saying = entry.called or public not in ("", entry.name)
    name = f"{entry.name} (to the players, {public})" if is_worth_saying else entry.name
    return f"{name}: {', '.join(filter(None, _traits(campaign, entry)))}."


def _traits(campaign: Campaign, entry: Entry) -> list[str]:
    name = campaign.name
    match entry:
        case Caster(art=art) if art == NO_ART:
            return ["PC" if entry.pc else "", "bystander", _located(campaign, entry)]
        case Caster():
            return [
                "PC" if entry.pc else "",
                f"{entry.art} {entry.skill}%",
                count(entry.runes, "rune") if entry.runes else "",
                f"level {level(campaign, entry)}",
                _located(campaign, entry),
                signed(campaign, entry),
                f"strength {entry.strength}" if entry.strength is not None else "",
                f"pupil of {name(entry.master)}" if entry.master else "",
                f"{count(entry.back, 'generation')} back" if entry.back else "",
            ]
        case Trace():
            return [
                _owner(campaign, entry),
                signed(campaign, entry),
                f"level {entry.level or entry.owner_level}"
                * bool(entry.level or entry.owner_level),
                f"strength {entry.strength}" if entry.strength is not None else "",
                f"left at {name(entry.at)}" if entry.at else "left",
                f"{count(entry.back, 'generation')} back"
                if entry.back
                else moment(campaign, entry.left),
            ]
        case Source():
            return [
                "source",
                _located(campaign, entry),
                signed(campaign, entry),
                f"creates {entry.creates}" if entry.creates else "",
                f"rate {rate(campaign, entry.rate)}" if entry.rate else "",
                f"rank {entry.rank}" if entry.rank else "",
                f"element {entry.element}" if entry.element else "",
                f"reach {length_words(campaign, entry.reach)}" if entry.reach else "",
            ]
        case Item():
            marks = notation(history(campaign, entry))
            return [
                "item",
                _located(campaign, entry),
                f"made by {name(entry.maker)}" if entry.maker else "",
                *(
                    f"{p.name} {p.rank} {p.state}{f' ({p.element})' if p.element else ''}"
                    for p in entry.powers
                ),
                f"marks {marks}" if marks else "no marks",
            ]
        case Place():
            return [
                f"place in {name(entry.parent)}" if entry.parent else "place",
                position_words(campaign, entry),
                f"span {length_words(campaign, entry.span or rulings(campaign).span)}",
                "obstructed" if entry.obstructed else "clear",
                "busy" if entry.busy else "",
                f"region {name(entry.region)}" if entry.region else "",
            ]
        case Region():
            window = region_window(campaign, entry)
            die = f"d{window.faces}+{window.offset}"
            return ["region", die, f"signatures {window.lowest} to {window.highest}"]
    assert isinstance(entry, Group)
    return [f"group of {listed(map(name, entry.members), most=20) or 'nobody'}"]


def _located(campaign: Campaign, thing: Thing) -> str:
    if isinstance(thing, Item) and thing.holder:
        held = f"{'part of' if thing.part else 'with'} {campaign.name(thing.holder)}"
        return held + (" (away)" if is_away(campaign, thing) else "")
    return "away" if thing.away or not thing.at else at_words(campaign, thing.at)


def _owner(campaign: Campaign, trace: Trace) -> str:
    if not trace.by:
        return "trace with no owner"
    if isinstance(campaign.entries[trace.by], Trace):
        return f"trace by the hand behind {campaign.name(trace.by)}"
    return f"trace by {campaign.name(trace.by)}"


def particulars(campaign: Campaign, entry: Entry) -> list[str]:
    """What `show` adds below the summary."""
    lines = []
    if isinstance(entry, Signed) and (numbers := lineage(campaign, entry)):
        words = ", ".join(theme_words(campaign, numbers[0]).values())
        lines.append(f"Theme {theme(numbers[0])}: {words}.")
    if isinstance(entry, Caster):
        for ability in entry.abilities:
            taught = written(lineage(campaign, entry, ability.spell))
            teacher = f", from {campaign.name(ability.master)}" if ability.master else ""
            lines.append(f"For {ability.spell}: {taught}{teacher}.")
        if entry.spells:
            lines.append(f"Spells known: {', '.join(spell.name for spell in entry.spells)}.")
    if isinstance(entry, Place) and (line := surveyed_from(campaign, entry)):
        lines.append(f"{distance_summary(campaign, line)}.")
    if isinstance(entry, Trace) and (subjects := subjects_of(campaign, entry)):
        lines.append(f"Also left on {listed(subjects)}.")
    lines += [spell_summary(campaign, s) for s in campaign.spells.values() if s.on == entry.id]
    if load := loads(campaign).get(entry.id):
        lines.append(f"Holds {listed(item.name for item in load)}.")
    if entry.notes:
        lines.append(f"Notes: {entry.notes}")
    return [*lines, *_noted_in_groups(campaign, entry)]


def _noted_in_groups(campaign: Campaign, entry: Entry) -> Iterator[str]:
    """What its groups' notes say of it: from each sentence that names it, until another member."""
    for group in (group for group in every(campaign, Group) if entry.id in group.members):
        said, is_about_it = [], False
        for sentence in re.split(r"(?<=[.?!])\s+", group.notes):
            if any(has_word(sentence, campaign.name(member)) for member in group.members):
                is_about_it = has_word(sentence, entry.name)
            said += [sentence] * is_about_it
        if said:
            yield f"In the notes of {group.name}: {' '.join(said)}"


def subjects_of(campaign: Campaign, trace: Trace) -> list[str]:
    return [campaign.name(s) for s in trace.subjects if s in campaign.entries and s != trace.by]


def distance_summary(campaign: Campaign, record: Distance) -> str:
    ends = f"{campaign.name(record.start)} to {campaign.name(record.end)}"
    bearing = f", {bearing_words(record.bearing)}" if record.bearing else ""
    way = "obstructed" if record.obstructed else "clear"
    return f"{ends}: {length_words(campaign, record.length)}, {way}{bearing}"


def distance_lines(campaign: Campaign) -> list[str]:
    """A distance that holds both ways is given once."""
    ways = {(d.start, d.end, d.length, d.obstructed): d for d in campaign.distances.values()}
    lines = []
    for (start, end, _, _), record in ways.items():
        back = ways.get((end, start, record.length, record.obstructed))
        if not back or back.id > record.id:
            lines.append(
                f"{distance_summary(campaign, record)}, {'both ways' if back else 'one way'}."
            )
    return lines
