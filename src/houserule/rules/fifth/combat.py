"""Fighting a combat: the blows in order of Initiative, then who won and what becomes of the losers."""

from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import DiceCount, Inches, Rule, rule
from houserule.engine.stages import resolve
from houserule.rules.common.events import Did
from houserule.rules.common.groups import majority
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import cues, rolls
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.appraisal import blows_worth
from houserule.rules.fifth.attack import Attack
from houserule.rules.fifth.blows import attacks_each, initiative_of, melee_strike, melee_victims, own_weapons
from houserule.rules.fifth.casualties import START, apply, carry_out, destroy, hazard, suffer
from houserule.rules.fifth.events import CombatDecided
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import Morale, check_morale, fall_back, leadership_test
from houserule.rules.fifth.profiles import Profile
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT, REAR, Defeat, Encounter, Nerve, Situation, Strike
from houserule.rules.fifth.turns import next_squad
from houserule.rules.fifth.vehicle_damage import is_stuck

OUTNUMBERED = hazard("No retreat")


@rule("combat-resolution", essential=True)
class CombatResolution(Rule):
    """Each unit of the side that lost more wounds tests morale, at minus the margin."""

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(50, "combats", _combatants, _activate, _end_assault))


def _combatants(game: Battle) -> list[int]:
    return [unit.id for unit in game.state.squads(game.state.active) if unit.foes]


def _activate(game: Battle, queue: list[int]) -> Step[None]:
    unit = yield from next_squad(game, "melee", queue)
    if unit and unit.foes and st.FOUGHT not in unit.statuses:
        yield from fight(game, unit)


def _end_assault(game: Battle) -> Step[None]:
    yield from game.ask.after_assault(None)
    yield from check_morale(game)


class Exchange(NamedTuple):
    """The units that were locked in a combat, and the wounds that each side lost."""

    members: tuple[Unit, ...]
    lost: tuple[int, int]


def fight(game: Battle, unit: Unit) -> Step[None]:
    """One round of the whole combat that a squad is in."""
    yield from decide_combat(game, (yield from exchange_blows(game, unit)))


def exchange_blows(game: Battle, unit: Unit) -> Step[Exchange]:
    squads = [unit]
    for squad in squads:
        squads += [foe for foe in squad.foes if foe not in squads and st.FOUGHT not in foe.statuses]
    held_back: list[tuple[Unit, Unit]] = []
    if game.rules.takes_cues:
        squads, held_back = yield from _square_up(game, squads)
        if not squads:
            return Exchange((), (0, 0))
    for squad in squads:
        game.state.mark(squad, st.FOUGHT)
    members = [member for squad in squads if squad.is_locked for member in squad.members]
    soft = [model for member in members if not member.is_vehicle for model in member.models]
    wounds_before = [model.wounds for model in soft]

    yield from game.state.space.line_up(squads)
    steps: dict[int, list[Strike]] = {}
    for squad in squads:
        if not squad.is_hull:
            for strike in (yield from _declare(game, squad, squads)):
                if (squad, strike.target.lead) not in held_back:
                    steps.setdefault(initiative_of(game, strike), []).append(strike)
    lost = [0, 0]
    for initiative in sorted(steps, reverse=True):
        for walker in (yield from _strike_together(game, steps[initiative])):
            lost[walker.unit.side] += 1
        yield from game.react()
    for model, before in zip(soft, wounds_before, strict=True):
        lost[model.unit.side] += before - model.wounds
    return Exchange(tuple(members), (lost[0], lost[1]))


def decide_combat(game: Battle, exchange: Exchange) -> Step[None]:
    members, lost = exchange
    if members:
        game.emit(CombatDecided("combat-resolution", lost))
        for side in (0, 1):
            if lost[side] > lost[1 - side]:
                yield from _lose(
                    game, [each for each in _still_there(members) if each.side == side], lost[side] - lost[1 - side]
                )
        yield from game.ask.after_melee(
            [each for each in _still_there(members) if st.FALLING_BACK not in each.statuses]
        )


