"""What each kind of terrain does to moves, sight and saves."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.charges import charge
from houserule.rules.ninth.shooting import shoot
from houserule.rules.ninth.traits import DEFENSIBLE, DENSE, HEAVY, LIGHT, LINE
from houserule.table.terrain import DIFFICULT, VEIL
from tests.rules.ninth.drill import field, move, phase, spots, squad
from tests.rules.ninth.skirmish import piece, rulebook

NO_PILE_IN = rulebook("ninth", off=["pile-in"])
"""Nobody steps over the barricade before striking."""


def facing(terrain, theirs=None, ours=None, y=20, **more):
    """We stand at (20, 10), and the enemy due north."""
    game = field(ours, theirs or squad("Enemy", Sv=4), terrain, **more)
    return game.place("Squad", 20, 10).place("Enemy", 20, y)


def strip(kind, bottom, top, height=None):
    return [piece(kind, 5, bottom, 35, top, height)]


def save_needed(game):
    game.run(shoot, "Squad", answers={"shoot": "shoot"}, hit=[6], wound=[6], save=[6])
    return game.rolled("save")[0].needs


def hit_needed(game):
    game.run(shoot, "Squad", answers={"shoot": "shoot"}, hit=[1])
    return game.rolled("hit")[0].needs


@pytest.mark.parametrize(
    ("terrain", "kit", "needs"),
    [
        (strip("crater", 18, 22), (), 3),
        (strip("crater", 18, 22), ("BEAST",), 3),
        (strip("crater", 18, 22), ("SWARM",), 3),
        (strip("crater", 18, 22), ("BIKER",), 4),
        (strip("crater", 18, 22), ("VEHICLE",), 4),
        (strip("crater", 14, 19.9), (), 4),
        (strip("hill", 18, 22), (), 4),
        (strip("barricade", 16, 16.5), (), 3),
        (strip("barricade", 16, 16.4), (), 4),
        (strip("barricade", 21, 21.5), (), 4),
    ],
)
def test_terrain_covers_foot_inside_an_area_or_within_three_inches_behind_an_obstacle(terrain, kit, needs):
    assert save_needed(facing(terrain, squad("Enemy", 1, *kit, Sv=4))) == needs


def test_terrain_covers_model_by_model():
    game = facing([piece("crater", 15, 18, 20.7, 22)], squad("Enemy", 2))
    assert list(game.state.space.cover(game["Enemy"], game["Squad"])) == game["Enemy"].ids[:1]


@pytest.mark.parametrize(
    ("switches", "needs"), [({}, 3), ({"settings": {"light-cover.bonus": 2}}, 2), ({"off": ["light-cover"]}, 4)]
)
def test_light_cover_improves_a_save_against_shots(switches, needs):
    assert save_needed(facing(strip("ruin", 18, 22), rules=rulebook("ninth", **switches))) == needs


@pytest.mark.parametrize(
    ("kind", "charger", "needs"), [("barricade", "Squad", 3), ("barricade", "Enemy", 4), ("crater", "Squad", 4)]
)
def test_heavy_cover_improves_a_save_in_melee_unless_the_saver_charged_and_light_cover_does_not(kind, charger, needs):
    game = facing(strip(kind, 10.7, 11.1 if kind == "barricade" else 14), y=11.9, rules=NO_PILE_IN)
    game.state.mark(game[charger], st.CHARGED)
    game[charger].charged = game[charger].foe_ids
    game.state.mark(game["Enemy"], st.FOUGHT)
    game.run(phase("fight"), hit=[6], wound=[6], save=[6])
    assert game.rolled("save")[0].needs == needs


@pytest.mark.parametrize(
    ("terrain", "theirs", "needs"),
    [
        (strip("wood", 13, 16), squad("Enemy"), 4),
        (strip("wood", 18, 22), squad("Enemy"), 4),
        (strip("wood", 13, 16, 3), squad("Enemy", W=17), 4),
        (strip("wood", 13, 16, 2.9), squad("Enemy"), 3),
        (strip("wood", 8, 16), squad("Enemy"), 3),
        (strip("wood", 13, 16), squad("Enemy", W=18), 3),
        ([piece("wood", 15, 18, 21, 22)], squad("Enemy", 3), 3),
    ],
)
def test_dense_cover_is_minus_one_unless_low_the_firers_own_or_the_target_is_huge_or_partly_clear(
    terrain, theirs, needs
):
    assert hit_needed(facing(terrain, theirs)) == needs


def test_dense_cover_adds_nothing_to_an_aircraft():
    rules = rulebook("ninth", settings={"aircraft.to-hit": 0})
    assert hit_needed(facing(strip("wood", 13, 16), squad("Enemy", 1, "AIRCRAFT"), rules=rules)) == 3


@pytest.mark.parametrize(
    ("terrain", "theirs", "we_see", "they_see"),
    [
        (strip("ruin", 13, 16), squad("Enemy", W=17), False, False),
        (strip("ruin", 13, 16), squad("Enemy", W=18), True, False),
        (strip("ruin", 13, 16), squad("Enemy", 1, "AIRCRAFT"), True, False),
        (strip("ruin", 13, 22), squad("Enemy"), True, True),
        (strip("ruin", 13, 19.5), squad("Enemy"), True, True),
        (strip("ruin", 13, 16, 2.9), squad("Enemy"), True, True),
    ],
)
def test_obscuring_hides_all_but_the_huge_and_aircraft_from_those_outside_it(terrain, theirs, we_see, they_see):
    game = facing(terrain, theirs)
    sees = game.state.space.sees
    assert (sees(game["Squad"], game["Enemy"]), sees(game["Enemy"], game["Squad"])) == (we_see, they_see)


def furthest_is(inches, make):
    game = make()
    move(game, (20, 10 + inches))
    with pytest.raises(IllegalAnswer, match=r"(move|difficult): .*further"):
        move(make(), (20, 10.1 + inches))
    return spots(game) == [(20, 10 + inches)]


@pytest.mark.parametrize(("kit", "loss", "inches"), [((), 2, 4), ((), 1, 5), (("FLY",), 2, 6)])
def test_difficult_ground_shortens_a_move_unless_the_unit_flies(kit, loss, inches):
    rules = rulebook("ninth", settings={"difficult.loss": loss})
    assert furthest_is(inches, lambda: facing(strip("crater", 11, 12), ours=squad("Squad", 1, *kit), rules=rules))


@pytest.mark.parametrize(("kit", "needs"), [((), 10), (("FLY",), 8)])
def test_difficult_ground_lengthens_a_charge_unless_the_unit_flies(kit, needs):
    game = facing(strip("crater", 13, 16), ours=squad("Squad", 1, *kit))
    assert game.state.space.charge_needs(game["Squad"], [game["Enemy"]]) == pytest.approx(needs, abs=0.05)


def test_breachable_walls_cost_foot_nothing_and_stop_others():
    wall = strip("wall", 12, 12.5, 4)
    assert furthest_is(6, lambda: facing(wall))
    with pytest.raises(IllegalAnswer, match=r"move: .*terrain"):
        move(facing(wall, ours=squad("Squad", 1, "BIKER")), (20, 16))


def test_scaleable_rocks_cost_foot_the_climb_up_and_down_and_stop_others():
    rock = strip("rock", 11, 12.5, 1.25)
    assert furthest_is(3.5, lambda: facing(rock))
    with pytest.raises(IllegalAnswer, match=r"move: .*terrain"):
        move(facing(rock, ours=squad("Squad", 1, "BIKER")), (20, 13.5))
    with pytest.raises(IllegalAnswer, match="stop on a wall"):
        move(facing(rock), (20, 11.75))


@pytest.mark.parametrize(("settings", "inches"), [({}, 5), ({"pieces.step-over": 1.5}, 8)])
def test_move_counts_a_climb_only_over_what_cannot_be_stepped_over(settings, inches):
    rules = rulebook("ninth", settings=settings)
    assert furthest_is(inches, lambda: facing(strip("barricade", 11, 12, 1.5), ours=squad(M=10), y=30, rules=rules))


def charge_enemy(game, answer, **dice):
    game.run(
        lambda g, ours, theirs: charge(g, ours, [theirs]),
        "Squad",
        "Enemy",
        answers={"meet-charge": answer, "shoot": "shoot"},
        **dice,
    )


@pytest.mark.parametrize(
    ("kind", "kit", "hits"), [("ruin", (), True), ("crater", (), False), ("ruin", ("BEAST",), False)]
)
def test_defensible_cover_lets_infantry_hit_in_overwatch_on_five(kind, kit, hits):
    game = facing(strip(kind, 18, 22), squad("Enemy", 1, *kit), cp=1)
    charge_enemy(game, "overwatch", hit=[5], wound=[1] * hits, charge=[1, 1])
    assert bool(game.rolled("wound")) == hits


@pytest.mark.parametrize(("answer", "needs"), [("set-to-defend", 2), ("stand", 3)])
def test_defensible_cover_gives_plus_one_in_melee_to_those_who_set_to_defend(answer, needs):
    game = facing(strip("ruin", 18, 22))
    charge_enemy(game, answer, charge=[6, 6])
    game.run(phase("fight"), hit=[1, 1])
    assert [event.needs for event in game.rolled("hit")] == [3, needs]


def test_defence_line_lets_a_charge_end_and_a_fight_be_fought_at_two_inches():
    game = facing(strip("barricade", 18.2, 19), rules=NO_PILE_IN)
    assert game.state.space.charge_needs(game["Squad"], [game["Enemy"]]) == pytest.approx(7, abs=0.05)
    charge_enemy(game, "stand", charge=[4, 4])
    game.run(phase("fight"), hit=[1, 1])
    assert game.state.space.gap(game["Squad"].models, game["Enemy"].models) > 1
    assert [event.unit for event in game.rolled("hit")] == [game["Squad"].id, game["Enemy"].id]


@pytest.mark.parametrize(
    ("kind", "height", "traits"),
    [
        ("ruin", 3, LIGHT | VEIL | DEFENSIBLE),
        ("wood", 4, DENSE | DEFENSIBLE | DIFFICULT),
        ("crater", 0.5, LIGHT | DIFFICULT),
        ("barricade", 0.9, LIGHT | HEAVY | LINE | DEFENSIBLE | DIFFICULT),
    ],
)
def test_pieces_have_their_usual_traits(kind, height, traits):
    known = LIGHT | HEAVY | DENSE | VEIL | LINE | DEFENSIBLE | DIFFICULT
    assert field().game.ask.terrain_traits((kind, height), 0) & known == traits


@pytest.mark.parametrize(("seen_at", "shots"), [(28, 1), (40, 0)])
def test_targets_need_one_and_the_same_model_in_range_and_in_sight(seen_at, shots):
    """The nearer enemy is behind a building. The other is 18.7" or 25.9" from a gun of 24"."""
    game = field(theirs=squad("Enemy", 2), terrain=[piece("building", 18, 24, 22, 26)]).place("Squad", 20, 10)
    game.place("Enemy", 20, 28, step=(seen_at - 20, 0))
    game.run(shoot, "Squad", answers={"shoot": "shoot"}, **({"hit": [1]} if shots else {}))
    assert len(game.rolled("hit")) == shots
