"""The server on loopback: its token, its limits, and what it does when things go wrong."""

import asyncio
import re
import socket
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import aiohttp
import pytest

from tests.casebook.test_properties import random_game
from tests.support.game import Game
from tests.support.process import spellspoor
from tests.web.serving import MURDER, free_port, is_listening, news, served, serving, words
from tui import limits
from tui.players.web import door, server
from tui.store.folder import campaign_path

fetch = build_opener(ProxyHandler({})).open
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n"
)


async def test_without_the_token_every_path_is_the_same_404(game):
    game(*MURDER)
    async with served(game.path) as site:
        token = site.token
        paths = [
            "/",
            "/favicon.ico",
            "/game",
            "/%ff",
            f"/{token[:-1]}",
            f"/{token}x",
            f"/{token}/x",
        ]
        answers = {await site.answer(path) for path in (*paths, f"/?{token}")}
        answers |= {await site.answer("/", "POST"), await site.answer("/", headers=UPGRADE)}
        (answer,) = answers
        assert answer.startswith("HTTP/1.1 404") and answer.endswith("\r\n\r\nNot found.\n")
        assert (await site.answer(f"/{token}/")).startswith("HTTP/1.1 200")
        game.path.with_suffix(".d").joinpath("link.json").write_text("{}")
        assert await site.answer("/") == await site.answer(f"/{token}") == answer


async def test_the_page_is_read_only_and_has_a_strict_policy(game):
    async with served(game.path) as site:
        async with site.http.get(site.link) as response:
            headers = response.headers
        for method in ("POST", "PUT", "DELETE"):
            assert (await site.answer(f"/{site.token}", method)).startswith("HTTP/1.1 405")
        live, _ = await site.live()
        await live.send_str("say hello")
        assert (await live.receive(20)).type is aiohttp.WSMsgType.CLOSE
    assert headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")


async def test_nothing_that_is_sent_changes_with_what_is_not_published(game):
    game(*MURDER)
    secrets = ["note Vell did it", "add Orm 70", "identify Koli Orm", "scene Act three", "wait 3d"]
    secrets += ["set Vell called=Odile", "set Vell sig=7", "keep 2", "remove Orm", "undo", "save"]
    async with served(game.path) as site:
        before, (live, _) = await site.answer(f"/{site.token}"), await site.live()
        for line in secrets:
            game(line)
            assert await site.answer(f"/{site.token}") == before, line
        game("say The bell tolls.")
        assert "The bell tolls." in await live.receive_str(timeout=20)


@pytest.mark.parametrize("seed", range(300, 304))
async def test_no_byte_that_is_sent_holds_a_secret(no_fsync, seed):
    game, sent = Game(campaign_path("Secretgame"), seed), b""
    game("region Secretland offset=777000", "set here name=Secrettown region=Secretland")
    async with served(game.path) as site:
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(f"GET /{site.token} HTTP/1.1\r\nHost: h\r\n{UPGRADE}\r\n".encode())
        live = asyncio.create_task(reader.read())
        for line, *_ in random_game(game, seed, 150, label="notes=Secretnote{}"):
            if line == "scene":
                game("scene Secrettitle")
            for path in (site.token, f"{site.token}?story=2&board=2", "elsewhere"):
                sent += await site.raw(f"GET /{path} HTTP/1.1\r\nHost: h\r\n\r\n")
        game("share new")
        await site.answer("/")
        writer.write_eof()
        pushed = await asyncio.wait_for(live, 20)
        writer.close()
    for data in (sent, pushed):
        assert b"stranger A" in data
        assert not re.search(rb"Secret|777,?\d{3}|[a-z] \(\d+\)", data)


