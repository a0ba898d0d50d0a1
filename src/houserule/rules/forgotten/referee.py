"""The Forgotten on a real table: who has the initiative, which teams have acted, and which are holding."""

from dataclasses import dataclass, field
from typing import Literal

from houserule.engine.decisions import by_default
from houserule.engine.referee import terms_of_roll
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Button, Listing, Panel, Part, Pick, Prompt, Row, Screen, Tab, UnitCard
from houserule.engine.state import State
from houserule.rules.common.bookkeeping import BookkeepingReferee
from houserule.rules.forgotten import activation, missions, rolls, turns
from houserule.rules.forgotten.activation import Activation, LastSide, name_of
from houserule.rules.forgotten.damage import hurt, try_to_get_up
from houserule.rules.forgotten.events import Reacted, tell
from houserule.rules.forgotten.holds import HeldAction, hold, try_to_interrupt
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import Missions
from houserule.rules.forgotten.state import DOWN, HOLDING, OUT, UP, Model, Team
from houserule.rules.forgotten.stats import quality_test

_HARMS = {"up": UP, "holding": UP, "down": DOWN, "out": OUT}


@dataclass(slots=True, eq=False)
class Notes(State):
    stage: Literal["between-turns", "naming", "ordering", "acting"] = "between-turns"
    team: int = -1
    """The one that has its order to choose, or is acting."""
    is_forced: bool = False
    downed: list[int] = field(default_factory=list)
    """Its members that were down when it began to act."""
    reacting: list[int] = field(default_factory=list)
    """The teams that are to take their held actions now, in order."""
    late: list[int] = field(default_factory=list)
    """Those that were too slow to interrupt."""


def _holders(team: Team) -> list[Model]:
    return [model for model in team.standing if HOLDING in model.statuses]


