"""What attacks are worth where house rules bear on them: as `appraisal`, but with no corner cut.

Each cover, way of moving and target is put to the rules, for one unit in one set of circumstances at a time. So is each
range that a rule tells apart from the last.
"""

from array import array
from collections.abc import Hashable, Iterator
from operator import add

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.cues import Assumption
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.rules.common import reach
from houserule.rules.common.house_rules import step_of
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.appraisal import WAYS, hit_table, hit_worth, hits_of, melee_weapons, stated_battle
from houserule.rules.ninth.attack import wield
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.house_rules import ATTACK_HOOKS, SHAPE_A_HIT, range_steps
from houserule.rules.ninth.orders import aimed
from houserule.rules.ninth.profiles import NEVER, Bracket, Profile, UnitProfile, Weapon
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Shot, Strike, is_half_under
from houserule.rules.ninth.traits import LIGHT


def _each_hit(game: Battle, odds: Odds, strike: Strike) -> float:
    if SHAPE_A_HIT.isdisjoint(game.state.amended) and strike.attacker.side != strike.target.side:
        return hit_table(game, odds, strike.attacker.side).of(strike, is_half_under(LIGHT, strike.target, strike.cover))
    return hit_worth(game, odds, strike)


def strike_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    if not strike.target.models:
        return 0.0
    return strike.count * hits_of(game, odds, strike) * _each_hit(game, odds, strike)


def _blow_worth(game: Battle, odds: Odds, model: Model, stats: Bracket, weapon: Weapon, target: Unit) -> float:
    strike = Strike(model.unit, [model], weapon, target, 1, stats.weapon_skill, weapon.strength_of(stats))
    strike.target_size = len(target.models)
    may = stats.weapon_skill < NEVER and game.ask.may_strike(strike.shot, True)
    return strike_worth(game, odds, wield(game, strike)) if may else 0.0


def swing_worth(game: Battle, odds: Odds, model: Model, stats: Bracket, weapon: Weapon, target: Unit) -> float:
    """Of a model's own attacks with one weapon."""
    attacks = game.ask.attacks(Shot(model.unit, weapon, target, False, 0.0, model), stats.attacks)
    return attacks.mean * _blow_worth(game, odds, model, stats, weapon, target)


def melee_worth(game: Battle, odds: Odds, model: Model, stats: Bracket, target: Unit) -> float:
    """With its best weapon, and those that make extra attacks."""
    extras = [mode for arm in model.profile.arms for mode in arm.modes if mode.extra_attacks]
    best = max([swing_worth(game, odds, model, stats, weapon, target) for weapon in melee_weapons(model.profile)])
    return best + sum([mode.extra_attacks * _blow_worth(game, odds, model, stats, mode, target) for mode in extras])


def _may_fire(game: Battle, strike: Strike) -> bool:
    weapon = aimed(game, strike).weapon
    if not weapon.least_range <= strike.range <= weapon.range:
        return False
    return game.ask.can_fire(strike.shot._replace(weapon=weapon) if strike.listed else strike.shot, True)


def shot_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """Of one model's weapon at the strike's range, if it may fire."""
    return strike_worth(game, odds, strike) if _may_fire(game, strike) else 0.0


_GAPS = [(band + 0.75) * reach.BAND for band in range(reach.BANDS)]
Armies = tuple[Army[UnitProfile], Army[UnitProfile]]


