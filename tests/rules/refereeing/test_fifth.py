"""The referee of fifth and biomorph, as rulings. The numbers are from the patch's text and its two examples."""

from dataclasses import replace
from random import Random

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.engine.ruleset import Setup
from tests.rules.fifth.skirmish import gun, rulebook, setup_of, trooper, unit, vehicle
from tests.rules.refereeing.phone import Phone

BOLTGUN = gun("Boltgun", type="rapid-fire", AP=5)
MARINE = trooper(BOLTGUN, name="Marine", Sv=3)
HEAVY = trooper(gun("Heavy bolter", type="heavy", range=36, S=5, AP=4, shots=3), name="Gunner", Sv=3)
DEVASTATORS = unit("Devastators", [HEAVY] * 2, MARINE)
VETERANS = unit("Veterans", [trooper(gun("Lasgun", type="rapid-fire", S=3), name="Veteran", T=3, Sv=5)] * 10)
MARINES = unit("Marines", [MARINE] * 10)
HUNTER = unit("Hunter", trooper(gun("Lascannon", type="heavy", range=48, S=9, AP=2)))
TANK = unit("Tank", vehicle(gun("Cannon", type="heavy", range=48, S=7), name="Tank", AV=(12, 11, 10), carries=10))


def table(ours, theirs, rules="biomorph", **switches):
    """Our first Movement phase. Questions before it get their first answer."""
    phone = Phone(rulebook(str(rules), **switches), setup_of(ours, theirs)).state()
    while phone.screen.heading == "Setting up":
        phone.state() if phone.form else phone.tap(phone.buttons()[0][1].label)
    return phone


def aim(phone, name, target):
    if "Movement" in phone.screen.heading:
        phone.tap("On to Shooting")
    return phone.tap("Shoot", name).tap("Shoot at", target)


def correct(phone, name, entries):
    return phone.tap("Correct", name).state(entries)


def the_authors_volley(phone):
    """Five wounds from heavy bolters and one from a boltgun."""
    aim(phone, "Devastators", "Veterans").state({"Range": 20}).state()
    phone.roll("Devastators: to hit", "Needs 3+", 3, 4, 5, 6, 6, 2).roll("to wound", "Needs 2+", 2, 3, 4, 5, 6)
    return phone.roll("to hit", "Boltgun", 3).roll("to wound", "Needs 3+", 3).tap("Stay standing")


def test_veterans_who_take_five_suppressing_wounds_need_a_three_and_then_shoot_worse_for_their_own_turn():
    phone = the_authors_volley(table(DEVASTATORS, VETERANS))
    phone.roll("Veterans: suppression test", "Needs 3 or less", 2, 2)
    assert phone.card("Veterans") == "4 of 10 models, suppressed"
    assert "suppression" in phone.bout.log()[-1].patch

    phone.tap("End the turn").roll("Veterans: morale test", "Needs 8 or less", 4, 4)
    phone.tap("Move", "Veterans").state()
    assert phone.log[-1] == 'Veterans moves up to 4"'
    aim(phone, "Veterans", "Devastators").state({"Range": 24}).roll("to hit", "Needs 4+", 3, 3, 3, 3)
    assert phone.bout.log()[-1].patch[-1:] == ("suppression",)
    assert phone.offers("Veterans") == []

    phone.tap("End the turn")
    assert phone.card("Veterans") == "4 of 10 models"
    assert "Veterans is no longer suppressed" in phone.log


def test_a_changed_setting_changes_what_is_needed():
    phone = the_authors_volley(table(DEVASTATORS, VETERANS, settings={"suppression.penalty-per-wound": 0}))
    phone.roll("suppression test", "Needs 8 or less", 2, 2)
    assert phone.card("Veterans") == "4 of 10 models"


def test_under_fifth_there_is_no_suppression_and_no_line_is_marked():
    phone = the_authors_volley(table(DEVASTATORS, VETERANS, "fifth"))
    assert not phone.screen.throw
    assert not any(line.patch for line in phone.bout.log())


def test_marines_who_lose_three_to_snipers_test_twice_at_minus_three_and_stay_pinned_through_their_turn():
    ratlings = unit("Ratlings", [trooper(gun("Sniper rifle", "sniper", "pinning", type="heavy", range=36, S=0))] * 3)
    phone = aim(table(ratlings, MARINES), "Ratlings", "Marines").state({"Range": 30})
    phone.roll("to hit", "Needs 3+", 3, 3, 3).roll("to wound", "Needs 4+", 4, 4, 5).tap("Stay standing")
    phone.roll("Marines: saves", "Needs 3+", 1, 2, 2)
    phone.roll("suppression test", "Needs 5 or less", 3, 3).roll("pinning test", "Needs 5 or less", 3, 3)
    phone.tap("End the turn").roll("morale test", "8 or less", 1, 2)
    assert phone.card("Marines") == "7 of 10 models, suppressed, gone to ground (pinned)"
    assert phone.offers("Marines") == phone.tap("On to Shooting").offers("Marines") == []
    assert phone.tap("End the turn").card("Marines") == "7 of 10 models"


