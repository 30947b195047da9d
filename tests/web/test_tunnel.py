"""The manual's tunnel, against OpenSSH's own sshd. The laptop is another loopback address."""

import re
from urllib.request import ProxyHandler, build_opener

from tests.support.process import eventually
from tests.terminal.test_ssh import host  # noqa: F401
from tests.web.serving import free_port, is_listening
from tui import bundled


def test_phones_reach_the_page_through_the_gms_login(host):  # noqa: F811
    manual, port = (bundled.ROOT / "docs/sharing.md").read_text("utf-8"), free_port()
    manual = manual.replace("192.168.1.20", "127.0.0.2").replace("8437", str(port))
    log_in, share = re.findall("^(?:ssh|share port).*", manual, re.MULTILINE)[:2]
    with host.typed(log_in) as gm:
        gm.wait_for("Ledger")
        gm.send(f":say The bell tolls.\r{share}\r\r")
        gm.wait_for("stop sharing")
        link = re.search(r"http://127\.0\.0\.2\S+", gm.text)[0]
        assert b"The bell tolls." in build_opener(ProxyHandler({})).open(link).read()
    eventually(lambda: not is_listening(port))
