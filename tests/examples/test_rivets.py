from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import houserule
from houserule.bots import new_bot
from houserule.club.questions import question_of
from houserule.engine.game import Game
from houserule.engine.guide import guide_to
from houserule.engine.ruleset import Setup
from houserule.engine.specs import Spec
from houserule.odds.attacks import attack_odds
from houserule.patches import find_rules, read_switches

RIVETS = str(Path(__file__).parents[2] / "examples" / "rivets.py")


def odds(attacker, target, rules=RIVETS):
    return attack_odds(find_rules(rules), Spec(attacker), Spec(target))


@pytest.mark.parametrize(("moved", "hits"), [("moved", Fraction(6, 10)), ("", Fraction(7, 10))])
def test_the_odds_follow_from_the_attack(moved, hits):
    result = odds(f"models=2 zaps=2 aim=5+ {moved}", "models=6 plate=8")
    each = hits * Fraction(7, 10)
    assert result.slain == {dead: comb(4, dead) * each**dead * (1 - each) ** (4 - dead) for dead in range(5)}
    assert result.lost["failed zap rolls"] == 4 * (1 - hits)
    assert result.lost["stopped by clang rolls"] == 4 * hits * Fraction(3, 10)


def test_wounds_finish_one_model_first_and_the_excess_is_wasted():
    result = odds("models=3 aim=6 moved", "models=1 W=2 plate=11")
    assert result.slain == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert result.outcomes["destroyed"] == Fraction(1, 2)
    assert result.lost["wasted as excess damage"] == Fraction(1, 8)


def test_nothing_is_zapped_beyond_reach():
    assert odds('reach=12 range=13"', "models=1").slain == {0: 1}


def test_a_misspelt_stat_gets_the_nearest_of_the_games_own():
    with pytest.raises(houserule.HouseruleError, match="Did you mean 'plate'"):
        odds("", "plates=4")


def test_the_standard_bot_beats_the_random_one():
    assert houserule.duel(RIVETS, "standard", "random", games=30, jobs=1).score.low > 0.7


@pytest.mark.slow
def test_it_gets_a_report_with_a_battle_in_which_every_rule_fires(tmp_path):
    result = houserule.playtest(RIVETS, games=8, jobs=1, out=tmp_path)
    assert not result.failures
    assert not [rule.id for rule in result.rules.rules if rule.never_fired]
    assert len(result._battle.moments[0].scene.tokens) == 10 + 15
    assert "Bolt Hounds" in result.report.read_text(encoding="utf-8")


@pytest.mark.parametrize(("worth", "choice"), [(0, "hold"), (100, "advance")])
def test_a_gun_with_its_target_in_reach_stands_still_unless_the_heap_is_worth_more(worth, choice):
    rules = find_rules(RIVETS, read_switches((), (), {"scrap-heap.worth": worth, "turns.rounds": 1}))
    army = rules.system.load_army({"unit": [{"name": "Gun", "models": 5, "points": 50, "reach": 30}]})
    game = Game(rules, Setup((army, army)))
    game.state.units[0].at, game.state.units[1].at = 8, 28
    decision = game.begin().decision
    assert decision.options[new_bot("standard", 0, 0).decide(decision)].kind == choice


def test_it_takes_army_files_with_its_own_stats(tmp_path):
    file = tmp_path / "mine.toml"
    houserule.army_template(file, rules=RIVETS)
    file.write_text(file.read_text().replace("aim = 5", "Aim = 3+"))
    assert "aim 3" in houserule.army(file, rules=RIVETS).units[0].profile[0]
    assert houserule.play(RIVETS, armies=[file, "scuttlers"]).is_over
    file.write_text(file.read_text().replace("zaps", "zips"))
    with pytest.raises(houserule.HouseruleError, match=r"Welders.*Did you mean 'zaps'"):
        houserule.army(file, rules=RIVETS)


