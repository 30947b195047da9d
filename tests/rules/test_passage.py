"""What a roll tells the players."""

import re
from random import Random

import pytest

from tests.support.city import city_lines
from tests.support.game import Game
from tui.players.reading import read_published
from tui.rulings import DETAILS


@pytest.fixture
def pair(game):
    game("add Koli 64 pc", "add Rake 79")
    return game


@pytest.mark.parametrize(
    ("roll", "passage"),
    [
        (60, "Koli senses a magical presence."),
        (50, "Koli senses a magical presence to the east."),
        (40, "Koli senses a magical presence about 5 miles to the east."),
        (30, "Koli senses a sorcerer about 5 miles to the east."),
        (20, "Koli senses a sorcerer about 5 miles to the east. It has the feel of fire."),
    ],
)
def test_each_ten_of_margin_tells_one_thing_more(pair, roll, passage):
    pair("cast Rake Bolt 6 element=fire", "distance Koli Rake 5mi bearing=east")
    assert pair(f"check Koli Rake roll={roll}")["aloud"] == passage


def test_nothing_is_left_blank(pair):
    assert pair("check Koli Rake roll=1")["aloud"] == (
        "Koli senses a sorcerer within 100 yards, and can point straight at it. "
        "No element stands out. You know it for Rake. Its power is at rest."
    )


def test_an_npcs_roll_has_no_line_to_read(pair):
    for line in ("check Rake Koli roll=1", "check Rake roll=1", "check Rake Koli roll=90 asked"):
        assert pair(line)["aloud"] == ""


@pytest.mark.parametrize(
    ("length", "units", "spoken"),
    [
        ("268yd", "imperial", "about 250 yards away"),
        ("1700yd", "imperial", "about a mile away"),
        ("2500yd", "imperial", "about a mile and a half away"),
        ("4km", "imperial", "about 2 and a half miles away"),
        ("100yd", "metric", "about 90 metres away"),
        ("7mi", "metric", "about 11 kilometres away"),
        ("0yd", "metric", "close at hand"),
    ],
)
def test_distances_are_round_and_in_the_tables_units(pair, length, units, spoken):
    pair(f"rule units {units}", f"distance Koli Rake {length}")
    assert spoken in pair("check Koli Rake roll=1")["aloud"]


def test_a_span_is_rounded_up(pair):
    assert "within 350 yards" in pair("set here span=310yd", "check Koli Rake roll=1")["aloud"]


def test_a_spells_name_remembers_its_element(pair):
    def feel(target):
        return pair(f"check Koli {target} roll=1")["aloud"]

    pair("cast Koli Bolt 1 element=fire", "end Koli Bolt", "cast Rake bolt 2")
    assert "feel of fire" in feel("Rake")
    pair("item wand", "power wand Bolt 3 on")
    assert "feel of fire" in feel("wand")
    pair("power wand Bolt element=storm", "cast Rake Bolt 2")
    assert "feel of storm" in feel("wand")
    assert "feel of storm" in feel("Rake")
    pair("cast Rake Bolt 2 element=none", "cast Rake Bolt 2", "source well element=water")
    assert "No element stands out" in feel("Rake")
    assert "feel of water" in feel("well")


def test_one_roll_makes_one_passage_nearest_first_without_companions(game):
    game("place camp", "place far", "place hill", "place peak", "add Koli 74 pc at=camp")
    game("distance camp far 5mi bearing=southwest", "distance camp hill 300yd bearing=east")
    game("distance camp peak 9mi bearing=north", "add Sefa 48 pc at=camp", "add Orm 50 at=peak")
    game(*(f"add Mage{n} 50 at=far" for n in range(3)), "add Rake 95 at=hill")
    assert game("check Koli roll=20")["aloud"] == (
        "About 300 yards to the east, Koli senses a sorcerer. "
        "About 5 miles to the southwest are several presences. More magic lies to the north."
    )
    assert len(game.campaign.reveals) == 1


def test_a_scan_that_finds_only_companions_is_like_one_that_fails(game):
    game("add Koli 64 pc", "add Sefa 48 pc")
    assert game("check Koli roll=1")["aloud"] == game("check Koli roll=90")["aloud"]
    assert "You know it for Sefa" in game("check Koli Sefa roll=1")["aloud"]


def test_a_passage_stays_short_however_much_is_found(game, no_fsync):
    game(*city_lines(60, ["Koli"]))
    random = Random(1)
    for n in range(60):
        bearing, rank = random.choice(["n", "ne", "e", "s", "w"]), random.randint(1, 8)
        game(f"distance Koli Mage{n} {50 * n + 10}yd bearing={bearing}")
        game(f"cast Mage{n} Spell{n} {rank} element=fire")
    for roll in (1, 20, 40, 60):
        assert len(game(f"check Koli roll={roll}")["aloud"].split()) <= 42


