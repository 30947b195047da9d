import pytest


@pytest.fixture
def pair(game):
    game("add Ash 50", "add Bree 60")
    return game


@pytest.mark.parametrize(
    ("length", "chance"),
    [
        ("30yd", 60), ("90.001ft", 50), ("27.432m", 60), ("1760yd", 50), ("1761yd", 40),
        ("3519.999yd", 40), ("3.218688km", 30), ("7 miles", 20), ("8mi", 10), ("1,000 mi", -50),
    ],
)  # fmt: skip
def test_band_edges_are_exact(pair, length, chance):
    pair(f"distance Ash Bree {length}")
    assert pair.chance("Ash", "Bree") == chance


def test_the_chance_is_the_sum_of_its_working(pair):
    pair(
        "set Bree skill=90 runes=3", "know Ash Bree", "cast Bree Glow 6", "cast Bree Invisibility 1"
    )
    odds = pair("odds Ash Bree mod=-5")
    assert sorted(m["value"] for m in odds["modifiers"]) == [-20, -20, -5, 10, 30, 30, 50]
    assert odds["chance"] == 75


def test_every_number_is_a_ruling(pair):
    pair("set Bree runes=2", "rule rune 5", "rule near-range=100yd near=7")
    assert pair.chance("Ash", "Bree") == 50 + 10 + 7
    pair("rule rune default")
    assert pair.chance("Ash", "Bree") == 50 + 20 + 7
    assert "-1,000 to 0" in pair.refused("rule obstruction 10")


def test_the_nearest_record_wins_and_then_the_newest(game):
    game("place north", "place hut in=north", "place south", "place inn in=south")
    game("add Ash 50 at=hut", "add Bree 50 at=inn", "distance hut south 2mi")
    game("distance north south 100mi")
    assert game.chance("Ash", "Bree") == 30
    game("distance north inn 4mi")
    assert game.chance("Ash", "Bree") == 20
    assert "north to inn" in game("odds Ash Bree")["text"]


def test_a_place_inherits_nothing(game):
    game("place city span=5mi obstructed", "place inn in=city", "add Ash 50 at=inn")
    game("add Bree 50 at=inn", "add Cade 50 at=city")
    assert (game.chance("Ash", "Bree"), game.chance("Ash", "Cade")) == (50, 10)


def test_a_carried_item_is_where_its_bearer_is(pair):
    pair("item pouch with=Bree", "item ring with=pouch", "power ring Light 1")
    pair("distance Ash Bree 2mi")
    assert (pair.chance("Ash", "ring"), pair.chance("Bree", "ring")) == (30, 70)
    pair("away Bree")
    assert pair.chance("Ash", "ring") is None


def test_masks_of_bearers_and_of_carried_powers(pair):
    pair("item cloak with=Bree", "item ring with=Bree", "power ring Light 1")
    pair("cast Ash Countermagic 3 on=cloak")
    assert [pair.chance("Ash", name) for name in ("Bree", "cloak", "ring")] == [50, 20, 50]
    pair("power cloak Invisibility 1 on")
    assert [pair.chance("Ash", name) for name in ("Bree", "cloak", "ring")] == [30, 0, 30]


def test_workings_and_masks_that_the_gm_names(pair):
    pair("add Guard art=none", "cast Bree Ward 2 on=Guard", "mask Shadow 15 per-rank")
    pair("cast Bree Shadow 2")
    assert (pair.chance("Ash", "Bree"), pair.chance("Ash", "Guard")) == (20, 50)
    pair("rule masks workings")
    assert pair.chance("Ash", "Guard") == 20
    assert "Shadow" in pair.refused("cast Bree Shadw 2")


@pytest.mark.parametrize("slip", ["invis", "Invisible", "Countermagik", "counter-magic"])
def test_a_slip_for_a_mask_needs_quotes(pair, slip):
    assert "mask" in pair.refused(f"cast Bree {slip} 5")
    pair(f'cast Bree "{slip}" 5')
    assert pair.chance("Ash", "Bree") == 70


