import json
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

import houserule
from houserule.cli import main
from houserule.lab.balance.tariffs import tariff_for, usual_tariff
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up

FEW = {"games": 4, "jobs": 1, "check_games": 0}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")


def army(name, bands, banner=""):
    """Bands of six that differ only in name and in the cost of a model. The first has the banner."""
    entries = [f'[[bands]]\nname = "{band}"\nmodels = 6\ncost = {cost}\nguard = 7\n' for band, cost in bands.items()]
    Path(f"{name}.toml").write_text(f'name = "{name}"\n{entries[0]}banner = "{banner}"\n{"".join(entries[1:])}')
    return f"{name}.toml"


def planted(banner=""):
    reds = army("Reds", {"Bargains": 5, "Spears": 10, "Axes": 10}, banner)
    return [reds, army("Blues", {"Pikes": 10, "Maces": 10, "Flails": 10})]


def run(line, monkeypatch, capfd, status=0):
    monkeypatch.setattr(sys, "argv", shlex.split(line))
    with pytest.raises(SystemExit) as end:
        main()
    printed = capfd.readouterr()
    assert end.value.code == status, printed.err
    return printed.out + printed.err * bool(status)


@pytest.mark.slow
def test_a_unit_at_half_its_fair_price_is_priced_back_and_the_patch_plays():
    result = houserule.balance("tiny", armies=planted(), games=4, price_games=400, check_games=160, jobs=1, out="out")
    bargains, *others = result.pricing.prices
    assert (bargains.points, bargains.advice) == (30, "raise")
    assert bargains.suggested == pytest.approx(60, rel=0.15)
    # Six bands that are alike share the armies' 330 points.
    assert [each.worth.value for each in (bargains, *others)] == pytest.approx([55] * 6, rel=0.05)
    check = result.pricing.check
    assert check.outcome == "nearer"
    assert check.score.base.low > 0.5 and check.score.rules.low < 0.5 < check.score.rules.high
    fielded = houserule.army("Reds.toml", rules=f"tiny+{result.pricing.file}")
    assert [unit.points for unit in fielded.units] == [each.suggested for each in result.pricing.prices[:3]]


def test_fair_prices_are_left_alone_and_units_that_are_alike_share_one():
    armies = [army("Reds", {"Spears": 10, "Axes": 10}), army("Blues", {"Pikes": 10, "Maces": 10, "Rats": 0})]
    pricing = houserule.balance("tiny", armies=armies[:1] * 2, price_games=40, **FEW).pricing
    assert [each.advice for each in pricing.prices] == ["fair", "fair"]
    assert (pricing.patch, pricing.check) == (None, None)
    prices = houserule.balance("tiny", armies=armies, price_games=8, **FEW).pricing.prices
    assert [each.advice for each in prices] == ["unknown"] * 4 + ["free"]
    assert prices[0].worth == prices[1].worth


@pytest.mark.slow
def test_one_army_is_priced_against_the_shipped_ones():
    # The Monks' Novices have the same guard, and cost 5 each.
    Path("dear.toml").write_text('name = "Dear"\nbands = [{ name = "Abbots", models = 3, cost = 10, guard = 7 }]')
    pricing = houserule.balance("tiny", armies=["dear.toml"], price_games=600, **FEW).pricing
    assert set(pricing.yardsticks) == {"Knights", "Rabble", "Monks"}
    assert [(each.unit, each.advice) for each in pricing.prices] == [("Abbots", "lower")]


def test_the_matrix_finds_a_planted_change_and_only_that():
    Path("feeble.toml").write_text('base = "tiny"\n[[change]]\nunit = "Pikes"\npoints = "x20"')
    armies = [army(name, {band: 10, "Axes": 10}) for name, band in (("A", "Spears"), ("B", "Maces"), ("C", "Pikes"))]
    result = houserule.balance("feeble.toml", armies=armies, games=240, prices=False, jobs=1)
    matrix = result.matrix
    assert [(each.army, each.opponent, each.score.changed, each.uneven) for each in matrix.matchups] == [
        ("A", "B", False, False),
        ("A", "C", True, True),
        ("B", "C", True, True),
    ]
    assert matrix.cell("C", "A").score.rules.value == pytest.approx(1 - matrix.cell("A", "C").score.rules.value)
    assert matrix.cell("C", None).score.difference.high < 0
    assert "No other change from tiny was found" in " ".join(result.matrix_sentences)
    assert result.pricing is None


