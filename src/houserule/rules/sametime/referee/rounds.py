"""The referee itself, which goes through the phases that the rules in force give a round."""

from collections.abc import Sequence

from houserule.engine.decisions import by_default
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Button, Counter, Panel, Part, Pick, Prompt, Screen, Tab
from houserule.rules.common.bookkeeping import DRAW, BookkeepingReferee
from houserule.rules.ninth import turns
from houserule.rules.ninth.command import CommandPoints
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.morale import Stragglers
from houserule.rules.ninth.reinforcements import Reinforcements, has_room
from houserule.rules.ninth.stated import Stated, state_answers
from houserule.rules.ninth.turns import Turns, acting_sides, programme_of
from houserule.rules.sametime.melee import SimultaneousFight
from houserule.rules.sametime.order import ChargeOrder, WeightOrder
from houserule.rules.sametime.psychic import PsychicRollOff
from houserule.rules.sametime.referee.calling import Calling, Notes, Page, Progress
from houserule.rules.sametime.referee.casting import Casting
from houserule.rules.sametime.referee.charging import Charges, Interventions
from houserule.rules.sametime.referee.fighting import Fights, SecondFights, Tests
from houserule.rules.sametime.referee.firing import Declaring, Volley, fire_list
from houserule.rules.sametime.referee.moving import Arrivals, Movement
from houserule.rules.sametime.referee.roster import Roster
from houserule.rules.sametime.volley import DeclaredFire

MOST_POINTS = 999
_NEAR = Stated(range=2.0)
"""Every enemy is taken to be near and in sight, so that the rules bar only what the tape measure cannot excuse."""
_ORDERS = (WeightOrder, PsychicRollOff, DeclaredFire, ChargeOrder, SimultaneousFight)


def _scores(game: Battle, notes: Notes) -> list[Part]:
    panels: list[Part] = []
    for side, (name, player) in enumerate(zip(game.setup.names.sides, game.state.players, strict=True)):
        counters = [Counter("Victory points", "points", notes.points[side], MOST_POINTS, about=(side,))]
        if CommandPoints in game.rules:
            counters.append(Counter("Command points", "command", player.command_points, MOST_POINTS, about=(side,)))
        panels.append(Panel(name, counters))
    return panels


class _Reminder(Calling):
    """A phase of a patch's, which the players carry out."""

    def open(self) -> None:
        # The Morale phase tells of stragglers.
        self.at.is_over = self.phase.name == Stragglers.id

    def settle(self) -> None:
        """There is nobody to call."""

    def page(self) -> Page:
        return [Prompt(f"Play the {self.phase.name.replace('-', ' ')} phase")], [self.next_button("Done")]


class _Command(_Reminder):
    title = "Command"

    def open(self) -> None:
        by_default(self.phase.begin(self.game))

    def page(self) -> Page:
        notes = ["Command points have been added."] * (CommandPoints in self.game.rules)
        prompt = Prompt("Use command abilities, and score", notes)
        return [prompt, *_scores(self.game, self.notes)], [self.next_button("Go on")]


_PHASES: dict[str, type[Calling]] = {
    "command": _Command,
    "movement": Movement,
    "reinforcements": Arrivals,
    "psychic": Casting,
    "shooting": Declaring,
    "volley": Volley,
    "charge": Charges,
    "interventions": Interventions,
    "fight": Fights,
    "second-fight": SecondFights,
    "morale": Tests,
}


class SameTimeReferee(BookkeepingReferee[Battle, Notes]):
    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        super().__init__(rules, setup, Notes())
        self.state, self.roster = self.game.state, Roster(self.game)

    def begin(self) -> None:
        game, state = self.game, self.state
        state_answers(game, _NEAR)
        for unit in state.units:
            unit.where = "field"
        for unit in state.units:
            rides = [each for each in state.armies[unit.side] if each.name == unit.profile.rides_in]
            if ride := next((each for each in rides if has_room(each, unit)), None):
                state.board(unit, ride)
        if CommandPoints in self.rules:
            programme_of(game, in_setup=True)[CommandPoints.id][0].begin(game)

    @property
    def _calling(self) -> Calling:
        phase, _ = programme_of(self.game, in_setup=False)[self.state.agenda.phase]
        return _PHASES.get(phase.name, _Reminder)(self.game, self.notes, phase)

    def handlers(self) -> Sequence[object]:
        return (self._calling, self.roster, self) if self.state.agenda.phase else (self.roster, self)

    def on_points(self, side: int, points: int) -> None:
        self.notes.points[side] = points
        self.say(f"{self.names.sides[side]} has {points} victory points", side)

    def on_command(self, side: int, points: int) -> None:
        self.state.players[side].command_points = points

    def on_first_turn(self, side: int) -> None:
        self.state.active = side

    def on_start(self) -> None:
        turns.close_turn(self.game, ())
        self._open_turn()

    def settle(self) -> None:
        while self.state.agenda.phase:
            if not self.notes.progress.is_over:
                self._calling.settle()
            if not self.notes.progress.is_over:
                return
            if following := programme_of(self.game, in_setup=False)[self.state.agenda.phase][1]:
                self._open(following)
            else:
                self._end_turn()

    def _open(self, phase: str) -> None:
        self.state.agenda.phase, self.notes.progress = phase, Progress()
        self._calling.open()

    def _open_turn(self) -> None:
        turns.open_turn(self.game)
        self.notes.fire = []
        self._open(programme_of(self.game, in_setup=False)[""][0].name)

    def _end_turn(self) -> None:
        game = self.game
        if turns.close_turn(game, acting_sides(game)):
            if Reinforcements in self.rules:
                self.rules[Reinforcements].after_round(game, self.turn)
            if turns.is_last_round(game):
                self.state.agenda.phase, self.notes.is_last_played = "", True
                return
        self._open_turn()

    def screen(self) -> Screen:
        scores = _scores(self.game, self.notes)
        if self.notes.is_last_played:
            first, second = self.notes.points
            prompt = Prompt("Who won?", ["Add any points that are scored at the end."])
            screen = self.ending(
                "The last round is over", [prompt, *scores], DRAW if first == second else second > first
            )
        elif self.state.agenda.phase:
            calling = self._calling
            title = calling.title or calling.phase.name.replace("-", " ").capitalize()
            screen = Screen(f"Round {self.turn} of {self.rules[Turns].rounds}: {title}", *calling.page())
        else:
            screen = self._muster()
        cards = [self.roster.card(unit) for unit in self.state.units]
        tabs = [Tab("Units", [*cards, *scores])]
        tabs += [Tab("Fire", fire_list(self.game, self.notes))] * (DeclaredFire in self.rules)
        return screen._replace(parts=[*screen.parts, *self.house_rules()], tabs=tabs)

    def _muster(self) -> Screen:
        notes = ["Say which units start in a transport or in reserve. Keep wounds up to date under Units."]
        parts: list[Part] = [Prompt("Deploy your armies", notes)]
        if not all(rule in self.rules for rule in _ORDERS):
            sides = list(enumerate(self.names.sides))
            parts.append(Panel("", [Pick("Who goes first", "first-turn", self.state.active, sides)]))
        for name, army in zip(self.names.sides, self.state.armies, strict=True):
            parts.append(
                Panel(name, [self.roster.places(unit, self.names.units[unit.id]) for unit in army if unit.models])
            )
        return Screen("Setting up", parts, [Button("Start round 1", "start", is_main=True)])
