"""What firers see on the table, and whom their blasts and templates touch."""

from houserule.engine.adding import sum
from houserule.rules.common.field import distance
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth.markers import scatter
from houserule.rules.fifth.profiles import NO_SAVE, Gun
from houserule.rules.fifth.salvos import cover_of
from houserule.rules.fifth.space import Aim, Glance, Sighting, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT, Strike
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.vehicles import VehicleCover
from houserule.rules.fifth.weapons import Blast, Template
from houserule.table.compass import cosine, sine
from houserule.table.terrain import AREA, KINDS, Point, Terrain

RAYS = 9


def targets(ground: Ground, unit: Unit, enemies: list[Unit], reach: float, unseen: bool) -> list[Unit]:
    eyes, table = ground.eyes(unit), ground.table
    nearest_first = ground.nearest_first(eyes, enemies)
    return [enemy for gap, enemy in nearest_first if gap <= reach and (unseen or table.can_see(eyes, enemy.ids))]


def glances(ground: Ground, unit: Unit, targets: list[Unit]) -> list[Glance]:
    if not targets:
        return []
    eyes, table = ground.eyes(unit), ground.table
    centre, groups = table.centre(eyes), [target.ids for target in targets]
    looks = table.survey(eyes, [centre], groups)[1]
    return [
        (gap, look, table.facing_from(target.ids[0], *centre) if target.is_vehicle else FRONT)
        for target, gap, look in zip(targets, table.group_gaps(eyes, groups), looks, strict=True)
    ]


def sighting(ground: Ground, unit: Unit, firers: list[Model], target: Unit) -> Sighting:
    eyes, table = ground.eyes(unit), ground.table
    sees, hidden_from, marks = table.sight(eyes, target.ids, ground.margin)
    aims = list(map(Aim, table.gaps(eyes, target.ids), sees))
    if target.is_big:
        saves = _sight_big(ground, eyes, aims, target)
    else:
        seeing = sum(sees)
        saves = [
            ground.save_from(each) if 2 * count > seeing else NO_SAVE
            for count, each in zip(hidden_from, marks, strict=True)
        ]
    if unit.transport:
        return Sighting(dict.fromkeys(firers, aims[0]), saves)
    return Sighting(dict(zip(unit.squad, aims, strict=True)), saves)


def stands_in_cover(ground: Ground, unit: Unit) -> bool:
    """Whether enough of a squad is in area terrain to have cover from any side."""
    saves = [
        ground.save_from(marks) if marks & AREA else NO_SAVE
        for marks in ground.table.marks_under(unit.ids, ground.margin)
    ]
    with ground.game.supposing:
        return cover_of(ground.game, unit, saves) < NO_SAVE


def _sight_big(ground: Ground, eyes: list[int], aims: list[Aim], target: Unit) -> list[int]:
    """Judges each vehicle or monster by nine rays from each firer, and gives the aims the nearest one's facing."""
    table = ground.table
    least_hidden = ground.game.rules[VehicleCover].hidden * RAYS
    nearest = table.nearest_pair(eyes, target.ids)[1]
    seeing = [at for at, aim in enumerate(aims) if aim.sees]
    saves, everyone = [], eyes + target.ids
    for body in target.ids:
        obscured_from = all_marks = 0
        for at in seeing:
            facing, hidden, marks, other = table.big_sight(eyes[at], body, everyone)
            if hidden >= least_hidden:
                obscured_from, all_marks = obscured_from + 1, all_marks | marks
            if body == nearest and target.is_vehicle:
                aims[at] = Aim(aims[at].range, True, facing if other < 0 else other, other >= 0)
        saves.append(ground.save_from(all_marks) if 2 * obscured_from > len(seeing) else NO_SAVE)
    return saves


def bears(ground: Ground, model: Model, gun: Gun, target: Unit) -> bool:
    """A walker pivots to its target, unless it is immobilised."""
    return not (model.unit.is_hull or model.immobilised) or ground.table.in_arc(
        model.id, gun.bearing, gun.arc, target.ids
    )


def _muzzle(model: Model) -> int:
    transport = model.unit.lead.transport
    return transport.ids[0] if transport else model.id


