"""Tanks that drive at the enemy: tank shock, death or glory, and ramming."""

from functools import partial
from math import atan2, degrees

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Count, Inches, Rule, Target, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import NEVER_WORTH_IT, Action
from houserule.rules.common.events import Did
from houserule.rules.common.groups import by_profile
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.appraisal import hit_worth
from houserule.rules.fifth.blows import melee_strike, own_weapons
from houserule.rules.fifth.casualties import carry_out, hazard, remove, suffer
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.morale import fall_back, holds, leadership_test
from houserule.rules.fifth.profiles import Weapon
from houserule.rules.fifth.state import CRUISING_SPEED, Model, Unit
from houserule.rules.fifth.subjects import FRONT, Nerve, Pace, Shock, Shot, Situation, Strike, Trip
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.movement import count_as_moved
from houserule.rules.fifth.tabletop.outlook import Outlook
from houserule.rules.fifth.tabletop.rough_ground import brave_terrain, come_to_grief, slowing_of, starts_rough
from houserule.rules.fifth.vehicle_damage import is_stuck
from houserule.table.compass import cosine, sine
from houserule.table.terrain import DIFFICULT

FLEEING_COSTS = 0.35
"""The share of its worth that a squad loses by falling back."""
MOST_TARGETS = 2
BACKING_STEP = 0.5
TO_SPARE = 0.5
"""Inches beyond its target that a tank must be able to go."""
RAM = hazard("Ram", strength=1)
"""For prospects, which give each hit its own Strength."""


def _in_reach(game: Battle, unit: Unit, vehicles: bool) -> list[tuple[Unit, float, list[Pace]]]:
    """The nearest enemies that a lone tank could drive at, each with its gap and the paces that reach it."""
    if not unit.is_hull or q.TANK not in unit.own or len(unit.models) > 1 or st.BOARDED in unit.statuses:
        return []
    enemies = [
        enemy for enemy in game.state.squads(1 - unit.side) if enemy.is_vehicle == vehicles and not enemy.is_locked
    ]
    if not enemies:
        return []
    paces = [pace for pace in game.ask.paces(unit, ()) if not pace.needs_road]
    return [
        (enemy, gap, enough)
        for gap, enemy in ground_of(game).by_distance(unit, enemies)[:MOST_TARGETS]
        if (enough := [pace for pace in paces if pace.inches > gap + TO_SPARE])
    ]


