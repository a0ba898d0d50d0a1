"""Moves and placements as a person would draw them, and single phases of a turn."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.common.phases import in_order
from houserule.rules.fifth.morale import take_movement_phase
from tests.rules.fifth.skirmish import Skirmish, piece, trooper, unit

WOOD = piece("wood", 0, 13, 30, 25)
"""It begins 2.5" in front of the bases that `afield` sets down."""


def afield(*models, terrain=(), rules="fifth", foe=(60, 40)):
    """A "Squad" in a line from (10, 10), and a lone "Foe"."""
    game = Skirmish(rules, unit("Squad", *models), unit("Foe", trooper()), list(terrain))
    return game.place("Squad", 10, 10, step=(2.5, 0)).place("Foe", *foe)


def ahead(game, inches, name="Squad"):
    """Answers a move with each model going straight up the table. A move cut short is taken as planned."""
    paths = [[(x, y + inches, z, facing)] for x, y, z, facing in game.poses(name)]
    return lambda decision: decision.default if decision.routine else paths


def advance(game, inches, name="Squad", **dice):
    """Plays a squad's Movement phase, and gives the distance that it ends further up the table."""
    before = game.table.centre(game[name].ids)[1]
    game.run(take_movement_phase, name, answers={"move": ahead(game, inches, name)}, **dice)
    return game.table.centre(game[name].ids)[1] - before if game[name].ids else None


def at(*points, z=0):
    return [[(x, y, z, 90)] for x, y in points]


def refused(rule):
    return pytest.raises(IllegalAnswer, match=f"^{rule}: ")


def phases(*names):
    """A procedure that plays these phases of the set-up or the turn."""

    def play(game):
        every = game.ask.setup_phases(None, ()) + game.ask.turn_phases(None, ())
        by_name = {phase.name: phase for phase in every}
        chosen = in_order([by_name[name]._replace(order=index) for index, name in enumerate(names)])
        game.state.agenda.phase, game.state.agenda.queue = "", None
        while not (yield from game.state.agenda.advance(game, chosen)):
            pass

    return play


def offered(game, hook, name="Squad"):
    return [action.kind for action in getattr(game.game.ask, hook)(game[name], ())]
