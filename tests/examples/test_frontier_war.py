"""The example patch for Firefight, and what else a patch can do in that game."""

from pathlib import Path

import pytest

from houserule.bots import new_bot
from houserule.odds.calculator import Calculator
from houserule.rules.common import reach
from houserule.rules.firefight.appraisal import threat
from houserule.rules.firefight.orders import Orders
from houserule.rules.firefight.turns import scores
from tests.rules.firefight.platoons import Skirmish, squad, wood

FRONTIER_WAR = Path(__file__).parents[2] / "examples" / "frontier-war.toml"


def frontier(*sides, **terms):
    return Skirmish(*sides, rules=FRONTIER_WAR, **terms)


@pytest.fixture
def patch(tmp_path):
    def write(*rules, heading=""):
        body = "".join(f'[[rule]]\nid = "rule-{at}"\n{rule}\n' for at, rule in enumerate(rules))
        (tmp_path / "mine.toml").write_text(f'name = "Mine"\nbase = "firefight"\n{heading}\n{body}')
        return tmp_path / "mine.toml"

    return write


def order(field, kind):
    decision = next(Orders(field.game, field.ours, kind).give())
    return decision.options[new_bot("standard", 0, 0).decide(decision)].kind


def test_a_heavy_machine_gun_fires_once_on_the_move():
    field = frontier(squad(2, "Heavy machine gun"), gap=15)
    field.have_moved(field.ours)
    assert field.play("shooting", "fire", hit=[1, 1]).attacks(field.ours) == 2


@pytest.mark.parametrize(("gap", "needs"), [(18, 4), (19, 5)])
def test_dust_spoils_shots_beyond_18_inches(gap, needs):
    assert frontier(squad(1), gap=gap).play("shooting", "fire", hit=[1, 1]).needed("hit") == [needs]


@pytest.mark.parametrize(("gap", "needs"), [(6, 2), (7, 4)])
def test_point_blank_fire_cancels_two_levels_of_armor(gap, needs):
    field = frontier(squad(1), squad(armor=3), gap=gap).play("firefight", "fire", hit=[6, 1], wound=[1], nerve=[6])
    assert field.needed("wound") == [needs]


@pytest.mark.parametrize(("toughness", "may"), [(1, False), (2, True)])
def test_the_toughest_charge_though_suppressed(toughness, may):
    field = frontier(squad(toughness=toughness), gap=4)
    field.suppress(field.ours)
    assert ("charge" in field.play("melee").offered.get(field.ours.id, ())) == may


@pytest.mark.parametrize(("die", "blows"), [(4, 4), (3, 2)])
def test_a_unit_that_loses_its_nerve_when_charged_fights_at_its_suppressed_rate(die, blows):
    field = frontier(squad(4), squad(4), gap=3)
    field.play("melee", "charge", hold_the_line_test=[die], melee_hit=[1] * (4 + blows))
    assert (field.attacks(field.theirs), field.theirs.is_suppressed) == (blows, die < 4)


def test_an_overheating_drill_wounds_its_bearer_and_still_fires():
    field = frontier(squad(1, "Rock drill", wounds=3), gap=15)
    field.play("shooting", "fire", overheating_test=[1], hit=[1], nerve=[6])
    assert (field.ours.models[0].wounds, field.attacks(field.ours)) == (2, 1)


def test_the_bot_fires_in_full_when_it_may_still_charge():
    sides = (
        squad(5, "Rifle, Axe", shoot=5, melee=2, toughness=2, armor=1, nerve=2),
        squad(6, "Slow gun", shoot=6, melee=5, wounds=3),
    )
    assert order(Skirmish(*sides, gap=4), "firefight") == "pre-assault"
    assert order(frontier(*sides, gap=4), "firefight") == "fire"


def test_the_bot_spares_a_dear_model_a_drill_that_would_do_little():
    """One time in six the drill costs 100 points, for half a chance of slaying 2."""
    sides = squad(1, "Rock drill", qualities="vehicle"), squad(5, points=10)
    assert order(Skirmish(*sides, gap=15), "shooting") == "fire"
    assert order(frontier(*sides, gap=15), "shooting") == "hold-fire"


