"""Declaring one squad's shooting at one target: who can fire what, and the Situations that it comes to."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import product
from math import ceil, sqrt
from operator import itemgetter
from typing import NamedTuple

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Limit
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.attack import commonest_victim, hit_numbers, hit_roll
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.house_rules import SHAPE_A_HIT, house_rules
from houserule.rules.fifth.muster import note_use, requalified
from houserule.rules.fifth.profiles import NO_SAVE, Profile, Weapon
from houserule.rules.fifth.space import Aim, Glance, Sighting, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import SIDE, Gunner, Shelter, Shot, Situation, Strike
from houserule.rules.fifth.weapons import TEMPLATE_LENGTH

USUAL_COVER = 4
_BURSTS = itemgetter(2)


class Salvo(NamedTuple):
    """One weapon of some identical models, with the aim and bursts of each of them that could fire it."""

    gun: int
    weapon: Weapon
    lines: list[tuple[Model, Aim, int]]
    shot: Shot
    """That of the furthest firer."""
    listed: Shot | None = None
    """Where house rules shape fire: the same, before they have changed the weapon."""

    @property
    def bursts(self) -> int:
        return sum(map(_BURSTS, self.lines))


def reach_of(weapon: Weapon) -> float:
    return weapon.range or TEMPLATE_LENGTH


def is_marker(weapon: Weapon) -> bool:
    return q.BLAST in weapon.qualities or q.TEMPLATE in weapon.qualities


def mean_strike(game: Battle, shot: Shot, facing: int) -> Strike:
    """One shot, with any random Strength and AP at their means."""
    unit, model, weapon, distance, _, target, cover = shot
    assert target
    strike = Strike(unit, [model], weapon, target, 1, 0, round(weapon.ap.mean), distance, cover=cover, facing=facing)
    strike.strength = game.ask.strength(strike, min(10, round(weapon.strength.mean)))
    return strike


def as_fired(game: Battle, shot: Shot) -> Shot | None:
    """A shot with its weapon as house rules change it, or None if it is then out of range or forbidden."""
    ask, weapon = game.ask, requalified(game, shot, shot.weapon)
    if q.TEMPLATE not in weapon.qualities and (reach := ask.weapon_range(shot, float(weapon.range))) != weapon.range:
        weapon = replace(weapon, range=reach)
    if not weapon.least_range <= shot.range <= reach_of(weapon):
        return None
    if weapon is not shot.weapon:
        shot = shot._replace(weapon=weapon)
    if shot.moved and ask.fires_as_if_still(shot, False):
        shot = shot._replace(moved=False)
    return shot if ask.may_fire(shot, True) else None


def shots_of(game: Battle, shot: Shot, bursts: int) -> Amount:
    """Of one model."""
    plus, dice, sides = shot.weapon.shots
    return game.ask.shots(shot, Amount(plus * bursts, dice * bursts, sides))


def listed_shots(
    game: Battle, unit: Unit, model: Model, target: Unit, gap: float, cover: int
) -> list[tuple[int, Shot]]:
    """A shot with each mode of each gun that a model still has, in range or not, after the gun's number."""
    moved = game.ask.counts_as_moved(Gunner(unit, model), st.MOVED in unit.statuses)
    return [
        (at, Shot(unit, model, weapon, gap, moved, target, cover))
        for at, gun in enumerate(model.profile.guns)
        if at not in model.lost_guns and at not in model.spent_guns
        for weapon in gun.modes
    ]


def could_fire(game: Battle, unit: Unit, target: Unit, glance: Glance) -> bool:
    """Whether house rules leave a squad any weapon for a target, from its front or its rear, and in cover or not."""
    depth = sqrt(len(unit.squad) - 1)
    for gap, cover in product(dict.fromkeys((glance[0], glance[0] + 2 * depth)), (NO_SAVE, USUAL_COVER)):
        for models in unit.groups.values():
            for _, shot in listed_shots(game, unit, models[-1], target, gap, cover):
                if as_fired(game, shot):
                    return True
    return False


