"""What each model of one army is worth against each unit of another, in points, by the rules in force.

The figures come from the rules' own attack code, run on a stated game under enumerated dice. They depend on the rules
and the two armies alone, so all games share them. Only the models under a marker, and the share of a vehicle that each
damage result is worth, are rules of thumb.
"""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import fields
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.decisions import by_default
from houserule.engine.game import Game
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.stages import Stage
from houserule.rules.common import reach
from houserule.rules.common.appraisals import once_for_each_pair
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.attack import Progress, attack_on, commonest_victim, hit_numbers, hit_roll
from houserule.rules.fifth.blows import attacks_each, initiative_of, melee_strike, own_weapons
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Profile, UnitProfile, Weapon
from houserule.rules.fifth.salvos import cover_of
from houserule.rules.fifth.shots import USUAL_COVER, is_marker, reach_of
from houserule.rules.fifth.state import COMBAT_SPEED, CRUISING_SPEED, STATIONARY, Model, Unit
from houserule.rules.fifth.subjects import FRONT, REAR, SIDE, Gunner, Outcome, Pace, Shot, Situation, Strike

DAMAGE_WORTH = (0.0, 0.12, 0.2, 0.28, 0.35, 1.0, 1.0)
"""By result on the damage table."""
SEAT_WORTH = 3.0
"""What each seat adds to a transport's worth as a target."""
TURN_WORTH = 0.2
"""The share of its points that a unit's turn is worth."""


class Mobility(NamedTuple):
    stride: float
    """Inches a turn, when it wants to be somewhere."""
    sure_charge: float
    longest_charge: float


class Fire(NamedTuple):
    gun: int
    weapon: Weapon
    hits: float
    close: bool
    is_free: bool
    is_alone: bool
    is_indirect: bool


Salvos = tuple[list[Fire], int]
"""What a model can fire at one distance, and how many guns it may use."""


def worth_as_target(unit: Unit) -> float:
    hold = unit.profile.models[0].hold
    return unit.worth + (SEAT_WORTH * hold.capacity if hold else 0)


def hit_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """The points that one hit takes off the commonest model of its target. It is kept by the hit's resolved numbers."""
    target = strike.target
    victim = commonest_victim(target)
    profile, numbers = victim.profile, hit_numbers(game, strike, victim)
    if numbers is None:
        return 0.0
    shares = game.rules.cache.setdefault(hit_worth, {})
    share = shares.get(numbers)
    if share is None:
        attack = attack_on(strike, victim)
        stages: list[Stage[Progress]] = [partial(attack.wound, 0), *attack.stages_after_wounds()]
        share = shares[numbers] = sum(
            chance
            * (
                sum([DAMAGE_WORTH[result] for _, result, _ in end.damage])
                + sum([victim.wounds - sum(left) for _, left in end.left])
            )
            for end, chance in odds.outcomes(game, stages, Progress(1)).items()
        )
    each = worth_as_target(target) / len(target.models) if profile.armour else victim.unit.wound_points
    return float(share * each)


def blows_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """Of one model's attacks in melee."""
    strike.facing = REAR if strike.target.is_hull else FRONT
    attacks = attacks_each(game, strike, round(strike.profile.attacks.mean))
    return attacks * odds.chance(hit_roll(game, strike)) * hit_worth(game, odds, strike)


def under_marker(weapon: Weapon, target: Unit) -> float:
    """The hits that one blast or template scores, on average."""
    if q.TEMPLATE in weapon.qualities:
        return min(3.5, len(target.squad))
    large = q.LARGE_BLAST in weapon.qualities
    return min(3.0 if large else 1.3, (0.65 if large else 0.5) * len(target.squad))


def _modes(profile: Profile) -> list[Weapon]:
    return [weapon for gun in profile.guns for weapon in gun.modes]


