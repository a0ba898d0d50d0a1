"""The shared Shooting phase: all fire is declared, and then falls as one volley."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds
from houserule.engine.rules import Rule, rule
from houserule.engine.state import UNSAVED, State
from houserule.rules.common.phases import Phase
from houserule.rules.ninth.advice import fire_worth
from houserule.rules.ninth.casualties import pick_casualties, remove, settle_fallen
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.profiles import Aura, Weapon
from houserule.rules.ninth.shooting import declare_fire, find_targets, fire
from houserule.rules.ninth.space import Sighting
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Shot, Strike, Wreck
from houserule.rules.sametime.order import heaviest

_NUMBERS = ("count", "skill", "strength", "close", "screened", "unseen", "engaged", "target_size", "range")


def _modes(model: Model) -> list[Weapon]:
    return [mode for arm in model.profile.arms for mode in arm.modes]


@dataclass(slots=True, eq=False)
class DeclaredShots(State):
    """The fire that has been declared and not yet resolved, and the firers that their own weapons will kill."""

    saved: list[dict[str, Any]] = field(default_factory=list)
    overheated: list[int] = field(default_factory=list)
    strikes: list[Strike] | None = field(default=None, metadata=UNSAVED)
    worths: dict[Strike, float] = field(default_factory=dict, metadata=UNSAVED)

    def pending(self, game: Battle) -> list[Strike]:
        if self.strikes is None:
            self.strikes = [_thaw(game, each) for each in self.saved]
        return self.strikes

    def add(self, game: Battle, strike: Strike) -> None:
        self.pending(game).append(strike)
        self.saved.append(_freeze(strike))

    def take(self, game: Battle, strike: Strike) -> dict[str, Any]:
        """Takes a strike off the list, and gives it as it was saved."""
        place = self.pending(game).index(strike)
        del self.pending(game)[place]
        self.worths.pop(strike, None)
        return self.saved.pop(place)


def _freeze(strike: Strike) -> dict[str, Any]:
    return {name: getattr(strike, name) for name in _NUMBERS} | {
        "models": [model.id for model in strike.models],
        "weapon": _modes(strike.models[0]).index(strike.listed or strike.weapon),
        "target": strike.target.id,
        "auras": [[aura.roll, aura.rerolls, aura.only] for aura in strike.auras],
        "cover": [list(each) for each in strike.cover.items()],
        "aboard": strike.target.where == "aboard",
        "foes": list(strike.attacker.foe_ids),
    }


def _thaw(game: Battle, saved: dict[str, Any]) -> Strike:
    models = [game.state.models[each] for each in saved["models"]]
    weapon, target = _modes(models[0])[saved["weapon"]], game.state.units[saved["target"]]
    auras = tuple(Aura(roll, rerolls, only=only) for roll, rerolls, only in saved["auras"])
    numbers = {name: saved[name] for name in _NUMBERS}
    return Strike(models[0].unit, models, weapon, target, auras=auras, cover=dict(saved["cover"]), **numbers)


def declared_so_far(game: Battle) -> DeclaredShots:
    """For a bot or a player to look at, which must leave no trace in the state."""
    return game.memory(DeclaredShots) if DeclaredShots.__name__ in game.state.memories else DeclaredShots()


@rule("declared-fire", needs="shared-round")
class DeclaredFire(Rule):
    """All targets are declared, heaviest unit first, before any die. Range, sight and cover are judged then."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        phases = tuple(phase._replace(activate=self._declare) if phase.name == "shooting" else phase for phase in usual)
        return (*phases, Phase(45, "volley", _targets, _shoot_target, _end_volley))

    def _declare(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from heaviest(game, self.id, queue)):
            find = _with_passengers if TargetPassengers in game.rules else find_targets
            strikes = yield from declare_fire(game, unit, find)
            for strike in strikes:
                game.memory(DeclaredShots).add(game, strike)
            if strikes:
                game.note(self.id)

    def fire_on_its_way(self, game: Battle, side: int, odds: Odds) -> Mapping[Unit, float]:
        declared = declared_so_far(game)
        coming: dict[Unit, float] = {}
        for strike in declared.pending(game):
            if strike.attacker.side == side:
                if strike not in declared.worths:
                    declared.worths[strike] = fire_worth(game, odds, strike)
                coming[strike.target] = coming.get(strike.target, 0.0) + declared.worths[strike]
        return coming


def _targets(game: Battle) -> list[int]:
    return in_order_of_fire([strike.target for strike in game.memory(DeclaredShots).pending(game)])


def in_order_of_fire(targets: list[Unit]) -> list[int]:
    """Engaged units first, since shots past them wait on their death, and passengers last, after their transports."""
    return [unit.id for unit in sorted(dict.fromkeys(targets), key=lambda unit: (unit.where != "field", not unit.foes))]


