from dataclasses import replace

import pytest

import houserule
from tests.lab.panels import claims

RULES = "tiny-field-keen"
MISER = "standard:spends=50"


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    return houserule.playtest(RULES, bot=["standard", MISER], games=300, jobs=1, out=tmp_path_factory.mktemp("out"))


@pytest.mark.slow
def test_nothing_is_claimed_when_nothing_changes():
    assert claims((0, 0, 0), 60, 100)["anything"] <= 0.05


@pytest.mark.slow
def test_a_change_that_only_some_runs_catch_is_not_blamed_on_the_player():
    found = claims((1, 1, 1), 100, 100)
    assert found["unsettled"] > 0.5
    assert found["apart"] <= 0.05


def test_a_change_that_one_bot_lacks_depends_on_the_player():
    found = claims((3, 3, 0), 100, 20)
    assert found["depends"] > 0.9
    assert found["holds"] <= 0.05


def test_changes_in_opposite_directions_do_not_hold():
    found = claims((3, 3, -1), 400, 3)
    assert (found["depends"], found["holds"]) == (1, 0)


@pytest.mark.slow
def test_each_bot_plays_the_playtest_that_it_would_alone(both):
    alone = houserule.playtest(RULES, bot=MISER, games=300, jobs=1)
    assert [replace(row, changed=False) for row in both.panel.metrics[1].values()] == [
        replace(row, changed=False) for row in alone.metrics.values()
    ]
    assert (both.games, alone.panel) == (1200, None)
    assert "bots" not in alone.to_json()


@pytest.mark.slow
def test_an_option_that_one_bot_shuns_depends_on_the_player(both):
    data = both.to_json()
    assert data["bots"][1]["metrics"]["frenzies"]["rules"]["value"] == 0
    assert data["across_bots"]["frenzies"]["verdict"] == "depends"
    # Keener blades kill more in any hands, and more still in those that frenzy.
    assert "points_lost" in data["findings"]
    assert "The size depends on the player" in data["across_bots"]["points_lost"]["text"]
    assert data["command"] == f"houserule playtest {RULES} --bot standard --bot {MISER} --games 300 --seed 0"


def test_the_report_has_every_verdict(both):
    page = both.report.read_text(encoding="utf-8").replace("&#39;", "'")
    assert all(verdict.text in page for verdict in both.panel.verdicts)
    assert page.index("Holds for every bot") < page.index("Depends on the player")


def test_bots_that_play_alike_never_differ():
    # Nothing in this game carries a risk.
    result = houserule.playtest(RULES, bot=["standard", "standard:risks=9"], games=100, jobs=1)
    assert not any(gap.differs or gap.gap.value for verdict in result.panel.verdicts for gap in verdict.gaps)
    assert {verdict.standing for verdict in result.panel.verdicts} == {"holds", "nothing"}


def test_with_no_base_the_figures_themselves_are_compared(tmp_path):
    result = houserule.playtest("tiny", bot=["standard", "random"], games=100, jobs=1, out=tmp_path)
    standings = {verdict.metric: verdict.standing for verdict in result.panel.verdicts}
    assert standings["dice_rolled"] == "depends"


def test_ctrl_c_leaves_every_bot_the_same_seeds():
    def progress(done, _):
        if done == 100:
            raise KeyboardInterrupt

    result = houserule.playtest(RULES, bot=["standard", "standard:risks=9"], jobs=1, progress=progress)
    assert result.interrupted
    assert result.panel.metrics[0] == result.panel.metrics[1]


def test_the_same_bot_twice_is_refused():
    with pytest.raises(houserule.HouseruleError, match="twice"):
        houserule.playtest(RULES, bot=["standard", "Standard"])


def test_a_file_of_weights_is_read_once(tmp_path):
    (file := tmp_path / "miser.toml").write_text("spends = 50")
    result = houserule.playtest(RULES, bot=file, games=40, jobs=1, progress=lambda *_: file.unlink(missing_ok=True))
    assert (result.failures, result.metrics["frenzies"].rules.value) == ((), 0)
    assert str(file) in result.command
    assert str(file) in result._battle.command
