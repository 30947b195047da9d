"""The case board for the GM: what is known, with the truth beside it."""

from collections.abc import Iterator
from itertools import zip_longest
from operator import attrgetter

from tui.copying import replace
from tui.lazy import deferred
from tui.listing import Span
from tui.players.board import Board, subject_label
from tui.players.casebook import Casebook, Subject
from tui.players.reveals import Mention
from tui.players.sigils import WIDTH
from tui.rules.campaign import Campaign
from tui.rules.casebook import books
from tui.rules.casebook.suspects import who_fits
from tui.rules.casebook.truth import stale, untrue_of
from tui.rules.ledger.lineage import heirs, lineage, owner_of, written
from tui.rules.ledger.materials import history
from tui.rules.records import Caster, Item, Signed, Trace
from tui.rules.rulings import rulings
from tui.text import fold, listed
from tui.views.casebook_checks import reveal_line
from tui.views.reply import Facts, Page, Reply

NO_CLUES = "No clues yet. They come from identify, read and search."


def board_of(campaign: Campaign, book: Casebook) -> Board:
    return Board(book, rulings(campaign).calendar)


def for_the_gm(campaign: Campaign, subject: Subject, of_party: bool = True) -> list[Span]:
    """What the players' board leaves out."""
    said: list[Span] = [(f"Truth: {_truth(campaign, subject)}.", "accent")]
    if of_party and not subject.sightings[-1].reveal.published:
        said.append(("Waiting to be revealed.", "aloud"))
    told = books.published_casebook(campaign).subjects.get(subject.key) if of_party else None
    untrue = stale(campaign).get(subject.key) if told is subject else untrue_of(campaign, subject)
    if untrue:
        stands = all(sighting.clue.kept for sighting in untrue)
        said.append(("Stale, and let stand.", "quiet") if stands else ("Stale.", "loud"))
    elif of_party and subject.key in stale(campaign):
        said.append(("Theirs is stale until then.", "loud"))
    if of_party and subject.best.clue.kind in ("trace", "mark"):
        fitting = listed(map(attrgetter("name"), who_fits(campaign, told or subject)))
        heading = "Still fits" if told else "Would fit"
        said.append((f"{heading}: {fitting or 'nobody on the roster'}.", "accent"))
    return said


def _truth(campaign: Campaign, subject: Subject) -> str:
    name, entry = books.subject_name(campaign, subject), campaign.entries.get(subject.entry)
    if isinstance(entry, Item):
        layers = (
            layer for layer in history(campaign, entry) if layer.signature == subject.signature
        )
        layer = next(layers, None)
        if not layer:
            return f"{name}, not there now"
        return f"{name}, from {campaign.name(layer.mark.of)}" if layer.mark.of else name
    if not isinstance(entry, Signed):
        return f"{name}, since removed"
    said = f"{name} {written(lineage(campaign, entry))}"
    if not isinstance(entry, Trace):
        return said
    owner = owner_of(campaign, entry)
    said += f", by {owner.name}" if isinstance(owner, Caster) else ", with no owner"
    living = listed(heir.name for heir in heirs(campaign, owner))
    return f"{said}, a forebear of {living}" if living else said


def clues_reply(campaign: Campaign, observer: Caster | None) -> Reply:
    """The party's casebook, or an NPC's. It is worded only if it is not to be shown as a page."""
    npc = observer if observer and not observer.pc else None
    book = _npcs_casebook(campaign, npc) if npc else books.party_casebook(campaign)
    records = campaign.npc_clues if npc else campaign.reveals
    held = [
        reveal
        for reveal in books.held(campaign)
        if records.get(reveal.id) is reveal and (not npc or reveal.observer.entry == npc.id)
    ]

    def picture(_: int) -> list[str]:
        lines = [*(reveal_line(campaign, r) for r in held), *_lines(campaign, book, not npc)]
        return lines[:-1] if book.subjects else lines or [NO_CLUES]

    facts = deferred(
        {"held": [books.entry_name(campaign, key) for reveal in held for key in reveal.held]},
        subjects=lambda: list(_subject_facts(campaign, book, npc)),
    )
    return Reply(facts=facts, picture=picture, page=None if npc else Page.CASE_BOARD)


def _npcs_casebook(campaign: Campaign, npc: Caster) -> Casebook:
    """Under the GM's names, as an NPC's clues hold none."""

    def named(mention: Mention) -> Mention:
        return Mention(mention.entry, books.entry_name(campaign, mention.entry))

    book = Casebook()
    for reveal in books.clues_of(campaign, npc):
        clues = tuple(replace(clue, subject=named(clue.subject)) for clue in reveal.clues)
        place = reveal.place and Mention(reveal.place.entry, _place_name(campaign, reveal.place))
        book.add(replace(reveal, clues=clues, place=place))
    return book


def _place_name(campaign: Campaign, place: Mention) -> str:
    return campaign.name(place.entry) if place.entry in campaign.entries else ""


def board_lines(campaign: Campaign) -> list[str]:
    return list(_lines(campaign, books.party_casebook(campaign), of_party=True))[:-1]


def _lines(campaign: Campaign, book: Casebook, of_party: bool) -> Iterator[str]:
    board = board_of(campaign, book)
    for card, subjects in zip(board.cards, board.groups, strict=True):
        text = [card.title + " · the same signature" * (len(subjects) > 1)]
        for row, subject in zip(card.rows, subjects, strict=True):
            secrets = " ".join(words for words, _ in for_the_gm(campaign, subject, of_party))
            text += [f"{row.name}: met {row.met}."]
            text += [f"  {note}" for note in (*row.notes, secrets)]
        sigil = card.sigil.lines() if card.sigil else []
        text += card.notes
        for left, line in zip_longest(sigil, text, fillvalue=""):
            yield f"{left.ljust(WIDTH)}  {line}".rstrip()
        yield ""


def _subject_facts(campaign: Campaign, book: Casebook, npc: Caster | None) -> Iterator[Facts]:
    own = books.own_signatures(campaign, npc)
    names = {key: books.subject_name(campaign, subject) for key, subject in book.subjects.items()}
    in_order = sorted(book.subjects.values(), key=lambda subject: subject.sightings[0].order)
    for subject in in_order:
        keys = book.by_signature.get(subject.signature, ())
        same = {names[key] for key in keys if key != subject.key}
        same.update(c.name for c in own.get(subject.signature, ()) if c.id != subject.entry)
        hint = subject.hint and subject.hint.clue.master
        yield {
            "name": names[subject.key],
            "called": names[subject.key] if npc else subject_label(subject),
            "signature": subject.signature or None,
            "master": hint and {"direction": hint.direction, "by": hint.by},
            "same": sorted(same, key=fold),
            "stale": bool(untrue_of(campaign, subject)),
        }
