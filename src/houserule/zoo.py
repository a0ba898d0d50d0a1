"""Any rule set as a PettingZoo environment, and the layout of what a policy sees. Only `env` needs the extra."""

from os import fspath
from typing import TYPE_CHECKING, Any

from houserule.api.arguments import Bot, File, Settings, Several, switches_of, words
from houserule.engine.errors import HouseruleError
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms
from houserule.policies.layout import COLUMNS, Observation, Parts, split
from houserule.policies.parcels import pack

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["COLUMNS", "Parts", "env", "split"]


def env(
    rules: File,
    *,
    armies: Several = (),
    tables: Several = (),
    missions: Several = (),
    seed: int = 0,
    opponent: Bot | None = None,
    seat: int | None = None,
    prospects: bool = True,
    bookkeeping: bool = True,
    attrition: float = 0.0,
    render_mode: str | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> "AECEnv[str, Observation, Any]":
    """An AEC environment for `player_0` and `player_1`, or for `learner_0` alone against a bot as `opponent`.

    A game's seed picks its armies, table and mission, and the learner's `seat` unless that is given.
    Without `prospects`, those columns are zero and cost nothing. Without `bookkeeping`, routine decisions take their
    defaults. A win is worth 1 and a loss -1, and `attrition` is the worth of destroying the whole enemy army.
    """
    try:
        from pettingzoo.utils import OrderEnforcingWrapper

        from houserule.api.environment import Environment
    except ModuleNotFoundError as error:
        raise HouseruleError(
            f"the environment needs {error.name}, which is not installed. "
            'In houserule\'s folder, run: python -m pip install ".[pettingzoo]"'
        ) from error
    names, policies = pack([] if opponent is None else [opponent])
    arm = ArmPlan(fspath(rules), switches_of(with_rules, without_rules, settings))
    terms = Terms((arm,), words(armies), words(tables), words(missions), seed, policies)
    bot = names[0] if names else None
    return OrderEnforcingWrapper(Environment(terms, bot, seat, prospects, bookkeeping, attrition, render_mode))
