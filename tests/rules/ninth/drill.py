"""Units, drawn moves and phases for the tests of movement, terrain and the mission."""

from houserule.rules.ninth import turns
from houserule.rules.ninth.tabletop.movement import take_movement_phase
from tests.rules.ninth.skirmish import Skirmish, gun, trooper, unit


def squad(name="Squad", size=1, *kit, **stats):
    return unit(name, [trooper(gun(), *kit, **stats)] * size)


def field(ours=None, theirs=None, terrain=(), rules="ninth", cp=0):
    """By default one trooper a side, each on a 1" base."""
    return Skirmish(rules, ours or squad(), theirs or squad("Enemy"), terrain, cp)


def drawn(*points, facing=90):
    """A straight path to a point for each model."""
    return [[(x, y, 0, facing)] for x, y in points]


def move(game, *points, name="Squad", answers=None, **dice):
    game.run(take_movement_phase, name, answers={"move": drawn(*points)} | (answers or {}), **dice)


def spots(game, name="Squad"):
    return [pose[:2] for pose in game.poses(name)]


def kinds(decision):
    return {option.kind for option in decision.options}


def phase(name):
    """The procedure that plays one phase of the set-up or the turn."""

    def play(game):
        with game.supposing:
            phases = game.ask.setup_phases(None, ()) + game.ask.turn_phases(None, ())
        found = next(each for each in phases if each.name == name)
        begun = found.begin(game)
        queue = (yield from begun) if hasattr(begun, "send") else begun
        while queue:
            yield from found.activate(game, queue)

    return play


def whole_turn(game):
    tick = game.state.tick
    while game.state.tick == tick and not game.state.is_over:
        yield from turns.step(game)
