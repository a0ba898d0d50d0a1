"""What attacks are worth where house rules bear on them: as `appraisal`, but with no corner cut.

Each range, cover, way of moving and target is put to the rules, for one unit in one set of circumstances at a time.
"""

from array import array
from collections.abc import Iterator
from operator import add

from houserule.engine.cues import Assumption
from houserule.engine.game import Game
from houserule.engine.prospects import Odds
from houserule.engine.ruleset import Setup
from houserule.rules.common import reach
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.appraisal import WAYS, hit_worth, hits_of, melee_weapons
from houserule.rules.ninth.attack import wield
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.orders import aimed
from houserule.rules.ninth.profiles import NEVER, Bracket, Profile, Weapon
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Shot, Strike
from houserule.rules.ninth.traits import LIGHT


def strike_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    if not strike.target.models:
        return 0.0
    return strike.count * hits_of(game, odds, strike) * hit_worth(game, odds, strike)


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


def shot_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """Of one model's weapon at the strike's range, if it may fire."""
    weapon = aimed(game, strike).weapon
    if not weapon.least_range <= strike.range <= weapon.range:
        return 0.0
    may = game.ask.can_fire(strike.shot._replace(weapon=weapon), True)
    return strike_worth(game, odds, strike) if may else 0.0


class CloseAppraisal:
    """One unit's curves (see `reach`), with a row for each enemy and a kit for each damage bracket."""

    def __init__(self, real: Battle, odds: Odds, side: int, index: int, circumstances: frozenset[str]) -> None:
        armies = real.setup.armies
        game: Battle = Game(real.rules, Setup(armies, stated=True))
        self._game, self._odds = game, odds
        state = game.state
        state.turn, state.tick, state.active = 2, 3, side
        for each in state.units:
            each.where = "field"
        unit, self._targets = state.armies[side][index], state.armies[1 - side]
        game.assumed = Assumption(unit.id, circumstances)
        self.rows = len(self._targets)
        self.kits: dict[tuple[int, Profile, Bracket], int] = {}
        self.curves = array("d")
        for profile, (model, *_) in unit.groups.items():
            for stats in dict.fromkeys(profile.brackets):
                self.kits[index, profile, stats] = len(self.kits)
                for target in self._targets:
                    self.curves.extend(self._fire(model, stats, target))
                    self.curves.extend(self._melee(model, stats, target))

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
        game, unit = self._game, model.unit
        cover = dict.fromkeys(target.ids, LIGHT) if game.ask.takes_cover(target, False) else {}
        share, curve = 0.4 if q.ONE_SHOT in weapon.qualities else 1.0, []

        def at(band: int, covered: bool) -> float:
            strike = Strike(unit, [model], weapon, target, 1, stats.ballistic_skill, weapon.strength_of(stats))
            strike.target_size, strike.range = len(target.models), (band + 0.75) * reach.BAND
            strike.cover = cover if covered else {}
            return share * shot_worth(game, self._odds, strike)

        for statuses in WAYS:
            game.state.mark(unit, *statuses)
            used = game.ask.weapon_used(Shot(unit, weapon, target), weapon)
            bands = min(reach.BANDS, int(used.range / reach.BAND) + 1) * game.ask.may_shoot(unit, True)
            beyond = [0.0] * (reach.BANDS - bands)
            clear = [at(band, False) for band in range(bands)] + beyond
            covered = [at(band, True) for band in range(bands)] + beyond if cover else clear
            hidden = 0.0 if game.ask.needs_sight(Shot(unit, used, target), True) else 0.9
            curve += clear + covered + [hidden * worth for worth in clear]
            unit.statuses.clear()
        return curve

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
    """It is kept with the rules, for every game between those armies."""
    key = CloseAppraisal, game.setup.armies, unit.id, circumstances
    found: CloseAppraisal | None = game.rules.cache.get(key)
    if found is None:
        found = game.rules.cache[key] = CloseAppraisal(game, odds, unit.side, unit.index, circumstances)
    return found
