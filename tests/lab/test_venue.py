from dataclasses import replace
from pathlib import Path

import pytest

import houserule
from houserule.engine.rulebook import Switches
from houserule.lab import keys, ledger
from houserule.lab.keys import Keys
from houserule.lab.plan import ArmPlan, Steward
from houserule.lab.pool import Pool
from houserule.lab.programme import Terms, draw_up
from houserule.lab.records import fold
from houserule.lab.schedule import swapping_seats
from houserule.lab.venue import Venue

ARMIES = ("knights", "rabble")
SEATS = swapping_seats("standard")


def programme_of(*arms, armies=ARMIES, seed=0):
    return draw_up(Terms(tuple(ArmPlan(arm) if isinstance(arm, str) else arm for arm in arms), armies, seed=seed))


@pytest.fixture(scope="module")
def pool(_tiny_games):
    yield (pool := Pool(1))
    pool.close()


@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_a_record_comes_back_from_the_store_as_it_was_played(pool, seed, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_HELD", 3)
    programme = programme_of("tiny-field-keen", "tiny-field", seed=seed)
    seeds = programme.fixtures(SEATS, 6)
    for number, arm in enumerate(Venue(pool).play(programme.steward, seeds).arms):
        fixtures = [(at, each) for at, fixtures in enumerate(seeds) for each in fixtures if each.arm == number]
        finished = [fold(programme.steward.play(each)) for _, each in fixtures]
        assert [game[:2] for game in arm.games] == fixtures
        assert [game.record for game in arm.games] == [each.record for each in finished]
        assert arm.fired == {rule: sum(each.fired.get(rule, 0) for each in finished) for rule in arm.fired_in}
        assert set(arm.fired) == {rule for each in finished for rule in each.fired}


def test_a_longer_schedule_and_another_plan_play_only_what_is_new(pool):
    venue, alone, both = Venue(pool), programme_of("tiny"), programme_of("tiny-keen", "tiny")
    venue.play(alone.steward, alone.fixtures(SEATS, 4))
    assert (venue.play(alone.steward, alone.fixtures(SEATS, 10)).reused, venue.played) == (4, 10)
    assert (venue.play(both.steward, both.fixtures(SEATS, 10)).reused, venue.played) == (10, 20)


def test_no_seed_is_begun_after_the_time_is_up(pool):
    programme = programme_of("tiny-keen", "tiny")
    found = Venue(pool).play(programme.steward, programme.fixtures(SEATS, 100), until=0)
    assert (found.games, found.interrupted) == (4, False)


def test_a_second_run_takes_its_games_from_the_file_and_finds_the_same(tmp_path):
    terms = {"armies": ARMIES, "games": 6, "jobs": 1, "store": tmp_path / "new folder" / "résultats.sqlite"}
    first = houserule.playtest("tiny-keen", **terms, out=tmp_path)
    again = houserule.playtest("tiny-keen", **terms, out=tmp_path, progress=lambda *_: pytest.fail("a game was played"))
    assert (first.reused, again.reused) == (0, 12)
    assert replace(again, seconds=first.seconds, reused=0) == first


def keys_of(*arms):
    programme = programme_of(*arms, armies=())
    found = Keys(programme.steward)
    return list(dict.fromkeys(found.setting(each).rules.key for each in programme.fixtures(SEATS, 1)[0]))


def test_the_key_follows_a_patchs_text_and_leaves_its_base_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = []
    for name in ("One", "Two"):
        Path("mine.toml").write_text(f'base = "fifth"\nname = "{name}"\n')
        found.append(keys_of("mine.toml", "fifth"))
    assert found[0][0] != found[1][0]
    assert [found[0][1]] == [found[1][1]] == keys_of("fifth")


def test_the_key_follows_the_version_and_the_settings_but_not_their_spelling(monkeypatch):
    def with_seed(value):
        return keys_of(ArmPlan("faulty", Switches(settings=(("fault", "seed", value),))))

    usual = keys_of("faulty")
    assert usual == with_seed("1") != with_seed(2)
    monkeypatch.setattr(keys, "product_version", lambda: "another")
    assert keys_of("faulty") != usual


def test_a_steward_takes_over_only_what_its_plan_shares():
    earlier = programme_of("tiny-keen", "tiny").steward
    later = Steward(programme_of("tiny", "faulty", armies=("monks", "knights")).steward.plan, earlier)
    assert [rules.name for rules in later.rulebooks] == ["tiny", "faulty"]
    assert [army.name for army in later.armies] == ["Monks", "Knights"]
    assert later.rulebooks[0] is earlier.rulebooks[1]
    assert later.armies[1] is earlier.armies[0]