def possible_salvos(game: Battle, unit: Unit, target: Unit, sighting: Sighting) -> tuple[list[Salvo], list[Limit]]:
    """All that a squad could fire at a target, and the limits on firing them together."""
    ask, space, aims = game.ask, game.state.space, sighting.aims
    most_firers = ask.firers_allowed(unit, len(unit.squad))
    one_by_one = most_firers < len(unit.squad) or unit.is_vehicle or q.ARTILLERY in unit.anyone
    is_house_ruled = house_rules(game.rules).shape_fire or game.rules.takes_cues
    cover = cover_of(game, target, sighting.saves) if is_house_ruled else None
    salvos: list[Salvo] = []
    limits: list[Limit] = []
    for models in [[model] for model in unit.squad] if one_by_one else unit.groups.values():
        aimed = [(model, aims[model]) for model in models if model in aims] if models[0].profile.guns else []
        if not aimed:
            continue
        if len(aimed) > 1:
            aimed.sort(key=_range)
        model = aimed[0][0]
        gunner = Gunner(unit, model)
        moved = ask.counts_as_moved(gunner, st.MOVED in unit.statuses)
        first = len(salvos)
        for index, gun in enumerate(model.profile.guns):
            if index in model.lost_guns or (gun.arc < 360 and not space.bears(model, gun, target)):
                continue
            if cover is None:
                modes = [salvo for weapon in gun.modes if (salvo := _salvo(game, unit, index, weapon, aimed, moved))]
            else:
                shots = [Shot(unit, model, weapon, 0.0, moved, target, cover) for weapon in gun.modes]
                modes = [salvo for shot in shots if (salvo := _house_salvo(game, index, shot, aimed))]
            if len(modes) > 1:
                limits.append(Limit(frozenset(range(len(salvos), len(salvos) + len(modes))), 1))
            salvos += modes
        if len(salvos) > first:
            limits += _limits(game, salvos, first, ask.guns_allowed(gunner, 1))
    if most_firers < len(unit.squad):
        limits.append(Limit(frozenset(range(len(salvos))), most_firers))
    return salvos, limits


def _range(aimed: tuple[Model, Aim]) -> float:
    return aimed[1].range


def _salvo(
    game: Battle, unit: Unit, gun: int, weapon: Weapon, aimed: list[tuple[Model, Aim]], moved: bool
) -> Salvo | None:
    ask, reach = game.ask, reach_of(weapon)
    if aimed[0][1].range > reach:
        return None
    blind = not ask.needs_sight(weapon, True)
    able = [
        (model, aim)
        for model, aim in aimed
        if weapon.least_range <= aim.range <= reach and (aim.sees or blind) and gun not in model.spent_guns
    ]
    if not able:
        return None

    def shot_of(model: Model, aim: Aim) -> Shot:
        return Shot(unit, model, weapon, aim.range, moved)

    # Fire never grows with range, so if the nearest and the furthest agree then so do those between.
    furthest = shot_of(*able[-1])
    bursts = ask.bursts(furthest, 1)
    if len(able) == 1 or ask.bursts(shot_of(*able[0]), 1) == bursts:
        return Salvo(gun, weapon, [(model, aim, bursts) for model, aim in able], furthest) if bursts else None
    lines = [(model, aim, count) for model, aim in able if (count := ask.bursts(shot_of(model, aim), 1))]
    return Salvo(gun, weapon, lines, shot_of(*lines[-1][:2]))


def _house_salvo(game: Battle, gun: int, listed: Shot, aimed: list[tuple[Model, Aim]]) -> Salvo | None:
    """House rules may turn on any range, so they are asked again for each further inch."""
    unit, _, weapon, _, moved, target, cover = listed
    lines: list[tuple[Model, Aim, int]] = []
    inch, bursts, shot, last = -1, 0, None, None
    for model, aim in aimed:
        if gun in model.spent_guns:
            continue
        if ceil(aim.range) != inch:
            inch, shot = ceil(aim.range), as_fired(game, Shot(unit, model, weapon, aim.range, moved, target, cover))
            bursts = game.ask.bursts(shot, 1) if shot else 0
        if shot and bursts and (aim.sees or not game.ask.needs_sight(shot.weapon, True)):
            lines.append((model, aim, bursts))
            last = shot
    return Salvo(gun, last.weapon, lines, last, listed) if last else None


def _limits(game: Battle, salvos: list[Salvo], first: int, allowed: int) -> list[Limit]:
    """Those on the salvos of one model, which are the last from `first`."""
    own = range(first, len(salvos))
    if len(own) == 1 and allowed:
        return []
    counted = frozenset([index for index in own if not game.ask.is_free_gun(salvos[index].shot, False)])
    limits = [Limit(counted, allowed)] if len(counted) > allowed else []
    for index in own:
        if game.ask.fires_alone(salvos[index].shot, False):
            limits += [Limit(frozenset((index, other)), 1) for other in own if other != index]
    return limits


def cover_of(game: Battle, unit: Unit, saves: list[int]) -> int:
    """The cover save of a whole squad, from what covers each of its models."""
    if saves.count(NO_SAVE) == len(saves):
        return NO_SAVE
    shelter = Shelter(unit, saves)
    return game.ask.terrain_cover(shelter, NO_SAVE) if game.ask.is_covered(shelter, False) else NO_SAVE


