"""Users' policies in `play`, `duel` and `playtest`."""

import json
import os
import pickle
import random
import runpy
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import houserule
from houserule import HouseruleError
from houserule.lab.cluster.hand import _take_up
from houserule.lab.cluster.orders import Briefing, rule_keys
from houserule.lab.plan import ArmPlan, Steward
from houserule.lab.programme import Terms, draw_up
from houserule.lab.replays import replay_stored
from houserule.lab.store import open_store
from houserule.policies.parcels import pack

EXAMPLES = Path(__file__).parents[2] / "examples"
GAME = str(EXAMPLES / "rivets.py")
WEIGHED = """\
from pathlib import Path
import numpy as np
from houserule import zoo
ROW = int(Path(__file__).with_name("weights.txt").read_text())
def policy(observation):
    return min(ROW, np.random.choice(np.flatnonzero(observation["action_mask"])))
"""
LISTING = 'policy.files = ["weights.txt"]\n'


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("weights.txt").write_text("9")
    Path("mine.py").write_text(WEIGHED + LISTING)


def duel(bot="mine.py", games=2):
    return houserule.duel(GAME, bot, "random", games=games, jobs=1, store="games.sqlite")


def test_games_are_reused_only_while_the_code_and_its_listed_files_are_the_same():
    assert [duel().reused, duel().reused] == [0, 2]
    Path("weights.txt").write_text("0")
    assert duel().reused == 0


def test_a_name_in_the_store_changes_with_the_code_and_with_each_run_that_lists_no_files():
    def stored(bot="mine.py"):
        return pack([bot])[1][0].spelt_out

    before = stored()
    Path("mine.py").write_text(WEIGHED.replace("min(", "max(") + LISTING)
    assert stored() == stored() != before
    Path("mine.py").write_text(WEIGHED)
    assert stored() != stored()
    assert stored(len) != stored(len)


def test_new_weights_are_read_by_the_next_run_in_the_same_process():
    before = houserule.play(GAME, bots="mine.py").digest
    Path("weights.txt").write_text("0")
    assert houserule.play(GAME, bots="mine.py").digest == houserule.play(GAME, bots=lambda _: 0).digest != before


def test_chance_is_seeded_by_the_game_and_left_as_it_was():
    def policy(observation):
        count = int(observation["action_mask"].sum())
        return (random.randrange(count) + np.random.randint(count)) % count

    digests = []
    for seed in (1, 2):
        random.seed(seed), np.random.seed(seed)
        digests.append(houserule.play(GAME, bots=policy).digest)
        assert (random.random(), np.random.rand()) == (random.Random(seed).random(), np.random.RandomState(seed).rand())
    assert digests[0] == digests[1]


def test_a_closure_plays_in_workers_beside_another_of_the_same_name():
    def always(row):
        return lambda observation: min(row, observation["action_mask"].sum() - 1)

    result = houserule.playtest(GAME, bot=[always(0), always(9)], games=2, jobs=1)
    assert (result.panel.bots, result.games, result.failures) == (("<lambda>", "<lambda 2>"), 4, ())
    assert result._battle


def test_an_object_is_sent_as_it_stands_and_is_left_as_it_was(monkeypatch):
    monkeypatch.setitem(sys.modules, "zoo_agent", module := ModuleType("zoo_agent"))
    module.__file__ = "zoo_agent.py"
    exec("ROW = 1\nclass Agent:\n    def __call__(self, observation): return ROW", vars(module))
    [parcel] = pack([agent := module.Agent()])[1]
    module.ROW = 2
    assert (parcel.open()(None), agent(None)) == (1, 2)


def test_a_class_is_made_anew_for_each_seat(capsys):
    Path("mine.py").write_text(
        "class Last:\n"
        "    def __init__(self): print('made')\n"
        "    def __call__(self, observation, info): return len(info['kinds']) - 1\n"
    )
    houserule.play(GAME, bots="mine.py:Last")
    assert capsys.readouterr().err.split() == ["made", "made"]


def test_two_policies_each_import_their_own_neighbour():
    for row, folder in enumerate([Path("old"), Path("new")]):
        folder.mkdir()
        (folder / "net.py").write_text(f"ROW = {row}")
        (folder / "mine.py").write_text("import net\ndef policy(observation): return net.ROW")
    assert [parcel.open()(None) for parcel in pack(["old/mine.py", "new/mine.py"])[1]] == [0, 1]


def test_a_stored_game_runs_its_policy_only_if_that_is_named():
    duel()
    Path("mine.py").write_text(WEIGHED + "Path('ran').touch()\n")
    with pytest.raises(HouseruleError, match=r"policy mine\.py .* --trust"):
        houserule.replay("games.sqlite", game=1, trust=GAME)
    # As the page asks, which trusts patches and never policies.
    with closing(open_store("games.sqlite")) as store, pytest.raises(HouseruleError, match="runs no code"):
        replay_stored(store, 1, [GAME, "mine.py"])
    assert not Path("ran").exists()
    assert houserule.replay("games.sqlite", game=1, trust=[GAME, "mine.py"]).as_stored


