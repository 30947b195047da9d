"""Open the sample with the Spellspoor installed in FOLDER/venv: check_install FOLDER"""

import os
import sys
from pathlib import Path

from benchmarks.ptymeter import PtyMeter

if __name__ == "__main__":
    home = Path(sys.argv[1])
    settings = {"HOME": str(home), "TERM": "xterm", "LANG": "C.UTF-8", "PATH": os.defpath}
    with PtyMeter([str(home / "venv/bin/spellspoor")], env=settings, cwd=home) as terminal:
        terminal.wait_for("34%")
        terminal.wait_for("Ledger")
    assert any("venv" not in path.parts for path in home.rglob("spellspoor/sample.json"))
    print("The installed app opens a copy of its sample.")