class ForgottenReferee(BookkeepingReferee[Battle, Notes]):
    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        super().__init__(rules, setup, Notes())
        self.state = self.game.state

    @property
    def _queue(self) -> list[int]:
        return self.state.agenda.queue or []

    @property
    def _team(self) -> Team:
        return self.state.teams[self.notes.team]

    def _waiting(self, side: int) -> list[Team]:
        return [team for team in self.state.teams if team.side == side and team.id in self._queue and not team.is_lost]

    def _is_contested(self) -> bool:
        return bool(self._waiting(1 - self.state.initiative))

    # What players do

    def on_turn(self) -> None:
        self.state.turn += 1
        self.game.begin_turn(Missions.id, None)
        turns.roll_for_initiative(self.game)
        self.state.agenda.queue, self.notes.stage = turns.teams_to_act(self.game), "naming"

    def on_name(self, number: int) -> None:
        team, is_contested = self.state.teams[number], self._is_contested()
        if by_default(activation.name_team(self.game, team, self._waiting(team.side), is_contested)):
            self.notes.stage, self.notes.team, self.notes.is_forced = "ordering", number, False
        elif is_contested:
            self.say(f"The initiative passes to {self.names.sides[self.state.initiative]}", self.state.initiative)

    def on_force(self, number: int) -> None:
        by_default(activation.force(self.game, self._team, self.state.teams[number]))
        self.notes.team, self.notes.is_forced = number, True

    def on_hold(self, _: int) -> None:
        by = self.state.initiative
        by_default(activation.spend(self.game, self._team, Activation.id, by, self._is_contested(), holds=True))
        self._end_activation()

    def on_act(self, _: int) -> None:
        game, team, by = self.game, self._team, self.state.initiative
        downed = by_default(activation.begin_activation(game, team, Activation.id, by, self._is_contested(), False))
        tell(game, Activation.id, team, "acts")
        self.notes.stage, self.notes.downed = "acting", [model.id for model in downed]

    def on_interrupt(self, number: int) -> None:
        team, actor = self.state.teams[number], self._team
        in_time = try_to_interrupt(self.game, team, _holders(team))
        self.game.emit(Reacted(HeldAction.id, team.unit, team.name, actor.unit, actor.name, in_time, False))
        (self.notes.reacting if in_time else self.notes.late).append(number)

    def on_catch_up(self) -> None:
        self.notes.reacting, self.notes.late = self.notes.late, []

    def on_reacted(self, number: int) -> None:
        self.notes.reacting.remove(number)

    def on_done(self, _: int) -> None:
        for model in self._team.models:
            if model.id in self.notes.downed and model.harm == DOWN:
                try_to_get_up(self.game, model)
        self._end_activation()

    def _end_activation(self) -> None:
        activation.after_success(self.game, self.state.initiative)
        self.notes.stage, self.notes.team = "naming", -1

    def on_model(self, number: int, standing: str) -> None:
        model = self.state.models[number]
        if _HARMS[standing] != UP:
            hurt(self.game, model, _HARMS[standing], model)
        else:
            model.harm = UP
            model.statuses.pop(HOLDING, None)
            if standing == "holding":
                hold(self.game, model)
            tell(self.game, Activation.id, model, f"is {standing}")
        self.state.restored()

    def settle(self) -> None:
        state, notes = self.state, self.notes
        if not all(state.sides):
            self.game.end(Missions.id, missions.winner(self.game, (0.0, 0.0)), (0.0, 0.0))
            return
        notes.late = [each for each in notes.late if state.teams[each].standing]
        if notes.stage == "ordering" and self._team.is_lost:
            self._end_activation()
        # A team that is put out stays in the queue, so that it keeps its go if that was a slip of the thumb.
        able = [each for each in self._queue if not state.teams[each].is_lost]
        if notes.stage == "naming" and able:
            activation.take_initiative(self.game, able)
        elif notes.stage == "naming":
            notes.stage = "between-turns"

    # What they are told

    def screen(self) -> Screen:
        if self.notes.reacting:
            screen = self._reacting(self.state.teams[self.notes.reacting[0]])
        else:
            stages = {"naming": self._naming, "ordering": self._ordering, "acting": self._acting}
            screen = stages.get(self.notes.stage, self._between_turns)()
        cards = Tab("Teams", [self._card(team) for team in self.state.teams])
        return screen._replace(parts=[*screen.parts, *self.house_rules()], tabs=[cards])

    def _now(self, parts: list[Part], *buttons: Button) -> Screen:
        return Screen(f"Turn {self.turn} of {self.rules[Missions].turns}", parts, buttons)

    def _between_turns(self) -> Screen:
        if self.turn >= self.rules[Missions].turns:
            return self.ending("The last turn is over", [Prompt("Who won?", ["Judge it by your mission."])])
        begin = Button("Roll for the initiative", "turn", is_main=True)
        if not self.turn:
            notes = ["Mark models that go down or out under Teams, whenever it happens."]
            return Screen("Setting up", [Prompt("Deploy your teams", notes)], [begin])
        return self._now([Prompt(f"Turn {self.turn} is over", ["Held teams go on holding."]), self._roll_call()], begin)

    def _naming(self) -> Screen:
        side = self.state.initiative
        if self._is_contested():
            failure = "If it fails, the initiative passes, and it can be named again."
        else:
            failure = "The other side is spent." + " At the first failure, all the rest hold." * (
                LastSide in self.rules
            )
        teams = [
            Button(name_of(self.game, team), "name", (team.id,), note=self._test(team, rolls.ACTIVATION), side=side)
            for team in self._waiting(side)
        ]
        prompt = Prompt(f"{self.names.sides[side]}: name a team", [failure], side)
        return self._now([prompt, Panel("", teams), self._roll_call()])

    def _ordering(self) -> Screen:
        team, is_forced = self._team, self.notes.is_forced
        name, enemies = name_of(self.game, team), [] if is_forced else self._waiting(1 - team.side)
        text = f"{name} must go now" if is_forced else f"{name}: choose its order"
        may_hold = activation.may_choose_to_hold(self.game, team, is_forced)
        note = "Its owner chooses, and it takes no test." if may_hold else "It acts, with no test."
        parts: list[Part] = [Prompt(text, [note] * is_forced, team.side)]
        if enemies and team.standing:
            forced = [Button(name_of(self.game, each), "force", (each.id,), side=each.side) for each in enemies]
            parts.append(Panel("Or make an enemy in its sight act", forced))
        return self._now(
            parts, *[Button("Hold", "hold", (team.id,))] * may_hold, Button("Act", "act", (team.id,), True)
        )

    def _acting(self) -> Screen:
        team, notes = self._team, self.notes
        lines = ["Each model that is up moves, and then attacks."]
        lines += ["Those who were down then try to get up."] * bool(notes.downed)
        parts: list[Part] = [Prompt(f"{name_of(self.game, team)} acts", lines, team.side)]
        holding = [each for each in self.state.teams if each.side != team.side and _holders(each)]
        if holding and team.standing:
            buttons = [
                Button(name_of(self.game, e), "interrupt", (e.id,), note=self._test(e, rolls.REACTION), side=e.side)
                for e in holding
            ]
            parts.append(Panel("Interrupt with a held team that sees it", buttons))
        parts += [self._card(each) for each in self.state.teams if each.side != team.side and not each.is_lost]
        if not notes.late:
            return self._now(parts, Button("Done", "done", (team.id,), True))
        late = " and ".join(name_of(self.game, self.state.teams[each]) for each in notes.late)
        label = f"The {self.rules[HeldAction].late_after} is finished"
        return self._now(parts, Button(label, "catch-up", is_main=True, note=f"Then the held action of {late}"))

    def _reacting(self, team: Team) -> Screen:
        held = self.rules[HeldAction]
        share = "Half move" if held.move_share == 0.5 else f"{held.move_share:.0%} of its move"
        lines = [f"{share}, and {held.modifier:+} to shoot.", "Nobody can interrupt a held action."]
        prompt = Prompt(f"{name_of(self.game, team)} takes its held action", lines, team.side)
        return self._now([prompt, self._card(self._team)], Button("Done", "reacted", (team.id,), True))

    def _test(self, team: Team, roll: Roll) -> str:
        return terms_of_roll(quality_test(self.game, roll, team))

    def _standing(self, team: Team) -> str:
        if team.is_lost:
            return "Out of action"
        words = ["Yet to act" if team.id in self._queue else "Has had its go"] if self._queue else []
        if holders := _holders(team):
            words.append("holding" if holders == team.standing else f"{len(holders)} holding")
        return ", ".join([*words, f"{len(team.standing)} of {len(team.models)} up"]).capitalize()

    def _roll_call(self) -> Listing:
        rows = [
            Row(name_of(self.game, team), self._standing(team), team.side, (), bool(_holders(team)), team.is_lost)
            for team in self.state.teams
        ]
        return Listing("Teams", rows)

    def _card(self, team: Team) -> UnitCard:
        may_hold = self.game.ask.may_hold(team, False)
        choices = [(each, each.capitalize()) for each in _HARMS if may_hold or each != "holding"]
        picks = []
        for model in team.models:
            now = "holding" if model in _holders(team) else {UP: "up", DOWN: "down", OUT: "out"}[model.harm]
            picks.append(Pick(model.name, "model", now, choices, (model.id,)))
        profile = [unit for army in self.game.setup.armies for unit in army.units][team.unit].describe()
        return UnitCard(name_of(self.game, team), team.side, self._standing(team), picks, profile, team.is_lost)
