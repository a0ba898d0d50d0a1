# cython: cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
# cython: infer_types=True, annotation_typing=False
"""Weighs many places at once for what a unit could deal and suffer there. It knows distances, and no positions.

The worth of attacks comes in as *curves*, which a rule set works out from its own odds. One curve is what one model
does to one target (a *row*), in points: for each way of having moved, each look and each band of distance, and then
in melee. Only + - * / are used, so that compiled and plain Python agree to the bit.
"""

from __future__ import annotations

from array import array

from houserule.engine.prospects import Prospect

STILL, MOVED, HURRIED, SILENT = 0, 1, 2, -1
"""Ways of having moved. HURRIED is a vehicle's cruising speed, and SILENT any move that forbids shooting."""
CLEAR, IN_COVER, HIDDEN = 0, 1, 2
BANDS = 12
BAND = 6.0
CHARGING = 3 * 3 * BANDS
STANDING = CHARGING + 1
CURVE = STANDING + 1

# The same, as machine numbers.
_BANDS = BANDS
_BAND = BAND
_CHARGING = CHARGING
_CURVE = CURVE


class Threat:
    """One unit as it now stands: the sum of its models' curves, and what else decides whom it can reach."""

    def __init__(self, curves: array[float], rows: int, kits: list[tuple[int, float]]) -> None:
        """`curves` holds `rows` curves for each kit (a kind of model), and `kits` says how many of which it has."""
        self._curves = _summed(curves, rows, kits)
        self.row = 0
        self.worth = self.sure_charge = self.longest_charge = self.depth = 0.0
        self.speed = self.activity = 1.0
        self.is_target = True
        self.scores = False

    def fire(self, row: int, way: int, look: int, gap: float) -> float:
        """What it shoots off a target. Half of its models are taken to stand `depth` behind the nearest."""
        if way < 0:
            return 0.0
        start = row * _CURVE + (way * 3 + look) * _BANDS
        return (self._curves[start + _band(gap)] + self._curves[start + _band(gap + self.depth)]) / 2

    def blows(self, enemy: Threat, charging: bool) -> float:
        """What it does to an enemy in one round of melee."""
        return min(enemy.worth, self._curves[enemy.row * _CURVE + _CHARGING + (0 if charging else 1)])

    def charge_gain(self, enemy: Threat) -> float:
        """What a charge is worth, less part of the blows struck back. A fight that it wins goes on paying."""
        dealt = self.blows(enemy, True)
        taken = enemy.blows(self, False)
        return min(enemy.worth, dealt + 0.5 * max(0.0, dealt - taken)) - 0.7 * taken

    def fighting_range(self) -> float:
        """The furthest from the enemy at which it does over half of the harm that it can, over all rows."""
        most = self._harm_within(0)
        for bands in range(1, _BANDS + 1):
            most = max(most, self._harm_within(bands))
        bands = _BANDS
        while bands and self._harm_within(bands) < 0.55 * most:
            bands -= 1
        return _BAND * bands

    def _harm_within(self, bands: int) -> float:
        """From so many bands off, having stood still; or with none, by charging."""
        total = 0.0
        if bands or self.longest_charge:
            for row in range(len(self._curves) // _CURVE):
                total += self._curves[row * _CURVE + (bands - 1 if bands else _CHARGING)]
        return total

    def _charge_chance(self, gap: float) -> float:
        if gap >= self.longest_charge:
            return 0.0
        return (
            1.0 if gap <= self.sure_charge else (self.longest_charge - gap) / (self.longest_charge - self.sure_charge)
        )

    def _promise(self, enemy: Threat, gap: float, speed: float) -> float:
        """The best that it can hope to shoot off an enemy in a later turn, discounted by the turns to get in range."""
        still = enemy.row * _CURVE
        moved = still + 3 * _BANDS
        best = 0.0
        for band in range(_BANDS):
            if self._curves[still + band] <= best:
                continue
            turns = max(0.0, gap + self.depth - _BAND * (band + 1)) / speed
            best = max(best, self._curves[still + band] / (1 + 0.5 * turns))
            best = max(best, self._curves[moved + band] / (1 + 0.15 * turns + 0.35 * max(0.0, turns - 1)))
            if turns == 0:
                break
        return min(best, enemy.worth)


def _summed(curves: array[float], rows: int, kits: list[tuple[int, float]]) -> array[float]:
    size = rows * _CURVE
    total = array("d", bytes(8 * size))
    for kit, count in kits:
        for index in range(size):
            total[index] += count * curves[kit * size + index]
    return total


def _band(gap: float) -> int:
    band = int(max(0.0, min(gap, 1000.0)) / _BAND)
    return min(band, _BANDS - 1)


class Scales:
    """Weighs places for one unit. `cargo` is the mover or its passengers, whose attacks are the point of closing in.

    Set the rest before weighing. `attention` is the share of each enemy's fire that the mover can expect, `stakes`
    scales risks, and `horizon` is the turns that are left for promise to pay in. Within `near` of its objective the
    mover earns `holding`, and further off it loses `pull` for each inch.
    """

    def __init__(self, mover: Threat, cargo: Threat, enemies: list[Threat]) -> None:
        self.mover, self.cargo, self.enemies = mover, cargo, enemies
        self.attention = self.stakes = self.horizon = 1.0
        self.near = self.pull = self.holding = 0.0

    def weigh(
        self,
        gaps: array[float],
        looks_out: array[int],
        looks_back: array[int],
        ways: list[int],
        to_objective: list[float],
        costs: list[float],
        may_charge: bool,
    ) -> list[Prospect]:
        """The arrays hold a figure for each place and enemy, and the lists one for each place."""
        mover = self.mover
        cargo = self.cargo
        count = len(self.enemies)
        prospects: list[Prospect] = []
        for place in range(len(ways)):
            way = ways[place]
            deals = unloads = risks = later = 0.0
            length = nearest = to_objective[place]
            for index in range(count):
                enemy = self.enemies[index]
                gap = gaps[place * count + index]
                look = looks_out[place * count + index]
                nearest = min(nearest, gap)
                shot = min(enemy.worth, mover.activity * mover.fire(enemy.row, way, look, gap)) * enemy.is_target
                if cargo is mover:
                    deals = max(deals, _with_charge(mover, enemy, gap, shot) if may_charge and way >= 0 else shot)
                else:
                    deals = max(deals, shot)
                    later = max(later, _hope(cargo, enemy, gap, look, mover.speed))
                    if way >= 0:
                        shot = min(enemy.worth, cargo.fire(enemy.row, 1, look, gap - 2)) * enemy.is_target
                        unloads = max(unloads, _with_charge(cargo, enemy, gap - 2, shot) if may_charge else shot)
                later = max(later, _hope(mover, enemy, gap, look, mover.speed))
                risks += enemy.activity * _danger(mover, enemy, gap, looks_back[place * count + index], self.attention)
            risks = self.stakes * risks / (1 + 0.5 * risks / (1 + mover.worth))
            progress = self.holding if length <= self.near else self.pull * (self.near - length)
            deals += 0.5 * unloads
            prospects.append(Prospect(deals, risks, progress, later * self.horizon, 0.0, costs[place], nearest, 1.0))
        return prospects


def _with_charge(unit: Threat, enemy: Threat, gap: float, shot: float) -> float:
    if gap >= unit.longest_charge:
        return shot
    return max(shot, 0.3 * shot + unit._charge_chance(gap) * unit.charge_gain(enemy))


def _danger(mover: Threat, enemy: Threat, gap: float, look: int, attention: float) -> float:
    # An enemy that cannot see the place may find a line by moving.
    closing = enemy.fire(mover.row, 1, min(look, 1), gap - enemy.speed) * (0.35 if look == 2 else 1.0)
    fire = min(mover.worth, max(enemy.fire(mover.row, 0, look, gap), closing))
    charge = enemy._charge_chance(gap - enemy.speed)
    if charge > 0:
        charge *= max(0.0, enemy.charge_gain(mover))
    return attention * fire + min(1.0, 2 * attention) * charge


def _hope(unit: Threat, enemy: Threat, gap: float, look: int, speed: float) -> float:
    fire = unit._promise(enemy, gap, speed)
    if look == 2 and unit.fire(enemy.row, 0, 2, gap) == 0:
        # Closing in is the only sure way to find a line of fire.
        fire *= 0.85 / (1 + gap / 40)
    if unit.longest_charge == 0 or 1.5 * unit.blows(enemy, True) <= fire:
        return fire
    turns = max(0.0, gap - unit.sure_charge) / speed
    return max(fire, unit.charge_gain(enemy) / (1 + 0.25 * turns + 0.15 * max(0.0, turns - 1)))
