"""The rules that never fired, and why that might be."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from houserule.engine.events import Decided
from houserule.engine.hooks import HookKind, declared_hooks, roll_hook
from houserule.engine.rules import Rule
from houserule.lab.cautions import some
from houserule.lab.ledger import Ledger
from houserule.lab.plan import Fixture, Plan, Steward
from houserule.lab.playtest.results import Arm
from houserule.lab.results import Caution

SAMPLE_GAMES = 3

_ELSEWHERE = "try armies, tables or missions that bring it about"
_NEVER_AROSE = f"what it deals with never came up; {_ELSEWHERE}"


class _Sample(NamedTuple):
    """What a few games showed: the hooks that were asked, and the kinds of option that were offered and taken."""

    asked: set[str]
    offered: set[str]
    taken: set[str]


def about_rules(steward: Steward, ledger: Ledger, arm: Arm) -> Iterator[Caution]:
    """Of the first arm. Where some rules are on trial, it speaks only of those."""
    tested = [rule for rule in arm.rules if rule.under_test]
    if arm.games and (idle := [rule.id for rule in tested or arm.rules if rule.never_fired]):
        yield Caution(
            "never-fired",
            f"These rules never came into play, so this playtest says nothing of them: {some(idle)}. "
            + (_hints(steward, ledger, idle) if tested else f"Likely cause: {_NEVER_AROSE}."),
        )
    if dormant := [f"{rule.id} ({rule.dormant})" for rule in tested if rule.enabled and rule.dormant]:
        yield Caution("dormant", f"These rules are switched on but can do nothing: {some(dormant)}.")


def _hints(steward: Steward, ledger: Ledger, idle: Sequence[str]) -> str:
    rules = steward.rulebooks[0]
    hooks = declared_hooks(rules.system.hooks, rules.rolls)
    by_pairing = {frozenset(game.fixture.armies): game.fixture for game in ledger.arms[0].games}
    sample = _watch(steward.plan, list(by_pairing.values())[:SAMPLE_GAMES])
    by_hint: dict[str, list[str]] = {}
    for rule_id in idle:
        if any(f"in the rule {rule_id!r}" in failure.error for failure in ledger.failures):
            hint = "it crashed in the games that needed it, and those are left out"
        else:
            hint = _hint(rules.entries[rule_id].rule, hooks, sample)
        by_hint.setdefault(hint, []).append(rule_id)
    if len(by_hint) == 1:
        return f"Likely cause: {next(iter(by_hint))}."
    return " ".join(f"Likely cause for {some(ids)}: {hint}." for hint, ids in by_hint.items())


def _hint(rule: Rule, hooks: dict[str, HookKind], sample: _Sample) -> str:
    used = [name for name in hooks if hasattr(rule, name)]
    asked = [hooks[name] for name in used if name in sample.asked]
    is_users_python = not type(rule).__module__.startswith("houserule.")
    if rule.id in sample.offered - sample.taken:
        return "bots were offered it, and never thought it worth its cost"
    if not asked:
        if used and is_users_python:
            return f"the game never asked {' or '.join(used)} in a sample of its games; {_ELSEWHERE}"
        return _NEVER_AROSE
    unmet = "its conditions never all held with these armies"
    if "value" in asked:
        return f"{unmet}, or it only gave what the rules already had"
    return f"{unmet}, or it acts and leaves no record, as `game.note(self.id)` would" if is_users_python else unmet


def _watch(plan: Plan, fixtures: Sequence[Fixture]) -> _Sample:
    """Plays some games again, under a rulebook of their own whose hooks tell when they are asked."""
    steward, sample = Steward(plan), _Sample(set(), set(), set())
    rules = steward.rulebooks[0]

    def watched(name: str, hook: Callable[..., Any]) -> Callable[..., Any]:
        def ask(*arguments: Any) -> Any:
            sample.asked.add(name)
            return hook(*arguments)

        return ask

    for name in declared_hooks(rules.system.hooks, rules.rolls):
        setattr(rules.hooks, name, watched(name, getattr(rules.hooks, name)))
    rules.roll_hooks = {name: getattr(rules.hooks, roll_hook(name)) for name in rules.rolls}
    for fixture in fixtures:
        with suppress(Exception):  # A fault in a hint must not cost the whole run.
            for event in steward.play(fixture).events:
                if isinstance(event, Decided):
                    sample.offered.update(event.offered)
                    sample.taken.update(event.taken)
    return sample
