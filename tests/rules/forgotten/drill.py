"""Tiny scripted fights on a bare deck, for tests that read like rulings."""

from houserule.engine.army import Army
from houserule.engine.decisions import Path
from houserule.engine.dice import ScriptedDice
from houserule.engine.events import Rolled
from houserule.engine.game import Game
from houserule.engine.rulebook import Switches
from houserule.engine.ruleset import Setup
from houserule.patches import find_rules
from houserule.rules.forgotten.actions import act_together
from houserule.rules.forgotten.activation import activate
from houserule.rules.forgotten.holds import hold
from houserule.rules.forgotten.profiles import ListedTeam, Profile, Weapon
from houserule.rules.forgotten.sight import detects
from houserule.table.station import BASE_RADIUS, sketch

EAST, NORTH, WEST = 0, 90, 180
BASES = 2 * BASE_RADIUS
"""Ranges are between bases, so middles are this much further apart."""

RIFLE = Weapon("Rifle", "gun", 5, 24, 1)
KNIFE = Weapon("Knife", "melee", 5)
GRENADE = Weapon("Grenade", "grenade", 5, blast=2)


def trooper(*kit, name="Trooper", move=6, shoot=6, cqc=6, physique=5, will=5, defence=5, light=0):
    """`kit` is any mix of weapons and qualities. With no weapon, it has a rifle."""
    weapons = tuple(each for each in kit if isinstance(each, Weapon)) or (RIFLE,)
    qualities = frozenset(each for each in kit if isinstance(each, str))
    return Profile(name, 10, move, shoot, cqc, physique, will, defence, weapons, light, qualities)


def team(name, *models, quality="regular"):
    return ListedTeam(name, quality, models or (trooper(),))


def piece(kind, left, bottom, right, top, **more):
    return {"kind": kind, "from": [left, bottom], "to": [right, top], **more}


def rulebook(off=(), settings=None, rules="forgotten"):
    """`settings` is such as {"jumping.on-failure": "stop"}."""
    changed = tuple((*key.split("."), value) for key, value in (settings or {}).items())
    return find_rules(str(rules), Switches((), tuple(off), changed))


def armies(ours, theirs):
    """Each side is a list of teams, one team, or one model, which is then fielded alone."""

    def teams(side, name):
        return tuple(side) if isinstance(side, list) else (team(name, side) if isinstance(side, Profile) else side,)

    return Army("Ours", "forgotten", teams(ours, "Us"), {}), Army("Theirs", "forgotten", teams(theirs, "Them"), {})


class Drill:
    """The first turn's activations, with the initiative ours and every model where `at` says: (x, y, facing[, z])."""

    def __init__(self, ours, theirs, at, off=(), settings=None, mission="eliminate", rules="forgotten", **plan):
        setup = Setup(armies(ours, theirs), 0, sketch(width=48, depth=24, **plan), mission)
        self.game = Game(rulebook(off, settings, rules), setup, ScriptedDice())
        self.state, self.models, self.station = self.game.state, self.game.state.models, self.game.state.station
        for model, (x, y, facing, *z) in zip(self.models, at, strict=True):
            self.station.place(model.id, (x, y, z[0] if z else 0, facing))
        self.state.turn, self.state.agenda.phase = 1, "activation"
        self.queue = self.state.agenda.queue = [each.id for each in self.state.teams]
        self.decisions = []

    def play(self, step, *answers, **dice):
        """An answer is an option's kind, that and words of its label, or a list of (x, y[, z[, facing]]) to move by.

        Every answer and every die must be used.
        """
        game, left, answer = self.game, list(answers), None
        game.dice, self._told, self.decisions = ScriptedDice(**dice), len(game.events), []
        while True:
            game.is_live = True
            try:
                decision = step.send(answer)
            except StopIteration:
                break
            finally:
                game.is_live = False
            self.decisions.append(decision)
            assert left, f"no answer for {decision.topic}: {decision.offered()}"
            answer = decision.check(self._read(decision, left.pop(0)))
        assert (left, game.dice.unused, game.rules.system.faults(game)) == ([], {}, [])

    def _read(self, decision, answer):
        if isinstance(decision, Path) and (answer == "stay" or isinstance(answer, list)):
            start = self.station.pose(decision.objection.__self__.model.id)
            points = [start] if answer == "stay" else answer
            return [[start, *((*point, *start[len(point) :]) for point in points)]]
        kind, words = (answer, "") if isinstance(answer, str) else answer
        fitting = [at for at, option in enumerate(decision.options) if option.kind == kind and words in option.label]
        assert fitting, f"{answer} is not among {[(option.kind, option.label) for option in decision.options]}"
        return fitting[0]

    def act(self, model, *answers, held=False, **dice):
        self.play(act_together(self.game, [self.models[model]], held), *answers, **dice)

    def activate(self, *answers, **dice):
        self.play(activate(self.game, self.queue), *answers, **dice)

    def hold(self, *models):
        for model in models:
            hold(self.game, self.models[model])

    def detects(self, watcher, target):
        line = self.station.line(self.station.pose(watcher), self.station.pose(target))
        return detects(self.game, self.models[watcher], self.models[target], line)

    def needed(self, roll):
        """What each such roll needed in the latest play."""
        return [e.needs for e in self.game.events[self._told :] if isinstance(e, Rolled) and e.roll == roll]

    def where(self, model):
        return tuple(round(each, 2) for each in self.station.pose(model)[:3])

    def offered(self):
        """The kinds of option in the last decision."""
        return set(self.decisions[-1].offered())


def duel(inches, ours=None, theirs=None, facing=WEST, **more):
    """Ours stands at (2, 12) and faces east, at theirs."""
    return Drill(ours or trooper(), theirs or trooper(), [(2, 12, EAST), (2 + BASES + inches, 12, facing)], **more)


def crate_before(inches, gap=0.3):
    """A crate `gap` in front of the target of a duel at this range."""
    edge = 2 + BASE_RADIUS + inches - gap
    return [piece("crate", edge - 0.5, 11, edge, 13)]