def _shoot_target(game: Battle, queue: list[int]) -> Step[None]:
    """All the shots at one unit, in their owner's order."""
    target, declared = game.state.units[queue.pop(0)], game.memory(DeclaredShots)
    is_one_volley = SimultaneousVolley in game.rules
    if target.transport:
        yield from settle_fallen(game, target.transport)
    strikes = [strike for strike in declared.pending(game) if strike.target is target]
    while strikes:
        options = [Option("fire", strike, f"{strike.attacker.name}: {strike.weapon.name}") for strike in strikes]
        strike = strikes[0]
        if target.where == "field":
            strike = yield from Choose(DeclaredFire.id, 1 - target.side, "next-shots", options, routine=True)
        strikes.remove(strike)
        saved = declared.take(game, strike)
        if target.where != "field" or _is_held_down(game, strike, saved["foes"]):
            continue
        if saved["aboard"] and not _aim_again(game, strike):
            continue
        if strike.weapon.type == "pistol":
            # Its own losses may have broken the contact that it declared its shots in.
            strike.engaged = False
        elif not strike.attacker.models:
            strike.engaged = target.id in saved["foes"]
        living = [model for model in strike.models if model.wounds]
        if len(living) < len(strike.models):
            if is_one_volley:
                game.note(SimultaneousVolley.id)
            else:
                strike.keep(living)
        if strike.count:
            declared.overheated += [model.id for model in (yield from fire(game, strike))]
        if not is_one_volley:
            yield from settle_fallen(game)


def _is_held_down(game: Battle, strike: Strike, foes: list[int]) -> bool:
    """Dying does not free an engaged unit to shoot past its foes."""
    if strike.attacker.models or strike.target.id in foes:
        return False
    return any(game.state.units[foe].models for foe in foes)


def _end_volley(game: Battle) -> Step[None]:
    declared, models = game.memory(DeclaredShots), game.state.models
    for each in declared.overheated:
        remove(game, "overheat", [models[each]])
    declared.overheated = []
    yield from settle_fallen(game)


@rule("simultaneous-volley", needs="declared-fire")
class SimultaneousVolley(Rule):
    """Whatever declared its fire shoots, as it then was. Explosions wait, unless passengers have been aimed at."""


def _with_passengers(game: Battle, unit: Unit, reach: float, blind: bool) -> dict[Unit, Sighting]:
    targets = find_targets(game, unit, reach, blind)
    return targets | {
        rider: seen._replace(cover={}) for transport, seen in targets.items() for rider in transport.passengers
    }


def _aim_again(game: Battle, strike: Strike) -> bool:
    """Judges shots at passengers where they have landed, and says whether any can still be fired."""
    unit, weapon, target = strike.attacker, strike.weapon, strike.target
    ranges, sees, screened, strike.cover = sighting = game.state.space.sighting(unit, target, strike.models)
    blind = not game.ask.needs_sight(Shot(unit, weapon, target), True)
    reaches = ranges if blind else game.state.space.ranges_in_sight(unit, target, sighting, strike.models)
    able = [
        at
        for at, (gap, seen) in enumerate(zip(reaches, sees, strict=True))
        if weapon.least_range <= gap <= weapon.range and (seen or blind)
    ]
    if not able:
        return False
    strike.range = min([ranges[at] for at in able])
    strike.screened, strike.unseen = all(screened[at] for at in able), not any(sees)
    close = [ranges[at] <= weapon.range / 2 for at in able]
    strike.models, strike.close = [strike.models[at] for at in able], all(close)
    strike.count = sum([game.ask.bursts(Shot(unit, weapon, target, each), 1) for each in close])
    game.note(TargetPassengers.id)
    return True


@rule("target-passengers", needs="declared-fire")
class TargetPassengers(Rule):
    """Fire may be declared at an embarked unit, and is lost unless its transport dies. No unit fires at both."""


@rule("crowded-bail-out", needs="shared-round")
class CrowdedBailOut(Rule):
    """Where there is no room for all who bail out, their owner chooses who dies, from any of the units inside."""

    def before_bailing_out(self, game: Battle, wreck: Wreck) -> Step[None]:
        riders = wreck.model.unit.passengers
        models = [model for unit in riders for model in unit.models[::-1]]
        models.sort(key=lambda model: model.wounds * model.unit.wound_points)
        if surplus := len(models) - game.state.space.room_around(wreck, models):
            doomed = yield from pick_casualties(self.id, riders[0], models, surplus)
            for unit in riders:
                remove(game, self.id, [model for model in doomed if model.unit is unit])