class Drive:
    """A tank's straight run at a squad."""

    def __init__(self, ground: Ground, rule_id: str, unit: Unit, target: Unit, pace: Pace, inches: float) -> None:
        self.ground, self.rule, self.unit, self.pace, self.inches = ground, rule_id, unit, pace, inches
        self.tank, self.target = unit.models[0], target
        self.origin = ground.table.pose(self.tank.id)
        x, y = ground.table.pose(ground.table.nearest_pair(unit.ids, target.ids)[1])[:2]
        self.facing = round(degrees(atan2(y - self.origin[1], x - self.origin[0]))) % 360
        self.driven = 0.0

    def _point(self, inches: float) -> tuple[float, float]:
        return self.origin[0] + inches * cosine(self.facing), self.origin[1] + inches * sine(self.facing)

    def outlook(self, odds: Odds, way: int, inches: float) -> Prospect:
        return (
            Outlook(self.ground, odds, self.unit)
            .at([self._point(inches)], [way], may_charge=False)[0]
            ._replace(distance=1e6)
        )

    def _allowed(self, marks: int) -> float:
        """How far it may go over ground with these marks."""
        ground, unit = self.ground, self.unit
        slowing = slowing_of(ground.game, unit, self.pace) if marks & DIFFICULT or starts_rough(ground, unit) else None
        return slowing.inches if slowing and not slowing.roll else self.pace.inches

    def covers(self, gap: float) -> bool:
        """Whether the terrain on the way leaves it the speed to meet a target so far off."""
        if not slowing_of(self.ground.game, self.unit, self.pace):
            return True
        return self._allowed(self.ground.table.sweep(self.tank.id, self.facing, self.inches)[2]) > gap + TO_SPARE

    def is_blocked(self) -> bool:
        """Whether something would stop the tank before it met its target."""
        clear, met, _ = self.ground.table.sweep(self.tank.id, self.facing, self.inches)
        for at, body in met:
            squad = self.ground.game.state.models[body].unit.lead
            if squad is self.target:
                return at > clear
            if self._is_stopped_by(squad):
                break
        return True

    def _is_stopped_by(self, squad: Unit) -> bool:
        return squad.side == self.unit.side or squad.is_locked or (squad.is_vehicle and self.rule != Ramming.id)

    def run(self) -> Step[None]:
        ground, game, unit = self.ground, self.ground.game, self.unit
        game.emit(Did(self.rule, unit.id, "rams" if self.rule == Ramming.id else "tank shocks", self.target.id))
        clear, met, marks = ground.table.sweep(self.tank.id, self.facing, self.inches)
        limit = min(clear, self._allowed(marks))
        flies = self.pace.flies
        tested = brave_terrain(
            ground, unit, self.pace, unit.ids, ground.table.marks_under(unit.ids) if flies else [marks]
        )
        if tested and tested[0][1]:
            limit = self._before_terrain(limit)
        self._drive_to((yield from self._meet([(at, game.state.models[body]) for at, body in met], limit)))
        if self.tank.wounds:
            if flies and not tested:
                tested = brave_terrain(ground, unit, self.pace, unit.ids, ground.table.marks_under(unit.ids))
            elif self.driven < limit - BACKING_STEP:
                # Something else stopped it short of the ground that would have.
                tested = None
            yield from count_as_moved(game, Trip(unit, self.pace, self.driven))
            yield from come_to_grief(game, tested)

    def _before_terrain(self, most: float) -> float:
        """How far it gets before it meets the ground in which it bogs down."""
        inches = 0.0
        while inches < most and not self.ground.table.sweep(self.tank.id, self.facing, inches)[2] & DIFFICULT:
            inches += BACKING_STEP
        return min(inches, most)

    def _meet(self, met: list[tuple[float, Model]], limit: float) -> Step[float]:
        """Deals with whoever is in the way, in turn, and gives how far the tank gets."""
        game, faced = self.ground.game, []
        for at, model in met:
            squad = model.unit.lead
            if at > limit or not model.wounds or (squad in faced and not squad.is_vehicle):
                continue
            if self._is_stopped_by(squad):
                return at - self.ground.keep_off
            faced.append(squad)
            self._drive_to(at - self.ground.keep_off)
            in_path = [each for there, each in met if there <= limit and each.wounds and each.unit.lead is squad]
            stops = (
                yield from self._collide(model, at)
                if squad.is_vehicle
                else game.ask.meet_tank(Shock(self.tank, squad, in_path))
            )
            if stops or not self.tank.wounds:
                return self.driven
        return limit

    def _drive_to(self, inches: float) -> None:
        """As far as it can legally stand, up to so many inches. Models under it step aside."""
        ground, table = self.ground, self.ground.table
        while inches > self.driven and self.tank.wounds:
            before = table.pose(self.tank.id)
            table.put(self.tank.id, (*self._point(inches), 0.0, self.facing))
            shifted = table.make_way(self.tank.id, self.ground.keep_off)
            if shifted is None:
                table.put(self.tank.id, before)
                inches -= BACKING_STEP
                continue
            ground.report(self.rule, self.unit, "drives", inches - self.driven)
            self.driven = inches
            for squad in ground.squads_among(shifted):
                ground.report(self.rule, squad, "steps aside")

    def strengths(self, victim: Model, inches: float) -> tuple[int, int, int]:
        """Of the hit on the victim and of the hit on the tank, and the victim's facing that is struck."""
        game = self.ground.game
        facing = self.ground.table.facing_from(victim.id, *self.origin[:2])
        return ram_strength(game, self.tank, FRONT, inches), ram_strength(game, victim, facing, inches), facing

    def _collide(self, victim: Model, inches: float) -> Step[bool]:
        game = self.ground.game
        dodge = rolls.DODGE.needing(game.rules[Ramming].skimmers_dodge_on)
        if (
            q.SKIMMER in victim.profile.qualities
            and not victim.immobilised
            and game.roll(dodge, victim, victim.unit.id).passed
        ):
            return True
        dealt, taken, facing = self.strengths(victim, inches)
        wrecks = len(self.ground.table.terrain)
        if dealt:
            yield from suffer(game, self.rule, [victim], hazard("Ram", strength=dealt), 1, self.unit, facing=facing)
        has_exploded = any(piece.kind == "crater" for piece in self.ground.table.terrain[wrecks:])
        if taken:
            yield from suffer(game, self.rule, [self.tank], hazard("Ram", strength=taken), 1, victim.unit)
        return not has_exploded or is_stuck(self.tank)


