"""Appraising attacks under house rules, which may turn on anything: the range, the target, cover, having moved.

Each squad has an appraisal of its own for each set of circumstances, which is worked out when a bot first needs it.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.cues import Assumption
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.rules.common import reach
from houserule.rules.common.appraisals import new_bands
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.appraisal import Appraisal, Fire, Mobility, appraisal, best_salvo, hit_worth, under_marker
from houserule.rules.fifth.attack import hit_roll
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.house_rules import SHAPE_A_HIT, house_rules, range_steps
from houserule.rules.fifth.profiles import NO_SAVE, Profile, UnitProfile, Weapon
from houserule.rules.fifth.shots import as_fired, is_marker, listed_shots, mean_strike, reach_of, shots_of
from houserule.rules.fifth.state import COMBAT_SPEED, CRUISING_SPEED, STATIONARY, Model, Unit
from houserule.rules.fifth.stated import Stated, state_answers
from houserule.rules.fifth.subjects import FRONT, SIDE, Encounter, Gunner, Shot, Strike
from houserule.rules.fifth.weapons import RapidFire

STRIDES = (0.0, 6.0, 12.0)
"""By speed band."""


def hits_of(game: Battle, odds: Odds, shot: Shot, bursts: int, strike: Strike) -> float:
    """What one model scores on average."""
    weapon, shots = shot.weapon, max(0.0, shots_of(game, shot, bursts).mean)
    if is_marker(weapon):
        return shots * game.ask.marker_hits(strike, under_marker(weapon, strike.target))
    return shots * odds.chance(hit_roll(game, strike))


class _Ready(NamedTuple):
    """A shot that can be fired, and all about it that is the same whichever side of the target it strikes."""

    shot: Shot
    bursts: int
    is_free: bool
    is_alone: bool
    is_indirect: bool


def _ready(game: Battle, listed: Shot) -> _Ready | None:
    ask = game.ask
    if (shot := as_fired(game, listed)) and (bursts := ask.bursts(shot, 1)):
        is_indirect = not ask.needs_sight(shot.weapon, True)
        return _Ready(shot, bursts, ask.is_free_gun(shot, False), ask.fires_alone(shot, False), is_indirect)
    return None


def _fire(game: Battle, odds: Odds, gun: int, ready: _Ready, facing: int, worth_of: Callable[[Strike], float]) -> Fire:
    """Its `hits` is what all its hits are worth."""
    shot, bursts, is_free, is_alone, is_indirect = ready
    strike = mean_strike(game, shot, SIDE if is_indirect else facing)
    worth = worth_of(strike)
    worth = worth and worth * hits_of(game, odds, shot, bursts, strike)
    worth *= 0.4 if q.ONE_SHOT in shot.weapon.qualities else 1
    return Fire(gun, shot.weapon, worth, strike.is_close, is_free, is_alone, is_indirect)


def fire_worth(
    game: Battle, odds: Odds, unit: Unit, model: Model, target: Unit, gap: float, cover: int, facing: int
) -> float:
    """What one model's best salvo takes off a target, as things stand."""
    fires = [
        _fire(game, odds, gun, ready, facing, partial(hit_worth, game, odds))
        for gun, listed in listed_shots(game, unit, model, target, gap, cover)
        if (ready := _ready(game, listed))
    ]
    allowed = game.ask.guns_allowed(Gunner(unit, model), 1)
    return best_salvo(fires, [fire.hits for fire in fires], allowed) if fires else 0.0


class _Span(NamedTuple):
    """A run of bands that no rule can tell apart, and the weapons that might fire into it."""

    bands: list[int]
    weapons: list[tuple[int, Weapon, int]]
    """Each after its gun's number, and before the first band that is just the same for that weapon."""


