"""Making a reveal ready to be told: its names, and how its clues stand to the casebook."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from tui.copying import replace
from tui.players.board import subject_label
from tui.players.casebook import Casebook, Subject, of_two_masters
from tui.players.likeness import likeness_on
from tui.players.reveals import Clue, Comparison, Mention, Neighbour, Reveal
from tui.rules.campaign import Campaign, next_id
from tui.rules.casebook.books import (
    casebook_with,
    own_signatures,
    party_casebook,
    published_casebook,
    ready,
)
from tui.rules.casebook.names import Naming, own_name
from tui.rules.casebook.observing import feel_of
from tui.rules.casebook.truth import signature_holds
from tui.rules.change import Change
from tui.rules.durations import date_of
from tui.rules.ledger.signatures import theme
from tui.rules.records import Caster, Item
from tui.rules.rulings import rulings
from tui.rules.world import parts, party

MOST_MATCHES, MOST_CLOSEST = 4, 2


def new_reveal(campaign: Campaign, text: str = "") -> Reveal:
    now = campaign.now
    date = date_of(campaign, now.clock)
    return Reveal(next_id(campaign.reveals), text, scene=now.scene_number, date=date)


def queued(campaign: Campaign, reveal: Reveal) -> Change:
    """A held reveal is given no names yet, as a letter out of turn would betray the wait."""
    if reveal.held:
        return Change(campaign.put(reveal))
    return _told(campaign, party_casebook(campaign), [reveal])


def retold(campaign: Campaign, since: int = 0) -> Change:
    """Work out again what waits, from the reveal numbered `since`."""
    reveals = ready(campaign)
    settled = [reveal for reveal in reveals if since and (reveal.link or reveal.id < since)]
    if len(settled) == len(reveals):
        return Change(campaign)
    return _told(campaign, casebook_with(campaign, settled), reveals[len(settled) :])


def as_read_aloud(campaign: Campaign, reveal: Reveal) -> Reveal:
    """A link that waits may yet be dropped, so others are compared under their published names."""
    subjects = {clue.subject.entry for clue in reveal.clues}
    earlier = [each for each in ready(campaign) if each.link or each.id < reveal.id]
    settled = [each for each in earlier if not each.link or each.link.entry in subjects]
    if len(settled) == len(earlier):
        return reveal
    return _told(campaign, casebook_with(campaign, settled), [reveal]).campaign.reveals[reveal.id]


def retold_alone(campaign: Campaign, reveals: Sequence[Reveal]) -> Change:
    """As they would be told if nothing else that waits were published with them."""
    return _told(campaign, published_casebook(campaign), reveals)


def _told(campaign: Campaign, so_far: Casebook, reveals: Sequence[Reveal]) -> Change:
    book, changed, pointless = so_far.copied(), [], []
    naming = Naming(campaign, book)
    naming.number_copies_in(reveals)
    own = own_signatures(campaign, None)
    for stored in reveals:
        reveal = naming.renamed(stored)
        if reveal.link and reveal.link.now in ("", reveal.link.was):
            pointless.append(stored)
            continue
        book.add_names(reveal)
        if reveal.clues or reveal.item:
            reveal = _with_comparisons(campaign, book, reveal, own, naming)
        if reveal != campaign.reveals.get(reveal.id):
            changed.append(reveal)
    change = naming.change().put(*changed)
    return Change(change.campaign.drop(*pointless), change.events)


def _as_member(naming: Naming, member: Caster) -> Mention:
    """One who has left is named as they were then, as a later name may be a disguise."""
    former = None if member.pc else member.as_companion
    return Mention(member.id, former.name if former else naming.name(member.id))


def _with_comparisons(
    campaign: Campaign,
    book: Casebook,
    reveal: Reveal,
    own: Mapping[int, Sequence[Caster]],
    naming: Naming,
) -> Reveal:
    """Each clue is added to `book`, and compared with what was in it."""
    gone = list(_marks_gone(campaign, book, reveal, naming))
    for clue in gone:
        book.add_clue(reveal, clue)
    clues = []
    for clue in (clue for clue in reveal.clues if not clue.gone):
        clue = _numbered(book, clue)
        subject = book.add_clue(reveal, clue)
        assert subject
        named = (_as_member(naming, member) for member in own.get(clue.signature, ()))
        members = tuple(each for each in named if each != clue.subject)
        compared = _comparison(book, subject, clue, reveal.die, members, len(reveal.clues) == 1)
        if _is_borrowed(campaign, clue):
            compared = replace(compared, is_borrowed=True)
        feel = clue.feel and feel_of(campaign, clue.feel.theme)
        revises = _contradicts_the_last(subject, clue)
        clues.append(replace(clue, feel=feel, compared=compared, revises=revises, kept=False))
    numbers = rulings(campaign).numbers == "shown"
    return replace(reveal, text="", clues=(*clues, *gone), numbers=numbers)


def _is_borrowed(campaign: Campaign, clue: Clue) -> bool:
    """Whether it passes for a companion, and what was earned of it shows otherwise."""
    others = (pc for pc in party(campaign) if pc.id != clue.subject.entry and pc.lineage)
    real = next((pc.lineage[0] for pc in others if own_name(pc) == clue.subject.name), None)
    if not (real and clue.feel):
        return False
    return clue.signature != real if clue.signature else clue.feel.theme != theme(real)


def _numbered(book: Casebook, clue: Clue) -> Clue:
    """Marks are named by their themes, so two of one theme in an item need telling apart."""
    if clue.kind != "mark" or not clue.feel:
        return clue
    alike = (each for each in book.of_entry(clue.subject.entry) if each.theme == clue.feel.theme)
    taken = {each.signature: each.best.clue.nth for each in alike}
    return replace(clue, nth=taken.get(clue.signature, max(taken.values(), default=-1) + 1))


def _contradicts_the_last(subject: Subject, clue: Clue) -> bool:
    """`clue` is the subject's newest. The older line stays in the story, so this must answer it."""
    earlier = (seen.clue for seen in reversed(subject.sightings[:-1]) if seen.clue.feel)
    if not (clue.feel and (last := next(earlier, None)) and last.feel):
        return False
    if clue.signature and last.signature and clue.signature != last.signature:
        return True
    die = subject.sightings[-1].reveal.die
    hinted = (s.clue for s in reversed(subject.sightings[:-1]) if s.reveal.die == die)
    hint = next((old.master for old in hinted if old.master and old.spell == clue.spell), None)
    return clue.feel.theme != last.feel.theme or bool(hint and clue.master and hint != clue.master)