def test_a_restart_or_wrong_dice_in_the_middle_of_an_attack_lose_nothing():
    phone = (
        aim(table(DEVASTATORS, VETERANS), "Devastators", "Veterans").restart().state({"Range": 20}).restart().state()
    )
    phone.restart().roll("to hit", "3+", 3, 4, 5, 6, 6, 2)
    for faces in ([2, 3, 4, 5], [2, 3, 4, 5, 7], [0, 3, 4, 5, 6], []):
        with pytest.raises(IllegalAnswer, match="this roll is of 5D6"):
            phone.restart().bout.throw(faces)
    phone.restart().roll("to wound", "2+", 2, 3, 4, 5, 6).restart().roll("to hit", "3+", 3).restart()
    phone.roll("to wound", "3+", 3).restart().tap("Stay standing").restart()
    assert phone.bout.log() == the_authors_volley(table(DEVASTATORS, VETERANS)).restart().bout.log()


def test_only_those_who_can_fire_do_and_those_further_back_fire_once():
    phone = aim(table(MARINES, VETERANS), "Marines", "Veterans")
    phone.state({"Range": 11, "can fire": 6, "are further back": 2, "Further back by": 2})
    assert phone.roll("to hit", "3+", *[1] * 8).screen.throw.count == 2


def test_rapid_fire_reaches_its_full_range_on_the_move_only_under_the_patch():
    moved = {"Range": 24, "Its move": "Move"}
    assert aim(table(MARINES, VETERANS), "Marines", "Veterans").state(moved).screen.throw.count == 10
    phone = aim(table(MARINES, VETERANS, "fifth"), "Marines", "Veterans")
    with pytest.raises(IllegalAnswer, match='Marines has nothing that it can fire at 24" after that move'):
        phone.state(moved)
    assert phone.tap("Back").card("Marines") == "10 models"


@pytest.mark.parametrize(
    ("rules", "covered", "saves"), [("fifth", 5, True), ("biomorph", 7, False), ("biomorph", 8, True)]
)
def test_cover_needs_three_quarters_of_a_unit(rules, covered, saves):
    phone = aim(table(HUNTER, VETERANS, rules), "Hunter", "Veterans").state({"Cover": "4+", "that cover": covered})
    asked = phone.roll("to hit", "3+", 3).roll("to wound", "2+", 2).tap("Stay standing").screen.throw
    assert bool(asked and "Needs 4+" in asked.note) == saves


def test_a_stunned_tank_misses_its_turn_and_a_lost_gun_stays_lost():
    phone = aim(table(HUNTER, TANK), "Hunter", "Tank").state({"Facing struck": "Side"}).roll("to hit", "3+", 3)
    phone.roll("armour penetration", "Needs 2+ (2 glances)", 2)
    assert phone.screen.throw.side == 0
    phone.roll("vehicle damage", "-2 to the roll", 4).tap("End the turn")
    assert phone.card("Tank") == "shaken, stunned"
    assert phone.offers("Tank") == phone.tap("On to Shooting").offers("Tank") == []
    aim(phone.tap("End the turn"), "Hunter", "Tank").state().roll("to hit", "3+", 3)
    phone.roll("penetration", "Needs 3+ (3 glances)", 4).roll("vehicle damage", "6 explodes", 3)
    assert phone.tap("End the turn").tap("End the turn").card("Tank") == "Cannon destroyed"


def test_the_passengers_of_a_wreck_are_entangled():
    phone = table(HUNTER, [TANK, replace(MARINES, rides_in="Tank")])
    aim(phone, "Hunter", "Tank").state().roll("to hit", "3+", 3).roll("penetration", "3+", 6).roll("damage", "", 5)
    phone.state({"set down": 9}).roll("Marines: pinning test", "8 or less", 4, 4)
    assert (phone.card("Tank"), phone.card("Marines")) == ("destroyed", "9 of 10 models, entangled, has moved")


def test_a_blast_scatters_less_the_firers_skill_and_hits_whoever_is_said_to_be_under_it():
    mortar = unit("Launcher", trooper(gun("Frag", "blast", type="heavy", range=48, AP=5)))
    phone = aim(table(mortar, [VETERANS, MARINES]), "Launcher", "Veterans").state()
    phone.roll("scatter", "1 for an arrow", 1).roll("scatter distance", "-4 to the roll", 3, 4)
    assert 'scatters 3"' in phone.prompt
    phone.state({"under it": 2, "Another unit": "Marines"}).state({"under it": 1})
    phone.roll("to wound", "at Veterans. Needs 3+", 3, 2).tap("Stay standing").roll(
        "to wound", "at Marines. Needs 4+", 1
    )
    assert (phone.card("Veterans"), phone.card("Marines")) == ("9 of 10 models", "10 models")