def test_the_bot_weighs_places_by_the_dust():
    """Five rifles fire ten shots at 20-point models, hitting on 4+ at 15" and on 5+ at 21"."""
    field = frontier()
    ours = threat(field.game, Calculator(), field.ours)
    assert [ours.fire(0, reach.STILL, reach.CLEAR, gap) for gap in (15, 21)] == pytest.approx([100, 200 / 3])


def test_the_bot_sees_a_ban_lift_when_the_turn_changes(patch):
    field = Skirmish(rules=patch('if = ["turn = 1", "range > 12"]\ndo = "forbid shooting"'))
    assert "fire" not in field.play("shooting").offered[field.ours.id]
    worths = []
    for field.state.turn in (1, 2):
        worths.append(threat(field.game, Calculator(), field.ours).fire(0, reach.STILL, reach.CLEAR, 15))
    assert worths == pytest.approx([0, 100])


@pytest.mark.parametrize(("weapon", "shots"), [("Slow gun", 6), ("Rifle", 8), ("Machine gun", 0)])
def test_an_extra_shot_on_the_move_goes_by_halves_and_not_to_a_weapon_with_none(patch, weapon, shots):
    field = Skirmish(squad(4, weapon), rules=patch('do = "shots +1"'))
    field.have_moved(field.ours)
    assert field.play("shooting", "fire" if shots else None, hit=[1] * shots).attacks(field.ours) == shots


def test_cover_can_be_forbidden(patch):
    field = Skirmish(squad(1), terrain=[wood(25, 30, 45, 40)], rules=patch('do = "forbid cover"'))
    assert field.play("shooting", "fire", hit=[1, 1]).needed("hit") == [4]


def test_leave_to_shoot_gives_no_second_volley(patch):
    field = Skirmish(squad(1), gap=14, rules=patch('do = "permit shooting"')).play("shooting", "fire", hit=[1, 1])
    field.stand(field.theirs, 33, 22)
    assert field.ours.id not in field.play("firefight").offered


def test_a_weapon_fires_its_last_round_and_no_more(patch):
    spend, dry = 'when = "weapon fires"\ndo = "weapon ammo -1"', 'if = "weapon ammo = 0"\ndo = "forbid shooting"'
    field = Skirmish(squad(1), rules=patch(spend, dry, heading='[counters]\nammo = { start = 1, per = "weapon" }'))
    field.play("shooting", "fire", hit=[1, 1])
    field.ours.expire(field.state.tick)
    assert "fire" not in field.play("shooting").offered[field.ours.id]
    assert field.game.fired["rule-1"]


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ('do = "forbid lying-down"', "fire"),
        ('if = ["weapon is named rifle", "range > 12"]\ndo = "forbid shooting"', "lie-down"),
    ],
)
def test_a_ban_that_takes_an_option_away_has_fired(patch, rule, left):
    field = Skirmish(rules=patch(rule)).play("shooting")
    assert field.offered[field.ours.id] == ("hold-fire", left)
    assert field.game.fired["rule-0"]


def test_a_blow_struck_back_ties_a_melee(patch):
    rules = patch('when = "model slain"\nif = "in melee"\ndo = "model strikes back"')
    field = Skirmish(squad(2), squad(2), gap=2, rules=rules, off=["army-break", "suppression"])
    field.play("melee", "charge", melee_hit=[6, 1, 1, 1, 6])
    assert (len(field.ours.models), len(field.theirs.models), field.ours.foes) == (1, 1, [field.theirs.id])


def test_a_model_that_returns_is_no_loss(patch):
    field = Skirmish(squad(1), rules=patch('when = "model slain"\ntest = "5+"\npass = "model returns"'))
    field.play("shooting", "fire", hit=[6, 6], rule_0_test=[5, 4], nerve=[6])
    assert (len(field.theirs.models), field.needed("nerve"), scores(field.game)) == (4, [5], (20, 0))
    assert field.state.ground.table.is_coherent(field.theirs.ids, 2)