class CloseAppraisal(Appraisal):
    """One squad's curves. It takes no two units to be alike, and asks the rules anew for each figure."""

    def __init__(
        self,
        rules: Rulebook,
        odds: Odds,
        attackers: Army[UnitProfile],
        defenders: Army[UnitProfile],
        squad: tuple[int, ...],
        circumstances: frozenset[str],
    ) -> None:
        """`squad` has its members' places in their army."""
        self._squad, self._house, self.circumstances = squad, house_rules(rules), circumstances
        self._shapes_hits = not SHAPE_A_HIT.isdisjoint(self._house.hooks)
        self._worths: dict[Hashable, float] = {}
        self._readied: dict[Hashable, _Ready | None] = {}
        self.weapons: dict[tuple[Profile, str, int, int, bool, int], float] = {}
        """What one model's fire with a weapon is worth, by row, way of having moved, cover and band of distance."""
        super().__init__(rules, odds, attackers, defenders)

    def _twins(self, units: list[Unit]) -> dict[Unit, Unit]:
        return {unit: unit for unit in units}

    def _attackers(self) -> Iterable[tuple[Unit, Unit]]:
        game = self._game
        for index in self._squad:
            unit = game.state.armies[0][index]
            game.assumed = Assumption(unit.id, self.circumstances) if game.rules.has_circumstances else None
            yield unit, unit

    def _mobility(self, unit: Unit) -> Mobility:
        game = self._game
        game.state.agenda.phase = "movement"
        mobility = super()._mobility(unit)
        game.state.agenda.phase = "shooting"
        return mobility if game.ask.may_move(unit, True) else mobility._replace(stride=1.0)

    def _runs(self, unit: Unit) -> tuple[float, float]:
        """The usual figures, shifted by as much as the rules shift the mean and the best of a D6."""
        usual, best = super()._runs(unit)
        if "run_roll" not in self._house.hooks:
            return usual, best
        totals = self._odds.totals(self._game.shape(rolls.RUN, unit))
        mean = sum([total * chance for total, chance in totals.items()])
        usual = max(min(totals), usual + mean - 3.5)
        return usual, max(usual, best + max(totals) - 6)

    def _melee(self, unit: Unit, model: Model, target: Unit) -> list[float]:
        game = self._game
        game.state.agenda.phase = "combats"
        state_answers(game, Stated(0.0))
        charging, standing = super()._melee(unit, model, target)
        game.state.agenda.phase = "shooting"
        return [charging * game.ask.may_charge_at(Encounter(unit, target, True), True), standing]

    def _appraise(self, unit: Unit, model: Model) -> None:
        if not self._house.shape_fire:
            super()._appraise(unit, model)
            return
        speeds, spans = (STATIONARY, COMBAT_SPEED, CRUISING_SPEED), self._spans(model)
        for row, (_, facing) in enumerate(self._targets):
            fire: list[float] = []
            if facing == FRONT:
                self._readied.clear()
            for speed in speeds:
                if speed <= COMBAT_SPEED or unit.is_vehicle:
                    fire = self._fire_at(unit, model, row, speed, spans)
                self.curves.extend(fire)
            if facing == FRONT:
                melee = self._melee(unit, model, self._targets[row][0])
            self.curves.extend(melee)

    def _fire_at(self, unit: Unit, model: Model, row: int, speed: int, spans: list[_Span]) -> list[float]:
        """For each look, and in it each band of distance."""
        game, (target, facing) = self._game, self._targets[row]
        unit.band, unit.stride = speed if unit.is_vehicle else STATIONARY, STRIDES[speed]
        if speed:
            game.state.mark(unit, st.MOVED)
        looks = [[0.0] * reach.BANDS for _ in (reach.CLEAR, reach.IN_COVER, reach.HIDDEN)]
        allowed = game.ask.guns_allowed(Gunner(unit, model), 1)
        moved = game.ask.counts_as_moved(Gunner(unit, model), bool(speed))
        for look, cover in ((reach.CLEAR, NO_SAVE), (reach.IN_COVER, self._covers[target])):
            known: dict[tuple[Weapon, int], Fire | None] = {}
            for span, weapons in spans if game.ask.may_shoot(unit, True) else ():
                state_answers(game, Stated(gap := (span[0] + 0.75) * reach.BAND, cover))
                fires = []
                for gun, weapon, first in weapons:
                    if (weapon, first) not in known:
                        if (key := (weapon, first, speed, look)) not in self._readied:
                            self._readied[key] = _ready(game, Shot(unit, model, weapon, gap, moved, target, cover))
                        ready = self._readied[key]
                        known[weapon, first] = ready and _fire(game, self._odds, gun, ready, facing, self._worth_of_hit)
                    if fire := known[weapon, first]:
                        fires.append(fire if fire.gun == gun else fire._replace(gun=gun))
                if not fires:
                    continue
                seen = best_salvo(fires, [fire.hits for fire in fires], allowed)
                unseen = best_salvo(fires, [0.7 * fire.hits * fire.is_indirect for fire in fires], allowed)
                for band in span:
                    looks[look][band] = seen
                    if look == reach.CLEAR:
                        looks[reach.HIDDEN][band] = unseen
                    for fire in fires:
                        if q.ONE_SHOT not in fire.weapon.qualities:
                            self.weapons[model.profile, fire.weapon.name, row, speed, bool(look), band] = fire.hits
        unit.band, unit.stride = STATIONARY, 0.0
        unit.statuses.clear()
        return [worth for look in looks for worth in look]

    def _spans(self, model: Model) -> list[_Span]:
        game = self._game
        guns = [(at, weapon) for at, gun in enumerate(model.profile.guns) for weapon in gun.modes]
        if "weapon_range" in self._house.hooks:
            return [_Span([band], [(*gun, band) for gun in guns]) for band in range(reach.BANDS) if guns]
        shared = [game.rules[RapidFire].close_range, *range_steps(game)]
        changes = [new_bands([each.least_range, each.range / 2, reach_of(each), *shared]) for _, each in guns]
        firsts, spans = [0] * len(guns), list[_Span]()
        for band, are_new in enumerate(zip(*changes, strict=True)):
            firsts = [band if is_new else first for first, is_new in zip(firsts, are_new, strict=True)]
            gap = (band + 0.75) * reach.BAND
            weapons = [(*gun, first) for gun, first in zip(guns, firsts, strict=True) if gap <= reach_of(gun[1])]
            if weapons:
                spans += [_Span([], weapons)] * any(are_new)
                spans[-1].bands.append(band)
        return spans

    def _worth_of_hit(self, strike: Strike) -> float:
        if self._shapes_hits:
            return hit_worth(self._game, self._odds, strike) * (1 + self._hindrance(strike))
        weapon, is_close = strike.weapon, strike.is_close and strike.target.is_vehicle
        key = strike.profile, weapon.name, strike.target, strike.facing, strike.cover, is_close
        if key not in self._worths:
            self._worths[key] = hit_worth(self._game, self._odds, strike) * (1 + self._hindrance(strike))
        return self._worths[key]


def is_acting(game: Battle, unit: Unit) -> bool:
    """Only such a squad has its circumstances kept up to date from one decision to the next."""
    return unit.side == game.state.active or not game.state.tick


def appraisal_of(game: Battle, odds: Odds, unit: Unit) -> Appraisal:
    """The one that holds a squad's attacks on the enemy, as the squad now stands."""
    rules = game.rules
    if not house_rules(rules).bear_on_attacks:
        return appraisal(game, odds, unit.side)
    if rules.has_circumstances and is_acting(game, unit):
        circumstances = game.ask.circumstances(unit.id, frozenset())
    else:
        circumstances = frozenset(unit.circumstances)
    key = CloseAppraisal, game.setup.armies, unit.id, circumstances, *[each.id for each in unit.characters]
    found: Appraisal | None = rules.cache.get(key)
    if found is None:
        armies = game.setup.armies[unit.side], game.setup.armies[1 - unit.side]
        squad = tuple([member.index for member in unit.members])
        same = CloseAppraisal, armies, squad, circumstances
        if same not in rules.cache:
            rules.cache[same] = CloseAppraisal(rules, odds, *armies, squad, circumstances)
        found = rules.cache[key] = rules.cache[same]
    return found
