# cython: wraparound=False
"""The sums of a rough fight between two squads. Compiled and plain Python agree on them to the bit."""

from collections.abc import Callable

import cython

if not cython.compiled:
    from math import sqrt

JAM_COSTS = 0.4
"""The share of a vehicle that being immobilised and losing weapons is worth."""
Ranked = list[tuple[float, float, int]]
"""For each kind of model, the best first: what one does, how many there are, and how wide each is."""


@cython.final
@cython.cclass
class Harm:
    """What a squad does in a turn: firing on the move and at rest, charging, and in a later round of melee."""

    moving: float
    still: float
    charging: float
    standing: float

    def __init__(self, moving: float, still: float, charging: float, standing: float) -> None:
        self.moving, self.still, self.charging, self.standing = moving, still, charging, standing


@cython.final
@cython.cclass
class Arms:
    """Some models, and what the best of them that fit a width do to each target."""

    _rank: Callable[[int], list[Ranked]]
    _ranked: dict[int, list[Ranked]]
    _harms: dict[int, Harm]

    def __init__(self, rank: Callable[[int], list[Ranked]]) -> None:
        """`rank` ranks the models against a row, once for each part of a `Harm`."""
        self._rank, self._ranked, self._harms = rank, {}, {}

    @cython.cfunc
    def harm(self, row: cython.int, width: cython.int) -> Harm:
        key = row * 65536 + width
        known = self._harms.get(key)
        if known is None:
            if row not in self._ranked:
                self._ranked[row] = self._rank(row)
            known = self._harms[key] = Harm(*[_of_those_that_fit(each, width) for each in self._ranked[row]])
        return known


@cython.cfunc
def _of_those_that_fit(ranked: Ranked, width: float) -> float:
    each: float
    count: float
    wide: float
    harm: float = 0.0
    room: float = width
    for each, count, wide in ranked:
        fitting: float = min(count, room // min(wide, width))
        harm, room = harm + each * fitting, room - fitting * wide
        if room <= 0:
            break
    return harm


@cython.final
@cython.cclass
class Fighter:
    """A squad as it now stands."""

    arms: Arms
    widest: cython.int
    row: cython.int
    worth: float
    charges: cython.bint
    is_vehicle: cython.bint
    is_hull: cython.bint

    def __init__(
        self, arms: Arms, widest: int, row: int, worth: float, charges: bool, is_vehicle: bool, is_hull: bool
    ) -> None:
        self.arms, self.widest, self.row, self.worth = arms, widest, row, worth
        self.charges, self.is_vehicle, self.is_hull = charges, is_vehicle, is_hull

    @cython.cfunc
    def harm(self, row: cython.int, width: cython.int, is_jammed: cython.bint) -> Harm:
        harm: Harm = self.arms.harm(row, width)
        if not is_jammed:
            return harm
        left: float = 0.3 if self.is_vehicle else 0.0
        return Harm(left * harm.moving, left * harm.still, 0.0, harm.standing)


@cython.cfunc
def _duel(
    first: Fighter, second: Fighter, width: cython.int, turns: cython.int, jams: cython.bint, shoots: cython.bint
) -> tuple[float, float]:
    """The shares of `second` and of `first` that are lost, when `first` has just moved in and acts first."""
    we_jam: cython.bint = jams and first.widest > width
    they_jam: cython.bint = jams and second.widest > width
    we_charge: cython.bint = first.charges and not we_jam
    they_charge: cython.bint = second.charges and not they_jam
    our: Harm = first.harm(second.row, width, we_jam)
    their: Harm = second.harm(first.row, width, they_jam)
    fire: float = our.still
    their_fire: float = their.still
    # A melee has two rounds to a game turn, and whichever side it suits better will start one.
    edge: float = (2 * our.standing - fire) / second.worth - (2 * their.standing - their_fire) / first.worth
    opening: float = our.moving if shoots else 0.0
    back: float = 0.0
    if first.is_hull or second.is_hull:
        opening = max(opening, our.charging if shoots and we_charge else 0.0)
        fire = max(fire, our.charging if we_charge else 0.0)
        their_fire = max(their_fire, their.standing if they_charge else 0.0)
    elif we_charge if edge > 0 else they_charge:
        if edge > 0 and shoots:
            opening, back = 0.5 * our.moving + our.charging, their.standing
        fire, their_fire = 2 * our.standing, 2 * their.standing
    ours: float = 1 - back / first.worth
    theirs: float = 1 - opening / second.worth
    turn: cython.int
    for turn in range(turns):
        # The ranks behind step up, so a squad's attacks fall more slowly than its numbers.
        ours -= their_fire * _root(theirs) / first.worth
        if turn < turns - 1:
            theirs -= fire * _root(ours) / second.worth
    if they_jam and second.is_vehicle:
        theirs -= JAM_COSTS
    if we_jam and first.is_vehicle:
        ours -= JAM_COSTS
    return min(1.0, 1 - theirs), min(1.0, 1 - ours)


@cython.cfunc
def _root(share: float) -> float:
    return sqrt(share) if share > 0 else 0.0


def duels(
    first: Fighter, second: Fighter, widths: tuple[tuple[int, float], ...], turns: int, jams: bool, shoots: bool
) -> tuple[float, float]:
    """What `first` deals and takes, over the chance of each width. Losses pay in full only when they finish a squad."""
    chance: float
    theirs: float
    ours: float
    dealt: float = 0.0
    taken: float = 0.0
    for width, chance in widths:
        theirs, ours = _duel(first, second, width, turns, jams, shoots)
        dealt, taken = dealt + chance * theirs * (1 + theirs) / 2, taken + chance * ours * (1 + ours) / 2
    return dealt, taken