def _marks_gone(
    campaign: Campaign, book: Casebook, reveal: Reveal, naming: Naming
) -> Iterator[Clue]:
    """Reading an item again takes back the marks that an edit has taken out of it."""
    item = campaign.entries.get(reveal.item.entry) if reveal.item else None
    for piece in (item, *parts(campaign, item)) if isinstance(item, Item) else ():
        for subject in book.of_entry(piece.id):
            if not signature_holds(campaign, clue := subject.best.clue):
                name = naming.name(piece.id)
                if book.heard[piece.id].get(name) == subject.key[1]:
                    yield Clue(
                        "mark",
                        Mention(piece.id, name),
                        clue.feel,
                        clue.signature,
                        nth=clue.nth,
                        gone=True,
                    )


def _comparison(
    book: Casebook, subject: Subject, clue: Clue, die: int, own: tuple[Mention, ...], is_alone: bool
) -> Comparison:
    if not clue.feel:
        return Comparison()
    same_theme = (n for n in book.signatures if n != clue.signature and theme(n) == clue.feel.theme)
    if not clue.signature:
        keys = (key for number in same_theme for key in book.by_signature[number])
        vague = reversed(book.by_theme.get(clue.feel.theme, ()))
        like = (book.subjects[key] for each in (keys, vague) for key in each if key != subject.key)
        return Comparison(feels_like=tuple(map(subject_label, islice(like, MOST_CLOSEST))))
    matches = [key for key in book.by_signature[clue.signature] if key != subject.key]
    if own:
        matches = [key for key in matches if Mention(key[0], book.subjects[key].name) not in own]
    named = [book.subjects[key] for key in matches[-MOST_MATCHES:]]
    nearest = (
        (number, book.subjects[key])
        for number in book.nearest_signatures(clue.signature)
        for key in reversed(book.by_signature[number])
    )
    closest = tuple(
        Neighbour(
            subject_label(other),
            likeness_on(die, clue.signature, number),
            other.theme == clue.feel.theme,
        )
        for number, other in islice(nearest, MOST_CLOSEST)
    )
    # Beside a match, or in a longer passage, only the most telling of the others are worth saying.
    is_matched = bool(own or named)
    if is_matched or not is_alone:
        worth_saying = () if is_matched else ("close",)
        closest = tuple(n for n in closest if n.same_theme or n.likeness in worth_saying)
    hint = subject.hints.get(clue.spell) if clue.master else None
    return Comparison(
        own,
        tuple(map(subject_label, named)),
        len(matches) - len(named),
        tuple(of_two_masters(hint, other.hint) for other in named) if hint else (),
        closest,
        theme_met=not (is_matched or any(n.same_theme for n in closest)) and any(same_theme),
    )
