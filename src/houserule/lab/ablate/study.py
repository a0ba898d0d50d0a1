"""What an ablation asks about: its parts, and the arms that tell them apart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from houserule.engine.errors import unknown
from houserule.engine.rulebook import Switches
from houserule.lab.plan import ArmPlan

Arm = frozenset[str]
"""The names of the parts that are in force."""
Side = Literal["alone", "removal"]
Kind = Literal["patch", "game", "rulings"]


class Part(NamedTuple):
    """One change to the rules, or several that only work together."""

    name: str
    rule_ids: tuple[str, ...]
    summary: str = ""
    made: Switches = Switches()
    undone: Switches = Switches()
    """What puts it in force and what takes it out, given the rules as the user named them."""
    needs: frozenset[str] = frozenset()
    """Every part without which it does nothing, however far removed."""
    mixes: bool = True
    """Whether it may be changed along with any others."""


class Twins(NamedTuple):
    """Two arms that differ by a part. Its effect is `changed` less `usual`."""

    changed: Arm
    usual: Arm


@dataclass(frozen=True)
class Study:
    kind: Kind
    rules: ArmPlan
    parts: Mapping[str, Part]
    on_trial: tuple[str, ...]
    set_aside: Mapping[str, str] = field(default_factory=dict)
    """What cannot be tried, and why not."""

    @property
    def home(self) -> Arm:
        """The rules as the user named them."""
        return frozenset(() if self.kind == "rulings" else self.parts)

    def working(self, names: Iterable[str]) -> Arm:
        """Those of these parts that have what they need."""
        chosen = frozenset(names)
        return frozenset(name for name in chosen if self.parts[name].needs <= chosen)

    def twins(self, name: str) -> dict[Side, Twins]:
        """A part is added to what it needs, so that it takes no credit for that. Its removal takes what needs it."""
        needs = self.parts[name].needs
        sides: dict[Side, Twins] = {}
        if self.kind != "game":
            sides["alone"] = Twins(needs | {name}, needs)
        if self.kind != "rulings":
            sides["removal"] = Twins(self.working(self.home - {name}), self.home)
        return sides

    def arms(self, names: Iterable[str]) -> list[Arm]:
        """All that these parts call for, each once, with the shared ones first."""
        pairs = [pair for name in names for pair in self.twins(name).values()]
        return list(dict.fromkeys([*(pair.usual for pair in pairs), *(pair.changed for pair in pairs)]))

    def needed_by(self, name: str) -> tuple[str, ...]:
        return tuple(other for other, part in self.parts.items() if name in part.needs)

    def plan(self, arm: Arm) -> ArmPlan:
        more = joined(part.made if name in arm else part.undone for name, part in self.parts.items())
        given, reset = self.rules.switches, {(rule_id, name) for rule_id, name, _ in more.settings}
        on = (rule_id for rule_id in given.on if as_id(rule_id) not in more.off)
        off = (rule_id for rule_id in given.off if as_id(rule_id) not in more.on)
        settings = (each for each in given.settings if (as_id(each[0]), as_id(each[1])) not in reset)
        return ArmPlan(self.rules.rules, joined([Switches(tuple(on), tuple(off), tuple(settings)), more]))

    def only(self, typed: Iterable[str]) -> "Study":
        """With just these on trial. Each is a part's name, a rule's id or a setting."""
        called = {name: {name, name.partition("=")[0], *self.parts[name].rule_ids} for name in self.on_trial}
        wanted = list(map(as_id, typed))
        for word in wanted:
            if not any(word in words for words in called.values()):
                raise unknown("rule on trial", word, sorted(set().union(*called.values())), place="--only")
        chosen = tuple(name for name in self.on_trial if not wanted or called[name].intersection(wanted))
        return replace(self, on_trial=chosen, set_aside={} if wanted else self.set_aside)


def joined(switches: Iterable[Switches]) -> Switches:
    listed = list(switches)
    return Switches(
        tuple(rule_id for each in listed for rule_id in each.on),
        tuple(rule_id for each in listed for rule_id in each.off),
        tuple(setting for each in listed for setting in each.settings),
    )


def as_id(typed: str) -> str:
    return typed.strip().casefold().replace("_", "-")
