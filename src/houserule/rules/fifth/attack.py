"""Resolving a declared attack: hit, wound or penetrate, allocate, save. It reads a Situation and changes nothing."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.stages import Stage
from houserule.rules.common.events import Attacked
from houserule.rules.common.groups import majority
from houserule.rules.fifth import rolls
from houserule.rules.fifth.allocation import Wounds, allocate, take_wound
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Profile
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import WOUNDS_AUTOMATICALLY, Blow, Situation, Strike
from houserule.rules.fifth.weapons import ToWound

WORST_DAMAGE = 6
OVERKILL = "overkill"
"""What `odds` is told of: unsaved wounds with no model left in their group to take them."""


class Progress(NamedTuple):
    """How far an attack has come. Strikes and groups are known by their place in the Attack."""

    hits: int = 0
    """Of the strike in hand."""
    overheats: tuple[tuple[int, int], ...] = ()
    """(strike, count)"""
    wounds: tuple[Wounds, ...] = ()
    jolts: tuple[Wounds, ...] = ()
    """Glancing and penetrating hits."""
    left: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """(group, the wounds that its survivors have left), for each group that lost any."""
    damage: tuple[tuple[int, int, int], ...] = ()
    """(vehicle, result on the damage table, strike)"""
    unsaved: tuple[tuple[int, int, int], ...] = ()
    """(strike, unsaved wounds, models slain)"""
    scars: tuple[tuple[int, int], ...] = ()
    """(group, strike), where a blow in melee cost a wound that a model could outlive."""


class Defence(NamedTuple):
    """The resolved numbers of one wound on one model."""

    save: Roll
    ignore: Roll
    times: int
    wounds_lost: int


class Attack:
    """The stages of one Situation."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.soft: dict[Profile, list[Model]] = {}
        self.vehicles: list[Model] = []
        for profile, models in situation.victims.items():
            if profile.armour:
                self.vehicles += models
            else:
                self.soft[profile] = models
        self.groups = list(self.soft.values())

    def stages(self) -> list[Stage[Progress]]:
        stages: list[Stage[Progress]] = []
        for index in range(len(self.situation.strikes)):
            stages += partial(self.hit, index), partial(self.wound, index)
        return stages + self.stages_after_wounds()

    def stages_after_wounds(self) -> list[Stage[Progress]]:
        stages: list[Stage[Progress]] = []
        if self.groups:
            stages.append(self.allocate_wounds)
            for group in range(len(self.groups)):
                stages.append(partial(self.save, group))
        if self.vehicles:
            stages += [self.allocate_jolts, self.damage]
        return stages

    def hit(self, index: int, game: Battle, progress: Progress) -> Progress:
        strike = self.situation.strikes[index]
        if game.is_live:
            attacker = strike.models[0].unit.id if strike.melee else strike.attacker.id
            weapon = strike.weapon.name
            game.emit(Attacked(self.situation.rule, attacker, strike.target.id, weapon, strike.count, strike.automatic))
        if strike.automatic:
            return Progress(strike.count, *progress[1:])
        tally = game.tally(hit_roll(game, strike), strike.count, strike.attacker.id)
        if tally.triggers and (overheats := tally.triggers.count(rolls.OVERHEATS)):
            return Progress(tally.passed, (*progress.overheats, (index, overheats)), *progress[2:])
        return Progress(tally.passed, *progress[1:])

    def wound(self, index: int, game: Battle, progress: Progress) -> Progress:
        hits, overheats, wounds, jolts = progress[:4]
        if not hits:
            return progress
        strike = self.situation.strikes[index]
        unit = strike.attacker.id
        on_vehicles = hits if not self.groups else 0
        if self.groups and self.vehicles:
            on_vehicles = game.roll_many(rolls.HITS_GUN, strike, hits, unit).passed
        if on_vehicles:
            tally = game.tally(self.penetration_roll(game, strike), on_vehicles, unit)
            glances = tally.triggers.count(rolls.GLANCES)
            jolts += _wounds(index, glances, tally.passed - glances)
        if WOUNDS_AUTOMATICALLY in strike.weapon.qualities:
            wounds += _wounds(index, hits - on_vehicles, 0)
        elif hits > on_vehicles:
            tally = game.tally(self.wound_roll(game, strike), hits - on_vehicles, unit)
            rends = tally.triggers.count(rolls.RENDS)
            wounds += _wounds(index, tally.passed - rends, rends)
        return Progress(0, overheats, wounds, jolts)

    def wound_roll(self, game: Battle, strike: Strike) -> Roll:
        toughness = majority(self.soft, lambda profile: game.ask.toughness(profile, profile.toughness))
        toughness = game.ask.toughness_against(strike, toughness)
        return game.shape(to_wound(game.rules[ToWound], strike.strength, toughness), strike)

    def penetration_roll(self, game: Battle, strike: Strike) -> Roll:
        armour = self.vehicles[0].profile.armour
        assert armour
        needs = game.ask.armour(strike, armour[strike.facing])
        roll = game.shape(rolls.PENETRATION.needing(needs).plus(strike.strength), strike)
        most = (abs(roll.keep) or roll.dice) * (roll.sides + (roll.bonus[1] if roll.bonus else 0)) + roll.modifier
        return roll if most >= needs or roll.always_passes else roll.but(certain=False)

    def allocate_wounds(self, game: Battle, progress: Progress) -> Step[Progress]:
        if not progress.wounds:
            return progress
        usual_victim = max(self.groups, key=len)[0].profile
        blows = [(self.blow(each, usual_victim), each.number) for each in progress.wounds]
        yield from game.ask.before_saves(blows)
        if len(self.groups) == 1:
            return progress
        with game.supposing:
            harm = [_harm(game, blow) for blow, _ in blows] if len(blows) > 1 else [0]
        wounds = yield from allocate(game, self.situation, self.groups, progress.wounds, harm)
        return progress._replace(wounds=wounds)

    def blow(self, wounds: Wounds, victim: Profile) -> Blow:
        return Blow(self.situation.strikes[wounds.strike], victim, wounds.telling)

    def save(self, group: int, game: Battle, progress: Progress) -> Progress:
        """One group of identical models takes its saves, and loses whole models first."""
        own: list[Wounds] = []
        waiting: list[Wounds] = []
        for each in progress.wounds:
            (own if each.group == group else waiting).append(each)
        if not own:
            return progress
        models, unit = self.groups[group], self.situation.target.id
        suffered = []
        for each in own:
            save, ignore, times, wounds_lost = defence(game, self.blow(each, models[0].profile))
            count = each.number - (0 if save.certain is False else game.tally(save, each.number, unit).passed)
            if count and ignore.certain is not False:
                count -= game.tally(ignore, count, unit).passed
            if count:
                suffered.append((wounds_lost, each.strike, count * times))
        left, unsaved, scars = progress.left, progress.unsaved, progress.scars
        if suffered:
            survivors = sorted([model.wounds for model in models])
            for wounds_lost, strike, count in sorted(suffered, reverse=True):
                before = len(survivors)
                for taken in range(count):
                    if not survivors:
                        game.dice.count(OVERKILL, count - taken)
                        break
                    take_wound(survivors, wounds_lost)
                unsaved += ((strike, count, before - len(survivors)),)
                if wounds_lost < models[0].profile.wounds and self.situation.strikes[strike].melee:
                    scars += ((group, strike),)
            left += ((group, tuple(survivors)),)
        return Progress(0, progress.overheats, tuple(waiting), progress.jolts, left, (), unsaved, scars)

    def allocate_jolts(self, game: Battle, progress: Progress) -> Step[Progress]:
        if not progress.jolts or len(self.vehicles) == 1:
            return progress
        harm = [int(each.telling) for each in progress.jolts]
        jolts = yield from allocate(game, self.situation, [[model] for model in self.vehicles], progress.jolts, harm)
        return progress._replace(jolts=jolts)

    def damage(self, game: Battle, progress: Progress) -> Progress:
        if not progress.jolts:
            return progress
        unit = self.situation.target.id
        damage = []
        for each in progress.jolts:
            save, table = vehicle_defence(game, self.blow(each, self.vehicles[each.group].profile))
            for _ in range(each.number - (0 if save.certain is False else game.tally(save, each.number, unit).passed)):
                damage.append((each.group, max(1, min(WORST_DAMAGE, game.throw(table, unit).total)), each.strike))
        return progress._replace(jolts=(), damage=tuple(sorted(damage)))