def ram_strength(game: Battle, model: Model, facing: int, inches: float) -> int:
    """Of the hit that a vehicle gives in a collision."""
    ramming, armour = game.rules[Ramming], model.profile.armour
    assert armour
    speed = int(inches / ramming.inches_per_point) if ramming.inches_per_point else 0
    return min(
        10,
        max(0, armour[facing] - ramming.armour_over) + speed + ramming.tank_bonus * (q.TANK in model.profile.qualities),
    )


def chance_of_fleeing(game: Battle, odds: Odds, unit: Unit) -> float:
    return 1 - odds.chance(leadership_test(game, rolls.MORALE, Nerve(unit, "tank-shock")))


def fleeing_cost(game: Battle, unit: Unit) -> float:
    return FLEEING_COSTS * unit.worth + game.state.space.importance(unit)


@rule("tank-shock", needs="tabletop")
class TankShock(Rule):
    """A tank drives straight at the enemy, and each unit that it meets tests morale. Models under it step aside."""

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        for enemy, gap, paces in _in_reach(game, unit, vehicles=False):
            drives = (Drive(ground_of(game), self.id, unit, enemy, pace, min(pace.inches, gap + 4)) for pace in paces)
            if not (drive := next((each for each in drives if each.covers(gap)), None)):
                continue
            usual += (
                Action(
                    "tank-shock", f"Tank shock {enemy.name}", drive.run, partial(self._weigh, game, drive), at=enemy.id
                ),
            )
        return usual

    def _weigh(self, game: Battle, drive: Drive, odds: Odds) -> Prospect:
        if drive.is_blocked():
            return NEVER_WORTH_IT
        prospect = drive.outlook(
            odds, reach.HURRIED if drive.pace.band >= CRUISING_SPEED else reach.MOVED, drive.inches
        )
        flees = chance_of_fleeing(game, odds, drive.target)
        shock = Shock(drive.tank, drive.target, drive.target.squad)
        glory = max([hit_worth(game, odds, strike) for strike in desperate_blows(game, shock)], default=0.0)
        return prospect._replace(statuses=flees * fleeing_cost(game, drive.target), spends=2 + 0.6 * glory)

    def meet_tank(self, game: Battle, shock: Shock) -> Step[bool]:
        yield from stands_firm(game, shock)
        return False


def stands_firm(game: Battle, shock: Shock) -> Step[bool]:
    """The morale test for a tank shock."""
    if holds(game, Nerve(shock.unit, "tank-shock")):
        return True
    yield from fall_back(game, shock.unit)
    return False


def desperate_blows(game: Battle, shock: Shock) -> list[Strike]:
    """One automatic hit on the front with any one weapon, for each kind of model in the path."""
    tank, strikes = shock.tank.unit, []
    with game.supposing:
        for profile, (model, *_) in by_profile(shock.in_path).items():
            weapons = own_weapons(profile)
            for weapon in game.ask.melee_weapons(Strike(shock.unit, [model], weapons[0], tank, melee=True), weapons):
                strikes.append(melee_strike(game, shock.unit, [model], weapon, tank))
            for at, gun in enumerate(profile.guns):
                for weapon in gun.modes:
                    if at not in model.spent_guns and _fires_point_blank(game, shock, model, weapon):
                        strength, ap = min(10, round(weapon.strength.mean)), round(weapon.ap.mean)
                        strikes.append(Strike(shock.unit, [model], weapon, tank, 1, strength, ap))
    for strike in strikes:
        strike.automatic = True
    return strikes


