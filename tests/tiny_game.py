"""A whole game in one file, for testing everything that must not know a rule set.

`tiny` has no table, no turns and no D6. In each round every band seals an order, to strike an enemy band or to rest,
and then all strike at once with a D8 for each model. A side scores the points that it slays. `tiny-keen` patches it.
`tiny-field` and its patch `tiny-field-keen` add what `tiny` lacks: turns, tables and missions.

Inside `with installed():` the API, the command line and their workers find all four by name.
"""

import os
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from houserule.engine.army import Army, Unmodelled
from houserule.engine.decisions import Choose, Option
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.events import Damaged, Destroyed, Standing
from houserule.engine.files import read_toml
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, value
from houserule.engine.lists import ListRules
from houserule.engine.prospects import Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.rules import Count, Modifier, Rule, rule
from houserule.engine.ruleset import Metric, RuleSet, Setup, System
from houserule.engine.scene import Listing, Scene, Shape, Token
from houserule.engine.state import GameState

STRIKE = Roll("strike", "strikes", sides=8)
INITIATIVE = Roll("initiative", "turns", sides=8)
MOST_BANDS = 6


@dataclass(frozen=True)
class Band:
    name: str
    models: int
    points: float
    guard: int
    """What a strike needs to slay one of its models."""
    qualities: tuple = ()
    banner: str = ""
    """Read, and not modelled."""

    @property
    def cost(self):
        """Of a model."""
        return self.points / self.models if self.points % self.models else self.points // self.models

    @property
    def model_count(self):
        return self.models

    @property
    def weapon_counts(self):
        return {"Club": self.models}

    def describe(self):
        return [f"guard {self.guard}+", *self.qualities]


def _band(entry):
    return Band(points=entry["models"] * entry["cost"], **{key: entry[key] for key in entry if key != "cost"})


def _army(name, *bands):
    return {"name": name, "bands": [dict(zip(("name", "models", "cost", "guard"), b, strict=True)) for b in bands]}


ARMIES = {
    "knights": _army("Knights", ("Lancers", 5, 12, 8), ("Squires", 8, 5, 6)),
    "rabble": _army("Rabble", ("Mob", 10, 4, 6), ("Poachers", 4, 10, 7), ("Hounds", 4, 5, 6)),
    "monks": _army("Monks", ("Abbots", 5, 10, 7), ("Novices", 10, 5, 7)),
}


@dataclass(slots=True, eq=False, kw_only=True)
class Brawl(GameState):
    alive: list
    orders: list = field(default_factory=list)
    """Each is [band, target, dice for each model]."""
    waiting: list = field(default_factory=list)
    sides_to_go: list = field(default_factory=list)


class BrawlHooks(Hooks):
    @value
    def dice_each(self, band, usual):
        """The numbers of dice for each model that a band may choose to strike with."""

    @moment
    def round_ends(self, turn):
        """Both sides have struck."""


@rule("strikes", essential=True)
class Strikes(Rule):
    """Each model rolls a D8, and slays an enemy by matching its guard."""


@rule("rounds", essential=True)
class Rounds(Rule):
    """The game lasts some rounds, and the side that has slain more wins."""

    most: Count = 4


@rule("last-stand")
class LastStand(Rule):
    """The last model of a band is harder to slay."""

    def strike_roll(self, game, target, usual):
        return usual.plus(-1) if game.state.alive[target] == 1 else usual


@rule("omens", optional=True)
class Omens(Rule):
    """Strikes of 1 are rolled again."""

    def strike_roll(self, game, target, usual):
        return usual.but(reroll="ones")


@rule("turns", essential=True)
class Turns(Rule):
    """The sides roll off, and strike one after the other."""


@rule("fog")
class Fog(Rule):
    """Strikes are harder on the moor."""

    def strike_roll(self, game, target, usual):
        return usual.plus(-1) if game.setup.table["name"] == "moor" and usual.needs < 8 else usual


@rule("keen-edge")
class KeenEdge(Rule):
    """Strikes are easier."""

    bonus: Modifier = 1

    def strike_roll(self, game, target, usual):
        return usual.plus(self.bonus)


@rule("frenzy")
class Frenzy(Rule):
    """A band may strike with twice the dice, and lose a model for it."""

    def dice_each(self, game, band, usual):
        return (*usual, 2)