def test_a_tracked_target_is_stronger_or_fainter_and_lies_some_way(pair):
    def passage(*lines):
        """A bare success, which earns no detail."""
        pair(*lines)
        return pair(f"check Koli Rake roll={pair.chance('Koli', 'Rake')}")["aloud"]

    assert passage("distance Koli Rake 3mi bearing=east") == "Koli senses a magical presence."
    assert passage("track Koli Rake", "distance Koli Rake 2.5mi") == (
        "Koli senses a magical presence to the east. It is stronger than before."
    )
    assert "as strong as before" in passage("know Koli Rake", "scene")
    assert "fainter" in passage("distance Koli Rake 2mi", "cast Rake Countermagic 2")
    assert pair("distance Koli Rake 1mi", "check Koli Rake roll=90")["aloud"] == ""
    assert "stronger" in passage("next")
    assert passage("track Koli Rake stop") == "Koli senses a magical presence."


_VALUES = {
    "direction": ["north", "east", "southwest", "up"],
    "distance": ["40yd", "200yd", "900yd", "1mi"],
    "type": ["sorcerer", "source"],
    "element": ["fire", "frost", "none"],
    "identity": ["Ash", "Bree", "Cade"],
    "potency": [2, 5, 8],
}


def passage_of(path, order, strangers):
    """Each stranger has a margin, and a value for each detail. Koli rolls 10 against them all."""
    game = Game(path)
    game("add Koli 10 pc", f'rule details "{" ".join(order)}"', "rule rank 0", "rule rune 1")
    for margin, values in strangers:
        name, felt = f"{values['identity']}{values['number']}", f"element={values['element']}"
        if values["type"] == "source":
            game(f"source {name} rank={values['potency']} {felt}")
        else:
            game(f"add {name} 50 runes={margin}", f"cast {name} Hex {values['potency']} {felt}")
        game(f"distance Koli {name} {values['distance']} bearing={values['direction']}")
    return game("check Koli due roll=10")["aloud"]


@pytest.mark.parametrize("seed", range(30))
def test_what_was_not_earned_makes_no_difference_to_the_passage(tmp_path, no_fsync, seed):
    """Two worlds agree only in what the margins earn, so the players must hear the same."""
    random = Random(seed)
    order = list(DETAILS) if seed % 2 else random.sample(DETAILS, len(DETAILS))
    ours, theirs = [], []
    for number in range(random.randint(1, 7)):
        earned = order[: random.randint(0, 6)]
        one, other = ({d: random.choice(_VALUES[d]) for d in DETAILS} for _ in range(2))
        other |= {detail: one[detail] for detail in earned}
        for world, values in ((ours, one), (theirs, other)):
            # Only a sorcerer's runes can set a margin.
            values |= {"number": number} | ({"type": "sorcerer"} if earned else {})
            world.append((10 * len(earned) + random.randint(0, 9), values))
    bare = [stranger for stranger in theirs if stranger[0] < 10]
    theirs += [(0, values | {"number": 99}) for _, values in bare[:1]]
    if order.index("identity") * 10 >= max(margin for margin, _ in ours):
        random.shuffle(theirs)
    heard = passage_of(tmp_path / "ours.json", order, ours)
    assert heard == passage_of(tmp_path / "theirs.json", order, theirs)
    assert "Koli senses" in heard


def test_a_relic_can_be_hunted_by_its_trail_alone(game):
    game("place camp x=0mi y=0mi", "place barrow x=0mi y=6mi", "place ford x=0mi y=-9mi")
    game("add Koli 64 pc at=camp", "item relic at=barrow", "power relic Glow 1 on")
    game("check Koli due roll=30", "track Koli relic")
    assert game("travel Koli barrow 3mi", "check Koli due roll=40")["aloud"] == (
        "Koli senses a magical presence to the north. It is stronger than before."
    )
    assert "fainter" in game("travel Koli ford 2mi", "check Koli relic roll=30")["aloud"]


def test_a_scan_tells_of_a_strangers_spell_on_a_companion(game):
    game("add Ann 70 pc", "add Odo pc art=none", "add Hob 60 away", "cast Ann Ward 5 on=Odo")
    assert game("check Ann roll=2")["aloud"] == "Ann senses nothing new."
    game("cast Hob Curse 7 on=Odo")
    assert "You know it for Odo, with Curse at work." in game("check Ann roll=2")["aloud"]


