import pytest

from tui import limits
from tui.commands.complete import suggest
from tui.commands.declare import VERBS, verb_of
from tui.commands.parse import parse
from tui.commands.signature import params_of


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("ADD Newt 64% PC Runes=2", "add Newt 64 pc runes=2"),
        ("add\tNewt  64 % runes = 2 pc=yes", "add Newt 64 pc runes=2"),
        (":add “Newt” 64", "add Newt 64"),
        ("distance ko RAK 7 miles", "distance Koli Rake 7mi"),
        ("distance Koli Rake 1,5km clear", "distance Koli Rake 1.5km clear"),
        ("wait 1,000y", "wait 10c"),
        ("wait 1 hour 30 min", "wait 90min"),
        ("wait 2\u00a0rounds", "wait 10s"),
        ("cast Koli Glow 2 for=15 min on=Rake", "cast Koli Glow 2 on=Rake for=15min"),
        ("add Newt 5 roll=58, 1, 2", "add Newt 5 roll=58,1,2"),
        ("source well rate=2 per century", "source well rate=2/100y"),
    ],
)
def test_a_line_as_typed_does_what_the_clean_one_does(sample, typed, clean):
    got, wanted = (sample.session.rehearse(line)[0] for line in (typed, clean))
    for table in ("state", "entries", "spells", "distances"):
        assert getattr(got, table) == getattr(wanted, table)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("csat Koli Glow 1", "Did you mean cast"),
        ("odds Kolli Rake", "Did you mean Koli"),
        ("move Koli t", "temple, tavern or tower"),
        ("odds bazaar Rake", "bazaar is a place"),
        ("remove Rak", "whole name"),
        ("add bazaar 50", "already a place"),
        ("add KOLI", "already a caster named Koli"),
        ("add Old Tom 50", "in quotes"),
        ('add "Old Tom 50', "never closed"),
        ("add Newt 50 rune=2", "runes="),
        ("add Newt 50 runes=", "needs a value"),
        ("add Newt 50 pc npc", "twice"),
        ("add Newt 50 art=sorcey", "art=sorcery"),
        ("add Newt 0.5", "whole number"),
        ("cast Koli Glow", "RANK is missing"),
        ("cast Koli Glow 1 for=10", "not a time"),
        ("cast Koli Countermagic 1 effect=2", "more than"),
        ("end Koli Sharp", "Running: Sharpen"),
        ("distance Koli Rake 7", "not a length"),
        ("distance Koli Rake -7mi", "not a length"),
        ("check Koli Rake roll=0", "cannot roll 0"),
        ("set Koli", "runes=N"),
        ("set bazaar skill=3", "does not take"),
        ("rule dise legend", "Did you mean dice"),
        ("remove bazaar", "still holds Koli"),
        ("set city in=bazaar", "cycle"),
        ("give artifact artifact", "cycle"),
        ("set artifact part-of=artifact", "cycle"),
        ("set Koli master=Koli", "cycle"),
        ("size d1000001", "d1,000,000"),
        ("wait 999999999c", "limit"),
        ("next " + "9" * 5000, "not a number"),
        ("add " + "x" * 101, "limit of 100"),
        ("note " + "x" * 20_000, "limit of 10,000"),
        ("note caf\udce9", "UTF-8"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_refusal_names_its_cause(sample, line, cause):
    assert cause in sample.refused(line)


@pytest.mark.parametrize(
    "name", ["K'rel", "東京", "Koli [/b]", "{0}", 'Al "Ace" Fay', "a=b", "pc", "12"]
)
def test_any_name_works(game, name):
    typed = '"' + name.replace('"', '""') + '"'
    assert game(f"add {typed} 50", f"set {typed} runes=1")["name"] == name


def test_an_exact_name_beats_a_longer_one_and_a_prefix_fits_its_kind(game):
    game("add Ash 10", "add Asha 20", "place ashes", "place bay", "add Bree 30")
    assert game("show ash")["skill"] == 10
    assert game("move b b")["text"] == "Bree is at bay."


def test_free_text_is_kept_as_typed(game):
    text = "a=b  \"half # it's"
    assert text in game(f"note {text}", "log half")["text"]


def test_escape_codes_are_spelt_out(game):
    answer = game('add "Ev\x1b[2Jil\x07\x9b" 50 notes="\x1b]0;title\x07"', "show Ev")
    assert answer["text"].replace("\n", "").isprintable()


def test_nesting_stops_at_the_limit(game, no_fsync):
    game("place p1", *(f"place p{n} in=p{n - 1}" for n in range(2, limits.NESTING + 1)))
    assert "50 nested places" in game.refused(f"place deeper in=p{limits.NESTING}")
    assert "50 nested places" in game.refused("set p1 in=here")


@pytest.mark.parametrize("name", VERBS)
def test_every_verbs_example_parses_and_has_help(sample, name):
    sample("add Thug 30", "item stave", "item ring", "item idol", "say Hello")
    assert parse(VERBS[name].example, sample.campaign)[0].name == name
    assert VERBS[name].summary in sample(f"help {name}")["text"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("ca", ["cast"]),
        ("move Koli t", ["temple", "tavern", "tower"]),
        ("cast Koli ", ["Sharpen", "Invisibility", "Countermagic"]),
        ("cast Koli Glow 2 f", ["for=", "failed"]),
        ("set Rake ru", ["runes="]),
        ("add Newt 50 at=do", ["docks"]),
        ("rule dice l", ["legend"]),
        ("resolve murder Vell ", ["same", "chance", "masters", "anyway", "roll="]),
    ],
)
def test_completion(sample, typed, words):
    assert list(suggest(sample.campaign, typed).words) == words


