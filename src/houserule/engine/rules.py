"""A rule: a named, immutable thing with an origin, a one-line summary and typed settings."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from math import isfinite
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from houserule.engine.errors import HouseruleError, unknown

R = TypeVar("R", bound="Rule")

Origin = Literal["author", "base", "ours"]
Setting = bool | int | float | str


class Between(NamedTuple):
    """The least and the most that a numeric setting may be."""

    least: float
    most: float


Inches = Annotated[float, Between(0, 120)]
Share = Annotated[float, Between(0, 1)]
Count = Annotated[int, Between(0, 20)]
DiceCount = Annotated[int, Between(1, 5)]
Sides = Annotated[int, Between(2, 20)]
Modifier = Annotated[int, Between(-10, 10)]
Target = Annotated[int, Between(1, 13)]
"""What a roll needs. One more than the dice can show means never."""

_ANY_NUMBER = Between(-10_000, 10_000)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Rule:
    """Its fields are its settings, its docstring is its summary, and its public methods are the hooks that it uses."""

    id: ClassVar[str]
    origin: ClassVar[Origin | None]
    needs: ClassVar[tuple[str, ...]]
    replaces: ClassVar[tuple[str, ...]]
    removes: ClassVar[tuple[str, ...]]
    overrides: ClassVar[tuple[str, ...]]
    essential: ClassVar[bool]
    optional: ClassVar[bool]

    @property
    def summary(self) -> str:
        return " ".join((type(self).__doc__ or "").split("\n\n")[0].split())

    @property
    def wording(self) -> tuple[str, ...]:
        """For a rule from a patch file: exactly what it does, a line for each part."""
        return ()

    @property
    def settings(self) -> dict[str, Setting]:
        """By the names that users type."""
        return {field.name.replace("_", "-"): getattr(self, field.name) for field in fields(self)}

    def with_setting(self, name: str, value: Setting) -> Self:
        """This rule with one setting changed. The value may be text, as typed."""
        name = name.strip().casefold().replace("_", "-")
        if not self.settings:
            raise HouseruleError(f"the rule {self.id!r} has no settings.")
        if name not in self.settings:
            raise unknown("setting", name, self.settings, place=self.id)
        field = name.replace("-", "_")
        kind = get_type_hints(type(self), include_extras=True)[field]
        changes: dict[str, Any] = {field: _read_setting(kind, str(value).strip().casefold(), f"{self.id}.{name}")}
        return replace(self, **changes)


def _read_setting(kind: Any, text: str, place: str) -> Setting:
    if kind is bool:
        if text not in _TRUTHS:
            raise unknown("value", text, ("true", "false"), place=place)
        return _TRUTHS[text]
    if get_origin(kind) is Literal:
        words: dict[str, Setting] = {str(word): word for word in get_args(kind)}
        if text not in words:
            raise unknown("value", text, words, place=place)
        return words[text]
    if kind is str:
        return text
    number_type, (least, most) = get_args(kind) or (kind, _ANY_NUMBER)
    try:
        number = float(text.rstrip('"+%')) / (100 if text.endswith("%") else 1)
    except ValueError:
        number = float("nan")
    if not isfinite(number) or not least <= number <= most or number_type(number) != number:
        what = "a whole number" if number_type is int else "a number"
        raise HouseruleError(f"must be {what} from {least:g} to {most:g}, not {text[:40]!r}.", place=place)
    setting: Setting = number_type(number)
    return setting


Ids = str | tuple[str, ...]


@dataclass_transform(frozen_default=True)
def rule(
    id: str,
    *,
    origin: Origin | None = None,
    needs: Ids = (),
    replaces: Ids = (),
    removes: Ids = (),
    overrides: Ids = (),
    essential: bool = False,
    optional: bool = False,
) -> Callable[[type[R]], type[R]]:
    """Declares a rule.

    origin: who wrote it, if not the same as its rule set.
    needs: rules without which it is dormant. It acts after them.
    replaces: rules whose place it takes, in the order of hooks and for the rules that need them.
    removes: rules that it switches off, so that those which need them go dormant.
    overrides: other patches' rules that displace the same rules, and that give way to this one.
    essential: the game cannot do without it, so users cannot switch it off.
    optional: off until a user switches it on.
    """
    if not isinstance(id, str):
        raise TypeError('a rule needs an id, as in `@rule("my-rule")`')

    def declare(cls: type[R]) -> type[R]:
        if Rule not in cls.__mro__:
            raise TypeError(f"the rule {id!r} must be declared as `class {cls.__name__}(Rule)`")
        cls.id, cls.origin, cls.essential, cls.optional = id, origin, essential, optional
        cls.needs, cls.replaces, cls.removes, cls.overrides = (
            (ids,) if isinstance(ids, str) else ids for ids in (needs, replaces, removes, overrides)
        )
        return dataclass(frozen=True)(cls)

    return declare
