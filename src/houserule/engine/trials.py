"""What a game supplies for `odds`: one attack, set up in a game of its own, and how to read what it did.

The least that `System.trial` can be:

    def trial(self, rules, attacker, target):
        strikes = attacker.parts[0].stat("strikes", int, "1")
        models = target.parts[0].stat("models", int, "10")
        game = Game(rules, Setup((army_of(strikes), army_of(models)), stated=True))
        return Trial(game, strike, lambda game: Toll(models - game.state.alive[1]))

`strike(game)` is the game's own code. It is run once for each way that its dice can fall, from a restored state, so
all that it changes must be in the saved state. A chain that it plays through `stages.resolve` is worked out once, with
equal progress merged between stages, and counts as a single roll.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from houserule.engine.decisions import Decision
from houserule.engine.prospects import Odds
from houserule.engine.stages import Stage

if TYPE_CHECKING:
    from houserule.engine.game import Game

Stages: TypeAlias = Sequence[Stage[Any]]


class Then(NamedTuple):
    """A piece of an attack: `act(game, *arguments)`, a plain function or a step. It may return a list of more pieces.

    Between pieces, paths that have come to the same state are merged, which is what keeps a long attack exact.
    The dead are counted before the first piece that is `aftermath`, such as a morale test.
    """

    act: Callable[..., Any]
    arguments: tuple[Hashable, ...] = ()
    aftermath: bool = False


class Toll(NamedTuple):
    """What the target has lost. With no `wounds`, each model had one."""

    slain: int
    wounds: int | None = None


class Loss(NamedTuple):
    """A place where attacks come to nothing: the failures or the passes of some rolls, by one `unit` or by any.

    What a rule gives to `game.dice.count` is here a roll of that name that was passed so many times.
    """

    label: str
    rolls: tuple[str, ...]
    on: Literal["failures", "passes"] = "failures"
    unit: int | None = None


class Token(NamedTuple):
    """A status that a patch keeps for itself, outside the game's units. All take the game and a unit's number."""

    give: Callable[[Any, int], None]
    holds: Callable[[Any, int], bool]
    lift: Callable[[Any, int], None]


@dataclass
class Trial:
    """One attack, ready to be played. The attacker is the first unit of seat 0, and the target that of seat 1."""

    game: "Game[Any, Any]"
    attack: Callable[[Any], Any]
    """Plays it, as a plain function or a step. It may return a list of `Then`, to be played after it."""
    toll: Callable[[Any], Toll]
    _: KW_ONLY
    outcomes: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    """What may be true of the game, before the aftermath or after it, such as "pinned"."""
    counts: Mapping[str, Callable[[Any], int]] = field(default_factory=dict)
    """Further numbers to read when all is over, such as "attackers lost"."""
    losses: Sequence[Loss] = ()
    assumed: Sequence[str] = ()
    """Sentences on what was taken for granted. The defaults of stats are added to them."""
    answer: Callable[[Decision, Odds], Any] = lambda decision, odds: decision.default
    """Answers the decisions outside chains. Inside one, exact odds take the defaults."""
    restage: Callable[[Stages], Stages] = lambda stages: stages
    """Puts a chain's stages in an order that has the same odds and fewer paths."""
    is_at_target: Callable[[Stages], bool] = lambda stages: True
    """False for a chain whose rolls should stay out of the totals, such as the target's blows in return."""
