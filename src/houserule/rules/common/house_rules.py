"""Users' own rules. Games cut corners that hold only for the built-in ones, and skip what only these could need."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook

T = TypeVar("T")


class UsersRules(NamedTuple):
    """The rules in force that are not built in, and the hooks that they use."""

    ids: frozenset[str]
    hooks: frozenset[str]


def users_rules(rules: Rulebook) -> UsersRules:
    found: UsersRules | None = rules.cache.get(UsersRules)
    if found is None:
        in_force = [entry.rule for entry in rules.entries.values() if entry.in_force]
        own = [rule for rule in in_force if rule.wording or not type(rule).__module__.startswith("houserule.rules.")]
        hooks = frozenset([name for rule in own for name in dir(rule) if name[0] != "_" and hasattr(rules.hooks, name)])
        found = rules.cache[UsersRules] = UsersRules(frozenset([rule.id for rule in own]), hooks)
    return found


def is_patched(rules: Rulebook, *hooks: str) -> bool:
    """Whether a user's rule has any of these hooks."""
    found: UsersRules = rules.cache.get(UsersRules) or users_rules(rules)
    return not found.hooks.isdisjoint(hooks)


def weighing_up(game: Game[Any, Any], ask: Callable[[], T]) -> T:
    """Asks what a unit might do. A user's rule that has a say counts as fired, since a ban leaves no other trace."""
    own = users_rules(game.rules).ids
    if not own or not game.is_live:
        with game.supposing:
            return ask()
    answer, rules = game.trace(ask)
    for rule in rules:
        if rule in own:
            game.note(rule)
    return answer


def step_of(steps: list[float], distance: float) -> int:
    """A distance that is exactly at a step has a number of its own, since a rule may put it on either side."""
    return bisect_left(steps, distance) + bisect_right(steps, distance)