def test_a_saved_game_replays_without_its_policy():
    played = houserule.play("firefight", bots=["mine.py", "random"], save="game.json")
    Path("mine.py").unlink()
    assert houserule.replay("game.json").digest == played.digest


def test_a_claim_cannot_name_a_policy():
    Path("mine.py").write_text("open('ran', 'w').close()")
    Path("patch.toml").write_text(
        'base = "firefight"\n[[claim]]\nid = "c"\ntext = "It is even."\nmetric = "first_player_score"\n'
        'direction = "above 50%"\nbots = ["mine.py"]\n'
    )
    with pytest.raises(HouseruleError, match="is Python"):
        houserule.playtest("patch.toml", games=2, jobs=1)
    assert not Path("ran").exists()


def test_a_machine_of_a_cluster_with_other_weights_refuses():
    class Desk:
        take_up = Steward

    programme = draw_up(Terms((ArmPlan("firefight"),), policies=pack(["mine.py"])[1]))
    plan = programme.steward.plan

    def answer(run):
        plan.policies["mine.py"] = plan.policies["mine.py"]._replace(run=run)
        return _take_up(Desk, pickle.dumps(Briefing(plan, rule_keys(programme.steward))))

    assert answer("here") == ""
    Path("weights.txt").write_text("0")
    assert "not as they were" in answer("there")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ndef policy(o):\n    x = 1\n    return x / 0", r"raised ZeroDivisionError.*mine\.py, line 4"),
        ("import json\ndef policy(o):\n    return json.loads('')", r"raised JSONDecodeError.*mine\.py, line 3"),
        ("def policy(o):\n    raise SystemExit", r"raised SystemExit.*mine\.py, line 2"),
        ("\ndef policy(o):\n    return 31", r"answered 31 to .* the mask allows .*mine\.py, line 2"),
        ("def policy(o):\n    pass", r"answered None .*mine\.py, line 1"),
        ("def policy():\n    pass", r"raised TypeError.*mine\.py, line 1"),
        ("class policy:\n    def __call__(self, o): return 0.0", r"answered 0\.0 .*mine\.py, line 2"),
        ("def polcy(o): return 0", "Did you mean 'polcy'"),
        ("", r"A policy begins `def policy\(observation\):`"),
        ("def policy(o) return 0", r"mine\.py: line 1"),
        ("x = 1\nopen('lost.npy')", r"mine\.py: line 2: FileNotFoundError"),
        ("def policy(o): return 0\npolicy.files = ['lost.npy']", r"lost\.npy, which cannot be read"),
        ("def policy(o): return 0\npolicy.files = 'weights.txt'", "should read like"),
    ],
)
def test_a_faulty_policy_is_told_by_its_line(text, cause):
    Path("mine.py").write_text(text)
    with pytest.raises(HouseruleError, match=cause):
        houserule.play(GAME, bots="mine.py")


def test_what_is_no_policy_is_refused():
    lock = threading.Lock()
    for bot, cause in (("lost.py", "no such file"), (3, "a bot is a name"), (lambda _: lock, "cannot be sent")):
        with pytest.raises(HouseruleError, match=cause):
            houserule.play(GAME, bots=bot)


@pytest.mark.slow
def test_the_command_line_needs_no_extra_and_reports_a_workers_fault(monkeypatch):
    Path("hidden").mkdir()
    for package in ("pettingzoo", "gymnasium"):
        Path("hidden", f"{package}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(Path("hidden").resolve()), prepend=os.pathsep)
    Path("mine.py").write_text(WEIGHED + "print('loaded')\ndef broken(observation):\n    return [][0]\n")
    words = ["duel", GAME, "mine.py", "mine.py:broken", "--games", "2", "--jobs", "1", "--json"]
    ran = subprocess.run([sys.executable, "-m", "houserule", *words], capture_output=True, text=True, timeout=600)
    assert json.loads(ran.stdout)["failed"] == 2
    assert "mine.py, line 9" in ran.stdout


@pytest.mark.slow
def test_the_example_learns_weights_that_it_then_plays_by():
    shutil.copy(EXAMPLES / "policies" / "learner.py", "learner.py")
    example = runpy.run_path("learner.py")
    before = houserule.play("firefight", bots=["learner.py", "random"]).digest
    np.save("learner.npy", example["learn"](rounds=1, tries=4, games=1))
    assert houserule.play("firefight", bots=["learner.py", "random"]).digest != before
