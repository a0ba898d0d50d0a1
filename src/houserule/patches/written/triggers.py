"""What a rule's `when` can say."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from houserule.engine.cues import PHASE_BEGINS, PHASE_ENDS, TURN_ENDS, Cue, Happening
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Damaged, Destroyed, Event, Moved, Rolled, StatusGained, TurnBegan, event_kinds
from houserule.engine.glossary import NOBODY, Glossary, Occasion, Span
from houserule.engine.hooks import roll_hook
from houserule.patches.written import tokens
from houserule.patches.written.phrases import Phrasebook, look_up, not_understood, one_of, plain
from houserule.patches.written.wording import Battle, Check, Frame


@dataclass(frozen=True)
class Trigger:
    """It waits for cues, for events or, with neither, only names the rolls that a standing rule shapes."""

    cue: str = ""
    at_cue: Callable[[Battle, Cue], list[Occasion]] | None = None
    kind: type[Event] | None = None
    at_event: Callable[[Battle, Happening], list[Occasion]] | None = None
    rolls: tuple[str, ...] = ()
    in_attack: bool = False
    per_model: bool = False
    is_time: bool = False
    """It is about no unit, until the rule speaks of one."""
    is_for_both: bool = False
    """For a time: it is no more one side's than the other's."""
    whose: str = ""
    """For a time: "own" or "enemy", to be only about units whose turn it is or is not."""
    lasts: Span | None = "phase"
    is_attacked: bool = False
    """These two are as a `Frame` has them."""
    is_sought: bool = False

    def only_if(self, check: Check) -> "Trigger":
        def kept(find: Callable[[Battle, Any], list[Occasion]] | None) -> Any:
            return find and (lambda game, what: [each for each in find(game, what) if check(game, each)])

        return replace(self, at_cue=kept(self.at_cue), at_event=kept(self.at_event))


_SPANS: dict[str, Span] = {"turn": "turn", "round": "round", "game": "game"}
TRIGGERS = Phrasebook[Trigger]("a time or an event")


def occasion_of(glossary: Glossary, game: Battle, subject: Any, asked: str) -> Occasion:
    """A patch's own rolls have their occasion for a subject."""
    return subject if type(subject) is Occasion else glossary.occasion(game, subject, asked)


def _is_last_of_round(frame: Frame, game: Battle) -> bool:
    active = frame.glossary.active(game)
    return active is None or active != (game.state.first or 0)


@TRIGGERS.phrase(
    r"(?:at )?(?P<edge>start|beginning|end) of (?:each |every )?"
    r"(?:(?P<whose>own|your|unit own|unit|enemy|opponent) )?(?P<what>.+)",
    "start of the game",
    "start of each turn",
    "end of own shooting phase",
    "end of each round",
)
def _time(frame: Frame, edge: str, whose: str | None, what: str) -> Trigger:
    """A turn is one side's, and a round is a turn of each. A rule that speaks of `unit` acts for each unit."""
    glossary, is_end = frame.glossary, edge == "end"
    time = Trigger(is_time=True, whose="enemy" if whose in ("enemy", "opponent") else "own" if whose else "")
    what = {"battle": "game", "battle round": "round", "game turn": "round", "player turn": "turn"}.get(what, what)
    word = one_of(
        "time", what.removesuffix(" phase"), ["turn", "round", *([] if is_end else ["game"]), "phase", *glossary.phases]
    )
    time = replace(time, is_for_both=word in ("round", "game"), lasts=None if is_end else _SPANS.get(word, "phase"))
    if word in ("turn", "round") and is_end:
        return replace(
            time,
            cue=TURN_ENDS,
            at_cue=lambda game, cue: (
                [Occasion()] * bool(game.state.turn and (word == "turn" or _is_last_of_round(frame, game)))
            ),
        )
    if word in ("turn", "round", "game"):

        def began(game: Battle, happening: Happening) -> list[Occasion]:
            event: Any = happening.event
            opens_round = event.side in (None, game.state.first or 0)
            return [Occasion()] * (word == "turn" or (opens_round and (word == "round" or event.turn == 1)))

        return replace(time, kind=TurnBegan, at_event=began)

    def edges(game: Battle, cue: Cue) -> list[Occasion]:
        """Where players' one phase is several of the game's, its edges are those of the first and the last."""
        name = frame.words.phase_of.get(cue.subject)
        if name is None or word not in (name, "phase") or not game.state.turn:
            return []
        return [Occasion()] * (cue.subject == _parts_of(glossary, game, name)[-is_end])

    return replace(time, cue=PHASE_ENDS if is_end else PHASE_BEGINS, at_cue=edges)


def _parts_of(glossary: Glossary, game: Battle, phase: str) -> list[str]:
    parts = glossary.phases[phase]
    if len(parts) == 1:
        return list(parts)
    key = _parts_of, phase
    if key not in game.rules.cache:
        with game.supposing:
            in_force = {each.name for each in game.ask.turn_phases(None, ())}
        game.rules.cache[key] = [part for part in parts if part in in_force] or list(parts)
    return list(game.rules.cache[key])


def _of_event(frame: Frame, game: Battle, event: Any) -> Occasion:
    return frame.glossary.of_event(game, event, _by_its_units(frame, game, event))


