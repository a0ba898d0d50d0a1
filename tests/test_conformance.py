"""What every rule set must do. One that is added to `houserule.rules` is tested here with no change to this file."""

import os
from pathlib import Path
from random import Random

import pytest

import houserule
from benchmarks.conformance import play_checked
from houserule.engine.saves import load_game, save_game
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.patches import base_of, find_rule_set, find_rules, read_switches, rule_set_names
from tests.tiny_game import installed

PLAYTHROUGHS = Path(__file__).parent / "playthroughs"

with installed():
    RULE_SETS = [*rule_set_names(), "biomorph+hive"]
    PATCHES = [name for name in RULE_SETS if base_of(name)]

EXAMPLES = Path(__file__).parents[1] / "examples"
WRITTEN = [
    pytest.param(f"{beside}{EXAMPLES / name}.toml", id=beside + name)
    for beside, name in (
        *(("", name) for name in ("low-ammo", "death-world", "frontier-war", "failing-station")),
        ("hive+", "leaderless"),
        ("sametime+", "undying"),
    )
]
"""Patches whose rules react, and keep statuses and counters."""


@pytest.fixture(autouse=True)
def _tiny_games():
    with installed():
        yield


def rotation(arms, bots, games):
    """A steward, and for each of some seeds the fixture of each arm. Armies, tables and missions take turns."""
    programme = draw_up(Terms(tuple(arms)))
    return programme.steward, Schedule(programme.rota, lambda pairing, _: [(pairing, bots)], 0, games)


@pytest.mark.slow(but="[a-z+]+-0")
@pytest.mark.parametrize("round_", range(3))
@pytest.mark.parametrize("name", RULE_SETS + WRITTEN)
def test_random_play_ends_with_no_fault_and_twins_go_on_alike(name, round_, tmp_path):
    steward, seeds = rotation([ArmPlan(name)], ("random", "random"), 3)
    [fixture] = seeds[round_]
    original = steward.play(fixture)
    forks = Random(round_).sample(range(len(original.inputs)), 2)
    game = steward.new_game(fixture)
    assert play_checked(game, steward.players(fixture), forks, tmp_path / "game.json") == 4
    assert game.digest == original.digest


@pytest.mark.slow(but="tiny")
@pytest.mark.parametrize("name", RULE_SETS + WRITTEN)
def test_a_bot_plays_a_loaded_game_as_it_would_have_played_on(name, tmp_path):
    """A loaded game has cold caches, and has lost whatever is not saved. Neither may sway a prospect."""
    steward, [[fixture]] = rotation([ArmPlan(name)], ("standard", "standard"), 1)
    original = steward.play(fixture)
    game = steward.new_game(fixture).begin()
    for answer in original.inputs[: len(original.inputs) // 2]:
        game.answer(answer)
    save_game(game, tmp_path / "game.json")
    loaded = load_game(tmp_path / "game.json", find_rules).play(steward.players(fixture))
    assert (loaded.events, loaded.fired) == (original.events, original.fired)


@pytest.mark.slow(but="tiny-keen")
@pytest.mark.parametrize("name", PATCHES)
def test_a_patch_with_its_rules_off_is_its_base(name):
    all_off = read_switches((), [rule.id for rule in find_rule_set(name.split("+")[-1]).rules], ())
    steward, seeds = rotation([ArmPlan(name, all_off), ArmPlan(base_of(name))], ("standard", "random"), 3)
    for patched, base in seeds:
        assert steward.play(patched).digest == steward.play(base).digest


@pytest.mark.slow
@pytest.mark.parametrize("name", RULE_SETS)
def test_results_do_not_depend_on_jobs(name):
    alone, shared = (houserule.playtest(name, games=6, jobs=jobs) for jobs in (1, 2))
    assert alone.failures == ()
    assert alone.to_json() == shared.to_json()
    assert (alone.armies, alone._battle) == (shared.armies, shared._battle)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_stored_playthrough_still_holds(name):
    """A change of the rules shows as a diff that can be read. If it is meant, `make playthroughs` stores it."""
    stored, narration = PLAYTHROUGHS / f"{name}.txt", houserule.play(name, seed=1).narration
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        stored.write_text(narration, encoding="utf-8")
    assert narration.splitlines() == stored.read_text(encoding="utf-8").splitlines()
