import shlex

import pytest

import houserule
from houserule.engine import speed

PEASANTS = """
name = "Knights"
notices = ["This list is from an older edition."]
bands = [
    { name = "Serfs", models = 6, cost = 5, guard = 2, banner = "Pitchfork charge", qualities = ["keen"] },
    { name = "Reeve", models = 1, cost = 10, guard = 2 },
]
"""


@pytest.fixture(scope="module")
def keen():
    return houserule.playtest("tiny-field-keen", games=301, seed=3)


def measured(result):
    """Nobody goes first in `tiny`, so it has no opening turn."""
    metrics = dict(result.metrics)
    assert metrics.pop("first_turn_damage").rules is None
    return metrics.values()


def texts(playtest, kind):
    return " ".join(caution.text for caution in playtest.cautions if caution.kind == kind)


def test_both_arms_play_the_games_asked_for(keen):
    assert (keen.rules.name, keen.base.name) == ("tiny-field-keen", "tiny-field")
    assert (keen.games, keen.rules.games, keen.base.games) == (602, 301, 301)
    assert sum(games for _, games in keen.rules.margins) == 301
    assert keen.command == "houserule playtest tiny-field-keen --games 301 --seed 3"


def test_deadlier_strikes_are_found_and_told(keen):
    losses = keen.metrics["points_lost"]
    assert losses.changed
    assert losses.difference.low > 0
    assert losses.difference.value == pytest.approx(losses.rules.value - losses.base.value)
    [finding] = [finding for finding in keen.findings if finding.metric == "points_lost"]
    assert f"rose from {losses.base.value:.1%} to {losses.rules.value:.1%}" in finding.text


def test_a_patchs_own_metric_and_option_are_absent_from_its_base(keen):
    frenzies = keen.metrics["frenzies"]
    assert (frenzies.base, frenzies.difference, frenzies.changed) == (None, None, False)
    [option] = [option for option in keen.rules.options if option.kind == "frenzy"]
    assert option.taken == pytest.approx(frenzies.rules.value * 301)
    assert option.share.value == pytest.approx(option.taken / option.offered)
    assert [option.kind for option in keen.base.options] == ["rest", "strike"]


def test_the_breakdowns_add_up(keen):
    by_turn = sum(turn.first.rules.value + turn.second.rules.value for turn in keen.losses_by_turn)
    assert by_turn / 2 == pytest.approx(keen.metrics["points_lost"].rules.value)
    assert [row.label for row in (*keen.by_mission, *keen.by_table)] == ["heads", "plunder", "meadow", "moor"]


def test_rules_under_test_are_counted_and_dormant_ones_cautioned(keen):
    tested = {rule.id: rule for rule in keen.rules.rules if rule.under_test}
    assert list(tested) == ["keen-edge", "frenzy", "no-last-stand", "dark-omens"]
    assert tested["keen-edge"].games == 301
    assert 0 < tested["no-last-stand"].games < 301
    assert [caution.kind for caution in keen.cautions if caution.kind != "slow"] == ["dormant"]
    assert "dark-omens (needs omens" in texts(keen, "dormant")


def test_the_typical_battle_is_the_game_that_its_command_plays(keen):
    battle = keen._battle
    words = shlex.split(battle.command)
    given = dict(zip(words[3::2], words[4::2], strict=True))
    game = houserule.play(
        words[2], armies=words[4:7:2], table=given["--table"], mission=given["--mission"], seed=int(given["--seed"])
    )
    assert [each.title for each in battle.moments] == [
        "After deployment",
        *(f"After turn {turn + 1}" for turn in range(game.turns)),
    ]
    one, two = battle.names.sides
    standings = [f"{m.title}: {one} {m.scores[0]}, {two} {m.scores[1]}" for m in battle.moments[1:]]
    assert standings == [line.text for line in game.lines if line.text.startswith("After turn")]
    assert battle.winner == game.winner
    assert len(battle.moments[0].scene.tokens) == sum(side.models for side in game.armies)
    assert len(battle.moments[-1].scene.tokens) < len(battle.moments[0].scene.tokens)