@pytest.mark.parametrize(("other", "axes"), [("Blues", 9), ("Dark Reds", 9), ("Red", 18)])
def test_a_patch_tells_apart_names_that_hold_each_other_and_leaves_out_those_that_it_cannot(other, axes):
    armies = army("Reds", {"Mob": 1, "Big Mob": 2, "Axes": 3}), army(other, {"Axes": 4, "Old Big Mob": 5})
    programme = draw_up(Terms((ArmPlan("tiny"),), armies))
    tariff = tariff_for(programme, usual_tariff(programme), {(0, 0): 7.0, (0, 2): 9.0, (1, 1): 11.0}, Path())
    assert list(tariff.prices.values()) == [7, 12, axes, 24, 11]


def test_a_patch_names_an_army_only_where_it_must():
    programme = draw_up(Terms((ArmPlan("tiny"),), (army("Reds", {"Mob": 1, "Axes": 3}), army("Blues", {"Axes": 4}))))
    tariff = tariff_for(programme, usual_tariff(programme), {(0, 0): 7.0, (0, 1): 9.0, (1, 0): 11.0}, Path())
    changes = [(each.get("army"), each["unit"], each["points"]) for each in tomllib.loads(tariff.patch.text)["change"]]
    assert changes == [(None, "Mob", 7), ("Reds", "Axes", 9), ("Blues", "Axes", 11)]


@pytest.mark.slow
def test_the_command_flags_what_is_not_modelled_keeps_names_as_text_and_repeats(monkeypatch, capfd):
    reds, blues = planted("<b>[red]Flag")
    line = f"houserule balance tiny-keen --army {reds} --army {blues} --minutes 0.02 --jobs 1 --json"
    found = json.loads(run(line, monkeypatch, capfd))
    assert [price["unmodelled"] for price in found["prices"][:2]] == [["<b>[red]Flag"], []]
    assert "Not modelled: &lt;b&gt;[red]Flag" in Path(found["report"]).read_text(encoding="utf-8")
    again = json.loads(run(f"{found['command']} --jobs 1 --json", monkeypatch, capfd))
    assert [again[key] for key in ("matrix", "prices", "check")] == [
        found[key] for key in ("matrix", "prices", "check")
    ]
    assert "Bargains *" in run(f"{found['command']} --jobs 1", monkeypatch, capfd)


def test_a_game_between_drawn_lists_that_fails_can_be_played_again(monkeypatch, capfd):
    Path("broken.py").write_text(BROKEN)
    result = houserule.balance("broken.py", armies=planted(), price_games=12, out="out", **FEW)
    assert ({failure.seed for failure in result.failures}, result.pricing.games) == ({500_002}, 8)
    assert "a planted fault" in run(result.failures[0].command, monkeypatch, capfd, status=2)


BROKEN = """
from houserule.kit import Rule, rule

@rule("fault")
class Fault(Rule):
    "Crashes in one seed."

    def strike_roll(self, game, target, usual):
        if game.setup.seed == 500_002:
            raise ZeroDivisionError("a planted fault")
        return usual

BASE = "tiny"
"""


def test_ctrl_c_while_pricing_reports_what_there_is():
    def stop(done, _):
        if done > 60:
            raise KeyboardInterrupt

    result = houserule.balance("tiny", armies=planted(), progress=stop, **FEW)
    assert result.interrupted and 40 <= result.pricing.games <= 60
    assert "interrupted" in [caution.kind for caution in result.cautions]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"price_games": 0}, "must be from 1"),
        ({"check_games": -1}, "must be from 0"),
        ({"prices": False, "price_games": 9}, "either this"),
        ({"armies": ["Free.toml", "monks"]}, "costs no points.*--no-prices"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, cause):
    army("Free", {"Rats": 0})
    with pytest.raises(houserule.HouseruleError, match=cause):
        houserule.balance("tiny", **options)