async def test_a_damaged_save_leaves_the_last_good_page(game):
    game("say The bell tolls.")
    good = game.path.read_bytes()
    game.path.write_text("{")
    async with served(game.path) as site:
        assert "cannot be read just now" in await site.page()
        game.path.write_bytes(good)
        page = await site.page()
        assert words(page, "#newest p") == ["The bell tolls."]
        for damaged in (good[: len(good) // 2], b"", b"[]", b"\xff"):
            game.path.write_bytes(damaged)
            assert await site.page() == page
        game.path.unlink()
        assert await site.page() == page


async def test_a_request_past_the_limits_is_refused(game):
    async with served(game.path) as site:
        path, long = f"/{site.token}", "x" * (limits.PAGE_REQUEST_LINE + 100)
        many = "".join(f"X-{n}: 1\r\n" for n in range(limits.PAGE_REQUEST_HEADERS + 1))
        assert " 400 " in await site.answer(f"{path}?{long}")
        assert " 400 " in await site.answer(path, headers=f"X: {long}\r\n")
        assert " 400 " in await site.answer(path, headers=many)
        assert " 405 " in await site.answer(path, headers="Content-Length: 999999999\r\n")
        assert await site.page()


async def test_connections_are_capped_and_those_without_the_token_give_way(game, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CONNECTIONS", 3)
    async with served(game.path) as site:
        silent = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(5)]
        pages = [(await site.live())[0] for _ in range(3)]
        for reader, writer in silent:
            assert await asyncio.wait_for(reader.read(), 5) == b""
            writer.close()
        with pytest.raises(aiohttp.ClientError):
            await site.live()
        await pages.pop().close()
        game("say Still here.")
        assert all(["Still here." in await news(page) for page in pages])
        assert "Still here." in await site.page()


async def test_a_request_that_never_ends_is_dropped_and_a_live_page_is_kept(game, monkeypatch):
    monkeypatch.setattr(door, "SECONDS_TO_SHOW_TOKEN", 0.5)
    monkeypatch.setattr(server, "BEAT_SECONDS", 0.7)
    async with served(game.path) as site:
        live, _ = await site.live()
        assert await site.raw("GET / HTTP/1.1\r\n") == b""
        assert await live.receive_str(timeout=20) == ""


async def test_a_phone_that_takes_nothing_holds_up_no_other(game, no_fsync, monkeypatch):
    monkeypatch.setattr(server, "SLOW_SECONDS", 0.5)
    async with served(game.path, send_buffer=4096) as site:
        with socket.socket() as slow:
            slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            slow.connect(("127.0.0.1", site.port))
            slow.sendall(f"GET /{site.token} HTTP/1.1\r\nHost: h\r\n{UPGRADE}\r\n".encode())
            live, _ = await site.live()
            for n in range(20):
                game(f"say Line {n}. {'Toll. ' * 1500}")
                assert f"Line {n}." in await news(live)
            await asyncio.sleep(0.6)
            slow.settimeout(5)
            taken = b"".join(iter(lambda: slow.recv(1 << 16), b""))
    assert b"Line 0." in taken and b"Line 19." not in taken


def test_serve_prints_a_link_that_lasts_until_a_new_one_is_asked_for(game):
    game("say The bell tolls.")
    port = free_port()
    with serving("game", "--port", port) as link:
        assert re.fullmatch(rf"http://127\.0\.0\.1:{port}/[\w-]{{22}}", link)
        assert not is_listening(port, "127.0.0.2")
    token = link.rpartition("/")[2]
    assert token.encode() not in game.path.read_bytes()
    assert game.path.with_suffix(".d").joinpath("link.json").stat().st_mode & 0o077 == 0
    with serving("game") as again:
        assert again == link and b"The bell tolls." in fetch(link).read()
        assert f"Port {port} is in use" in spellspoor("serve", "game").stderr
        new = game("share new")["text"].rpartition("/")[2]
        with pytest.raises(HTTPError, match="404"):
            fetch(link)
        assert fetch(link.replace(token, new)).status == 200


def test_serve_takes_an_address_and_a_free_port():
    with serving("sample", "--listen", "127.0.0.2", "--port", 0) as link:
        assert urlsplit(link).hostname == "127.0.0.2" and fetch(link).status == 200
    with serving("sample", "--port", 0, "--url", "https://game.example.org/clues/") as public:
        assert public == "https://game.example.org/clues" + urlsplit(link).path


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "nowhere"], "no campaign 'nowhere'"),
        (["serve", "game", "--port", "70000"], "port 70000"),
        (["serve", "game", "--url", "game.example.org"], "is not an address such as"),
        (["do", "game", "share"], "spellspoor serve"),
    ],
)
def test_what_cannot_be_served_says_why(game, arguments, cause):
    run = spellspoor(*arguments)
    assert run.returncode and cause in run.stderr and "Traceback" not in run.stderr
