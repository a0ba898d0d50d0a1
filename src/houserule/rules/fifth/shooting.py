"""The Shooting phase: each squad picks a target and its weapons, and the attack is declared, resolved and applied."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from houserule.engine.decisions import Choose, Option, Step, Subset
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule, rule
from houserule.engine.stages import resolve
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import advice, rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.attack import Attack
from houserule.rules.fifth.casualties import START, apply, hazard, heir_of, suffer
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import check_morale
from houserule.rules.fifth.profiles import Profile, Weapon
from houserule.rules.fifth.psykers import suffer_perils
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Outcome
from houserule.rules.fifth.turns import next_squad
from houserule.rules.fifth.volley import Salvo, Volley, possible_salvos, reach_of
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
        return usual and _STOPS_FIRE.isdisjoint(unit.statuses) and not unit.is_locked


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
    may_shoot = game.ask.may_shoot(unit, True)
    with game.supposing:
        targets = targets_of(game, unit) if may_shoot else []
        actions = game.ask.instead_of_shooting(unit, ()) if unit.where == "field" else ()
    if not targets and not actions:
        return

    def foresight(odds: Odds) -> Sequence[Prospect]:
        prospects = advice.weigh_targets(game, odds, unit, targets)
        if targets and game.ask.is_night(game.state.turn, False):
            prospects[1:] = [
                prospect._replace(chance=odds.chance(_night_roll(game, unit, prospect.distance)))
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
    """Enemy squads in range and in sight, and not in melee."""
    weapons, reach, _ = _arsenal(*unit.groups)
    if not weapons:
        return []
    army = game.state.armies[1 - unit.side]
    enemies = [enemy for enemy in army if enemy.where == "field" and enemy.lead is enemy and not enemy.is_locked]
    unseen = False
    for weapon in weapons:
        unseen = unseen or not game.ask.needs_sight(weapon, True)
    return game.state.space.targets(unit, enemies, reach, unseen)


def shoot(game: Battle, unit: Unit, target: Unit) -> Step[None]:
    """One squad's shooting at one target, from the choice of weapons to the tests that it causes."""
    firers = yield from game.state.space.pick_firers(unit, [m for m in unit.squad if m.profile.guns], target)
    sighting = game.state.space.sighting(unit, firers, target)
    with game.supposing:
        salvos, limits = possible_salvos(game, unit, target, sighting)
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
    for outcome, members in outcomes:
        survivors = heir_of(outcome.situation.target, members)
        if survivors and any(outcome.unsaved) and not survivors.is_locked:
            yield from game.ask.after_shooting(outcome._replace(situation=outcome.situation._replace(target=survivors)))
    for models, count in overheated:
        yield from suffer(game, "gets-hot", models, OVERHEATING, count)
    for psyker in volley.imperilled:
        yield from suffer_perils(game, psyker)
