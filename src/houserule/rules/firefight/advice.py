"""Prospects for firing, lying down and charging."""

from collections.abc import Sequence
from math import sqrt

from houserule.engine import cues
from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.firefight import rolls
from houserule.rules.firefight.appraisal import Forecast, forecast
from houserule.rules.firefight.attack import Attack, declare, strike_of, to_hit, to_keep_nerve
from houserule.rules.firefight.ground import allowance
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.scenarios import Scenarios
from houserule.rules.firefight.state import Figure, Unit
from houserule.rules.firefight.statuses import MOVED
from houserule.rules.firefight.subjects import CHARGES, FIGHTS, SHOOTS, WEAPON_FIRES, Aim, Journey, NerveTest, Situation

SUPPRESSION_COST = 0.12
"""What being suppressed costs a unit, as a share of its points. It is doubled for one that is near enough to charge."""
HOLDER_WORTH = 1.3
"""How much more it is worth to harm a unit that is at an objective."""
_MELEE = Situation("melee")
_CHARGING = frozenset({MOVED})


def _points(target: Unit, wounds: float) -> float:
    """The mean loss. It falls short of the mean of the wounds as those near what the unit has left."""
    victim = target.commonest
    share = wounds * victim.points / victim.wounds / (target.worth + 1e-9)
    return target.worth * share / sqrt(sqrt(1 + share * share * share * share))


def _importance(game: Battle, target: Unit) -> float:
    ground, reach = game.state.ground, game.rules[Scenarios].holding_range + 3
    if written := ground.written:
        return 1 + min(1.0, (written.importance(target) + written.stakes.bounty(target.worth)) / (target.worth + 1))
    for objective in ground.objectives:
        if ground.table.gap_to(target.ids, *objective) <= reach:
            return HOLDER_WORTH
    return 1.0


def _chance_to_suppress(game: Battle, odds: Odds, target: Unit, expected: Forecast) -> float:
    """What an attack adds to the chance that a unit fails this phase's test."""
    casualties = target.casualties + round(expected.wounds / target.commonest.wounds)
    test = NerveTest(target, 1, casualties)
    if not game.ask.tests_nerve(test, False):
        return 0.0
    fails = expected.hits_at_all * (1 - odds.chance(to_keep_nerve(game, rolls.NERVE, test)))
    return fails / 3 if target.hits else fails


def of_fire(game: Battle, odds: Odds, attack: Attack) -> Prospect:
    target, inches = attack.target, attack.situation.range
    expected = forecast(game, odds, attack, target.commonest)
    deals = _points(target, expected.wounds)
    cost = SUPPRESSION_COST * (target.worth - deals) * (2 if inches < 14 else 1)
    statuses = cost * _chance_to_suppress(game, odds, target, expected)
    prospect = Prospect(deals * _importance(game, target), 0.0, 0.0, 0.0, statuses, 0.0, inches)
    if not game.rules.foresees or not attack.volleys:
        return prospect
    aim = Aim(attack.unit, target, inches, attack.situation.kind, attack.situation.in_cover)
    for weapon in dict.fromkeys(volley.weapon for volley in attack.volleys):
        prospect = game.ask.foreseen(cues.Forecast(odds, WEAPON_FIRES, aim._replace(weapon=weapon)), prospect)
    return game.ask.foreseen(cues.Forecast(odds, SHOOTS, aim, _rolls_of(game, odds, attack)), prospect)


def _rolls_of(game: Battle, odds: Odds, attack: Attack) -> dict[str, tuple[float, float]]:
    """How many rolls to hit and to wound an attack would make, and the chance of each, for rules that react."""
    if not game.rules.reacts:
        return {}
    victim, dice = attack.target.commonest, sum([volley.dice for volley in attack.volleys])
    hits = sum([each.dice * odds.chance(to_hit(game, strike_of(attack, each, victim))) for each in attack.volleys])
    if not hits:
        return {}
    name = rolls.MELEE_HIT.name if attack.situation.kind == "melee" else rolls.HIT.name
    return {name: (dice, hits / dice), rolls.WOUND.name: (hits, forecast(game, odds, attack, victim).wounds / hits)}


def points_taken(game: Battle, odds: Odds, attack: Attack) -> float:
    return _points(attack.target, forecast(game, odds, attack, attack.target.commonest).wounds)


def of_charge(
    game: Battle, odds: Odds, unit: Unit, chargers: Sequence[tuple[Figure, list[int]]], target: Unit, reach: float
) -> Prospect:
    """The round of melee that a charge would bring. `reach` is how near to the enemy a model must be to strike."""
    table, inches = game.state.ground.table, allowance(game, Journey(unit, "charge"))
    ours, theirs = table.gaps(unit.ids, target.ids), table.gaps(target.ids, unit.ids)
    gap = min(ours)
    striking = [
        (f.having(_CHARGING), [0.0 for at in places if ours[at] <= inches + reach - 0.5]) for f, places in chargers
    ]
    answering = [(f, [0.0 for at in places if theirs[at] <= gap + reach + 0.5]) for f, places in target.figures.items()]
    blows = declare(game, unit, target, _MELEE, striking)
    dealt = forecast(game, odds, blows, target.commonest).wounds
    taken = forecast(game, odds, declare(game, target, unit, _MELEE, answering), unit.commonest).wounds
    # A target that others have charged, or will, divides its blows.
    taken /= 1 + len(target.foes) + sum([each.target == target.id for each in game.state.fielded(unit.side)])
    edge = (dealt - taken) / sqrt(0.5 + (dealt - taken) * (dealt - taken) + 0.8 * (dealt + taken))
    deals, risks, importance = _points(target, dealt), _points(unit, taken), _importance(game, target)
    rout = 2 * SUPPRESSION_COST * edge * (importance * (target.worth - deals) if edge > 0 else unit.worth - risks)
    prospect = Prospect(importance * deals, 1.4 * risks, 0.0, 0.0, rout, 0.0, gap)
    if not game.rules.foresees:
        return prospect
    aim = Aim(unit, target, gap, "melee")
    prospect = game.ask.foreseen(cues.Forecast(odds, FIGHTS, aim, _rolls_of(game, odds, blows)), prospect)
    return game.ask.foreseen(cues.Forecast(odds, CHARGES, aim), prospect)


def chance_to_keep_nerve(game: Battle, odds: Odds, unit: Unit, near: Sequence[Unit]) -> float:
    """Through the Firefight phase, if each enemy fires at whoever is nearest to it."""
    ground, friends = game.state.ground, game.state.fielded(unit.side)
    wounds, misses = 0.0, 1.0
    for enemy in near:
        if not enemy.foes and ground.nearest_first(enemy.ids, friends)[0][1] is unit:
            ranges = ground.ranges(enemy, unit)
            firers = [(figure, [ranges[at] for at in places]) for figure, places in enemy.figures.items()]
            attack = declare(game, enemy, unit, ground.situation("firefight", enemy, unit, ranges), firers)
            expected = forecast(game, odds, attack, unit.commonest)
            wounds, misses = wounds + expected.wounds, misses * (1 - expected.hits_at_all)
    return 1 - _chance_to_suppress(game, odds, unit, Forecast(wounds, 1 - misses))