class Volley:
    """Turns the salvos that a squad fires into strikes on each squad that they hit."""

    def __init__(self, game: Battle, unit: Unit, target: Unit, sighting: Sighting, blind: bool = False) -> None:
        self.game, self.unit, self.target, self.blind = game, unit, target, blind
        self.strikes: dict[Unit, list[Strike]] = {target: []}
        self.overheated: list[Model] = []
        self.imperilled: list[Model] = []
        self._saves = {target: sighting.saves}
        self._covers: dict[Unit, int] = {}

    def declare(self, salvos: list[Salvo]) -> list[Situation]:
        marked: dict[tuple[str, Profile | None], Salvo] = {}
        for salvo in map(self._ready, salvos):
            weapon = salvo.weapon
            if not salvo.lines:
                continue
            if is_marker(weapon):
                # A battery lands its shells together, though each of its guns is chosen by itself.
                key = weapon.name, None if q.BARRAGE in weapon.qualities else salvo.shot.model.profile
                earlier = marked[key].lines if key in marked else []
                marked[key] = salvo._replace(lines=earlier + salvo.lines)
            else:
                self._shoot(salvo)
        for salvo in marked.values():
            self._mark(salvo)
        return [Situation("shooting", hit, strikes, hit.groups) for hit, strikes in self.strikes.items() if strikes]

    def _ready(self, salvo: Salvo) -> Salvo:
        """Does what firing a weapon costs, and asks in earnest what was asked in supposing, so that the rules count."""
        game, unit, shot = self.game, self.unit, salvo.shot
        game.state.mark(unit, st.SHOT)
        note_use(game, unit.side, salvo.weapon)
        gunner = Gunner(unit, shot.model)
        game.ask.counts_as_moved(gunner, st.MOVED in unit.statuses)
        game.ask.guns_allowed(gunner, 1)
        game.ask.bursts(shot, 1)
        if game.ask.bars_assault(shot, False):
            game.state.mark(unit, st.CANNOT_CHARGE)
        if q.ONE_SHOT in salvo.weapon.qualities:
            for model, _, _ in salvo.lines:
                model.spent_guns.append(salvo.gun)
        if q.PSYCHIC in salvo.weapon.qualities:
            return salvo._replace(lines=[line for line in salvo.lines if self._manifests(line[0])])
        return salvo

    def _manifests(self, psyker: Model) -> bool:
        works, perils = self.game.ask.manifests(psyker)
        if perils:
            self.imperilled.append(psyker)
        return works

    def _strike(self, weapon: Weapon, models: list[Model], aim: Aim) -> Strike:
        """Its Strength is the weapon's own, since what the rules make of that may depend on whom it hits."""
        game, unit = self.game, self.unit
        strike = Strike(unit, models, weapon, self.target)
        strike.range, _, strike.facing, strike.glimpsed = aim
        strike.ap = game.roll_amount(rolls.WEAPON_STAT, weapon.ap, strike, unit.id)
        strike.strength = min(10, game.roll_amount(rolls.WEAPON_STAT, weapon.strength, strike, unit.id))
        return strike

    def _shots(self, strike: Strike, bursts: int) -> int:
        return self.game.roll_amount(rolls.WEAPON_STAT, strike.weapon.shots, strike, self.unit.id, bursts)

    def _shoot(self, salvo: Salvo) -> None:
        if salvo.listed:
            self._shoot_by_house_rules(salvo, salvo.listed)
            return
        alike: dict[tuple[bool, int, bool], list[tuple[Model, Aim, int]]] = {}
        half = salvo.weapon.range / 2
        for line in salvo.lines:
            aim = line[1]
            alike.setdefault((aim.range <= half, aim.facing, aim.glimpsed), []).append(line)
        for lines in alike.values():
            strike = self._strike(salvo.weapon, [model for model, _, _ in lines], lines[-1][1])
            strike.strength = self.game.ask.strength(strike, strike.strength)
            strike.count = self._shots(strike, sum(map(_BURSTS, lines)))
            strike.cover = self._cover(self.target)
            self.strikes[self.target].append(strike)

    def _shoot_by_house_rules(self, salvo: Salvo, listed: Shot) -> None:
        """Firers roll together if the rules give them the same numbers."""
        game, cover = self.game, self._cover(self.target)
        by_inch: dict[tuple[int, int, bool, int], list[tuple[Model, Aim, int]]] = {}
        for line in salvo.lines:
            aim = line[1]
            by_inch.setdefault((ceil(aim.range), aim.facing, aim.glimpsed, line[2]), []).append(line)
        alike: dict[Hashable, tuple[Shot, list[tuple[Model, Aim, int]]]] = {}
        for key, lines in by_inch.items():
            shot = salvo.shot._replace(range=lines[-1][1].range)
            numbers: Hashable = None
            if len(by_inch) > 1:
                with game.supposing:
                    weapon = requalified(game, shot._replace(weapon=listed.weapon), listed.weapon)
                    if weapon.qualities != shot.weapon.qualities and not is_marker(weapon):
                        shot = shot._replace(weapon=replace(shot.weapon, qualities=weapon.qualities))
                    numbers = key[1:], shots_of(game, shot, key[3]), self._numbers_of(shot, lines[-1][1])
            alike[numbers] = shot, (alike[numbers][1] if numbers in alike else []) + lines
        for shot, lines in alike.values():
            strike = self._strike(shot.weapon, [model for model, _, _ in lines], lines[-1][1])
            strike.cover = cover
            strike.strength = game.ask.strength(strike, strike.strength)
            each = shots_of(game, shot, lines[0][2])
            strike.count = game.roll_amount(rolls.WEAPON_STAT, each, strike, self.unit.id, len(lines))
            if strike.count > 0:
                self.strikes[self.target].append(strike)

    def _numbers_of(self, shot: Shot, aim: Aim) -> Hashable:
        game, strike = self.game, mean_strike(self.game, shot, aim.facing)
        numbers = strike.is_close, shot.weapon.qualities, hit_roll(game, strike)
        if SHAPE_A_HIT.isdisjoint(house_rules(game.rules).hooks):
            return numbers
        return numbers, strike.strength, hit_numbers(game, strike, commonest_victim(self.target))

    def _markers(self, salvo: Salvo, strike: Strike, aim: Aim, bursts: int) -> int:
        if not salvo.listed:
            return self._shots(strike, bursts)
        each = shots_of(self.game, salvo.shot._replace(range=aim.range), bursts)
        return self.game.roll_amount(rolls.WEAPON_STAT, each, strike, self.unit.id)

    def _mark(self, salvo: Salvo) -> None:
        game, weapon = self.game, salvo.weapon
        models = [model for model, _, _ in salvo.lines]
        strike = self._strike(weapon, models, max([aim for _, aim, _ in salvo.lines]))
        strike.cover = salvo.shot.cover
        firers = [
            (model, aim) for model, aim, bursts in salvo.lines for _ in range(self._markers(salvo, strike, aim, bursts))
        ]
        if q.TEMPLATE in weapon.qualities:
            game.note("template")
        else:
            overheat = game.shape(rolls.OVERHEAT, strike)
            if overheat.certain is None:
                fired = [game.throw(overheat, self.unit.id).passed for _ in firers]
                self.overheated += [model for (model, _), fires in zip(firers, fired, strict=True) if not fires]
                firers = [firer for firer, fires in zip(firers, fired, strict=True) if fires]
        for splash in game.ask.land_markers(strike, firers, self.blind):
            if splash.hits:
                self._splash(strike, splash)

    def _splash(self, aimed: Strike, splash: Splash) -> None:
        game, unit, weapon = self.game, splash.unit, aimed.weapon
        strike = Strike(
            self.unit, aimed.models, weapon, unit, splash.hits, ap=aimed.ap, range=aimed.range, automatic=True
        )
        barrage = not splash.off_centre and not game.ask.needs_sight(weapon, True)
        strike.facing = SIDE if barrage else splash.facing
        if aimed.glimpsed and unit is self.target and not barrage and not splash.off_centre:
            strike.facing, strike.glimpsed = aimed.facing, True
        strike.cover = self._cover(unit) if splash.saves is None else cover_of(game, unit, splash.saves)
        strike.strength = game.ask.strength(strike, aimed.strength) // (2 if splash.off_centre else 1)
        for earlier in self.strikes.setdefault(unit, []):
            if earlier.weapon is weapon and _numbers(earlier) == _numbers(strike):
                earlier.count += strike.count
                return
        self.strikes[unit].append(strike)

    def _cover(self, unit: Unit) -> int:
        if unit not in self._covers:
            if unit not in self._saves:
                own = unit is self.unit or unit is self.unit.transport
                self._saves[unit] = (
                    [] if own else self.game.state.space.sighting(self.unit, self.unit.squad, unit).saves
                )
            self._covers[unit] = cover_of(self.game, unit, self._saves[unit])
        return self._covers[unit]


def _numbers(strike: Strike) -> tuple[int, int, int]:
    return strike.strength, strike.facing, strike.cover