class Appraisal:
    """One army's curves (see `reach`) against another. A vehicle has a row for each facing."""

    circumstances: frozenset[str] = frozenset()
    """What it takes to hold of the attackers, where house rules care."""

    def __init__(self, rules: Rulebook, odds: Odds, attackers: Army[UnitProfile], defenders: Army[UnitProfile]) -> None:
        self._odds = odds
        self._game: Battle = Game(rules, Setup((attackers, defenders), stated=True))
        state = self._game.state
        state.turn, state.tick = 2, 3
        for unit in state.units:
            unit.where = "field"
        self._targets = [
            (unit, facing)
            for unit in state.armies[1]
            for facing in ((FRONT, SIDE, REAR) if unit.is_vehicle else (FRONT,))
        ]
        twins = self._twins(state.armies[1])
        self._like_rows = [self._targets.index((twins[unit], facing)) for unit, facing in self._targets]
        """For each row, the first that is just like it."""
        self._covers = {unit: cover_of(self._game, unit, [USUAL_COVER] * len(unit.squad)) for unit in state.armies[1]}
        self._hits: dict[tuple[Profile, Weapon], list[list[float]]] = {}
        self._alike: dict[Hashable, list[list[float]]] = {}
        self._hindrances: dict[tuple[frozenset[str], str, Unit], float] = {}
        self.rows = len(self._targets)
        self.first_row = [row for row, (_, facing) in enumerate(self._targets) if facing == FRONT]
        """By the defending unit's place in its army."""
        self.kits: dict[Profile, int] = {}
        self.curves = array("d")
        self.mobility: dict[int, Mobility] = {}
        """By the attacking unit's place in its army."""
        for unit, twin in self._attackers():
            self.mobility[unit.index] = self._mobility(unit)
            for (profile, models), like in zip(unit.groups.items(), twin.groups, strict=True):
                if twin is unit:
                    self.kits[profile] = len(self.curves) // (self.rows * reach.CURVE)
                    self._appraise(unit, models[0] if q.ARTILLERY in profile.qualities else models[-1])
                    continue
                self.kits[profile] = self.kits[like]
                for weapon, same in zip(_modes(profile), _modes(like), strict=True):
                    self._hits[profile, weapon] = self._hits[like, same]

    def _twins(self, units: list[Unit]) -> dict[Unit, Unit]:
        """For each unit, the first that differs from it in name alone."""
        firsts: dict[Hashable, Unit] = {}
        return {
            unit: firsts.setdefault((unit.profile.role, unit.profile.points, repr(Counter(unit.profile.models))), unit)
            for unit in units
        }

    def _attackers(self) -> Iterable[tuple[Unit, Unit]]:
        """Those to appraise, each with its twin."""
        return self._twins(self._game.state.armies[0]).items()

    def hit(self, profile: Profile, weapon: Weapon, row: int, covered: bool, close: bool) -> float:
        """What one hit is worth, with the statuses that it may bring. Half range counts only against armour."""
        return self._hits[profile, weapon][row][2 * close + covered]

    def start_of(self, profile: Profile, row: int) -> int:
        """The place in `curves` of one model's curve."""
        return (self.kits[profile] * self.rows + row) * reach.CURVE

    def curve(self, profile: Profile, row: int, place: int) -> float:
        """One figure of one model's curve."""
        return self.curves[self.start_of(profile, row) + place]

    def _mobility(self, unit: Unit) -> Mobility:
        ask = self._game.ask
        inches = max([pace.inches for pace in ask.paces(unit, ()) if not pace.silent and not pace.needs_road])
        slow = 1.5 * ask.is_hampered(unit, False)
        runs = not unit.is_hull and ask.may_run(unit, True)
        usual_run, long_run = self._runs(unit) if runs else (0.0, 0.0)
        stride = max(1.0, inches - slow + usual_run)
        if not ask.may_charge(unit, True):
            return Mobility(stride, 0.0, 0.0)
        charge = ask.charge_pace(unit, Pace("charge", 0)).inches
        fleet = runs and ask.charges_after_running(unit, False)
        return Mobility(stride, charge - 2 - slow + max(0.0, usual_run - 0.5) * fleet, charge + 0.5 + long_run * fleet)

    def _runs(self, unit: Unit) -> tuple[float, float]:
        """What a player counts on from a run, and what they may hope for."""
        return 2.5, 5.0

    def _appraise(self, unit: Unit, model: Model) -> None:
        profile = model.profile
        for weapon in _modes(profile):
            # Models that differ only in what a hit does not read, such as a sergeant's Leadership, share figures.
            like = tuple([getattr(weapon, each.name) for each in fields(weapon)]), profile.qualities
            if like not in self._alike:
                worths = {
                    row: self._hit_worths(unit, model, weapon, *self._targets[row]) for row in set(self._like_rows)
                }
                self._alike[like] = [worths[row] for row in self._like_rows]
            self._hits[profile, weapon] = self._alike[like]
        ways = [self._fire_by_band(unit, model, band) for band in (STATIONARY, COMBAT_SPEED, CRUISING_SPEED)]
        distinct: list[Salvos] = []
        for bands in ways:
            distinct += [band for at, band in enumerate(bands) if band not in distinct and band not in bands[:at]]
        looks = (reach.CLEAR, reach.IN_COVER, reach.HIDDEN)
        layout = itemgetter(*[3 * distinct.index(band) + look for bands in ways for look in looks for band in bands])
        first = len(self.curves)
        for row, (target, facing) in enumerate(self._targets):
            if self._like_rows[row] < row:
                start = first + self._like_rows[row] * reach.CURVE
                self.curves.extend(self.curves[start : start + reach.CURVE])
                continue
            self.curves.extend(layout([each for band in distinct for each in self._fire_worths(profile, *band, row)]))
            if facing == FRONT:
                melee = self._melee(unit, model, target)
            self.curves.extend(melee)

    def _fire_by_band(self, unit: Unit, model: Model, speed: int) -> list[Salvos]:
        """What a model can fire at each band of distance, and how many guns."""
        ask = self._game.ask
        unit.band = speed if unit.is_vehicle else STATIONARY
        if speed:
            self._game.state.mark(unit, st.MOVED)
        gunner = Gunner(unit, model)
        moved, allowed = ask.counts_as_moved(gunner, speed > STATIONARY), ask.guns_allowed(gunner, 1)
        weapons = [
            (at, weapon, self._accuracy(unit, model, weapon))
            for at, gun in enumerate(model.profile.guns)
            for weapon in gun.modes
        ]
        bands: list[Salvos] = []
        for band in range(reach.BANDS):
            distance = (band + 0.75) * reach.BAND
            fires = []
            for at, weapon, accuracy in weapons:
                if not weapon.least_range <= distance <= reach_of(weapon):
                    continue
                if bursts := ask.bursts(shot := Shot(unit, model, weapon, distance, moved), 1):
                    close = 2 * distance <= weapon.range
                    fires.append(
                        Fire(
                            at,
                            weapon,
                            bursts * accuracy,
                            close,
                            ask.is_free_gun(shot, False),
                            ask.fires_alone(shot, False),
                            not ask.needs_sight(weapon, True),
                        )
                    )
            bands.append((fires, allowed if fires else 0))
        unit.band = STATIONARY
        unit.statuses.clear()
        return bands

    def _accuracy(self, unit: Unit, model: Model, weapon: Weapon) -> float:
        """Hits, or markers, for each burst. A weapon that fires once a game counts for less."""
        to_hit = hit_roll(self._game, Strike(unit, [model], weapon, self._targets[0][0]))
        return accuracy(self._odds, weapon, to_hit) * (0.4 if q.ONE_SHOT in weapon.qualities else 1)

    def _hit_worths(self, unit: Unit, model: Model, weapon: Weapon, target: Unit, facing: int) -> list[float]:
        """In the open and in cover, at long range and then at close."""
        game = self._game
        strike = Strike(unit, [model], weapon, target, ap=round(weapon.ap.mean), facing=facing)
        strike.strength = game.ask.strength(strike, min(10, round(weapon.strength.mean)))
        if target.is_vehicle and not game.ask.needs_sight(weapon, True):
            strike.facing = SIDE
        hits = game.ask.marker_hits(strike, under_marker(weapon, target)) if is_marker(weapon) else 1
        spread = hits * (1 + self._hindrance(strike))
        worths = []
        for strike.range in (weapon.range, 0) if target.is_vehicle else (weapon.range,):
            strike.cover = NO_SAVE
            worth = spread * hit_worth(game, self._odds, strike)
            strike.cover = self._covers[target]
            worths += [worth, worth and spread * hit_worth(game, self._odds, strike)]
        return worths if target.is_vehicle else worths * 2

    def _hindrance(self, strike: Strike) -> float:
        """What the tests after one casualty are likely to cost the target, as a share of that casualty's own worth."""
        game, target, weapon = self._game, strike.target, strike.weapon
        key = weapon.qualities, weapon.type, target
        if target.is_vehicle or not weapon.qualities:
            return 0.0
        if key not in self._hindrances:

            def share_of_turn_lost(game: Battle, _: float) -> float:
                by_default(
                    game.ask.after_shooting(Outcome(Situation("shooting", target, [strike], target.groups), (1,), (1,)))
                )
                lost = 1.0 if not game.ask.may_shoot(target, True) else 0.3 * bool(target.statuses)
                target.statuses.clear()
                return lost

            lost = sum(share * chance for share, chance in self._odds.outcomes(game, [share_of_turn_lost], 0.0).items())
            self._hindrances[key] = lost * TURN_WORTH * sum([model.wounds for model in target.models])
        return self._hindrances[key]

    def _fire_worths(self, profile: Profile, fires: list[Fire], allowed: int, row: int) -> list[float]:
        """For each look. Fire at what is hidden is less accurate."""
        if not fires:
            return [0.0] * 3
        hits = self._hits
        clear, covered = (
            [f.hits * hits[profile, f.weapon][row][2 * f.close + cover] for f in fires] for cover in (0, 1)
        )
        hidden = [0.7 * worth * fire.is_indirect for worth, fire in zip(clear, fires, strict=True)]
        return [best_salvo(fires, worths, allowed) for worths in (clear, covered, hidden)]

    def _melee(self, unit: Unit, model: Model, target: Unit) -> list[float]:
        """Charging, and not. Those who strike after their enemy are likely to be fewer by then."""
        game, best = self._game, [0.0, 0.0]
        if unit.is_hull or not model.profile.weapon_skill:
            return best
        target.speed = 6.0 * target.is_hull
        weapons = own_weapons(model.profile)
        for weapon in game.ask.melee_weapons(Strike(unit, [model], weapons[0], target, melee=True), weapons):
            game.state.mark(unit, st.CHARGED)
            for at in range(2):
                strike = melee_strike(game, unit, [model], weapon, target)
                worth = blows_worth(game, self._odds, strike)
                is_late = worth and initiative_of(game, strike) < target.models[0].profile.initiative
                best[at] = max(best[at], worth * (0.8 if is_late else 1))
                unit.statuses.clear()
                if not worth:
                    break
        return best


def best_salvo(fires: list[Fire], worths: list[float], allowed: int) -> float:
    if len(fires) == 1 or not any(worths):
        return worths[0] if allowed or fires[0].is_free else 0.0
    counted: dict[int, float] = {}
    free = alone = 0.0
    for fire, worth in zip(fires, worths, strict=True):
        if fire.is_alone:
            alone = max(alone, worth if allowed else 0)
        elif fire.is_free:
            free += worth
        else:
            counted[fire.gun] = max(worth, counted.get(fire.gun, 0.0))
    return max(alone, free + sum(sorted(counted.values(), reverse=True)[:allowed]))


def accuracy(odds: Odds, weapon: Weapon, to_hit: Roll) -> float:
    """Hits, or markers, for each burst of a weapon."""
    return weapon.shots.mean * (1 if is_marker(weapon) else odds.chance(to_hit))


appraisal = once_for_each_pair(Appraisal)
"""Of one side's attacks on the other."""
