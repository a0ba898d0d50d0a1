"""How fast a model may go, and the moves that are open to it."""

import re

from houserule.engine.adding import sum
from houserule.engine.rolls import Roll
from houserule.engine.rules import Modifier, Rule, rule
from houserule.rules.forgotten import missions
from houserule.rules.forgotten.heights import RECKLESS, Climbing, Dropping, Jumping, limits_of
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.state import CAUTIOUS, NORMAL, SPRINT, STATIONARY, Model, Pace
from houserule.rules.forgotten.stats import Factor
from houserule.rules.forgotten.subjects import Attack, Stance
from houserule.table.station import Pose

HAIR = 1e-4
_POINTS = re.compile(r"from \(.*?\) to \(.*?\), |,? at \(.*?\)")
"""The station's refusals give coordinates, which mean nothing to a player."""


@rule("paces")
class Paces(Rule):
    """A cautious move is half, a normal move is at -1 to shoot, and a sprint goes half as far again with no fire."""

    cautious: Factor = 0.5
    sprint: Factor = 1.5
    moving_modifier: Modifier = -1

    def paces(self, game: Battle, model: Model, usual: tuple[Pace, ...]) -> tuple[Pace, ...]:
        return (CAUTIOUS, *usual, SPRINT)

    def allowance(self, game: Battle, stance: Stance, usual: float) -> float:
        return usual * (self.cautious if stance.pace == CAUTIOUS else self.sprint if stance.pace == SPRINT else 1)

    def may_fire(self, game: Battle, stance: Stance, usual: bool) -> bool:
        return usual and stance.pace != SPRINT

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        return usual.plus(self.moving_modifier) if attack.situation.pace == NORMAL else usual


class MovePlan:
    """Where a model could go in one action. Each move is at the slowest pace that gets there."""

    def __init__(self, game: Battle, model: Model, held: bool, mates: list[Model], most: float | None = None) -> None:
        """`mates` are those of its team that it would do well to stay near. `most` stands in for its paces."""
        self.most = most
        self._game, self.model, self.held, self.mates = game, model, held, mates
        ask, station = game.ask, game.state.station
        self.limits = limits_of(game, model)
        self.allowances: dict[Pace, float] = {STATIONARY: 0.0}
        with game.supposing:
            move, is_shaken = ask.move(model, model.profile.move), ask.must_seek_cover(model, False)
            for pace in ask.paces(model, (NORMAL,)) if most is None else ():
                stance = Stance(model, pace, held)
                if ask.may_move(stance, True):
                    self.allowances[pace] = ask.allowance(stance, move)
        if most:
            self.allowances[NORMAL] = most
        foes = game.state.sides[1 - model.side]
        self._enemies = [enemy.id for enemy in foes if not enemy.harm] or [enemy.id for enemy in foes]
        self.errand = missions.errand(game, model)
        """With one, the last of a place's `to_goals` is its place, and otherwise the nearest enemy."""
        goals = self._goals()
        reaches = sorted({*self.allowances.values()} - {0.0}) or [0.0]
        places = station.survey(model.id, reaches, goals, self._enemies, [mate.id for mate in mates], self.limits)
        self.here = places[0]
        self.seeks_cover = False
        if is_shaken:
            refuges = [place for place in places if self._shelters([view.back.cover for view in place.views])]
            self.seeks_cover = bool(refuges)
            places = [self.here] if refuges and refuges[0] is self.here else refuges or places
        self.moves = [(place, self.pace_for(place.length, place.climb > 0)) for place in places]

    def _goals(self) -> list[Pose]:
        """A model that sees nobody faces the way to its first goal. At the objective, that is the nearest enemy."""
        errand, station = self.errand, self._game.state.station
        if errand and station.distances(errand.place, [self.model.id])[0] > errand.radius:
            return [errand.place]
        gaps = station.distances(station.pose(self.model.id), self._enemies)
        nearest = station.pose(self._enemies[gaps.index(min(gaps))])
        return [nearest, errand.place] if errand else [nearest]

    def _shelters(self, covers: list[float]) -> bool:
        """Whether a place is in cover from every enemy with a line to it."""
        return max(covers, default=0.0) <= self._game.rules[Cover].within

    def pace_for(self, inches: float, climbs: bool) -> Pace:
        """With a climb, it is the pace that would still get there when the move has been halved, if any would."""
        share = self._game.rules[Climbing].move_left if climbs else 1.0
        for pace, allowance in self.allowances.items():
            if inches <= allowance * share + HAIR:
                return pace
        return max(self.allowances, key=self.allowances.__getitem__)

    def pace_along(self, path: list[Pose]) -> Pace:
        legs = self._game.state.station.legs(path)
        return self.pace_for(sum(leg.length for leg in legs), any(leg.kind == "climb" for leg in legs))

    def objection(self, paths: list[list[Pose]]) -> str | None:
        """To a path that a player has drawn."""
        [path], game = paths, self._game
        station = game.state.station
        moving = Paces.id if Paces in game.rules else "activation"
        if why := station.objection(self.model.id, path, RECKLESS):
            return f"{moving}: {_POINTS.sub('', why)}"
        for leg in station.legs(path):
            size, limits = round(leg.size, 2), self.limits
            if leg.kind == "climb" and size > limits.climb:
                return f'{Climbing.id}: a climb of {size:g}" needs a ladder, as the most is {limits.climb:g}".'
            if leg.kind == "jump" and size > limits.jump:
                return f'{Jumping.id}: the gap is {size:g}" wide, and the longest jump is {limits.jump:g}".'
            # A player may choose to fall further than is safe.
            if leg.kind == "drop" and Dropping not in game.rules:
                return f"{Dropping.id}: it is switched off, so the only way down is a ladder."
        inches, most = station.length(path), max(self.allowances.values())
        if inches > most + HAIR:
            return f'{"held-action" if self.held else moving}: the path is {inches:.1f}", and the most is {most:g}".'
        if self.seeks_cover and inches > HAIR and self.moves[0][0] is self.here:
            return "will: a shocked model that is in cover stays there."
        lines = station.lines_to(self._enemies, path[-1])
        if self.seeks_cover and not self._shelters([line.cover for line in lines if line.is_clear]):
            return "will: a shocked model must end its move in cover or out of sight."
        return None
