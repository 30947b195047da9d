"""The players' recap. It is handed reveals and nothing else."""

from collections.abc import Collection

from tui.exchange.markdown import bullets, section, table
from tui.reveals import Reveal
from tui.views.players import published, signatures_met


def recap(reveals: Collection[Reveal]) -> str:
    learnt = bullets(reveal.text for reveal in published(reveals)) or ["Nothing yet."]
    met = ((s.label, s.theme, ", ".join(s.same_as)) for s in signatures_met(reveals))
    lines = [
        "# The story so far",
        *section("What the party has learnt", learnt),
        *section("Signatures met", table(("Signature", "Feels", "Matches"), met)),
    ]
    return "\n".join(lines) + "\n"
