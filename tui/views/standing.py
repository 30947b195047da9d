"""Where things stand, for a GM who comes back to a campaign."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from tui.lazy import Mapped
from tui.listing import Span, Tone
from tui.rules.campaign import Campaign
from tui.rules.casebook.asking import open_ties
from tui.rules.casebook.books import waiting as waiting_reveals
from tui.rules.ledger.chase import chase_window
from tui.rules.log import notes_newest_first
from tui.rules.records import Caster, Trace
from tui.rules.rulings import round_number
from tui.rules.world import every, party
from tui.text import count, listed
from tui.views.casebook_checks import reveal_line, tie_words
from tui.views.entries import where
from tui.views.measures import moment
from tui.views.roll_rows import roll_rows

_SHOWN = 3  # Of each kind.


def standing(campaign: Campaign) -> list[Span]:
    """Paragraphs."""
    now = campaign.now
    scene = now.scene or f"Scene {now.scene_number}"
    players = listed(f"{pc.name} ({where(campaign, pc)})" for pc in party(campaign))
    notes = islice(notes_newest_first(campaign), _SHOWN)
    due = len(roll_rows(campaign).rolls)
    quarries: list[Caster | Trace] = [*every(campaign, Caster), *every(campaign, Trace)]
    chases = ((q.name, chase_window(campaign, q)) for q in quarries if q.chase is not None)
    return [
        (f"{scene} · {moment(campaign, now.clock)} · round {round_number(campaign)}", "title"),
        *_section("The party", [players] if players else []),
        *_section("Last notes", [note.text for note in notes][::-1], "aloud"),
        *_section(
            "Waiting to be rolled",
            [f"{count(due, 'roll')} in the Checks pane."] if due else [],
        ),
        *_section(
            "Waiting to be revealed",
            Mapped(partial(reveal_line, campaign), waiting_reveals(campaign)),
        ),
        *_section(
            "Open ties",
            [
                f"{tie_words(campaign, tie.head, tie.others)}."
                for tie in islice(open_ties(campaign), 100)
            ],
        ),
        *_section(
            "Chases", [f"{name}: signatures {w.lowest} to {w.highest}." for name, w in chases]
        ),
        *_section("Last line", [line.line for line in islice(reversed(campaign.log.values()), 1)]),
    ]


def _section(title: str, lines: Sequence[str], tone: Tone = "") -> list[Span]:
    more = [f"and {len(lines) - _SHOWN} more."] if len(lines) > _SHOWN else []
    body: list[Span] = [(f"  {line}", tone) for line in (*lines[:_SHOWN], *more)]
    return [(title, "accent"), *body] if lines else []
