"""What the guides of `fifth`, `ninth` and their patches tell a player, in small scripted positions.

Bases are 1" across, so models whose centres are 19" apart are at a range of 18".
"""

from math import dist

import pytest

from houserule.club.questions import question_of, try_move
from houserule.engine.dice import SeededDice
from houserule.engine.guide import guide_to
from houserule.rules.fifth import morale, shooting
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import charge
from houserule.rules.ninth import shooting as ninth_shooting
from houserule.rules.ninth.tabletop import movement
from tests.rules.fifth import skirmish as fifth
from tests.rules.fifth.skirmish import piece
from tests.rules.ninth import skirmish as ninth

BOLTER = fifth.gun("Bolter", type="rapid-fire")
MARINE = fifth.trooper(BOLTER)
RIFLEMAN = ninth.trooper(ninth.gun("Rifle", type="rapid-fire"))


def facing_off(edition, rules, ours, theirs, terrain=(), gap=18):
    """Our "Squad" in a line from (20, 10), and their "Foe" opposite it."""
    game = edition.Skirmish(rules, edition.unit("Squad", ours), edition.unit("Foe", theirs), list(terrain))
    return game.place("Squad", 20, 10).place("Foe", 20, 11 + gap)


def asked(game, procedure, *units):
    """The guide, and the first decision of a procedure."""
    game.game.dice = SeededDice(0)
    game.game.decision = next(procedure(game.game, *[game[name] for name in units]))
    return guide_to(game.game), game.game.decision


def seen(game):
    [sighting] = guide_to(game.game).outlook(0).sightings
    return sighting


def labels(guide, decision):
    return [option["label"] for option in question_of(guide, decision)["options"]]


def ends(tried):
    return [path[-1][:2] for path in tried["paths"]]


# Dragging


def test_a_squad_dragged_too_far_goes_six_inches_and_keeps_its_formation():
    game = facing_off(fifth, "fifth", [MARINE] * 3, MARINE)
    tried = try_move(*asked(game, morale.take_movement_phase, "Squad"), to=(21.5, 25))
    assert tried["objection"] is None
    assert ends(tried) == [pytest.approx((x, 16), abs=0.01) for x in (20, 21.5, 23)]


def test_a_model_goes_round_a_rock():
    game = facing_off(fifth, "fifth", MARINE, MARINE, [piece("rock", 19.5, 11.5, 20.5, 12.5)])
    guide, decision = asked(game, morale.take_movement_phase, "Squad")
    for tried in (try_move(guide, decision, to=(20, 14)), try_move(guide, decision, to=(20, 14), piece=0)):
        assert tried["objection"] is None
        assert dist(ends(tried)[0], (20, 14)) < 0.1
        assert len(tried["paths"][0]) > 1


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ((20, 16.5), 'movement: a model would move further than it may, which is 6".'),
        ((15, 10), "coherency: the unit would be split."),
    ],
)
def test_a_nudge_is_refused_by_the_rule_that_forbids_it(to, why):
    game = facing_off(fifth, "fifth", [MARINE] * 3, MARINE)
    assert try_move(*asked(game, morale.take_movement_phase, "Squad"), to=to, piece=0)["objection"] == why


def test_a_tank_is_turned_as_it_is_dragged_and_cannot_fire_after_cruising():
    game = facing_off(fifth, "fifth", fifth.vehicle(fifth.gun(S=8)), MARINE)
    guide, decision = asked(game, morale.take_movement_phase, "Squad")
    slow, fast = (try_move(guide, decision, to=(20, y), facing=45) for y in (15, 21))
    assert [(tried["objection"], tried["paths"][0][-1][3]) for tried in (slow, fast)] == [(None, 45)] * 2
    assert [tried["outlook"]["sightings"][0]["in_range"] for tried in (slow, fast)] == [True, False]
    assert "cruising speed" in fast["outlook"]["notes"]


def test_a_charger_that_is_let_go_beside_its_target_is_put_in_contact():
    game = facing_off(fifth, "fifth", MARINE, MARINE, gap=3)
    tried = try_move(*asked(game, charge, "Squad", "Foe"), to=(20.9, 13.1), piece=0)
    assert tried["objection"] is None
    assert dist(ends(tried)[0], (20, 14)) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(("rules", "y", "note"), [("fifth", 16, "must roll for"), ("biomorph", 14, "slowed by")])
def test_a_drag_into_a_wood_stops_short_only_where_no_die_decides_the_distance(rules, y, note):
    game = facing_off(fifth, rules, MARINE, MARINE, [piece("wood", 5, 11, 35, 20)])
    tried = try_move(*asked(game, morale.take_movement_phase, "Squad"), to=(20, 19))
    assert ends(tried) == [pytest.approx((20, y), abs=0.01)]
    assert f"{note} difficult terrain" in tried["outlook"]["notes"]


