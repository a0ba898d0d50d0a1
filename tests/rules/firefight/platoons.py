"""Small armies, set down by hand, that play one phase at a time with the dice written out."""

from houserule.engine.dice import ScriptedDice
from houserule.engine.events import Rolled
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.patches import find_rules, read_switches
from houserule.rules.common.events import Attacked
from houserule.rules.firefight import statuses, turns

WEAPONS = {
    "Rifle": {"range": 24, "rate": "2/1/1"},
    "Slow gun": {"range": 24, "rate": "1/.5/.5"},
    "Machine gun": {"range": 36, "rate": "4/0/2"},
    "Stormgun": {"range": 24, "rate": "4/3/2"},
    "Lance": {"range": 24, "rate": "1/1/1", "AP": 3},
    "Cannon": {"range": 24, "rate": "1/1/1", "AP": 1, "massive": 2},
    "Heavy machine gun": {"range": 30, "rate": "4/0/2"},
    "Rock drill": {"range": 18, "rate": "1/1/1"},
    "Axe": {"range": "melee", "rate": "1/2/.5"},
}
OBJECTIVES = [(24.0, 40.0), (48.0, 40.0), (24.0, 8.0), (48.0, 8.0)]


def squad(count=5, weapons="Rifle", **stats):
    usual = {"name": "Squad", "points": 100, "move": 6, "shoot": 4, "melee": 4, "nerve": 4}
    return usual | {"count": count, "weapons": weapons} | stats


def wood(left, bottom, right, top):
    outline = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return {"kind": "wood", "outline": outline, "height": 4.0, "cover": None}


def new_game(ours, theirs, on=(), off=(), settings=(), mission="meeting", terrain=(), stated=False, rules="firefight"):
    rules = find_rules(str(rules), read_switches(on, off, settings))
    armies = tuple(
        rules.system.load_army({"name": name, "weapons": WEAPONS, "unit": units})
        for name, units in (("Ours", ours), ("Theirs", theirs))
    )
    return Game(rules, Setup(armies, 0, {"name": "test", "pieces": list(terrain)}, mission, stated))


class Skirmish:
    """Our first unit faces theirs, each in a rank, `gap` inches apart. It is our turn. Armies do not break."""

    def __init__(self, ours=None, theirs=None, gap=18, off=("army-break",), **terms):
        sides = [each if isinstance(each, list) else [each or squad()] for each in (ours, theirs)]
        self.game = game = new_game(*sides, off=off, **terms)
        self.state = state = game.state
        state.turn, state.tick, state.first = 1, 1, 0
        state.ground.objectives = OBJECTIVES[: 2 if state.mission == "assault" else 4]
        self.ours, self.theirs = state.units[0], state.units[len(sides[0])]
        for unit in state.units:
            rank = unit.id - len(sides[0]) * unit.side
            self.stand(unit, 33 - 15 * rank, 16 + (gap + 1) * unit.side)

    def stand(self, unit, x, y):
        self.state.put(unit, "field")
        for place, body in enumerate(unit.ids):
            self.state.ground.table.put(body, (x + 1.5 * place, y, 0.0, 90))

    def suppress(self, unit):
        unit.mark(statuses.SUPPRESSED, statuses.UNTIL_LIFTED)

    def have_moved(self, unit, count=None):
        unit.mark(statuses.MOVED, self.state.tick, unit.models[:count])

    def shifted(self, unit, inches, count=None):
        """Paths that take the first `count` models north, and leave the rest."""
        poses = [self.state.ground.table.pose(body) for body in unit.ids]
        moves = [inches * (place < (count or len(poses))) for place in range(len(poses))]
        return [[(x, y + move, z, facing)] for (x, y, z, facing), move in zip(poses, moves, strict=True)]

    def play(self, phase, ours=None, theirs=None, parts=None, **dice):
        """Each side's first unit takes the option of the kind given, or these paths. Every die must be used."""
        game = self.game
        game.dice, game.events, self.offered = ScriptedDice(**dice), [], {}
        self.state.agenda.phase, game.is_live = phase, True
        while self.state.agenda.phase == phase and not self.state.is_over:
            flow, answer = turns.step(game), None
            try:
                while True:
                    decision = flow.send(answer)
                    answer = decision.check(self._answer(decision, {self.ours.id: ours, self.theirs.id: theirs}, parts))
            except StopIteration:
                pass
        assert not game.dice.unused
        assert game.rules.system.faults(game) == []
        return self

    def _answer(self, decision, wishes, parts):
        if decision.topic == "parts" and parts and decision.unit == self.ours.id:
            return [decision.slots.index(part) for part in parts]
        if decision.routine:
            return decision.default
        self.offered[decision.unit], self.decision = decision.offered(), decision
        wish = wishes.get(decision.unit)
        if isinstance(wish, str):
            return [option.kind for option in decision.options].index(wish)
        return wish or decision.default

    def attacks(self, unit):
        return sum(event.count for event in self.game.events if type(event) is Attacked and event.unit == unit.id)

    def needed(self, roll):
        return [event.needs for event in self.game.events if type(event) is Rolled and event.roll == roll]

    def gap(self):
        return self.state.ground.table.gap(self.ours.ids, self.theirs.ids)
