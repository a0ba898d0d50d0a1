"""A referee that runs a whole game with typed dice, and puts its decisions, rolls and questions on the phone."""

from abc import abstractmethod
from collections import Counter as Tallied
from collections.abc import Mapping, Sequence
from typing import Any

from houserule.engine.decisions import Assign, Decision, Offer, Subset
from houserule.engine.dice import Dice, DiceNeeded, TypedDice
from houserule.engine.events import Applied, Damaged, load_event
from houserule.engine.game import Boundary, Game
from houserule.engine.guide import guide_to
from houserule.engine.referee import Line, Outcome, Referee
from houserule.engine.rolls import Result, Roll, Tally
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Action, Button, Form, Panel, Part, Pick, Prompt, Screen, Tab, Throw, Toggle
from houserule.rules.common.refereeing.asking import Asking, kind_of
from houserule.rules.common.refereeing.throws import part_of, terms_of

UNITS = "Units"
_SETTING = "ask-about"


class WatchedGame(Game[Any, Any]):
    """It knows the roll that it has stopped in."""

    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        self.subjects: dict[str, object] = {}
        """What each kind of roll was last shaped for."""
        self.making = Roll("", ""), 0, 0
        """The roll, how many of it, and the number of inputs before it."""
        super().__init__(rules, setup, TypedDice())

    def shape(self, roll: Roll, subject: object) -> Roll:
        if self.is_live:
            self.subjects[roll.name] = subject
        return super().shape(roll, subject)

    def throw(self, roll: Roll, unit: int = -1) -> Result:
        self.making = roll, 1, len(self.inputs)
        return super().throw(roll, unit)

    def tally(self, roll: Roll, count: int, unit: int = -1) -> Tally:
        self.making = roll, count, len(self.inputs)
        return super().tally(roll, count, unit)


