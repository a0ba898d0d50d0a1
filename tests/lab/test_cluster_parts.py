"""What needs no cluster."""

import sys

import pytest

import houserule
from houserule import HouseruleError
from houserule.lab.cluster.backlog import Backlog
from houserule.lab.cluster.link import read_address
from houserule.lab.plan import ArmPlan, Fixture, Plan, Source

PLAN = Plan((ArmPlan("patched"), ArmPlan("base")), (Source("a", "A", {}),), ())


def game(arm, seed):
    return Fixture(arm, seed, (0, 0), ("naive", "naive"), None, None)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("tcp://den:9000", "tcp://den:9000"),
        (" den ", "tcp://den:8786"),
        ("tls://den:1/", "tls://den:1"),
        ("[::1]:9000", "tcp://[::1]:9000"),
    ],
)
def test_an_address_may_lack_its_scheme_and_port(typed, address):
    assert read_address(typed) == address


@pytest.mark.parametrize(
    "typed", ["", ":8786", "den:port", "den:0", "den:99999", "http://den:8787/status", "inproc://den", "my den", "[::1"]
)
def test_anything_else_is_no_address(typed):
    with pytest.raises(HouseruleError, match=r"--cluster: .* is no scheduler's address"):
        read_address(typed)


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(HouseruleError, match=r"pip install '\.\[cluster\]'"):
        houserule.playtest("tiny", cluster="127.0.0.1:1")


def test_each_hand_keeps_to_the_arm_that_it_knows():
    backlog, first, second = Backlog(PLAN, ([game(arm, seed)] for seed in range(8) for arm in (0, 1))), set(), set()
    backlog.read_up_to(16)
    assert backlog.take(2, first, set()) == [game(0, 0), game(0, 1)]
    assert backlog.take(2, second, first) == [game(1, 0), game(1, 1)]
    assert [each.arm for each in backlog.take(8, second, first | second)] == [1] * 6
    assert [each.arm for each in backlog.take(8, second, first | second)] == [0] * 6


def test_a_game_that_outlives_no_worker_is_sent_alone_and_then_given_up():
    backlog, fatal = Backlog(PLAN, []), game(0, 0)
    assert backlog.lose([fatal]) == [] and backlog.take(1, set(), set()) == [fatal]
    for _ in range(2):
        assert backlog.lose([fatal]) == [] and backlog.suspects.pop() == fatal
    assert backlog.lose([fatal]) == [fatal] and not backlog
