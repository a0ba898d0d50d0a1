"""The menus reach exactly the answers that a decision's own check allows."""

from collections import Counter
from itertools import chain, combinations, product

import pytest

from houserule.engine.decisions import Assign, Choose, Limit, Option, Subset
from houserule.engine.errors import IllegalAnswer
from houserule.policies.picks import ROWS, picks


def options(count):
    return [Option("thing", number) for number in range(count)]


def reachable(decision, rows=()):
    picking = picks(decision)
    try:
        menu = next(picking)
        for row in rows:
            menu = picking.send(row)
    except StopIteration as end:
        answer = decision.check(end.value)
        return {answer if isinstance(answer, int) else tuple(answer)}
    assert 1 < len(menu.rows) <= ROWS
    return set().union(*(reachable(decision, (*rows, row)) for row in range(len(menu.rows))))


def legal(decision, answers):
    def is_legal(answer):
        try:
            decision.check(answer)
        except IllegalAnswer:
            return False
        return True

    return set(filter(is_legal, answers))


@pytest.mark.parametrize("count", [1, 2, ROWS, ROWS + 1, 2 * ROWS])
def test_every_option_can_be_chosen(count):
    assert reachable(Choose("rule", 0, "topic", options(count))) == set(range(count))


@pytest.mark.parametrize("best", [0, 31, 32, 617, 999])
def test_a_policy_that_scores_rows_finds_the_best_of_a_thousand(best):
    picking, unseen = picks(Choose("rule", 0, "topic", options(1000))), []
    with pytest.raises(StopIteration) as end:
        menu = next(picking)
        while True:
            unseen.append(menu.unseen)
            menu = picking.send(min(range(len(menu.rows)), key=lambda row: abs(menu.rows[row] - best)))
    assert end.value.value == best
    assert unseen == [*range(968, 0, -31), 0]


@pytest.mark.parametrize(
    ("least", "most", "limits"),
    [
        (0, None, []),
        (2, 2, []),
        (0, 0, []),
        (1, 3, [({0, 1, 2}, 1)]),
        (3, None, [({0, 1}, 1), ({0, 2}, 1), ({0, 3}, 1)]),
        (3, 3, [({0, 1}, 1), ({1, 2}, 1), ({2, 3}, 1), ({3, 4}, 1)]),
    ],
)
def test_every_legal_subset_and_no_dead_end(least, most, limits):
    limits = [Limit(frozenset(among), allowed) for among, allowed in limits]
    decision = Subset("rule", 0, "topic", options(5), (), least, most, limits)
    assert reachable(decision) == legal(decision, chain(*(combinations(range(5), size) for size in range(6))))


def uneven(slots):
    counts = [Counter(slots)[slot] for slot in range(3)]
    return "uneven" if max(counts) - min(counts) > 1 else None


@pytest.mark.parametrize(
    ("usual", "objection"),
    [
        ([0, 0, 1, 2], uneven),
        ([0, 1], uneven),
        ([1, 1, 0], lambda _: None),
        ([0, 0, 0, 0], lambda slots: "split" if len(set(slots)) > 1 else None),
        ([0, 0, 0, 0], lambda slots: "not in pairs" if any(count % 2 for count in Counter(slots).values()) else None),
    ],
)
def test_every_legal_assignment_and_no_dead_end(usual, objection):
    decision = Assign("rule", 0, "topic", ["item"] * len(usual), ["a", "b", "c"], usual, objection)
    assert reachable(decision) == legal(decision, product(range(3), repeat=len(usual)))
