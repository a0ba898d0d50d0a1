"""What a referee shows on a phone: a few kinds of part, which one page can draw for any rule set.

Every control has a `name`, and may say what it is `about`, such as a unit's number. Using it sends both back to
`Referee.act`. A counter, a toggle or a pick acts at once, with its new `value`. In a form it waits for the form's
button, and its `name` is its key in `values`.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from houserule.engine.errors import IllegalAnswer

About = tuple[int | str, ...]


class Button(NamedTuple):
    label: str
    name: str
    about: About = ()
    is_main: bool = False
    """It stands out. Among the screen's own `buttons`, it is nearest to the thumb."""
    note: str = ""
    side: int | None = None


class Counter(NamedTuple):
    """A whole number, with keys for more and less."""

    label: str
    name: str
    value: int
    most: int
    least: int = 0
    about: About = ()
    shows_most: bool = False
    """As in "3 of 5"."""

    def allows(self, value: object) -> bool:
        return type(value) is int and self.least <= value <= self.most


class Toggle(NamedTuple):
    label: str
    name: str
    value: bool
    about: About = ()

    def allows(self, value: object) -> bool:
        return type(value) is bool


class Pick(NamedTuple):
    """One of some choices, each a value and its label. A few are drawn as keys, and more as a menu."""

    label: str
    name: str
    value: int | str
    choices: Sequence[tuple[int | str, str]]
    about: About = ()

    def allows(self, value: object) -> bool:
        return any(type(value) is type(each) and value == each for each, _ in self.choices)


Field = Counter | Toggle | Pick
Control = Button | Field


class Prompt(NamedTuple):
    """What to do now, in large type."""

    text: str
    notes: Sequence[str] = ()
    side: int | None = None


class Row(NamedTuple):
    text: str
    note: str = ""
    side: int | None = None
    controls: Sequence[Control] = ()
    is_now: bool = False
    is_done: bool = False


class Listing(NamedTuple):
    title: str
    rows: Sequence[Row]


class UnitCard(NamedTuple):
    title: str
    side: int | None
    note: str = ""
    controls: Sequence[Control] = ()
    profile: Sequence[str] = ()
    """Lines that are folded away until they are asked for."""
    is_out: bool = False
    """It is dimmed, as when it is destroyed."""
    folded: Sequence[Control] = ()
    """Controls that are seldom needed, which are folded away with the profile."""


class Panel(NamedTuple):
    title: str
    controls: Sequence[Control]


class Form(NamedTuple):
    """Its fields are all sent together, with its button."""

    title: str
    fields: Sequence[Field]
    button: Button


Part = Prompt | Listing | UnitCard | Panel | Form


class Tab(NamedTuple):
    title: str
    parts: Sequence[Part]


class Throw(NamedTuple):
    """A request for one handful of dice."""

    text: str
    """Such as "Rangers: to hit"."""
    count: int  # type: ignore[assignment]
    sides: int = 6
    note: str = ""
    """Such as "needs 4+"."""
    side: int | None = None


class Action(NamedTuple):
    """A control that was used."""

    name: str
    about: About = ()
    values: Mapping[str, Any] = {}

    @property
    def value(self) -> Any:
        """That of a counter, a toggle or a pick."""
        return self.values["value"]


class Screen(NamedTuple):
    """The page adds the log, undo, the choice of real or rolled dice, and a way to end the game."""

    heading: str
    """Such as "Turn 2: Shooting"."""
    parts: Sequence[Part] = ()
    buttons: Sequence[Button] = ()
    """Up to three, which stay at the foot of the phone."""
    tabs: Sequence[Tab] = ()
    """Up to two more pages, such as "Units"."""
    throw: Throw | None = None
    """Dice that the game waits for, which go to `Referee.thrown`. No control can be used meanwhile."""
    overview: Sequence[Part] = ()
    """Parts with no controls, which come after the others and stay in view while dice are asked for."""

    def check(self, action: Action) -> None:
        """Raises IllegalAnswer unless one of its controls could have sent this."""
        for control, fields in self._controls():
            if (control.name, tuple(control.about)) == (action.name, action.about):
                if fields.keys() != action.values.keys():
                    raise IllegalAnswer(f"{control.label} takes {', '.join(fields) or 'no values'}.")
                for key, field in fields.items():
                    if not field.allows(action.values[key]):
                        span = f" It is from {field.least} to {field.most}." if isinstance(field, Counter) else ""
                        raise IllegalAnswer(f"{field.label} cannot be that.{span}")
                return
        raise IllegalAnswer("that cannot be done just now.")

    def _controls(self) -> Iterator[tuple[Control, Mapping[str, Field]]]:
        loose: list[Control] = [*self.buttons]
        for part in [*self.parts, *(each for tab in self.tabs for each in tab.parts)]:
            if isinstance(part, Form):
                yield part.button, {field.name: field for field in part.fields}
            elif isinstance(part, Listing):
                loose += [control for row in part.rows for control in row.controls]
            elif not isinstance(part, Prompt):
                loose += [*part.controls, *(part.folded if isinstance(part, UnitCard) else ())]
        for control in loose:
            yield control, {} if isinstance(control, Button) else {"value": control}
