"""What the players can have a squad do in each phase, and what they are asked when they do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from houserule.engine.decisions import Step
from houserule.engine.errors import IllegalAnswer
from houserule.engine.screens import Counter, Field, Pick, Prompt, Toggle
from houserule.rules.common.events import Did
from houserule.rules.common.refereeing.asking import MOST_INCHES, fill_in, pick_unit
from houserule.rules.common.refereeing.menus import Deed, spoken
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.refereeing.cards import TRACKER
from houserule.rules.fifth.refereeing.space import table_of
from houserule.rules.fifth.salvos import possible_salvos
from houserule.rules.fifth.shooting import shoot, targets_of
from houserule.rules.fifth.state import FLAT_OUT_SPEED, STATIONARY, Unit
from houserule.rules.fifth.subjects import Encounter, Pace, Trip
from houserule.rules.fifth.tabletop.movement import count_as_moved
from houserule.rules.fifth.transports import Transports, embark, has_room
from houserule.rules.fifth.turns import is_let_move, is_let_run, may_move
from houserule.rules.fifth.unit_types import IndependentCharacters, may_join

_STILL = -1


def _name(game: Battle, unit: Unit) -> str:
    return game.setup.names.units[unit.id]


def _with_one_of(game: Battle, unit: Unit, label: str, others: list[Unit], do: Callable[..., Any]) -> list[Deed]:
    """A deed whose object the players pick first. `do` is a step that takes the game and both units."""

    def pick() -> Step[None]:
        prompt = Prompt(f"{_name(game, unit)}: {label.lower()} which unit?", side=unit.side)
        if other := pick_unit(game, prompt, label, {each: TRACKER.note(game, each) for each in others}):
            yield from do(game, unit, other)

    return [(label.split()[0], pick)] if others else []


def _open_paces(game: Battle, unit: Unit) -> list[Pace]:
    """None for a squad that has moved already, or cannot."""
    with game.supposing:
        is_free = st.MOVED not in unit.statuses and may_move(game, unit)
        return list(game.ask.paces(unit, ())) if is_free else []


def _pace_choices(paces: list[Pace]) -> list[tuple[int | str, str]]:
    return [
        (at, f'{spoken(pace.kind).capitalize()}{" by road" * pace.needs_road} {pace.inches:g}"')
        for at, pace in enumerate(paces)
    ]


# Movement


def ways_to_move(game: Battle, unit: Unit) -> list[Deed]:
    state = game.state
    if unit.transport:
        may_leave = st.BOARDED not in unit.statuses and unit.transport.band < FLAT_OUT_SPEED
        return [("Get out", partial(_get_out, game, unit, unit.transport))] if may_leave else []
    deeds: list[Deed] = [("Move", partial(_move, game, unit))] if _open_paces(game, unit) else []
    if st.FALLING_BACK in unit.statuses or not may_move(game, unit):
        return deeds
    friends = state.squads(unit.side)
    if Transports in game.rules and not unit.is_vehicle and st.BOARDED not in unit.statuses:
        transports = [each for each in friends if each.band < FLAT_OUT_SPEED and has_room(each, unit)]
        deeds += _with_one_of(game, unit, "Board", transports, _board)
    if IndependentCharacters in game.rules and unit.is_character and not unit.characters:
        deeds += _with_one_of(game, unit, "Join", [each for each in friends if may_join(unit, each)], _join)
    return deeds + [(f"{each.name} leaves", partial(_leave, game, each)) for each in unit.characters]


def _move(game: Battle, unit: Unit) -> Step[None]:
    paces = _open_paces(game, unit)
    fields: list[Field] = [Pick("Pace", "pace", 0, _pace_choices(paces))] * (len(paces) > 1)
    fields.append(Toggle("Through difficult terrain", "difficult", False))
    values = fill_in(game, Prompt(f"{_name(game, unit)} moves", side=unit.side), fields, "Move")
    if values is None:
        return
    if not (yield from is_let_move(game, unit)):
        game.state.mark(unit, st.CANNOT_MOVE)
        return
    pace = paces[values.get("pace", 0)]
    inches, _ = table_of(game).allowance(unit, pace, values["difficult"])
    game.emit(Did("movement", unit.id, f'moves up to {inches:g}"'))
    yield from count_as_moved(game, Trip(unit, pace, inches))
    yield from game.ask.after_moving(unit)


def _board(game: Battle, unit: Unit, transport: Unit) -> Step[None]:
    yield from ()
    embark(game, unit, transport)


def _get_out(game: Battle, unit: Unit, transport: Unit) -> Step[None]:
    table_of(game).gets_out = True
    is_still = transport.band == STATIONARY
    yield from (game.ask.before_moving if is_still else game.ask.after_moving)(transport)
    game.emit(Did(Transports.id, unit.id, "gets out of", transport.id))


def _join(game: Battle, character: Unit, host: Unit) -> Step[None]:
    yield from ()
    game.state.join(character, host)
    character.statuses.clear()
    # It has moved to get there, and a unit that stood still has not.
    character.models[0].statuses.grant(st.MOVED, game.state.tick)
    game.state.mark(host, st.CANNOT_MOVE)
    game.emit(Did(IndependentCharacters.id, character.id, "joins", host.id))


def _leave(game: Battle, character: Unit) -> None:
    game.emit(Did(IndependentCharacters.id, character.id, "leaves", character.lead.id))
    game.state.part(character)


# Shooting


def ways_to_shoot(game: Battle, unit: Unit) -> list[Deed]:
    if st.SHOT in unit.statuses or st.RAN in unit.statuses:
        return []
    deeds: list[Deed] = []
    has_gunners = any(model.profile.guns and st.SHAKEN not in model.statuses for model in unit.squad)
    if has_gunners and game.ask.may_shoot(unit, True):
        enemies = [
            enemy
            for enemy in game.state.squads(1 - unit.side)
            if not enemy.is_locked or game.ask.shoots_into_melee(Encounter(unit, enemy), False)
        ]
        deeds += _with_one_of(game, unit, "Shoot at", unit.foes if unit.is_locked else enemies, _shoot)
    for action in game.ask.instead_of_shooting(unit, ()) if unit.where == "field" else ():
        deeds.append((action.label, partial(_run, game, unit) if action.kind == "run" else action.take))
    return deeds


def _run(game: Battle, unit: Unit) -> Step[None]:
    if (yield from is_let_run(game, unit)):
        game.emit(Did("run", unit.id, f'runs up to {max(0, game.roll(rolls.RUN, unit, unit.id).total)}"'))
        game.state.mark(unit, st.RAN)


def _shoot(game: Battle, unit: Unit, target: Unit) -> Step[None]:
    table, mover = table_of(game), unit.transport or unit
    paces = [pace for pace in _open_paces(game, mover) if not pace.silent]
    fields = table.shot_fields(unit, target)
    if paces:
        label = "Its transport's move" if unit.transport else "Its move this turn"
        fields.insert(1, Pick(label, "pace", _STILL, [(_STILL, "Stood still"), *_pace_choices(paces)]))
    prompt = Prompt(f"{_name(game, unit)} shoots at {_name(game, target)}", side=unit.side)
    if (values := fill_in(game, prompt, fields, "Shoot")) is None:
        return
    if (at := values.get("pace", _STILL)) != _STILL:
        yield from count_as_moved(game, Trip(mover, paces[at], paces[at].inches))
    table.take_aim(unit, target, values)
    with game.supposing:
        salvos, _ = possible_salvos(game, unit, target, table.sighting(unit, unit.squad, target))
        if not salvos or not game.ask.may_shoot(unit, True) or target not in targets_of(game, unit):
            why = " after that move" if st.MOVED in mover.statuses else ""
            raise IllegalAnswer(f'{unit.name} has nothing that it can fire at {values["range"]}"{why}.')
    yield from shoot(game, unit, target)


# Assault


def ways_to_charge(game: Battle, unit: Unit) -> list[Deed]:
    is_spent = st.CHARGED in unit.statuses
    deeds = _with_one_of(game, unit, "Charge", [] if is_spent else charge_targets(game, unit), _charge)
    return deeds + [(action.label, action.take) for action in game.ask.instead_of_charging(unit, ())]


def _charge(game: Battle, unit: Unit, target: Unit) -> Step[None]:
    table = table_of(game)
    fields: list[Field] = [Toggle("Through difficult terrain", "difficult", False)]
    if target.is_hull:
        fields.append(
            Counter("Inches that the vehicle moved in its last turn", "speed", round(target.speed), MOST_INCHES)
        )
    prompt = Prompt(f"{_name(game, unit)} charges {_name(game, target)}", side=unit.side)
    if (values := fill_in(game, prompt, fields, "Charge")) is None:
        return
    target.speed = values.get("speed", target.speed)
    table.stated = table.stated._replace(through_terrain=values["difficult"])
    yield from charge(game, unit, target)
    if unit.where == "field" and st.CHARGED not in unit.statuses:
        game.state.mark(unit, st.CANNOT_CHARGE)
