"""Tiny scripted battles, for tests that read like rulings."""

from dataclasses import replace

from houserule.engine.amounts import Amount
from houserule.engine.army import Army
from houserule.engine.dice import ScriptedDice, SeededDice
from houserule.engine.game import Game
from houserule.engine.rulebook import Switches
from houserule.engine.ruleset import Setup
from houserule.odds.enumeration import distribution
from houserule.patches import find_rules
from houserule.rules.common.sizes import Size
from houserule.rules.fifth.profiles import NO_SAVE, Armour, Gun, Hold, Profile, UnitProfile, Weapon
from houserule.rules.fifth.stated import Stated, state_answers
from houserule.table.terrain import KINDS


def gun(name="Rifle", *qualities, type="assault", range=24, S=4, AP=0, shots=1, arc=360, bearing=0, **more):
    strength, ap, count = (Amount.parse(each) for each in (S, AP, shots))
    weapon = Weapon(name, type, range, strength=strength, ap=ap, shots=count, qualities=frozenset(qualities), **more)
    return Gun(name, (weapon,), arc, bearing)


def blade(name="Blade", *qualities, **more):
    return Weapon(name, "melee", qualities=frozenset(qualities), **more)


def trooper(*kit, name="Trooper", WS=4, BS=4, S=4, T=4, W=1, I=4, A=1, Ld=8, Sv=NO_SAVE, inv=NO_SAVE, base=1.0):  # noqa: E741
    """A model on a round base. `kit` is any mix of guns, melee weapons and qualities."""
    return Profile(
        *(name, Size(1.3, base), WS, BS, S, T, W, I, Amount.parse(A), Ld, Sv, inv),
        qualities=frozenset(each for each in kit if isinstance(each, str)),
        guns=tuple(each for each in kit if isinstance(each, Gun)),
        melee=tuple(each for each in kit if isinstance(each, Weapon)),
    )


def vehicle(*kit, name="Vehicle", AV=(12, 11, 10), carries=0, fire_points=0, **stats):
    """A hull 4" long and 3" wide or, with the quality "walker", a 2" base."""
    walks = "walker" in kit
    return replace(
        trooper("vehicle", *kit, name=name, **({"WS": 4 if walks else 0, "T": 0} | stats)),
        size=Size(2.5, 2.0) if walks else Size(2.0, length=4.0, width=3.0),
        armour=Armour(*AV),
        hold=Hold(carries, fire_points) if carries else None,
    )


def unit(name, *models, role="troops", points=100, **more):
    """Models may be given singly or in lists, as in `unit("Squad", sergeant, [trooper()] * 9)`."""
    listed = [model for each in models for model in (each if isinstance(each, list) else [each])]
    return UnitProfile(name, role, points, tuple(listed), **more)


def piece(kind, left, bottom, right, top, height=None):
    outline = [[left, bottom], [right, bottom], [right, top], [left, top]]
    return {"kind": kind, "outline": outline, "height": KINDS[kind].height if height is None else height, "cover": None}


def setup_of(ours, theirs, terrain=(), stated=False, mission=None, seed=0):
    armies = tuple(
        Army(name, "fifth", tuple(units) if isinstance(units, list) else (units,), {})
        for name, units in (("Ours", ours), ("Theirs", theirs))
    )
    return Setup(armies, seed, {"name": "test", "pieces": list(terrain)}, mission, stated)


def rulebook(name, on=(), off=(), settings=None):
    """`settings` is such as {"suppression.trigger": "wound"}."""
    changed = tuple((*key.split("."), value) for key, value in (settings or {}).items())
    return find_rules(name, Switches(tuple(on), tuple(off), changed))


class Skirmish:
    """Our first turn, with nothing set up. Seat 0 has the edge at y = 0.

    With `terrain` it is on a table, where units must be `place`d. Without, it is in the stated space, and the other
    keywords are the fields of `Stated`.
    """

    def __init__(self, rules, ours, theirs, terrain=None, mission="kill-points", **stated):
        rules = rulebook(rules) if isinstance(rules, str) else rules
        self.game = Game(rules, setup_of(ours, theirs, terrain or (), terrain is None, mission))
        self.state = self.game.state
        self.state.turn, self.state.tick, self.state.first, self.state.deployment = 1, 1, 0, "pitched-battle"
        self.asked = []
        if terrain is None:
            state_answers(self.game, Stated(**stated))
            for each in self.state.units:
                each.where = "field"

    def __getitem__(self, name):
        return next(each for each in self.state.units if each.name == name)

    @property
    def table(self):
        return self.state.space.table

    def place(self, name, x, y, facing=None, step=(1.5, 0)):
        """A squad in a line, with its first model's centre at (x, y)."""
        squad = self[name]
        facing = (90, 270)[squad.side] if facing is None else facing
        for index, body in enumerate(squad.ids):
            self.table.put(body, (x + index * step[0], y + index * step[1], 0.0, facing))
        squad.send("field")
        return self

    def poses(self, name):
        return [self.table.pose(body) for body in self[name].ids]

    def run(self, procedure, *units, answers=None, loose=False, **dice):
        """Plays `procedure(game, *units)`, with units by name, and gives its result.

        `dice` is the script, by the roll's name. All of it must be used and, unless `loose`, no other roll made.
        `answers` maps a decision's topic to an answer, to an option's kind or label, or to a function of the
        decision. Other decisions take their defaults. `asked` keeps them all.
        """
        script = ScriptedDice(SeededDice(0) if loose else None, **dice)
        result = self.play(script, procedure, *units, answers=answers)
        assert not script.unused, f"dice left over: {script.unused}"
        return result

    def play(self, dice, procedure, *units, answers=None):
        self.game.dice, self.game.is_live = dice, True
        step = procedure(self.game, *(self[each] if isinstance(each, str) else each for each in units))
        if not hasattr(step, "send"):
            return step
        try:
            decision = next(step)
            while True:
                self.asked.append(decision)
                with self.game.supposing:
                    answer = decision.check(_answer(decision, (answers or {}).get(decision.topic)))
                decision = step.send(answer)
        except StopIteration as end:
            return end.value

    def events(self, kind):
        return [event for event in self.game.events if event.kind == kind]

    def rolled(self, roll):
        return [event for event in self.events("rolled") if event.roll == roll]


def _answer(decision, wanted):
    if wanted is None:
        return decision.default
    if callable(wanted):
        return wanted(decision)
    if not isinstance(wanted, str):
        return wanted
    matches = [index for index, option in enumerate(decision.options) if wanted in (option.kind, option.label)]
    assert matches, f"{wanted!r} is not among {[option.label or option.kind for option in decision.options]}"
    return matches if isinstance(decision.default, list) else matches[0]


def chances(make, procedure, *units, read, answers=None):
    """The exact chance of each value of `read(skirmish)`, after a procedure on a fresh `make()`."""

    def once(dice):
        skirmish = make()
        skirmish.play(dice, procedure, *units, answers=answers)
        return read(skirmish)

    return distribution(once)
