"""What `generate` made: a short line for the log, and an account for the GM to read through."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from textwrap import wrap

from tui import limits
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import range_between
from tui.rules.entries import EntryStored
from tui.rules.ledger.exposure import FULL_WEIGHT
from tui.rules.ledger.lineage import lineage
from tui.rules.records import Caster, Entry, Group, Item, Place, Source, Trace
from tui.rules.sandbox.results import CannotBeCulprit, Generated, Mystery
from tui.rules.sandbox.surveying import home
from tui.rules.world import default_place, party
from tui.text import count, listed, quoted
from tui.views.entries import summary, where
from tui.views.facts import facts
from tui.views.measures import time_words
from tui.views.reply import Facts, Reply, explains, reply_to, tells
from tui.views.whereabouts import position_words, range_length

Paragraph = tuple[int, str]  # Its indent, and its text.
HEADING, ENTRY, DETAIL = 0, 2, 4


@tells
def _generated(event: Generated, campaign: Campaign) -> Reply:
    """The account is a picture, so that the log does not repeat what the entries hold."""

    @cache
    def account(width: int) -> list[str]:
        return [
            line
            for indent, text in _account(event, campaign)
            for line in _indented(text, indent, width)
        ]

    each = [_facts(event, campaign, entry) for entry in event.main]
    made = [facts(campaign, campaign.entries[entry]) for entry in event.made]
    found = {**(each[0] if len(each) == 1 else {"each": each}), "seed": event.seed, "made": made}
    names = ", ".join(map(campaign.name, event.made[: limits.LISTED]))
    return Reply(
        _headline(event, campaign),
        found,
        picture=account,
        about=event.main[0],
        for_the_log=f"\nNew: {names}." if len(event.made) > len(event.main) else "",
    )


@explains
def _cannot_be_culprit(objection: CannotBeCulprit, _: Campaign) -> str:
    caster = objection.caster
    if caster.lineage:
        return (
            f"{caster.name} is in an open tie, so has no master to give a clue. Resolve it first."
        )
    return f"{caster.name} has no signature to leave, so cannot be the culprit."


def _headline(event: Generated, campaign: Campaign) -> str:
    names = listed(map(campaign.name, event.main))
    if event.kind != "sandbox":
        what = count(len(event.main), event.kind, "mysteries" * (event.kind == "mystery"))
        return f"Rolled up {what}: {names} (seed={event.seed})."
    kinds = Counter(campaign.entries[entry].noun for entry in event.made)
    cases = len(event.mysteries)
    contents = (
        count(kinds["place"], "place"),
        count(kinds["caster"], "caster"),
        count(kinds["group"] - cases, "school"),
        count(kinds["source"], "source"),
        count(kinds["item"], "relic"),
        count(cases, "mystery", "mysteries"),
    )
    text = f"Rolled up {names}: {listed(contents)} (seed={event.seed})."
    if not party(campaign):
        start = campaign.name(default_place(campaign))
        text += f"\nNext, the party, who start at {start}: add NAME SKILL pc"
    return text


def _facts(event: Generated, campaign: Campaign, entry: int) -> Facts:
    found = facts(campaign, campaign.entries[entry])
    if event.mysteries:
        case = event.mysteries[list(event.main).index(entry)]
        suspects = campaign.get(case.suspects, Group).members
        found |= {
            "mystery": campaign.name(case.trace),
            "culprit": campaign.name(case.culprit),
            "suspects": list(map(campaign.name, suspects)),
            "needs_level": case.level,
        }
    return found


def _indented(text: str, indent: int, width: int) -> list[str]:
    first, rest = " " * indent, " " * (DETAIL + ENTRY if indent == ENTRY else indent)
    return wrap(text, max(width, 20), initial_indent=first, subsequent_indent=rest) or [""]


def _account(event: Generated, campaign: Campaign) -> Iterator[Paragraph]:
    made = [campaign.entries[entry] for entry in event.made]
    if event.kind in ("caster", "site", "source", "relic"):
        for entry in made:
            yield from _about(campaign, entry, home(campaign) if event.kind == "site" else None)
            _, *coincidences = reply_to([EntryStored(entry.id, None)], campaign).text.split("\n")
            yield from ((DETAIL, line) for line in coincidences)
        return
    cities = [campaign.get(city, Place) for city in event.main if event.kind == "sandbox"]
    starts = [event.made.index(city.id) for city in cities] or [0]
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True)):
        cases = event.mysteries[index : index + 1] if cities else event.mysteries
        yield from _region(campaign, made[start:end], cities[index] if cities else None, cases)


def _region(
    campaign: Campaign, made: Sequence[Entry], city: Place | None, cases: Sequence[Mystery]
) -> Iterator[Paragraph]:
    def section(title: str, entries: Sequence[Entry], notes: str = "") -> Iterator[Paragraph]:
        if entries:
            yield from _heading(title, notes)
        for entry in entries:
            yield from _about(campaign, entry, city)

    places = [entry for entry in made if isinstance(entry, Place) and entry != city]
    suspects = {case.suspects for case in cases}
    schools = [entry for entry in made if isinstance(entry, Group) and entry.id not in suspects]
    pupils = {member for school in schools for member in school.members}
    country = [place for place in places if not place.parent]
    if city:
        yield from _heading(city.name, city.notes)
        yield DETAIL, f"Its rival schools are the {listed(school.name for school in schools)}."
        yield DETAIL, f"Around it lie {listed(place.name for place in country)}."
    for case in cases:
        yield from _mystery(campaign, case)
    yield from section("The city", [place for place in places if place.parent])
    for school in schools:
        members = [campaign.entries[member] for member in school.members]
        yield from section(f"School: {school.name}", members, school.notes)
    loners = [entry for entry in made if isinstance(entry, Caster) and entry.id not in pupils]
    yield from section("Casters of no school", loners)
    yield from section("The country", country)
    yield from section("Sources and relics", [e for e in made if isinstance(e, Source | Item)])


def _heading(title: str, notes: str) -> Iterator[Paragraph]:
    yield from [(HEADING, ""), (HEADING, title)]
    if notes:
        yield DETAIL, notes


def _mystery(campaign: Campaign, case: Mystery) -> Iterator[Paragraph]:
    trace, suspects = campaign.get(case.trace, Trace), campaign.get(case.suspects, Group)
    culprit, double = campaign.get(case.culprit, Caster), campaign.get(case.double, Caster)
    yield from _heading(f"Mystery: {trace.name}, at {campaign.name(trace.at)}", trace.notes)
    members = (campaign.get(member, Caster) for member in suspects.members)
    yield ENTRY, f"{suspects.name}: {listed(f'{m.name} ({where(campaign, m)})' for m in members)}."
    yield DETAIL, suspects.notes
    number, *masters = (*lineage(campaign, culprit)[:2], lineage(campaign, double)[1])
    theirs, others = (
        "the same" if master == number else "higher" if master > number else "lower"
        for master in masters
    )
    yield ENTRY, f"The culprit is {culprit.name}."
    yield (
        DETAIL,
        f"The trace, {culprit.name} and {double.name} all have signature {number}. The master "
        f"behind the trace is {theirs}, as {culprit.name}'s is; {double.name}'s is {others}. "
        f"A caster of level {case.level} can tell them apart. Once the party has: "
        f"resolve {quoted(trace.name)} {quoted(culprit.name)} same",
    )


def _about(campaign: Campaign, entry: Entry, centre: Place | None) -> Iterator[Paragraph]:
    if isinstance(entry, Place):
        yield ENTRY, f"{entry.name}, {_whereabouts(campaign, entry, centre)}"
    else:
        yield ENTRY, summary(campaign, entry)
    details = [entry.notes, _past(campaign, entry) if isinstance(entry, Item) else ""]
    if isinstance(entry, Caster) and entry.spells:
        details.append(f"Knows {listed(spell.name for spell in entry.spells)}.")
    if any(details):
        yield DETAIL, " ".join(filter(None, details))


def _whereabouts(campaign: Campaign, place: Place, centre: Place | None) -> str:
    if place.parent:
        return f"in {campaign.name(place.parent)}"
    found = range_between(campaign, centre.id, place.id) if centre else None
    if not (centre and found and found.bearing):
        return position_words(campaign, place) or "not on the map"
    way = f"{range_length(campaign, found.length)} {found.bearing} of {centre.name}"
    return f"{position_words(campaign, place)}, {way}" if place.hex else way


def _past(campaign: Campaign, item: Item) -> str:
    sentences = []
    for mark in item.marks:
        source = campaign.entries.get(mark.of or 0)
        if isinstance(source, Source) and mark.made:
            sentences.append(f"Made at the {source.name}.")
        elif isinstance(source, Source) and (lain := mark.exposure // FULL_WEIGHT):
            sentences.append(f"Lay by the {source.name} for {time_words(campaign, lain)}.")
    return " ".join(sentences)
