"""Random combinations through the conformance check. `make mayhem` plays 30,000."""

import pytest

from benchmarks import mayhem
from benchmarks.conformance import Nonconforming, check_replay, play_checked
from benchmarks.medleys import RULE_SETS
from houserule.bots import new_bot
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet, Setup
from houserule.lab.lists import list_document
from houserule.patches import find_rule_set, find_rules, read_army


@pytest.mark.parametrize("medley", range(len(RULE_SETS)), ids=RULE_SETS)
def test_random_combinations_conform(medley, tmp_path):
    """Two games of each of two medleys that are not refused. `python -m benchmarks.mayhem --game N` repeats one."""
    played = 0
    for later in range(medley, medley + 100, len(RULE_SETS)):
        first = later * mayhem.GAMES_A_MEDLEY
        outcomes = [mayhem.attempt(number, tmp_path / "game.json") for number in (first, first + 1)]
        assert [each for each in outcomes if each.verdict == "failed"] == []
        if (played := played + sum(each.verdict == "passed" for each in outcomes)) >= 3:
            return
    pytest.fail("nearly every combination is refused")


def mirror(rules, army, *units):
    listed = read_army(rules, army)
    picks = [[number] for number, unit in enumerate(listed.units) if not units or unit.name in units]
    small = rules.system.load_army(list_document(rules.system, listed, picks))
    return Game(rules, Setup((small, small), 1, rules.system.read_table(rules.system.tables(rules)[0])))


def bots(name):
    return [new_bot(name, 1, seat) for seat in (0, 1)]


@pytest.mark.parametrize(
    ("name", "army", "rule_id"),
    [("fifth", ("raiders", "Dart Squadron"), "squadrons"), ("forgotten", ("militia",), "will")],
)
def test_the_same_rules_fire_whether_or_not_a_bot_has_planned_the_move(name, army, rule_id):
    game = mirror(find_rules(name), *army).begin().play(bots("standard"))
    assert game.fired[rule_id]
    check_replay(game)


def test_a_bot_that_looks_for_declared_fire_leaves_no_trace():
    game, players = mirror(find_rules("sametime"), "elite", "First Wardens").begin(), bots("standard")
    while game.state.turn < 2:
        before = game.state.save()
        answer = players[game.decision.owner].decide(game.decision)
        assert game.state.save() == before
        game.answer(answer)


def test_the_check_notices_a_rule_that_keeps_something_outside_the_state(tmp_path):
    counted = set()

    @rule("forgetful")
    class Forgetful(Rule):
        """Fires once in each game object."""

        def cued(self, game, cue):
            if game not in counted:
                counted.add(game)
                game.note(self.id)

    patch = RuleSet(name="leaky", title="Leaky", origin="ours", rules=[Forgetful], base=find_rule_set("forgotten"))
    with pytest.raises(Nonconforming, match="the copy from decision 30 differs in events"):
        play_checked(mirror(Rulebook([patch]), "militia"), bots("random"), [30], tmp_path / "game.json", stretch=60)


def test_a_run_goes_on_from_its_record_and_plays_its_failures_again(tmp_path, monkeypatch):
    record = tmp_path / "record"
    record.write_text('[0, "passed", ""]\n[1, "refused", "no room"]\n[2, "failed", "a fault"]\n', encoding="utf-8")
    monkeypatch.setattr(mayhem, "play", lambda number, _: mayhem.Outcome(number, "passed", "now"))
    outcomes = mayhem.run(3, 0, record, tmp_path / "game.json")
    assert [each.why for each in outcomes] == ["", "no room", "now", "now"]
