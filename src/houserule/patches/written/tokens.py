"""The statuses and counters of patches, which lie beside the game's own state like tokens beside its models."""

from dataclasses import dataclass, field
from typing import Any

from houserule.engine.glossary import NOBODY, Occasion, Span
from houserule.engine.state import State
from houserule.engine.trials import Token
from houserule.patches.written.wording import Battle, Counter, Words

FOR_GOOD = 1_000_000


@dataclass(slots=True, eq=False)
class PatchTokens(State):
    statuses: dict[str, list[Any]] = field(default_factory=dict)
    """By bearer and name: the last turn in which each holds, as `_clock` counts, and its one phase if it has one."""
    counters: dict[str, int] = field(default_factory=dict)
    """Those that have changed."""


_UNTOUCHED = PatchTokens()


def _tokens(game: Battle) -> PatchTokens:
    """For reading, which must not change the state."""
    return game.memory(PatchTokens) if PatchTokens.__name__ in game.state.memories else _UNTOUCHED


def side_of(game: Battle, unit: int) -> int:
    return int(unit >= len(game.setup.armies[0].units))


def listed(game: Battle, unit: int) -> Any:
    """A unit as its army lists it."""
    first, second = game.setup.armies
    return first.units[unit] if unit < len(first.units) else second.units[unit - len(first.units)]


def acting_side(game: Battle, occasion: Occasion) -> int:
    return occasion.side if occasion.unit == NOBODY else side_of(game, occasion.unit)


def _clock(words: Words, game: Battle) -> int:
    """Two for each round. A turn that both sides share counts as its round's second."""
    active = words.glossary.active(game)
    return 2 * int(game.state.turn) + (active is None or active != (game.state.first or 0))


def phase_now(words: Words, game: Battle, occasion: Occasion | None = None) -> str:
    """As players call it."""
    glossary = words.glossary
    phase = glossary.phase(game)
    if not phase and occasion and occasion.melee is not None:
        phase = glossary.melee_phase if occasion.melee else glossary.shooting_phase
    return words.phase_of.get(phase, phase)


def holds(words: Words, game: Battle, bearer: object, status: str) -> bool:
    until = _tokens(game).statuses.get(f"{bearer} {status}")
    return until is not None and _clock(words, game) <= until[0] and until[1] in ("", phase_now(words, game))


def give(words: Words, game: Battle, bearer: object, side: int, status: str, span: Span) -> None:
    """A status that already lasts longer is left as it is."""
    now, active = _clock(words, game), words.glossary.active(game)
    last = {"round": now | 1, "next-turn": now + (2 if active in (None, side) else 1), "game": FOR_GOOD}.get(span, now)
    statuses, key = game.memory(PatchTokens).statuses, f"{bearer} {status}"
    if not holds(words, game, bearer, status) or (span != "phase" and last >= statuses[key][0]):
        statuses[key] = [last, phase_now(words, game) if span == "phase" else ""]


def as_token(words: Words, status: str) -> Token:
    return Token(
        lambda game, unit: give(words, game, words.glossary.acts_as(game, unit), side_of(game, unit), status, "game"),
        lambda game, unit: holds(words, game, words.glossary.acts_as(game, unit), status),
        lambda game, unit: lift(game, words.glossary.acts_as(game, unit), status),
    )


def lift(game: Battle, bearer: object, status: str) -> None:
    if f"{bearer} {status}" in _tokens(game).statuses:
        del game.memory(PatchTokens).statuses[f"{bearer} {status}"]


class Supposed:
    """A context in which statuses may be given for a bot's question, and are then taken back."""

    def __init__(self, game: Battle) -> None:
        self._game = game

    def __enter__(self) -> None:
        memories, tokens = self._game.state.memories, _tokens(self._game)
        self._real = memories.get(PatchTokens.__name__)
        memories[PatchTokens.__name__] = PatchTokens(dict(tokens.statuses), dict(tokens.counters))

    def __exit__(self, *_: object) -> None:
        self._game.state.memories[PatchTokens.__name__] = self._real
        if self._real is None:
            del self._game.state.memories[PatchTokens.__name__]


def counter_key(game: Battle, counter: Counter, unit: int, occasion: Occasion) -> str | None:
    """None where the occasion has nothing that bears such a counter."""
    if counter.per == "game":
        return counter.name
    if counter.per == "side":
        side = occasion.side if unit == NOBODY else side_of(game, unit)
        return None if side == NOBODY else f"{counter.name} side {side}"
    if unit == NOBODY or (counter.per == "weapon" and occasion.weapon is None):
        return None
    return f"{counter.name} {unit} {occasion.weapon.name}" if counter.per == "weapon" else f"{counter.name} {unit}"


def count(game: Battle, counter: Counter, key: str, unit: int) -> int:
    held = _tokens(game).counters.get(key)
    if held is not None or counter.per != "unit":
        return counter.start if held is None else held
    cached = counter, listed(game, unit), game.setup.armies[side_of(game, unit)]
    if cached not in game.rules.cache:
        start = counter.start
        for entry in game.rules.entries.values():
            if entry.in_force and (restart := getattr(entry.rule, "_restart", None)):
                start = restart(*cached, start)
        game.rules.cache[cached] = max(counter.least, min(counter.most, start))
    return int(game.rules.cache[cached])


def set_count(game: Battle, counter: Counter, key: str, value: int) -> None:
    game.memory(PatchTokens).counters[key] = max(counter.least, min(counter.most, value))
