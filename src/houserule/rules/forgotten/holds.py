"""Held actions, and the watch that holders keep on an enemy while it acts."""

from collections.abc import Callable
from typing import Literal

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Modifier, Rule, rule
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.advice import weigh_reaction
from houserule.rules.forgotten.events import Reacted
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.sight import ALL_ROUND, NO_SENSE, detects, spotters
from houserule.rules.forgotten.state import HOLDING, STATIONARY, UNTIL_LIFTED, Model, Team
from houserule.rules.forgotten.stats import Factor, quality_test
from houserule.rules.forgotten.subjects import Attack, Pair, Stance
from houserule.table.station import FAR, Pose

_GLANCE = 0.5
_REPLIES = (Option("keep-holding", False, "Keep holding"), Option("interrupt", True, "Interrupt", True))


@rule("held-action")
class HeldAction(Rule):
    """A holding team may interrupt an enemy on a quality test, or else act after it, at -1 to shoot and half move."""

    modifier: Modifier = -1
    move_share: Factor = 0.5
    late_after: Literal["move", "action"] = "move"
    """Whether a team that fails to interrupt a move acts before the mover's attack, or after it."""

    def may_hold(self, game: Battle, team: Team, usual: bool) -> bool:
        return True

    def allowance(self, game: Battle, stance: Stance, usual: float) -> float:
        return usual * self.move_share if stance.held else usual

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        return usual.plus(self.modifier) if attack.situation.held else usual

    def team_named(self, game: Battle, team: Team) -> None:
        for model in team.models:
            model.statuses.pop(HOLDING, None)


def hold(game: Battle, model: Model) -> None:
    """Without held actions, a model that must hold simply does nothing."""
    model.pace = STATIONARY
    if game.ask.may_hold(model.team, False):
        model.statuses.grant(HOLDING, UNTIL_LIFTED)


def try_to_interrupt(game: Battle, team: Team, ready: list[Model]) -> bool:
    """Whether these members of a team are in time. Their held action is used up either way."""
    for model in ready:
        del model.statuses[HOLDING]
    return game.throw(quality_test(game, rolls.REACTION, team), team.unit).passed


class Watch:
    """The enemies that may interrupt one model's action. Only the members of a team that detect it react."""

    def __init__(
        self, game: Battle, actor: Model, held: bool, react: Callable[[Battle, list[Model]], Step[None]]
    ) -> None:
        self._game, self._actor, self._react = game, actor, react
        self.holders = [] if held else [each for each in game.state.sides[1 - actor.side] if HOLDING in each.statuses]
        """Those whose team has not just passed up its chance."""
        self._passed: list[Model] = []
        self._late: list[list[Model]] = []
        self.reactions = 0

    def renew(self) -> None:
        """Gives those who passed another chance."""
        self.holders += self._passed
        self._passed = []

    def offer(self, halt: Callable[[], None] | None = None) -> Step[None]:
        """Lets each team that now detects the actor try to interrupt it. In mid-move, it first calls `halt`."""
        game, actor = self._game, self._actor
        if game.rules.patch_rules:
            self.forget_fallen()
        while self.holders and not actor.harm and (seeing := spotters(game, self.holders, actor)):
            team = seeing[0].team
            ready = [model for model in seeing if model.team is team]
            self._passed += [model for model in self.holders if model.team is team]
            self.holders = [model for model in self.holders if model.team is not team]
            if (yield from self._asks(team, ready)):
                if halt:
                    halt()
                for model in ready:
                    self._passed.remove(model)
                in_time = try_to_interrupt(game, team, ready)
                game.emit(Reacted(HeldAction.id, team.unit, team.name, actor.unit, actor.name, in_time, bool(halt)))
                if in_time:
                    yield from self._let_act(ready)
                else:
                    self._late.append(ready)

    def _asks(self, team: Team, ready: list[Model]) -> Choose[bool]:
        game, actor = self._game, self._actor
        return Choose(
            HeldAction.id,
            team.side,
            "reaction",
            _REPLIES,
            unit=team.unit,
            foresight=lambda odds: weigh_reaction(game, odds, team, ready, actor),
            about=(team, actor),
        )

    def catch_up(self) -> Step[None]:
        """Those who failed their test act now."""
        while self._late:
            yield from self._let_act(self._late.pop(0))

    def _let_act(self, models: list[Model]) -> Step[None]:
        self.reactions += 1
        yield from self._react(self._game, models)
        self.forget_fallen()

    def forget_fallen(self) -> None:
        self.holders = [model for model in self.holders if HOLDING in model.statuses]
        self._passed = [model for model in self._passed if HOLDING in model.statuses]

    def first_sighting(self, path: list[Pose], beyond: float, inches: float) -> float:
        """How far along a path of `inches` a holder first detects the actor, after `beyond`; or FAR."""
        game, actor, station = self._game, self._actor, self._game.state.station
        first = FAR
        with game.supposing:
            for holder in self.holders:
                arc = game.ask.vision_arc(holder, ALL_ROUND)
                for along, pose, line in station.glimpses(actor.id, path, holder.id, FAR, arc):
                    if along >= first:
                        break
                    if along > beyond and detects(game, holder, actor, line, pose):
                        first = along
                        break
                first = min(first, self._first_sensing(holder, path, beyond, min(first, inches)))
        return first

    def _first_sensing(self, holder: Model, path: list[Pose], beyond: float, inches: float) -> float:
        station, actor = self._game.state.station, self._actor
        radius = self._game.ask.senses_within(Pair(holder, actor), NO_SENSE)
        along, pose = 0.0, path[0]
        while radius >= 0 and along < inches:
            # It cannot come within the radius in less than the gap that is left, drops apart.
            along = min(inches, along + max(_GLANCE, station.distances(pose, [holder.id])[0] - radius))
            pose = station.split(actor.id, path, along)[0][-1]
            if along > beyond and station.distances(pose, [holder.id])[0] <= radius:
                return along
        return FAR
