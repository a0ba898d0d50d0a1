"""On a real `dask scheduler` with two `dask worker`s. The tests run in order, and the last ones break the cluster."""

import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

import houserule
from benchmarks.loopback import HOST, loopback
from houserule import HouseruleError
from houserule.lab import pool
from houserule.lab.cluster import crew, link, roster
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats

ARMIES = ["knights", "rabble"]
PYTHON_PATCH = '''
"""Blunter blades."""
from houserule.kit import Rule, rule

BASE = "tiny"

@rule("blunt")
class Blunt(Rule):
    """Strikes are harder."""

    def strike_roll(self, game, target, usual):
        return usual.plus(-1)
'''
TOML_PATCH = 'base = "blunt.py"\nwithout = ["last-stand"]\n'
ARMY = 'name = "Ogres"\nbands = [{name = "Brutes", models = 4, cost = 25, guard = 7}]\n'


@pytest.fixture(scope="module")
def cluster(_tiny_games):
    with loopback() as cluster, patch("distributed.utils._get_ip", side_effect=AssertionError) as probe:
        cluster.start_scheduler(path=without_houserule(cluster))
        cluster.start_worker("plain", "--nthreads", "2")
        cluster.start_worker("spare", "--nthreads", "1", "--no-nanny")
        cluster.await_workers("plain", "spare")
        yield cluster
    assert not probe.called, "the client must never look for its own address"


def without_houserule(cluster):
    """A path on which the product cannot be imported."""
    (folder := cluster.folder / "bare").mkdir(exist_ok=True)
    (folder / "houserule.py").write_text("raise ModuleNotFoundError('houserule', name='houserule')")
    return str(folder)


def found_by(result):
    return result.games, result.metrics, result.to_json()["fired"], result.failures


def same_as_local(rules, address, progress=None, **terms):
    far = houserule.playtest(rules, cluster=address, progress=progress, **terms)
    assert found_by(far) == found_by(houserule.playtest(rules, jobs=1, **terms))
    return far


def eventually(is_so):
    until = time.monotonic() + 20
    while not is_so() and time.monotonic() < until:
        time.sleep(0.05)
    return is_so()


def kill_workers(cluster, but=()):
    for name in cluster.processes.keys() - {"scheduler", *but}:
        cluster.kill(name)


def at(games, act):
    return lambda done, total: act() if done == games else None


@pytest.mark.slow
def test_two_users_at_once_get_what_a_local_run_gets_from_files_that_only_they_have(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"blunt.py": PYTHON_PATCH, "frail.toml": TOML_PATCH, "ogres.toml": ARMY}.items():
        Path(name).write_text(text)
    own = {"rules": "blunt.py+frail.toml", "against": "tiny", "armies": ["ogres.toml", "monks"], "games": 40}
    shipped = {"rules": "tiny-field-keen", "games": 40, "jobs": 1}
    with ThreadPoolExecutor() as users:
        far = list(users.map(lambda terms: houserule.playtest(**terms, cluster=cluster.address), [own, shipped]))
    assert list(map(found_by, far)) == [found_by(houserule.playtest(**terms | {"jobs": 1})) for terms in (own, shipped)]
    assert far[0].games == 80 and far[0].to_json()["fired"]["blunt"] > 0
    assert eventually(lambda: not cluster.hands("plain") and not cluster.hands("spare"))


