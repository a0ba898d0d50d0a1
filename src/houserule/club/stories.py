"""The few things in each turn that a battle report would tell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from houserule.club.log import log_of
from houserule.engine.events import Damaged, Destroyed, Event, Moved, Names, Standing, StatusGained, TurnBegan
from houserule.engine.game import Game
from houserule.engine.referee import Line
from houserule.lab.figures import counted, listed
from houserule.lab.testers import games
from houserule.lab.testers.games import Passage, PatchDeed, StoryLine, clipped
from houserule.rules.common.events import Charged

Happening = tuple[int, tuple[int, float], str]
"""When it happened, a key by which the weightiest sort first, and a sentence."""

_TURN = re.compile(r"Turn (\d{1,3})\b")
_FACES = re.compile(r" \[(?:[\d ]+|no dice)\]$")
_LOSS = re.compile(r"(.+) loses (\d{1,6}) (model|wound)s?\b")
_GRAVITY = (
    re.compile(r"destroyed|out of action|wiped out|^After turn|victory point"),
    re.compile(r" lost \d|slain"),
    re.compile(r"charge| meets |interrupts|attacks? on "),
    re.compile(r"falls? back|falling back|flees|pinned|suppressed|shocked| is down", re.IGNORECASE),
)
"""A referee's log is only words. Those that match an earlier pattern matter more, and the rest are bookkeeping."""


def story_of_game(game: Game[Any, Any]) -> Iterator[Passage]:
    events, names = game.events, game.setup.names
    starts = [number for number, event in enumerate(events) if isinstance(event, TurnBegan)]
    patched = [entry for entry in log_of(game) if entry["patch"]]
    for start, end in pairwise(dict.fromkeys([0, *starts, len(events)])):
        some, opening = events[start:end], events[start]
        turn, side = (opening.turn, opening.side) if isinstance(opening, TurnBegan) else (0, None)
        passage = Passage(
            turn=turn,
            side=side,
            lines=_best(list(_happenings(some, names, game.setup.unit_sides))) or (_lull(some) if turn else ()),
            patch=_deeds(
                (entry["patch"], _example(entry, names)) for entry in patched if start <= entry["event"] < end
            ),
            scores=next((event.scores for event in reversed(some) if isinstance(event, Standing)), None),
        )
        if passage.lines or passage.patch:
            yield passage


def story_of_log(log: Sequence[Line], names: Names) -> Iterator[Passage]:
    starts = {at: int(found[1]) for at, line in enumerate(log) if line.is_heading and (found := _TURN.match(line.text))}
    for start, end in pairwise(dict.fromkeys([0, *starts, len(log)])):
        lines = log[start:end]
        quiet = (StoryLine(text="No losses were recorded."),) if start in starts else ()
        passage = Passage(
            turn=starts.get(start, 0),
            side=log[start].side if start in starts else None,
            lines=_best(list(_recorded(lines))) or quiet,
            patch=_deeds((line.patch, line.text * any(unit in line.text for unit in names.units)) for line in lines),
        )
        if passage.lines or passage.patch:
            yield passage


def _recorded(lines: Sequence[Line]) -> Iterator[Happening]:
    """Losses are tapped in one at a time, and told together."""
    told: dict[str, int] = {}
    losses: dict[tuple[str, str], tuple[int, int]] = {}
    for at, line in enumerate(lines):
        if loss := _LOSS.match(line.text):
            first, count = losses.get((loss[1], loss[3]), (at, 0))
            losses[loss[1], loss[3]] = first, count + int(loss[2])
        elif not (line.is_heading or _FACES.search(line.text)):
            told.setdefault(line.text.rstrip("."), at)
    told |= {f"{unit} lost {counted(count, what)}": at for (unit, what), (at, count) in losses.items()}
    for text, at in told.items():
        if ranks := [rank for rank, words in enumerate(_GRAVITY) if words.search(text)]:
            yield at, (ranks[0], 0), f"{text}."


def _happenings(events: Sequence[Event], names: Names, sides: Sequence[int]) -> Iterator[Happening]:
    units = names.units
    destroyed = {event.unit for event in events if isinstance(event, Destroyed)}
    blows: dict[int, list[Damaged]] = {unit: [] for unit in destroyed}
    when: dict[int, int] = {}
    statuses: dict[str, dict[str, int]] = {}
    for at, event in enumerate(events):
        if isinstance(event, Destroyed):
            when[event.unit] = at
        elif isinstance(event, Damaged):
            when.setdefault(event.unit, at)
            blows.setdefault(event.unit, []).append(event)
        elif isinstance(event, Charged):
            verb = "charged" if event.reached else "failed a charge at"
            yield at, (2 if event.reached else 4, 0), f"{units[event.unit]} {verb} {units[event.target]}."
        elif isinstance(event, StatusGained) and event.unit not in destroyed:
            statuses.setdefault(event.status.replace("-", " "), {})[units[event.unit]] = at
    for unit, taken in blows.items():
        blamed = dict.fromkeys(blow.by for blow in taken if blow.by not in (-1, unit))
        foes = listed([units[by] + " (of the same side)" * (sides[by] == sides[unit]) for by in blamed])
        slain, points = sum(len(blow.slain) for blow in taken), sum(blow.points for blow in taken)
        if unit in destroyed:
            text = f"{foes} destroyed {units[unit]}." if foes else f"That was the end of {units[unit]}."
            yield when[unit], (0, -points), text
        elif count := slain or sum(blow.wounds for blow in taken):
            lost = f"{units[unit]} lost {counted(count, 'model' if slain else 'wound')}"
            yield when[unit], (1 if slain else 3, -points), f"{lost} to {foes}." if foes else f"{lost}."
    for status, bearers in statuses.items():
        yield max(bearers.values()), (5, len(bearers)), f"{status[:1].upper()}{status[1:]}: {listed(list(bearers))}."


def _best(happenings: list[Happening]) -> tuple[StoryLine, ...]:
    """In the order in which they happened."""
    kept = sorted(happenings, key=lambda each: each[1])[: games.MOST_LINES]
    ranked = sorted((at, rank, text) for rank, (at, _, text) in enumerate(kept))
    return tuple(StoryLine(text=clipped(text, games.LONGEST_LINE), rank=rank) for _, rank, text in ranked)


def _lull(events: Sequence[Event]) -> tuple[StoryLine, ...]:
    moved = len({event.unit for event in events if isinstance(event, Moved)})
    return (StoryLine(text=f"{counted(moved, 'unit')} moved, and nobody was lost." if moved else "Nobody was lost."),)


def _example(entry: dict[str, Any], names: Names) -> str:
    """A roll does not say whose it is. A line that is about no unit says too little to be an example."""
    if "unit" not in entry:
        return ""
    text, unit = str(entry["text"]), names.units[entry["unit"]]
    return text if unit in text else f"{unit}, {text}"


def _deeds(marked: Iterable[tuple[Sequence[str], str]]) -> tuple[PatchDeed, ...]:
    """From lines of a log, each with the patch's rules that bore on it. The rarest are kept."""
    by_rule: dict[str, list[str]] = {}
    for rules, text in marked:
        for rule in rules:
            by_rule.setdefault(rule, []).append(_FACES.sub("", text))
    return tuple(
        PatchDeed(
            rule=clipped(rule, games.LONGEST_NAME),
            times=len(texts),
            example=clipped(next(filter(None, texts), ""), games.LONGEST_LINE),
        )
        for rule, texts in sorted(by_rule.items(), key=lambda each: len(each[1]))[: games.MOST_LINES]
    )
