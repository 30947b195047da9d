"""The page in a real Chromium, at a phone's width."""

import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.web.serving import MURDER, free_port, serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on the PATH")
PHONE = {"width": 360, "height": 740}
MARKUP = "<img src=x onerror=\"document.title='run'\"><b>bold</b> </section> " + "W" * 200
expect.set_options(timeout=20_000)


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM)


async def test_a_phone_follows_an_evening(game, browser):
    page, faults, asked = await browser.new_page(viewport=PHONE), [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda request: asked.append(request.url))
    newest, status = page.locator("#newest"), page.locator("#status")
    with serving("game", "--port", free_port()) as link:
        await page.goto(link)
        await expect(status).to_have_text("Live")
        game(*MURDER, "say The bell tolls.")
        await expect(newest).to_contain_text("The bell tolls.")
        one, other = [await each.bounding_box() for each in await page.locator(".sigil").all()]
        assert one["y"] == other["y"] and one["x"] + one["width"] < other["x"]
        game("undo")
        await expect(page.locator("main")).not_to_contain_text("The bell tolls.")
        game(f"say {MARKUP}")
        await expect(newest).to_contain_text(MARKUP)
        assert await page.locator("main img, main b").count() == 0
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert (faults, asked) == ([], [link])

    await expect(status).to_have_text("Offline")
    game("say While it was down.")
    with serving("game"):
        await expect(newest).to_contain_text("While it was down.")
        await expect(status).to_have_text("Live")
        game("share new", "say Not for the old link.")
        await expect(page.locator("main")).to_contain_text("This link no longer works")
        assert await page.locator("main li").count() == 0


async def test_a_long_story_reads_without_script_and_a_reader_keeps_the_place(
    game, browser, no_fsync
):
    game(*(line for n in range(40) for line in (f"say Line {n}.", "scene")))
    game("export players story.html")
    plain = await browser.new_page(viewport=PHONE, java_script_enabled=False)
    await plain.goto(Path("story.html").absolute().as_uri())
    await expect(plain.locator("#story li")).to_have_count(40)
    await expect(plain.locator(".bar")).to_have_css("position", "sticky")
    with serving("game", "--port", 0) as link:
        await plain.goto(link)
        await plain.get_by_role("link", name="Earlier").click()
        await expect(plain.get_by_text("Line 0.")).to_be_attached()

        page = await browser.new_page(viewport=PHONE)
        await page.goto(f"{link}#scene-25")
        await expect(page.locator("#status")).to_have_text("Live")
        before = await page.locator("#scene-25").bounding_box()
        game(f"say {'A long passage. ' * 20}")
        await expect(page.locator("body")).to_have_class("unread")
        after = await page.locator("#scene-25").bounding_box()
        assert abs(after["y"] - before["y"]) <= 1

        # A phone that wakes has lost its connection without being told.
        await page.evaluate("socket.onmessage = socket.onclose = null")
        game("say While it slept.")
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await expect(page.locator("#newest")).to_contain_text("While it slept.")
