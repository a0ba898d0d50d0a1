import pickle
import sys
from dataclasses import FrozenInstanceError, dataclass, field, replace
from typing import NamedTuple

import pytest

from houserule.engine.shortcuts import IS_POSSIBLE, quicken


class Shot(NamedTuple):
    weapon: object
    strength: int = 4
    pierces: bool = False


@dataclass(slots=True)
class Order:
    weapon: object
    strength: int = 4
    pierces: bool = False


@dataclass(slots=True, frozen=True)
class Vow:
    weapon: object
    strength: int = 4
    pierces: bool = False


@pytest.fixture(params=[Shot, Order, Vow])
def kind(request):
    assert quicken(request.param) == IS_POSSIBLE
    return request.param


def parts(made):
    return made.weapon, made.strength, made.pierces


def test_arguments_go_by_place_by_name_or_by_default(kind):
    assert parts(kind("axe")) == ("axe", 4, False)
    assert parts(kind("axe", 6, True)) == ("axe", 6, True)
    assert parts(kind(pierces=True, weapon="axe")) == ("axe", 4, True)
    assert parts(kind("axe", **{"".join(["stren", "gth"]): 9})) == ("axe", 9, False)
    assert pickle.loads(pickle.dumps(kind("axe", 6))) == kind("axe", 6)


@pytest.mark.parametrize(
    ("given", "named", "cause"),
    [
        ((), {}, "missing 1 required"),
        ((1, 2, 3, 4), {}, "positional arguments"),
        ((1,), {"weapon": 2}, "multiple values"),
        ((1,), {"range": 2}, "unexpected keyword"),
    ],
)
def test_a_wrong_call_gets_the_usual_error(kind, given, named, cause):
    with pytest.raises(TypeError, match=cause):
        kind(*given, **named)


def test_nothing_is_leaked_or_freed_early(kind):
    weapon = object()
    before = sys.getrefcount(weapon)
    made = [kind(weapon), kind(weapon=weapon)]
    assert sys.getrefcount(weapon) == before + 2
    with pytest.raises(TypeError):
        kind(weapon, range=1)
    made.clear()
    assert sys.getrefcount(weapon) == before


def test_a_subclass_keeps_its_own_way_of_being_made(kind):
    class Counted(kind):
        made = 0

        def __init__(self, weapon):
            Counted.made += 1

    Counted("axe")
    assert Counted.made == 1
    assert not quicken(Counted)


def test_what_could_not_be_changed_still_cannot():
    assert quicken(Shot) == quicken(Vow) == IS_POSSIBLE
    with pytest.raises(AttributeError):
        Shot("axe").strength = 5
    with pytest.raises(FrozenInstanceError):
        Vow("axe").strength = 5
    assert {("axe", 5, False): "found"}[Shot("axe")._replace(strength=5)] == "found"
    assert replace(Vow("axe"), strength=5) == Vow("axe", 5)


def test_a_field_that_goes_only_by_name_cannot_be_given_by_place():
    @dataclass(slots=True)
    class Salvo:
        weapon: str
        strength: int = field(default=4, kw_only=True)
        pierces: bool = False

    assert quicken(Salvo) == IS_POSSIBLE
    assert parts(Salvo("axe", True)) == ("axe", 4, True)
    assert parts(Salvo("axe", strength=6)) == ("axe", 6, False)
    with pytest.raises(TypeError, match="positional arguments"):
        Salvo("axe", True, 6)


def test_a_changed_tuple_is_a_new_one_of_the_same_kind():
    class Volley(Shot):
        pass

    quicken(Shot)
    weapon = object()
    shot = Shot(weapon)
    before = sys.getrefcount(weapon)
    assert parts(shot._replace(pierces=True, strength=7)) == (weapon, 7, True)
    assert parts(shot._replace(**{"".join(["stren", "gth"]): 9})) == (weapon, 9, False)
    assert parts(shot) == (weapon, 4, False)
    assert type(Volley("axe")._replace(strength=5)) is Volley
    with pytest.raises((ValueError, TypeError), match="unexpected field"):
        shot._replace(strength=5, range=1)
    assert sys.getrefcount(weapon) == before


def test_a_class_that_does_more_than_store_its_arguments_is_left_alone():
    @dataclass(slots=True)
    class Listing:
        weapons: list = field(default_factory=list)

    @dataclass(slots=True)
    class Checking:
        strength: int

        def __post_init__(self):
            self.strength = min(10, self.strength)

    @dataclass(slots=True)
    class Naming:
        weapon: str
        strength: int = field(kw_only=True)

    assert not any(map(quicken, (Listing, Checking, Naming, dict)))
