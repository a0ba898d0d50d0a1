"""How vehicles move, shoot, take cover and fight."""

from functools import cached_property

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Inches, Rule, Share, Target, rule
from houserule.rules.common.actions import Action
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.blows import BARE_HANDS
from houserule.rules.fifth.casualties import afflict
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.saves import allows_cover, covered_share
from houserule.rules.fifth.state import COMBAT_SPEED, CRUISING_SPEED, FLAT_OUT_SPEED, STATIONARY, Unit
from houserule.rules.fifth.subjects import GRENADE, Damage, Going, Gunner, Pace, Shelter, Shot, Strike, Trip
from houserule.rules.fifth.vehicle_damage import IMMOBILISED, SHAKEN, STUNNED, WRECKED, is_stuck, working_weapons

Paces = tuple[Pace, ...]


@rule("vehicle-speed", essential=True)
class VehicleSpeed(Rule):
    """Combat speed is 6" and cruising 12", or more on a road. Terrain never slows a vehicle, but may immobilise it."""

    combat: Inches = 6
    cruising: Inches = 12
    road_bonus: Inches = 6

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        return self._speeds if unit.is_hull else usual

    @cached_property
    def _speeds(self) -> Paces:
        combat = Pace("combat-speed", self.combat, is_slowed=False, finds_difficult_dangerous=True)
        cruising = combat._replace(kind="cruising-speed", inches=self.cruising, band=CRUISING_SPEED)
        return combat, cruising, cruising._replace(inches=self.cruising + self.road_bonus, needs_road=True)

    def dangerous_terrain_roll(self, game: Battle, going: Going, usual: Roll) -> Roll:
        return usual.but(reroll="failures") if q.DOZER_BLADE in going.qualities else usual


