"""The campaign that version 1.0.0 played, read with no help from the code under test."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLAYED = FIXTURES / "format-1-played"
ORIGINAL = (PLAYED / "played.json").read_bytes()


def old_states(back):
    """Each state that undo, or redo, gave in version 1.0.0, as a save with no history."""
    save = json.loads(ORIGINAL)
    steps = sorted(save.pop("journal").values(), key=lambda step: step["id"], reverse=back)
    for step in steps:
        if step.get("undone", False) != back:
            save = dict(save)
            for name, documents in step["swap"].items():
                save[name] = {k: d for k, d in (save[name] | documents).items() if d is not None}
            yield save
