"""The questions that a game puts to its rules, chained once when a rule set is composed.

A rule set declares its hooks as the methods of a `Hooks` class, and a rule uses one by having a method of the same
name, with the game as its first argument. Each registered roll is a value hook too: `hit_roll` for the roll "hit".
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import CodeType, GeneratorType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from houserule.engine.army import Army
from houserule.engine.cues import Cue, Forecast, Happening
from houserule.engine.decisions import DONE, Step
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Rule

if TYPE_CHECKING:
    from houserule.engine.game import Game

F = TypeVar("F", bound=Callable[..., Any])
Method = Callable[..., Any]

EVERY_INCH = frozenset(map(float, range(1, 121)))
HookKind = Literal["value", "moment", "procedure"]


def value(method: F) -> F:
    """A hook `(subject, usual)`. Each rule in turn may change the value; none may roll, decide or change the game."""
    method.chained_by = _chain_values  # type: ignore[attr-defined]
    return method


def moment(method: F) -> F:
    """A hook `(subject)`. Each rule in turn may act, as a plain method or as a step that puts decisions."""
    method.chained_by = _chain_moments  # type: ignore[attr-defined]
    return method


def procedure(method: F) -> F:
    """A hook that only the last rule to have it carries out. With no such rule, the declared body runs."""
    method.chained_by = _last_procedure  # type: ignore[attr-defined]
    return method


def only_for(what: object, hook: F) -> F:
    """Marks a `happened` that heeds only one kind of event, or a `cued` that heeds only the cue of one name.

    Games then skip the work for what no rule heeds. The hook is still told of whatever another rule does heed.
    """
    hook.heeds = what  # type: ignore[attr-defined]
    return hook


class InForce(NamedTuple):
    """A rule in force, with the rules that would stand in its place without it."""

    rule: Rule
    displaced: tuple[Rule, ...]


def heeded(hook: str, rules: Sequence[InForce], otherwise: object) -> tuple[Any, ...]:
    """What the rules that have a hook are `only_for`, with `otherwise` for one that does not say."""
    return tuple({getattr(getattr(rule, hook), "heeds", otherwise) for rule, _ in rules if hasattr(rule, hook)})


def roll_hook(roll: str) -> str:
    return roll.replace("-", "_") + "_roll"


def declared_hooks(declared: "type[Hooks]", rolls: Iterable[str]) -> dict[str, HookKind]:
    """Every hook that a rule may use."""
    kinds: dict[Any, HookKind] = {_chain_values: "value", _chain_moments: "moment", _last_procedure: "procedure"}
    chainers = {name: getattr(getattr(declared, name), "chained_by", None) for name in dir(declared)}
    named = {name: kinds[chainer] for name, chainer in chainers.items() if chainer}
    return named | {roll_hook(roll): "value" for roll in rolls}


def chain_hooks(declared: "type[Hooks]", rolls: Iterable[str], rules: Sequence[InForce]) -> "type[Hooks]":
    """A subclass of `declared` whose methods call the rules, with a method for each roll."""
    chainers = {
        name: method.chained_by for name in dir(declared) if hasattr(method := getattr(declared, name), "chained_by")
    }
    chainers |= {roll_hook(roll): _chain_values for roll in rolls}
    for rule, _ in rules:
        for name in dir(rule):
            if name in chainers and not callable(getattr(rule, name)):
                raise HouseruleError(f"the setting {name!r} has the name of a hook.", place=rule.id)
            if name not in chainers and name[0] != "_" and not hasattr(Rule, name) and callable(getattr(rule, name)):
                raise unknown("hook", name, chainers, place=rule.id)
    methods = {name: chain(name, rules) for name, chain in chainers.items()}
    return type(declared.__name__, (declared,), {name: method for name, method in methods.items() if method})


_ASK = """
    if (answer := link_{at}(game, subject, usual)) is not usual and answer != usual:
        usual = answer
        if game.is_live:
            game.note(rule_{at})
"""
_ASK_IN_PLACE = """
    if game.is_live:
        usual = counted_{at}(game, subject, usual)
    elif link_{at}:
        usual = link_{at}(game, subject, usual)
