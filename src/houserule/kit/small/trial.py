"""One attack of a small game, set up for `odds`."""

from functools import partial
from typing import Any

from houserule.armies.schema import MOST_MODELS_IN_UNIT
from houserule.armies.spellings import whole
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.specs import Side, circumstance
from houserule.engine.trials import Loss, Toll, Trial
from houserule.kit.small.advice import CONTACT, rehearse
from houserule.kit.small.deeds import WASTED, strike_home
from houserule.kit.small.pieces import Battle, Squad, Strike
from houserule.kit.small.stats import read_stat
from houserule.rules.common.stating import army_of

_count = partial(whole, least=1, most=MOST_MODELS_IN_UNIT)


def set_up(rules: Rulebook, stats: Any, sides: tuple[Side, Side]) -> Trial:
    first, second = (army_of(side, rules.name, [_squad(rules, stats, side)]) for side in sides)
    game: Battle = Game(rules, Setup((first, second), stated=True))
    game.state.turn = 1
    attacker, target = game.state.units
    attacker.moved, target.moved = (side.has("moved") for side in sides)
    distance = circumstance(sides, "range", read_stat(CONTACT))
    attacker.at, target.at = 0.0, CONTACT if distance is None else distance
    strike = Strike(attacker, target, target.at)
    is_allowed = game.ask.may_attack(strike, True)
    models, wounds = target.models, target.wounds

    def attack(game: Battle) -> Step[None]:
        if is_allowed:
            yield from strike_home(game, strike)

    tests = dict.fromkeys((roll.name, unit) for roll, _, unit in rehearse(game, strike)[1] if roll.needs is not None)
    losses = [
        Loss(f"stopped by {name} rolls", (name,), "passes", unit)
        if unit == target.id
        else Loss(f"failed {name} rolls", (name,), "failures", unit)
        for name, unit in tests
    ]
    return Trial(
        game,
        attack,
        lambda _: Toll(models - target.models, wounds - target.wounds),
        outcomes={"destroyed": lambda _: not target.wounds},
        losses=[*losses, Loss("wasted as excess damage", (WASTED,), "passes")],
        assumed=[
            *([f'The range is {CONTACT:g}".'] if distance is None else []),
            *([] if is_allowed else ["The rules do not allow this attack."]),
        ],
    )


def _squad(rules: Rulebook, stats: Any, side: Side) -> Squad:
    listed: Squad | None = side.unit
    if listed:
        return listed
    part, *more = side.parts
    if more:
        raise side.refuse("the models of a unit are all alike in this game, so there is no place for a ;.")
    numbers = [part.stat(name, read_stat(usual), str(usual)) for name, usual in stats()._asdict().items()]
    qualities = part.qualities(quality for each in rules.rule_sets for quality in each.qualities)
    models, wounds = part.stat("models", _count, "10"), part.stat("wounds|W", _count, "1")
    return Squad(side.role.title(), models, models, stats(*numbers), wounds, tuple(sorted(qualities)))
