"""The PettingZoo environment."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import houserule
from houserule import HouseruleError, zoo
from houserule.patches import rule_set_names
from houserule.policies.layout import SIZE, signs

EXAMPLES = Path(__file__).parents[2] / "examples"
# PettingZoo warns of every masked observation but those of its own games, which it lists by name.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")


def column(parts, part, name):
    return getattr(parts, part)[..., zoo.COLUMNS[part].index(name)]


def play_out(env, choose):
    """What each agent earned, and its last info."""
    earned, infos = dict.fromkeys(env.agents, 0.0), {}
    for agent in env.agent_iter():
        observation, reward, is_over, _, infos[agent] = env.last()
        earned[agent] += reward
        env.step(None if is_over else choose(observation))
    return earned, infos


def last_row(observation):
    return observation["action_mask"].sum() - 1


@pytest.mark.parametrize("rules", [*rule_set_names(), "rivets.py", "low-ammo.toml"])
def test_pettingzoos_own_checks(rules, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    env = zoo.env(rules, prospects=False)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=20)
    seed_test(iter([env, zoo.env(rules, prospects=False)]).__next__, num_cycles=10)


@pytest.mark.slow
@pytest.mark.parametrize("rules", rule_set_names())
def test_pettingzoos_own_checks_at_their_usual_length(rules):
    env = zoo.env(rules)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env)
    seed_test(iter([env, zoo.env(rules)]).__next__)


@pytest.mark.parametrize("opponent", [None, "random"])
def test_pettingzoos_own_checks_to_the_end_of_a_game(opponent):
    env = zoo.env(str(EXAMPLES / "rivets.py"), opponent=opponent, attrition=1)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=10_000)


def test_rewards_are_zero_sum_and_add_up_to_the_result_and_the_losses():
    env = zoo.env("firefight", attrition=0.5, prospects=False)
    env.reset(seed=3)

    def choose(observation):
        assert sum(env.rewards.values()) == 0
        return np.argmax(column(zoo.split(observation), "options", "attacks")) or last_row(observation)

    earned, infos = play_out(env, choose)
    end = zoo.split(env.observe("player_0"))
    lead = column(end, "game", "left") - column(end, "game", "enemy_left")
    assert lead != 0
    assert earned["player_0"] == pytest.approx(2 * infos["player_0"]["score"] - 1 + 0.5 * lead, abs=1e-5)
    assert earned["player_1"] == pytest.approx(-earned["player_0"])


def test_a_policy_sees_and_plays_the_same_as_a_bot(tmp_path):
    (tmp_path / "spy.py").write_text(
        "from hashlib import sha256\n"
        "def policy(observation, info):\n"
        "    seen = sha256(observation['observation'].tobytes() + repr(info).encode()).digest()\n"
        "    return seen[0] % int(observation['action_mask'].sum())\n"
    )
    exec((tmp_path / "spy.py").read_text(), spy := {})
    armies = ["colonists", "brutes"]
    env = zoo.env("firefight", armies=armies, opponent="standard", seat=1, seed=5)
    env.reset()
    play_out(env, lambda observation: spy["policy"](observation, env.infos["learner_0"]))
    game = env.unwrapped._game
    terms = {"table": game.setup.table["name"], "mission": game.setup.mission, "seed": 5}
    played = houserule.play("firefight", armies=armies, bots=["standard", tmp_path / "spy.py"], **terms)
    assert played.digest == game.digest
    assert env.render().endswith("\n".join(line.indent + line.text for line in played.lines))


@pytest.mark.slow(but="biomorph")
@pytest.mark.parametrize("rules", ["biomorph", "sametime", "hive", "firefight", "forgotten"])
def test_observing_changes_nothing_and_shows_nothing_of_the_dice_to_come(rules):
    env = zoo.env(rules, opponent="naive", bookkeeping=False)
    env.reset(seed=1)
    game, observer = env.unwrapped._game, type(env.unwrapped._observer)
    for _ in range(30):
        seen = env.last()[0]
        env.step(np.argmax(column(zoo.split(seen), "options", "progress")[seen["action_mask"] == 1]))
    unobserved = type(game)(game.rules, game.setup).begin()
    for answer in game.inputs:
        unobserved.answer(answer)
    assert (unobserved.digest, unobserved.state.save()) == (game.digest, game.state.save())
    unobserved.reseed(99)
    seen = observer(unobserved, True).observe(game.decision.owner, env.unwrapped._menu)
    assert np.array_equal(seen["observation"], env.last()[0]["observation"])


def test_each_player_sees_its_own_side_first_and_only_its_own_decision():
    env = zoo.env("firefight", armies=["colonists", "brutes"])
    env.reset()
    waiting = next(agent for agent in env.agents if agent != env.agent_selection)
    idle = env.observe(waiting)
    assert not idle["action_mask"].any() and not zoo.split(idle).options.any() and not zoo.split(idle).decision.any()
    assert env.infos[waiting] == {}
    for agent, army in (("player_0", "colonists"), ("player_1", "brutes")):
        listed = [unit.models for unit in houserule.army(army, rules="firefight").units]
        models = column(zoo.split(env.observe(agent)), "units", "models")[0]
        assert 10 * models == pytest.approx(listed + [0] * (24 - len(listed)))


@pytest.mark.parametrize("prospects", [True, False])
def test_prospects_are_optional(prospects):
    env = zoo.env("firefight", prospects=prospects)
    env.reset()
    assert column(zoo.split(env.last()[0]), "options", "has_prospect").any() == prospects


def test_a_batch_splits_as_its_observations_do():
    batch = np.arange(2 * SIZE, dtype=np.float32).reshape(2, SIZE)
    assert all(np.array_equal(both[1], one) for both, one in zip(zoo.split(batch), zoo.split(batch[1]), strict=True))


def test_the_layout_is_fixed():
    env = zoo.env("forgotten")
    env.reset()
    assert [part.shape for part in zoo.split(env.last()[0])] == [(20,), (35,), (2, 24, 25), (8, 5), (32, 49)]
    # From SHA-256's published ba7816bf8f01cfea414140de.
    assert signs("abc") == (-1, -1, -1, 1, 1, 1, 1, -1, 1, 1, -1, -1)


def test_resets_go_through_armies_and_seats_and_repeat_from_a_seed():
    env = zoo.env("firefight", opponent="random", seed=7)

    def series(seed):
        seen = []
        for given in (seed, *[None] * 11):
            env.reset(seed=given)
            seen.append((env.render().splitlines()[0], float(column(zoo.split(env.last()[0]), "game", "seat"))))
        return seen

    first = series(None)
    assert first == series(7)
    assert len({heading for heading, _ in first}) == 12
    assert {seat for _, seat in first} == {0, 1}


def test_the_human_mode_prints_each_line_once(capsys):
    env = zoo.env("firefight", render_mode="human", prospects=False)
    env.reset()
    for _ in range(60):
        env.step(0)
    env.unwrapped.render_mode = "ansi"
    assert capsys.readouterr().out.splitlines()[1:] == env.render().splitlines()[1:] != []


@pytest.mark.parametrize("action", [-1, 32, 1.0, None, True, "0"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    env = zoo.env("firefight", prospects=False)
    env.reset()
    before = env.last()[0]["observation"]
    with pytest.raises(HouseruleError, match="the mask allows"):
        env.step(action)
    assert np.array_equal(before, env.last()[0]["observation"])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"opponent": "standrd"}, "Did you mean 'standard'"),
        ({"opponent": ""}, "unknown bot"),
        ({"seat": 1}, "needs an opponent"),
        ({"seed": -1}, "whole number"),
        ({"render_mode": "rgb_array"}, "Choose from: ansi, human"),
        ({"without_rules": "no-such-rule"}, "no-such-rule"),
        ({"attrition": float("nan")}, "must be a number"),
    ],
)
def test_bad_terms_are_refused_at_once(given, cause):
    with pytest.raises(HouseruleError, match=cause):
        zoo.env("firefight", **given)


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils", None)
    with pytest.raises(HouseruleError, match=r"pip install .*\[pettingzoo\]"):
        zoo.env("fifth")


def test_the_manuals_loop_and_its_policy_play(tmp_path, capsys):
    manual = (EXAMPLES.parent / "docs" / "pettingzoo.md").read_text(encoding="utf-8")
    loop, policy = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(loop.replace('"firefight"', repr(str(EXAMPLES / "rivets.py"))), {})
    assert re.search("wins|draw", capsys.readouterr().out.splitlines()[-1])
    (tmp_path / "greedy.py").write_text(policy)
    assert houserule.play(EXAMPLES / "rivets.py", bots=tmp_path / "greedy.py").is_over
