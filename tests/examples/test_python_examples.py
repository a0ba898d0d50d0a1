"""What holds of every example that is written in Python."""

from pathlib import Path

import pytest

from houserule.engine.saves import load_game, save_game
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule
from houserule.patches import find_rules

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_it_is_under_a_hundred_lines_and_needs_only_the_kit(example):
    lines = example.read_text(encoding="utf-8").splitlines()
    assert len(lines) < 100
    assert all(line.startswith("from houserule.kit") for line in lines if line.startswith("from houserule"))


@pytest.mark.slow(but="rivets-1")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_it_has_no_fault_against_a_random_bot_and_resumes_from_a_save(example, seed, tmp_path):
    programme = draw_up(Terms((ArmPlan(str(example)),), seed=seed))
    [[fixture]] = Schedule(programme.rota, lambda pairing, _: [(pairing, ("standard", "random"))], seed, 1)
    original, game = programme.steward.play(fixture), programme.steward.new_game(fixture).begin()
    half = len(original.inputs) // 2
    for answer in original.inputs[:half]:
        game.answer(answer)
    save_game(game, tmp_path / "game.json")
    game = load_game(tmp_path / "game.json", find_rules, [str(example)])
    for answer in original.inputs[half:]:
        assert game.rules.system.faults(game) == []
        game.answer(answer)
    assert game.events == original.events
