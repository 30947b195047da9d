"""The caches of chances and due checks: they give what the rules give, for less work."""

from random import Random

import pytest

from tests.support.city import city_lines, detection_game
from tests.support.seeds import seeds
from tui import limits
from tui.errors import Refusal, Unexpected
from tui.rules.campaign import Campaign
from tui.rules.detection import chance
from tui.rules.detection.due import DueChecks
from tui.rules.detection.queue import DueQueue, due_queue, lost_checks
from tui.rules.detection.senses import Senses, senses
from tui.rules.records import Caster, Thing


def campaigns(game, seed, length=120):
    """Each campaign of a random game, with the one before it and the line between."""
    for line in detection_game(Random(seed), length):
        before = game.campaign
        try:
            game(line)
        except Unexpected:
            raise
        except Refusal:
            continue
        yield before, line, game.campaign


def all_pairs(campaign):
    things = [entry for entry in campaign.entries.values() if isinstance(entry, Thing)]
    return [(o, t) for o in things if isinstance(o, Caster) for t in things]


def by_the_rule(campaign):
    rule = DueChecks(campaign)
    return {(o.id, t.id): due for o, t in all_pairs(campaign) if (due := rule.due(o, t))}


@pytest.mark.parametrize("seed", range(5))
def test_cached_chances_are_the_rules_own(game, no_fsync, seed):
    for _, line, campaign in campaigns(game, seed):
        for observer, target in all_pairs(campaign):
            wanted = chance.odds(campaign, observer, target)
            assert senses(campaign).odds(observer, target) == wanted, line


@pytest.mark.parametrize("seed", seeds(5))
def test_a_queue_kept_up_to_date_is_one_made_afresh(game, no_fsync, seed):
    seen = 0
    for before, line, campaign in campaigns(game, seed):
        kept, afresh, wanted = due_queue(campaign), DueQueue(campaign), by_the_rule(campaign)
        assert {(d.observer.id, d.target.id): d for d in kept.checks()} == wanted, line
        assert (kept.rolls, kept.unknown_ranges) == (afresh.rolls, afresh.unknown_ranges), line
        assert sum(roll.checks for roll in kept.rolls) == len(wanted)
        seen += len(wanted)

        named = lost_checks(before, campaign)
        for ends, due in by_the_rule(before).items():
            rolled = campaign.pair(*ends).tick > before.now.tick
            if due.cause and not rolled and not (ends in wanted and wanted[ends].cause):
                assert due in named, line
    assert seen > 100


@pytest.fixture
def pairs_looked_at(monkeypatch):
    looked, sweep = [], Senses.sweep

    def counting(self, *asked, **how):
        for each in sweep(self, *asked, **how):
            looked.append(each)
            yield each

    monkeypatch.setattr(Senses, "sweep", counting)
    return looked


@pytest.mark.parametrize(
    ("line", "most_per_caster"),
    [
        ("note a quiet evening", 0),
        ("set Mage3 notes=tall", 0),
        ("set docks notes=wet", 0),
        ("place moor", 0),
        ("distance city here 9mi bearing=north", 0),
        ("rule dice legend", 0),
        ("wait 2h", 0),
        ("know Mage1 Mage2", 1),
        ("set Mage3 level=4", 4),
        ("cast Mage3 Glow 2", 4),
    ],
)
def test_an_edit_does_not_cost_a_look_at_every_pair(
    game, no_fsync, pairs_looked_at, line, most_per_caster
):
    game(*city_lines(30, players=()), "cast Mage0 Bolt 5", "next")
    due_queue(game.campaign)
    pairs_looked_at.clear()
    game(line)
    due_queue(game.campaign)
    assert len(pairs_looked_at) <= 30 * most_per_caster


def test_a_roll_of_many_fumbles_copies_the_pairs_only_twice(game, no_fsync, monkeypatch):
    game(*city_lines(30, players=()), "skip all", "cast Mage0 Bolt 5", "cast Mage1 Bolt 5")
    copied, changed = [], Campaign.changed

    def counting(self, changes):
        copied.append(len(self.pairs) * ("pairs" in changes))
        return changed(self, changes)

    monkeypatch.setattr(Campaign, "changed", counting)
    checks = game("roll roll=" + ",".join(["00"] * 58))["checks"]
    assert [check["result"] for check in checks] == ["fumble"] * 58
    assert sum(size >= 30 * 29 for size in copied) == 2


def test_a_huge_roll_has_a_short_reply_and_log_line(game, no_fsync):
    answer = game(*city_lines(30, players=()), "roll")
    assert len(answer["checks"]) == 30 * 29
    assert answer["text"].endswith(f"… and {30 * 29 - limits.LISTED} more.")
    assert len(list(game.campaign.log.values())[-1].dice) == limits.LISTED


def test_a_new_scene_keeps_only_the_pairs_with_something_lasting(game):
    game("add Koli 64 pc", "add Rake 79", "add Thug 40", "add Nim 40", "skip all")
    game("know Koli Rake", "check Thug Koli roll=00", "know Nim Koli", "forget Nim Koli", "scene")
    names = game.campaign.name
    kept = {(names(pair.observer), names(pair.target)) for pair in game.campaign.pairs.values()}
    assert kept == {("Koli", "Rake"), ("Thug", "Koli")}
    assert game("undo", "due")["due"] == [
        {"observer": "Koli", "target": "Rake", "chance": 74, "reason": "rose"}
    ]


def test_too_many_pairs_is_refused_and_play_goes_on(game, monkeypatch):
    monkeypatch.setattr(limits, "PAIRS", 8)
    game("add Rake 79", "add Thug 40", "add Nim 40", "cast Rake Bolt 5", "end Rake Bolt")
    assert "pairs to prompt for" in game.refused("roll")
    assert len(game("set Nim pc", "roll")["checks"]) == 2