@rule("vehicle-fire", essential=True)
class VehicleFire(Rule):
    """Stationary, it fires everything. At combat speed, one weapon and any defensive ones. Cruising, nothing."""

    defensive_strength: Count = 4

    def counts_as_moved(self, game: Battle, gunner: Gunner, usual: bool) -> bool:
        return usual and not gunner.unit.is_vehicle

    def guns_allowed(self, game: Battle, gunner: Gunner, usual: int) -> int:
        unit = gunner.unit
        if not unit.is_vehicle:
            return usual
        band = game.ask.fire_band(unit, unit.band)
        return len(gunner.model.profile.guns) if band == STATIONARY else int(band == COMBAT_SPEED)

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        unit = shot.unit
        return 0 if unit.band > COMBAT_SPEED and game.ask.fire_band(unit, unit.band) > COMBAT_SPEED else usual

    def is_free_gun(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual or (shot.unit.is_vehicle and shot.weapon.strength.mean <= self.defensive_strength)


@rule("fast")
class Fast(Rule):
    """Fires as if one band slower, and may go flat out with no fire: 18", or 24" for a skimmer."""

    flat_out: Inches = 18
    skimmer_flat_out: Inches = 24

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        if not unit.is_hull or q.FAST not in unit.own or st.BOARDED in unit.statuses:
            return usual
        inches = self.skimmer_flat_out if q.SKIMMER in unit.own else self.flat_out
        return (*usual, usual[0]._replace(kind="flat-out", inches=inches, band=FLAT_OUT_SPEED, silent=True))

    def fire_band(self, game: Battle, unit: Unit, usual: int) -> int:
        return max(STATIONARY, usual - 1) if q.FAST in unit.own else usual


@rule("skimmers", needs="tabletop")
class Skimmers(Rule):
    """Fly, and test for terrain only at the start and end. Flat out they are obscured, and crash if immobilised."""

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        if q.SKIMMER not in unit.own:
            return usual
        return tuple([pace._replace(flies=True) for pace in usual if not pace.needs_road])

    def on_trip(self, game: Battle, trip: Trip) -> None:
        if trip.pace.band == FLAT_OUT_SPEED and q.SKIMMER in trip.unit.own:
            trip.unit.statuses.grant(st.FLAT_OUT, game.state.tick + 1)
            afflict(game, self.id, trip.unit, st.OBSCURED, game.state.tick + 1)

    def after_moving(self, game: Battle, unit: Unit) -> Step[None]:
        """Terrain is tested before a move counts as flat out, so a skimmer that it stopped crashes only now."""
        if st.FLAT_OUT in unit.statuses:
            for model in [model for model in unit.models if model.immobilised]:
                game.note(self.id)
                yield from game.ask.suffer_damage(Damage(model, WRECKED, unit))

    def damage_result(self, game: Battle, damage: Damage, usual: int) -> int:
        return WRECKED if usual == IMMOBILISED and st.FLAT_OUT in damage.model.unit.statuses else usual


@rule("walkers", essential=True)
class Walkers(Rule):
    """Move, run and fight as infantry, with front armour in melee. They fire everything, and may still assault."""

    grenades_hit_on: Target = 6
    arm_strength: Count = 2
    attacks_lost: Count = 1
    """While it is stunned or immobilised."""

    def fire_band(self, game: Battle, unit: Unit, usual: int) -> int:
        return usual if unit.is_hull else STATIONARY

    def bars_assault(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual and not shot.unit.is_vehicle

    def may_run(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and not (unit.is_vehicle and any(map(is_stuck, unit.models)))

    may_charge = may_run

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        target = strike.target
        is_lively = target.is_vehicle and not target.is_hull and not all(map(is_stuck, target.models))
        return usual.needing(self.grenades_hit_on) if is_lively and GRENADE in strike.weapon.qualities else usual

    def melee_weapons(self, game: Battle, strike: Strike, usual: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        model = strike.models[0]
        if not model.lost_guns:
            return usual
        return tuple([weapon for weapon in usual if weapon in working_weapons(model).values()]) or (BARE_HANDS,)

    def has_two_weapons(self, game: Battle, strike: Strike, usual: bool) -> bool:
        model = strike.models[0]
        if not model.lost_guns:
            return usual
        return usual and sum([weapon.type == "melee" for weapon in working_weapons(model).values()]) > 1

    def attacks(self, game: Battle, strike: Strike, usual: int) -> int:
        return max(1, usual - self.attacks_lost) if is_stuck(strike.models[0]) else usual

    def strength(self, game: Battle, strike: Strike, usual: int) -> int:
        return usual * self.arm_strength if q.WALKER_ARM in strike.weapon.qualities else usual

    def allows_armour(self, game: Battle, strike: Strike, usual: bool) -> bool:
        return usual and q.WALKER_ARM not in strike.weapon.qualities


@rule("squadrons")
class Squadrons(Rule):
    """Keep within 4", and share out hits like wounds. Stunned becomes shaken, and immobilised becomes wrecked."""

    gap: Inches = 4

    def coherency(self, game: Battle, unit: Unit, usual: float) -> float:
        return self.gap if unit.is_vehicle and len(unit.models) > 1 else usual

    def damage_result(self, game: Battle, damage: Damage, usual: int) -> int:
        unit = damage.model.unit
        return (
            {STUNNED: SHAKEN, IMMOBILISED: WRECKED}.get(usual, usual)
            if unit.is_vehicle and len(unit.models) > 1
            else usual
        )


@rule("vehicle-cover", needs="cover")
class VehicleCover(Rule):
    """A vehicle or monster has cover only if half of it is hidden. A facing that is only glimpsed has a 3+ save."""

    hidden: Share = 0.5
    share: Share = 0.5
    """Of the models of a squadron or a brood, that must be so hidden."""
    obscured: Target = 4
    glimpsed: Target = 3

    def is_covered(self, game: Battle, shelter: Shelter, usual: bool) -> bool:
        return usual or (shelter.unit.is_big and covered_share(shelter) >= self.share)

    def cover_save(self, game: Battle, strike: Strike, usual: int) -> int:
        target = strike.target
        if not target.is_vehicle or not allows_cover(strike):
            return usual
        if strike.glimpsed:
            usual = game.ask.glimpsed_save(target, self.glimpsed)
        return min(usual, game.ask.obscured_save(target, self.obscured) if st.OBSCURED in target.statuses else NO_SAVE)


def can_use_smoke(game: Battle, unit: Unit) -> bool:
    return q.SMOKE in unit.own and st.SMOKE_SPENT not in unit.statuses and Smoke in game.rules


def use_smoke(game: Battle, unit: Unit) -> None:
    unit.statuses.grant(st.SMOKE_SPENT, st.FOR_GOOD)
    game.state.mark(unit, st.CANNOT_SHOOT)
    if unit.passengers:
        game.state.mark(unit.passengers, st.CANNOT_SHOOT)
    afflict(game, Smoke.id, unit, st.OBSCURED, game.state.tick + 1)


@rule("smoke", needs="vehicle-cover")
class Smoke(Rule):
    """Once a game, in place of its own and its passengers' fire, a vehicle is obscured for the enemy's next turn."""

    def instead_of_shooting(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if not can_use_smoke(game, unit) or unit.is_locked or st.OBSCURED in unit.statuses:
            return usual
        if unit.passengers and st.SHOT in unit.passengers.statuses:
            return usual
        return (
            *usual,
            Action("smoke", "Use smoke", lambda: use_smoke(game, unit), lambda odds: weigh_smoke(game, odds, unit)),
        )


def weigh_smoke(game: Battle, odds: Odds, unit: Unit) -> Prospect:
    """It is kept for a turn when the danger is worth a tenth of the vehicle, or more."""
    saves = (NO_SAVE - game.ask.obscured_save(unit, game.rules[VehicleCover].obscured)) / 6
    return Prospect(risks=-saves * game.state.space.danger(odds, unit), spends=0.02 * unit.worth, distance=1e6)


def speed_of(unit: Unit) -> float:
    """How far a vehicle counts as having moved, for those who strike at it."""
    return 0.0 if all(model.immobilised for model in unit.models) else unit.speed


@rule("assaulting-vehicles", essential=True)
class AssaultingVehicles(Rule):
    """Blows hit a vehicle's rear: always if it stood still, on 4+ if it moved up to 6", and otherwise on a 6."""

    slow: Inches = 6
    slow_hit_on: Target = 4
    fast_hit_on: Target = 6

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        if not strike.target.is_hull:
            return usual
        speed = speed_of(strike.target)
        return (
            usual.needing(self.slow_hit_on if speed <= self.slow else self.fast_hit_on)
            if speed
            else usual.but(certain=True)
        )
