"""`share` on the GM's screen. Here the local network is another loopback address."""

import re
import signal
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest
import zxingcpp

from tests.support.game import Game
from tests.support.process import eventually, on_terminal
from tests.support.screen import playing
from tests.web.serving import free_port, is_listening
from tui import terminal
from tui.players.web import addresses
from tui.store.folder import campaign_path
from tui.store.link import read_link
from tui.store.preferences import Preferences, write_preferences

fetch = build_opener(ProxyHandler({})).open
WIFI = "127.168.100.200"  # As long as an address can be.


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def on_wifi(monkeypatch):
    monkeypatch.setattr(addresses, "local_addresses", lambda: [WIFI, "127.0.0.3"])


def link_of(game, port, host="127.0.0.1"):
    return f"http://{host}:{port}/{read_link(game.path).token}"


def scanned(cells):
    """The text of the code in a picture of a dark terminal, drawn at 4 by 8 pixels a cell."""

    def shade(cell, is_lower):
        is_ink = (is_lower and cell.data == "▄") != cell.reverse
        colour, default = (cell.fg, 210) if is_ink else (cell.bg, 20)
        if re.fullmatch("[0-9a-f]{6}", colour):
            return int(colour[2:4], 16)
        return {"default": default, "black": 0, "brightwhite": 255}.get(colour, 128)

    pixels = bytearray()
    for row in cells:
        for is_lower in (False, True):
            pixels += bytes(shade(cell, is_lower) for cell in row for _ in range(4)) * 4
    picture = memoryview(pixels).cast("B", (len(cells) * 8, len(cells[0]) * 4))
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


@pytest.mark.parametrize(
    ("theme", "end"), [("dark", "hang up"), ("light", "kill"), ("terminal", "quit")]
)
def test_the_code_scans_at_80x24_and_the_page_ends_with_the_app(sample, port, theme, end):
    write_preferences(Preferences(theme))
    url = "https://the-thursday-game.example.org/clues"
    with on_terminal("sample") as app:
        app.wait_for("Ledger")
        app.send(f":share port={port} url={url}\r\r")
        app.wait_for("stop sharing")
        assert scanned(app.cells) == [f"{url}/{read_link(sample.path).token}"]
        assert "sample" not in app.text and "Rake" not in app.text
        assert fetch(link_of(sample, port)).status == 200
        if end == "hang up":
            app.hang_up()
        elif end == "kill":
            app.process.send_signal(signal.SIGKILL)
        else:
            app.send("\x11")
        eventually(lambda: not is_listening(port))


async def test_it_asks_and_only_ctrl_y_opens_it_to_the_network(sample, port, on_wifi):
    async with playing(sample) as gm:
        await gm.press(*f":share port={port}", "enter", *"yes Y 1 network")
        assert "Who may open" in gm.text and WIFI in gm.text and not is_listening(port)
        await gm.press("enter", "ctrl+y")
        assert is_listening(port) and not is_listening(port, WIFI)
        assert "Only this machine" in gm.flowing
        await gm.press("w", "ctrl+y", "y")
        assert gm.app.clipboard == link_of(sample, port, WIFI) and "▄▄▄" in gm.text
        assert fetch(gm.app.clipboard).status == 200 and not is_listening(port, "127.0.0.3")
        await gm.press("w", "tab", "ctrl+y")
        assert is_listening(port, "127.0.0.3") and not is_listening(port, WIFI)
        await gm.press("escape", "escape")
        assert "sharing" in gm.text.split("\n")[0]
        await gm.run("share stop")
        assert "sharing" not in gm.text.split("\n")[0] and not is_listening(port)

        await gm.press(*"fshare", "enter", "enter", "enter")
        assert is_listening(port) and not is_listening(port, WIFI)
    assert not is_listening(port)


