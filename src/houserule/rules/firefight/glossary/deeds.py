"""What a patch can have done in Firefight. Nothing is done to or by a unit that is not on the field."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from houserule.engine import glossary
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.glossary import NOBODY, Affliction, Deeds, Span
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common.awards import award
from houserule.rules.common.events import Attacked, Did
from houserule.rules.firefight import advice
from houserule.rules.firefight.attack import (
    HAIR,
    Attack,
    Harm,
    Volley,
    carry_out,
    casualty_order,
    declare,
    take_off,
    wound_with,
)
from houserule.rules.firefight.events import LayDown
from houserule.rules.firefight.fire import open_fire
from houserule.rules.firefight.glossary.facts import Someone
from houserule.rules.firefight.ground import Party
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.melee import Melee
from houserule.rules.firefight.movement import take_move
from houserule.rules.firefight.profiles import Rates, Weapon
from houserule.rules.firefight.state import Figure, Model, Unit
from houserule.rules.firefight.statuses import BUTTONED, LYING_DOWN, SUPPRESSED, UNTIL_LIFTED
from houserule.rules.firefight.subjects import Aim, Kind, Situation
from houserule.rules.firefight.suppression import suppress
from houserule.table.terrain import Area


def _fielded(game: Battle, number: int) -> Unit | None:
    unit = game.state.units[number]
    return unit if unit.where == "field" else None


def hits_on(game: Battle, name: str, unit: Unit, harm: glossary.Harm) -> Attack:
    """Hits that come from nobody are taken to be the unit's own."""
    source = unit if harm.by == NOBODY else game.state.units[harm.by]
    ap, massive = (round(harm.stats[stat].mean) if stat in harm.stats else 0 for stat in ("ap", "massive"))
    weapon: Weapon = harm.weapon or Weapon(name, Rates(1, 1, 1), 1.0, ap, massive)
    volley = Volley(Figure(source, source.roster[0].profile), weapon, harm.number)
    return Attack(source, unit, Situation("shooting" if weapon.range else "melee"), (volley,))


def _inflict(game: Battle, rule: str, number: int, harm: glossary.Harm) -> Step[None]:
    """There are no saves, so any wound is lost. Hits and wounds alike call for the phase's Nerve test."""
    if not (unit := _fielded(game, number)) or harm.number < 1:
        return
    attack = hits_on(game, rule, unit, harm)
    if harm.kind == "hits":
        game.emit(Attacked(rule, attack.unit.id, number, attack.volleys[0].weapon.name, harm.number, True))
        yield from wound_with(game, rule, attack)
        return
    models = casualty_order(game, attack)
    totals = list(accumulate(model.wounds for model in models))
    slain = sum([total <= harm.number for total in totals])
    take_off(game, rule, attack, models, Harm(0, harm.number, min(harm.number, totals[-1]), slain))


def _move(game: Battle, rule: str, number: int, inches: float) -> Step[None]:
    unit = _fielded(game, number)
    if unit and game.state.table and game.state.tick and inches > 0 and not unit.foes:
        yield from take_move(game, unit, rule, inches)


def fire_at(game: Battle, unit: Unit, target: Unit) -> Attack:
    """By every model that the rules let fire, whether or not it has already."""
    ask, ground = game.ask, game.state.table
    ranges = ground.ranges(unit, target) if ground else [0.0] * len(unit.models)
    kind: Kind = "firefight" if min(ranges) <= ask.firefight_range(None, -1.0) + HAIR else "shooting"
    situation = ground.situation(kind, unit, target, ranges) if ground else Situation(kind)
    figures = unit.figures if ask.may_fire_at(Aim(unit, target, min(ranges), kind), True) else {}
    firers = [(each, [ranges[at] for at in places]) for each, places in figures.items() if ask.may_fire(each, True)]
    return declare(game, unit, target, situation, firers)


def blows_at(game: Battle, unit: Unit, target: Unit, model: Someone = None) -> Attack:
    figures = {Figure(unit, model.profile, frozenset(unit.statuses)): [0]} if model else unit.figures
    strikers = [(figure, [0.0] * len(places)) for figure, places in figures.items()]
    return declare(game, unit, target, Situation("melee", lying_down=target.is_down), strikers)


def _targets(game: Battle, unit: Unit, target: int) -> list[Unit]:
    return [enemy for enemy in game.state.fielded(1 - unit.side) if target in (NOBODY, enemy.id)]


def _pick(game: Battle, rule: str, unit: Unit, attacks: Sequence[Attack]) -> Step[Attack | None]:
    able = [attack for attack in attacks if attack.volleys]
    if len(able) < 2 or not unit.models:
        return able[0] if able else None

    def foresight(odds: Odds) -> list[Prospect]:
        return [Prospect(advice.points_taken(game, odds, each), distance=each.situation.range) for each in able]

    options = [Option("free-attack", attack, attack.target.name, True) for attack in able]
    return (yield from Choose(rule, unit.side, "target", options, unit=unit.id, foresight=foresight))


