"""Each file in tests/scenarios is lines to play. `#= {json}` is part of the answer to the last."""

import json
from pathlib import Path

import pytest

from tests.support.process import answers

SCENARIOS = sorted(Path(__file__).parents[1].glob("scenarios/*.txt"))


def holds(wanted, got):
    if isinstance(wanted, dict):
        return all(key in got and holds(value, got[key]) for key, value in wanted.items())
    if isinstance(wanted, list) and wanted and isinstance(wanted[0], dict):
        return len(got) == len(wanted) and all(any(holds(w, g) for g in got) for w in wanted)
    return wanted == got


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(scenario):
    steps = []
    for line in scenario.read_text().splitlines():
        if line.startswith("#="):
            steps[-1][1].update(json.loads(line[2:]))
        elif line and not line.startswith("#"):
            steps.append((line, {"ok": True}))
    got = answers("scenario", *(line for line, _ in steps))
    for (line, wanted), answer in zip(steps, got, strict=True):
        assert holds(wanted, answer), f"{line}: {answer}"