def test_a_patch_can_stand_on_it(tmp_path):
    (patch := tmp_path / "overload.py").write_text(
        f"from houserule.kit import Rule, rule\nBASE = {RIVETS!r}\n@rule('overload')\nclass Overload(Rule):\n"
        "    def wounds_dealt(self, game, strike, usual):\n        return 2 * usual\n"
    )
    assert odds("models=1 moved", "plate=11", str(patch)).slain == {0: Fraction(1, 2), 2: Fraction(1, 2)}


def test_a_toml_patch_can_speak_of_its_stats_and_rolls(tmp_path):
    (patch := tmp_path / "sights.toml").write_text(
        f"base = '{RIVETS}'\n[[change]]\nunit = 'Attacker'\nzaps = '+1'\n"
        "[[rule]]\nid = 'close'\nif = ['range <= 6', 'target plate > 10']\ndo = '+3 to zap rolls'\n"
    )
    near, far = (odds(f"models=1 moved range={inches}", "plate=11", f"{RIVETS}+{patch}") for inches in (6, 7))
    assert (near.slain[2], far.slain[2]) == (Fraction(8, 10) ** 2, Fraction(5, 10) ** 2)


def test_odds_know_which_army_a_unit_is_from(tmp_path):
    (patch := tmp_path / "dud.toml").write_text(
        f"base = '{RIVETS}'\n[[change]]\narmy = 'tinkers'\nunit = 'all'\nzaps = 0"
    )
    assert houserule.attack_odds(RIVETS, "tinkers: Welders", "plate=11").slain[0] < 1
    assert houserule.attack_odds(f"{RIVETS}+{patch}", "tinkers: Welders", "plate=11").slain == {0: 1}
    assert houserule.attack_odds(f"{RIVETS}+{patch}", "models=1", "plate=11").slain[0] < 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def turn(", "def turns(", "abstract.*turn"),
        ("plate: int = 8", "plate: int = 8\n    range: int = 3", "no stat can be called 'range'"),
        ("plate: int = 8", "plate: str = 'tin'", "NamedTuple of numbers"),
        ("models=6", "models=0", "the army 'tinkers'.*Welders.*models"),
        ("return hits -", "hits -", "must return a whole number of wounds"),
        ("yield from ", "", "must do things with `yield from`"),
    ],
)
def test_a_slip_in_a_small_game_is_explained(old, new, message, tmp_path):
    (file := tmp_path / "game.py").write_text(Path(RIVETS).read_text().replace(old, new))
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.play(str(file))


def first_question(rules=RIVETS, at=18):
    """For the Welders, with the enemy so far along the lane."""
    rules = find_rules(rules)
    game = Game(rules, Setup(tuple(rules.system.read_army(name, ()) for name in ("tinkers", "scuttlers"))))
    game.state.first = 0
    for enemy in game.state.living(1):
        enemy.at = at + enemy.id - 3
    guide = guide_to(game.begin())
    return guide, question_of(guide, game.decision)


def test_each_move_says_whom_it_brings_within_reach_and_can_be_clicked():
    guide, question = first_question()
    labels = [option["label"] for option in question["options"]]
    assert labels == ["Stay here", 'Advance 6" (can attack Tin Rats)', 'Advance 3"']
    middles = [sum(x for x, _ in option["region"]) / 4 - guide.scene().tokens[0].x for option in question["options"]]
    assert middles == pytest.approx([0, 6, 3])


def test_a_game_may_give_the_page_words_of_its_own(tmp_path):
    own = """
from houserule.kit import Topic
from houserule.kit.small import SmallGuide

TOPICS = {"move": Topic("Clanking", "Where do the {unit} clank to?")}


class GUIDE(SmallGuide):
    def phase(self):
        return "Scrapping"
"""
    (file := tmp_path / "rivets.py").write_text(Path(RIVETS).read_text(encoding="utf-8") + own, encoding="utf-8")
    guide, question = first_question(str(file))
    assert (question["title"], question["words"]) == ("Clanking", "Where do the Welders clank to?")
    assert guide.phase() == "Scrapping"
