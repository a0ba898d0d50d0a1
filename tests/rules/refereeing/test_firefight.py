"""The referee of Firefight, as rulings. Rates, wounding and who may charge are from the author's text."""

import pytest

from houserule.engine.errors import IllegalAnswer
from tests.rules.firefight.platoons import new_game, squad
from tests.rules.refereeing.phone import Phone

RIFLES = squad(3, name="Rifles")
BRUTES = squad(3, ["Slow gun", "Axe"], name="Brutes", toughness=2)


def table(ours=RIFLES, theirs=BRUTES, **switches):
    game = new_game([ours], [theirs], off=["army-break"], **switches)
    return Phone(game.rules, game.setup).state()


def fire(phone, name, target, entries):
    return phone.tap("Fire", name).tap("Fire at", target).state(entries)


def test_standing_rifles_fire_twice_and_a_suppressed_unit_fires_every_other_gun_until_it_recovers():
    phone = fire(table().tap("On to Shooting"), "Rifles", "Brutes", {"Range": 18})
    phone.roll("Rifles: to hit", "Needs 4+", 4, 5, 1, 1, 2, 3).restart().roll("to wound", "Needs 3+", 2, 2)
    phone.tap("End the turn").roll("Brutes: Nerve test", "Needs 4+", 3)
    assert phone.card("Brutes") == "3 models, suppressed"
    fire(phone.tap("On to Shooting"), "Brutes", "Rifles", {"Range": 18}).roll("Brutes: to hit", "Needs 4+", 1, 1)
    phone.tap("End the turn").roll("Brutes: Nerve test to recover", "Needs 4+", 4)
    assert phone.card("Brutes") == "3 models"


def test_a_hit_with_no_modifier_wounds_with_no_roll_and_each_casualty_tells_on_nerve():
    phone = fire(table(theirs=squad(name="Mob")).tap("On to Shooting"), "Rifles", "Mob", {"has moved": True})
    phone.roll("to hit", "Needs 4+", 4, 4, 1)
    assert phone.card("Mob") == "3 of 5 models, hit in this phase"
    assert "Needs 6+" in phone.tap("On to the Firefight").screen.throw.note


@pytest.mark.parametrize(("settings", "needs"), [([], 5), (["shooting.cover=-2"], 6)])
def test_a_changed_setting_changes_what_is_needed(settings, needs):
    phone = fire(table(settings=settings).tap("On to Shooting"), "Rifles", "Brutes", {"in cover": True, "can fire": 1})
    phone.roll("to hit", f"Needs {needs}+", 1, 1)


def test_in_a_firefight_the_dead_fire_too_and_pre_assault_shooting_leaves_a_charge_open():
    phone = table(squad(3, ["Stormgun", "Axe"], name="Stormers"), squad(3, name="Line"))
    phone.tap("On to Shooting").tap("On to the Firefight")
    fire(phone, "Stormers", "Line", {"Range": 5, "Pre-assault": True})
    fire(phone, "Line", "Stormers", {"Range": 5}).restart().tap("All fire at once")
    phone.roll("Stormers: to hit", "Needs 5+", 5, 4, 4, 4, 4, 4).roll("Line: to hit", "Needs 4+", *[1] * 6)
    phone.roll("Line: Nerve test", "Needs 5+", 5)
    phone.tap("Charge", "Stormers").tap("Charge", "Line").state().tap("Fight the melees")
    phone.state({"Stormers, Stormers: striking": 2}).roll("Stormers: to hit", "Axe", 4, 1, 1, 1)
    phone.roll("Line: to hit", "Needs 4+", 1, 1)
    assert 'Line is beaten, and falls back 6"' in phone.log
    assert phone.card("Line") == "1 of 3 models, suppressed"


def test_those_who_fired_or_lay_down_cannot_charge_and_stay_down_until_they_move():
    phone = table().tap("On to Shooting").tap("Lie down", "Rifles").state({"lying down": 2})
    fire(phone, "Rifles", "Brutes", {}).roll("to hit", "4+", 1, 1)
    assert phone.tap("On to the Firefight").tap("On to Melee").offers("Rifles") == []
    fire(phone.tap("End the turn").tap("On to Shooting"), "Brutes", "Rifles", {}).roll("to hit", "Needs 5+", 1, 1, 1)
    assert phone.tap("End the turn").card("Rifles") == "3 models, 2 lying down"
    assert phone.tap("Move", "Rifles").state().card("Rifles") == "3 models, moved"


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ({"Range": 12}, 'a target within 12" is fired at in the Firefight phase'),
        ({"Range": 37}, 'no model of Guns has a shot at 37"'),
        ({"has moved": True}, 'no model of Guns has a shot at 18"'),
    ],
)
def test_fire_that_the_rules_forbid_is_refused_with_the_reason(entries, why):
    phone = table(squad(2, "Machine gun", name="Guns")).tap("On to Shooting")
    with pytest.raises(IllegalAnswer, match=why):
        fire(phone, "Guns", "Brutes", entries)
    assert phone.tap("Back").card("Guns") == "2 models"


def test_corrections_count():
    phone = table().tap("Correct", "Rifles").state({"left": 2, "Suppressed": True})
    assert phone.bout.referee.game.state.lost == pytest.approx([100 / 3, 0])
    fire(phone.tap("On to Shooting"), "Rifles", "Brutes", {}).roll("to hit", "4+", 1, 1)
