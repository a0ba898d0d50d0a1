"""Figures that bear on what the author hopes for, and on what he asks."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from houserule.engine.adding import sum
from houserule.engine.events import Decided, Event, Rolled
from houserule.engine.ruleset import Metric
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.events import Activated, ModelAttacked, ModelStatus, Reacted, ShotOffered
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import SHOCKED
from houserule.rules.forgotten.subjects import CLOSE_QUARTERS

E = TypeVar("E", bound=Event)

_SIDES = 10


def _all(game: Battle, kind: type[E]) -> list[E]:
    return [event for event in game.events if type(event) is kind]


def _share(verdicts: Iterable[bool]) -> float | None:
    listed = list(verdicts)
    return sum(listed) / len(listed) if listed else None


def _better_side(game: Battle) -> int | None:
    """The side whose teams pass their quality tests more often."""
    needs = [[game.ask.quality(team, 0) for team in game.state.teams if team.side == side] for side in (0, 1)]
    first, second = (sum(each) / len(each) for each in needs)
    return None if first == second else int(second < first)


def _runs_to_better_troops(game: Battle) -> float | None:
    better = _better_side(game)
    goes = [] if better is None else _all(game, Activated)
    runs = [two for one, two in pairwise(goes) if one.by == two.by and one.contested and two.contested]
    return _share(run.by == better for run in runs)


def _tests(game: Battle) -> list[int]:
    """What each die of a test needed."""
    return [roll.needs for roll in _all(game, Rolled) if roll.needs is not None for _ in range(roll.count)]


def _activations_failed(game: Battle) -> float | None:
    return _share(not roll.outcome for roll in _all(game, Rolled) if roll.roll == rolls.ACTIVATION.name)


def _short_handed_gap(game: Battle) -> float | None:
    """Of actions after the first shot. Before it, whole teams have nobody to attack."""
    attacked: tuple[list[bool], list[bool]] = [], []
    acting, has_begun = None, False
    for event in game.events:
        if type(event) is Activated:
            acting = event if has_begun and event.up and not event.holds else None
            if acting:
                attacked[acting.down > 0].append(False)
        elif type(event) is ModelAttacked:
            has_begun = True
            if acting and acting.unit == event.unit:
                attacked[acting.down > 0][-1] = True
    whole, short = map(_share, attacked)
    return None if whole is None or short is None else whole - short


METRICS = (
    Metric("fighting", "Games in which both sides attacked", lambda game: float(_sides_attacking(game) == 2), "share"),
    Metric("attacks", "Attacks made", lambda game: len(_all(game, ModelAttacked))),
    Metric("activations_failed", "Activation tests that failed", _activations_failed, "share"),
    Metric(
        "better_troops_lead", "The better troops' share of back-to-back activations", _runs_to_better_troops, "share"
    ),
    Metric(
        "teams_forced",
        "Enemy teams forced to act",
        lambda game: sum(choice.taken == ("force",) for choice in _all(game, Decided)),
    ),
    Metric(
        "teams_stranded",
        "Teams left on hold by a failure of the last side",
        lambda game: sum(go.rule == "last-side" for go in _all(game, Activated)),
    ),
    Metric("interrupts", "Held actions used", lambda game: len(_all(game, Reacted))),
    Metric(
        "moves_cut",
        "Moves interrupted part-way",
        lambda game: sum(each.in_time and each.mid_move for each in _all(game, Reacted)),
    ),
    Metric(
        "unseen_attacks",
        "Attacks by a model that its target had not detected",
        lambda game: _share(attack.unseen for attack in _all(game, ModelAttacked)),
        "share",
    ),
    Metric(
        "close_quarters",
        "Attacks made at close quarters",
        lambda game: _share(attack.way == CLOSE_QUARTERS for attack in _all(game, ModelAttacked)),
        "share",
    ),
    Metric(
        "short_handed",
        "Actions and holds by a team with a member down",
        lambda game: _share(go.down > 0 for go in _all(game, Activated) if go.up),
        "share",
    ),
    Metric(
        "short_handed_gap",
        "How much less often a team attacks when it has a member down",
        _short_handed_gap,
        "share",
        is_difference=True,
    ),
    Metric("shocks", "Models shocked", lambda game: sum(each.status == SHOCKED for each in _all(game, ModelStatus))),
    Metric(
        "rolls_impossible",
        "Tests rolled that no d10 could pass",
        lambda game: _share(needs > _SIDES for needs in _tests(game)),
        "share",
    ),
    Metric(
        "rolls_certain",
        "Tests rolled that no d10 could fail",
        lambda game: _share(needs <= 1 for needs in _tests(game)),
        "share",
    ),
    Metric(
        "shots_impossible",
        "Shots on offer that no d10 could hit with",
        lambda game: _share(shot.needs > _SIDES for shot in _all(game, ShotOffered)),
        "share",
    ),
)


def _sides_attacking(game: Battle) -> int:
    sides = game.setup.unit_sides
    return len({sides[attack.unit] for attack in _all(game, ModelAttacked)})
