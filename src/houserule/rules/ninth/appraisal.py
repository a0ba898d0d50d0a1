"""What each model of one army is worth against each unit of another, in points, by the rules in force.

The figures come from the rules' own attack code, run on a stated game under enumerated dice. They depend on the rules
and the two armies alone, so all games share them.
"""

from array import array
from collections.abc import Hashable
from dataclasses import replace
from functools import reduce
from operator import add, itemgetter

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.game import Game
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.rules.common import reach
from houserule.rules.common.appraisals import once_for_each_pair
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack import Attack, hit_roll, save_roll, shots_of
from houserule.rules.ninth.attack_rules import stats_of
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import BARE_HANDS, NEVER, Bracket, Profile, UnitProfile, Weapon
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Shot, Strike, Victim
from houserule.rules.ninth.traits import LIGHT

WAYS = ((), (st.MOVED,), (st.MOVED, st.ADVANCED))
"""The statuses of a unit that is still, has moved and has hurried, as `reach` numbers them."""
_SILENT = [0.0] * (reach.CHARGING // len(WAYS))


def melee_weapons(profile: Profile) -> list[Weapon]:
    """Those that a model may make its own attacks with."""
    modes = [mode for arm in profile.arms for mode in arm.modes if mode.type == "melee"]
    return list(dict.fromkeys([mode for mode in modes if q.EXTRA_ONLY not in mode.qualities])) or [BARE_HANDS]


def hits_of(game: Battle, odds: Odds, strike: Strike) -> float:
    """For each time that a weapon is fired or swung. A hit that wounds at once counts for more."""
    weapon, roll = strike.weapon, hit_roll(game, strike)
    times, each = shots_of(game, strike)
    shots = (game.ask.shots(strike, each).mean if each.dice else each.plus) * (times / max(1, strike.count))
    sixes = (weapon.extra_hits + 0.8 * (q.SIXES_WOUND in weapon.qualities)) / 6 if roll.triggers else 0
    return shots * weapon.hit_rolls * (odds.chance(roll) + sixes)


def aspect_of(weapon: Weapon, target: Unit) -> Hashable:
    """All that the built-in rules ask of a target to say how many hits it takes."""
    return weapon.shots.dice and len(target.models), q.AIRCRAFT in target.keywords


def hit_worth(game: Battle, odds: Odds, strike: Strike) -> float:
    """The points that one hit takes off an unhurt target. It is kept by the hit's resolved numbers."""
    attack, weapon = Attack(strike), strike.weapon
    attack.groups, attack.first = attack.groups[:1], None
    victim, wound = attack.groups[0][0].profile, attack.wound_roll(game)
    saves = [save_roll(game, attack.blow(0, piercing)) for piercing in ((False, True) if wound.triggers else (False,))]
    tried = (20,) if game.state.amended.isdisjoint(("damage_dealt", "damage_suffered")) else (1, 2, 3, 6, 20)
    ignore = game.shape(rolls.IGNORE, Victim(attack.groups[0][0], strike))
    defences = victim.wounds, ignore, *[attack.damage_taken(game, 0, damage) for damage in tried]
    numbers: Hashable = wound, *saves, attack.damage_roll(game), weapon.mortal_on_six, *defences
    lost = game.rules.cache.setdefault(hit_worth, {})
    if numbers not in lost:
        attack.groups = [attack.groups[0][:1]]
        endings = odds.outcomes(game, attack.stages()[2:], attack.start(hits=1))
        lost[numbers] = sum(chance * (end.slain[0] * victim.wounds + end.hurt) for end, chance in endings.items())
    return float(lost[numbers] * strike.target.wound_points)


def _better(one: list[float], other: list[float]) -> list[float]:
    """At each place in two curves. It is several times as quick as `max`."""
    if not any(other):
        return one
    return [second if second > first else first for first, second in zip(one, other, strict=True)]


def stated_battle(rules: Rulebook, armies: tuple[Army[UnitProfile], Army[UnitProfile]]) -> Battle:
    """In the first army's second turn, with every unit on the field."""
    game: Battle = Game(rules, Setup(armies, stated=True))
    game.state.turn, game.state.tick = 2, 3
    for unit in game.state.units:
        unit.where = "field"
    return game


class HitTable:
    """What one hit of one army's is worth on each unit of another, unless a house rule shapes it."""

    def __init__(self, rules: Rulebook, odds: Odds, attackers: Army[UnitProfile], defenders: Army[UnitProfile]) -> None:
        self.game, self._odds = stated_battle(rules, (attackers, defenders)), odds
        self._worths: dict[tuple[Weapon, int], list[list[float]]] = {}

    def worths(self, weapon: Weapon, strength: int) -> list[list[float]]:
        """By row: in the open and in cover, at long range and then at close."""
        if (weapon, strength) not in self._worths:
            self._worths[weapon, strength] = [self._on(each, weapon, strength) for each in self.game.state.armies[1]]
        return self._worths[weapon, strength]

    def of(self, strike: Strike, covered: bool) -> float:
        return self.worths(strike.weapon, strike.strength)[strike.target.index][2 * strike.close + covered]

    def _on(self, target: Unit, weapon: Weapon, strength: int) -> list[float]:
        game, worths = self.game, []
        attacker = game.state.armies[0][0]
        strike = Strike(attacker, attacker.models[:1], weapon, target, 1, NEVER, strength)
        cover = dict.fromkeys(target.ids, LIGHT) if not strike.melee and game.ask.takes_cover(target, False) else {}
        for close in (False, True) if weapon.qualities and not strike.melee else (False,):
            strike.close, strike.cover = close, {}
            worth = hit_worth(game, self._odds, strike)
            strike.cover = cover
            worths += [worth, hit_worth(game, self._odds, strike) if cover else worth]
        return (worths * 2)[:4]


hit_table = once_for_each_pair(HitTable)


class Appraisal:
    """One army's curves (see `reach`) against another, with a row for each unit and a kit for each damage bracket."""

    def __init__(self, rules: Rulebook, odds: Odds, attackers: Army[UnitProfile], defenders: Army[UnitProfile]) -> None:
        self._odds = odds
        self._game = stated_battle(rules, (attackers, defenders))
        state = self._game.state
        self._targets = state.armies[1]
        self._hits = hit_table(self._game, odds, 0)
        self._fires: dict[Hashable, list[list[float]]] = {}
        self._appraised: dict[Hashable, int] = {}
        self._blows: dict[tuple[int, Weapon], list[float]] = {}
        self.rows = len(self._targets)
        self.kits: dict[tuple[int, Profile, Bracket], int] = {}
        self.curves = array("d")
        for unit in state.armies[0]:
            for profile, (model, *_) in unit.groups.items():
                for stats in dict.fromkeys(profile.brackets):
                    alike = tuple([arm.modes for arm in profile.arms]), stats, unit.keywords
                    if alike not in self._appraised:
                        self._appraised[alike] = kit = len(self._appraised)
                        self._appraise(kit, model, stats)
                    self.kits[unit.index, profile, stats] = self._appraised[alike]

    def blows(self, kit: int, weapon: Weapon, row: int) -> float:
        return self._blows[kit, weapon][row]

    def _strike(self, model: Model, weapon: Weapon, stats: Bracket, target: Unit) -> Strike:
        skill = stats.weapon_skill if weapon.type == "melee" else stats.ballistic_skill
        strike = Strike(model.unit, [model], weapon, target, 1, skill, weapon.strength_of(stats))
        strike.target_size = len(target.models)
        return strike

    def _hit_worths(self, weapon: Weapon, stats: Bracket) -> list[list[float]]:
        return self._hits.worths(weapon, weapon.strength_of(stats))

    def _appraise(self, kit: int, model: Model, stats: Bracket) -> None:
        arms = model.profile.arms if stats.ballistic_skill < NEVER else ()
        others, pistols = ([[0.0] * reach.CHARGING for _ in self._targets] for _ in range(2))
        for arm in arms:
            modes = [self._curves_of(model, mode, stats) for mode in arm.modes if mode.type not in ("melee", "grenade")]
            for row, total in enumerate(pistols if arm.modes[0].type == "pistol" else others) if modes else ():
                best = reduce(_better, [mode[row] for mode in modes])
                total[:] = map(add, total, best) if any(total) else best
        melee = self._melee(kit, model, stats)
        for row in range(self.rows):
            self.curves.fromlist(_better(others[row], pistols[row]))
            self.curves.extend((melee[row], 0.75 * melee[row]))

    def _curves_of(self, model: Model, weapon: Weapon, stats: Bracket) -> list[list[float]]:
        """By row: one weapon's part of a curve."""
        game, unit = self._game, model.unit
        alike = weapon, stats.ballistic_skill, weapon.strength_of(stats), unit.keywords
        if alike in self._fires:
            return self._fires[alike]
        distances = [(band + 0.75) * reach.BAND for band in range(reach.BANDS)]
        shot = Shot(unit, weapon, self._targets[0])
        near, far = (game.ask.bursts(shot._replace(close=close), 1) for close in (True, False))
        bands = [
            0 if not weapon.least_range <= at <= weapon.range else 1 if 2 * at > weapon.range else 2 for at in distances
        ]
        by_band, share = itemgetter(*bands), (0.4 if q.ONE_SHOT in weapon.qualities else 1.0)
        hidden = 0.0 if game.ask.needs_sight(shot, True) else 0.9
        curves = self._fires[alike] = [[] for _ in self._targets]
        for statuses in WAYS:
            game.state.mark(unit, *statuses)
            can_fire, known = game.ask.can_fire(shot, True), dict[Hashable, float]()
            for curve, target, worths in zip(curves, self._targets, self._hit_worths(weapon, stats), strict=True):
                if not can_fire:
                    curve += _SILENT
                    continue
                if (aspect := aspect_of(weapon, target)) not in known:
                    known[aspect] = share * hits_of(game, self._odds, self._strike(model, weapon, stats, target))
                hits = known[aspect]
                for covered, seen in ((0, 1.0), (1, 1.0), (0, hidden)):
                    curve += by_band(
                        (0.0, seen * hits * far * worths[covered], seen * hits * near * worths[2 + covered])
                    )
            unit.statuses.clear()
        return curves

    def _melee(self, kit: int, model: Model, stats: Bracket) -> list[float]:
        """By row, with the best weapon. Those who are charged strike later, and the curve allows for their losses."""
        game, weapons = self._game, melee_weapons(model.profile)
        extras = [mode for arm in model.profile.arms for mode in arm.modes if mode.extra_attacks]
        each = {}
        for weapon in weapons + extras:
            hits = hits_of(game, self._odds, self._strike(model, weapon, stats, self._targets[0])) * (
                stats.weapon_skill < NEVER
            )
            each[weapon] = [
                hits * worths[0] * game.ask.may_strike(Shot(model.unit, weapon, target), True)
                for target, worths in zip(self._targets, self._hit_worths(weapon, stats), strict=True)
            ]
            self._blows[kit, weapon] = [stats.attacks.mean * worth for worth in each[weapon]]
        return [
            max([self._blows[kit, weapon][row] for weapon in weapons])
            + sum([w.extra_attacks * each[w][row] for w in extras])
            for row in range(self.rows)
        ]


def _through_dense_cover(
    rules: Rulebook, odds: Odds, attackers: Army[UnitProfile], defenders: Army[UnitProfile]
) -> list[float]:
    """For each defender, the share of hits that still land, judged by a few of the attackers' guns."""
    game = stated_battle(rules, (attackers, defenders))
    guns = {
        stats_of(game, model).ballistic_skill: (model, mode)
        for unit in game.state.armies[0]
        for model in unit.models[:1]
        for arm in model.profile.arms[::-1]
        for mode in arm.modes
        if mode.type != "melee" and q.AUTO_HIT not in mode.qualities
    }
    shares = []
    for target in game.state.armies[1]:
        clear = screened = 0.0
        for skill, (model, weapon) in guns.items():
            strike = Strike(model.unit, [model], weapon, target, 1, skill, 0, range=weapon.range)
            clear += odds.chance(hit_roll(game, strike))
            screened += odds.chance(hit_roll(game, replace(strike, screened=True)))
        shares.append(screened / clear if clear else 1.0)
    return shares


through_dense_cover = once_for_each_pair(_through_dense_cover)
appraisal = once_for_each_pair(Appraisal)
"""Of one side's attacks on the other."""