def blasts(ground: Ground, strike: Strike, firers: list[tuple[Model, Aim]], blind: bool) -> list[Splash]:
    game, table, weapon = ground.game, ground.table, strike.weapon
    sizes = game.rules[Blast]
    radius = (sizes.large_diameter if q.LARGE_BLAST in weapon.qualities else sizes.diameter) / 2
    is_barrage = not game.ask.needs_sight(weapon, True)
    landed: list[Point] = []
    splashes = []
    for model, aim in firers:
        muzzle = _muzzle(model)
        aimed_at = table.best_blast(muzzle, strike.target.ids, radius, weapon.least_range, weapon.range, not is_barrage)
        if aimed_at < 0:
            continue
        spot = table.pose(aimed_at)[:2]
        if is_barrage and landed:
            spot = _abutting(ground, strike, landed, spot, 2 * radius)
        elif inches := scatter(game, strike, aim.sees, blind):
            spot = astray(ground, strike.attacker, spot, inches)
        landed.append(spot)
        if 0 <= spot[0] <= ground.width and 0 <= spot[1] <= ground.depth:
            for unit, touched in ground.squads_among(table.within(*spot, radius)).items():
                splashes += _under_blast(ground, unit, touched, spot, table.pose(muzzle)[:2], is_barrage)
    return splashes


def astray(ground: Ground, unit: Unit, spot: Point, inches: float, rule: str = "blast") -> Point:
    """A point so many inches from a spot, in a random direction."""
    direction = ground.game.roll(rolls.DIRECTION.but(rule=rule), unit, unit.id).total
    return spot[0] + inches * cosine(direction), spot[1] + inches * sine(direction)


def _abutting(ground: Ground, strike: Strike, landed: list[Point], wanted: Point, width: float) -> Point:
    """A further shell falls against the first or, one time in three, where the firer likes against any."""
    roll = rolls.SCATTER.but(rule="barrage", needs=ground.game.rules[Blast].stays_on)
    if not ground.game.roll(roll, strike, strike.attacker.id).passed:
        return astray(ground, strike.attacker, landed[0], width, "barrage")
    away, (x, y) = min((distance(spot, wanted), spot) for spot in landed)
    return wanted if away <= width else (x + (wanted[0] - x) * width / away, y + (wanted[1] - y) * width / away)


def _under_blast(
    ground: Ground, unit: Unit, touched: list[int], spot: Point, firer: Point, is_barrage: bool
) -> list[Splash]:
    table = ground.table
    saves = None
    if is_barrage:
        covers = table.sight_from(*spot, unit.ids, ground.margin)
        saves = [NO_SAVE if unit.is_big else ground.save_from(marks) for marks in covers]
    if not unit.is_vehicle:
        return [Splash(unit, len(touched), saves=saves)]
    centred = [table.covers(body, *spot) for body in touched]
    return [
        Splash(unit, 1, table.facing_from(body, *(firer if is_centred else spot)), not is_centred, saves)
        for body, is_centred in zip(touched, centred, strict=True)
    ]


def templates(ground: Ground, strike: Strike, firers: list[tuple[Model, Aim]]) -> list[Splash]:
    table, size = ground.table, ground.game.rules[Template]
    splashes = []
    for model, _ in firers:
        muzzle = _muzzle(model)
        for unit, touched in ground.squads_among(
            table.best_template(muzzle, strike.target.ids, size.length, size.width)
        ).items():
            facing = table.facing_from(touched[0], *table.pose(muzzle)[:2]) if unit.is_vehicle else FRONT
            splashes.append(Splash(unit, len(touched), facing, saves=[]))
    return splashes


def explosion(ground: Ground, model: Model) -> list[Splash]:
    inches = ground.game.roll(rolls.EXPLOSION, model, model.unit.id).total
    caught = ground.squads_among(ground.table.near(model.id, inches))
    return [Splash(unit, len(touched)) for unit, touched in caught.items() if not unit.is_vehicle]


def leave_wreck(ground: Ground, model: Model, exploded: bool) -> None:
    kind = "crater" if exploded else "wreck"
    height = KINDS[kind].height if exploded else model.profile.size.height
    piece = Terrain(kind, ground.table.outline(model.id), height, KINDS[kind].marks)
    ground.table.add_terrain(piece, ground.marks_of(piece))