@rule("no-last-stand", removes="last-stand")
class NoLastStand(Rule):
    """The last model of a band dies like any other."""


@rule("dark-omens", needs="omens")
class DarkOmens(Rule):
    """Omens re-roll every failure."""

    def strike_roll(self, game, target, usual):
        return usual.but(reroll="failures")


def bands(game):
    return [band for army in game.setup.armies for band in army.units]


def living(game, side):
    return [band for band, seat in enumerate(game.setup.unit_sides) if seat == side and game.state.alive[band]]


def strike_at(game, target):
    return game.shape(STRIKE.needing(bands(game)[target].guard), target)


def give_order(game, band):
    side, alive = game.setup.unit_sides[band], game.state.alive
    orders = [[band, target, dice] for dice in game.ask.dice_each(band, (1,)) for target in living(game, 1 - side)]

    def foresee(odds):
        prospects = [Prospect()]
        for _, target, dice in orders:
            slain = min(alive[target], alive[band] * dice * odds.chance(strike_at(game, target)))
            spends = (dice - 1) * bands(game)[band].cost
            prospects.append(Prospect(deals=slain * bands(game)[target].cost, spends=spends, distance=target))
        return prospects

    options = [Option("rest", None), *(Option("strike" if o[2] == 1 else "frenzy", o, attacks=True) for o in orders)]
    if order := (yield from Choose("strikes", side, "order", options, unit=band, foresight=foresee)):
        game.state.orders.append(order)


def strike_together(game):
    alive, blows = game.state.alive, []
    for band, target, dice in game.state.orders:
        blows.append((target, band, game.tally(strike_at(game, target), alive[band] * dice, band).passed))
        blows.append((band, band, dice - 1))
    game.state.orders = []
    for target, by, count in blows:
        if count := min(count, alive[target]):
            slain = tuple(range(alive[target] - count, alive[target]))
            alive[target] -= count
            game.emit(Damaged("strikes", target, by, count, slain, count * bands(game)[target].cost))
            if not alive[target]:
                game.emit(Destroyed("strikes", target))


def scores(game):
    slain = [0, 0]
    for band, seat, alive in zip(bands(game), game.setup.unit_sides, game.state.alive, strict=True):
        slain[1 - seat] += (band.models - alive) * (1 if game.state.mission == "heads" else band.cost)
    return tuple(slain)


class BandLists(ListRules):
    def document(self, army, name, copies):
        def entry(copy):
            band = army.document["bands"][copy.of]
            return band | {"name": copy.name} | ({} if copy.points is None else {"cost": copy.points / band["models"]})

        return {"name": name, "bands": list(map(entry, copies))}


