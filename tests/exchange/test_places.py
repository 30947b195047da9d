"""Places from a table, from Text Mapper and from the Fantasy Map Generator."""

import pytest

from tests.exchange.files import entry, imported, names, refusal

HEXES = "name,hex,terrain\nOld Ford,0304,river\nSpire,1210,\n"
BURGS = (
    "Id,Burg,Province,Province Full Name,State,State Full Name,Culture,Religion,Group,Population,"
    "X,Y,Latitude,Longitude,Elevation (ft),Temperature,Temperature likeness,Capital,Port,Citadel,"
    "Walls,Plaza,Temple,Shanty Town,Emblem,Preview link\n"
    "1,Tarn,Mere,County of Mere,Ord,Realm of Ord,Ordic,Old Way,city,9100,100.5,200,41.2,-3.1,80,"
    "50°F,Berlin,capital,,,walls,,,,{t1:or;charges:[{charge:oak;t:vert}]},https://example.org/?a=1\n"
    "2,Tarn,,,Neutrals,undefined,Ordic,No religion,hamlet,90,110.25,190,41.9,-2.5,9,"
    "48°F,Berlin,,port,,,,,,,null\n"
)


def position(game, name):
    return entry(game, name).x, entry(game, name).y


def test_a_table_with_hexes_and_no_skill_is_places(game):
    answer = imported(game, HEXES)
    assert (answer["kind"], answer["added"], names(game)) == ("places", 2, [])
    assert (entry(game, "Old Ford").hex, entry(game, "Spire").hex) == ((3, 4), (12, 10))
    assert entry(game.reopened(), "Old Ford").notes == "terrain: river"


@pytest.mark.parametrize("cell", ["304", "'0304", "304.0", "03.04", "3,4", "03-04", "003004"])
def test_a_hex_as_people_and_spreadsheets_write_it(game, cell):
    imported(game, f"Location;Hex #\nFord;{cell}\n")
    assert entry(game, "Ford").hex == (3, 4)


@pytest.mark.parametrize(
    ("table", "more", "expected"),
    [
        ("name,x,y\nA,3,-4.5\n", "", ("3 mi", "-4.5 mi")),
        ("name,x,y\nA,3km,−400 m\n", "", ("3 km", "-400 m")),
        ("Site;X (km);Y (km)\nA;1,5;-1.000\n", "", ("1.5 km", "-1000 km")),
        ("place\teast_yd\tnorth_yd\nA\t0\t(30)\n", "", ("0 yd", "-30 yd")),
        ("name,x,y,notes\n,km,[km],-\nA,3,4,\n", "", ("3 km", "4 km")),
        ("name,x (px),y (px)\nA,3,-4\n", "scale=0.5km", ("1.5 km", "-2 km")),
        ("| Town | x | y |\n|--|--|--|\n| A | -1 | 2 |\n", "", ("-1 mi", "2 mi")),
    ],
)
def test_x_and_y(game, table, more, expected):
    imported(game, table, more=more)
    assert position(game, "A") == expected


def test_the_report_says_what_unit_was_assumed(game):
    assert "1 mi" in imported(game, "name,x,y\nA,3,4\n")["text"]
    assert "no unit" not in imported(game, "name,x,y\nB,3mi,4mi\n", "other.csv")["text"]


def test_places_within_places(game):
    imported(game, "name,in,span,hex,obstructed\ninn,city,30yd,,\ncity,realm,1 mi,0101,yes\n")
    inn, city = entry(game, "inn"), entry(game, "city")
    assert (inn.parent, inn.span, city.obstructed) == (city.id, "30 yd", True)
    assert city.parent == entry(game, "realm").id


def test_the_line_can_say_which_kind_a_table_is(game):
    assert imported(game, HEXES, more="casters")["kind"] == "casters"
    assert game("show Spire")["notes"] == "hex: 1210"
    assert imported(game, "name,skill,hex\nMill,5,0101\n", "b.csv", "places")["kind"] == "places"
    assert imported(game, "name,skill,hex\nOsk,5,0101\n", "c.csv")["kind"] == "casters"
    assert imported(game, "NPC,hex\nPell,0101\n", "d.csv")["kind"] == "casters"
    assert imported(game, "NPC,location,hex\nIla,ford,0101\n", "e.csv")["kind"] == "casters"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,hex\nA,north\n", "Row 2, column hex: 'north' is not a hex"),
        ("name,hex\nA,3.1\n", "lost a zero"),
        ("name;hex\nA;3,104\n", "could be hex 3104 or 03.104"),
        ("name,x,y\nA,3,\n", "Row 2, column y: a position needs both"),
        ("name,x,y\nA,3 leagues,4\n", "not a length"),
        ("name,x,y\nA,3km,4\n", "does not seem to be in miles"),
        ("name,x (px),y (px)\nA,3,4\n", "scale="),
        ("name;x;y\nA;1.250;4\n", "could be 1.25 or 1250"),
        ("name,x,y,hex\nA,3,4,0101\n", "not both"),
        ("name,hex,span\nA,0101,30\n", "needs a unit"),
        ("name,hex,in\nA,0101,B\nB,0102,A\n", "cycle"),
        ("name,x\nA,3\n", "both x and y"),
        ("town,latitude,longitude\nA,3,4\n", "both x and y"),
        ("hex,terrain\n0101,hill\n", "For places, head it name"),
        ("0101 forest\n0102 hill\n", "no hex has a label"),
        ('0101 forest "Dark\n', "Line 1: a label's quotes are not closed"),
        ("Id,Burg,State,Population,Longitude,Latitude\n1,Tarn,Ord,9,1,2\n", "no X and Y"),
        ("name,hex\n" + "A,0101\n" * 50_001, "limit of 50,000 places"),
    ],
    ids=range(18),
)
def test_a_file_that_does_not_fit_is_refused_with_the_cause(game, table, cause):
    assert cause in refusal(game, table)