def _shoot(game: Battle, rule: str, number: int, target: int) -> Step[None]:
    if not (unit := _fielded(game, number)):
        return
    with game.supposing:
        attacks = [fire_at(game, unit, enemy) for enemy in _targets(game, unit, target)]
    if attack := (yield from _pick(game, rule, unit, attacks)):
        game.emit(Did(rule, number, "takes a free shot"))
        yield from open_fire(game, attack)


def _strike(game: Battle, rule: str, number: int, target: int, model: Someone) -> Step[None]:
    """At a foe, or an enemy within reach. A unit that has just been destroyed strikes from where it fell."""
    unit, ground = game.state.units[number], game.state.table
    if unit.where == "waiting":
        return
    bodies, reach = unit.ids or [each.id for each in unit.roster], game.rules[Melee].reach + HAIR
    near = [
        enemy
        for enemy in _targets(game, unit, target)
        if not ground or enemy.id in unit.foes or ground.table.gap(bodies, enemy.ids) <= reach
    ]
    if attack := (yield from _pick(game, rule, unit, [blows_at(game, unit, enemy, model) for enemy in near])):
        game.emit(Did(rule, number, "strikes out at", attack.target.id))
        yield from carry_out(game, attack)


def _heal(game: Battle, rule: str, number: int, wounds: int) -> None:
    unit = game.state.units[number]
    for model in unit.models:
        if (regained := min(wounds, model.profile.wounds - model.wounds)) > 0:
            model.wounds += regained
            wounds -= regained
            unit.restored()
            game.emit(Did(rule, number, f"regains {regained} wound{'s' * (regained > 1)}"))


def _finds_room(game: Battle, rule: str, unit: Unit, model: Model) -> bool:
    if not (ground := game.state.table):
        return True
    table, anywhere = ground.table, Area(0, 0, ground.width, ground.depth, ground.keep_off)
    for mate in unit.ids:
        x, y, _, facing = table.pose(mate)
        if move := table.plan_formation([model.id], x, y, facing, anywhere):
            trial = table.copy()
            trial.apply(move)
            if trial.gap([model.id], unit.ids) <= ground.gait.coherency:
                ground.settle(rule, Party(unit.id, unit.side, [model.id], unit.name), move, "", 0.0)
                return True
    return False


def _revive(game: Battle, rule: str, number: int, models: Sequence[Model]) -> None:
    """A model returns unhurt, having done whatever its unit's first model has done this turn."""
    unit = game.state.units[number]
    for model in models if unit.where == "field" else ():
        if not model.wounds and _finds_room(game, rule, unit, model):
            model.wounds = model.profile.wounds
            model.statuses.load(unit.models[0].statuses)
            unit.casualties = max(0, unit.casualties - 1)
            game.state.lost[unit.side] -= model.profile.points
            unit.restored()
            game.emit(Did(rule, number, f"regains a model: {model.profile.name}"))


def _last_tick(game: Battle, unit: Unit, span: Span | None) -> int:
    """The clock ticks once in a player turn, so a phase lasts for the rest of that."""
    state = game.state
    if span in (None, "game"):
        return UNTIL_LIFTED
    if span == "next-turn":
        return state.tick + (2 if state.active == unit.side and state.tick else 1)
    return state.tick + (span == "round" and state.active == state.first)


def _suppress(game: Battle, rule: str, number: int, span: Span | None) -> None:
    if unit := _fielded(game, number):
        suppress(game, rule, unit, _last_tick(game, unit, span))


def _rally(game: Battle, rule: str, number: int) -> None:
    if (unit := _fielded(game, number)) and unit.is_suppressed:
        unit.lift(SUPPRESSED)
        game.emit(Did(rule, number, "recovers"))


def _lay_down(game: Battle, rule: str, number: int, span: Span | None) -> None:
    unit = _fielded(game, number)
    if unit and not unit.is_vehicle and (standing := [each for each in unit.models if LYING_DOWN not in each.statuses]):
        unit.mark(LYING_DOWN, _last_tick(game, unit, span), standing)
        game.emit(LayDown(rule, number, len(standing), len(unit.models)))


def _stand_up(game: Battle, rule: str, number: int) -> None:
    if (unit := _fielded(game, number)) and any(LYING_DOWN in model.statuses for model in unit.models):
        unit.lift(LYING_DOWN, unit.models)
        game.emit(Did(rule, number, "stands up"))


DEEDS = Deeds(inflict=_inflict, move=_move, shoot=_shoot, strike=_strike, heal=_heal, revive=_revive, score=award)

_SUPPRESSION = Affliction(
    "until it recovers; a stated time runs at least to the end of the player turn",
    _suppress,
    _rally,
    advice.SUPPRESSION_COST,
)
AFFLICTIONS: Mapping[str, Affliction] = {
    SUPPRESSED: _SUPPRESSION,
    BUTTONED: _SUPPRESSION,
    LYING_DOWN: Affliction("until it moves; it may still fire", _lay_down, _stand_up, -0.05),
}
