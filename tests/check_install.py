"""Open and share the sample with the app that pipx installed under a home: check_install HOME"""

import os
import re
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.ptymeter import PtyMeter

if __name__ == "__main__":
    home = Path(sys.argv[1])
    settings = {"HOME": str(home), "TERM": "xterm", "LANG": "C.UTF-8", "PATH": os.defpath}
    with PtyMeter([str(home / ".local/bin/spellspoor")], env=settings, cwd=home) as terminal:
        terminal.wait_for("Koli")
        terminal.wait_for("Ledger")
        terminal.send(":say The bell tolls.\rshare\r\r")
        terminal.wait_for("Scan the code")
        link = re.search(r"http://127\S+", terminal.text)[0]
        page = build_opener(ProxyHandler({})).open(link, timeout=60).read().decode()
        assert all(part in page for part in ("The bell tolls.", ".sigil", "new WebSocket"))
    assert (home / ".local/share/spellspoor/sample.json").is_file()
    print("The installed app opens a copy of its sample, and shares its page.")