def _by_its_units(frame: Frame, game: Battle, event: Any) -> Occasion:
    """`by` is the unit that did it to `unit`, and `target` or `other` the one that `unit` did it to."""
    unit, by = getattr(event, "unit", NOBODY), getattr(event, "by", NOBODY)
    target = getattr(event, "target", getattr(event, "other", NOBODY))
    if unit == NOBODY:
        return Occasion(side=NOBODY if (side := getattr(event, "side", None)) is None else side)
    if isinstance(event, Damaged):
        is_attack = by not in (NOBODY, unit)
        melee = is_attack and frame.words.phase_of.get(frame.glossary.melee_phase) == tokens.phase_now(
            frame.words, game
        )
        return Occasion(unit, by if is_attack else NOBODY, unit, melee=melee if is_attack else None)
    return Occasion(unit) if target == NOBODY else Occasion(unit, unit, target)


@TRIGGERS.phrase(r"model (?:is )?(?:slain|killed|dies|removed)", "model slain")
def _slain(frame: Frame) -> Trigger:
    """For each one. `model` is that model, `unit` its unit, and `attacker` the unit that slew it."""

    def each(game: Battle, happening: Happening) -> list[Occasion]:
        event: Any = happening.event
        glossary, unit = frame.glossary, event.unit
        slain = [glossary.model(game, unit, each) for each in event.slain if not glossary.has_fled(game, unit, each)]
        if not slain:
            return []
        occasion = _of_event(frame, game, event)
        return [occasion.about(occasion.unit, occasion.model, victim) for victim in slain]

    return Trigger(kind=Damaged, at_event=each, in_attack=True, per_model=True)


def _plainly(frame: Frame, kind: type[Event], holds: Callable[[Any], bool] = lambda event: True) -> Trigger:
    def each(game: Battle, happening: Happening) -> list[Occasion]:
        return [_of_event(frame, game, happening.event)] if holds(happening.event) else []

    names = getattr(kind, "__dataclass_fields__", {})
    return Trigger(kind=kind, at_event=each, in_attack=not {"by", "target", "other"}.isdisjoint(names))


@TRIGGERS.phrase(r"unit (?:is )?(?:wounded|damaged|hurt)|unit takes casualties", "unit is wounded")
def _wounded(frame: Frame) -> Trigger:
    """It has lost wounds or models to one attack."""
    return _plainly(frame, Damaged)


@TRIGGERS.phrase(r"unit (?:is )?(?:destroyed|wiped out)", "unit is destroyed")
def _destroyed(frame: Frame) -> Trigger:
    """`attacker` is the unit that finished it, if any did."""

    def each(game: Battle, happening: Happening) -> list[Occasion]:
        unit = happening.event.unit  # type: ignore[attr-defined]
        blow = next((each for each in reversed(game.events) if isinstance(each, Damaged) and each.unit == unit), None)
        return [_of_event(frame, game, blow or happening.event)]

    return Trigger(kind=Destroyed, at_event=each, in_attack=True)


@TRIGGERS.phrase(r"unit has moved|after unit moves", "unit has moved")
def _has_moved(frame: Frame) -> Trigger:
    """After any move of some length, in any phase."""
    return _plainly(frame, Moved, lambda event: event.inches > 0)


@TRIGGERS.phrase(r"unit becomes (?P<status>.+)", "unit becomes pinned")
def _gains_status(frame: Frame, status: str) -> Trigger:
    """It has just gained a status that players would mark."""
    words = frame.words
    word = one_of("status", status, [*words.own_statuses, *frame.glossary.afflictions, *words.statuses])
    names = {
        word,
        *(other for other, each in frame.glossary.afflictions.items() if each == frame.glossary.afflictions.get(word)),
    }
    return _plainly(frame, StatusGained, lambda event: event.status in names)


@TRIGGERS.phrase(r"event (?P<kind>.+)", "event charged")
def _event(frame: Frame, kind: str) -> Trigger:
    """Any event of the game's record, by its kind."""
    return _plainly(frame, look_up("event", kind, event_kinds()))


@TRIGGERS.phrase(r"after (?P<name>.+)", "after hit rolls")
def _after_roll(frame: Frame, name: str) -> Trigger:
    """Once the attack or the action is over. With `for-each`, it acts for each `failure`, `success` or `natural 6`."""
    rolls, glossary = frame.words.rolls_called(name), frame.glossary

    def each(game: Battle, happening: Happening) -> list[Occasion]:
        event: Any = happening.event
        if event.roll not in rolls or happening.subject is None:
            return []
        return [occasion_of(glossary, game, happening.subject, roll_hook(event.roll))]

    return Trigger(kind=Rolled, at_event=each, rolls=rolls, in_attack=not glossary.attack_rolls.isdisjoint(rolls))


@TRIGGERS.phrase(r"(?P<name>.+ (?:roll|test)s?|.*saves?)", "hit roll", "morale test")
def _roll(frame: Frame, name: str) -> Trigger:
    """The rule shapes that roll, and its effects need not name it."""
    return Trigger(rolls=frame.words.rolls_called(name))


def read_trigger(frame: Frame, text: str) -> Trigger:
    glossary = frame.glossary
    moments = {plain(name): moment for name, moment in glossary.moments.items()}
    if moment := moments.get(text):

        def at_cue(game: Battle, cue: Cue) -> list[Occasion]:
            occasion = occasion_of(glossary, game, cue.subject, cue.name)
            return [occasion.for_target() if moment.of_target else occasion]

        return Trigger(moment.cue, at_cue, in_attack=True, is_attacked=moment.of_target, is_sought=moment.is_sought)
    trigger = TRIGGERS.match(frame, text)
    if trigger is None:
        raise not_understood(TRIGGERS.what, text, [*TRIGGERS.examples, *glossary.moments])
    if trigger.kind is TurnBegan and not trigger.is_time:
        raise HouseruleError('write when = "start of each turn".')
    return trigger
