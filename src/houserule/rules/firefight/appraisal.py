"""What attacks are worth, from the rules in force."""

from array import array
from collections import Counter
from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.cues import Assumption
from houserule.engine.game import Game
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.rules.common import reach
from houserule.rules.common.appraisals import once_for_each_pair
from houserule.rules.firefight.attack import Attack, Harm, declare, strike_of, to_hit, wounding_stages
from houserule.rules.firefight.ground import allowance
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.profiles import Profile
from houserule.rules.firefight.state import Figure, Unit
from houserule.rules.firefight.statuses import MOVED, SUPPRESSED
from houserule.rules.firefight.subjects import Aim, Journey, Situation, Victim, Wielded
from houserule.rules.firefight.wounding import to_wound

REPLY = 0.5
"""How much a unit counts on firing again in the enemy's Firefight phase."""
_MOVED = frozenset({MOVED})


class Forecast(NamedTuple):
    """Of an attack. `wounds` is a mean that takes no account of how few the target has left."""

    wounds: float
    hits_at_all: float


def forecast(game: Battle, odds: Odds, attack: Attack, victim: Profile) -> Forecast:
    """Runs the attack's own stages for one die, and keeps the result by the rolls that it came to."""
    wounds, misses, known = 0.0, 1.0, game.rules.cache
    for volley in attack.volleys:
        strike = strike_of(attack, volley, victim)
        key = to_hit(game, strike), to_wound(game, strike)
        if (each := known.get(key)) is None:
            single = attack._replace(volleys=(volley._replace(dice=1),))
            ends = odds.outcomes(game, wounding_stages(single, [Victim(victim, 1000)]), Harm()).items()
            each = known[key] = sum([end.wounds * p for end, p in ends]), sum([p for end, p in ends if not end.hits])
        wounds += volley.dice * each[0]
        misses *= each[1] ** volley.dice
    return Forecast(wounds, 1 - misses)


class Appraisal(NamedTuple):
    """One army's curves against another. Each kind of model has two kits, the second for when it is suppressed.

    Each kind of target has two rows, the second for when it is lying down.
    """

    curves: "array[float]"
    kits: dict[Profile, int]
    rows: int
    chargers: frozenset[Profile]
    """The kinds of model that may charge when nothing has happened to them."""


def _kinds(army: Army[Any]) -> dict[Profile, int]:
    kinds = dict.fromkeys(model for unit in army.units for model in unit.models)
    return {kind: 2 * place for place, kind in enumerate(kinds)}


def _appraise(
    rules: Rulebook, odds: Odds, own: Army[Any], other: Army[Any], assumed: Assumption | None = None
) -> Appraisal:
    """Of a whole army or, with an assumption, of its one unit."""
    game: Battle = Game(rules, Setup((own, other), stated=True))
    game.assumed = assumed
    attackers = [game.state.units[assumed.unit]] if assumed else game.state.fielded(0)
    ours, theirs = (
        {model.profile: unit for unit in units for model in unit.models} for units in (attackers, game.state.fielded(1))
    )
    kits, targets, curves = _kinds(own), _kinds(other), array("d")
    for kind in kits:
        if kind not in ours:
            curves.extend([0.0] * (4 * len(targets) * reach.CURVE))
            continue
        for statuses in (frozenset(), frozenset({SUPPRESSED})):
            for victim in targets:
                for is_down in (False, True):
                    curves.extend(
                        _curve(game, odds, Figure(ours[kind], kind, statuses), theirs[victim], victim, is_down)
                    )
    game.state.agenda.phase = "melee"
    able = [kind for kind, unit in ours.items() if kind.melee_weapons and game.ask.may_charge(Figure(unit, kind), True)]
    return Appraisal(curves, kits, 2 * len(targets), frozenset(able if rules.entries["melee"].in_force else ()))


