"""Who in a squad can fire what at one target."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.decisions import Limit
from houserule.rules.common.house_rules import step_of
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.house_rules import house_rules, range_steps
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.shots import as_wielded, reach_of
from houserule.rules.fifth.space import Aim, Sighting
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Gunner, Shelter, Shot

_BURSTS = itemgetter(2)


class Salvo(NamedTuple):
    """One weapon of some identical models, with the aim and bursts of each of them that could fire it."""

    gun: int
    weapon: Weapon
    lines: list[tuple[Model, Aim, int]]
    shot: Shot
    """That of the furthest firer."""
    listed: Weapon | None = None
    """Where house rules shape fire: the weapon before they have changed it."""

    @property
    def bursts(self) -> int:
        return sum(map(_BURSTS, self.lines))


def possible_salvos(game: Battle, unit: Unit, target: Unit, sighting: Sighting) -> tuple[list[Salvo], list[Limit]]:
    """All that a squad could fire at a target, and the limits on firing them together."""
    ask, space, aims = game.ask, game.state.space, sighting.aims
    most_firers = ask.firers_allowed(unit, len(unit.squad))
    one_by_one = most_firers < len(unit.squad) or unit.is_vehicle or q.ARTILLERY in unit.anyone
    make = _house_salvo if house_rules(game.rules).shape_fire else _salvo
    cover = cover_of(game, target, sighting.saves) if make is _house_salvo or game.rules.takes_cues else NO_SAVE
    salvos: list[Salvo] = []
    limits: list[Limit] = []
    for models in [[model] for model in unit.squad] if one_by_one else unit.groups.values():
        aimed = [(model, aims[model]) for model in models if model in aims] if models[0].profile.guns else []
        if not aimed:
            continue
        if len(aimed) > 1:
            aimed.sort(key=_range)
        model, aim = aimed[0]
        gunner = Gunner(unit, model)
        moved = ask.counts_as_moved(gunner, st.MOVED in unit.statuses)
        first = len(salvos)
        for index, gun in enumerate(model.profile.guns):
            if index in model.lost_guns or (gun.arc < 360 and not space.bears(model, gun, target)):
                continue
            modes = [
                salvo
                for weapon in gun.modes
                if (salvo := make(game, index, Shot(unit, model, weapon, aim.range, moved, target, cover), aimed))
            ]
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


def _salvo(game: Battle, gun: int, nearest: Shot, aimed: list[tuple[Model, Aim]]) -> Salvo | None:
    unit, _, weapon, _, moved, target, cover = nearest
    ask, reach = game.ask, reach_of(weapon)
    if nearest.range > reach:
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
        return Shot(unit, model, weapon, aim.range, moved, target, cover)

    # Fire never grows with range, so if the nearest and the furthest agree then so do those between.
    furthest = shot_of(*able[-1])
    bursts = ask.bursts(furthest, 1)
    if len(able) == 1 or ask.bursts(shot_of(*able[0]), 1) == bursts:
        return Salvo(gun, weapon, [(model, aim, bursts) for model, aim in able], furthest) if bursts else None
    lines = [(model, aim, count) for model, aim in able if (count := ask.bursts(shot_of(model, aim), 1))]
    return Salvo(gun, weapon, lines, shot_of(*lines[-1][:2]))


def _house_salvo(game: Battle, gun: int, nearest: Shot, aimed: list[tuple[Model, Aim]]) -> Salvo | None:
    """House rules are asked anew at each range at which they may change their answers."""
    if nearest.range > reach_of(nearest.weapon) and "weapon_range" not in house_rules(game.rules).hooks:
        return None
    steps, lots = range_steps(game), [aimed]
    if len(aimed) > 1 and step_of(steps, nearest.range) != step_of(steps, aimed[-1][1].range):
        lots = [list(lot) for _, lot in groupby(aimed, lambda each: step_of(steps, each[1].range))]
    lines: list[tuple[Model, Aim, int]] = []
    last = None
    for lot in lots:
        shot = as_wielded(game, nearest if lot[0] is aimed[0] else nearest._replace(range=lot[0][1].range))
        if shot and (salvo := _salvo(game, gun, shot, lot)):
            lines, last = lines + salvo.lines, salvo
    return Salvo(gun, last.weapon, lines, last.shot, nearest.weapon) if last else None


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