def _wounds(strike: int, plain: int, telling: int) -> tuple[Wounds, ...]:
    wounds = (Wounds(strike, False, plain),) if plain else ()
    return (*wounds, Wounds(strike, True, telling)) if telling else wounds


def _harm(game: Battle, blow: Blow) -> int:
    blow = _graded(game, blow)
    save = _save(game, blow, _armour_or_invulnerable(game, blow))
    return (save.needs or NO_SAVE) * 10 + min(game.ask.wounds_lost(blow, 1), 9)


def commonest_victim(target: Unit) -> Model:
    if len(target.groups) == 1:
        return target.squad[0]
    groups = [models for models in target.groups.values() if target.is_vehicle or not models[0].profile.armour]
    return max(groups or [target.squad], key=len)[0]


def hit_numbers(game: Battle, strike: Strike, victim: Model) -> Hashable:
    """All that decides what one hit does to one model, or None if it can do nothing to a vehicle."""
    profile, attack = victim.profile, attack_on(strike, victim)
    if profile.armour:
        roll = attack.penetration_roll(game, strike)
        if roll.certain is False:
            return None
        return roll, vehicle_defence(game, Blow(strike, profile)), vehicle_defence(game, Blow(strike, profile, True))
    roll = attack.wound_roll(game, strike)
    grades = (False, True) if roll.triggers else (False,)
    return roll, victim.wounds, *[defence(game, Blow(strike, profile, telling)) for telling in grades]


