"""Tiny scripted battles of 9th edition, for tests that read like rulings."""

from houserule.engine.amounts import Amount
from houserule.engine.army import Army
from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.common.sizes import Size
from houserule.rules.ninth.profiles import NEVER, Arm, Aura, Bracket, Profile, UnitProfile, Weapon
from houserule.rules.ninth.stated import Stated, state_answers
from tests.rules.fifth import skirmish
from tests.rules.fifth.skirmish import chances, piece, rulebook

__all__ = ["Skirmish", "blade", "chances", "gun", "piece", "rulebook", "tank", "trooper", "unit"]


def gun(name="Rifle", *qualities, type="assault", range=24, shots=1, S=4, AP=0, D=1, **more):
    numbers = {"shots": Amount.parse(shots), "strength": Amount.parse(S), "ap": AP, "damage": Amount.parse(D)}
    return Arm(name, (Weapon(name, type, range, qualities=frozenset(qualities), **numbers, **more),))


def blade(name="Blade", *qualities, S=0, **more):
    """With no `S` it has the user's, and takes `times` and `plus`."""
    return gun(name, *qualities, type="melee", range=0, S=S, **more)


def trooper(*kit, name="Trooper", M=6, WS=3, BS=3, S=4, T=4, W=1, A=1, Ld=7, Sv=NEVER, inv=NEVER, base=1.0, **more):
    """`kit` is any mix of arms, auras, KEYWORDS and qualities. With no keyword for its type it is INFANTRY."""
    words = {each for each in kit if isinstance(each, str)}
    keywords = {word for word in words if word.isupper()}
    if not keywords & {"VEHICLE", "MONSTER", "BEAST", "SWARM", "BIKER", "BUILDING"}:
        keywords.add("INFANTRY")
    stats = {
        "size": Size(1.5 if base < 3 else 3.0, base),
        "brackets": (Bracket(1, M, WS, BS, S, Amount.parse(A)),),
        "invulnerable_ranged": inv,
        "invulnerable_melee": inv,
    }
    return Profile(
        name,
        toughness=T,
        wounds=W,
        leadership=Ld,
        save=Sv,
        keywords=frozenset(keywords),
        qualities=frozenset(words - keywords),
        arms=tuple(each for each in kit if isinstance(each, Arm)),
        auras=tuple(each for each in kit if isinstance(each, Aura)),
        **(stats | more),
    )


def tank(*kit, **stats):
    """A VEHICLE on a 4" base."""
    return trooper("VEHICLE", *kit, **({"name": "Tank", "M": 10, "T": 7, "W": 10, "base": 4.0} | stats))


def unit(name, *models, role="troops", points=100, **more):
    """Models may be given singly or in lists, as in `unit("Squad", sergeant, [trooper()] * 9)`."""
    listed = [model for each in models for model in (each if isinstance(each, list) else [each])]
    return UnitProfile(name, role, points, tuple(listed), **more)


class Skirmish(skirmish.Skirmish):
    """Our turn of round 1, with nothing set up and `cp` command points each. Seat 0 has the edge at y = 0.

    With `terrain` it is on a table, where units must be `place`d. Without, it is in the stated space, and the other
    keywords are the fields of `Stated`.
    """

    def __init__(self, rules, ours, theirs, terrain=None, cp=0, **stated):
        armies = tuple(
            Army(name, "ninth", tuple(units) if isinstance(units, list) else (units,), {})
            for name, units in (("Ours", ours), ("Theirs", theirs))
        )
        table = {"name": "test", "pieces": list(terrain or ())}
        rules = rulebook(rules) if isinstance(rules, str) else rules
        self.game = Game(rules, Setup(armies, 0, table, None, terrain is None))
        self.state = self.game.state
        self.state.turn, self.state.tick, self.state.first = 1, 1, 0
        self.asked = []
        for player in self.state.players:
            player.command_points = cp
        if terrain is None:
            state_answers(self.game, Stated(**stated))
            for each in self.state.units:
                each.where = "field"

    def place(self, name, x, y, facing=None, step=(1.5, 0)):
        """A unit in a line, with its first model's centre at (x, y). It is engaged with whoever is that near."""
        placed = self[name]
        facing = (90, 270)[placed.side] if facing is None else facing
        for index, body in enumerate(placed.ids):
            self.table.put(body, (x + index * step[0], y + index * step[1], 0.0, facing))
        placed.where = "field"
        self.state.space.reckon(placed)
        return self