class Umpire(Referee):
    roll_titles: Mapping[str, str] = {}
    routines: Sequence[str] = ()
    """The topics of the routine decisions that players may ask to make themselves."""
    usually_asked: Sequence[str] = ()

    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        super().__init__(rules, setup)
        self.game = WatchedGame(rules, setup)
        self._asked, self._told = list(self.usually_asked), 0

    @abstractmethod
    def cards(self) -> Sequence[Part]: ...

    def overview(self) -> Sequence[Part]:
        """What stays in view under every question and every roll."""
        return ()

    def about(self, roll: Roll, subject: Any) -> str:
        """What a roll is made for, such as the weapon, or how to read it."""
        return ""

    def roller(self, needed: DiceNeeded, subject: Any) -> int | None:
        """The side that picks up the dice. The subject of a roll that is no unit's may be a seat."""
        return self.setup.unit_sides[needed.unit] if needed.unit >= 0 else subject if type(subject) is int else None

    def begin(self) -> None:
        self.game.begin()
        self._carry_on()

    def save(self) -> Any:
        game = self.game
        events = [event.save() for event in game.events[: game.boundary.events]]
        return {"game": [game.boundary, events, game.inputs], "asked": self._asked, "told": self._told}

    def load(self, saved: Any) -> None:
        boundary, events, inputs = saved["game"]
        self.game.take_up(Boundary(*boundary), list(map(load_event, events)), inputs)
        self._asked, self._told = saved["asked"], min(saved["told"], len(self.game.events))
        if len(self.game.inputs) < len(inputs):
            self.log.append(Line("A rule has been corrected since, so the last few steps are played again."))

    @property
    def turn(self) -> int:
        return int(self.game.state.turn)

    def outcome(self) -> Outcome | None:
        return Outcome(self.game.state.winner) if self.game.state.is_over else None

    def screen(self) -> Screen:
        game, needed, screen = self.game, self.game.dice_needed, Screen("")
        if isinstance(needed, Asking):
            screen = needed.screen
        elif needed:
            screen = Screen("", throw=self._throw(needed))
        elif game.decision:
            screen = Screen("", self._question(game.decision))
        tabs = [*(screen.tabs or [Tab(UNITS, self.cards())])]
        if self.routines:
            topics = guide_to(game).topics
            toggles = [Toggle(topics[each].title, _SETTING, each in self._asked, (each,)) for each in self.routines]
            tabs.append(Tab("Choices", [Panel("Ask us each time, in place of the usual choice", toggles)]))
        return screen._replace(heading=self._heading(), overview=self.overview(), tabs=tabs)

    def act(self, action: Action, dice: Dice) -> None:
        game = self.game
        if action.name == _SETTING:
            topic = str(action.about[0])
            self._asked = [each for each in self._asked if each != topic] + [topic] * action.value
            return
        if game.decision:
            game.answer(_answer(game.decision, action))
        else:
            typed: Any = [action.name, list(action.about), dict(action.values)]
            game.enter_dice(typed)
        self._carry_on()

    def thrown(self, faces: list[int]) -> None:
        self.game.enter_dice(faces)
        self._carry_on()

    def _carry_on(self) -> None:
        game = self.game
        while (decision := game.decision) and not self._is_put(decision):
            game.answer(decision.default)
        # A patch's mark waits for the line that it bears on, which may come only after the next dice.
        for end, event in enumerate(game.events[self._told :], self._told + 1):
            if event.tell(self.setup.names):
                self.tell(game.events[self._told : end])
                self._told = end
                if isinstance(event, Damaged):
                    self.log[-1] = self.log[-1]._replace(text=self.log[-1].text + self._fallen(event))

    def _is_put(self, decision: Decision) -> bool:
        is_plain = isinstance(decision, Subset) and len(decision.options) == len(decision.default) == 1
        return (decision.topic in self._asked and not is_plain) or not guide_to(self.game).is_routine(decision)

    def _fallen(self, event: Damaged) -> str:
        """Which models to take off, where they are not all alike."""
        unit = self.game.state.units[event.unit]
        kinds = Tallied([kind_of(model) for model in unit.roster if model.id in event.slain])
        is_mixed = len(set(unit.profile.models)) > 1
        return ": " + ", ".join([f"{count} {kind}" for kind, count in kinds.items()]) if kinds and is_mixed else ""

    def _heading(self) -> str:
        state = self.game.state
        if state.is_over:
            return "The game is over"
        return f"Turn {state.turn}: {guide_to(self.game).phase()}" if state.tick else "Setting up"

    def _throw(self, needed: DiceNeeded) -> Throw:
        game, names = self.game, self.setup.names
        roll, count, before = game.making
        number, part = part_of(roll, count, [each["dice"] for each in game.inputs[before:]])
        subject = game.subjects.get(roll.name)
        side = self.roller(needed, subject)
        whose = names.units[needed.unit] if needed.unit >= 0 else "Either player" if side is None else names.sides[side]
        text = f"{whose}: {self.roll_titles.get(roll.name) or roll.name.replace('-', ' ')}"
        text += f", {number} of {count}" * bool(number) + f" ({part})" * (part != "first")
        applied = [each.rule for each in game.events[self._told :] if isinstance(each, Applied)]
        patch = dict.fromkeys([rule.replace("-", " ") for rule in applied])
        notes = self.about(roll, subject), terms_of(roll, part), f"Changed by {', '.join(patch)}" * bool(patch)
        return Throw(text, needed.count, needed.sides, ". ".join(filter(None, notes)), side)

    def _question(self, decision: Decision) -> list[Part]:
        guide, done = guide_to(self.game), Button("Go on", "answer", is_main=True)
        prompt = Prompt(guide.question(decision), [f"{self.setup.names.sides[decision.owner]} chooses"], decision.owner)
        if isinstance(decision, Assign):
            slots = list(enumerate(_numbered(decision.slots)))
            picks = [
                Pick(item, str(at), decision.default[at], slots) for at, item in enumerate(_numbered(decision.items))
            ]
            return [prompt, Form("", picks, done)]
        assert isinstance(decision, Offer | Subset)
        labels = _numbered([guide.label(decision, option) for option in decision.options])
        if isinstance(decision, Subset):
            toggles = [Toggle(label, str(at), at in decision.default) for at, label in enumerate(labels)]
            return [prompt, Form("", toggles, done)]
        return [prompt, Panel("", [Button(label, "choose", (at,)) for at, label in enumerate(labels)])]


def _answer(decision: Decision, action: Action) -> Any:
    if isinstance(decision, Subset):
        return [int(at) for at, is_taken in action.values.items() if is_taken]
    if isinstance(decision, Assign):
        return [action.values[str(at)] for at in range(len(decision.items))]
    return action.about[0]


def _numbered(labels: Sequence[str]) -> list[str]:
    """Those that are the same are told apart."""
    return [
        f"{each} {labels[: at + 1].count(each)}" if labels.count(each) > 1 else each for at, each in enumerate(labels)
    ]
