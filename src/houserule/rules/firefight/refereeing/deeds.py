"""What the players can have a unit do in each phase, and what they are asked when they do."""

from collections.abc import Iterable
from functools import partial
from math import ceil
from typing import Any

from houserule.engine.decisions import Step
from houserule.engine.errors import IllegalAnswer
from houserule.engine.screens import Field, Prompt, Toggle
from houserule.rules.common.events import Charged, Did
from houserule.rules.common.refereeing import asking
from houserule.rules.common.refereeing.asking import counted, counters, fill_in, insist, kind_of, lots_of, pick_unit
from houserule.rules.common.refereeing.menus import Deed
from houserule.rules.firefight import orders
from houserule.rules.firefight.charges import MELEE, chargers, close_with
from houserule.rules.firefight.fire import shoot
from houserule.rules.firefight.ground import allowance
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.melee import Melee
from houserule.rules.firefight.orders import Orders, lie_down
from houserule.rules.firefight.refereeing.cards import TRACKER, WORDS
from houserule.rules.firefight.state import Figure, Unit
from houserule.rules.firefight.statuses import MOVED
from houserule.rules.firefight.subjects import CHARGES, MOVES, Aim, Journey, Kind
from houserule.rules.firefight.tape import StatedTape


def _name(game: Battle, unit: Unit) -> str:
    return game.setup.names.units[unit.id]


def _lots(unit: Unit, figures: Iterable[tuple[Figure, list[int]]]) -> list[tuple[str, list[Any]]]:
    """Models of one kind are told apart by what they have done."""
    lots = []
    for _, places in figures:
        first = unit.models[places[0]]
        is_split = sum([model.profile is first.profile for model in unit.models]) > len(places)
        marks = [words for status, words in WORDS.items() if is_split and status in first.statuses]
        lots.append((", ".join([kind_of(first), *marks]), [unit.models[at] for at in places]))
    return lots


def _pick_enemy(game: Battle, unit: Unit, label: str, enemies: Iterable[Unit]) -> Unit | None:
    prompt = Prompt(f"{_name(game, unit)}: {label.lower()} which unit?", side=unit.side)
    enemy: Unit | None = pick_unit(game, prompt, label, {each: TRACKER.note(game, each) for each in enemies})
    return enemy


def _may_have_moved(game: Battle, unit: Unit) -> bool:
    """Whether it could move in this turn, and nobody has said yet that it did."""
    with game.supposing:
        is_fresh = unit.side == game.state.active and not any(MOVED in model.statuses for model in unit.models)
        return is_fresh and game.ask.may_move(unit, True)


def ways_to_move(game: Battle, unit: Unit) -> list[Deed]:
    return [("Move", partial(_move, game, unit))] if _may_have_moved(game, unit) else []


def _move(game: Battle, unit: Unit) -> Step[None]:
    with game.supposing:
        inches, slowed = (allowance(game, Journey(unit, "move", is_difficult)) for is_difficult in (False, True))
    lots = _lots(unit, unit.figures.items())
    prompt = Prompt(f'{_name(game, unit)} may move {inches:g}"', [f'{slowed:g}" in difficult ground.'], unit.side)
    values = fill_in(game, prompt, counters(lots, "moving"), "Move")
    if values is None or not counted(lots, values) or (yield from game.cue(MOVES, unit)) or not unit.models:
        return
    unit.stir(game.state.tick, counted(lots, values))
    game.emit(Did("movement", unit.id, "moves"))


def ways_to_fire(kind: Kind, game: Battle, unit: Unit) -> list[Deed]:
    given, deeds = Orders(game, unit, kind), list[Deed]()
    if given.firers["fire"] and not unit.firers and game.state.fielded(1 - unit.side):
        deeds.append(
            ("Fire", partial(_fire, game, unit, kind, _lots(unit, [each[:2] for each in given.firers["fire"]])))
        )
    if given.standing:
        deeds.append(("Lie down", partial(_lie_down, game, unit, given.standing)))
    return deeds


def _lie_down(game: Battle, unit: Unit, standing: list[int]) -> None:
    lots = lots_of([unit.models[at] for at in standing])
    prompt = Prompt(f"{_name(game, unit)} lies down in place of firing", side=unit.side)
    if (values := fill_in(game, prompt, counters(lots, "lying down"), "Lie down")) and counted(lots, values):
        lie_down(game, "lay-down", unit, counted(lots, values))


