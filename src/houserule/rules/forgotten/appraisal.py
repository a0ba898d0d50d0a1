"""What one model can see of another and do to it, worked out by the rules in force and kept for the bots."""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from math import inf
from typing import Any, NamedTuple, TypeVar

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.cues import Assumption
from houserule.engine.game import Game
from houserule.engine.hooks import EVERY_INCH
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.rules.common.appraisals import once_for_each_pair
from houserule.rules.common.house_rules import users_rules
from houserule.rules.forgotten import attack as resolving
from houserule.rules.forgotten.damage import damage_roll, shock_test
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.sight import ALL_ROUND, NO_SENSE
from houserule.rules.forgotten.state import NORMAL, STATIONARY, Model, Pace
from houserule.rules.forgotten.stats import Stats, reach_of
from houserule.rules.forgotten.subjects import (
    BLIND_FIRE,
    CLOSE_QUARTERS,
    FALL,
    GRENADE,
    HAZARD,
    Attack,
    Intent,
    Nerve,
    Pair,
    Sighting,
    Situation,
    Stance,
    Wielding,
)
from houserule.table.station import BASE_RADIUS, Light

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

LOSS = (0.0, 0.6, 1.0)
"""A rule of thumb: the share of a model's points that is lost when it is up, down and out."""
SHOCK_LOSS = 0.2


class Grenade(NamedTuple):
    """Its range after a move, the widest gap from its target's base to another that it hits, and a throw's worth."""

    range: float
    span: float
    worth: float


NO_GRENADE = Grenade(0.0, 0.0, 0.0)


