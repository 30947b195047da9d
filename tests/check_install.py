"""Open the sample with the Spellspoor that pipx installed under a home: check_install HOME"""

import os
import sys
from pathlib import Path

from benchmarks.ptymeter import PtyMeter

if __name__ == "__main__":
    home = Path(sys.argv[1])
    settings = {"HOME": str(home), "TERM": "xterm", "LANG": "C.UTF-8", "PATH": os.defpath}
    with PtyMeter([str(home / ".local/bin/spellspoor")], env=settings, cwd=home) as terminal:
        terminal.wait_for("Koli")
        terminal.wait_for("Ledger")
    assert (home / ".local/share/spellspoor/sample.json").is_file()
    print("The installed app opens a copy of its sample.")
