"""Moves into melee and out of it."""

from houserule.engine.adding import sum
from houserule.engine.decisions import Pose, Step
from houserule.engine.prospects import Odds
from houserule.rules.common.events import Did
from houserule.rules.common.field import ids_of
from houserule.rules.common.leeway import Stride
from houserule.rules.common.placing import confirm, in_words
from houserule.rules.fifth import rolls
from houserule.rules.fifth.blows import Melee
from houserule.rules.fifth.casualties import heir_of
from houserule.rules.fifth.combat import is_rooted
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Pace
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.tabletop.rough_ground import (
    brave_terrain,
    come_to_grief,
    met_on,
    slowed_inches,
    slowing_of,
    starts_rough,
)
from houserule.rules.fifth.tabletop.walking import Walk, coherency_of, gait_of
from houserule.table.table import Move, Table
from houserule.table.terrain import CONTACT, DIFFICULT

IN_CONTACT, IN_SUPPORT = 2, 1
ON_FOOT = Pace("move", 0, ignores_terrain=True)


def _charge_pace(ground: Ground, unit: Unit) -> Pace:
    return ground.game.ask.charge_pace(unit, ON_FOOT)


def charge_targets(ground: Ground, unit: Unit, enemies: list[Unit]) -> list[Unit]:
    with ground.game.supposing:
        inches = _charge_pace(ground, unit).inches
    return [enemy for gap, enemy in ground.by_distance(unit, enemies) if gap <= inches]


def charge_chance(ground: Ground, odds: Odds, unit: Unit, target: Unit) -> float:
    table, pace = ground.table, _charge_pace(ground, unit)
    gap = table.gap(unit.ids, target.ids)
    if gap > pace.inches:
        return 0.0
    nearest = table.nearest_pair(unit.ids, target.ids)[1]
    is_rough = starts_rough(ground, unit) or table.marks_under([nearest])[0] & DIFFICULT
    slowing = slowing_of(ground.game, unit, pace) if is_rough else None
    if slowing and slowing.roll:
        return sum([chance for pips, chance in odds.totals(slowing.roll).items() if pips * slowing.inches >= gap])
    return float(not slowing or slowing.inches >= gap)


def charge(ground: Ground, unit: Unit, target: Unit) -> Step[tuple[list[Unit], bool]]:
    game, table, members = ground.game, ground.table, unit.members
    pace = _charge_pace(ground, unit)
    gait, inches = gait_of(game, unit, pace), pace.inches
    move = table.plan_charge(unit.ids, target.ids, inches, gait)
    slowing = (
        slowing_of(game, unit, pace) if move and (starts_rough(ground, unit) or move.crossed & DIFFICULT) else None
    )
    if move and slowing:
        inches = slowed_inches(game, unit, pace, slowing)
        move = move if move.longest <= inches else table.plan_charge(unit.ids, target.ids, inches, gait)
    if not move:
        return [], False
    enemies = game.state.squads(1 - unit.side)

    def objection(paths: list[list[Pose]]) -> str | None:
        """A player may reach other squads too, so long as the declared one is among them."""
        bodies = [body for enemy in enemies for body in enemy.ids]
        if fault := table.check_contact_move(unit.ids, paths, bodies, inches, gait):
            return in_words(fault, "charge", inches=inches)
        drawn, trial = table.make_move(unit.ids, paths), table.copy()
        trial.apply(drawn)
        if not slowing and drawn.crossed & DIFFICULT and slowing_of(game, unit, pace):
            rule = game.rules.in_place_of("difficult-terrain")
            return f"{rule}: this charge was declared as clear of difficult terrain."
        if trial.gap(unit.ids, target.ids) > CONTACT:
            return "charge: a model must reach the target."
        return _hangs_back(table, "charge", planned, drawn, bodies)

    planned = move
    move = yield from confirm(ground, "charge", unit, planned, objection, Stride("charge", inches, gait), enemies)
    tested = brave_terrain(ground, unit, pace, move.ids, met_on(move, pace))
    ground.settle("charge", unit, move, "rushes")
    yield from come_to_grief(game, tested)
    chargers = heir_of(unit, members)
    reached = [enemy for gap, enemy in ground.by_distance(chargers, enemies) if gap <= CONTACT] if chargers else []
    return reached, bool(slowing or tested)


def _hangs_back(table: Table, rule: str, planned: Move, drawn: Move, enemies: list[int]) -> str | None:
    """All who can reach contact must, and the planned move shows how many can."""

    def touching(move: Move) -> int:
        trial = table.copy()
        trial.apply(move)
        return sum([trial.gap([body], enemies) <= CONTACT for body in move.ids])

    most = touching(planned)
    return f"{rule}: as many models as can must reach contact, which is {most}." if touching(drawn) < most else None