async def test_a_new_link_takes_a_typed_line_or_ctrl_y(sample, port):
    async with playing(sample) as gm:
        await gm.press(*f":share port={port}", "enter", "enter")
        first = link_of(sample, port)
        await gm.press(*"now, yes", "enter", "escape", "escape", "escape")
        await gm.press(*": share new", "enter", "enter")
        assert "Make a new link?" in gm.text and link_of(sample, port) == first
        await gm.press("ctrl+y")
        second = link_of(sample, port)
        assert second.rpartition("/")[2] in gm.text
        await gm.press("escape", "escape", *":share new", "enter")
        assert fetch(link_of(sample, port)).status == 200
        for old in (first, second):
            with pytest.raises(HTTPError, match="404"):
                fetch(old)


async def test_the_old_link_never_shows_another_campaign(sample, port):
    other = Game(campaign_path("other"))
    other("say Another story.")
    async with playing(sample) as gm:
        await gm.press(*f":share port={port}", "enter", "enter", "escape", "escape")
        old = link_of(sample, port)
        await gm.run("open other")
        assert not is_listening(port) and "sharing" not in gm.text.split("\n")[0]
        await gm.press(*f":share port={port}", "enter", "enter")
        assert b"Another story." in fetch(link_of(other, port)).read()
        with pytest.raises(HTTPError, match="404"):
            fetch(old)


async def test_a_new_login_takes_the_same_link_over_from_a_stale_one(sample, port):
    with on_terminal("sample") as stale:
        stale.wait_for("Ledger")
        stale.send(f":share port={port}\r\r")
        stale.wait_for("stop sharing")
        assert fetch(link := link_of(sample, port)).status == 200
        async with playing(sample) as gm:
            await gm.press("escape", *":share", "enter", "enter", "y")
            assert gm.app.clipboard == link and fetch(link).status == 200
            await gm.press("escape", "escape")
            sample.reopened()("share stop")
            await gm.until(lambda text: "sharing" not in text.split("\n")[0])
            assert not is_listening(port)


async def test_a_port_in_use_is_named(sample):
    with addresses.listening(["127.0.0.1"], 0)[0] as taken:
        port = taken.getsockname()[1]
        async with playing(sample) as gm:
            await gm.press(*f":share port={port}", "enter", "enter")
            assert f"Port {port} is in use" in gm.flowing and "share port=N" in gm.flowing


@pytest.mark.parametrize(
    ("size", "ascii_only", "advice"),
    [((50, 16), False, "terminal of 61x19"), ((80, 24), True, "UTF-8")],
)
async def test_with_no_way_to_draw_the_code_it_gives_the_link(
    sample, port, monkeypatch, size, ascii_only, advice
):
    monkeypatch.setattr(terminal, "ASCII_ONLY", ascii_only)
    async with playing(sample, size) as gm:
        await gm.press(*f":share port={port}", "enter", "enter")
        assert advice in gm.flowing and link_of(sample, port) in gm.text


def test_the_local_network_is_a_private_address_and_the_rooms_comes_first(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "192.168.9.1",
        "eth0": "203.0.113.9",
        "wlan0": "10.0.0.7",
    }
    adapters = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.local_addresses() == ["10.0.0.7", "192.168.9.1"]
    assert addresses.origin("0.0.0.0", 80) == "http://10.0.0.7:80"
    assert addresses.origin("::1", 80) == "http://[::1]:80"


def test_serve_draws_a_code_on_a_terminal():
    with on_terminal("serve", "sample", "--port", 0) as server:
        server.wait_for("Ctrl+C stops it.")
        assert scanned(server.cells) == server.text.split()[:1]


async def test_agreeing_twice_to_a_new_link_starts_nothing(sample, on_wifi):
    async with playing(sample) as gm:
        await gm.press(*": share new", "enter", "ctrl+y", "ctrl+y")
        assert "The old link no longer works." in gm.text
        assert read_link(sample.path).token and not read_link(sample.path).port


async def test_the_next_login_says_that_the_page_was_on_and_leaves_it_off(sample, port):
    async with playing(sample) as gm:
        assert "was on" not in gm.flowing
        await gm.press(*f":share port={port}", "enter", "enter", "escape", "escape")
    async with playing(sample.reopened()) as gm:
        assert "page was on at your last login" in gm.flowing and not is_listening(port)