def attack_on(strike: Strike, victim: Model) -> Attack:
    return Attack(Situation("shooting", strike.target, [strike], {victim.profile: [victim]}))


def hit_roll(game: Battle, strike: Strike) -> Roll:
    return game.shape(rolls.MELEE_HIT if strike.melee else rolls.HIT, strike)


def to_wound(chart: ToWound, strength: int, toughness: int) -> Roll:
    lead = strength - toughness
    if lead <= -chart.hopeless or not strength:
        return rolls.WOUND.but(needs=NO_SAVE, certain=False)
    return rolls.WOUND.needing(max(2, min(6, chart.even - lead)))


def defence(game: Battle, blow: Blow) -> Defence:
    blow = _graded(game, blow)
    needs = _armour_or_invulnerable(game, blow)
    ignore = game.shape(rolls.FEEL_NO_PAIN, blow)
    return Defence(_save(game, blow, needs), ignore, game.ask.wounds_suffered(blow, 1), game.ask.wounds_lost(blow, 1))


def save_against(game: Battle, blow: Blow) -> Roll:
    """The save of a `defence`, alone."""
    blow = _graded(game, blow)
    return _save(game, blow, _armour_or_invulnerable(game, blow))


def _graded(game: Battle, blow: Blow) -> Blow:
    return Blow(blow.strike, blow.victim, blow.telling, True) if game.ask.is_overwhelming(blow, False) else blow


def _armour_or_invulnerable(game: Battle, blow: Blow) -> int:
    ask, strike, victim = game.ask, blow.strike, blow.victim
    armour, invulnerable = ask.armour_save(blow, victim.save), ask.invulnerable_save(blow, victim.invulnerable)
    if armour < invulnerable and ask.allows_armour(strike, True) and not 0 < ask.ap(blow, strike.ap) <= armour:
        return armour
    return invulnerable


def vehicle_defence(game: Battle, blow: Blow) -> tuple[Roll, Roll]:
    """The save against one glancing or penetrating hit, and its roll on the damage table."""
    return _save(game, blow, game.ask.invulnerable_save(blow, blow.victim.invulnerable)), game.shape(rolls.DAMAGE, blow)


def _save(game: Battle, blow: Blow, needs: int) -> Roll:
    """Only the best save is taken. Cover is for what is shot, and for nothing else."""
    strike = blow.strike
    if not strike.melee and not strike.is_hazard:
        needs = min(needs, game.ask.cover_save(strike, strike.cover))
    return game.shape(rolls.SAVE.needing(needs) if needs < NO_SAVE else _NO_SAVE, blow)


_NO_SAVE = rolls.SAVE.but(needs=NO_SAVE, certain=False)