CLAIMING = """
base = "tiny"
[[rule]]
id = "sure"
do = "+1 to strike rolls"
[[metric]]
id = "strikes"
when = "after strike rolls"
[[claim]]
id = "fewer-strikes"
metric = "strikes"
direction = "down"
matters = 1
against = { without = ["last-stand"] }
"""
LOPSIDED = """
name = "Lopsided"
bands = [{name = "Bargains", models = 6, cost = 3, guard = 7}, {name = "Abbots", models = 4, cost = 12, guard = 7}]
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("experiment", "terms", "last_stage"),
    [
        ("playtest", {"games": 12, "all_claims": True}, lambda found: found.claim_games),
        ("sweep", {"vary": "rounds=1..3", "goal": "turns=2", "games": 8}, lambda found: found.answer.checks),
        ("exploit", {"games": 200}, lambda found: {each.kind for each in found.suspects} == {"style", "list"}),
        ("balance", {"games": 4, "price_games": 320, "check_games": 8}, lambda found: found.pricing.check),
        ("ablate", {"games": 8}, lambda found: found.verdicts[0].games),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_every_experiment_finds_what_it_finds_locally(cluster, tmp_path, monkeypatch, experiment, terms, last_stage):
    monkeypatch.chdir(tmp_path)
    Path("sure.toml").write_text(CLAIMING)
    Path("lopsided.toml").write_text(LOPSIDED)
    run = partial(
        getattr(houserule, experiment),
        "sure.toml",
        armies=["lopsided.toml", "monks"],
        jobs=1,
        out="out",
        store=None,
        **terms,
    )
    with patch.object(pool.Pool, "play", side_effect=AssertionError("no game may be played here")):
        far = run(cluster=cluster.address)
    assert last_stage(far) and not far.failures
    assert far.to_json() | {"seconds": 0} == run().to_json() | {"seconds": 0}


@pytest.mark.slow
def test_a_plan_goes_to_each_game_process_once_and_the_schedule_is_read_only_a_little_ahead(cluster, monkeypatch):
    orders, send = [], link.Link.send
    monkeypatch.setattr(link.Link, "send", lambda *given: orders.append(given[-1]) or send(*given))
    monkeypatch.setattr(crew, "MOST_IN_BATCH", 4)
    programme, read = draw_up(Terms((ArmPlan("tiny"),), tuple(ARMIES))), []
    seeds = (read.extend(seed) or seed for seed in programme.fixtures(swapping_seats("naive"), 100))
    with closing(crew.Cluster(cluster.address, jobs=1)) as far:
        ahead = [len(read) - done for done, _ in enumerate(far.play(programme.steward.plan, seeds))]
    assert len(ahead) == 100 and max(ahead) <= 24 + 2 * 4 + 2
    assert [b"Lancers" in order for order in orders] == [True] + [False] * (len(orders) - 1)
    assert len(orders) > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "error"),
    [("die", "The worker process died (exit code 9)"), ("hang", "Stalled: the game had not ended after 1 s")],
)
def test_a_game_that_kills_or_hangs_its_process_fails_alone(cluster, monkeypatch, how, error):
    monkeypatch.setattr(pool, "PATIENCE", 1.0)
    terms = {"settings": {"fault.how": how}, "armies": ["knights"], "jobs": 1}
    result = houserule.duel("faulty", "naive", "naive", games=4, cluster=cluster.address, **terms)
    assert {(failure.seed, failure.error) for failure in result.failures} == {(1, error)}
    assert result.score is not None


@pytest.mark.slow
def test_ctrl_c_reports_what_was_played_and_frees_the_cluster(cluster):
    def interrupt():
        raise KeyboardInterrupt

    stopped = houserule.playtest("tiny", games=100_000, jobs=1, cluster=cluster.address, progress=at(60, interrupt))
    assert stopped.interrupted and 0 < stopped.games <= 60
    assert eventually(lambda: not cluster.hands("plain") and not cluster.hands("spare"))


@pytest.mark.slow
def test_processes_killed_from_outside_cost_nothing(cluster, monkeypatch, caplog):
    monkeypatch.setattr(crew, "MOST_IN_BATCH", 20)
    orphans = []

    def kill(done, total):
        if done == 60:
            orphans.extend(cluster.hands("spare"))
            cluster.processes["spare"].kill()
            cluster.hands("plain")[0].kill()

    result = same_as_local("tiny-keen", cluster.address, kill, games=200)
    assert (result.games, result.failures) == (400, ())
    assert "The Dask worker 'spare'" in caplog.text
    assert orphans and eventually(lambda: all(not each.is_running() or each.status() == "zombie" for each in orphans))


@pytest.mark.slow
def test_unfit_workers_are_refused_by_name_even_when_they_join_late(cluster, monkeypatch, caplog):
    (about := cluster.folder / "newer" / "houserule-99.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: houserule\nVersion: 99\n")
    source = str(Path(houserule.__file__).parents[1])
    paths = {"newer": f"{about.parent}{os.pathsep}{source}", "bare": without_houserule(cluster), "unplugged": source}
    monkeypatch.setattr(crew, "MOST_IN_BATCH", 4)

    def join(done, total):
        if done == 1:
            for name, path in paths.items():
                cluster.start_worker(name, "--nthreads", "1", "--no-nanny", path=path)
            cluster.await_workers(*paths)
            time.sleep(1.1)  # The roll is called once a second.

    assert houserule.playtest("tiny-keen", games=100, cluster=cluster.address, progress=join).games == 200
    assert "Refused the Dask worker 'bare'" in caplog.text
    kill_workers(cluster, but=paths)
    with pytest.raises(HouseruleError, match="every Dask worker was refused") as refusal:
        houserule.playtest("tiny-keen", games=60, cluster=cluster.address)
    for name, why in {"newer": "it has houserule 99+", "bare": "houserule is not", "unplugged": "it lacks a"}.items():
        assert why in str(refusal.value).split(f"'{name}' (tcp://")[1][:60]


def test_a_cluster_with_no_workers_is_waited_for_and_then_given_up(cluster, monkeypatch, caplog):
    kill_workers(cluster)
    monkeypatch.setattr(roster, "SECONDS_FOR_WORKERS", 0.2)
    with pytest.raises(HouseruleError, match=f"no worker joined .* dask worker {cluster.address}"):
        houserule.playtest("tiny", cluster=cluster.address)
    assert "Waiting up to 0.2 s" in caplog.text


@pytest.mark.slow
def test_when_the_scheduler_dies_the_games_so_far_are_in_the_store(cluster, tmp_path, monkeypatch):
    kill_workers(cluster)
    cluster.start_worker("last", "--nthreads", "1", "--no-nanny")
    monkeypatch.setattr(crew, "MOST_IN_BATCH", 4)
    terms, counts = {"games": 100, "store": tmp_path / "results.sqlite"}, []
    with pytest.raises(HouseruleError, match="lost the Dask scheduler"):
        houserule.playtest("tiny", cluster=cluster.address, progress=at(30, lambda: cluster.kill("scheduler")), **terms)
    houserule.playtest("tiny", jobs=1, progress=lambda done, total: counts.append(done), **terms)
    assert 0 < len(counts) <= 70


def test_an_address_where_nobody_answers(monkeypatch):
    monkeypatch.setattr(link, "SECONDS_TO_CONNECT", 0.2)
    with socket.create_server((HOST, 0)) as mute, pytest.raises(HouseruleError, match="no Dask scheduler answered"):
        houserule.playtest("tiny", cluster=f"{HOST}:{mute.getsockname()[1]}")
