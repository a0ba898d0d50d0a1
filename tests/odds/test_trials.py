"""Odds for rules that `odds` has never heard of, and for attacks that are too large."""

from fractions import Fraction

import pytest

from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet, Setup
from houserule.engine.trials import Loss, Toll, Trial
from houserule.odds.attacks import mean
from houserule.patches import find_rule_set, find_rules
from houserule.rules.ninth.casualties import lose_models
from tests import tiny_game
from tests.odds.asking import ask, binomial, exact, is_near


def patched(base, *rules, **registered):
    return Rulebook([RuleSet(name="mine", title="Mine", origin="ours", rules=rules, base=base, **registered)])


class Brawling(tiny_game.TinySystem):
    def trial(self, rules, attacker, target):
        strikes, models = attacker.parts[0].stat("strikes", int, "1"), target.parts[0].stat("models", int, "10")
        bands = ({"name": "Band", "models": count, "cost": 1, "guard": 7} for count in (strikes, models))
        game = Game(rules, Setup(tuple(self.load_army({"name": "Army", "bands": [band]}) for band in bands)))
        game.state.orders = [[0, 1, 1]]
        losses = [Loss("parried", ("strike",))]
        return Trial(game, tiny_game.strike_together, lambda game: Toll(models - game.state.alive[1]), losses=losses)


def whole_game(system):
    rules = (tiny_game.Strikes, tiny_game.Rounds)
    return RuleSet(name="tiny", title="Tiny", origin="ours", rules=rules, system=system, rolls=(tiny_game.STRIKE,))


def test_a_new_game_and_its_patch():
    game = whole_game(Brawling("tiny"))
    odds = exact(Rulebook([game]), "strikes=4", "")
    assert (odds.slain, odds.lost) == (binomial(4, Fraction(1, 4)), {"parried": 3})
    assert odds.assumed == ("The target has models=10.",)
    assert exact(patched(game, tiny_game.KeenEdge), "strikes=4", "").slain == binomial(4, Fraction(3, 8))


def test_a_game_with_no_trial_says_so():
    with pytest.raises(HouseruleError, match="gives no odds"):
        ask(Rulebook([whole_game(tiny_game.TinySystem("tiny"))]), "", "")


@rule("keen")
class Keen(Rule):
    """Keen weapons wound more easily."""

    def wound_roll(self, game, strike, usual):
        return usual.plus(1) if "keen" in strike.weapon.qualities else usual


@pytest.mark.parametrize("base", ["fifth", "ninth"])
def test_a_patchs_own_quality(base):
    rules = patched(find_rule_set(base), Keen, qualities=("keen",))
    assert exact(rules, "hits=3 keen", "").slain == binomial(3, Fraction(2, 3))
    assert exact(rules, "hits=3", "").slain == binomial(3, Fraction(1, 2))


@rule("panic")
class Panic(Rule):
    """When a unit is hurt by shots, another of its models dies on a 5 or more."""

    def happened(self, game, happening):
        event = happening.event
        if event.kind == "damaged" and event.rule != self.id and game.throw(Roll("panic", self.id, 5)).passed:
            yield from lose_models(game, self.id, game.state.units[event.unit], 1)


def test_a_rule_that_reacts_is_sampled():
    odds = ask(patched(find_rule_set("ninth"), Panic), "wounds=1", "", samples=600)
    assert (odds.samples, set(odds.slain)) == (600, {1, 2})
    assert "reacts" in odds.why_sampled
    assert is_near(odds.slain[2], 1 / 3, 600)


@rule("jams")
class Jams(Rule):
    """A unit shoots only if it rolls a 3 or more."""

    def cued(self, game, cue):
        if cue.name == "shoots" and not game.throw(Roll("jams", self.id, 3)).passed:
            cue.is_called_off = True


@pytest.mark.parametrize("base", ["fifth", "ninth"])
def test_a_rule_that_waits_for_a_cue_is_exact(base):
    assert exact(patched(find_rule_set(base), Jams), "wounds=2", "").slain == {0: Fraction(1, 3), 2: Fraction(2, 3)}


@rule("again")
class Again(Rule):
    """After shots, dice are thrown until one fails."""

    def after_shooting(self, game, outcome):
        while game.throw(Roll("again", self.id, 4)).passed:
            pass


def test_rolls_with_no_end_are_sampled():
    odds = ask(patched(find_rule_set("fifth"), Again), "wounds=1", "", samples=300)
    assert not odds.is_exact
    assert odds.rolls["again"].tries == pytest.approx(2, abs=0.3)


def test_past_the_limit_it_samples_by_its_seed_and_says_so():
    first, again, other = (
        ask("fifth", "shots=60", "models=60", most_paths=500, samples=200, seed=n) for n in (1, 1, 2)
    )
    assert first == again != other
    assert (first.samples, first.why_sampled) == (200, "the dice can fall in too many ways (the limit is 500)")
    assert mean(first.slain) == pytest.approx(20, abs=1)


def test_two_hundred_shots_are_exact_and_can_be_printed():
    odds = exact("ninth", "shots=200 S=6 D=D3 reroll-hits=ones reroll-wounds", "models=10 W=2 Sv=3+ fnp=5+")
    assert all(Fraction(str(chance)) == chance for chance in odds.slain.values())
    assert odds.lost["missed"] == 200 * Fraction(2, 9)


WRITTEN = """
base = "{base}"
statuses = ["marked"]

[[change]]
weapon = "heavy bolter"
shots = "+1"

[[rule]]
id = "steady-aim"
if = ["weapon is rapid-fire", "attacker is stationary", 'range <= 12"']
do = "shots +1"

[[rule]]
id = "marked"
if = ["target is marked", "phase is shooting"]
do = "+1 to hit rolls"

[[rule]]
id = "marking"
when = "unit shoots"
if = "turn = 3"
test = "5+"
pass = "target becomes marked"
"""


@pytest.mark.parametrize("base", ["fifth", "ninth"])
def test_a_patch_in_toml(base, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(WRITTEN.format(base=base))
    rules = find_rules(str(path))
    assert exact(rules, "models=2 shots=6 weapon=heavy-bolter", "").rolls["hit"].tries == 8
    assert exact(rules, "shots=5 rapid-fire range=12", "").rolls["hit"].tries == 15
    assert exact(rules, "shots=5 rapid-fire range=12 moved", "").rolls["hit"].tries == 10
    assert exact(rules, "shots=6", "marked").lost["missed"] == 1
    odds = exact(rules, "shots=6 turn=3", "")
    assert (odds.outcomes["marked"], odds.lost["missed"]) == (Fraction(1, 3), Fraction(5, 3))