def _fires_point_blank(game: Battle, shock: Shock, model: Model, weapon: Weapon) -> bool:
    """A patch may forbid barrages altogether."""
    if q.PSYCHIC in weapon.qualities or weapon.least_range:
        return False
    shot = Shot(shock.unit, model, weapon, 0.0, False, shock.tank.unit)
    return q.BARRAGE not in weapon.qualities or game.ask.bursts(shot, 1) > 0


def death_or_glory(game: Battle, rule_id: str, shock: Shock, spared: bool) -> Step[bool | None]:
    """Whether the attempt stops the tank, or None if none is made. With `spared`, it replaces the morale test."""
    unit, tank = shock.unit, shock.tank
    strikes = desperate_blows(game, shock) if st.FALLING_BACK not in unit.statuses else []

    def foresight(odds: Odds) -> list[Prospect]:
        flight = fleeing_cost(game, unit) * spared
        flees = chance_of_fleeing(game, odds, unit)
        prospects = [Prospect(risks=flees * flight)]
        for strike in strikes:
            worth = hit_worth(game, odds, strike)
            fails = max(0.0, 1 - 1.6 * worth / tank.unit.worth) if tank.unit.worth else 1.0
            own = 1.5 * strike.models[0].wounds * strike.models[0].unit.wound_points
            prospects.append(Prospect(worth, fails * (own + flight * (flees > 0)), spends=0.1 * own))
        return prospects

    options: list[Option[Strike | None]] = [Option("step-aside", None, "Test morale" if spared else "Step aside")]
    options += [Option("death-or-glory", strike, f"{strike.profile.name}: {strike.weapon.name}") for strike in strikes]
    strike = yield from Choose(rule_id, unit.side, "death-or-glory", options, unit=unit.id, foresight=foresight)
    if not strike:
        return None
    game.emit(Did(rule_id, unit.id, "tries death or glory against", tank.unit.id))
    if q.ONE_SHOT in strike.weapon.qualities:
        strike.models[0].spent_guns += [at for at, gun in enumerate(strike.profile.guns) if strike.weapon in gun.modes][
            :1
        ]
    yield from carry_out(game, Situation(rule_id, tank.unit, [strike], {tank.profile: [tank]}))
    if not tank.wounds or is_stuck(tank):
        return True
    remove(game, rule_id, strike.models, tank.unit)
    return False


@rule("death-or-glory", needs="tank-shock")
class DeathOrGlory(Rule):
    """After passing the test, one model in the path may make one automatic hit. It stops the tank or dies."""

    def meet_tank(self, game: Battle, shock: Shock) -> Step[bool]:
        return (yield from stands_firm(game, shock)) and bool(
            (yield from death_or_glory(game, self.id, shock, spared=False))
        )


@rule("ramming", needs=("tabletop", "tank-shock"))
class Ramming(Rule):
    """A tank drives at a vehicle at top speed and does not fire. Each hits the other by armour, mass and speed."""

    armour_over: Count = 10
    inches_per_point: Inches = 3
    tank_bonus: Count = 1
    skimmers_dodge_on: Target = 3

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        for enemy, gap, paces in _in_reach(game, unit, vehicles=True):
            drive = Drive(ground_of(game), self.id, unit, enemy, paces[-1]._replace(silent=True), paces[-1].inches)
            if not drive.covers(gap):
                continue
            usual += (
                Action("ram", f"Ram {enemy.name}", drive.run, partial(self._weigh, game, drive, gap), at=enemy.id),
            )
        return usual

    def _weigh(self, game: Battle, drive: Drive, gap: float, odds: Odds) -> Prospect:
        if drive.is_blocked():
            return NEVER_WORTH_IT
        victim = drive.target.models[0]
        dealt, taken, facing = drive.strengths(victim, gap)
        deals, risks = (
            hit_worth(
                game,
                odds,
                Strike(by, by.models, RAM, on, 1, strength, automatic=True, facing=side),
            )
            for by, on, strength, side in (
                (drive.unit, drive.target, dealt, facing),
                (drive.target, drive.unit, taken, FRONT),
            )
        )
        prospect = drive.outlook(odds, reach.SILENT, gap)
        return prospect._replace(deals=deals / (3 if q.SKIMMER in drive.target.own else 1), spends=2 + risks)
