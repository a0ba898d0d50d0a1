"""Things that a rule offers a unit to do, alongside whatever other rules offer at the same moment."""

from collections.abc import Callable, Sequence
from types import GeneratorType
from typing import Any, NamedTuple

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect

NOTHING = Prospect()
NEVER_WORTH_IT = Prospect(spends=1e6, distance=1e6)
"""For an option that is there for people, and that no rule set can advise on."""


class Action(NamedTuple):
    """Something that a unit may do, for `choose_action` to offer."""

    kind: str
    label: str
    perform: Callable[[], Any]
    """A plain function or a step."""
    foresee: Callable[[Odds], Prospect] = lambda _: NOTHING
    attacks: bool = False
    at: int | None = None
    """The other unit that it concerns, which a player can click."""

    @property
    def option(self) -> "Option[Any]":
        return Option(self.kind, self, self.label, self.attacks)

    def take(self) -> Step[None]:
        outcome = self.perform()
        if type(outcome) is GeneratorType:
            yield from outcome


def choose_action(
    rule: str, owner: int, topic: str, unit: int, actions: Sequence[Action], about: object = None
) -> Step[None]:
    """Has a player pick one of the actions, of which the first is the default, and carries it out."""
    action: Action = yield from Choose(
        rule,
        owner,
        topic,
        [action.option for action in actions],
        unit=unit,
        foresight=lambda odds: [action.foresee(odds) for action in actions],
        about=about,
    )
    yield from action.take()


def whether(
    rule: str,
    owner: int,
    unit: int,
    kind: str,
    label: str,
    foresee: Callable[[Odds], Prospect],
    attacks: bool = False,
    about: object = None,
) -> Step[bool]:
    """Asks a player whether to do something. The default is not to."""
    options = [Option("decline", False, "No"), Option(kind, True, label, attacks)]
    asked = Choose(rule, owner, kind, options, unit=unit, foresight=lambda odds: (NOTHING, foresee(odds)), about=about)
    return (yield from asked)
