"""Blasts, barrages and templates on the table. A direction of 360 is along x, and 90 is away from the firer."""

from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet
from houserule.rules.fifth.ruleset import RULE_SET
from tests.rules.fifth.firing_range import alive, attacks, facing, fire, needed, on_table
from tests.rules.fifth.skirmish import Skirmish, gun, piece, trooper, unit, vehicle

LAUNCHER = trooper(gun("Launcher", "blast"))
FLAMER = trooper(gun("Flamer", "template", range=0))
LINE = [trooper()] * 7


def mortar(**stats):
    return trooper(gun("Mortar", "blast", "barrage", range=48, **stats))


def test_blast_hits_all_that_it_touches_with_no_roll_to_hit():
    assert attacks(fire(on_table(LAUNCHER, LINE, step=1.9), scatter=[5], wound=[1] * 3)) == 3
    assert attacks(fire(on_table(LAUNCHER, LINE, step=2.1), scatter=[5], wound=[1])) == 1


def test_blast_is_five_inches_wide_if_large():
    game = on_table(trooper(gun("Cannon", "blast", "large-blast")), LINE, step=1.4)
    assert attacks(fire(game, scatter=[5], wound=[1] * 5)) == 5


def test_blast_scatters_two_dice_less_ballistic_skill():
    assert attacks(fire(on_table(LAUNCHER, trooper()), scatter=[4], scatter_distance=[2, 2], wound=[1])) == 1
    assert attacks(fire(on_table(LAUNCHER, trooper()), scatter=[4], scatter_distance=[3, 4], direction=[90])) == 0


def test_blast_scatters_by_each_firers_own_skill():
    game = facing([LAUNCHER, trooper(gun("Launcher", "blast"), BS=2)])
    fire(game, scatter=[1, 1], scatter_distance=[6] * 4)
    assert sorted(event.outcome for event in game.rolled("scatter-distance")) == [8, 10]


def test_blast_may_stray_onto_friends_but_is_not_aimed_at_them():
    def beside(y):
        game = Skirmish("fifth", [unit("Us", LAUNCHER), unit("Friends", trooper())], unit("Them", trooper()), [])
        return game.place("Us", 30, 10).place("Them", 30, 20).place("Friends", 30, y)

    game = fire(beside(25), scatter=[1], scatter_distance=[4, 5], direction=[90], wound=[4], loose=True)
    assert (alive(game), attacks(game), game.events("attacked")[0].target) == (1, 1, game["Friends"].id)
    assert attacks(fire(beside(21.5))) == 0


def test_blast_off_centre_hits_the_near_side_of_a_vehicle_at_half_strength():
    def shelled(**script):
        game = on_table(trooper(gun("Cannon", "blast", S=9)), vehicle(AV=(13, 10, 9)))
        return needed(fire(game, penetration=[1], **script), "penetration")

    assert shelled(scatter=[5]) == [13 - 9]
    assert shelled(scatter=[1], scatter_distance=[3, 3], direction=[360]) == [10 - 4]


def test_blast_takes_a_rules_change_of_strength_once():
    @rule("stronger")
    class Stronger(Rule):
        """+1 Strength."""

        def strength(self, game, strike, usual):
            return usual + 1

    rules = Rulebook([RuleSet(name="stronger", title="Stronger", origin="ours", base=RULE_SET, rules=(Stronger,))])
    game = Skirmish(rules, unit("Us", LAUNCHER), unit("Them", trooper()))
    assert needed(fire(game, scatter=[5], wound=[1]), "wound") == [3]


def test_blast_has_settings():
    game = on_table(LAUNCHER, LINE, step=1.4, settings={"blast.diameter": 5, "blast.stays-on": 3})
    assert attacks(fire(game, scatter=[3], wound=[1] * 5)) == 5
    game = facing(LAUNCHER, settings={"blast.scatter-dice": 1})
    assert attacks(fire(game, scatter=[1], scatter_distance=[5])) == 0


def column(**more):
    game = facing(FLAMER, LINE, terrain=[piece("ruin", 25, 12, 35, 30)], **more)
    return game.place("Us", 30, 10).place("Them", 30, 13, step=(0, 2))


def test_template_hits_all_under_it_and_allows_no_cover():
    assert alive(fire(column(), wound=[4] * 4)) == 3


def test_template_has_a_length_to_set():
    assert attacks(fire(column(settings={"template.length": 12.5}), wound=[1] * 6)) == 6
    assert attacks(fire(facing(FLAMER, settings={"template.length": 12}, range=11), wound=[1])) == 1


def test_template_may_not_touch_a_friend():
    game = Skirmish("fifth", [unit("Us", FLAMER), unit("Friends", trooper())], unit("Them", trooper()), [])
    assert attacks(fire(game.place("Us", 30, 10).place("Friends", 30, 12).place("Them", 30, 16))) == 0


def test_barrage_fires_unseen_with_the_full_scatter():
    game = on_table(mortar(), trooper(), terrain=[piece("building", 25, 13, 35, 16)])
    assert attacks(fire(game, scatter=[1], scatter_distance=[2, 2], direction=[90])) == 0


def test_barrage_judges_cover_from_its_centre_and_pins():
    game = on_table(mortar(), [trooper()] * 2, step=2.5, terrain=[piece("wall", 25, 19, 40, 20)])
    fire(game, scatter=[5], wound=[4], pinning=[6, 6])
    assert alive(game) == 1
    assert "gone-to-ground" in game["Them"].statuses


def test_barrage_leaves_area_terrain_its_cover():
    game = on_table(mortar(), trooper(), terrain=[piece("wood", 25, 18, 35, 25)])
    assert alive(fire(game, scatter=[5], wound=[4], save=[4])) == 1


def test_barrage_hits_side_armour():
    game = on_table(mortar(S=8), vehicle(AV=(14, 12, 10)))
    assert needed(fire(game, scatter=[5], penetration=[1]), "penetration") == [4]


def test_barrage_obeys_its_minimum_range():
    assert attacks(fire(on_table(mortar(least_range=12), trooper(), gap=11))) == 0


def test_barrage_lands_further_shells_against_the_first():
    assert attacks(fire(on_table([mortar()] * 2, trooper()), scatter=[5, 1], direction=[90], wound=[1])) == 1
    assert attacks(fire(on_table([mortar()] * 2, trooper()), scatter=[5, 5], wound=[1, 1])) == 2
