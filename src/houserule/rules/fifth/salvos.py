"""Who in a squad can fire what at one target."""

from math import ceil
from operator import itemgetter
from typing import NamedTuple

from houserule.engine.decisions import Limit
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.house_rules import house_rules
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.shots import as_fired, reach_of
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
    listed: Shot | None = None
    """Where house rules shape fire: the same, before they have changed the weapon."""

    @property
    def bursts(self) -> int:
        return sum(map(_BURSTS, self.lines))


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
