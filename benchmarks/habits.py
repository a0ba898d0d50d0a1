"""Bots follow the rules, not habit. Each trial changes a rule, and `standard` must change its ways to suit."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from benchmarks.arguments import run_for_each
from houserule.engine.events import Event, TurnBegan
from houserule.engine.game import Game
from houserule.engine.rulebook import Switches
from houserule.lab.plan import ArmPlan, Fixture, Steward
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.lab.statistics import Reading, Sample, Scale, difference
from houserule.patches import find_rules
from houserule.rules.common.events import Attacked, Charged
from houserule.rules.fifth import statuses as fifth_statuses
from houserule.rules.forgotten.events import ModelAttacked
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.subjects import CLOSE_QUARTERS
from houserule.rules.ninth.glossary.facts import TRUTHS as NINTH_TRUTHS
from houserule.table.terrain import AREA

PATCHES = Path(__file__).parent / "trials"


class Habit(NamedTuple):
    label: str
    watch: Callable[[Game[Any, Any], Sequence[Event]], Iterator[float]]
    """Is given the game and the new events after each answer. It says of each occasion whether the habit showed."""
    is_share: bool = True
    """Of the occasions. Otherwise it is a count for each game."""


class Trial(NamedTuple):
    change: str
    rules: ArmPlan
    base: ArmPlan
    habit: Habit
    expected: Literal["more", "fewer"]


def patched(rules: str, patch: str, habit: Habit, expected: Literal["more", "fewer"]) -> Trial:
    """A trial of a file in `PATCHES`."""
    return Trial(patch, ArmPlan(f"{rules}+{PATCHES / patch}.toml"), ArmPlan(rules), habit, expected)


def _charges(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    return (True for event in events if isinstance(event, Charged))


def _fifth_in_cover(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    """Each squad on foot, as the enemy's turn begins."""
    for event in events:
        if isinstance(event, TurnBegan) and event.side is not None:
            for unit in game.state.squads(1 - event.side):
                if not unit.is_big and not unit.is_locked:
                    yield game.state.space.stands_in_cover(unit)


