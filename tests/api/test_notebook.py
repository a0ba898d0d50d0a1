"""Results in a notebook, and as data frames."""

import pickle
import sys
from html import escape
from pathlib import Path

import pytest

import houserule
from tests.api.samples import NAME
from tests.tiny_game import installed


def test_every_kind_of_result_is_tried(results):
    public = {name: getattr(houserule, name) for name in houserule.__all__}
    kinds = {name for name, each in public.items() if houserule.Result in getattr(each, "__mro__", ())[1:]}
    assert kinds == set(results)


def test_each_has_a_short_repr_a_frame_and_safe_html(results):
    for name, result in results.items():
        assert repr(result).startswith(f"<{name}: ")
        assert len(repr(result)) < 250
        assert len(frame := result.to_frame()) > 0, name
        assert frame.columns.is_unique
        assert "<img" not in result._repr_html_(), name


@pytest.mark.parametrize(
    "kind", ["Playtest", "Balance", "GameAccount", "Holdings", "ArmyAccount", "RuleList", "PatchNotes", "Matchups"]
)
def test_users_words_are_shown_as_text(results, kind):
    assert escape(NAME) in results[kind]._repr_html_()


def test_a_playtests_games_add_up_to_its_metrics(results):
    playtest = pickle.loads(pickle.dumps(results["Playtest"]))
    games, metrics = playtest.games_frame(), playtest.to_frame().set_index("metric")
    assert games.groupby(["arm", "rules"]).size().to_dict() == {("rules", "tiny-keen"): 20, ("base", "tiny"): 20}
    assert set(games.army_0) == {NAME, "Rabble"}
    for name in ("first_player_score", "dice_rolled", "turns"):
        means = games.groupby("arm")[name].mean()
        assert (metrics.rules[name], metrics.base[name]) == pytest.approx((means["rules"], means["base"]))
        assert metrics.rules_low[name] <= means["rules"] <= metrics.rules_high[name]


def test_a_stores_frame_has_the_games_of_the_playtest(results):
    columns = ["rules", "seed", "army_0", "result", "dice_rolled"]
    stored, played = (results[kind].games_frame()[columns].values.tolist() for kind in ("Holdings", "Playtest"))
    assert sorted(stored) == sorted(played)


def test_the_frames_have_every_bot():
    with installed():
        playtest = houserule.playtest("tiny", bot=["naive", "random"], games=4, jobs=1)
    assert playtest.games_frame().bot_0.value_counts().to_dict() == {"naive": 4, "random": 4}
    assert set(playtest.to_frame().bot) == {"naive", "random"}
    assert playtest.to_frame().base.isna().all()


def test_the_frame_of_an_attack_has_its_chances(results):
    """It hits on 4+, or on 3+ under the patch, and wounds on 4+ with no save."""
    slain = results["AttackAccount"].to_frame().query("what == 'slain' and number == 1")
    assert list(slain.chance) == pytest.approx([1 / 4, 1 / 3])


def test_the_prices_have_a_frame_of_their_own(results):
    prices = results["Balance"].prices_frame()
    assert list(prices.unit) == [price.unit for price in results["Balance"].pricing.prices] != []


def test_a_written_file_is_given_as_a_path(tmp_path):
    assert houserule.army_template(str(tmp_path / "mine.toml")).saved == Path(tmp_path, "mine.toml")


def test_without_pandas_only_frames_are_refused(results, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert "<table" in results["Playtest"]._repr_html_()
    with pytest.raises(houserule.HouseruleError, match="pip install pandas"):
        results["Playtest"].to_frame()
