"""Claims in whole playtests, of a tiny game."""

import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import houserule
from houserule.cli.commands import app
from houserule.engine.claims import COMMON_METRICS, STRONGER_ARMY_SCORE
from houserule.lab.stopping import Length
from houserule.patches import find_rule_set, rule_set_names
from houserule.patches.claims import check_claims

SURE = """
base = "tiny-field"
[[rule]]
id = "sure"
do = "+2 to strike rolls"
"""
DEADLIER = 'metric = "first_turn_damage"\ndirection = "up"\nmatters = "1%"\n'
GENTLER = DEADLIER.replace("up", "down")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def patch(name="sure.toml", rules=SURE, **claims):
    Path(name).write_text(rules + "".join(f'[[claim]]\nid = "{id}"\n{text}\n' for id, text in claims.items()))
    return name


def judged(result):
    return {each["id"]: each for each in result.to_json()["claims"]}


def run(*words):
    return CliRunner().invoke(app, [*words, "--jobs", "1"], catch_exceptions=False)


def test_each_verdict_is_given_and_shown():
    slight = 'metric = "first army score"\ndirection = "unchanged"\nmatters = "2%"'
    name = patch(deadlier=DEADLIER, gentler=GENTLER, fun='text = "More <b>fun</b>."', fair=slight)
    result = houserule.playtest(name, games=100, jobs=1, out="out")
    claims = judged(result)
    assert {id: (each["verdict"], each["reason"]) for id, each in claims.items()} == {
        "deadlier": ("supported", None),
        "gentler": ("refuted", None),
        "fun": ("undecided", "people"),
        "fair": ("undecided", "more-games"),
    }
    plain, corrected = result.metrics["first_turn_damage"].difference, claims["deadlier"]["estimate"]
    assert corrected["low"] < plain.low < corrected["value"] == plain.value
    assert f"--games {100 + claims['fair']['more_games']} " in claims["fair"]["command"]
    page = result.report.read_text()
    assert page.index("More &lt;b&gt;fun") < page.index("What changed")


@pytest.mark.slow
def test_only_a_check_fails_on_a_refuted_claim():
    name, terms = patch(gentler=GENTLER), ("--games", "50")
    assert (run("playtest", name, *terms).exit_code, run("playtest", name, *terms, "--check").exit_code) == (0, 1)
    passed = run("playtest", patch(deadlier=DEADLIER, fun=""), *terms, "--check")
    assert passed.exit_code == 0
    assert "Claims: 1 supported, 1 undecided" in passed.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "condition",
    ['against = { without = "sure" }', 'bot = "naive"', 'armies = ["knights", "rabble"]'],
)
def test_a_claim_that_was_not_played_gives_the_command_that_judges_it(condition):
    result = houserule.playtest(patch(deadlier=DEADLIER + condition), games=4, armies=["knights"] * 2, jobs=1)
    claim = judged(result)["deadlier"]
    assert (claim["verdict"], claim["reason"], result.claim_games) == ("undecided", "not-played", 0)
    again = json.loads(run(*shlex.split(claim["command"])[1:], "--json").stdout)
    assert (again["claims"][0]["verdict"], again["games"]) == ("supported", 200)


def test_a_plain_playtest_plays_what_claims_compare_with_and_counts_it_apart(monkeypatch):
    monkeypatch.setattr("houserule.api.playtests.read_length", lambda *_, usual: Length(60))
    result = houserule.playtest(patch(deadlier=DEADLIER + 'against = { without = "sure" }'), jobs=1)
    assert (result.games, result.claim_games, result.claims[0].verdict) == (120, 60, "supported")
    assert result.command.endswith("--games 60 --seed 0 --all-claims")


def test_a_run_that_is_the_claims_comparison_reversed_needs_no_more_games():
    name = patch(deadlier=DEADLIER + 'against = { without = "sure" }', of_base=DEADLIER)
    claims = judged(houserule.playtest(name, without_rules="sure", against=name, games=100, jobs=1))
    assert (claims["deadlier"]["verdict"], claims["of_base"]["reason"]) == ("supported", "not-played")


def test_a_condition_picks_out_its_games():
    name, armies = patch(some=DEADLIER + 'armies = ["knights", "rabble"]'), ("knights", "rabble")
    result = houserule.playtest(name, games=12, jobs=1)
    assert result.claims[0].evidence[0].rules != result.metrics["first_turn_damage"].rules
    result = houserule.playtest(name, games=12, armies=armies, jobs=1)
    assert result.claims[0].evidence[0].rules == result.metrics["first_turn_damage"].rules


