"""Units for positions of 9th edition, and having `standard` play one side of them."""

from houserule.bots import new_bot
from houserule.engine.dice import SeededDice
from houserule.rules.common.phases import in_order
from tests.rules.ninth.phase_play import phases, squad
from tests.rules.ninth.skirmish import blade, gun, trooper, unit

AXE = blade("Axe", S=8, AP=-3, D=2)
CANNON = gun("Cannon", type="heavy", range=48, shots=4, S=9, AP=-3, D=3)
HEAVY_GUN = gun("Heavy gun", type="heavy", range=36, shots=3, S=5, AP=-1)
REST = unit("Rest of the army", trooper(), points=1000)
"""It stays off the table. A marker is worth a share of the whole army."""


class OnlyUs:
    """Answers: `standard` plays our side, and the enemy takes its defaults."""

    def get(self, topic):
        return lambda decision: decision.default if decision.owner else new_bot("standard", 0, 0).decide(decision)


def play(game, *names):
    game.play(SeededDice(0), phases(*names), answers=OnlyUs())
    return game


def declared(game):
    return [game.state.units[each.other].name for each in game.events("did") if each.what == "declares a charge at"]


def targets(game):
    return {(each.weapon, game.state.units[each.target].name) for each in game.events("attacked")}


def brutes():
    return squad("Brutes", 5, AXE, A=3, W=2, Sv=3)


def guards(name="Guards", size=5):
    return squad(name, size, gun(S=3), T=3, WS=5, S=3)


def monster():
    return unit("Monster", trooper("MONSTER", AXE, M=8, T=7, W=12, A=6, Sv=3, base=3.0), role="elites", points=200)


def deploying(game):
    agenda = game.state.agenda
    programme = in_order(game.ask.setup_phases(None, ()))
    agenda.phase, agenda.queue = "deploying", None
    yield from agenda.advance(game, programme)
    while agenda.queue is not None:
        yield from agenda.advance(game, programme)


def deploy(game):
    game.state.tick = 0
    game.play(SeededDice(0), deploying, answers=OnlyUs())
    return game