@pytest.mark.parametrize(
    ("others", "chance"), [("active-only", None), ("harder", 30), ("alike", 50)]
)
def test_other_arts_and_a_bare_presence(pair, others, chance):
    pair("add Uma 70 art=shamanism", f"rule others {others}")
    assert pair.chance("Uma", "Ash") == chance


def test_a_fumble_on_a_spells_subject_locks_its_caster_and_their_works(pair):
    pair("add Guard art=none", "cast Bree Ward 5 on=Guard", "item wand maker=Bree")
    pair(
        "power wand Light 1", "add Cade 50", "cast Bree Haste 6 on=Cade", "check Ash Guard roll=00"
    )
    assert [pair.chance("Ash", n) for n in ("Guard", "Bree", "wand", "Cade")] == [
        None,
        None,
        None,
        50,
    ]
    assert "above rank 5" in pair.refused("check Ash wand")
    pair("unlock Ash Guard")
    assert pair.chance("Ash", "Cade") == 80


def test_a_fumbled_item_stays_hidden_as_long_as_its_spells_caster(pair):
    pair(
        "item stave", "power stave Frost 2", "cast Bree Glow 5 on=stave", "check Ash stave roll=00"
    )
    assert pair.chance("Ash", "stave") is None
    pair("cast Bree Bolt 6 failed")
    assert pair.chance("Ash", "stave") == 70


def test_a_lock_on_an_item_lifts_for_good_when_it_grows_louder(pair):
    pair("item stave", "power stave Frost 4 on", "check Ash stave roll=00", "power stave Fire 4 on")
    assert pair.chance("Ash", "stave") is None
    pair("power stave Fire 5 on", "power stave Fire off")
    assert pair.chance("Ash", "stave") == 60


def test_a_scan_finds_a_thief_by_the_stave_and_a_fumbled_one_locks_the_best(pair):
    pair("add Thief art=none", "item stave with=Thief", "power stave Frost 5")
    pair("item ring with=Bree", "power ring Light 4 on")
    scan = pair("check Ash roll=00")
    assert {c["target"]: c["chance"] for c in scan["checks"]} == {"Bree": 60, "stave": 50}
    assert "Combat Action" in scan["text"]
    assert (pair.chance("Ash", "Bree"), pair.chance("Ash", "stave")) == (None, 50)


def test_a_bearing_is_told_from_either_end(pair):
    assert (
        "can point straight at it"
        in pair("set Ash pc", "set Bree pc", "check Ash Bree roll=40")["aloud"]
    )
    pair("distance Ash Bree 50yd bearing=NE")
    assert "northeast" in pair("check Ash Bree roll=40")["aloud"]
    assert "southwest" in pair("check Bree Ash roll=40")["aloud"]


def test_tracking_keeps_the_chances_as_they_close_in(pair):
    pair("distance Ash Bree 7mi", "track Ash Bree", "distance Ash Bree 3mi", "next")
    assert pair("distance Ash Bree 10yd", "track Ash Bree")["trail"] == [20, 30, 60]


@pytest.mark.parametrize("bearer", ["Thug art=none", "Thug 60"])
def test_a_fumble_at_a_bearer_gives_no_second_roll_at_the_item(game, bearer):
    game("add Koli 64 pc", f"add {bearer}", "item sword with=Thug", "power sword Sharpen 5 on")
    game("check Koli Thug roll=100")
    assert game.chance("Koli", "sword") is None
    assert ("Koli", "sword") not in game.due()
    game("unlock Koli Thug")
    assert game.chance("Koli", "sword") == 84


def test_a_permanent_power_stays_so_when_its_rank_is_corrected(game):
    game("add Koli 64 pc", "item sword", "power sword Sharpen 4 permanent", "power sword Sharpen 5")
    assert game.chance("Koli", "sword") == 84


def test_a_mask_spelt_in_two_words_is_the_mask(game):
    game("add Koli 64 pc", "add Rake 79", 'cast Rake "Counter Magic" 4')
    assert game.chance("Koli", "Rake") == 24
