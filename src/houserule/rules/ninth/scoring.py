"""Victory points: the primary objective, and the secondaries that count the dead."""

from collections.abc import Callable, Mapping
from typing import Annotated

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.events import Event, Names, event
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Between, Count, Rule, rule
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Model, Unit

Points = Annotated[int, Between(0, 200)]


@event("scored")
class Scored(Event):
    side: int
    objective: str
    points: int

    def tell(self, names: Names) -> str:
        return f"{names.sides[self.side]} scores {self.points} for {self.objective.replace('-', ' ')}"


def score(game: Battle, rule_id: str, side: int, objective: str, points: int, cap: int | None = None) -> None:
    """Victory points for an objective, if it is one that the side plays for."""
    held = game.state.players[side].points
    if objective in held:
        points = min(points, (game.rules[Secondaries].cap if cap is None else cap) - held[objective])
        if points > 0:
            held[objective] += points
            game.emit(Scored(rule_id, side, objective, points))


def choosing(rule_id: str, order: int, expected: Callable[[Battle, int], Mapping[str, float]]) -> Phase:
    """A step of the set-up in which each side picks one secondary of a group, by the points that each should bring."""

    def choose(game: Battle) -> Step[None]:
        for side in () if game.setup.written else (0, 1):
            likely = expected(game, side)
            prospects = [Prospect(progress=min(game.rules[Secondaries].cap, points)) for points in likely.values()]
            options = [Option(name, name, name) for name in likely]
            name = yield from Choose(rule_id, side, "secondary", options, foresight=lambda _, p=prospects: p)  # type: ignore[misc]
            game.state.players[side].points[name] = 0
            game.note(Secondaries.id)

    return Phase(order, rule_id, choose)


@rule("secondaries")
class Secondaries(Rule):
    """Each side picks one objective from each of three groups, each worth at most 15. The most victory points win."""

    cap: Points = 15


@rule("purge", needs="secondaries")
class Purge(Rule):
    """Assassinate: 3 for each CHARACTER killed. Or bring it down: 2 for each big model, 3 if it has over 10 wounds."""

    character: Count = 3
    big: Count = 2
    huge: Count = 3
    huge_over: Count = 10

    def _bounties(self, model: Model) -> dict[str, int]:
        profile = model.profile
        size = self.huge if profile.wounds > self.huge_over else self.big
        is_big = not profile.keywords.isdisjoint((q.VEHICLE, q.MONSTER))
        return {"assassinate": self.character * (q.CHARACTER in profile.keywords), "bring-it-down": size * is_big}

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        def expected(game: Battle, side: int) -> dict[str, float]:
            bounties = [self._bounties(model) for unit in game.state.armies[1 - side] for model in unit.roster]
            return {
                name: share * sum([each[name] for each in bounties])
                for name, share in (("assassinate", 0.5), ("bring-it-down", 0.7))
            }

        return (*usual, choosing(self.id, 10, expected))

    def model_slain(self, game: Battle, model: Model) -> None:
        if model.unit.is_big or q.CHARACTER in model.profile.keywords:
            for name, points in self._bounties(model).items():
                score(game, self.id, 1 - model.unit.side, name, points)


@rule("no-mercy", needs="secondaries")
class NoMercy(Rule):
    """Thin their ranks: 1 for each ten models killed. Or grind them down: 3 for each round of killing more units."""

    models_a_point: Annotated[int, Between(1, 100)] = 10
    big_from: Count = 10
    """A model with this many wounds counts for a whole point."""
    grind: Count = 3

    def _tally(self, army: list[Unit], dead_only: bool) -> int:
        models = [model for unit in army for model in unit.roster if not (dead_only and model.wounds)]
        return sum([self.models_a_point if model.profile.wounds >= self.big_from else 1 for model in models])

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        def expected(game: Battle, side: int) -> dict[str, float]:
            ours, theirs = game.state.armies[side], game.state.armies[1 - side]
            rounds = 2.0 * len(theirs) / len(ours)
            return {
                "thin-their-ranks": 0.7 * self._tally(theirs, False) / self.models_a_point,
                "grind-them-down": self.grind * rounds,
            }

        return (*usual, choosing(self.id, 11, expected))

    def after_round(self, game: Battle, number: int) -> None:
        players = game.state.players
        for side, player in enumerate(players):
            if player.units_killed > players[1 - side].units_killed:
                score(game, self.id, side, "grind-them-down", self.grind)
            if "thin-their-ranks" in player.points:
                earned = self._tally(game.state.armies[1 - side], True) // self.models_a_point
                score(game, self.id, side, "thin-their-ranks", earned - player.points["thin-their-ranks"])


@rule("objective-secured")
class ObjectiveSecured(Rule):
    """Troops outrank, at an objective, all models that lack this. If both sides have it there, all models count."""

    def secures_objectives(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or unit.profile.role == "troops" or q.OBJECTIVE_SECURED in unit.qualities
