"""What 9th edition tells users' rules is about to happen. The comment on each group names its subject."""

from collections.abc import Callable
from operator import attrgetter

from houserule.engine.decisions import Step
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Clash, Strike

# Unit
MOVES, ADVANCES, FALLS_BACK, ARRIVES = "moves", "advances", "falls-back", "arrives"

# Clash
SHOOTS = "shoots"
CHARGES, CHARGES_AT = "charges", "charges-at"
FIGHTS, STRIKES_AT = "fights", "strikes-at"
"""Of each pair, the first is given once for the unit, and the second for each of its targets."""

# Strike
FIRES = "fires"


def cue_fire(game: Battle, unit: Unit, strikes: list[Strike]) -> Step[list[Strike]]:
    """Gives what is left of a unit's declared fire, once each target and then each kind of weapon has been cued."""
    strikes = yield from _cue_each(game, SHOOTS, strikes, attrgetter("target"), lambda one: Clash(unit, one.target))
    return (yield from _cue_each(game, FIRES, strikes, attrgetter("weapon.name"), lambda one: one))


def cue_blows(game: Battle, unit: Unit, strikes: list[Strike]) -> Step[list[Strike]]:
    return _cue_each(game, STRIKES_AT, strikes, attrgetter("target"), lambda one: Clash(unit, one.target, True))


def _cue_each(
    game: Battle, cue: str, strikes: list[Strike], kind: Callable[[Strike], object], subject: Callable[[Strike], object]
) -> Step[list[Strike]]:
    """Declared attacks stand if either unit then moves, but not those of models that are slain before any die."""
    state, outer = game.state, game.state.declared
    firers = {model for strike in strikes for model in strike.models if model.wounds}
    for each in dict.fromkeys(map(kind, strikes)):
        state.declared = [strike for strike in strikes if kind(strike) == each]
        if state.declared and (yield from game.cue(cue, subject(state.declared[0]))):
            strikes = [strike for strike in strikes if kind(strike) != each]
        if not all(model.wounds for model in firers):
            for strike in strikes:
                strike.keep([model for model in strike.models if model.wounds])
        strikes = [strike for strike in strikes if strike.count and strike.target.models]
    state.declared = outer
    return strikes


def cue_charge(game: Battle, unit: Unit, targets: list[Unit]) -> Step[bool]:
    """Whether a declared charge is off."""
    for cue, target in ((CHARGES, targets[0]), *((CHARGES_AT, target) for target in targets)):
        if target.models and ((yield from game.cue(cue, Clash(unit, target, True))) or unit.where != "field"):
            return True
    return not any(target.where == "field" for target in targets)
