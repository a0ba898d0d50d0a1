"""What a patch can ask of a model in play or, where no one model is concerned, of its listed fire team."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from houserule.engine.adding import sum
from houserule.engine.glossary import Fact
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import Missions
from houserule.rules.forgotten.shooting import CloseQuarters, Cover
from houserule.rules.forgotten.state import CAUTIOUS, DOWN, OUT, SPRINT, STATIONARY, Model, Pace
from houserule.rules.forgotten.subjects import AIM_TO_HARM, AIM_TO_HIT


@dataclass(slots=True)
class Posed:
    """A model as a question has it, which for a bot may be how it would be and not how it is."""

    model: Model
    pace: Pace
    is_down: bool = False
    held: bool = False
    is_unaware: bool = False
    way: str = ""


Someone = Model | Posed | None
Check = Callable[[Battle, Posed], bool]


def posed(model: Model | Posed) -> Posed:
    return model if isinstance(model, Posed) else Posed(model, model.pace, model.harm == DOWN)


def members(game: Battle, unit: int) -> list[Model]:
    return [model for model in game.state.models if model.unit == unit]


def in_action(game: Battle, unit: int) -> list[Model]:
    return [model for model in game.state.models if model.unit == unit and model.harm < OUT]


def on_map(game: Battle, unit: int) -> list[Model]:
    board = game.state.board
    return [model for model in in_action(game, unit) if not board or board.is_placed(model.id)]


def grappling(game: Battle, model: Model) -> list[Model]:
    """The enemies at close quarters with a model or, if it is out, with the place where it fell."""
    board, enemies = game.state.board, game.state.sides[1 - model.side]
    if not board or not game.state.turn:
        return []
    views = board.in_view(board.pose(model.id), [enemy.id for enemy in enemies])
    return [game.state.models[number] for number, line in views if line.distance <= game.rules[CloseQuarters].within]


def _truth(meaning: str, check: Check, of_all: bool = False, is_fleeting: bool = False) -> Fact:
    """It holds of a team if it does of any of its models that are in action or, with `of_all`, of every one."""

    def read(game: Battle, unit: int, model: Someone) -> bool:
        if model:
            return check(game, posed(model))
        answers = [check(game, posed(each)) for each in in_action(game, unit)]
        return bool(answers) and (all(answers) if of_all else any(answers))

    return Fact(meaning, read, is_fleeting)


def _is_in_cover(game: Battle, one: Posed) -> bool:
    board = game.state.board
    return board is not None and board.cover_near(board.pose(one.model.id)) <= game.rules[Cover].within


def _is_lit(game: Battle, one: Posed) -> bool:
    board = game.state.board
    return board is not None and (board.light == "lit" or board.is_lit(board.pose(one.model.id)))


def _is_on_objective(game: Battle, one: Posed) -> bool:
    board, radius = game.state.board, game.rules[Missions].objective_radius
    return board is not None and any(board.distances(at, [one.model.id])[0] <= radius for at in board.objectives)


def _wounds_left(game: Battle, unit: int, _: Someone) -> int:
    return sum([OUT - model.harm for model in members(game, unit)])


NUMBERS: Mapping[str, Fact] = {
    "models": Fact("its models that are not out", lambda game, unit, _: len(in_action(game, unit)), True),
    "starting-models": Fact("its models in the list", lambda game, unit, _: len(members(game, unit))),
    "wounds-left": Fact("two for each model that is up, and one for each that is down", _wounds_left, True),
    "points": Fact(
        "its cost in the list", lambda game, unit, _: sum([each.profile.points for each in members(game, unit)])
    ),
}

TRUTHS: Mapping[str, Fact] = {
    "stationary": _truth("it stood still in its latest action", lambda _, one: one.pace == STATIONARY, of_all=True),
    "moved": _truth("it moved in its latest action", lambda _, one: one.pace != STATIONARY),
    "cautious": _truth("it moved cautiously", lambda _, one: one.pace == CAUTIOUS),
    "sprinting": _truth("it sprinted", lambda _, one: one.pace == SPRINT),
    "reacting": _truth("it is using a held action", lambda _, one: one.held),
    "aiming": _truth("its attack is aimed fire", lambda _, one: one.way in (AIM_TO_HIT, AIM_TO_HARM)),
    "unaware": _truth("it is the target, and has not detected its attacker", lambda _, one: one.is_unaware),
    "down": _truth("it is down, and not yet out", lambda _, one: one.is_down),
    "leader": Fact(
        "the model is listed first in its team", lambda _, unit, one: bool(one) and not posed(one).model.member
    ),
    "engaged": _truth("an enemy is at close quarters", lambda game, one: bool(grappling(game, one.model)), False, True),
    "in-cover": _truth("it stands by something that could hide it", _is_in_cover, True, True),
    "lit": _truth("it stands in the light", _is_lit, False, True),
    "out-of-contact": _truth(
        "it has lost touch with its team", lambda game, one: game.ask.is_out_of_contact(one.model, False), False, True
    ),
    "on-objective": _truth("it is near enough to hold the objective", _is_on_objective, False, True),
    "below-half-strength": Fact(
        "over half of its models are out",
        lambda game, unit, _: 2 * len(in_action(game, unit)) < len(members(game, unit)),
        True,
    ),
}
