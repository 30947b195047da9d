from tests.support.screen import showing
from tui.players.screen import Watch
from tui.widgets import reader


async def test_it_scrolls_and_wraps_only_the_lines_in_view(game, no_fsync, monkeypatch):
    game(*(f"say Clue {number}. {'word ' * 30}" for number in range(200)))
    seen, wrap = set(), reader.wrapped
    monkeypatch.setattr(reader, "wrapped", lambda text, *rest: seen.add(text) or wrap(text, *rest))
    async with showing(Watch(game.path)) as players:
        assert "Clue 199." in players.text
        await players.press("pageup")
        assert "Clue 199." not in players.text and "Clue 192." in players.text
        await players.press("home")
        assert "Clue 0." in players.text
        assert len(seen) < 30
        game("say The newest.")
        await players.until(lambda text: "The newest." in text)