def charge(phone, name, target, entries=None):
    phone.tap("On to Shooting").tap("On to Assault").tap("Charge", name).tap("Charge", target).state(entries).state()
    return phone.tap("On to the combats").tap("Fight", name)


def test_a_combat_is_fought_in_order_of_initiative_and_its_loser_flees_and_rallies():
    slow = unit("Guards", [trooper(name="Guard", WS=3, S=3, T=3, I=3)] * 10)
    phone = charge(table(MARINES, slow), "Marines", "Guards").state({"Marine: engaged": 2, "Guard: engaged": 5})
    phone.roll("Marines: to hit", "3+", 3, 3, 3, 1).roll("to wound", "3+", 3, 3, 1)
    # The dead are taken from the back, so all five in contact strike.
    phone.roll("Guards: to hit", "4+", 1, 1, 1, 1, 1).roll("Guards: morale test", "Needs 6 or less", 3, 4)
    phone.roll("Guards: sweeping advance", "+3", 6).roll("Marines: sweeping advance", "+4", 1)
    phone.roll("fall back", "", 3, 4).tap("Still on the table").roll("Marines: consolidate", "", 2)
    assert phone.card("Guards") == "8 of 10 models, falling back"
    assert phone.state({"nearest enemy": 5}).card("Guards") == "8 of 10 models, has moved"


@pytest.mark.parametrize(("rules", "speed", "needs"), [("biomorph", 6, 3), ("biomorph", 12, 5), ("fifth", 12, 6)])
def test_blows_at_a_vehicle_go_by_how_far_it_moved(rules, speed, needs):
    phone = charge(table(HUNTER, TANK, rules), "Hunter", "Tank", {"Inches": speed}).state()
    phone.roll("Hunter: to hit", f"Needs {needs}+", 1, 1)


def test_what_is_corrected_by_hand_counts_and_causes_no_test():
    phone = correct(table(MARINES, VETERANS), "Marines", {"Marine left": 3, "Suppressed": True})
    aim(phone, "Marines", "Veterans").state({"Range": 24}).roll("to hit", "Needs 4+", 1, 1, 1).tap("End the turn")
    assert (phone.screen.throw, phone.card("Marines")) == (None, "3 of 10 models")
    assert correct(phone, "Marines", {"Marine left": 0}).card("Marines") == "destroyed"
    assert correct(phone, "Marines", {"Marine left": 10}).card("Marines") == "10 models"
    assert phone.tap("On to Shooting").tap("Shoot", "Veterans").offers("Marines") == ["Shoot at"]


def test_a_users_own_status_and_aura_are_tracked_and_asked_about(tmp_path):
    (patch := tmp_path / "zeal.toml").write_text(
        'name = "Zeal"\nbase = "biomorph"\nstatuses = ["inspired"]\n'
        '[[rule]]\nid = "zeal"\nif = ["unit is inspired", "unit is within 6 of a friend named Marines"]\n'
        'do = "re-roll 1s to hit"\n'
    )
    phone = correct(table([HUNTER, MARINES], VETERANS, patch), "Hunter", {"Inspired": True})
    assert phone.card("Hunter") == "inspired"
    assert aim(phone, "Hunter", "Veterans").state().prompt == "How far is Hunter from Marines?"
    phone.state({"Inches": 6}).roll("to hit", "ones are re-rolled next", 1).roll("to hit (re-roll)", "Needs 3+", 2)
    assert "zeal" in phone.bout.log()[-1].patch
    assert correct(phone, "Hunter", {"Inspired": False}).card("Hunter") == "has shot"


def test_each_die_of_a_rending_shot_is_asked_for_by_its_part():
    cannon = unit("Gunner", trooper(gun("Rotary gun", "rending", S=6, shots=2)))
    phone = aim(table(cannon, TANK), "Gunner", "Tank").state().roll("to hit", "3+", 3, 3)
    phone.roll("penetration, 1 of 2", "a 6 adds a D3", 6).roll("1 of 2 (further die)", "Added", 1)
    phone.roll("penetration, 2 of 2", "Needs 6+", 1)
    assert "vehicle damage" in phone.screen.throw.text


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("name", ["biomorph", "firefight"])
def test_any_taps_leave_a_sound_game(name):
    rules, random = rulebook(name), Random(3)
    qualities = [word for each in rules.rule_sets for word in each.qualities]
    phone = Phone(rules, Setup(tuple(rules.system.read_army(each, qualities) for each in rules.system.armies()[:2])))
    while phone.bout.referee.turn < 2:
        phone.fumble(random)
        assert phone.screen.throw or not rules.system.faults(phone.bout.referee.game)
    assert phone.screen == phone.restart().screen
