"""Penetrating armour, and what that does to a vehicle."""

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Modifier, Rule, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import hazard, remove, suffer
from houserule.rules.fifth.events import VehicleDamaged
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Weapon
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Blow, Damage, Shot, Wreckage

SHAKEN, STUNNED, WEAPON_LOST, IMMOBILISED, WRECKED, EXPLODES = range(1, 7)
RESULTS = ("", "crew shaken", "crew stunned", "weapon destroyed", "immobilised", "wrecked", "explodes")


@rule("penetration", essential=True)
class Penetration(Rule):
    """Strength plus a die glances if it equals the armour of the facing struck, and penetrates if it beats it."""


def working_weapons(model: Model) -> dict[int, Weapon]:
    """What a vehicle has left to lose, numbered as in `Model.lost_guns`: guns first, then a walker's arms."""
    weapons = [*(gun.modes[-1] for gun in model.profile.guns), *model.profile.melee]
    return {at: weapon for at, weapon in enumerate(weapons) if at not in model.lost_guns and at not in model.spent_guns}


@rule("vehicle-damage", essential=True)
class VehicleDamage(Rule):
    """A die on the damage table: shaken, stunned, a weapon lost, immobilised, wrecked or exploded."""

    glance: Modifier = -2
    no_ap: Modifier = -1
    ap_one: Modifier = 1
    open_topped: Modifier = 1
    explosion_strength: Count = 3

    def damage_roll(self, game: Battle, blow: Blow, usual: Roll) -> Roll:
        strike = blow.strike
        modifier = 0 if blow.telling else self.glance
        if not strike.melee and not strike.is_hazard:
            modifier += {0: self.no_ap, 1: self.ap_one}.get(game.ask.ap(blow, strike.ap), 0)
        return usual.plus(modifier + self.open_topped * (q.OPEN_TOPPED in blow.victim.qualities))

    def may_move(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and not (unit.is_vehicle and any(map(is_stuck, unit.models)))

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        return 0 if st.SHAKEN in shot.model.statuses else usual

    def suffer_damage(self, game: Battle, damage: Damage) -> Step[None]:
        model, result = damage.model, damage.result
        weapons = working_weapons(model)
        if result in (WEAPON_LOST, IMMOBILISED):
            possible = [each for each, can in ((WEAPON_LOST, weapons), (IMMOBILISED, not model.immobilised)) if can]
            result = result if result in possible else possible[0] if possible else WRECKED
        result = game.ask.damage_result(damage, result)
        game.emit(VehicleDamaged(self.id, model.unit.id, model.id, RESULTS[result]))
        model.unit.sketch = None
        if result <= STUNNED:
            for status in (st.SHAKEN, st.STUNNED)[:result]:
                model.statuses.grant(status, game.state.next_turn(model.unit.side))
        elif result == WEAPON_LOST:
            dearest_first = sorted(weapons.items(), key=lambda each: -_menace(each[1]))
            options = [Option("weapon", at, weapon.name) for at, weapon in dearest_first]
            model.lost_guns.append(
                (yield from Choose(self.id, 1 - model.unit.side, "weapon-lost", options, routine=True))
            )
        elif result == IMMOBILISED:
            model.immobilised = True
        else:
            yield from self._destroy(
                game, Wreckage(model, result == EXPLODES, damage.by, damage.melee, model.unit.passengers)
            )

    def _destroy(self, game: Battle, wreckage: Wreckage) -> Step[None]:
        model, space = wreckage.model, game.state.space
        caught = space.explosion(model) if wreckage.exploded else []
        passengers = wreckage.passengers.members if wreckage.passengers else []
        if passengers and not wreckage.exploded:
            yield from game.ask.empty_transport(wreckage)
        if q.ARTILLERY not in model.profile.qualities:
            space.leave_wreck(model, wreckage.exploded)
        remove(game, self.id, [model], wreckage.by)
        blast = hazard("Explosion", strength=max(1, self.explosion_strength))
        for splash in caught:
            soft = [victim for victim in splash.unit.squad if not victim.profile.armour]
            yield from suffer(game, self.id, soft, blast, splash.hits, wreckage.by)
        if passengers and wreckage.exploded:
            yield from game.ask.empty_transport(wreckage)
        if survivors := next((member.lead for member in passengers if member.where == "field"), None):
            yield from game.ask.after_bailing_out(wreckage._replace(passengers=survivors))


def is_stuck(model: Model) -> bool:
    return model.immobilised or st.STUNNED in model.statuses


def _menace(weapon: Weapon) -> float:
    """By default the attacker takes off the strongest gun, and of two such the one that fires more."""
    return (weapon.strength.mean or 6) + weapon.shots.mean / 2 + 2 * (q.BLAST in weapon.qualities)