def _fire(game: Battle, unit: Unit, kind: Kind, lots: asking.Lots) -> Step[None]:
    """In the Firefight phase it is only declared, and all fire together at the phase's end."""
    if not (target := _pick_enemy(game, unit, "Fire at", game.state.fielded(1 - unit.side))):
        return
    with game.supposing:
        close = game.ask.firefight_range(None, -1.0)
        is_keen = kind == "firefight" and any(game.ask.may_fire_pre_assault(each, False) for each in unit.figures)
    fields, firers = asking.range_fields(lots, max(1, ceil(close) + (6 if kind == "shooting" else -6)))
    fields += [Toggle("It has moved this turn", "moved", False)] * _may_have_moved(game, unit)
    fields += [Toggle("Half of the target or more is in cover", "cover", False)]
    fields += [Toggle("Pre-assault shooting: it can still charge", "keen", False)] * is_keen
    prompt = Prompt(f"{_name(game, unit)} fires at {_name(game, target)}", side=unit.side)
    if (values := fill_in(game, prompt, fields + firers, "Fire" if kind == "shooting" else "Declare")) is None:
        return
    if values.get("moved"):
        unit.stir(game.state.tick, unit.models)
    tape, ranges = StatedTape(game), asking.ranges_from(lots, values)
    tape.forget(unit)
    tape.state(unit, target, ranges, values["cover"])
    given = Orders(game, unit, kind)
    deed: orders.Deed = "pre-assault" if values.get("keen") else "fire"
    if not (order := next((each for each in given.orders[kind] if each.deed == deed), None)):
        raise IllegalAnswer(_why_not(given, target, deed, min(ranges.values(), default=values["range"])))
    given.commit(deed, target, [unit.models[at] for at in given.able(deed, order.ranges)])
    if kind == "shooting":
        yield from shoot(game, unit)
    else:
        game.emit(Did(kind, unit.id, "takes aim at", target.id))


def _why_not(given: Orders, target: Unit, deed: orders.Deed, inches: float) -> str:
    if (inches <= given.close) != (given.kind == "firefight"):
        where, phase = ("within", "Firefight") if inches <= given.close else ("beyond", "Shooting")
        return f'a target {where} {given.close:.0f}" is fired at in the {phase} phase.'
    if deed not in given.firers:
        return f"pre-assault shooting is for a unit that could then charge, and {given.unit.name} could not."
    if not given.able(deed, given.tape.ranges(given.unit, target)):
        return f'no model of {given.unit.name} has a shot at {inches:g}".'
    return f"{given.unit.name} may not fire at {target.name}{', which is in melee' * bool(target.foes)}."


def ways_to_charge(game: Battle, unit: Unit) -> list[Deed]:
    return [("Charge", partial(_charge, game, unit))] if chargers(game, unit) else []


def _charge(game: Battle, unit: Unit) -> Step[None]:
    if not (target := _pick_enemy(game, unit, "Charge", game.state.fielded(1 - unit.side))):
        return
    with game.supposing:
        lots, inches = _lots(unit, chargers(game, unit)), allowance(game, Journey(unit, "charge"))
    words = f"{_name(game, unit)} charges {_name(game, target)}"
    prompt = Prompt(words, [f'It may go {inches:g}", and a model must reach the target.'], unit.side)
    values = fill_in(game, prompt, counters(lots, "charging"), "Charge")
    if values is None or not counted(lots, values):
        return
    if not (yield from game.cue(CHARGES, Aim(unit, target, inches, "melee"))) and unit.models and target.models:
        game.emit(Charged(MELEE, unit.id, target.id, True))
        unit.stir(game.state.tick, counted(lots, values))
        close_with(unit, target)


def state_strikers(game: Battle) -> None:
    """Asks who is within reach of whom, in every melee. A model strikes at only one foe."""
    state, tape = game.state, StatedTape(game)
    prompt = Prompt("Who can strike?", [f'Models within {game.rules[Melee].reach:g}" of the enemy.'])
    asked = {(unit, foe): lots_of(unit.models) for unit in state.units for foe in state.foes_of(unit)}
    fields: list[Field] = []
    for (unit, foe), lots in asked.items():
        named = [(f"{_name(game, unit)}, {name}", lot) for name, lot in lots]
        own = counters(named, f"at {_name(game, foe)}" if len(unit.foes) > 1 else "striking", f"{unit.id}-{foe.id}")
        fields += own if foe.id == unit.foes[0] else [each._replace(value=0) for each in own]  # type: ignore[arg-type]
    values, taken = insist(game, prompt, fields, "Fight") if fields else {}, set[int]()
    for (unit, foe), lots in asked.items():
        free = [(name, [model for model in lot if model.id not in taken]) for name, lot in lots]
        strikers = [model.id for model in counted(free, values, f"{unit.id}-{foe.id}")]
        tape.state(unit, foe, dict.fromkeys(strikers, 0.0))
        taken.update(strikers)
