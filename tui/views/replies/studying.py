"""Replies about what an observer identifies, reads or finds by searching."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from tui.copying import replace
from tui.lazy import deferred
from tui.players.casebook import LAST, Subject
from tui.players.likeness import likeness_on
from tui.players.reveals import Clue, Likeness, Mention, Reveal
from tui.players.wording import LIKENESS_WORDS, capitalised, feel_words, hint_words, words
from tui.rules.campaign import Campaign
from tui.rules.casebook import studying
from tui.rules.casebook.books import casebook_for, own_signatures, party_casebook, subject_name
from tui.rules.casebook.telling import MOST_CLOSEST, MOST_MATCHES, as_read_aloud
from tui.rules.detection.locks import locks_of
from tui.rules.ledger.lineage import owner_of
from tui.rules.ledger.materials import history, notation
from tui.rules.records import Caster, Entry, Item, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every, parts_at_hand
from tui.text import count, listed, quoted
from tui.views.casebook_checks import why_held
from tui.views.reply import Facts, Reply, explains, tells

_OCCASIONS: dict[studying.Occasion | None, str] = {
    "present": "present at the casting",
    "detection": "a detection at the place",
    "close": "close to the caster",
}


@tells
def _identified(event: studying.Identified, campaign: Campaign) -> Reply:
    observer = event.observer
    assert observer
    finding, occasion = event.findings[0], _OCCASIONS.get(event.occasion)
    how = occasion or "no occasion applies: your call"
    met = _met(campaign, observer, finding.clue, event.reveal) if finding.clue.signature else ()
    same = [name for name, _ in takewhile(lambda other: other[1] == "same", met)]
    match = f": the same signature as {listed(same, most=MOST_MATCHES)}" if same else ""
    lines = [
        f"{observer.name} identifies {finding.target.name}{match} ({how}).",
        _found(campaign, event, finding, with_matches=False),
    ]
    lines += _to_look_at(observer.name, f"Also on {finding.target.name}", event.borne)
    facts = {**_finding_facts(finding), "occasion": occasion}
    if not finding.clue.signature:
        return _studied(campaign, event, lines, facts)

    def alike() -> list[Facts]:
        met = _met(campaign, observer, finding.clue, event.reveal)
        return [{"name": name, "likeness": likeness} for name, likeness in met]

    return _studied(campaign, event, lines, deferred(facts, alike=alike))


@tells
def _examined(event: studying.Examined, campaign: Campaign) -> Reply:
    assert event.observer
    found = count(len(event.findings), "trace")
    lines = [f"{event.observer.name} examines {event.person.name}, and finds {found}."]
    lines += _each_found(campaign, event)
    return _studied(campaign, event, lines, {"traces": _traces_facts(event)})


@tells
def _item_read(event: studying.ItemRead, campaign: Campaign) -> Reply:
    reader, reveal = event.observer, event.reveal
    who = f"Level {reveal.level}" if reveal.level else "The GM"
    who = f"{reader.name}, level {reveal.level}," if reader else who
    lines, rows = [], []
    for piece in (campaign.get(event.item.id, Item), *parts_at_hand(campaign, event.item)):
        marks = {c.signature: c for c in reveal.clues if c.subject.entry == piece.id and not c.gone}
        layers = history(campaign, piece)
        sensed = [layer.signature for layer in layers if layer.signature in marks]
        lines.append(
            f"{who} senses {listed(map(str, sensed), most=50) or 'nothing'} "
            f"in {piece.name}: {notation(layers) or 'no marks'}."
        )
        for number in sensed:
            if reader and (same := _alike(campaign, reader, marks[number], reveal, closest=0)):
                lines.append(f"Mark {number}: {same}")
        rows.append({"name": piece.name, "senses": sensed})
    if reader and not event.is_at_hand:
        lines.insert(1, f"{event.item.name} is not near {reader.name}: your call.")
    lines += _each_found(campaign, event)
    facts = {"senses": rows[0]["senses"], "parts": rows[1:], "traces": _traces_facts(event)}
    return _studied(campaign, event, lines, facts)


@tells
def _searched(event: studying.Searched, campaign: Campaign) -> Reply:
    assert event.observer
    found = count(len(event.findings), "trace") if event.findings else "no trace"
    name = event.observer.name
    lines = [f"{name} searches {event.place.name}, and finds {found}."]
    if not event.is_there:
        lines.append(f"{name} is not there: your call.")
    if inner := [place.name for place in event.inner]:
        search = f"search {quoted(name)} {quoted(inner[0])}"
        lines.append(f"Not searched, and with traces: {listed(inner, most=4)}. To look: {search}")
    lines += _each_found(campaign, event)
    items = [item.name for item in event.items]
    if items:
        lines.append(f"For you alone, as they may be hidden: {listed(items, most=20)}.")
    lines += _to_look_at(name, "Passed over, as their own side's", event.planted)
    lines += _to_look_at(name, "Spells cast elsewhere have left traces on people here", event.borne)
    return _studied(campaign, event, lines, {"traces": _traces_facts(event), "items": items})


def _to_look_at(observer: str, heading: str, entries: Sequence[Entry]) -> Iterator[str]:
    if names := [entry.name for entry in entries]:
        yield f"{heading}: {listed(names)}. To look: identify {quoted(observer)} {quoted(names[0])}"


def _studied(campaign: Campaign, event: studying.Studied, lines: list[str], facts: Facts) -> Reply:
    reveal, observer = event.reveal, event.observer
    lines += _despite_a_lock(campaign, event)
    if reveal.held:
        return Reply("\n".join([why_held(campaign, reveal), *lines]), facts)
    if not observer:
        return Reply("\n".join(lines), facts, words(_for_no_one(campaign, reveal)))
    if not observer.pc:
        return Reply("\n".join(lines), facts)
    if reveal.id in campaign.reveals and not (reveal := campaign.reveals[reveal.id]).published:
        reveal = as_read_aloud(campaign, reveal)
    lines += _under_an_old_master(campaign, reveal)
    return Reply("\n".join(lines), facts, words(reveal), learner=capitalised(reveal.observer.name))


def _under_an_old_master(campaign: Campaign, reveal: Reveal) -> Iterator[str]:
    """Different masters clear a suspect in the players' eyes, even of their own trace."""
    for clue in (clue for clue in reveal.clues if any(clue.compared.other_master)):
        subject = campaign.entries.get(clue.subject.entry)
        owner = owner_of(campaign, subject) if isinstance(subject, Trace) else subject
        met = party_casebook(campaign).by_entry
        for trace in (t for t in every(campaign, Trace) if t.taught and t.id in met):
            if owner and trace.by == owner.id:
                yield (
                    f"{trace.name} is {owner.name}'s own, left under another master. If that was "
                    f"a mistake, first: set {quoted(trace.name)} by={quoted(owner.name)}"
                )