def _square_up(game: Battle, squads: list[Unit]) -> Step[tuple[list[Unit], list[tuple[Unit, Unit]]]]:
    """Cues each squad's blows at each foe. Gives those still fighting, and the pairs whose blows are called off."""
    members, held_back = tuple([member for squad in squads for member in squad.members]), []
    pairs = [(squad, foe) for squad in squads for foe in squad.foes if foe in squads and not squad.is_hull]
    for squad, foe in pairs:
        if foe in squad.foes and (yield from game.cue(cues.FIGHTS, Encounter(squad, foe, True))):
            held_back.append((squad, foe))
    return [squad for squad in _still_there(members) if squad.foes], held_back


def _still_there(members: tuple[Unit, ...]) -> list[Unit]:
    return list(dict.fromkeys([member.lead for member in members if member.where == "field"]))


def _declare(game: Battle, squad: Unit, combat: list[Unit]) -> Step[list[Strike]]:
    """Who strikes whom with what. Identical models with the same foes in reach choose together."""
    alike: dict[tuple[Profile, tuple[Unit, ...], int], list[Model]] = {}
    for model, targets in game.state.space.engaged(squad).items():
        if model.profile.weapon_skill:
            condition = model.id if model.statuses or model.immobilised else -1
            alike.setdefault((model.profile, targets, condition), []).append(model)
    strikes = []
    for (profile, targets, _), models in alike.items():
        weapons = own_weapons(profile)
        with game.supposing:
            blows = [
                (weapon, target)
                for target in targets
                if target.lead in combat
                for weapon in game.ask.melee_weapons(Strike(squad, models, weapons[0], target, melee=True), weapons)
            ]
        if len(blows) < 2:
            strikes += [melee_strike(game, squad, models, *blow) for blow in blows]
            continue
        options = [Option("strike", blow, f"{blow[0].name} at {blow[1].name}", True) for blow in blows]

        def foresight(odds: Odds, models: list[Model] = models, options: list[Option] = options) -> list[Prospect]:  # type: ignore[type-arg]
            strikes = [melee_strike(game, squad, models, *option.value) for option in options]
            return [Prospect(blows_worth(game, odds, strike)) for strike in strikes]

        weapon, target = yield from Choose(
            "melee", squad.side, "strike", options, unit=squad.id, routine=True, foresight=foresight
        )
        strikes.append(melee_strike(game, squad, models, weapon, target))
    return strikes


def _strike_together(game: Battle, strikes: list[Strike]) -> Step[list[Model]]:
    """All blows at one Initiative land before any casualty falls. Gives a walker for each damage roll on it."""
    by_target: dict[Unit, list[Strike]] = {}
    for strike in strikes:
        strike.models = [model for model in strike.models if model.wounds]
        # A house rule may have taken either side out of the fight since the blows were declared.
        is_facing = not game.rules.reacts or any(strike.target.lead in each.unit.lead.foes for each in strike.models)
        if strike.models and strike.target.models and is_facing:
            strike.attacker = strike.models[0].unit.lead
            strike.count = _attacks(game, strike)
            strike.facing = REAR if strike.target.is_hull else FRONT
            if strike.count:
                by_target.setdefault(strike.target, []).append(strike)
    resolved = []
    for target, together in by_target.items():
        attack = Attack(Situation("melee", target, together, melee_victims(target)))
        resolved.append((attack, (yield from resolve(game, attack.stages(), START))))
    walkers = []
    for attack, progress in resolved:
        outcome = yield from apply(game, attack, progress)
        walkers += [model for model, _ in outcome.jolts if not model.unit.is_hull]
    return walkers


def strike_at_once(game: Battle, rule_id: str, squad: Unit, models: list[Model], target: Unit) -> Step[None]:
    """The blows of identical models, living or not, out of their turn and with their own first weapon."""
    profile, victims = models[0].profile, melee_victims(target)
    if profile.weapon_skill and victims:
        strike = melee_strike(game, squad, models, own_weapons(profile)[0], target)
        strike.count, strike.facing = _attacks(game, strike), REAR if target.is_hull else FRONT
        if strike.count:
            yield from carry_out(game, Situation(rule_id, target, [strike], victims))


