"""`roll` in a crowd with no player character, where every pair is watched."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

CROWDS = (100, 200, 300)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def call(save: Path, *lines: str) -> Cost:
    """One `spellspoor do`, from its start to its end, with its peak memory."""
    argv = [sys.executable, "-m", "tui", "do", "--seed", "1", str(save), *lines]
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(argv, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise SystemExit(f"Refused: {lines}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


def main() -> None:
    print("| Casters | Checks | `roll`, s | µs a check | Peak MB | Then a note, s |")
    print("|---|---|---|---|---|---|")
    for casters in CROWDS:
        with tempfile.TemporaryDirectory() as folder:
            save, checks = Path(folder) / "crowd.json", casters * (casters - 1)
            call(save, *(f"add Band{n} {50 + n} count=50" for n in range(casters // 50)))
            seconds, megabytes = call(save, "roll")
            note = call(save, "note Nothing stirs.").seconds
        figures = f"{seconds:.2f} | {seconds / checks * 1e6:.0f} | {megabytes:.0f} | {note:.2f}"
        print(f"| {casters} | {checks:,} | {figures} |")


if __name__ == "__main__":
    main()