def test_one_spells_element_is_not_told_as_anothers(pair):
    pair("cast Rake Spark 1 element=fire", "cast Rake Bless 6")
    told = "It has the feel of fire. You know it for Rake, with Bless and other magic at work."
    assert told in pair("check Koli Rake roll=1")["aloud"]
    assert (
        "with Bolt at work."
        in pair("cast Rake Bolt 7 element=ice", "check Koli Rake roll=1")["aloud"]
    )


def test_what_holds_for_only_some_comes_after_all_of_them(game):
    game("add Ann 70 pc", "add Kit 50", "place far 9mi east", "add Hob 60 at=far")
    told = "More magic lies to the east. No element stands out in some of it."
    assert told in game("check Ann due roll=20")["aloud"]


@pytest.fixture
def tower(game):
    game("add Ann 70 pc", "place tower 7mi north", "add Hob 60 at=tower")
    return game


@pytest.mark.parametrize("line", ["set tower 3mi south", "distance here tower 3mi bearing=south"])
def test_correcting_the_map_names_the_passage_that_it_outdates(tower, line):
    assert "about 7 miles to the north" in tower("check Ann due roll=10")["aloud"]
    tower("reveal")
    assert "outdates what was published in reveal 1" in tower(line)["text"]


@pytest.mark.parametrize(
    "line", ["set tower 3mi north", "move Hob here", "distance Ann Hob 1mi bearing=south"]
)
def test_a_passage_stands_if_its_words_hold_or_someone_has_only_moved(tower, line):
    assert tower("check Ann due roll=30")["aloud"].endswith("presence to the north.")
    assert "Reveal" not in tower(line)["text"]


def test_tracking_an_item_tells_of_the_one_who_carries_it(game):
    game("add Koli 90 pc", "place tower 3mi east", "add Rake 60 at=tower", "item crown with=Rake")
    game(
        "power crown Light 1 on", "track Koli crown", "check Koli due roll=65", "travel Koli crown"
    )
    assert "to the east. It is stronger than before." in game("check Koli due roll=75")["aloud"]
    game("add Thug art=none at=tower", "give crown Thug", "away Rake")
    assert "It is as strong as before." in game("check Koli due roll=75")["aloud"]


def test_a_scan_tells_of_a_companion_who_is_tracked(game):
    game("add Koli 90 pc", "place far 3mi east", "add Sefa 60 pc at=far", "track Koli Sefa")
    assert game("check Koli roll=55")["aloud"] == "Koli senses a magical presence to the east."


def test_potent_magic_keeps_its_element_in_a_crowd(game):
    game("add Koli 90 pc", "add Rake 60", "cast Rake Bolt 5 element=fire", "add Vell 60")
    game("cast Vell Frost 5 element=ice", "add Orm 60", "place far 2mi north", "add Ann 60 at=far")
    aloud = game("check Koli roll=45")["aloud"]
    assert "a feel of fire" in aloud and "a feel of ice" in aloud


def test_nobody_can_point_at_each_when_one_earned_no_direction(game):
    game("add Ilse 68 pc", "add Raider 45", "add Lisk 52 runes=1", "add Hask 77 runes=3")
    assert "can point straight at some of them" in game("check Ilse due roll=66")["aloud"]


@pytest.mark.parametrize("since", ["scene", "away Hob", "move Ann tower"])
def test_a_published_passage_is_named_whatever_has_happened_since(tower, since):
    told = tower("check Ann due roll=10")["aloud"]
    reply = tower("reveal", since, "set tower 7mi south")["text"]
    mend = reply[reply.index("reword 1") :].split("\n")[0]
    tower(mend)
    assert published(tower) == [told.replace("north", "south")]


@pytest.mark.parametrize(
    ("rolls", "told"), [("90,90,90", "nothing new"), ("90,60,90", "a magical presence")]
)
def test_a_check_against_a_group_does_not_count_it_for_the_players(game, rolls, told):
    game("add Koli 64 pc", "add Guard 40 count=3", "skip all")
    assert game(f"check Koli Guard roll={rolls}")["aloud"] == f"Koli senses {told}."
    assert len(game("list waiting")["rows"]) == 1


def test_a_scan_reminds_the_gm_of_a_strangers_spell_on_the_observer(game):
    game("add Koli 64 pc", "add Rake 79 away", "cast Koli Ward 6")
    assert "your call" not in game("check Koli roll=1")["text"]
    assert "Rake's Curse 6 is your call" in game("cast Rake Curse 6 on=Koli", "check Koli")["text"]