def test_party_is_a_whole_name_and_beats_a_prefix(game):
    game("place ruin", "add Koli 64 pc", 'item "party loot"', "move party ruin")
    assert (game("show Koli")["place"], game('show "party loot"')["place"]) == ("ruin", "here")
    assert "stands for several" in game.refused("set party notes=x")
    assert "whole name" in game.refused("show party")


def test_accents_need_not_be_typed_but_tell_two_names_apart(game):
    game("add Élodie 10", "add Bjørn 20", "add Zoë 30", "add Zoe 40")
    found = [game(f"show {name}")["skill"] for name in ("elodie", "elo", "bjorn", "zoë", "zoe")]
    assert found == [10, 10, 20, 30, 40]
    assert list(suggest(game.campaign, "show el").words) == ["Élodie"]


@pytest.mark.parametrize(
    "pair",
    ["«»", "»«", "„“", "„”", "””", "“”", "‘’", "''", "‚‘", "‹›", "「」", ("«\u202f", "\u202f»")],
)
def test_any_pair_of_quotes_holds_a_name(game, pair):
    name = "{}Vieille d'Mara{}".format(*pair)
    assert game(f"add {name} 55 called={name}")["name"] == "Vieille d'Mara"


def test_a_lone_apostrophe_is_a_letter_and_free_text_keeps_its_quotes(game):
    assert game("add 'Tis 50 notes=Ann's")["name"] == "'Tis"
    assert game("say «Halte»", "list reveals")["rows"][0]["text"] == "«Halte»"


def test_count_makes_several_numbered_as_one_step(game):
    made = game('add "Guard 2" 10', "add Guard 40 count=3 roll=7,8,9")["each"]
    assert [(each["name"], each["skill"], each["signature"]) for each in made] == [
        ("Guard 1", 40, 7),
        ("Guard 3", 40, 8),
        ("Guard 4", 40, 9),
    ]
    assert len(game("undo", "list")["rows"]) == 1
    assert "1 to 100" in game.refused("add Guard count=101")


@pytest.mark.parametrize("indent", ["    ", ""])
def test_each_option_has_its_help_whether_or_not_python_strips_the_indent(indent):
    def sing(game, *, loud: bool = False, long: bool = False): ...

    sing.__doc__ = f"Sing: a song.\n\n{indent}loud: For all to hear.\n{indent}long: Every verse.\n"
    assert [param.help for param in params_of(sing)] == ["For all to hear.", "Every verse."]


def test_the_first_page_of_help_is_a_dozen_lines_that_run_and_have_those_keys(sample):
    rows = [row for row in sample("help")["text"].split("\n") if row.startswith("  ")]
    assert len(rows) == 12
    sample("remove Rake", "move Orm city", "remove tower")
    for row in rows:
        key, line = row[2:8].strip(), row[8:36].strip()
        assert key.replace("Enter", "enter") in [each.key for each in verb_of(line).keys]
        sample(line)
    assert all(f"  {name:9}" in sample("help all")["text"] for name in VERBS)


def test_none_clears_what_an_entry_is_called_and_its_notes(game):
    game("add Ann 70 pc", "add Hob 60 called=Grey notes=Limps", "set Hob called=none notes=none")
    assert "Limps" not in game("show Hob")["text"]
    assert "Ann turns to stranger A." in game("identify Ann Hob")["aloud"]
    assert "to the players, none" in game('set Hob called="none"')["text"]


@pytest.mark.parametrize("export", ["roster all.xlsx", "gm all.html", "players all.pdf"])
def test_an_export_is_not_written_under_another_formats_name(game, tmp_path, export):
    assert "End the name in ." in game.refused(f"export {export}")
    assert not list(tmp_path.glob("all.*"))