def test_a_bases_claims_are_not_on_trial():
    patch(deadlier=DEADLIER)
    upper = patch("upper.toml", 'base = "sure.toml"\nwithout = ["sure"]\n', gentler=GENTLER)
    assert {id: each["verdict"] for id, each in judged(houserule.playtest(upper, games=100, jobs=1)).items()} == {
        "gentler": "supported"
    }


def test_every_bot_must_agree():
    claims = {"all": DEADLIER, "one": DEADLIER + 'bot = "naive"'}
    result = houserule.playtest(patch(**claims), bot=["standard", "naive"], games=60, jobs=1, out="out")
    bots = {id: [(one["bot"], one["verdict"]) for one in each["bots"]] for id, each in judged(result).items()}
    assert bots == {"all": [("standard", "supported"), ("naive", "supported")], "one": [("naive", "supported")]}


PYTHON = """
from houserule.kit import Claim, Metric, Rule, rule

BASE = "tiny-field"
ALIVE = Metric("alive", "Models left", lambda game: {times} * sum(game.state.alive))
CLAIMS = [Claim("fewer-left", "Fewer are left.", "alive", "down", 0.01, is_relative=True)]

@rule("sure")
class Sure(Rule):
    '''Strikes are at +2.'''

    def strike_roll(self, game, subject, usual):
        return usual.plus(2)
"""


def test_a_python_metric_is_read_in_both_arms_and_never_from_a_stale_store():
    results = []
    for times in (1, 2):
        Path("sure.py").write_text(PYTHON.format(times=times))
        results.append(houserule.playtest("sure.py", games=50, jobs=1, store="results.db"))
    once, twice = (result.metrics["alive"].base.value for result in results)
    assert twice == pytest.approx(2 * once)
    assert results[0].claims[0].verdict == "supported"


LEVEL = """
from houserule.kit import Metric

BASE = "tiny"
PLAIN = Metric("plain", "A share", lambda game: 0.0, "share")
LEAD = Metric("lead", "One share less another", lambda game: 0.0, "share", is_difference=True)
MARGIN = Metric("ahead", "One count less another", lambda game: 0.0, is_difference=True)
"""


def test_only_a_metric_that_is_a_difference_has_intervals_and_goals_below_zero():
    Path("level.py").write_text(LEVEL)
    terms = {"games": 20, "jobs": 1, "bot": "naive"}
    metrics = houserule.playtest("level.py", **terms).metrics
    plain, lead, ahead = (metrics[name].rules for name in ("plain", "lead", "ahead"))
    assert plain.low == 0 < plain.high
    assert lead.low == -lead.high and ahead.low == -ahead.high < 0
    assert lead.high == pytest.approx(2 * plain.high), "a game that was not seen may lie twice as far out"
    assert houserule.sweep("level.py", "rounds=1,2", goal="lead=-10", **terms).answer.goal.target == -0.1
    with pytest.raises(houserule.HouseruleError, match="a share from 0 to 1"):
        houserule.sweep("level.py", "rounds=1,2", goal="plain=-10", **terms)


@pytest.mark.slow
def test_a_bases_games_are_reused_until_a_written_metric_changes():
    def reused(bonus, turn):
        metric = f'[[metric]]\nid = "early"\nwhen = "after strike rolls"\nif = "turn = {turn}"\n'
        name = patch(rules=SURE.replace("+2", bonus) + metric)
        return houserule.playtest(name, games=6, jobs=1, store="results.db").reused

    assert [reused("+2", 1), reused("+1", 1), reused("+1", 2)] == [0, 6, 0]


def test_claims_know_the_metrics_of_every_playtest_and_their_units():
    metrics = houserule.playtest("tiny", games=2, jobs=1).metrics
    units = {name: each.unit for name, each in metrics.items() if name != "bands_left" and ":" not in name}
    assert units | dict.fromkeys(("attacker_score", STRONGER_ARMY_SCORE), "share") == COMMON_METRICS


@pytest.mark.parametrize("name", ["biomorph", "hive", "sametime", "firefight", "forgotten"])
def test_each_design_states_sound_claims(name):
    assert name in rule_set_names()
    check_claims(rule_set := find_rule_set(name))
    assert {bool(claim.metric) for claim in rule_set.claims} == {True, False}