def test_a_slight_spell_does_not_make_a_master_slight(game):
    game("add Koli 64 pc", "add Orm 95 runes=4", "cast Orm Light 1")
    told = "with Light at work. The power of that magic is slight."
    assert game("check Koli Orm roll=2")["aloud"].endswith(told)


def published(game):
    game("reveal")
    return [told.text for told in read_published(game.path).lines]


def test_a_waiting_passage_follows_a_corrected_map(tower):
    told = tower("check Ann due roll=10")["aloud"]
    tower("next", "set tower 3mi south")
    assert published(tower) == [told.replace("7 miles to the north", "3 miles to the south")]


def test_a_passage_from_before_a_move_is_reworded_for_where_they_stood(tower):
    told = tower("check Ann due roll=10")["aloud"]
    tower("travel Ann tower 2mi", "set tower 9mi south")
    assert published(tower) == [told.replace("7 miles to the north", "9 miles to the south")]


def test_a_passage_from_a_spot_that_was_left_loses_a_range_that_is_corrected(tower):
    assert "5 miles to the north" in tower("travel Ann tower 2mi", "check Ann roll=10")["aloud"]
    tower("move Ann here", "set tower 9mi south")
    assert not re.search("miles|north|south", published(tower)[0])


def test_a_passage_from_before_a_move_outlasts_a_correction_elsewhere(tower):
    told = tower("check Ann due roll=10")["aloud"]
    tower("place mill 2mi east", "move Ann mill", "set mill 4mi west")
    assert published(tower) == [told]


@pytest.mark.parametrize(
    ("made", "corrected"),
    [
        ("source well rank=5 element=fire", "set well element=ice"),
        ("item rod; power rod Ray 5 on element=fire", "power rod Ray element=ice"),
        ("add Hob 50; cast Hob Ray 5 element=fire", "cast Hob Ray 5 element=ice"),
    ],
)
def test_a_waiting_passage_follows_a_corrected_element(game, made, corrected):
    game("add Ann 90 pc", *made.split("; "))
    told = game("check Ann due roll=5")["aloud"]
    assert "fire" in told
    game(corrected)
    assert published(game) == [told.replace("fire", "ice")]


def test_a_new_spell_is_no_correction(game):
    game("add Ann 90 pc", "add Hob 50", "cast Hob Ray 5 element=fire")
    told = game("check Ann due roll=5")["aloud"]
    game("cast Hob Ray 7 element=ice")
    assert published(game) == [told]


@pytest.mark.parametrize("art", ["none", "theism"])
def test_a_waiting_passage_loses_one_who_was_no_sorcerer_after_all(game, art):
    game("add Ann 90 pc", "add Hob 50", "check Ann Hob roll=20", f"set Hob art={art}")
    assert published(game) == ["Ann senses nothing new."]


def test_one_who_was_no_sorcerer_leaves_the_passage_whatever_has_happened_since(game):
    game("add Ann 90 pc", "add Hob 50", "check Ann Hob roll=1", "cast Hob Bolt 2")
    game("set Hob art=none")
    assert published(game) == ["Ann senses nothing new."]


def test_an_element_that_is_corrected_after_a_change_is_left_unsaid(game):
    game("add Ann 90 pc", "source well rank=5 element=fire")
    assert "fire" in game("check Ann well roll=5")["aloud"]
    game("away well", "set well element=ice")
    assert not re.search("fire|No element", published(game)[0])


def test_a_passage_is_corrected_though_one_whom_it_names_has_been_removed(game):
    game("add Ann 90 pc", "add Hob 50", "source well rank=5 element=fire", "check Ann roll=1")
    game("remove Hob", "set well element=ice")
    assert "a feel of ice" in published(game)[0]


@pytest.mark.parametrize("line", ["set Hob art=theism", "power rod Ray element=ice"])
@pytest.mark.parametrize("since", ["next", "scene", "give rod Ann"])
def test_a_published_passage_is_named_when_what_it_told_is_corrected(game, line, since):
    game("add Ann 90 pc", "add Hob 50", "item rod with=Hob", "power rod Ray 5 on element=fire")
    game("check Ann Hob roll=1")
    assert "outdates what was published in reveal 1" in game("reveal", since, line)["text"]


def test_an_element_is_corrected_after_its_item_has_changed_hands(game):
    game("add Ann 90 pc", "add Hob 50", "item rod with=Hob", "power rod Ray 5 on element=fire")
    game("check Ann Hob roll=1", "give rod Ann", "power rod Ray element=ice")
    assert "fire" not in published(game)[0]


