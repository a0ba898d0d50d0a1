from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Grounds, Rota, Schedule, round_robin, swapping_bots, swapping_seats

GROUNDS = Grounds([0, 1, 2], ["x", "y", "z"])
ROTA = Rota(round_robin(range(4), mirrors=True), [GROUNDS, GROUNDS])
SEATS = swapping_seats("standard")


def arm(seeds, number=0):
    return [fixture for fixtures in seeds for fixture in fixtures if fixture.arm == number]


@pytest.mark.parametrize("count", range(1, 7))
def test_a_round_robin_has_every_pair_once(count):
    pairs = sorted(tuple(sorted(pair)) for pair in round_robin(range(count), mirrors=True))
    assert pairs == list(combinations_with_replacement(range(count), 2))


@pytest.mark.parametrize("games", [1, 2, 3, 13, 400])
def test_both_arms_play_exactly_the_games_asked_for_and_the_same_ones(games):
    seeds = Schedule(ROTA, SEATS, 7, games)
    assert len(set(arm(seeds))) == len(arm(seeds)) == games
    assert [fixture._replace(arm=0) for fixture in arm(seeds, 1)] == arm(seeds)


def test_a_full_cycle_has_each_seating_on_each_table_in_each_mission_once():
    played = [(*each.armies, each.table, each.mission) for each in arm(Schedule(ROTA, SEATS, 0, 4 * 4 * 3 * 3))]
    assert sorted(played) == list(product(range(4), range(4), range(3), "xyz"))


def test_cycles_of_the_same_length_do_not_stay_in_step():
    seeds = Schedule(Rota([(0, 1), (1, 2), (2, 0)], [GROUNDS]), SEATS, 0, 2 * 27)
    assert len({(first.armies, first.table, first.mission) for first, _ in seeds}) == 27


def test_every_prefix_is_about_balanced():
    firsts = [fixtures[0] for fixtures in Schedule(ROTA, SEATS, 0, 400)]
    for length in range(10, len(firsts)):
        for field in ("armies", "table", "mission"):
            counts = Counter(getattr(fixture, field) for fixture in firsts[:length]).values()
            assert max(counts) - min(counts) <= 2


def test_a_longer_run_extends_a_shorter_and_runs_with_other_seeds_share_no_game():
    assert arm(Schedule(ROTA, SEATS, 1, 100))[:31] == arm(Schedule(ROTA, SEATS, 1, 31))
    one, two = ({fixture.seed for fixture in arm(Schedule(ROTA, SEATS, seed, 100))} for seed in (1, 2))
    assert not one & two


def test_seats_swap_unless_that_repeats_the_game():
    assert [armies for armies, _ in SEATS((0, 1), 0)] == [(0, 1), (1, 0)]
    assert [armies for armies, _ in SEATS((1, 1), 0)] == [(1, 1)]
    assert swapping_bots("a", "b")((1, 1), 0) == [((1, 1), ("a", "b")), ((1, 1), ("b", "a"))]
    assert swapping_bots("a", "a")((0, 1), 0) == [((0, 1), ("a", "a")), ((1, 0), ("a", "a"))]


@pytest.mark.parametrize(
    ("armies", "meetings"),
    [
        ((), "KK KM KR MM MR RR"),
        (("rabble",), "KR MR RR"),
        (("rabble", "monks"), "MR"),
        (("monks", "monks"), "MM"),
        (("monks", "rabble", "knights"), "KM KR MR"),
    ],
)
def test_who_meets_whom(armies, meetings):
    programme = draw_up(Terms((ArmPlan("tiny"),), armies))
    initials = [army.name[0] for army in programme.steward.armies]
    assert sorted("".join(sorted(initials[army] for army in pair)) for pair in programme.rota.pairings) == (
        meetings.split()
    )
    assert programme.rota.grounds == [Grounds([None], [None])]
