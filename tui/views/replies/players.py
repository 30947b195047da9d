"""Replies about what an observer identifies or reads, and what the players are shown of it."""

from tui.players.reveals import Sighting
from tui.rules import reveals
from tui.rules.campaign import Campaign
from tui.rules.ledger import identify
from tui.rules.ledger.materials import history, notation
from tui.rules.ledger.signatures import theme, theme_words
from tui.rules.records import Caster, Item
from tui.rules.reveals import name_to
from tui.text import count, listed, quoted
from tui.views import aloud
from tui.views.reply import Reply, Telling, explains, tells

_OCCASIONS: dict[identify.Occasion | None, str] = {
    "present": "present at the casting",
    "detection": "a detection at the place",
    "close": "close to the caster",
}


@tells
def _identified(event: identify.Identified, campaign: Campaign) -> Reply:
    observer, target, occasion = event.observer, event.target, _OCCASIONS.get(event.occasion)
    how = occasion or "no occasion applies: your call"
    lines = [
        f"{observer.name} identifies {target.name} ({how}).",
        aloud.likenesses([(entry, entry.name, alike) for entry, alike in event.met]),
        f"Level gap {event.gap:+} reveals {listed(event.revealed)}.",
    ]
    name = name_to(campaign, observer, target)
    words, sightings = [f"{observer.name} studies {name}, and finds magic."], []
    facts: dict[str, object] = {"reveals": event.revealed, "occasion": occasion}
    if event.signature:
        feel = aloud.feel(campaign, event.signature, with_number="signature" in event.revealed)
        same = tuple(str(entry.id) for entry, alike in event.met if alike == "same")
        words.append(f"It is {feel}.")
        sightings.append(Sighting(str(target.id), name, feel, same))
    if "signature" in event.revealed:
        facts["alike"] = [{"name": entry.name, "likeness": alike} for entry, alike in event.met]
        recalled = event.met[: identify.MOST_RECALLED]
        named = [(entry, name_to(campaign, observer, entry), alike) for entry, alike in recalled]
        words.append(aloud.likenesses(named) or "You would know it again.")
    if hint := event.master:
        facts["master"] = {"direction": hint.direction, "by": hint.by}
        words.append(aloud.master(hint))
    told = Telling(" ".join(words), sightings)
    return Reply("\n".join(filter(None, lines)), facts, told.text, [told] if observer.pc else [])


@tells
def _master_shared(event: identify.MasterShared, _: Campaign) -> str:
    return f"It shares the master {event.master} of its open tie; roll= would overrule that."


@explains
def _cannot_study(objection: identify.CannotStudy, _: Campaign) -> str:
    study = "read" if isinstance(objection.subject, Item) else "identify"
    return f"{objection.observer.name} has no magic art to {study} with."


@explains
def _nothing_to_identify(objection: identify.NothingToIdentify, _: Campaign) -> str:
    return f"{objection.target.name} has no signature to identify."


@tells
def _item_read(event: identify.ItemRead, campaign: Campaign) -> Reply:
    reader = event.reader
    who = f"Level {event.level}" if event.level else "The GM"
    who = f"{reader.name}, level {event.level}," if reader else who
    sensed = [[layer.signature for layer, _ in part.marks] for part in event.parts]
    lines = [
        f"{who} senses {listed(map(str, numbers), most=50) or 'nothing'} "
        f"in {part.item.name}: {notation(history(campaign, part.item)) or 'no marks'}."
        for part, numbers in zip(event.parts, sensed, strict=True)
    ]
    rows = [{"name": p.item.name, "senses": n} for p, n in zip(event.parts, sensed, strict=True)]
    told = [_reading_told(campaign, reader, part) for part in event.parts]
    return Reply(
        "\n".join(lines),
        {"senses": sensed[0], "parts": rows[1:]},
        " ".join(each.text for each in told),
        told if reader and reader.pc else [],
    )


def _reading_told(campaign: Campaign, reader: Caster | None, part: identify.PartReading) -> Telling:
    name = name_to(campaign, reader, part.item) if reader else part.item.called or "it"
    sightings: list[Sighting] = []
    said = []
    for layer, same in part.marks:
        feel = aloud.feel(campaign, layer.signature, with_number=True)
        names = listed(name_to(campaign, reader, entry) for entry in same if reader)
        said.append(f"a mark that is {feel}" + (f", the same as {names}" if same else ""))
        quality = theme_words(campaign, layer.signature)["quality"]
        # By theme, as the players know it: a mark's position can change between two readings.
        stem = f"{part.item.id}.{theme(layer.signature)}."
        key = f"{stem}{sum(seen.key.startswith(stem) for seen in sightings)}"
        keys = tuple(str(entry.id) for entry in same)
        sightings.append(Sighting(key, f"the {quality} mark in {name}", feel, keys))
    who = f"{reader.name} senses" if reader else "you sense"
    return Telling(f"In {name}, {who} {'; and '.join(said) or 'no mark'}.", sightings)


@tells
def _stand_in_given(event: reveals.StandInGiven, _: Campaign) -> str:
    entry = event.entry
    return f'To the players it is {entry.stand_in}, until: set {quoted(entry.name)} called="…"'


@tells
def _published(event: reveals.Published, _: Campaign) -> Reply:
    texts = [reveal.text for reveal in event.reveals]
    heading = f"Showed the players {count(len(texts), 'line')}:"
    text = "\n".join([heading, *texts]) if texts else "Nothing is waiting to be revealed."
    return Reply(text, {"revealed": texts})


@tells
def _said(event: reveals.Said, _: Campaign) -> str:
    return f"Showed the players: {event.text}"


@tells
def _reworded(event: reveals.Reworded, _: Campaign) -> str:
    return f"Reveal {event.reveal.id} now reads: {event.reveal.text}"


@tells
def _dropped(event: reveals.Dropped, _: Campaign) -> str:
    return f"Dropped: {event.reveal.text}"
