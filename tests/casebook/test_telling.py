"""Names, times and the order of facts, as the table gets them."""

from tests.support.screen import playing, showing
from tui.players.reading import read_published
from tui.players.screen import Watch
from tui.players.web.page import page_as_file


def test_the_players_never_hear_the_number_of_a_copy(party, told):
    party("add Acolyte 60 count=3", 'set "Acolyte 3" called=Wen')
    aloud = party("check Koli roll=1")["aloud"]
    assert "Acolyte, Wen and another" in aloud
    party('identify Koli "Acolyte 2"', "reveal")
    assert "Acolyte 1" not in told()
    assert "Acolyte 2" not in told()


async def test_a_line_learnt_later_in_a_scene_shows_its_own_time(party, told):
    party("say Dusk.", "wait 200min", "say Bells.", "say Owls.")
    assert "- Dusk.\n- At day 1 03:20: Bells.\n- Owls." in told()
    page = "".join(page_as_file(read_published(party.path)))
    assert "<li><small>day 1 03:20</small><br>Bells." in page
    async with showing(Watch(party.path)) as players:
        assert players.text.index("Dusk") < players.text.index("03:20") < players.text.index("Bell")


async def test_a_match_is_the_first_thing_in_view(party):
    party("add Quill 57 sig=19-90", 'trace murder by=Quill called="the scorch on the Abbot"')
    party("identify Koli murder")
    async with playing(party, (80, 24)) as gm:
        await gm.press(*":identify Koli Quill", "enter")
        assert "Koli identifies Quill: the same signature as murder" in gm.text
    sentences = party("list waiting")["rows"][-1]["text"].split(". ")
    assert "the same signature" in sentences[1]
    assert "Its master's signature is much higher." in sentences


def test_the_board_names_the_close_or_else_the_nearest(party):
    for name, number in {"Ash": 10, "Bo": 15, "Cy": 40, "Dee": 95}.items():
        party(f"add {name} 50 sig={number}-1 called={name}", f"identify Koli {name}")
    party("reveal")
    notes = {card.rows[0].name: card.notes[-1] for card in read_published(party.path).board.cards}
    assert notes["Ash"] == "This signature is close to that of Bo."
    assert notes["Dee"] == "This signature is far from the nearest you know, that of Cy."


def test_rolled_masters_say_who_shares_the_signature(party):
    party("add Gull 50 sig=15-2")
    assert "shared with Gull" in party("add Smuggler 45 sig=15 roll=13")["text"]


def test_two_marks_of_one_theme_are_told_apart_within_their_reading(party):
    party('item bell marks="7(5), 52(4)"')
    aloud = party("read bell by=Koli")["aloud"]
    assert "It feels like the other mark, but is a different signature" in aloud
    assert "You met" not in aloud
