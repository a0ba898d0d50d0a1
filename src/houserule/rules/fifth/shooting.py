"""The Shooting phase: each squad picks a target and its weapons, and the attack is declared, resolved and applied."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, inf
from typing import Any, NamedTuple

from houserule.engine.decisions import Choose, Option, Step, Subset
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule, rule
from houserule.engine.stages import resolve
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Did
from houserule.rules.common.house_rules import weighing_up
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import advice, cues, rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.attack import Attack
from houserule.rules.fifth.casualties import START, apply, hazard, heir_of, suffer
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.house_rules import LIMIT_FIRE, house_rules
from houserule.rules.fifth.morale import check_morale
from houserule.rules.fifth.profiles import Profile, Weapon
from houserule.rules.fifth.psykers import suffer_perils
from houserule.rules.fifth.salvos import Salvo, cover_of, possible_salvos
from houserule.rules.fifth.shots import could_fire, reach_of
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Encounter, Outcome
from houserule.rules.fifth.turns import next_squad
from houserule.rules.fifth.volley import Volley
from houserule.rules.fifth.weapons import NightFighting

_STOPS_FIRE = frozenset((st.CANNOT_SHOOT, st.RAN, st.GONE_TO_GROUND))
OVERHEATING = hazard("Overheating")
HOLD_FIRE: Option[Any] = Option("hold-fire", None, "Hold fire")


@rule("shooting", essential=True)
class Shooting(Rule):
    """Unit by unit: pick one target, check range and sight, then hit, wound, allocate and save."""

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(30, "shooting", _shooters, _activate, check_morale))

    def may_shoot(self, game: Battle, unit: Unit, usual: bool) -> bool:
        is_free = not unit.is_locked or game.ask.shoots_from_melee(unit, False)
        return usual and is_free and _STOPS_FIRE.isdisjoint(unit.statuses)


@rule("line-of-sight", essential=True)
class LineOfSight(Rule):
    """A model needs a line from its eye to a target. Solids and hulls block it; area terrain and units only cover."""


def _shooters(game: Battle) -> list[int]:
    """Heavy guns first by default, so that the rest can fire at whoever climbs out of a wreck."""
    state = game.state
    squads = state.squads(state.active)
    squads += [unit.passengers for unit in squads if unit.passengers]
    return [unit.id for unit in sorted(squads, key=_strongest_gun, reverse=True)]


def _strongest_gun(unit: Unit) -> float:
    return _arsenal(*unit.groups).strength


class _Arsenal(NamedTuple):
    weapons: tuple[Weapon, ...]
    reach: float
    strength: float


@lru_cache(maxsize=1024)
def _arsenal(*profiles: Profile) -> _Arsenal:
    guns = [gun for profile in profiles for gun in profile.guns]
    weapons = tuple(dict.fromkeys([weapon for gun in guns for weapon in gun.modes]))
    strength = max([gun.modes[-1].strength.mean for gun in guns], default=0)
    return _Arsenal(weapons, max(map(reach_of, weapons), default=0), strength)


def _activate(game: Battle, queue: list[int]) -> Step[None]:
    unit = yield from next_squad(game, "shooting", queue)
    if unit:
        yield from take_shooting_phase(game, unit)


def take_shooting_phase(game: Battle, unit: Unit) -> Step[None]:
    """The unit shoots, or does something in place of that, as its owner chooses."""
    may_shoot = game.ask.may_shoot(unit, True)

    def choices() -> tuple[list[Unit], Actions]:
        targets = targets_of(game, unit) if may_shoot else []
        return targets, game.ask.instead_of_shooting(unit, ()) if unit.where == "field" else ()

    targets, actions = weighing_up(game, choices)
    if not targets and not actions:
        return

    def foresight(odds: Odds) -> Sequence[Prospect]:
        prospects = advice.weigh_targets(game, odds, unit, targets)
        if targets and game.ask.is_night(game.state.turn, False):
            prospects[1:] = [
                prospect._replace(chance=prospect.chance * odds.chance(_night_roll(game, unit, prospect.distance)))
                for prospect in prospects[1:]
            ]
        return prospects + [action.foresee(odds) for action in actions]

    options = [HOLD_FIRE, *[target.as_target for target in targets]]
    options += [action.option for action in actions]
    choice = yield from Choose("shooting", unit.side, "shoot", options, unit=unit.id, foresight=foresight)
    if isinstance(choice, Action):
        yield from choice.take()
    elif choice:
        yield from shoot(game, unit, choice)


def targets_of(game: Battle, unit: Unit) -> list[Unit]:
    """Enemy squads in range and in sight, and not in melee unless a rule allows that."""
    weapons, reach, _ = _arsenal(*unit.groups)
    if not weapons or (unit.is_locked and not game.ask.shoots_from_melee(unit, False)):
        return []
    enemies = (
        unit.foes
        if unit.is_locked
        else [
            enemy
            for enemy in game.state.armies[1 - unit.side]
            if enemy.where == "field"
            and enemy.lead is enemy
            and (not enemy.is_locked or game.ask.shoots_into_melee(Encounter(unit, enemy), False))
        ]
    )
    unseen = False
    for weapon in weapons:
        unseen = unseen or not game.ask.needs_sight(weapon, True)
    space, hooks = game.state.space, house_rules(game.rules).hooks
    if LIMIT_FIRE.isdisjoint(hooks):
        return space.targets(unit, enemies, reach, unseen)
    seen = space.targets(unit, enemies, inf if "weapon_range" in hooks else reach, unseen)
    return [enemy for enemy in seen if could_fire(game, unit, enemy, space.distance(unit.transport or unit, enemy))]


def shoot(game: Battle, unit: Unit, target: Unit, is_cued: bool = True) -> Step[None]:
    """One squad's shooting at one target, from the choice of weapons to the tests that it causes."""
    firers = yield from game.state.space.pick_firers(unit, [m for m in unit.squad if m.profile.guns], target)
    sighting = game.state.space.sighting(unit, firers, target)
    salvos, limits = weighing_up(game, lambda: possible_salvos(game, unit, target, sighting))
    if salvos and is_cued and game.rules.takes_cues:
        recorded = len(game.events)
        with game.supposing:
            encounter = Encounter(unit, target, False, cover_of(game, target, sighting.saves))
        if (yield from game.cue(cues.SHOOTS, encounter)):
            _spend_fire(game, unit, target)
            return
        if len(game.events) > recorded:
            if _is_still_on(game, unit, target):
                yield from shoot(game, unit, target, is_cued=False)
            return
    decision = Subset(
        "shooting",
        unit.side,
        "weapons",
        [Option("fire", salvo, salvo.weapon.name) for salvo in salvos],
        limits=limits,
        unit=unit.id,
        routine=True,
        foresight=lambda odds: advice.weigh_salvos(game, odds, unit, target, sighting, salvos),
    )
    ranked = list(range(len(salvos)))
    if len(salvos) > 1:
        ranked.sort(key=lambda index: -_punch(salvos[index], target))
    decision.usual = decision.fill(ranked, len(ranked)) if limits else ranked
    chosen = yield from decision
    if chosen and game.rules.takes_cues:
        chosen = yield from _cue_weapons(game, unit, target, chosen)
    if not chosen:
        return
    game.emit(Did("shooting", unit.id, "shoots at", target.id))
    game.note("line-of-sight")
    unit.shot_at = [member.id for member in target.members]
    blind = game.ask.is_night(game.state.turn, False) and not _spots(
        game, unit, min(s.lines[0][1].range for s in chosen)
    )
    if blind:
        game.state.mark(unit, st.SHOT)
        chosen = [salvo for salvo in chosen if not game.ask.needs_sight(salvo.weapon, True)]
    yield from fire(game, Volley(game, unit, target, sighting, blind), chosen)