def _curve(game: Battle, odds: Odds, still: Figure, target: Unit, victim: Profile, is_down: bool) -> list[float]:
    def worth(figure: Figure, situation: Situation) -> float:
        game.state.agenda.phase = situation.kind
        aim = Aim(figure.unit, target, situation.range, situation.kind)
        if situation.kind != "melee" and not (game.ask.may_fire(figure, True) and game.ask.may_fire_at(aim, True)):
            return 0.0
        # Two models and half of the result, for the sake of half rates.
        attack = declare(game, figure.unit, target, situation, [(figure, [situation.range] * 2)])
        return forecast(game, odds, attack, victim).wounds * victim.points / victim.wounds / 2

    curve, moved, close = [0.0] * reach.CURVE, still.having(_MOVED), game.ask.firefight_range(None, -1.0)
    guns = [Wielded(figure, gun) for figure in (still, moved) for gun in game.ask.weapons(figure, figure.profile.guns)]
    longest = max([game.ask.gun_range(each, each.weapon.range) for each in guns], default=0.0)
    for band in range(reach.BANDS):
        if (inches := reach.BAND * band + min(reach.BAND, longest) / 2) > longest or not longest:
            break
        for look in (reach.CLEAR, reach.IN_COVER):
            situation = Situation("firefight" if inches <= close else "shooting", inches, bool(look), is_down)
            standing = worth(still, situation)
            reply = REPLY * standing * (inches <= close)
            curve[look * reach.BANDS + band] = standing + reply
            curve[(3 * reach.MOVED + look) * reach.BANDS + band] = worth(moved, situation) + reply
    melee = Situation("melee", lying_down=is_down)
    curve[reach.CHARGING], curve[reach.STANDING] = worth(moved, melee), worth(still, melee)
    return curve


_appraisal = once_for_each_pair(_appraise)


def _appraisal_of(game: Battle, odds: Odds, unit: Unit) -> Appraisal:
    """A patch may single a unit out, or go by its circumstances, so with one in force each unit has its own."""
    if not game.rules.patch_rules:
        return _appraisal(game, odds, unit.side)
    own, other = game.setup.armies[unit.side], game.setup.armies[1 - unit.side]
    assumed = Assumption(unit.id - unit.side * len(other.units), unit.sketched_in)
    key = Appraisal, own, other, assumed
    found: Appraisal | None = game.rules.cache.get(key)
    if found is None:
        found = game.rules.cache[key] = _appraise(game.rules, odds, own, other, assumed)
    return found


def threat(game: Battle, odds: Odds, unit: Unit) -> reach.Threat:
    """A unit as it now stands, but for its `row` and its power to charge at once, which whoever weighs it must set."""
    if game.rules.has_circumstances and (now := game.ask.circumstances(unit.id, frozenset())) != unit.sketched_in:
        unit.sketch, unit.sketched_in = None, now
    if (sketch := unit.sketch) is None:
        curves, kits, rows, _ = _appraisal_of(game, odds, unit)
        counts = Counter([model.profile for model in unit.models])
        sketch = unit.sketch = reach.Threat(
            curves, rows, [(kits[k] + unit.is_suppressed, n) for k, n in counts.items()]
        )
        sketch.worth, sketch.depth, sketch.row = unit.worth, 0.25 * len(unit.models), kits[unit.commonest]
        _pace(game, odds, unit, sketch)
    elif game.state.ground.are_speeds_patched:
        # A patch may change a speed with the phase, or with a model's statuses, and the sketch outlasts both.
        figures, phase = unit.paced_in
        if figures is not unit.figures or phase != game.state.agenda.phase:
            _pace(game, odds, unit, sketch)
    return sketch


def _pace(game: Battle, odds: Odds, unit: Unit, sketch: reach.Threat) -> None:
    unit.paced_in = unit.figures, game.state.agenda.phase
    sketch.speed = max(1.0, allowance(game, Journey(unit, "move")))
    fights = not _appraisal_of(game, odds, unit).chargers.isdisjoint(unit.ranks)
    sketch.sure_charge = max(0.0, allowance(game, Journey(unit, "charge")) - 1.0) * fights
