"""One squad set before another, for the tests of shooting, assault and morale."""

from fractions import Fraction

from houserule.rules.fifth.attack import Attack, Progress
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.salvos import possible_salvos
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.volley import Volley
from tests.odds.endings import exact_outcomes
from tests.rules.fifth.skirmish import Skirmish, rulebook, trooper, unit


def facing(ours, theirs=None, settings=None, off=(), **space):
    """The units "Us" and "Them", from a model or a list of models each. By default they are ten plain troopers."""
    rules = rulebook("fifth", off=off, settings=settings) if settings or off else "fifth"
    return Skirmish(rules, unit("Us", ours), unit("Them", theirs or [trooper()] * 10), **space)


def on_table(ours, theirs, gap=10, terrain=(), step=1.5, **more):
    """Two lines that face each other from x = 30, ours at y = 10, with `gap` inches between the bases."""
    game = facing(ours, theirs, terrain=list(terrain), **more)
    return game.place("Us", 30, 10).place("Them", 30, 11 + gap, step=(step, 0))


def fire(game, **script):
    game.run(shoot, "Us", "Them", **script)
    return game


def charged(game, **script):
    game.run(charge, "Us", "Them", **script)
    return game


def alive(game, name="Them"):
    return len(game[name].models)


def wounds(game, name="Them"):
    return sorted(model.wounds for model in game[name].models)


def needed(game, roll):
    """What each handful of a roll needed, in order."""
    return [event.needs for event in game.rolled(roll)]


def attacks(game, name="Us"):
    return sum(event.count for event in game.events("attacked") if event.unit == game[name].id)


def endings(game, situation):
    return exact_outcomes(game.game, Attack(situation).stages(), Progress())


def volley_endings(game):
    us, them = game["Us"], game["Them"]
    sighting = game.state.space.sighting(us, us.squad, them)
    [situation] = Volley(game.game, us, them, sighting).declare(possible_salvos(game.game, us, them, sighting)[0])
    return endings(game, situation)


def mean_unsaved(chances):
    return sum((chance * sum(count for _, count, _ in end.unsaved) for end, chance in chances.items()), Fraction(0))