def _fifth_moves_and_fires(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    """Each time that a squad on foot shoots its rapid fire weapons."""
    for event in events:
        if isinstance(event, Attacked) and (unit := game.state.units[event.unit]).where == "field":
            weapons = [weapon for profile in unit.groups for gun in profile.guns for weapon in gun.modes]
            if any(weapon.name == event.weapon and weapon.type == "rapid-fire" for weapon in weapons):
                yield fifth_statuses.MOVED in unit.statuses


def _ninth_in_cover(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    """Each unit on foot that is out of melee, as a turn begins after its own."""
    for event in events:
        if isinstance(event, TurnBegan) and game.state.turn > 1:
            for unit in game.state.units:
                if unit.where == "field" and unit.side != event.side and unit.is_foot and not unit.foes:
                    yield bool(NINTH_TRUTHS["in-cover"].read(game, unit.id, None))


def _firefight_in_cover(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    """Each unit on foot, as the enemy's turn begins."""
    for event in events:
        if isinstance(event, TurnBegan) and event.side is not None:
            for unit in game.state.fielded(1 - event.side):
                if not unit.is_vehicle and not unit.foes:
                    marks = game.state.ground.table.marks_under(unit.ids)
                    yield 2 * sum(bool(each & AREA) for each in marks) >= len(marks)


def _forgotten_in_cover(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    """Each model that is up and in an enemy's line of sight, as a turn begins: is it in cover from the nearest?"""
    state, station = game.state, game.state.station
    if any(isinstance(event, TurnBegan) for event in events):
        for model in [each for each in state.models if not each.harm]:
            pose, enemies = station.pose(model.id), [each.id for each in state.sides[1 - model.side] if not each.harm]
            for number, _ in station.in_view(pose, enemies)[:1]:
                yield station.line(station.pose(number), pose).cover <= game.rules[Cover].within


def _close_quarters(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[bool]:
    return (event.way == CLOSE_QUARTERS for event in events if isinstance(event, ModelAttacked))


def _shooters_closing(game: Game[Any, Any], events: Sequence[Event]) -> Iterator[float]:
    """Fighters charge whenever they can, and armies break sooner, so a count of charges hides the choice."""
    [metric] = [each for each in game.rules.metrics if each.name == "shooters_closing"]
    if not game.decision and (share := metric.measure(game)) is not None:
        yield share


SHOOTERS_CLOSING = Habit("share of their chances to charge that good shooters take", _shooters_closing)
CHARGES = Habit("charges in a game", _charges, is_share=False)
FIFTH_IN_COVER = Habit("share of squads' turns that end in cover", _fifth_in_cover)
FIFTH_ON_THE_MOVE = Habit("share of rapid fire that is on the move", _fifth_moves_and_fires)
NINTH_IN_COVER = Habit("share of units' turns that end in cover", _ninth_in_cover)
FIREFIGHT_IN_COVER = Habit("share of units' turns that end in cover", _firefight_in_cover)
FORGOTTEN_IN_COVER = Habit("share of models' turns in sight that end in cover", _forgotten_in_cover)
AT_CLOSE_QUARTERS = Habit("share of attacks that are at close quarters", _close_quarters)

TRIALS: dict[str, list[Trial]] = {
    "fifth": [
        patched("fifth", "fifth-worthless-cover", FIFTH_IN_COVER, "fewer"),
        patched("fifth", "fifth-deadly-melee", CHARGES, "more"),
    ],
    "biomorph": [
        patched("biomorph", "fifth-worthless-cover", FIFTH_IN_COVER, "fewer"),
        patched("biomorph", "fifth-deadly-melee", CHARGES, "more"),
        Trial(
            "mobile-rapid-fire",
            ArmPlan("biomorph"),
            ArmPlan("biomorph", Switches(off=("mobile-rapid-fire",))),
            FIFTH_ON_THE_MOVE,
            "more",
        ),
    ],
    **{
        rules: [
            patched(rules, "ninth-worthless-cover", NINTH_IN_COVER, "fewer"),
            patched(rules, "ninth-deadly-melee", CHARGES, "more"),
        ]
        for rules in ("ninth", "sametime")
    },
    "firefight": [
        patched("firefight", "firefight-worthless-cover", FIREFIGHT_IN_COVER, "fewer"),
        patched("firefight", "firefight-deadly-melee", SHOOTERS_CLOSING, "more"),
    ],
    "forgotten": [
        patched("forgotten", "forgotten-worthless-cover", FORGOTTEN_IN_COVER, "fewer"),
        patched("forgotten", "forgotten-deadly-melee", AT_CLOSE_QUARTERS, "more"),
    ],
    "hive": [patched("hive", "fifth-deadly-melee", CHARGES, "more")],
}


def _read(steward: Steward, fixture: Fixture, habit: Habit, sample: int) -> Reading:
    game, players = steward.new_game(fixture).begin(), steward.players(fixture)
    seen: list[float] = []
    while decision := game.decision:
        known = len(game.events)
        game.answer(players[decision.owner].decide(decision))
        seen += habit.watch(game, game.events[known:])
    return Reading(sample, sum(seen) / max(1, len(seen)), len(seen)) if habit.is_share else Reading(sample, sum(seen))


def holds(name: str, trial: Trial, games: int, seed: int) -> bool:
    """Both arms play the same seeds. The whole 95% interval of the difference must be on the expected side of 0."""
    programme = draw_up(Terms((trial.rules, trial.base), seed=seed))
    seeds = programme.fixtures(swapping_seats("standard"), games)
    arms: tuple[list[Reading], list[Reading]] = [], []
    for sample, fixtures in enumerate(seeds):
        for fixture in fixtures:
            arms[fixture.arm].append(_read(programme.steward, fixture, trial.habit, sample))
    scale = Scale(0, 1) if trial.habit.is_share else Scale(0)
    changed, usual = (Sample(readings, len(seeds), scale) for readings in arms)
    if not (found := difference(changed, usual)):
        print(f"{name} with {trial.change}: no occasion to see the {trial.habit.label}: FAILED")
        return False
    value, low, high = found.estimate
    passed = low > 0 if trial.expected == "more" else high < 0
    print(
        f"{name} with {trial.change}: the {trial.habit.label} went from {usual.mean:.3f} to {changed.mean:.3f}, "
        f"by {value:+.3f} ({low:+.3f} to {high:+.3f}): {'ok' if passed else 'FAILED'}"
    )
    return passed


def habits(name: str, games: int, seed: int, jobs: int | None) -> bool:
    """The games are watched as they are played, so all are in this process."""
    find_rules(name)
    if name not in TRIALS:
        print(f"{name}: no trials")
    verdicts = [holds(name, trial, games, seed) for trial in TRIALS.get(name, ())]
    return all(verdicts)


if __name__ == "__main__":
    run_for_each(habits, __doc__, games=200)