class TinySystem(System):
    hooks = BrawlHooks

    def __init__(self, name):
        self.name = name

    def armies(self):
        return list(ARMIES)

    def read_army(self, name_or_path, qualities):
        if name_or_path not in ARMIES and not name_or_path.endswith(".toml"):
            raise unknown("army", name_or_path, ARMIES)
        army = self.load_army(ARMIES.get(name_or_path) or read_toml(name_or_path))
        for quality in (quality for band in army.units for quality in band.qualities if quality not in qualities):
            raise unknown("quality", quality, qualities, file=name_or_path)
        return army

    def load_army(self, document):
        units = tuple(map(_band, document["bands"]))
        unmodelled = tuple(Unmodelled(band.name, band.banner) for band in units if band.banner)
        return Army(document["name"], self.name, units, document, unmodelled, tuple(document.get("notices", ())))

    def list_rules(self):
        return BandLists()

    def tables(self, rules):
        return ("meadow", "moor") if Turns in rules else ()

    def read_table(self, name_or_path):
        if name_or_path not in ("meadow", "moor"):
            raise unknown("table", name_or_path, ("meadow", "moor"))
        return {"name": name_or_path}

    def missions(self, rules):
        return ("plunder", "heads") if Turns in rules else ()

    def check(self, rules, setup):
        for army in setup.armies:
            if len(army.units) > MOST_BANDS:
                raise HouseruleError(f"{army.name} cannot deploy more than {MOST_BANDS} bands.")

    def new_state(self, game):
        mission, alive = game.setup.mission or "", [band.models for band in bands(game)]
        return Brawl(alive=alive, mission=mission, attacker=0 if mission == "plunder" else None)

    def step(self, game):
        state = game.state
        if state.waiting:
            yield from give_order(game, state.waiting[0])
            del state.waiting[0]
            return
        strike_together(game)
        if state.sides_to_go:
            self._begin_turn(game)
            return
        if state.turn:
            yield from game.ask.round_ends(state.turn)
            first, second = standing = scores(game)
            game.emit(Standing("rounds", state.turn, standing))
            if state.turn >= game.rules[Rounds].most or not (living(game, 0) and living(game, 1)):
                game.end("rounds", None if first == second else int(second > first), standing)
                return
        state.turn += 1
        if Turns not in game.rules:
            state.waiting = living(game, 0) + living(game, 1)
            return
        if state.first is None:
            state.first = game.roll_off(INITIATIVE)
        state.sides_to_go = [state.first, 1 - state.first]
        self._begin_turn(game)

    def _begin_turn(self, game):
        side = game.state.sides_to_go.pop(0)
        game.begin_turn("turns", side)
        game.state.waiting = living(game, side)

    def scene(self, game):
        names, alive = game.setup.names.units, game.state.alive
        if Turns not in game.rules:
            lines = [tuple(f"{names[band]}: {alive[band]}" for band in living(game, side)) for side in (0, 1)]
            return Scene(lists=tuple(Listing("Standing", items, side) for side, items in enumerate(lines)))
        tokens = tuple(
            Token(side, band, names[band], 3 + 2 * model, 2 + 2 * band + 4 * side, 0.7)
            for band, side in enumerate(game.setup.unit_sides)
            for model in range(alive[band])
        )
        return Scene(30, 20, (Shape("wood", ((24, 6), (29, 7), (28, 14), (24, 13)), "Copse"),), tokens=tokens)

    def faults(self, game):
        return [f"band {band} is dead and has orders" for band, _, _ in game.state.orders if not game.state.alive[band]]


def _whole_game(name, title, *more_rules):
    return RuleSet(
        name=name,
        title=title,
        origin="base",
        rules=[Strikes, Rounds, LastStand, Omens, *more_rules],
        system=TinySystem(name),
        rolls=[STRIKE, INITIATIVE],
        options={"rest": "Rest", "strike": "Strike"},
        metrics=[Metric("bands_left", "Bands left standing", lambda game: sum(map(bool, game.state.alive)))],
    )


def _frenzies(game):
    return sum("frenzy" in getattr(event, "taken", ()) for event in game.events)


def _keen(base):
    return RuleSet(
        name=f"{base.name}-keen",
        title="Keener blades",
        origin="author",
        base=base,
        rules=[KeenEdge, Frenzy, NoLastStand, DarkOmens],
        qualities=["keen"],
        options={"frenzy": "Frenzy"},
        metrics=[Metric("frenzies", "Frenzies", _frenzies)],
    )


TINY = _whole_game("tiny", "A tiny brawl")
KEEN = _keen(TINY)
FIELD = _whole_game("tiny-field", "A tiny battle", Turns, Fog)
FIELD_KEEN = _keen(FIELD)
RULE_SETS = [TINY, KEEN, FIELD, FIELD_KEEN]


def new_game(*rule_sets, seed=0, armies=("knights", "rabble"), dice=None, **switches):
    """A game of `tiny`, or of a patch of it, that has not begun."""
    rules = Rulebook(rule_sets or [TINY], Switches(**switches))
    return Game(rules, Setup(tuple(rules.system.read_army(name, ()) for name in armies), seed), dice)


@contextmanager
def installed(*more_modules):
    """Installs each module's `RULE_SETS` as plugins, here and for any process that is started meanwhile."""
    from unittest.mock import patch

    modules = [import_module(name) for name in ("tests.tiny_game", *more_modules)]
    entries = [
        f"{held.name} = {module.__name__}:{name}"
        for module in modules
        for name, held in vars(module).items()
        if isinstance(held, RuleSet) and held in module.RULE_SETS
    ]
    with TemporaryDirectory() as site:
        (about := Path(site, "tiny_games-1.dist-info")).mkdir()
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny-games\nVersion: 1\n")
        (about / "entry_points.txt").write_text("\n".join(["[houserule.rule_sets]", *entries]))
        folders = filter(None, [site, str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
        with patch.object(sys, "path", [*sys.path, site]), patch.dict(os.environ, PYTHONPATH=os.pathsep.join(folders)):
            yield
