import pytest

DAY = 86_400


@pytest.fixture
def ana(game):
    game("add Ana 60")
    return game


@pytest.mark.parametrize(
    ("time", "faces", "seconds"),
    [
        ("1d6r", "4", 20), ("d6 rounds", "4", 20), ("2d6+1 min", "3,5", 540),
        ("1d3d", "2", 2 * DAY), ("1d6h", "5", 5 * 3600), ("1d4-3r", "1", 5), ("1h 1d6r", "2", 3610),
    ],
)  # fmt: skip
def test_a_time_may_be_dice_and_they_are_shown(ana, time, faces, seconds):
    cast = ana(f"cast Ana Glow 2 for={time} roll={faces}")
    assert cast["seconds_left"] == seconds
    assert "Rolled" in cast["text"]
    assert ana(f"wait {time} roll={faces}")["clock"] == seconds


def test_a_day_and_six_hours_stays_so_when_it_is_offered_again(ana):
    assert ana("cast Ana Glow 2 for=1d 6h")["seconds_left"] == DAY + 6 * 3600
    again = ana.campaign.entries[2].spells[0].duration
    assert ana(f"cast Ana Glow 2 for={again} roll=1")["seconds_left"] == DAY + 6 * 3600


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wait -2h", "less than no time"),
        ("wait 1 season", "no seasons"),
        ("wait 1 fortnight", "'fortnight' is not a unit"),
        ("wait 2h 1 fortnight", "'fortnight' is not a unit"),
        ("wait 0h", "from 1 up"),
        ("wait 1d6", "needs a unit"),
        ("wait soon", "not a time, such as"),
        ("wait 1d30min", "dice or days"),
        ("wait until 25:00", "00:00 to 23:59"),
        ("wait until teatime", "not a date"),
        ("wait until year 1 day 1 00:00", "already"),
        ("date day 366", "1 to 365"),
        ("source well rate=1/1d6h", "holds dice"),
        ("distance Ana here 7 leagues", "'7 leagues' is not a length"),
        ("rule calendar glorantah", "not plain, glorantha"),
        ("rule calendar Frost 30, frost 31", "name of its own"),
        ("dice 2d", "not dice"),
        ("dice 1001d6", "1,000 dice"),
    ],
)
def test_a_refusal_names_the_true_cause(ana, line, cause):
    assert cause in ana.refused(line)


def test_glorantha_has_five_seasons_of_eight_weeks_and_sacred_time(game):
    game("rule calendar Glorantha")
    assert "Fire 12, 19:04" in game("wait 1 season 11d 19h 4min")["text"]
    assert "Sacred Time 12, 19:04" in game("wait 4 seasons")["text"]
    assert "Sea 1, 2, 19:04" in game("wait 3d")["text"]
    assert game("wait 1y")["clock"] == 2 * 294 * DAY + 19 * 3600 + 240
    assert "Sea 1, 3, 19:04" in game("log 1y")["text"]
    assert "no months" in game.refused("wait 1 month")


def test_a_month_of_the_gms_own_is_the_one_to_come(game):
    game("rule calendar Frost 30, Thaw: 10, High Sun 50")
    assert [game("wait 1 month", "date")["date"] for _ in range(3)] == [
        "Thaw 1, 00:00",
        "High Sun 1, 00:00",
        "Frost 1, 2, 00:00",
    ]


def test_changing_the_calendar_alters_no_mark_or_spell(ana):
    ana("source well sig=7 rate=1/y", "item idol", "wait 10y", "cast Ana Glow 1 for=1y")
    ana("rule calendar glorantha")
    assert ana("show idol")["marks"] == "7(10)"
    assert ana("list spells")["rows"][0]["seconds_left"] == 365 * DAY


@pytest.mark.parametrize(
    "typed", ["Fire 12 1625 19:04", "12th of fire, 1625, 7:04pm", "year 1,625 Fire season 12 19:04"]
)
def test_setting_the_date_lets_no_time_pass(ana, typed):
    ana("rule calendar glorantha", "cast Ana Glow 1 for=2min", "next", f"date {typed}")
    assert ana("date")["date"] == "Fire 12, 1625, 19:04"
    assert ana("list spells")["rows"][0]["seconds_left"] == 115
    assert ana("date dawn")["date"] == "Fire 12, 1625, 06:00"
    assert ana("log cast")["text"].startswith("Sea 1, 00:00")


