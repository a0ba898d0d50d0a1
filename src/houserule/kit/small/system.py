"""The whole game that a writer's stats, armies, attack and turn come to."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from houserule.engine.army import Army
from houserule.engine.cues import TURN_ENDS
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Standing
from houserule.engine.glossary import Glossary
from houserule.engine.lists import ListRules
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import RuleSet, System
from houserule.engine.scene import Scene, Token
from houserule.kit.small.deeds import Attacks, Movement, Turns
from houserule.kit.small.guide import SmallGuide
from houserule.kit.small.pieces import Battle, Lane, SmallHooks, Squad, Strike, Unit, scores
from houserule.kit.small.stats import TAKEN

if TYPE_CHECKING:
    from houserule.engine.specs import Side
    from houserule.engine.trials import Trial
    from houserule.kit.small.lists import SmallFiles

ROLL_OFF = Roll("roll-off", Turns.id)

_FILE, _RANK = 1.2, 5
"""In the picture: the inches from one model to the next, and how many stand abreast."""


class SmallGame(System):
    """A subclass gives `stats`, `lists`, `attack` and `turn`."""

    hooks = SmallHooks
    stats: Any
    """A NamedTuple of numbers, each with its usual value."""
    lists: Mapping[str, Sequence[Squad]]
    """The shipped armies, by name."""
    length: float = 36
    """The inches from one side's edge of the field to the other's."""

    _rolls: Sequence[str] = ()

    @abstractmethod
    def attack(self, game: Battle, strike: Strike) -> int:
        """Rolls one attack, and gives the wounds that it deals. It changes nothing, since odds run it many times."""

    @abstractmethod
    def turn(self, game: Battle, side: int) -> Step[None]:
        """One side's turn."""

    def completed(self, rule_set: RuleSet) -> RuleSet:
        self._check()
        self._rolls = [roll.name for roll in rule_set.rolls]
        qualities = {quality for squads in self.lists.values() for squad in squads for quality in squad.qualities}
        return replace(
            rule_set,
            rules=[Turns, Movement, Attacks, *rule_set.rules],
            rolls=[ROLL_OFF, *rule_set.rolls],
            stats=self.stats._fields,
            qualities=sorted({*qualities, *rule_set.qualities}),
            options={"advance": "Advance", "hold": "Hold", "withdraw": "Withdraw", **rule_set.options},
            guide=rule_set.guide or SmallGuide,
        )

    def _check(self) -> None:
        name, stats = type(self).__name__, getattr(self, "stats", None)
        usual = [getattr(stats, "_field_defaults", {}).get(stat) for stat in getattr(stats, "_fields", ())]
        if not usual or not all(type(each) in (int, float) for each in usual):
            raise HouseruleError(f"{name}.stats must be a NamedTuple of numbers, each with a usual value.")
        if taken := [stat for stat in self.stats._fields if stat in TAKEN]:
            raise HouseruleError(f"no stat can be called {taken[0]!r}, since every squad or strike has that already.")
        squads = [squad for army in getattr(self, "lists", {}).values() for squad in army]
        if not squads or not all(isinstance(each, Squad) and isinstance(each.stats, self.stats) for each in squads):
            raise HouseruleError(f"{name}.lists must give each army a list of Squad(name, models, points, stats).")

    @cached_property
    def _files(self) -> "SmallFiles":
        from houserule.kit.small.lists import small_files

        return small_files(type(self).__name__.casefold(), self.stats, self.lists)

    def armies(self) -> Sequence[str]:
        return self._files.shipped

    def read_army(self, name_or_path: str, qualities: Collection[str]) -> Army[Any]:
        return self._files.read(name_or_path, qualities)

    def load_army(self, document: Mapping[str, Any]) -> Army[Any]:
        return self._files.load(document)

    def list_rules(self) -> ListRules:
        from houserule.armies.lists import UnitLists

        return UnitLists()

    def army_files(self) -> "SmallFiles":
        return self._files

    def glossary(self) -> Glossary:
        from houserule.kit.small.glossary import SmallGlossary

        return SmallGlossary(self.stats._fields, self._rolls)

    def new_state(self, game: Battle) -> Lane:
        squads = [(side, squad) for side, army in enumerate(game.setup.armies) for squad in army.units]
        units = [
            Unit(number, side, squad, squad.models * squad.wounds, float(side * self.length))
            for number, (side, squad) in enumerate(squads)
        ]
        return Lane(length=self.length, attack=self.attack, units=units)

    def step(self, game: Battle) -> Step[None]:
        state = game.state
        if state.first is None:
            state.first = state.active = game.roll_off(ROLL_OFF)
        side = state.active
        state.turn += side == state.first
        game.begin_turn(Turns.id, side)
        for unit in state.living(side):
            unit.moved = False
        yield from game.react()
        if type(turn := self.turn(game, side)) is not GeneratorType:
            raise TypeError("the game's `turn` must do things with `yield from`, as in `yield from attack(game, unit)`")
        yield from turn
        yield from game.ask.after_turn(side)
        yield from game.cue(TURN_ENDS)
        state.active = 1 - side
        is_wiped_out = not (state.living(0) and state.living(1))
        if is_wiped_out or side != state.first:
            first, second = standing = scores(game)
            game.emit(Standing(Turns.id, state.turn, standing))
            if is_wiped_out or state.turn >= game.rules[Turns].rounds:
                game.end(Turns.id, None if first == second else int(second > first), standing)

    def trial(self, rules: Rulebook, attacker: "Side", target: "Side") -> "Trial":
        from houserule.kit.small.trial import set_up

        return set_up(rules, self.stats, (attacker, target))

    def scene(self, game: Battle) -> Scene:
        """Each unit has a track of its own, and stands in ranks behind its place."""
        armies, names = game.setup.armies, game.setup.names.units
        track = _FILE * (_RANK + 1)
        margin = _FILE * (1 + max(squad.models - 1 for army in armies for squad in army.units) // _RANK)
        tokens = [
            Token(
                unit.side,
                unit.id,
                names[unit.id],
                margin + unit.at + (2 * unit.side - 1) * _FILE * (model // _RANK),
                track * (unit.id - unit.side * len(armies[0].units)) + _FILE * (1 + model % _RANK),
                0.5,
            )
            for unit in game.state.units
            for model in range(unit.models)
        ]
        return Scene(self.length + 2 * margin, track * max(len(army.units) for army in armies), tokens=tuple(tokens))

    def faults(self, game: Battle) -> list[str]:
        return [f"unit {unit.id} is off the field" for unit in game.state.units if not 0 <= unit.at <= self.length]