def _despite_a_lock(campaign: Campaign, event: studying.Studied) -> Iterator[str]:
    """Neither article says whether a fumble also hides a signature."""
    locks = locks_of(campaign, event.observer) if event.observer else ()
    makers = (
        owner_of(campaign, t) if isinstance(t := f.target, Trace) else t for f in event.findings
    )
    if event.observer and (hidden := dict.fromkeys(m.name for m in makers if m.id in locks)):
        yield f"{event.observer.name} is locked out of {listed(hidden)} by a fumble: your call."


def _for_no_one(campaign: Campaign, reveal: Reveal) -> Reveal:
    """A reading by level is in no casebook, so nothing is given a stand-in for it."""

    def named(mention: Mention, otherwise: str) -> Mention:
        return Mention(mention.entry, campaign.entries[mention.entry].called or otherwise)

    assert reveal.item
    item = named(reveal.item, "it")
    clues = (
        replace(clue, subject=item)
        if clue.subject.entry == item.entry
        else replace(
            clue, subject=named(clue.subject, "one" if clue.kind == "trace" else "a piece")
        )
        for clue in reveal.clues
    )
    numbers = rulings(campaign).numbers == "shown"
    return replace(reveal, item=item, clues=tuple(clues), numbers=numbers)


def _each_found(campaign: Campaign, event: studying.Studied) -> list[str]:
    return [f"{each.target.name}: {_found(campaign, event, each)}" for each in event.findings]