def _spend_fire(game: Battle, unit: Unit, target: Unit) -> None:
    """Shooting that is called off still counts as the squad's shooting."""
    game.state.mark(unit, st.SHOT)
    unit.shot_at = [member.id for member in target.members]


def _is_still_on(game: Battle, unit: Unit, target: Unit) -> bool:
    """Whether a squad can shoot at its target, after whatever the rules have done to either."""
    if (unit.transport or unit).where != "field" or target.where != "field":
        return False
    with game.supposing:
        return game.ask.may_shoot(unit, True) and target in targets_of(game, unit)


def _cue_weapons(game: Battle, unit: Unit, target: Unit, salvos: list[Salvo]) -> Step[list[Salvo]]:
    """Gives what is still to be fired. A weapon that has passed its cue fires, even if that used its last round."""
    recorded = len(game.events)
    for name, shot in {salvo.weapon.name: salvo.shot for salvo in salvos}.items():
        if unit.models and target.models and (yield from game.cue(cues.FIRES, shot)):
            _spend_fire(game, unit, target)
            salvos = [salvo for salvo in salvos if salvo.weapon.name != name]
    if len(game.events) == recorded:
        return salvos
    is_there = (unit.transport or unit).where == "field" and target.where == "field"
    if not is_there or not game.state.space.targets(unit, [target], inf, True):
        return []
    alive = [salvo._replace(lines=[line for line in salvo.lines if line[0].wounds]) for salvo in salvos]
    return [salvo for salvo in alive if salvo.lines]


def _punch(salvo: Salvo, target: Unit) -> float:
    """A rule of thumb for the default choice of weapons, which is made with no odds to hand."""
    weapon = salvo.weapon
    strength = weapon.strength.mean or 4
    return strength * 100 + salvo.bursts if target.is_big else strength * salvo.bursts * weapon.shots.mean


def _night_roll(game: Battle, unit: Unit, distance: float) -> Roll:
    return game.shape(rolls.NIGHT.needing(ceil(distance / game.rules[NightFighting].inches_per_pip)), unit)


def _spots(game: Battle, unit: Unit, distance: float) -> bool:
    roll = _night_roll(game, unit, distance)
    return bool(roll.certain) or game.throw(roll, unit.id).passed


def fire(game: Battle, volley: Volley, salvos: list[Salvo]) -> Step[None]:
    """All of a squad's fire lands at once: every squad hit is resolved before any casualty is taken off."""
    resolved = []
    for situation in volley.declare(salvos):
        attack = Attack(situation)
        resolved.append((attack, (yield from resolve(game, attack.stages(), START))))
    outcomes: list[tuple[Outcome, list[Unit]]] = []
    overheated: list[tuple[list[Model], int]] = [([model], 1) for model in volley.overheated]
    for attack, progress in resolved:
        members = attack.situation.target.members
        outcomes.append(((yield from apply(game, attack, progress)), members))
        overheated += [(attack.situation.strikes[index].models, count) for index, count in progress.overheats]
    yield from game.react()
    for outcome, members in outcomes:
        survivors = heir_of(outcome.situation.target, members)
        if survivors and any(outcome.unsaved) and not survivors.is_locked:
            yield from game.ask.after_shooting(outcome._replace(situation=outcome.situation._replace(target=survivors)))
    for models, count in overheated:
        yield from suffer(game, "gets-hot", models, OVERHEATING, count)
    for psyker in volley.imperilled:
        yield from suffer_perils(game, psyker)
