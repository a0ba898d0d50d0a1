"""Carrying out a move, which heights may end and held actions may cut in two."""

from houserule.engine.decisions import Step
from houserule.rules.forgotten.events import ModelMoved
from houserule.rules.forgotten.heights import RECKLESS, Climbing, cross
from houserule.rules.forgotten.holds import Watch
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.paces import HAIR
from houserule.rules.forgotten.sight import put
from houserule.rules.forgotten.state import CAUTIOUS, NORMAL, SPRINT, Model
from houserule.table.station import FAR, Leg, Limits, Pose

_VERBS = {CAUTIOUS: "creeps", NORMAL: "moves", SPRINT: "sprints"}
_STEP_BACK = 0.5


class Journey:
    """One model's move. `path` is what is left of it, from where the model stands."""

    def __init__(self, game: Battle, model: Model, path: list[Pose], allowance: float, limits: Limits) -> None:
        self._game, self._model, self._station = game, model, game.state.station
        self._path, self._allowance, self._limits = path, allowance, limits
        self._used = self._told = 0.0
        self._is_slowed = False

    def go(self, watch: Watch, inches: float, is_level: bool) -> Step[None]:
        """`inches` is the path's length, and `is_level` says that it has no climb, drop or jump."""
        model, station, beyond = self._model, self._station, 0.0
        while True:
            sighting = watch.first_sighting(self._path, beyond, inches) if watch.holders and inches else FAR
            if not is_level:
                is_cut = sighting < inches - HAIR
                ahead = station.split(model.id, self._path, sighting)[0] if is_cut else self._path
                inches = yield from self._cross_heights(station.legs(ahead), inches)
                if inches < 0:
                    return
            if sighting >= inches - HAIR:
                self._arrive(self._path[-1], inches)
                self._record()
                return
            # Where there is no room to stop, the mover is caught a little earlier.
            done, self._path = station.split(model.id, self._path, sighting)
            stop = station.length(done)
            self._arrive(done[-1], stop)
            reactions, beyond = watch.reactions, sighting - stop + HAIR
            halted_at = station.pose(model.id)
            yield from watch.offer(self._record)
            if model.harm or station.pose(model.id) != halted_at:
                return
            if watch.reactions > reactions:
                self._keep_clear()
            inches = station.length(self._path)

    def _arrive(self, pose: Pose, inches: float) -> None:
        put(self._game, self._model, pose)
        self._used += inches

    def _record(self) -> None:
        """Tells of the move so far. One that nobody interrupts is told as a whole."""
        model, inches = self._model, self._used - self._told
        if inches > HAIR:
            self._told, pose = self._used, self._station.pose(model.id)
            how, member = _VERBS[model.pace], model.member
            self._game.emit(ModelMoved("activation", model.unit, how, inches, (member,), (pose,), model.name))

    def _cut(self, inches: float) -> float:
        """Shortens the path, keeping the facing that was chosen for its end, and gives its new length."""
        done, _ = self._station.split(self._model.id, self._path, inches)
        self._path = [*done[:-1], (*done[-1][:3], self._path[-1][3])]
        return self._station.length(self._path)

    def _keep_clear(self) -> None:
        """A model whose way has been blocked by a held move goes as far as it still can."""
        while len(self._path) > 1 and self._station.objection(self._model.id, self._path, RECKLESS):
            inches = self._station.length(self._path)
            if inches <= _STEP_BACK:
                self._path = self._path[:1]
            else:
                self._cut(inches - _STEP_BACK)

    def _cross_heights(self, legs: list[Leg], inches: float) -> Step[float]:
        """Tries each height among the path's first legs. Gives the path's length, or -1 if the move has ended."""
        along, planned = 0.0, inches
        for leg in legs:
            if inches < planned and along >= inches - HAIR:
                break
            if leg.kind not in ("walk", "ladder"):
                outcome = yield from cross(self._game, self._model, leg, self._limits)
                if outcome == "balks":
                    return self._cut(along)
                if outcome == "slowed" and not self._is_slowed:
                    self._is_slowed = True
                    self._allowance *= self._game.rules[Climbing].move_left
                    if inches > self._allowance - self._used:
                        inches = self._cut(max(0.0, self._allowance - self._used))
                    if inches < along + leg.length:
                        return self._ends_on_top(leg, along)
                if outcome == "ends":
                    self._used += along + leg.length
                    if not self._model.harm:
                        self._record()
                    return -1.0
            along += leg.length
        return inches

    def _ends_on_top(self, leg: Leg, along: float) -> float:
        """A climb that uses up all that is left of a halved move is still made."""
        self._arrive(self._station.settle(self._model.id, leg.end), along + leg.length)
        self._record()
        return -1.0
