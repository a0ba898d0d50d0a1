from random import Random

import pytest

from houserule.engine.decisions import Assign, Choose, Drawn, Limit, Option, Path, Place, Subset, by_default
from houserule.engine.errors import IllegalAnswer

OPTIONS = [Option("walk", "a", "A"), Option("walk", "b", "B"), Option("run", "c", "C"), Option("hide", "d", "D")]


def too_far(paths):
    return "too far" if any(x > 6 for path in paths for x, *_ in path) else None


CHOOSE = Choose("rule", 0, "topic", OPTIONS)
SUBSET = Subset("rule", 0, "topic", OPTIONS, usual=[0], least=1, most=2, limits=[Limit(frozenset({0, 1}), 1)])
ASSIGN = Assign("rule", 0, "topic", "xy", "pqr", [0, 1], lambda slots: "spread them" if len(set(slots)) < 2 else None)
PATH = Path("rule", 0, "topic", OPTIONS, 1, too_far)
PLACE = Place("rule", 0, "topic", OPTIONS, 1, too_far)
POSE = [1, 2, 0, 90]


def answered(decision, answer):
    step = iter(decision)
    assert next(step) is decision
    with pytest.raises(StopIteration) as end:
        step.send(decision.check(answer))
    return end.value.value


@pytest.mark.parametrize(
    ("decision", "answer", "result"),
    [
        (CHOOSE, 2, "c"),
        (SUBSET, (3, 0, 3), ["a", "d"]),
        (ASSIGN, (2, 0), [2, 0]),
        (PATH, 1, "b"),
        (PATH, [[POSE, [6, 2, 0, -90]]], Drawn([[(1, 2, 0, 90), (6, 2, 0, 270)]])),
        (PLACE, [[POSE]], Drawn([[(1, 2, 0, 90)]])),
    ],
)
def test_a_legal_answer_gives_the_rule_its_value(decision, answer, result):
    assert answered(decision, answer) == result


@pytest.mark.parametrize(
    ("decision", "answer", "why"),
    [
        *((CHOOSE, answer, "from 0 to 3") for answer in (4, -1, True, 1.0, "1", None, [0])),
        (SUBSET, [], "from 1 to 2"),
        (SUBSET, [0, 2, 3], "from 1 to 2"),
        (SUBSET, [0, 1], "at most 1 of: A, B"),
        (SUBSET, [4], "from 0 to 3"),
        (SUBSET, 0, "a list"),
        (ASSIGN, [0], "each of the 2"),
        (ASSIGN, [0, 3], "from 0 to 2"),
        (ASSIGN, [1, 1], "spread them"),
        (PATH, 4, "from 0 to 3"),
        (PATH, [[[7, 0, 0, 0]]], "too far"),
        (PATH, [[POSE], [POSE]], "each of 1 models"),
        (PATH, [[]], "from 1 to 64"),
        (PATH, [[POSE] * 65], "from 1 to 64"),
        (PATH, [[[float("nan"), 0, 0, 0]]], "finite"),
        (PATH, [[[0, 0, 0, float("inf")]]], "x, y, z and facing"),
        (PATH, [[[1, 2]]], "x, y, z and facing"),
        (PATH, None, "x, y, z and facing"),
        (PLACE, [[POSE, POSE]], "from 1 to 1"),
    ],
)
def test_an_illegal_answer_is_refused_with_the_reason(decision, answer, why):
    with pytest.raises(IllegalAnswer, match=why):
        decision.check(answer)


@pytest.mark.parametrize(("decision", "distinct"), [(CHOOSE, 4), (SUBSET, 4 + 5), (ASSIGN, 2), (PATH, 4)])
def test_random_answers_are_legal_and_varied(decision, distinct):
    random = Random(0)
    assert len({str(decision.check(decision.random_answer(random))) for _ in range(300)}) == distinct


def test_each_shape_has_a_default():
    assert [by_default(iter(each)) for each in (CHOOSE, SUBSET, ASSIGN, PLACE)] == ["a", ["a"], [0, 1], "a"]


@pytest.mark.parametrize(
    "decision",
    [
        Choose("rule", 0, "topic", OPTIONS[:1]),
        Subset("rule", 0, "topic", OPTIONS, least=4),
        Assign("rule", 0, "topic", "xy", "p", [0, 0], lambda _: None),
    ],
)
def test_a_decision_with_nothing_to_decide_is_not_put(decision):
    assert list(decision) == []


def test_a_kind_counts_once_however_many_options_have_it():
    assert CHOOSE.offered() == SUBSET.offered() == ("walk", "run", "hide")
    assert (CHOOSE.taken(1), SUBSET.taken([0, 3])) == (("walk",), ("walk", "hide"))