def test_an_art_is_corrected_after_its_spell_has_run_out(game):
    game("add Ann 90 pc", "add Pell art=none", "add Ash 50 art=shaman")
    game("cast Ash Spirit 4 on=Pell for=1min")
    assert "working of shaman" in game("check Ann Pell roll=6")["aloud"]
    game("wait 5min", "set Ash art=witch")
    assert "shaman" not in published(game)[0]


def test_a_later_casting_with_another_element_is_no_correction(game):
    game("add Ann 90 pc", "add Hob 50", "cast Hob Ray 5 element=fire")
    told = game("check Ann due roll=5")["aloud"]
    game("next", "cast Hob Ray 5 element=ice")
    assert published(game) == [told]


def test_only_the_newest_500_published_successes_are_kept_for_corrections(game):
    game("add Ann 90 pc", "add Thug 50 count=50", *["check Ann roll=50"] * 12)
    assert len(game.campaign.sensings) == 12
    game("reveal")
    assert list(game.campaign.sensings) == list(range(3, 13))


@pytest.fixture
def trail(game):
    game("add Tam 90 pc", "add Rake 60", "distance Tam Rake 3mi", "track Tam Rake")
    game("check Tam Rake roll=50", "move Rake here", "check Tam Rake roll=50")
    return game


@pytest.mark.parametrize("lines", [["drop 2"], ["reveal", "drop 2"], ["reword 2 Nothing."]])
def test_no_trend_is_measured_from_a_passage_that_was_dropped(trail, lines):
    trail(*lines, "distance Tam Rake 1.5mi")
    assert "before" not in trail("check Tam Rake roll=50")["aloud"]
    assert "as strong as before" in trail("check Tam Rake roll=50")["aloud"]


def test_a_waiting_passage_loses_its_trend_with_the_one_before_it(trail):
    assert "fainter" in trail("distance Tam Rake 1.5mi", "check Tam Rake roll=50")["aloud"]
    trail("drop 2")
    assert "before" not in published(trail)[-1]


def test_a_range_that_went_unsaid_is_corrected_all_the_same(game):
    game("place tower 4mi north", "add Ilse 99 pc", "add Orm 60 at=tower runes=2")
    game("add Monk 50 count=3", "source Well rank=4 element=water", "item Bell")
    game('power Bell "Toll of Drowning" 5 on element=water')
    assert "miles" not in game("check Ilse due roll=6")["aloud"]
    game("set tower 9mi north", 'power Bell "Toll of Drowning" element=none')
    assert "9 miles" in published(game)[0]


def test_the_mend_for_a_published_passage_has_every_correction_and_its_own_names(game):
    game("place tower 3mi north", "add Ilse 90 pc", 'add Vell 60 at=tower called="the steward"')
    game("cast Vell Ray 4 element=water")
    told = game("check Ilse Vell roll=6")["aloud"]
    game("reveal", 'set Vell called="the beggar"', "drop 2", "set tower 3mi south")
    mended = told.replace("north", "south").replace("water", "fire")
    assert f'reword 1 "{mended}"' in game("cast Vell Ray 4 element=fire")["text"]
    assert "outdates" not in game("undo", "set tower 3mi north")["text"]


def test_a_passage_from_the_road_outlasts_a_new_span_for_where_it_leads(tower):
    told = tower("travel Ann tower 2mi", "check Ann roll=10")["aloud"]
    tower("travel Ann tower 1mi", "set tower span=200yd")
    assert published(tower) == [told]


def test_what_has_no_bearing_is_not_left_out_of_a_crowd(game):
    game("place mill 6mi north", "place lair 2mi south", "add Ana 70 pc", "add Rake 60")
    game("add Spy 60 at=mill", "add Boss 80 at=lair", "cast Spy Drain 6 element=death")
    aloud = game('cast Boss "Raise the Old Dead" 6 element=death', "check Ana due roll=2")["aloud"]
    assert aloud.endswith("More magic lies about, and to the north.")


def test_a_tracked_item_is_not_compared_with_its_bearer(game):
    game("add Ana 80 pc", "place tower 3mi north", "add Orm 70 runes=2 at=tower")
    game("item relic with=Orm", "power relic Glow 5 on", "track Ana relic", "check Ana due roll=40")
    for target in ("relic", "Orm"):
        assert "as strong as before" in game(f"check Ana {target} roll=40")["aloud"]


def test_a_tracked_item_is_not_compared_with_its_bearer_from_before_they_had_it(game):
    game("add Bram 90 pc", "place cave 5mi east", "add Thief 50 at=cave", "item Relic at=cave")
    game("power Relic Glow 5 on", "track Bram Relic", "check Bram due roll=40", "give Relic Thief")
    assert "fainter" in game("travel Thief east 4mi", "check Bram due roll=30")["aloud"]