def _attacks(game: Battle, strike: Strike) -> int:
    """Each model rolls for its own, if they are random."""
    own, unit = strike.profile.attacks, strike.attacker.id
    if not own.dice:
        return len(strike.models) * attacks_each(game, strike, own.plus)
    return sum(
        [attacks_each(game, strike, game.roll_amount(rolls.WEAPON_STAT, own, strike, unit)) for _ in strike.models]
    )


def is_rooted(unit: Unit) -> bool:
    """A stunned or immobilised walker makes no sweeping advance, pile-in or consolidation."""
    return unit.is_vehicle and any(map(is_stuck, unit.models))


def _lose(game: Battle, losers: list[Unit], margin: int) -> Step[None]:
    broken = []
    for unit in losers:
        if unit.is_vehicle or not unit.is_locked or Morale not in game.rules:
            continue
        roll = leadership_test(game, rolls.MORALE, Nerve(unit, "combat"), margin)
        if not game.throw(roll, unit.id).passed:
            broken.append(unit)
        elif roll.certain:
            yield from game.ask.after_standing_firm(Defeat(unit, margin))
    for unit in broken:
        pursuers = [
            foe
            for foe in unit.foes
            if not foe.is_hull and not is_rooted(foe) and all(each in broken or each.is_hull for each in foe.foes)
        ]
        if pursuers and game.ask.is_caught(unit, pursuers):
            game.emit(Did("sweeping-advance", unit.id, "is cut down by", pursuers[0].id))
            destroy(game, "sweeping-advance", unit, pursuers[0])
        else:
            yield from fall_back(game, unit, from_melee=True)


@rule("no-retreat")
class NoRetreat(Rule):
    """Losers who pass automatically take a wound for each point of the margin, with saves."""

    def after_standing_firm(self, game: Battle, defeat: Defeat) -> Step[None]:
        crew = [model for model in defeat.unit.squad if not model.profile.armour]
        yield from suffer(game, self.id, crew, OUTNUMBERED, defeat.margin, defeat.unit.foes[0], melee=True)


def unit_initiative(unit: Unit) -> int:
    fighters = {profile: models for profile, models in unit.groups.items() if q.ARTILLERY not in profile.qualities}
    return majority(fighters or unit.groups, lambda profile: profile.initiative)


@rule("sweeping-advance")
class SweepingAdvance(Rule):
    """Both sides roll D6 plus Initiative, and a free winner that equals or beats the fleeing unit destroys it."""

    def is_caught(self, game: Battle, unit: Unit, pursuers: list[Unit]) -> bool:
        if game.ask.is_always_caught(unit, False):
            return True
        escape, *pursuits = (game.roll(rolls.SWEEP.plus(unit_initiative(u)), u, u.id).total for u in (unit, *pursuers))
        return max(pursuits) >= escape


@rule("pile-in", essential=True)
class PileIn(Rule):
    """If the fight goes on, all move towards contact, the active side first. Those that cannot reach it are free."""

    inches: Inches = 6

    def after_melee(self, game: Battle, units: list[Unit]) -> Step[None]:
        yield from pile_in(game, self.id, units)


def pile_in(game: Battle, rule_id: str, units: list[Unit]) -> Step[None]:
    """Locked units close in on their foes. Those that then touch none are freed."""
    state = game.state
    for unit in sorted(units, key=lambda unit: unit.side != state.active):
        if unit.is_locked:
            game.note(rule_id)
            foes = [foe for foe in unit.foes if not foe.is_hull]
            yield from state.space.close_in(rule_id, unit, foes, game.rules[PileIn].inches)
    for unit in units:
        state.unlock(unit, [foe for foe in unit.foes if not state.space.in_contact(unit, foe)])


@rule("consolidation")
class Consolidation(Rule):
    """Units that the end of a combat has freed may move D6", ignoring terrain, but not into contact."""

    dice: DiceCount = 1

    def consolidate_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(dice=self.dice)

    def after_melee(self, game: Battle, units: list[Unit]) -> Step[None]:
        for unit in units:
            yield from consolidate(game, unit)


def consolidate(game: Battle, unit: Unit) -> Step[None]:
    is_free = unit.where == "field" and not unit.is_locked and st.GONE_TO_GROUND not in unit.statuses
    if is_free and Consolidation in game.rules and not is_rooted(unit):
        game.state.unlock(unit)
        yield from game.state.space.consolidate(unit)
