"""What the casebook asks of the GM: ties to answer, clues that are held, and stale ones."""

from collections.abc import Sequence

from tui.players.casebook import Sighting, Subject
from tui.players.reveals import Reveal
from tui.players.wording import words
from tui.rules.campaign import Campaign
from tui.rules.casebook.asking import Question, question_about, ties_to_ask
from tui.rules.casebook.books import entry_name, party_casebook, published_casebook, subject_name
from tui.rules.casebook.names import name_of
from tui.rules.casebook.retracting import compared_with
from tui.rules.casebook.truth import is_mended_by_publishing, lines_untrue_of, unanswered
from tui.rules.ledger.lineage import signature
from tui.rules.records import Caster, CasterOrTrace
from tui.rules.world import is_magician, party
from tui.text import listed, quoted


def tie_words(campaign: Campaign, head: CasterOrTrace, others: Sequence[CasterOrTrace]) -> str:
    names = listed([head.name, *(other.name for other in others)], most=5)
    return f"{names} are {'both' if len(others) == 1 else 'all'} {signature(campaign, head)}"


def how_to_answer(head: CasterOrTrace, others: Sequence[CasterOrTrace]) -> str:
    if len(others) == 1:
        one, other = Question(head, others).pairs[0]
        return f"resolve {quoted(one.name)} {quoted(other.name)} same|chance|masters"
    return f"resolve {quoted(head.name)} NAME same|chance, or for none of them: masters"


def why_held(campaign: Campaign, reveal: Reveal) -> str:
    for key in reveal.held:
        if isinstance(entry := campaign.entries.get(key), CasterOrTrace):
            head, others = question_about(campaign, entry)
            if others:
                return (
                    f"The clue is held, as {tie_words(campaign, head, others)}. "
                    f"Answer that first: {how_to_answer(head, others)}"
                )
    return "The clue is held until its master is rolled, which `reveal` will do."


def reveal_line(campaign: Campaign, reveal: Reveal) -> str:
    """Its words or, while it is held and has none, what it is about."""
    if not reveal.held:
        return words(reveal)
    subjects = listed(entry_name(campaign, key) for key in reveal.held)
    return f"{entry_name(campaign, reveal.observer.entry)}'s clue on {subjects}, held by a tie."


def first_heard_words(names: Sequence[str]) -> str:
    return f"Names heard for the first time: {listed(names, most=50)}." if names else ""


def stale_subjects(campaign: Campaign) -> list[tuple[Subject, Sighting]]:
    subjects = published_casebook(campaign).subjects
    return [(subjects[key], sighting) for key, sighting in unanswered(campaign).items()]


def reveal_numbers(ids: Sequence[int]) -> str:
    return f"reveal{'s' * (len(ids) > 1)} {listed(map(str, ids), most=50)}"


def what_is_stale(campaign: Campaign, subject: Subject, sighting: Sighting) -> str:
    """Every line concerned, and what the one that the board rests on says."""
    where = reveal_numbers(lines_untrue_of(campaign, subject.key))
    if comparing := compared_with(campaign, [subject.key]):
        where += f", with the comparisons in {reveal_numbers(comparing)}"
    mend = "A new look waits: `reveal` mends the players' page. "
    return (
        f"{mend * is_mended_by_publishing(campaign, subject.key)}It is in {where}. "
        f"They were told: {words(sighting.reveal)}"
    )


def is_behind_an_old_face(campaign: Campaign, subject: Subject) -> bool:
    """A new look would then be at another subject, and so would mend nothing."""
    if not (entry := campaign.entries.get(subject.entry)):
        return False
    heard = party_casebook(campaign).heard.get(entry.id, {})
    return heard.get(name_of(campaign, entry)) != heard.get(subject.name)


def observing_again(campaign: Campaign, subject: Subject, sighting: Sighting) -> str:
    """The line that does so: for whoever did before or, failing them, another of the party."""
    observers = (campaign.entries.get(sighting.reveal.observer.entry), *party(campaign))
    able = (o for o in observers if isinstance(o, Caster) and o.pc and is_magician(o))
    if not (observer := next(able, None)) or is_behind_an_old_face(campaign, subject):
        return ""
    spell = f" ability={quoted(sighting.clue.spell)}" if sighting.clue.spell else ""
    return f"{quoted(observer.name)} {quoted(entry_name(campaign, subject.entry))}{spell}"


def due_now(campaign: Campaign) -> tuple[list[str], list[str], dict[str, object]]:
    """For `due`: the lines that come before the checks, those that come after, and their facts."""
    questions, stale = ties_to_ask(campaign), stale_subjects(campaign)
    before = [
        f"? {tie_words(campaign, q.head, q.others)}, and a clue waits" for q in questions if q.held
    ]
    after = [f"? {tie_words(campaign, q.head, q.others)}" for q in questions if not q.held]
    rows = [{"name": subject_name(campaign, s), "reveal": seen.reveal.id} for s, seen in stale]
    after += [
        f"! The clue on {subject_name(campaign, subject)} is stale "
        f"({reveal_numbers(lines_untrue_of(campaign, subject.key))})"
        + ", until you reveal the new look"
        * is_mended_by_publishing(campaign, subject.key)
        for subject, _ in stale
    ]
    pairs = [
        {"a": a.name, "b": b.name, "signature": signature(campaign, a)}
        for question in questions
        for a, b in question.pairs
    ]
    return before, after, {"questions": pairs, "stale": rows}
