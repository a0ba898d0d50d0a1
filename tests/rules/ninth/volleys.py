"""One unit's fire at another, scripted or enumerated."""

from houserule.rules.ninth.attack import Attack
from houserule.rules.ninth.shooting import declare_fire
from tests.odds.endings import exact_outcomes
from tests.rules.ninth.skirmish import Skirmish, unit


def duel(firers, targets, rules="ninth", **stated):
    """Our "Firers" and their "Targets", each made of a model or a list of models."""
    return Skirmish(rules, unit("Firers", firers), unit("Targets", targets), **stated)


def at(*names):
    """Answers that fire each weapon at the first of these units that it may, and otherwise hold it."""

    def choose(decision):
        labels = [option.label for option in decision.options]
        return next((labels.index(name) for name in names if name in labels), 0)

    return {"shoot": choose}


FIRE = at("Targets")
REROLL = FIRE | {"command-re-roll": "command-re-roll"}


def declared(skirmish, name="Firers", answers=FIRE):
    return skirmish.run(declare_fire, name, answers=answers)


def offered(skirmish, name="Firers"):
    """The units that any of a unit's weapons may be fired at."""
    skirmish.asked.clear()
    declared(skirmish, name, {})
    return {option.label for decision in skirmish.asked for option in decision.options[1:]}


def odds(skirmish, read, stages=slice(None), **start):
    """The exact chance of each value of `read(progress)`, after those stages of the one attack that is declared."""
    (strike,) = declared(skirmish)
    attack, chances = Attack(strike), {}
    begun = attack.start()._replace(**start)
    for progress, chance in exact_outcomes(skirmish.game, attack.stages()[stages], begun).items():
        chances[read(progress)] = chances.get(read(progress), 0) + chance
    return chances


def slain(progress):
    return sum(progress.slain)


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def wounds(skirmish, name="Targets"):
    return sorted(model.wounds for model in skirmish[name].models)


def topics(skirmish):
    return [decision.topic for decision in skirmish.asked]