"""


def _chain_values(name: str, rules: Sequence[InForce]) -> Method:
    """Writes out a function that asks each rule in turn, as `dataclasses` writes an `__init__`.

    Python speeds up a call that always reaches the same method, which a loop shared by all hooks never does.
    Only numbers go into the text: the rules and their ids are passed by name.
    """
    source, names = "", dict[str, Any]()
    for at, (rule, displaced) in enumerate(rules):
        own = getattr(rule, name, None)
        shadows = [getattr(each, name) for each in displaced if hasattr(each, name)]
        if own or shadows:
            source += (_ASK_IN_PLACE if shadows else _ASK).format(at=at)
            names |= {f"link_{at}": own, f"rule_{at}": rule.id, f"counted_{at}": _in_place_of(rule.id, own, shadows)}
    body = source and f"\n    game = hooks.game{source}"
    exec(_compiled(f"def chained(hooks, subject, usual):{body}\n    return usual", name), names)
    chained: Method = names["chained"]
    return chained


@cache
def _compiled(source: str, name: str) -> CodeType:
    return compile(source, f"<hook {name}>", "exec")


def _in_place_of(rule_id: str, own: Method | None, shadows: list[Method]) -> Method:
    """A rule that displaces others fires when they would have answered otherwise. That counts a removal's effect.

    It is asked only in real play.
    """

    def link(game: "Game[Any, Any]", subject: Any, usual: Any) -> Any:
        answer = own(game, subject, usual) if own else usual
        game.is_live = False
        try:
            for shadow in shadows:
                usual = shadow(game, subject, usual)
        finally:
            game.is_live = True
        if answer != usual:
            game.note(rule_id)
        return answer

    return link


def _chain_moments(name: str, rules: Sequence[InForce]) -> Method:
    links = [getattr(rule, name) for rule, _ in rules if hasattr(rule, name)]

    def chained(hooks: "Hooks", subject: Any) -> Step[None]:
        """Most moments put no decision, so a step is made only once some rule has given one."""
        left = iter(links)
        for link in left:
            step = link(hooks.game, subject)
            if type(step) is GeneratorType:
                return _carry_on(step, left, hooks.game, subject)
        return DONE

    return chained


def _carry_on(step: Step[None], links: Iterable[Method], game: "Game[Any, Any]", subject: Any) -> Step[None]:
    yield from step
    for link in links:
        step = link(game, subject)
        if type(step) is GeneratorType:
            yield from step


def _last_procedure(name: str, rules: Sequence[InForce]) -> Method | None:
    links = [getattr(rule, name) for rule, _ in rules if hasattr(rule, name)]
    if not links:
        return None
    link = links[-1]
    return lambda hooks, *arguments: link(hooks.game, *arguments)


class Hooks:
    """The base of a rule set's hooks, with those that every game has. A game has one instance, as `game.ask`."""

    def __init__(self, game: "Game[Any, Any]") -> None:
        self.game = game

    @value
    def fielded_army(self, nothing: None, usual: Army[Any]) -> Army[Any]:
        """An army as it takes the field. It is asked once of each, before any game has a state."""
        return usual

    @moment
    def cued(self, cue: Cue) -> Step[None]:
        """A phase begins or ends, a turn ends, or something that the game names is about to happen."""
        yield from ()

    @moment
    def happened(self, happening: Happening) -> Step[None]:
        """Any event, as soon after it as play can pause: once an attack's casualties are off, or a unit has acted."""
        yield from ()

    @value
    def foreseen(self, forecast: Forecast, usual: Prospect) -> Prospect:
        """For bots: an option's prospect, allowing for what the rule would do at its cue or after its rolls."""
        return usual

    @value
    def telling_ranges(self, nothing: None, usual: frozenset[float]) -> frozenset[float]:
        """For speed: the only ranges at which the rule changes its answers. Without it, that may be at any inch."""
        return usual

    @value
    def circumstances(self, unit: int, usual: frozenset[str]) -> frozenset[str]:
        """For bots: what now holds of a unit that bears on its attacks. Each set of them has its own appraisal."""
        return usual
