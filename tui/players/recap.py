"""The players' recap. It is handed reveals and nothing else."""

from collections.abc import Collection
from itertools import groupby

from tui.markdown import bullets, section, table
from tui.players.reveals import Reveal
from tui.players.story import published, signatures_met


def recap(reveals: Collection[Reveal]) -> str:
    # Scenes are numbered as the players met them: the GM's titles may be secrets.
    scenes = groupby(published(reveals), lambda reveal: reveal.scene)
    lines = ["# The story so far"]
    for number, (_, learnt) in enumerate(scenes, 1):
        lines += section(f"Part {number}", bullets(reveal.text for reveal in learnt))
    lines += section(
        "Signatures met", table(("Signature", "Feels", "Matches"), signatures_met(reveals))
    )
    return "\n".join(lines if len(lines) > 1 else [*lines, "", "Nothing yet."]) + "\n"
