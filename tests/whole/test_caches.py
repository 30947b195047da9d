"""What is kept from one command to the next agrees with what is worked out from nothing."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.support.city import detection_game
from tests.support.random_lines import random_line
from tests.support.seeds import seeds
from tui.errors import Refusal, Unexpected
from tui.rules.campaign import Campaign, new_campaign
from tui.rules.casebook.asking import open_ties
from tui.rules.casebook.books import party_casebook, waiting
from tui.rules.casebook.truth import stale
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.senses import senses
from tui.rules.detection.terrain import records
from tui.rules.indexes import aspect, grouped, keyed
from tui.rules.ledger.exposure import contacts_updated
from tui.rules.log import archived, lines_holding
from tui.rules.records import Choice, LogLine, Spell
from tui.rules.tables import Table, differing_ids, edited
from tui.rules.world import by_name, loads, places
from tui.views.ledger import ledger
from tui.views.map.sites import occupants
from tui.views.queue import checks
from tui.views.roster import Viewpoint, roster

NAMES = ["Koli", "Rake", "Ash", "Bree", "yard", "orb", "x1", "x2", "x3"]
PLACES = ["city", "inn", "tower", "ruin", "p1", "p2", "p3", "p4", "p5", "p6"]


def mapping_or_clue_line(random):
    place, other, n = *random.sample(PLACES, 2), random.randint(1, 6)
    return random.choice(
        [
            f"place {place} {n}mi {random.randrange(360)} from={other}",
            f"place {place} {n}mi {random.randrange(360)} from={other}",
            f"place {place} here",
            f"distance {place} {other} {n}mi bearing=east",
            f"remove {place}",
            f"travel party {place} 1mi",
            f"source s{n} rate=1/d at={place}" + " reach=2mi" * (n == 1),
            f"trace t{n} sig={n % 2 + 1}",
            f"add c{n} sig={n % 2 + 1}",
            f"identify Koli t{n}",
            f"resolve t{n} masters",
            f"set t{n} sig={random.randint(1, 3)}",
            "reveal",
            f"drop {n}",
            f"undo {n}",
            "redo",
        ]
    )


def all_that_is_derived(campaign):
    now, ground = senses(campaign), terrain(campaign)
    listings = roster(campaign, Viewpoint()), checks(campaign), ledger(campaign)
    return {
        "panes": [(list(each.keys), dict(each.groups), list(each.names)) for each in listings],
        "indexes": (dict(by_name(campaign)), loads(campaign), records(campaign)),
        "odds": [now.odds(observer, thing) for observer in now.observers for thing in now.roster],
        "ranges": [
            range_between(campaign, a, b) for a in places(campaign) for b in places(campaign)
        ],
        "mapped": [place for place in places(campaign) if ground.position(place)],
        "occupants": occupants(campaign),
        "contacts": contacts_updated(campaign, campaign.now.clock),
        "ties": list(open_ties(campaign)),
        "clues": (waiting(campaign), party_casebook(campaign).subjects, stale(campaign)),
    }


def push_out_what_is_kept():
    """Some caches go by value, and would serve a copy too. Each keeps its last two answers."""
    for n in (1, 2):
        ruled = [Choice(1, "span", f"{n} yd"), Choice(2, "rune", str(n))]
        all_that_is_derived(new_campaign().put(*ruled))


@pytest.mark.parametrize("seed", seeds(3))
def test_a_campaign_in_play_shows_what_a_copy_with_no_history_does(game, no_fsync, seed):
    random, seen = Random(seed), []
    for number, planned in enumerate(detection_game(random, 70)):
        lines = [planned]
        if number >= 20:
            leave_out = ("open", "import", "export", "generate", "share")
            lines += mapping_or_clue_line(random), mapping_or_clue_line(random)
            lines.append(random_line(random, game.campaign, NAMES, leave_out))
        for line in lines:
            before = game.campaign
            with suppress(Refusal):
                try:
                    game(line)
                except Unexpected as error:
                    pytest.fail(f"{line}: {error}")
            if game.campaign is not before:
                seen.append((line, game.campaign, all_that_is_derived(game.campaign)))
    assert len(seen) > 80
    for line, campaign, kept in reversed(seen):
        copy = msgspec.json.decode(msgspec.json.encode(campaign), type=Campaign)
        push_out_what_is_kept()
        assert all_that_is_derived(copy) == kept, line


@pytest.mark.parametrize("seed", range(5))
def test_indexes_follow_edits_along_any_branch_and_past_what_is_remembered(seed):
    random, versions = Random(seed), [Table({})]
    by_rank = grouped("spells", lambda spell: spell.rank or None)
    by_caster, ranks = keyed("spells", lambda s: s.caster), aspect("spells", lambda s: s.rank)
    for _ in range(400):
        old = random.choice(versions if random.random() < 0.1 else versions[-2:])
        changes = {
            key: random.choice([None, Spell(key, random.randint(1, 60), 1, "Glow", key % 3)])
            for key in random.sample(range(1, 12), 2)
        }
        versions.append(new := edited(old, changes, in_order=True))
        other = random.choice(versions)
        assert differing_ids(other, new) == [
            key for key in range(1, 12) if other.get(key) is not new.get(key)
        ]
        was, now = (Campaign({}, {}, spells=table) for table in (old, new))
        assert list(new) == sorted(new)
        assert by_caster(now) == {spell.caster: spell for spell in new.values()}
        assert by_rank(now) == {
            rank: group for rank in (1, 2) if (group := [s for s in new.values() if s.rank == rank])
        }
        if old.keys() != new.keys():
            assert ranks(was) is not ranks(now)


@pytest.mark.parametrize("typed", ["zoe", "ZOË", 'said "no"', "a\\b", "→ rake", "東京", "nothing"])
def test_packed_lines_are_searched_as_recent_ones_are(typed):
    texts = {3: "Zoë is here", 260: 'ZOE said "no" to a\\b', 520: "Koli → Rake in 東京"}
    lines = [LogLine(n, "note", texts.get(n, "Round 2.")) for n in range(1, 1100)]
    recent = new_campaign().put(*lines)
    packed = archived(recent)
    found = list(lines_holding(packed, typed))
    assert min(packed.log) > max(texts)
    assert found == list(lines_holding(recent, typed))
    assert bool(found) == (typed != "nothing")


@pytest.mark.parametrize(("typed", "wanted"), [("id", [1, 250, 251]), ("line", [9]), ("7", [40])])
def test_a_search_of_packed_lines_finds_nothing_in_how_they_are_stored(typed, wanted):
    texts = {1: "Idle", 9: 'A {"line": of kings', 40: "Round 7", 250: "Hid", 251: '{"id":'}
    packed = archived(
        new_campaign().put(*(LogLine(n, "note", texts.get(n, "Calm")) for n in range(1, 900)))
    )
    assert [line.id for line in lines_holding(packed, typed)] == wanted