def test_a_second_import_of_places_takes_back_no_play(game):
    imported(game, HEXES)
    game('set "Old Ford" name=Bridge notes=burnt', "remove Spire")
    answer = imported(game, HEXES.replace("0304", "0305") + "Mill,0101,\n")
    assert answer["changed"] == [{"name": "Bridge", "column": "hex", "old": "0304", "new": "0305"}]
    assert (answer["added"], len(answer["passed"])) == (1, 1)
    assert entry(game, "Bridge").notes == "burnt"


def test_a_new_position_takes_the_place_of_the_old(game):
    for table in ("name,hex\nA,0304\n", "name,x,y\nA,1,2\n", "name,x,y\nA,1,3\n"):
        imported(game, table)
    assert (entry(game, "A").hex, position(game, "A")) == (None, ("1 mi", "3 mi"))
    imported(game, "name,hex\nA,0304\n")
    assert (entry(game, "A").hex, position(game, "A")) == ((3, 4), (None, None))


def test_a_place_that_a_roster_only_named_is_filled_in_but_the_gms_own_needs_update(game):
    imported(game, "name,place\nOsk,Spire\n")
    game('place "Old Ford" span=50yd')
    assert imported(game, HEXES, "map.csv")["needs_update"] == 1
    assert (entry(game, "Spire").hex, entry(game, "Old Ford").hex) == ((12, 10), None)
    imported(game, HEXES, "map.csv", "update")
    assert (entry(game, "Old Ford").hex, entry(game, "Old Ford").span) == ((3, 4), "50 yd")


def test_text_mappers_labelled_hexes(game):
    lines = [
        "# Name, place and owner",
        '0101 forest tower "Owl Keep" 20',
        "0102 hill",
        "-0103 swamp “Fen, the Lower”",
        '104.07 sand name="Far Well" owner="Ila"',
        '0202 sea "THE GULF" 40 rotate(30)',
        '030401 cave "Deep Hall"',
        '0101-0102-0202 road "King\'s Way"',
        'forest attributes fill="#77904c"',
        "include default.txt",
    ]
    assert imported(game, "\r\n".join(lines), "map.txt")["added"] == 4
    found = [entry(game, name) for name in ("Owl Keep", "Fen, the Lower", "Far Well", "Deep Hall")]
    assert [(place.hex, place.notes) for place in found] == [
        ((1, 1), "forest tower"),
        ((-1, 3), "swamp"),
        ((104, 7), "sand; owner: Ila"),
        ((3, 4), "cave; level 1"),
    ]
    assert entry(game.reopened(), "Fen, the Lower").hex == (-1, 3)


def test_burgs_are_pixels_from_the_top_left(game):
    assert "a pixel is read as 3 mi" in imported(game, BURGS)["text"]
    assert position(game, "Tarn") == ("301.5 mi", "-600 mi")
    assert position(game, "Tarn 2") == ("330.75 mi", "-570 mi")
    assert entry(game, "Tarn").notes == (
        "State: Ord; Province: Mere; Culture: Ordic; Religion: Old Way; Group: city; "
        "Population: 9100; capital, walls"
    )


def test_burgs_with_heights_in_metres_are_in_kilometres(game):
    imported(game, BURGS.replace("(ft)", "(m)"))
    assert position(game, "Tarn") == ("301.5 km", "-600 km")


def test_a_scale_is_remembered_for_the_file(game):
    imported(game, BURGS)
    imported(game, BURGS, more="scale=2km")
    assert imported(game, BURGS)["changed"] == []
    assert position(game, "Tarn") == ("201 km", "-400 km")
    assert "has none" in refusal(game, HEXES, "hexes.csv", "scale=2km")