def test_waiting_until_goes_to_the_next_time_that_fits(game):
    assert game("wait until 18:00")["clock"] == 18 * 3600
    assert game("wait until 6pm")["clock"] == DAY + 18 * 3600
    assert game("date 05:00", "wait until dawn")["clock"] == DAY + 19 * 3600


def test_a_spell_for_the_scene_and_extending_one(ana):
    ana("cast Ana Glow 1 for=scene", "cast Ana Ward 1 for=2r", "cast Ana Fly 1", "next")
    assert ana("extend Ana Ward 1min")["seconds_left"] == 65
    assert "until ended" in ana.refused("extend Ana Fly 1h")
    ana("extend Ana Ward scene", "wait 1y")
    assert "Ana's Glow and Ana's Ward" in ana("scene")["text"]
    assert [row["spell"] for row in ana("list spells")["rows"]] == ["Fly"]


def test_a_long_wait_says_which_relics_took_marks(game):
    game("place isle", "source well sig=7 rate=1/c", "item idol", "item ring at=isle")
    assert "idol" not in game("wait 99y")["text"]
    assert game("wait 2c")["marked"] == [{"name": "idol", "marks": "7(2)"}]


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2d6+3", "1,6", 10),
        ("d%", "00", 100),
        ("3d6x10 - 1d4", "1,2,3,4", 56),
        ("2D6 + 3", "2,2", 7),
    ],
)
def test_dice_rolls_anything(game, dice, faces, total):
    assert game(f"dice {dice} roll={faces}")["total"] == total


def test_metric_changes_every_length_shown_and_no_chance(game):
    game("place isle span=30yd", "add Ash 50", "add Bree 50 at=isle", "distance here isle 7mi")
    game("rule units metric")
    assert game.chance("Ash", "Bree") == 20
    assert "-30 at 11.3 km" in game("odds Ash Bree")["text"]
    assert "near-range = 27.4 m" in game("rule near-range")["text"]
    assert "span 27.4 m" in game("show isle")["text"]


def test_a_checkpoint_is_listed_by_the_campaigns_calendar(game):
    game("rule calendar glorantha", "date Fire 12 1625 19:04", "save mine")
    rows = {row["name"]: row["game_time"] for row in game("list checkpoints")["rows"]}
    assert rows["mine"] == "Fire 12, 1625, 19:04"


def test_days_are_told_as_weeks_only_when_they_are_whole_weeks(game):
    assert game("wait 1month")["text"].startswith("After 30 days it is")
    assert game("wait 14d 2h")["text"].startswith("After 2 weeks 2 hours it is")


def test_a_spell_that_runs_out_on_several_is_named_once(game):
    game("add Ann 70 pc", "add Bo 60 pc", "cast Ann Ward 2 on=party for=1r")
    assert game("next")["text"] == "Round 2. Ran out: Ann's Ward (on Ann and Bo)."


def test_a_month_does_not_pass_over_a_shorter_one(game):
    game("rule calendar Rime 28, Thaw 30", "date Thaw 30")
    assert "it is Rime 28" in game("wait 1 month")["text"]


def test_a_few_hours_are_shown_with_their_minutes(game):
    game("add Dalia 72 pc")
    assert "3h left" in game("cast Dalia Glow 4 for=3h")["text"]
    assert "2h59 left" in game("next", "list spells")["text"]


@pytest.mark.parametrize("lasts", ["for=10r", "for=scene", ""])
def test_a_spell_that_is_extended_to_a_time_runs_for_just_that(game, lasts):
    game("add Ana 70 pc", f"cast Ana Shield 4 {lasts}", "next 2", "extend Shield to 12r")
    assert len(game("next 11", "list spells")["rows"]) == 1
    assert game("next", "list spells")["rows"] == []