def _found(
    campaign: Campaign,
    event: studying.Studied,
    finding: studying.Finding,
    with_matches: bool = True,
) -> str:
    """An NPC has no line to read aloud, so what they learn is spelt out."""
    clue, observer = finding.clue, event.observer
    said = [f"Level gap {finding.gap:+} reveals {listed(finding.aspects)}."]
    if observer and not observer.pc:
        said += [f"It is {feel_words(clue.feel)}."] if clue.feel else []
        said += [f"Its master's is {hint_words(clue.master)}."] if clue.master else []
    if observer and clue.signature:
        said.append(_alike(campaign, observer, clue, event.reveal, MOST_CLOSEST, with_matches))
    return " ".join(filter(None, said))


def _alike(
    campaign: Campaign,
    observer: Caster,
    clue: Clue,
    reveal: Reveal,
    closest: int,
    with_matches: bool = True,
) -> str:
    groups: dict[Likeness, list[str]] = {}
    for name, alike in _met(campaign, observer, clue, reveal):
        if alike != "same" and (closest := closest - 1) < 0:
            break
        if with_matches or alike != "same":
            groups.setdefault(alike, []).append(name)
    phrases = {**LIKENESS_WORDS, "same": "the same signature as"}
    said = [
        f"{phrases[alike]} {listed(names, most=MOST_MATCHES)}" for alike, names in groups.items()
    ]
    return f"It is {'; '.join(said)}." if said else ""


def _met(
    campaign: Campaign, observer: Caster, clue: Clue, reveal: Reveal
) -> Iterator[tuple[str, Likeness]]:
    """The others in the observer's casebook, most alike first."""
    book = casebook_for(campaign, observer)
    entry, number = clue.subject.entry, clue.signature
    # A line for a group goes on to observe others, whom this clue was not compared with.
    itself = (subject.sightings[-1].order for subject in book.of_entry(entry) if not reveal.held)
    now = max(itself, default=LAST)

    def known(signature: int) -> list[Subject]:
        return [each for each in book.with_signature(signature) if each.sightings[0].order <= now]

    same = [subject for subject in known(number) if subject.entry != entry]
    observed = {entry, *(subject.entry for subject in same)}
    own = own_signatures(campaign, observer).get(number, ())
    yield from ((caster.name, "same") for caster in own if caster.id not in observed)
    yield from ((subject_name(campaign, subject), "same") for subject in same)
    for other in book.nearest_signatures(number):
        alike = likeness_on(reveal.die, number, other)
        for subject in reversed(known(other)):
            if subject.entry != entry or clue.kind == "mark":
                yield subject_name(campaign, subject), alike


def _finding_facts(finding: studying.Finding) -> dict[str, object]:
    facts: dict[str, object] = {"reveals": finding.aspects}
    if "master" in finding.aspects:
        hint = finding.clue.master
        facts["master"] = hint and {"direction": hint.direction, "by": hint.by}
    return facts


def _traces_facts(event: studying.Studied) -> Sequence[Facts]:
    return [{"name": each.target.name, **_finding_facts(each)} for each in event.findings]


@explains
def _cannot_study(objection: studying.CannotStudy, _: Campaign) -> str:
    return f"{objection.observer.name} has no magic art to {objection.study} with."


@explains
def _nothing_to_identify(objection: studying.NothingToIdentify, _: Campaign) -> str:
    return f"{objection.target.name} has no signature to identify."


@explains
def _nowhere_to_search(objection: studying.NowhereToSearch, _: Campaign) -> str:
    return f"{objection.observer.name} is away, so say which place to search."