def test_the_same_rules_in_both_arms_find_nothing_and_say_what_could_be_missed():
    result = houserule.playtest("tiny", against="tiny", games=40)
    assert result.changed == []
    assert result.rules.name != result.base.name
    assert all(m.difference.low < m.difference.value == 0 < m.difference.high for m in measured(result))
    assert all("could have been missed" in finding.text for finding in result.findings)
    bound = 100 * result.metrics["first_player_score"].difference.high
    assert f"up to {bound:.1f} percentage points" in result.findings[0].text


def test_switches_touch_only_the_rules_arm():
    result = houserule.playtest("tiny", against="tiny", settings={"rounds.most": 1}, games=60)
    turns = result.metrics["turns"]
    assert (turns.rules.value, turns.changed) == (1, True)
    assert turns.base.value > 3
    assert [rule.id for rule in result.rules.rules if rule.under_test] == ["rounds"]
    assert "rounds.most=1 --against tiny" in result.command


def test_a_whole_game_is_playtested_alone():
    result = houserule.playtest("tiny", games=20)
    assert (result.base, result.games, result.by_table, result.by_mission) == (None, 20, (), ())
    assert all(m.rules and m.base is m.difference is None for m in measured(result))
    assert {finding.kind for finding in result.findings} == {"fact"}
    assert result._battle.moments[0].title == "At the start"


def test_a_users_weak_army_loses_from_both_seats_and_is_cautioned(tmp_path):
    path = tmp_path / "my list.toml"
    path.write_text(PEASANTS)
    result = houserule.playtest("tiny-keen", armies=[path, "knights"], without_rules="frenzy", games=40)
    weak, strong = result.armies
    assert (weak.name, strong.name) == ("Knights", "Knights (2)")
    assert result.metrics["first_army_score"].base.value == weak.score.base.value < 0.2
    assert weak.score.base.value + strong.score.base.value == pytest.approx(1)
    lost = sum(unit.points * (1 - unit.survived.base.value) for unit in weak.units)
    assert sum(unit.dealt.base.value for unit in strong.units) == pytest.approx(lost)
    assert "(Knights: 40; Knights (2): 100)" in texts(result, "points")
    assert "75% of its points: Pitchfork charge" in texts(result, "unmodelled")
    assert "older edition" in texts(result, "notice")
    assert str(path) in shlex.split(result.command)


def test_armies_swap_roles_and_the_attacker_has_a_score_only_where_there_is_one(tmp_path):
    """The peasants lose every game, as attackers in half of them."""
    path = tmp_path / "peasants.toml"
    path.write_text(PEASANTS)
    result = houserule.playtest("tiny-field", armies=[path, "knights"], missions="plunder", games=40, out=tmp_path)
    assert result.metrics["first_army_score"].rules.value == 0
    assert result.to_json()["metrics"]["attacker_score"]["rules"]["value"] == 0.5
    assert "no clear advantage in attacking or defending" in result.report.read_text(encoding="utf-8")
    assert "attacker_score" not in houserule.playtest("tiny-field", missions="heads", games=4, jobs=1).metrics


def test_when_an_army_meets_only_itself_the_first_army_is_seat_0():
    metrics = houserule.playtest("tiny", armies=["monks", "monks"], games=21).metrics
    assert metrics["first_army_score"].rules == metrics["first_player_score"].rules
    assert metrics["score:Monks"].rules is None


def test_rules_that_never_fire_and_a_slow_build_are_cautioned(monkeypatch):
    monkeypatch.setattr(speed, "is_compiled", lambda: False)
    result = houserule.playtest("tiny-keen", settings=["keen-edge.bonus=0", "rounds.most=1"], games=1)
    assert "keen-edge, no-last-stand" in texts(result, "never-fired")
    assert "not compiled" in texts(result, "slow")
    assert "With 1 game " in texts(result, "few-games")