class CloseAppraisal:
    """One unit's curves (see `reach`), with a row for each enemy and a kit for each damage bracket."""

    def __init__(self, rules: Rulebook, odds: Odds, armies: Armies, index: int, circumstances: frozenset[str]) -> None:
        """The unit is in the first of the armies."""
        game = stated_battle(rules, armies)
        self._game, self._odds, state = game, odds, game.state
        unit, self._targets = state.armies[0][index], state.armies[1]
        game.assumed = Assumption(unit.id, circumstances)
        self._steps, self._hit_steps = range_steps(game, ATTACK_HOOKS), range_steps(game, SHAPE_A_HIT)
        self._shapes_hits = not SHAPE_A_HIT.isdisjoint(state.amended)
        self._hits: dict[Hashable, float] = {}
        self._fires: dict[Hashable, list[float]] = {}
        self.rows = len(self._targets)
        self.kits: dict[tuple[int, Profile, Bracket], int] = {}
        self.curves = array("d")
        for profile, (model, *_) in unit.groups.items():
            for stats in dict.fromkeys(profile.brackets):
                self.kits[index, profile, stats] = len(self.kits)
                for target in self._targets:
                    self.curves.extend(self._fire(model, stats, target))
                    self.curves.extend(self._melee(model, stats, target))
        self._hits.clear()
        self._fires.clear()

    def _fire(self, model: Model, stats: Bracket, target: Unit) -> Iterator[float]:
        self._game.state.agenda.phase = "shooting"
        others, pistols = ([0.0] * reach.CHARGING for _ in range(2))
        for arm in model.profile.arms if stats.ballistic_skill < NEVER else ():
            modes = [
                self._curve(model, stats, each, target) for each in arm.modes if each.type not in ("melee", "grenade")
            ]
            total = pistols if arm.modes[0].type == "pistol" else others
            total[:] = map(add, total, map(max, [0.0] * reach.CHARGING, *modes)) if modes else total
        return map(max, others, pistols)

    def _curve(self, model: Model, stats: Bracket, weapon: Weapon, target: Unit) -> list[float]:
        key = model.profile, stats.ballistic_skill, weapon.strength_of(stats), weapon, target
        if key in self._fires:
            return self._fires[key]
        game, unit = self._game, model.unit
        cover = dict.fromkeys(target.ids, LIGHT) if game.ask.takes_cover(target, False) else {}
        curve = self._fires[key] = []
        for statuses in WAYS:
            game.state.mark(unit, *statuses)
            used = game.ask.weapon_used(Shot(unit, weapon, target), weapon)
            runs = self._runs(used) if game.ask.may_shoot(unit, True) else []
            clear, covered = [0.0] * reach.BANDS, [0.0] * reach.BANDS
            for bands in runs:
                for look, traits in ((clear, {}), (covered, cover)) if cover else ((clear, {}),):
                    strike = Strike(unit, [model], weapon, target, 1, stats.ballistic_skill, key[2])
                    strike.target_size, strike.range, strike.cover = len(target.models), _GAPS[bands[0]], traits
                    worth = self._shot(strike, statuses) * (0.4 if q.ONE_SHOT in weapon.qualities else 1.0)
                    for band in bands:
                        look[band] = worth
            hidden = 0.0 if game.ask.needs_sight(Shot(unit, used, target), True) else 0.9
            curve += clear + (covered if cover else clear) + [hidden * worth for worth in clear]
            unit.statuses.clear()
        return curve

    def _runs(self, weapon: Weapon) -> list[list[int]]:
        """The bands that a weapon might reach, in runs that no rule tells apart."""
        is_refitted = "weapon_used" in self._game.state.amended
        tells_half = weapon.type == "rapid-fire" or bool(weapon.qualities)
        runs: dict[Hashable, list[int]] = {}
        for band, gap in enumerate(_GAPS[: int(weapon.range / reach.BAND) + 1]):
            reached = weapon.least_range <= gap <= weapon.range
            if is_refitted:
                runs[band] = [band]
            elif reached:
                runs.setdefault((step_of(self._steps, gap), tells_half and 2 * gap <= weapon.range), []).append(band)
        return list(runs.values())

    def _shot(self, strike: Strike, way: Hashable) -> float:
        """As `shot_worth`, but a hit is weighed only once for all the shots in which it must come to the same."""
        game = self._game
        if not _may_fire(game, strike):
            return 0.0
        weapon = strike.weapon
        key: Hashable = weapon, strike.strength, strike.target, bool(strike.cover), strike.close and weapon.qualities
        if self._shapes_hits:
            key = key, way, strike.models[0], step_of(self._hit_steps, strike.range)
        if key not in self._hits:
            self._hits[key] = _each_hit(game, self._odds, strike)
        return strike.count * hits_of(game, self._odds, strike) * self._hits[key]

    def _melee(self, model: Model, stats: Bracket, target: Unit) -> tuple[float, float]:
        """Charging, and then standing. Those who are charged strike later, and the curve allows for their losses."""
        game, unit = self._game, model.unit
        game.state.agenda.phase = "fight"
        standing = melee_worth(game, self._odds, model, stats, target)
        game.state.mark(unit, st.MOVED, st.CHARGED)
        charging = melee_worth(game, self._odds, model, stats, target)
        unit.statuses.clear()
        return charging, 0.75 * standing


def close_appraisal(game: Battle, odds: Odds, unit: Unit, circumstances: frozenset[str]) -> CloseAppraisal:
    """It is kept with the rules, for every game between those armies, in either seat."""
    armies = game.setup.armies[unit.side], game.setup.armies[1 - unit.side]
    key = CloseAppraisal, armies, unit.index, circumstances
    found: CloseAppraisal | None = game.rules.cache.get(key)
    if found is None:
        found = game.rules.cache[key] = CloseAppraisal(game.rules, odds, armies, unit.index, circumstances)
    return found