def test_difficult_ground_takes_two_inches_off_a_drag_and_is_named_when_it_refuses():
    game = facing_off(ninth, "ninth", RIFLEMAN, RIFLEMAN, [piece("crater", 5, 11, 35, 20)])
    guide, decision = asked(game, movement.take_movement_phase, "Squad")
    assert ends(try_move(guide, decision, to=(20, 19))) == [pytest.approx((20, 14), abs=0.01)]
    why = try_move(guide, decision, to=(20, 15), piece=0)["objection"]
    assert why == 'difficult: a model would move further than it may, which is 4".'


# Range, sight and cover


@pytest.mark.parametrize(("gap", "in_range"), [(24, True), (24.1, False)])
@pytest.mark.parametrize(("edition", "rules", "model"), [(fifth, "fifth", MARINE), (ninth, "ninth", RIFLEMAN)])
def test_range_is_from_base_to_base(edition, rules, model, gap, in_range):
    assert seen(facing_off(edition, rules, model, model, gap=gap))[1:5] == (gap, True, in_range, "")


@pytest.mark.parametrize(("edition", "rules", "model"), [(fifth, "fifth", MARINE), (ninth, "ninth", RIFLEMAN)])
def test_a_building_hides_what_is_behind_it(edition, rules, model):
    assert not seen(facing_off(edition, rules, model, model, [piece("building", 15, 18, 25, 20)])).is_seen


@pytest.mark.parametrize(("rules", "in_range"), [("fifth", False), ("biomorph", True)])
def test_only_the_patch_lets_a_bolter_that_moves_fire_beyond_twelve_inches(rules, in_range):
    game = facing_off(fifth, rules, MARINE, MARINE)
    [sighting] = try_move(*asked(game, morale.take_movement_phase, "Squad"), to=(20, 12))["outlook"]["sightings"]
    assert (sighting["inches"], sighting["in_range"]) == (16, in_range)
    assert st.MOVED not in game["Squad"].statuses
    assert game.poses("Squad")[0][:2] == (20, 10)


@pytest.mark.parametrize(("rules", "cover"), [("fifth", "4+ cover"), ("biomorph", "")])
def test_half_of_a_squad_in_a_wood_is_enough_for_cover_but_not_under_the_patch(rules, cover):
    game = facing_off(fifth, rules, MARINE, [MARINE] * 2, [piece("wood", 15, 28, 20.6, 32)])
    assert seen(game.place("Foe", 20, 29, step=(2.8, 0))).cover == cover


def test_going_to_ground_in_the_open_gives_a_six():
    game = facing_off(fifth, "fifth", MARINE, MARINE)
    game.state.mark(game["Foe"], st.GONE_TO_GROUND)
    assert seen(game).cover == "6+ cover"
    assert guide_to(game.game).cards()[1].statuses == ("gone to ground",)


@pytest.mark.parametrize(("kind", "cover"), [("crater", "+1 to save"), ("wood", "-1 to hit")])
def test_light_cover_helps_the_save_and_dense_cover_hinders_the_hit(kind, cover):
    assert seen(facing_off(ninth, "ninth", RIFLEMAN, RIFLEMAN, [piece(kind, 15, 26, 25, 32)])).cover == cover


def test_rings_are_those_of_the_weapons_and_the_charge():
    assert guide_to(facing_off(fifth, "fifth", MARINE, MARINE).game).outlook(0).ranges == (
        ("Charge", 6),
        ("Rapid fire", 12),
        ("Bolter", 24),
    )
    assert guide_to(facing_off(ninth, "ninth", RIFLEMAN, RIFLEMAN).game).outlook(0).ranges == (
        ("Rapid fire, Charge", 12),
        ("Rifle", 24),
    )


# Questions


def test_a_target_is_labelled_with_its_range_and_cover_and_can_be_clicked():
    game = facing_off(fifth, "fifth", MARINE, MARINE, [piece("wood", 15, 22, 25, 28)], gap=14)
    guide, decision = asked(game, shooting.take_shooting_phase, "Squad")
    assert labels(guide, decision) == ["Hold fire", 'Shoot at Foe (14", 4+ cover)', "Run"]
    assert [guide.subject(decision, option) for option in decision.options] == [None, 1, None]


@pytest.mark.parametrize(("gap", "is_routine"), [(5, False), (9, True)])
def test_bolter_or_pistol_is_asked_only_where_it_decides_a_charge(gap, is_routine):
    game = facing_off(fifth, "fifth", fifth.trooper(BOLTER, fifth.gun(type="pistol", range=12)), MARINE, gap=gap)
    guide, decision = asked(game, shooting.shoot, "Squad", "Foe")
    assert (decision.topic, guide.is_routine(decision)) == ("weapons", is_routine)


def test_a_second_weapon_with_only_the_same_target_follows_the_first_unasked():
    game = facing_off(ninth, "ninth", ninth.trooper(ninth.gun("Rifle"), ninth.gun("Cannon")), RIFLEMAN)
    guide, routine = guide_to(game.game), []

    def fire(decision):
        routine.append(guide.is_routine(decision))
        return 1

    game.run(ninth_shooting.declare_fire, "Squad", answers={"shoot": fire})
    assert routine == [False, True]
