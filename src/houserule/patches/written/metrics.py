"""From a `[[metric]]` section to a metric.

Rules that wait for something change what bots weigh, so a metric is no rule of the game that it measures. The finished
game is played again from its inputs, with no bots, under the same rules and one for each metric that only counts.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from weakref import WeakKeyDictionary

from houserule.engine.adding import sum
from houserule.engine.claims import COMMON_METRICS
from houserule.engine.cues import Cue, Happening
from houserule.engine.errors import HouseruleError, IllegalAnswer
from houserule.engine.events import Applied, Event
from houserule.engine.game import Game
from houserule.engine.glossary import Occasion
from houserule.engine.hooks import Hooks
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import Metric, RuleSet
from houserule.engine.state import UNSAVED, State
from houserule.patches.claims import metric_key
from houserule.patches.written import scripts
from houserule.patches.written.conditions import all_of, read_condition
from houserule.patches.written.phrases import plain
from houserule.patches.written.quantities import QUANTITIES
from houserule.patches.written.rule_sections import read_for_each, read_when, scope
from houserule.patches.written.sections import Section, read_id, within
from houserule.patches.written.triggered import Triggered
from houserule.patches.written.wording import Battle, Frame, Words

_KINDS = ("share", "sum", "average")
KEYS = ("id", "text", "when", "if", "units", "for-each", *_KINDS)
_OTHER_NAMES = {
    **dict.fromkeys(("label", "description", "summary"), "text"),
    "name": "id",
    "condition": "if",
    "each": "for-each",
    "total": "sum",
    "mean": "average",
}


@dataclass(slots=True, eq=False)
class Readings(State):
    """What the metrics have seen of a game that is being played again."""

    values: "dict[Counting, list[float]]" = field(default_factory=dict, metadata=UNSAVED)
    last_seen: "dict[Counting, Event]" = field(default_factory=dict, metadata=UNSAVED)


class Counting(Triggered):
    """It waits as a rule does, and then only takes a reading. Calling it with a finished game gives the figure."""

    __eq__, __hash__ = object.__eq__, object.__hash__
    read: Any
    is_total: bool

    def __call__(self, game: Battle) -> float | None:
        if game not in _READ:
            _READ[game] = _watch(game)
        values = _READ[game].get(self, [])
        return sum(values) if self.is_total else sum(values) / len(values) if values else None

    def _happened(self, game: Battle, happening: Happening) -> None:
        game.memory(Readings).last_seen[self] = happening.event
        super()._happened(game, happening)

    def _act(self, game: Battle, occasions: list[Occasion], cue: Cue | None) -> Any:
        values = game.memory(Readings).values.setdefault(self, [])
        with game.supposing:
            for occasion in self._widened(game, occasions):
                if self.check(game, occasion) and (value := self.read(game, occasion)) is not None:
                    values.append(float(value))

    def catch_up(self, game: Battle) -> None:
        """Rules do not react to the events that end a game, and those count too."""
        last = game.memory(Readings).last_seen.get(self)
        seen = next((at for at in range(len(game.events), 0, -1) if game.events[at - 1] is last), 0)
        for event in game.events[seen:]:
            super()._happened(game, Happening(event))


_READ: "WeakKeyDictionary[Battle, dict[Counting, list[float]]]" = WeakKeyDictionary()


def read_metric(words: Words, table: Any, taken: Sequence[str]) -> Metric:
    section = Section(table, KEYS, _OTHER_NAMES)
    name = read_id(section, "long-shots")
    if metric_key(name) in map(metric_key, (*COMMON_METRICS, *taken)):
        raise HouseruleError(f"there is already a metric {name!r}. Choose another id, or use that one.")
    kinds = [kind for kind in _KINDS if kind in section]
    if len(kinds) > 1:
        raise HouseruleError(f"a metric is one figure, so it cannot have both `{kinds[0]}` and `{kinds[1]}`.")
    frame = Frame(words, f"metric {name}")
    trigger, named_dice = read_when(frame, section)
    if not (trigger.at_cue or trigger.at_event):
        example = f"after {trigger.rolls[0]} rolls" if trigger.rolls else "unit is destroyed"
        raise HouseruleError(f'it needs a `when` that says what to count, such as when = "{example}".')
    frame.in_attack, frame.per_model = trigger.in_attack, trigger.per_model
    inner, spread, dice = read_for_each(frame, section, trigger)
    check = all_of([*scope(inner, section, None), *scripts.read_checks(inner, section)])
    counting = Counting(frame, trigger, scripts.in_turn([]), check, name, spread, dice or named_dice)
    kind = kinds[0] if kinds else "count"
    counting.read, counting.is_total = _read_value(inner, section, kind), kind in ("count", "sum")
    unit: Literal["share", "count"] = "share" if kind == "share" else "count"
    label = " ".join(section.text("text").split()).removesuffix(".") or name.replace("-", " ").replace("_", " ")
    meaning = [section.raw(key) for key in KEYS[2:]], words.counters, words.own_statuses, words.qualities
    return Metric(name, label[0].upper() + label[1:], counting, unit, json.dumps(meaning, default=repr))


def _read_value(frame: Frame, section: Section, kind: str) -> Any:
    if kind == "count":
        return lambda game, occasion: 1
    if kind != "share":
        with within(f"{kind} `{section.text(kind)}`"):
            return QUANTITIES.read(frame, plain(section.text(kind))).read
    if isinstance(section.raw(kind), bool) or not section.texts(kind):
        raise HouseruleError('this is the condition whose share is wanted, such as "turn = 1".', place=kind)
    checks = []
    for text in section.texts(kind):
        with within(f"share `{text}`"):
            checks.append(read_condition(frame, plain(text)))
    holds = all_of(checks)
    return lambda game, occasion: bool(holds(game, occasion))


def _watch(game: Battle) -> dict[Counting, list[float]]:
    rules = game.rules
    countings = [metric.measure for metric in rules.metrics if isinstance(metric.measure, Counting)]
    if Counting not in rules.cache:
        rules.cache[Counting] = _with_counting(rules, countings)
    again: Battle = Game(rules.cache[Counting], game.setup).begin()
    try:
        for answer in game.inputs:
            again.answer(answer)
    except IllegalAnswer:
        pass
    if _story(again) != _story(game):
        raise HouseruleError("the game went otherwise when it was played again, so your metrics cannot be read")
    for counting in countings:
        counting.catch_up(again)
    return again.memory(Readings).values


def _story(game: Battle) -> list[Event]:
    return [event for event in game.events if type(event) is not Applied]


def _with_counting(rules: Rulebook, countings: Sequence[Counting]) -> Rulebook:
    counters: list[type[Rule]] = []
    for each in countings:
        hooks = {name: staticmethod(hook) for name, hook in each.hooks().items() if name in ("cued", "happened")}
        counters.append(rule(each.frame.rule)(type("CountingRule", (Rule,), hooks)))
    last = RuleSet(name="metrics", title="Metrics", origin="ours", base=rules.rule_sets[0], rules=counters)
    twin = Rulebook(rules.rule_sets, rules.switches, of_armies=[last])
    # A game's armies are as the rules fielded them, and must not be changed a second time.
    twin.cache[Hooks.fielded_army] = rules.cache.setdefault(Hooks.fielded_army, {})
    return twin