class Lazy(dict[K, V]):
    """A table that works out each entry when it is first looked up."""

    def __init__(self, work_out: Callable[..., V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Any) -> V:
        found = self[key] = self._work_out(*key)
        return found


def _resolved(game: Battle, attack: Attack) -> Hashable:
    """The numbers that decide how an attack ends."""
    situation = attack.situation
    if attack.way == CLOSE_QUARTERS:
        own: Hashable = resolving.opposed_rolls(game, attack), damage_roll(game, resolving.riposte(attack))
    elif attack.way in (FALL, HAZARD):
        own = attack.way, shock_test(game, Nerve(attack.target, situation.out_of_contact, attack))
    else:
        to_hit = resolving.throw_roll if attack.way == GRENADE else resolving.hit_roll
        nerve = Nerve(attack.target, situation.out_of_contact, attack)
        own = _netted(to_hit(game, attack)), attack.weapon.blast, shock_test(game, nerve)
    return own, attack.shots, damage_roll(game, attack), situation.target_is_down


def _netted(roll: Roll) -> Roll:
    return roll.but(needs=resolving.face_needed(roll), modifier=0)


def worth(game: Battle, odds: Odds, attack: Attack) -> float:
    """The points that an attack can be expected to cost its target, less those that it costs the attacker."""
    known: dict[Hashable, tuple[float, float]] = game.rules.cache.setdefault(worth, {})
    key = _resolved(game, attack)
    if key not in known:
        start = resolving.opening(attack)
        endings = odds.outcomes(game, resolving.stages(attack), start).items()
        known[key] = (
            sum(chance * (LOSS[end.harm] - LOSS[start.harm] + SHOCK_LOSS * end.is_shocked) for end, chance in endings),
            sum(chance * LOSS[end.own_harm] for end, chance in endings),
        )
    theirs, ours = known[key]
    return theirs * attack.target.profile.points - ours * attack.attacker.profile.points


def _telling_ranges(game: Battle) -> frozenset[float]:
    """A band is judged at its far edge, and a rule may put its own range on either side, so each gives two edges."""
    own = [game.rules.entries[rule].rule for rule in users_rules(game.rules).ids]
    ranges = game.ask.telling_ranges(None, frozenset())
    if ranges >= EVERY_INCH or not all(hasattr(rule, "telling_ranges") for rule in own):
        return ranges | EVERY_INCH
    return ranges.union([inches - 1e-3 for inches in ranges])


@lru_cache(maxsize=1000)
def _named(weapon: str, way: str) -> tuple[str, str]:
    """One tuple serves all the tables."""
    return weapon, way


class Matchup:
    """One kind of model against another. Ranges fall into bands, between the `edges` at which some rule changes.

    A *look* is (band, pace, held, in cover, from behind, unseen, target is down).
    """

    def __init__(self, game: Battle, odds: Odds, model: Model, target: Model) -> None:
        self._game, self._odds, self._model, self._target = game, odds, model, target
        ask, stats = game.ask, game.rules[Stats]
        self.senses = ask.senses_within(Pair(model, target), NO_SENSE)
        self.half_arc = ask.vision_arc(model, ALL_ROUND) / 2
        self._reaches = {weapon: reach_of(game, Wielding(model, weapon)) for weapon in model.weapons}
        guns = [reach * stats.long_range for weapon, reach in self._reaches.items() if weapon.kind == "gun"]
        self.edges = sorted({stats.close_range, *self._reaches.values(), *guns})
        move = ask.move(model, model.profile.move)
        self._strides = {pace: ask.allowance(Stance(model, pace), move) for pace in ask.paces(model, (NORMAL,))}
        if game.rules.patch_rules:
            # A patch's rules may change at ranges of their own, and may lengthen a weapon's at some pace.
            wielded = [
                Wielding(model, weapon, pace) for weapon in model.weapons for pace in (STATIONARY, *self._strides)
            ]
            reaches = {reach_of(game, each) for each in wielded}
            told = [inches for inches in _telling_ranges(game) if 0 < inches < max(reaches)]
            self.edges = sorted({*self.edges, *reaches, *[each * stats.long_range for each in reaches], *told})
        self.stride = self._strides.get(NORMAL, move)
        self.held_stride = ask.allowance(Stance(model, NORMAL, True), move)
        self.sight: Lazy[tuple[Light, bool, bool, bool, Pace, bool], float] = Lazy(self._sight)
        """How far off the target is seen, by (light, is lit, crosses fog, in cover, pace, has fired)."""
        self._alike: dict[Hashable, dict[tuple[str, str], float]] = {}
        """Many looks come to the same, and share one entry of `ways`."""
        self.ways: Lazy[tuple[Any, ...], dict[tuple[str, str], float]] = Lazy(self._ways)
        """By the look, the worth of each weapon's name and way of attacking."""
        self.best: Lazy[tuple[Any, ...], tuple[float, bool]] = Lazy(self._best)
        """By the look and whether it has a grenade: the best attack's worth, and whether it flashes."""
        self.threat: Lazy[tuple[int, bool], float] = Lazy(self._threat)
        """By whole inches and cover, the best that it can do in its next action, moving or not."""
        self.ambush = self.best[bisect_left(self.edges, 7.0), STATIONARY, True, False, False, False, False, False][0]
        """The worth of a held shot at a target that comes into the open nearby."""

    @cached_property
    def grenade(self) -> Grenade:
        """The best that it carries."""
        best = NO_GRENADE
        for weapon, reach in self._reaches.items():
            if weapon.kind == "grenade":
                ways = self.ways[bisect_left(self.edges, reach), NORMAL, False, False, False, False, False]
                if (points := ways.get((weapon.name, GRENADE), 0.0)) > best.worth:
                    best = Grenade(reach + self.stride, weapon.blast - BASE_RADIUS, points)
        return best

    def _sight(self, light: Light, is_lit: bool, fog: bool, in_cover: bool, pace: Pace, has_fired: bool) -> float:
        sighting = Sighting(self._model, self._target, light, is_lit, fog, False, in_cover, pace, has_fired)
        return self._game.ask.detection_range(sighting, inf)

    def _usable(self, band: int, pace: Pace, held: bool, in_cover: bool) -> list[Weapon]:
        stance = Stance(self._model, pace, held)
        if band == len(self.edges) or not self._game.ask.may_attack(stance, True):
            return []
        may_fire, inches = self._game.ask.may_fire(stance, True), self.edges[band]
        return [
            weapon
            for weapon in self._reaches
            if inches <= reach_of(self._game, Wielding(self._model, weapon, pace, held))
            and (
                weapon.kind == "melee"
                or (
                    may_fire
                    and self._game.ask.may_fire_at(Intent(stance, weapon, self._target, inches, in_cover), True)
                )
            )
        ]

    def _ways(
        self, band: int, pace: Pace, held: bool, in_cover: bool, from_behind: bool, unseen: bool, is_down: bool
    ) -> dict[tuple[str, str], float]:
        if from_behind and not in_cover:
            return self.ways[band, pace, held, False, False, unseen, is_down]
        game, model, found = self._game, self._model, {}
        for weapon in self._usable(band, pace, held, in_cover):
            situation = Situation(self.edges[band], in_cover, from_behind, unseen, pace, held, is_down)
            for way in game.ask.ways(Wielding(model, weapon, pace, held), ()):
                if way != BLIND_FIRE:
                    attack = resolving.declare(game, model, self._target, weapon, way, situation)
                    found[_named(weapon.name, way)] = worth(game, self._odds, attack)
        return self._alike.setdefault((*found, *found.values()), found)

    def _best(self, *look: Any) -> tuple[float, bool]:
        best, name = 0.0, ""
        for (weapon, way), points in self.ways[look[:-1]].items():
            if points > best and (way != GRENADE or look[-1]):
                best, name = points, weapon
        used = [weapon for weapon in self._reaches if weapon.name == name]
        return best, any(self._game.ask.flashes(Wielding(self._model, weapon), False) for weapon in used)

    def _threat(self, inches: int, in_cover: bool) -> float:
        return max(
            self.best[bisect_left(self.edges, inches - stride), pace, False, in_cover, False, False, False, False][0]
            for pace, stride in {STATIONARY: 0.0, **self._strides}.items()
        )


def _appraise(rules: Rulebook, odds: Odds, first: Army[Any], second: Army[Any]) -> list[dict[int, Matchup]]:
    game: Battle = Game(rules, Setup((first, second), stated=True))
    known: dict[Hashable, Matchup] = rules.cache.setdefault(Matchup, {})

    def matchup(model: Model, target: Model) -> Matchup:
        key = model.profile, model.team.quality, target.profile, target.team.quality
        if key not in known:
            known[key] = Matchup(game, odds, model, target)
        return known[key]

    state = game.state
    return [{other.id: matchup(model, other) for other in state.sides[1 - model.side]} for model in state.models]


_appraisal = once_for_each_pair(_appraise)


class _UnderPatches(dict[int, dict[int, Matchup]]):
    """A patch may single a unit out, or go by its circumstances. Each model's row is found when it is first wanted."""

    def __init__(self, game: Battle, odds: Odds) -> None:
        self._game, self._odds = game, odds

    def __missing__(self, number: int) -> dict[int, Matchup]:
        game, rules = self._game, self._game.rules
        models, armies = game.state.models, game.setup.armies
        unit, side = models[number].unit, models[number].side
        circumstances = game.ask.circumstances(unit, frozenset())
        if (rows := rules.cache.get((armies, unit, circumstances))) is None:
            # It is appraised from the first seat, so that the games with the seats swapped share the work.
            key = (armies[side], armies[1 - side]), Assumption(unit - side * len(armies[0].units), circumstances)
            if (found := rules.cache.get(key)) is None:
                found = rules.cache[key] = _appraise_unit(rules, self._odds, *key)
            ours, theirs = [m.id for m in models if m.unit == unit], [m.id for m in models if m.side != side]
            rows = {model: dict(zip(theirs, row, strict=True)) for model, row in zip(ours, found, strict=True)}
            rules.cache[armies, unit, circumstances] = rows
        self.update(rows)
        return self[number]


def _appraise_unit(
    rules: Rulebook, odds: Odds, armies: tuple[Army[Any], Army[Any]], assumed: Assumption
) -> list[list[Matchup]]:
    game: Battle = Game(rules, Setup(armies, stated=True))
    game.assumed, known = assumed, dict[Hashable, Matchup]()

    def matchup(model: Model, target: Model) -> Matchup:
        key = model.profile, model.member == 0, target.unit, target.profile, target.member == 0
        if key not in known:
            known[key] = Matchup(game, odds, model, target)
        return known[key]

    state = game.state
    ours = [model for model in state.models if model.unit == assumed.unit]
    return [[matchup(model, other) for other in state.sides[1]] for model in ours]


def matchups(game: Battle, odds: Odds) -> list[dict[int, Matchup]] | dict[int, dict[int, Matchup]]:
    """By the number of a model, and then of its enemy. It holds until the game next changes."""
    rules = game.rules
    if not rules.patch_rules:
        return _appraisal(game, odds, 0)
    if rules.has_circumstances:
        return _UnderPatches(game, odds)
    key = _UnderPatches, game.setup.armies
    rows: list[dict[int, Matchup]] | None = rules.cache.get(key)
    if rows is None:
        table = _UnderPatches(game, odds)
        rows = rules.cache[key] = [table[model.id] for model in game.state.models]
    return rows
