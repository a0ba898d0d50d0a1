"""SPECs as players type them."""

from fractions import Fraction
from importlib.resources import files

import pytest

from houserule.engine.errors import HouseruleError
from houserule.odds.attacks import NO_ATTACK
from houserule.patches import find_rules, read_army
from tests.odds.asking import ask, binomial, exact

VOLLEY = "shots=6 BS=3+ S=6 AP=-2 D=2 reduce-damage range=12"


@pytest.mark.parametrize(
    "typed",
    [
        'Shots = 6, bs=3, s=6, ap=2, d=2, Reduce Damage, range=12"',
        "\ufeffshots=6\tBS3+ S6 AP\u22122 D2 REDUCE-DAMAGE range=12\u201d\r\n",
        "range=12in reducedamage damage=2 AP\u20132 S=6\u00a0BS=3+ shots=6;",
    ],
)
def test_spellings_of_one_attack(typed):
    assert exact("ninth", typed, "models=5 W2 Sv3+") == exact("ninth", VOLLEY, "models=5 W=2 Sv=3+")


@pytest.mark.parametrize(
    ("rules", "line"),
    [("fifth", "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+"), ("ninth", 'M6" WS3+ BS3+ S4 T4 W1 A1 Ld8 Sv3+')],
)
def test_whole_stat_lines(rules, line):
    assert exact(rules, f"shots=9 {line}", line).slain == binomial(9, Fraction(1, 9))
    assert exact(rules, f"models=2 {line} melee", line).lost["missed"] == {"fifth": 1, "ninth": Fraction(2, 3)}[rules]


def test_the_longest_run_of_words_is_taken_first():
    assert exact("hive", "shots=1 large blast", "models=30").rolls["wound"].tries == Fraction(2, 3) * 14


@pytest.mark.parametrize(
    ("rules", "attacker", "target", "said"),
    [
        ("fifth", "shots=2 twin-linkd", "", "--attacker: unknown word 'twin-linkd'. Did you mean 'twin-linked'?"),
        ("biomorph", "shots=2 supressing", "", "Did you mean 'suppressing'?"),
        ("fifth", "shots=2 suppressing", "", "unknown word 'suppressing'"),
        ("ninth", "shot=2", "", "unknown stat 'shot'. Did you mean 'shots'?"),
        ("ninth", "", "invunerable=5+", "--target: unknown stat 'invunerable'. Did you mean 'invulnerable'?"),
        ("ninth", "", "cover=lihgt", "Did you mean 'light'?"),
        ("ninth", "", "invulnerable", "needs a value"),
        ("fifth", "rending=6", "", "takes no value"),
        ("fifth", "S=11", "", "S=11: expected a whole number from 0 to 10"),
        ("ninth", "shots=100000", "", "from 1 to 999"),
        ("ninth", "shots=2 D3", "", "could mean D=3 or D=D3"),
        ("ninth", "S=4 S=5", "", "given twice"),
        ("ninth", "", "Sv=3+ save=4+", "given twice"),
        ("ninth", "range=6; range=12", "", "range is given two values"),
        ("ninth", "range=6", "range=12", "range is given two values"),
        ("ninth", "S=", "", "should be a name, = and a value"),
        ("ninth", "S:4", "", "as in S=4"),
        ("ninth", "shots=7 models=2", "", "cannot share 7 equally"),
        ("ninth", "shots=2 hits=2", "", "give only one of"),
        ("ninth", "", "models=150; models=150", "at most 200 models"),
        ("ninth", "S=4;" * 13, "", "at most 12 parts"),
        ("ninth", "x" * 3000, "", "at most 2,000 letters"),
        ("fifth", "", "open-topped", "needs its armour"),
        ("fifth", "", "AV=12 T=4", "in place of T"),
        ("fifth", "elite: Secnd Wardens", "", "Did you mean 'Second Wardens'?"),
        ("fifth", "elit: Second Wardens", "", "Did you mean 'elite'?"),
        ("fifth", "elite: Second Wardens rnge=6", "", "unknown circumstance 'rnge'. Did you mean 'range'?"),
    ],
)
def test_bad_specs(rules, attacker, target, said):
    with pytest.raises(HouseruleError) as refused:
        ask(rules, attacker, target)
    assert said in str(refused.value)


def test_a_unit_of_a_users_own_file(tmp_path):
    path = tmp_path / "my army.toml"
    path.write_bytes(files("houserule.rules.fifth.lists").joinpath("shipped/elite.toml").read_bytes())
    odds = exact("fifth", f'"{path}": second wardens, range=18 moved', "T=3")
    assert odds == exact("fifth", "elite:Second Wardens moved range=18", "T=3")
    assert odds != exact("fifth", "elite: Second Wardens range=18", "T=3")


def test_a_character_may_be_with_a_squad():
    squad = read_army(find_rules("fifth"), "elite").units
    hero = next(unit for unit in squad if "independent-character" in unit.models[0].qualities)
    size = next(unit.model_count for unit in squad if unit.name == "Second Wardens")
    target = f"elite: Second Wardens with={hero.name.replace(' ', '-')}"
    assert max(exact("fifth", f"wounds={size + 1} S=10 AP=1", target).slain) == size + 1


def test_defaults_are_told():
    assumed = exact("ninth", "shots=3 S=5", "T=5 Sv=3+").assumed
    assert assumed[:3] == ("The attacker has BS=3+ AP=0 D=1.", "The target has W=1 models=10.", 'The range is 24".')


def test_a_word_of_another_rule_set_may_be_let_through():
    odds = exact("fifth", "shots=3 suppressing", "", other_words=["suppressing"])
    assert odds.slain == exact("fifth", "shots=3", "").slain
    assert "No rule of fifth knows suppressing." in odds.assumed


@pytest.mark.parametrize(
    ("rules", "attacker"),
    [("fifth", "heavy moved"), ("fifth", "AV=12 melee"), ("ninth", "reach=12 range=13"), ("hive", "barrage")],
)
def test_an_attack_that_cannot_be_made_says_so(rules, attacker):
    odds = exact(rules, attacker, "A=2" if rules == "fifth" else "")
    assert (odds.slain, odds.rolls, odds.assumed[0]) == ({0: 1}, {}, NO_ATTACK)
