"""Composing rule sets, left to right and with a user's switches, into the rules in force."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.events import Event
from houserule.engine.hooks import InForce, chain_hooks, heeded, roll_hook
from houserule.engine.rolls import Roll
from houserule.engine.rules import Origin, Rule, Setting
from houserule.engine.ruleset import Metric, RuleSet
from houserule.engine.sources import RuleSource

R = TypeVar("R", bound=Rule)

_WAITING = ("fielded_army", "cued", "happened", "foreseen", "circumstances")


class Switches(NamedTuple):
    """A user's changes to a rule set. Each setting is (rule id, setting name, value)."""

    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    settings: tuple[tuple[str, str, Setting], ...] = ()


class BadSwitch(HouseruleError):
    """Some switches name a rule, a setting or a value that these rules do not have. `usable` are the others."""

    usable: Switches


@dataclass
class Entry:
    """A rule, and how it stands in a rulebook."""

    rule: Rule
    rule_set: str
    origin: Origin
    enabled: bool
    dormant: str = ""
    """Why an enabled rule does nothing: it lacks what it needs, or another rule has displaced it."""

    @property
    def in_force(self) -> bool:
        return self.enabled and not self.dormant


class Rulebook:
    """The rules in force. It never changes once composed, and any number of games may share it."""

    def __init__(
        self,
        rule_sets: Sequence[RuleSet],
        switches: Switches = Switches(),  # noqa: B008
        *,
        source: RuleSource | None = None,
        of_armies: Sequence[RuleSet] = (),
        lent: Sequence[Metric] = (),
    ) -> None:
        """`of_armies` hold the rules that armies bring for their own units. They act last.

        `lent` are the metrics of other rules, which these games are to be compared by.
        """
        self.name = "+".join(each.name for each in rule_sets)
        self.title = rule_sets[-1].title
        self.source = source or RuleSource(self.name)
        self.switches = switches
        self.rule_sets = list(dict.fromkeys(each for named in rule_sets for each in named.lineage))
        self.rule_sets += of_armies
        root, *patches = self.rule_sets
        if root.system is None:
            raise HouseruleError(f"{root.name!r} is neither a whole game nor a patch of one.")
        for named in rule_sets:
            if named.lineage[0] is not root:
                raise HouseruleError(
                    f"{self.name} cannot work: {rule_sets[0].name!r} is played with the rules of {root.name!r}, "
                    f"and {named.name!r} with those of {named.lineage[0].name!r}."
                )
        self.system = root.system
        self.entries = self._list_entries()
        try:
            self._switch()
        except HouseruleError as error:
            refusal = BadSwitch(error.cause, file=error.file, place=error.place)
            refusal.usable = self._usable_switches()
            raise (error if refusal.usable == switches else refusal) from None
        in_force = self._settle()
        self._in_force = frozenset(rule.id for rule, _ in in_force)
        self._rules = {rule_id: entry.rule for rule_id, entry in self.entries.items()}
        self.patch_rules = frozenset(rule.id for patch in patches for rule in patch.rules)
        self.rolls = {roll.name: roll for each in self.rule_sets for roll in each.rolls}
        own = [metric for each in self.rule_sets for metric in each.metrics]
        self.metrics = list({metric.name: metric for metric in (*own, *lent)}.values())
        self.options = {kind: label for each in self.rule_sets for kind, label in each.options.items()}
        self.hooks = chain_hooks(self.system.hooks, self.rolls, in_force)
        self.roll_hooks: dict[str, Callable[[Any, object, Roll], Roll]] = {
            name: getattr(self.hooks, roll_hook(name)) for name in self.rolls
        }
        used = {name for name in _WAITING if any(hasattr(rule, name) for rule, _ in in_force)}
        self.refits, self.takes_cues, self.reacts, self.foresees, self.has_circumstances = (
            name in used for name in _WAITING
        )
        """Whether any rule uses each of the hooks that every game has. Games skip the work for those that none does."""
        self.heeded_events: tuple[type[Event], ...] = heeded("happened", in_force, Event)
        self.heeded_cues: tuple[str | None, ...] = heeded("cued", in_force, None)
        """By name. None stands for them all."""
        self.cache: dict[Any, Any] = {}
        """For what follows from these rules and its key alone, and so cannot differ between games."""

    def __getitem__(self, rule: type[R]) -> R:
        """A rule with the user's settings, whether or not it is in force. One that it lacks has its usual settings."""
        return self._rules.get(rule.id) or rule()  # type: ignore[return-value]

    def __contains__(self, rule: type[Rule]) -> bool:
        """Whether a rule is in force."""
        return rule.id in self._in_force

    def in_place_of(self, rule_id: str) -> str:
        """The rule in force that has replaced this one, or else itself."""
        return next(
            (each for each, entry in self.entries.items() if entry.in_force and rule_id in entry.rule.replaces), rule_id
        )

    @property
    def standing(self) -> list[tuple[str, bool, Mapping[str, Setting]]]:
        """Each rule's id, whether it is enabled, and its settings, however the switches were typed."""
        return [(rule_id, entry.enabled, entry.rule.settings) for rule_id, entry in self.entries.items()]

    def _list_entries(self) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for rule_set in self.rule_sets:
            for rule in rule_set.rules:
                if rule.id in entries:
                    raise HouseruleError(
                        f"{entries[rule.id].rule_set} already has a rule {rule.id!r}.", place=self.name
                    )
                entries[rule.id] = Entry(rule(), rule_set.name, rule.origin or rule_set.origin, not rule.optional)
            for rule in rule_set.rules:
                for other in (*rule.needs, *rule.replaces, *rule.removes):
                    if other not in entries:
                        raise unknown("rule", other, entries, place=f"{rule_set.name}: {rule.id}")
        return entries

    def _entry(self, typed: str) -> Entry:
        rule_id = typed.strip().casefold().replace("_", "-")
        if rule_id not in self.entries:
            raise unknown("rule", typed, self.entries, place=self.name)
        return self.entries[rule_id]

    def _switch(self) -> None:
        for rule_set in self.rule_sets:
            for rule_id in rule_set.switched_on:
                self._entry(rule_id).enabled = True
            for rule_id in rule_set.switched_off:
                self._switch_off(self._entry(rule_id))
        switched_on = [self._entry(rule_id) for rule_id in self.switches.on]
        for entry in switched_on:
            entry.enabled = True
        for entry in map(self._entry, self.switches.off):
            self._switch_off(entry)
            if entry in switched_on:
                raise HouseruleError(f"{entry.rule.id!r} is switched both on and off.")
        for rule_id, name, value in (
            *(one for each in self.rule_sets for one in each.settings),
            *self.switches.settings,
        ):
            entry = self._entry(rule_id)
            entry.rule = entry.rule.with_setting(name, value)

    def _usable_switches(self) -> Switches:
        def allows(switch: Callable[..., object], typed: str, *more: Setting) -> bool:
            try:
                switch(self._entry(typed), *more)
            except HouseruleError:
                return False
            return True

        on, off, settings = self.switches
        return Switches(
            tuple(each for each in on if allows(lambda entry: None, each)),
            tuple(each for each in off if allows(self._switch_off, each)),
            tuple(each for each in settings if allows(lambda entry, *to: entry.rule.with_setting(*to), *each)),
        )

    def _switch_off(self, entry: Entry) -> None:
        if entry.rule.essential:
            raise HouseruleError(f"the game cannot do without {entry.rule.id!r}, so it cannot be switched off.")
        entry.enabled = False

    def _settle(self) -> list[InForce]:
        """Finds the dormant and the displaced, and puts the rest in the order in which they act."""
        enabled = [entry.rule for entry in self.entries.values() if entry.enabled]
        lacking: dict[str, str] = {}
        for _ in range(len(enabled) + 1):
            displacers = _displacers([rule for rule in enabled if rule.id not in lacking])
            standing = [rule for rule in enabled if rule.id not in lacking and rule.id not in displacers]
            at_hand = {rule_id for rule in standing for rule_id in self._stands_for(rule)}
            found = {rule.id: need for rule in enabled for need in reversed(rule.needs) if need not in at_hand}
            if found == lacking:
                break
            lacking = found
        else:
            raise HouseruleError(f"these rules need what they remove: {', '.join(lacking)}.", place=self.name)
        for rule in enabled:
            if by := displacers.get(rule.id):
                self.entries[rule.id].dormant = f"{'removed' if rule.id in by.removes else 'replaced'} by {by.id}"
            elif rule.id in lacking:
                self.entries[rule.id].dormant = f"needs {lacking[rule.id]}, which is not in force"
        # What another patch's rule would have done is not known to be safe to ask, so only declared rules are shadowed.
        return [
            InForce(rule, tuple(each for each in enabled if each.id in (*rule.replaces, *rule.removes)))
            for rule in self._in_order(standing)
        ]

    def _stands_for(self, rule: Rule) -> list[str]:
        """Its own id, those of the rules that it replaces, and those of the rules that they replace."""
        ids = [rule.id]
        for rule_id in ids:
            ids += [other for other in self.entries[rule_id].rule.replaces if other not in ids]
        return ids

    def _in_order(self, rules: list[Rule]) -> list[Rule]:
        listed = {rule_id: float(index) for index, rule_id in enumerate(self.entries)}
        places: dict[str, float] = {}
        for rule in rules:
            place = min(listed[rule_id] for rule_id in self._stands_for(rule))
            places[rule.id] = max([place, *(places[need] + 1e-3 for need in rule.needs if need in places)])
        return sorted(rules, key=lambda rule: places[rule.id])


def _displacers(rules: list[Rule]) -> dict[str, Rule]:
    """For each displaced rule's id, the rule that displaces it."""
    displacers: dict[str, Rule] = {}
    for rule in rules:
        for rule_id in (*rule.replaces, *rule.removes):
            earlier = displacers.get(rule_id)
            if earlier and earlier.id not in (*rule.overrides, *rule.replaces, *rule.removes):
                raise HouseruleError(
                    f"{earlier.id!r} and {rule.id!r} both displace {rule_id!r}. Switch one of them off, "
                    f"or declare that {rule.id!r} overrides {earlier.id!r}."
                )
            displacers[rule_id] = rule
        displacers |= dict.fromkeys(rule.overrides, rule)
    return displacers