def close_in(ground: Ground, rule: str, unit: Unit, foes: list[Unit], inches: float) -> Step[None]:
    """Characters go first, since they fight only if they reach contact."""
    table, gait = ground.table, gait_of(ground.game, unit, ON_FOOT)
    targets = [body for foe in foes for body in foe.ids]
    if is_rooted(unit):
        return
    for character in unit.characters:
        move = table.plan_close_in(character.ids, targets, inches, gait)
        trial = table.copy()
        trial.apply(move)
        if move.longest and trial.gap(character.ids, targets) <= CONTACT:
            ground.settle(rule, character, move, "steps up")

    def objection(paths: list[list[Pose]]) -> str | None:
        if fault := table.check_contact_move(unit.ids, paths, targets, inches, gait):
            return in_words(fault, rule, inches=inches)
        drawn = table.make_move(unit.ids, paths)
        for body, length in zip(drawn.ids, drawn.lengths, strict=True):
            if length > CONTACT and table.gap([body], targets) <= CONTACT:
                return f"{rule}: a model that is already in contact stays where it is."
        return _hangs_back(table, rule, move, drawn, targets)

    move = table.plan_close_in(unit.ids, targets, inches, gait)
    if move.longest:
        taken = yield from confirm(ground, rule, unit, move, objection, Stride(rule, inches, gait), foes)
        ground.settle(rule, unit, taken, "closes in")


def in_contact(ground: Ground, unit: Unit, other: Unit) -> bool:
    return ground.table.gap(unit.ids, other.ids) <= CONTACT


def engaged(ground: Ground, unit: Unit) -> dict[Model, tuple[Unit, ...]]:
    """A model in contact strikes at whom it touches, and one behind at whom its unit-mates touch."""
    support = ground.game.rules[Melee].support_range
    targets = [member for foe in unit.foes for member in foe.members]
    fighters: dict[Model, tuple[Unit, ...]] = {}
    for member in unit.members:
        ids, needed = ids_of(member.models), IN_CONTACT if member.is_character else IN_SUPPORT
        by_target = [ground.table.engaged(ids, ids_of(target.models), support) for target in targets]
        for model, *reaches in zip(member.models, *by_target, strict=True):
            if (best := max(reaches, default=0)) >= needed:
                fighters[model] = tuple([target for target, each in zip(targets, reaches, strict=True) if each == best])
    return fighters


def casualty_order(ground: Ground, models: list[Model], attacker: Unit) -> list[Model]:
    table, unit = ground.table, models[0].unit.lead
    if unit.where != "field":
        return models[::-1]
    source = ground.eyes(attacker) if attacker.where in ("field", "aboard") else []
    with ground.game.supposing:
        order = table.removal_order(unit.ids, *table.centre(source or unit.ids), coherency_of(ground.game, unit))
    everyone, profile = ground.game.state.models, models[0].profile
    if len(models) == len(unit.groups[profile]):
        return [everyone[body] for body in order if everyone[body].profile is profile]
    return [everyone[body] for body in order if everyone[body] in models]


def consolidate(ground: Ground, unit: Unit) -> Step[None]:
    pace = ON_FOOT._replace(inches=ground.game.roll(rolls.CONSOLIDATE, unit, unit.id).total)
    yield from Walk(ground, "consolidation", unit, (pace,), "consolidates", is_safe=True).choose()


def break_off(ground: Ground, unit: Unit) -> Step[bool]:
    """It passes through the enemy that it was fighting."""
    pace = ON_FOOT._replace(inches=ground.game.roll(rolls.BREAK_OFF, unit, unit.id).total, flies=True)
    yield from Walk(ground, "hit-and-run", unit, (pace,), "breaks off", is_safe=True, is_dash=True).choose()
    return all(not in_contact(ground, unit, foe) for foe in unit.foes)


def fall_back(ground: Ground, unit: Unit, from_melee: bool) -> Step[bool]:
    """It is trapped if no way towards its edge, straight or slanting, lets it go half of the distance."""
    game, table = ground.game, ground.table
    inches = game.roll(rolls.FALL_BACK, unit, unit.id).total
    to_edge = min(
        [
            ground.from_own_edge(unit.side, *table.pose(model.id)[:2])[1] - model.profile.size.diameter / 2
            for model in unit.squad
        ]
    )
    if to_edge <= inches:
        game.emit(Did("fall-back", unit.id, "flees off the table"))
        return False
    with game.supposing:
        pace = game.ask.paces(unit, ())[-1]._replace(inches=inches, ignores_terrain=True, shuns_terrain=False)
    x, y = ground.from_own_edge(unit.side, *table.centre(unit.ids))
    # Those who flee from melee may push past the enemy that they were fighting.
    for flies in dict.fromkeys((pace.flies, pace.flies or from_melee)):
        gait = gait_of(game, unit, pace._replace(flies=flies))
        for aside in (0, -1, 1, -4, 4):
            goal = ground.on_table(unit.side, max(1.0, min(ground.frontage(unit.side) - 1, x + aside * y)), 0.5)
            move = table.plan_move(unit.ids, *goal, inches, gait)
            if 2 * sum(move.lengths) >= inches * len(unit.ids):
                tested = brave_terrain(ground, unit, pace, move.ids, met_on(move, pace))
                ground.settle("fall-back", unit, move, "falls back")
                yield from come_to_grief(game, tested)
                return True
    game.emit(Did("fall-back", unit.id, "is trapped"))
    return False
