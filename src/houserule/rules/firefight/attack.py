"""An attack: declared, resolved as a chain of stages, and applied."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from houserule.engine.decisions import Step
from houserule.engine.events import Damaged, Destroyed
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule, rule
from houserule.engine.stages import Repeat, Stage, resolve
from houserule.rules.common.events import Attacked
from houserule.rules.firefight import rolls
from houserule.rules.firefight.hooks import Battle, stats_of
from houserule.rules.firefight.profiles import Profile, Weapon
from houserule.rules.firefight.state import Figure, Model, Unit
from houserule.rules.firefight.subjects import Battery, NerveTest, Situation, Strike, Victim, Wielded
from houserule.rules.firefight.wounding import to_wound

HAIR = 1e-6
"""A model at exactly a range is within it."""
OVERKILL = "overkill"
"""For odds: hits and wounds that find no model left."""

Attackers = Iterable[tuple[Figure, Sequence[float]]]
"""Models that are alike, with the range from each to the nearest target model that it sees."""
Counted = dict[tuple[Weapon, float], int]
"""How many of a unit's models have so far declared each weapon at each rate."""


class Volley(NamedTuple):
    attacker: Figure
    weapon: Weapon
    dice: int


class Attack(NamedTuple):
    unit: Unit
    target: Unit
    situation: Situation
    volleys: tuple[Volley, ...]


class Harm(NamedTuple):
    """An attack's progress. `pending` hits have yet to roll to wound."""

    pending: int = 0
    hits: int = 0
    wounds: int = 0
    slain: int = 0
    is_suppressed: bool = False


def declare(
    game: Battle, unit: Unit, target: Unit, situation: Situation, attackers: Attackers, counted: Counted | None = None
) -> Attack:
    """Freezes who throws how many dice. In melee, every model that is given strikes.

    A unit that divides its blows passes one `counted` for all its targets, so that a half rate is rounded up once.
    """
    ask, is_melee = game.ask, situation.kind == "melee"
    volleys: list[Volley] = []
    counted = {} if counted is None else counted
    for figure, ranges in attackers:
        for weapon in ask.weapons(figure, figure.profile.melee_weapons if is_melee else figure.profile.guns):
            wielded = Wielded(figure, weapon, target, situation)
            reach = 0.0 if is_melee else ask.gun_range(wielded, weapon.range) + HAIR
            if models := len(ranges) if is_melee else len([each for each in ranges if each <= reach]):
                rate = ask.rate_of_attack(wielded, weapon.rates.stationary)
                rate = ask.blows(wielded, rate) if is_melee else ask.shots(wielded, rate)
                earlier = counted.get((weapon, rate), 0)
                counted[weapon, rate] = earlier + models
                if dice := ask.attack_count(Battery(figure, weapon, rate, models, earlier), models * ceil(rate)):
                    volleys.append(Volley(figure, weapon, dice))
    return Attack(unit, target, situation, tuple(volleys))


def strike_of(attack: Attack, volley: Volley, victim: Profile) -> Strike:
    target = Figure(attack.target, victim, frozenset(attack.target.statuses))
    return Strike(volley.attacker, volley.weapon, target, attack.situation)


def to_hit(game: Battle, strike: Strike) -> Roll:
    stats, kind = stats_of(game, strike.attacker), strike.situation.kind
    roll = rolls.MELEE_HIT.needing(stats.melee) if kind == "melee" else rolls.HIT.but(needs=stats.shoot, rule=kind)
    return game.shape(roll, strike)


def to_keep_nerve(game: Battle, roll: Roll, test: NerveTest) -> Roll:
    """A unit tests on the best Nerve that it has."""
    return game.shape(roll.needing(min([stats_of(game, figure).nerve for figure in test.unit.figures])), test)


def _hit(attack: Attack, volley: Volley, victim: Profile, game: Battle, harm: Harm) -> Harm:
    unit = attack.unit.id
    game.emit(Attacked(attack.situation.kind, unit, attack.target.id, volley.weapon.name, volley.dice, False))
    hits = game.tally(to_hit(game, strike_of(attack, volley, victim)), volley.dice, unit).passed
    return Harm(hits, harm.hits + hits, harm.wounds, harm.slain)


def _wound(attack: Attack, volley: Volley, victims: Sequence[Victim], game: Battle, harm: Harm) -> Harm:
    """Rolls at once all the hits that are sure to fall on models as hard to wound as the next."""
    left = victims[harm.slain :]
    if not left:
        game.dice.count(OVERKILL, harm.pending)
        return harm._replace(pending=0)
    kind = left[0].profile
    roll = to_wound(game, strike_of(attack, volley, kind))
    dice, room = harm.pending, sum([victim.wounds for victim in victims[: harm.slain]]) - harm.wounds
    for profile, wounds in left:
        if room >= dice:
            break
        if profile is not kind and to_wound(game, strike_of(attack, volley, profile)) != roll:
            dice = room
            break
        room += wounds
    dealt = harm.wounds + game.tally(roll, dice, attack.unit.id).passed
    slain = total = 0
    for _, wounds in victims:
        total += wounds
        if total > dealt:
            break
        slain += 1
    if dealt > total:
        game.dice.count(OVERKILL, dealt - total)
    return Harm(harm.pending - dice, harm.hits, min(dealt, total), slain)


def _is_pending(harm: Harm) -> int:
    return harm.pending


def wounding_stages(attack: Attack, victims: Sequence[Victim]) -> list[Stage[Harm]]:
    """`victims` are the target's models, in the order in which they fall."""
    stages: list[Stage[Harm]] = []
    for volley in attack.volleys:
        stages.append(partial(_hit, attack, volley, victims[0].profile))
        stages.append(Repeat(partial(_wound, attack, volley, victims), _is_pending))
    return stages


def keep_nerve(unit: Unit, survivors: int, game: Battle, harm: Harm) -> Harm:
    """The test for a phase's hits and casualties."""
    test = NerveTest(unit, harm.hits, harm.slain)
    if not survivors or not game.ask.tests_nerve(test, False):
        return harm
    return harm._replace(is_suppressed=not game.throw(to_keep_nerve(game, rolls.NERVE, test), unit.id).passed)


def stages(game: Battle, attack: Attack) -> list[Stage[Harm]]:
    """The whole chain from `Harm()`, for an attack that is the only one on its target in a phase."""
    victims = _victims(casualty_order(game, attack))

    def nerve(game: Battle, harm: Harm) -> Harm:
        return keep_nerve(attack.target, len(victims) - harm.slain, game, harm)

    return [*wounding_stages(attack, victims), nerve]


@rule("casualties", essential=True)
class Casualties(Rule):
    """Wounds go to a hurt model first, then to the unit's most numerous kind, furthest from the attacker first."""


def casualty_order(game: Battle, attack: Attack) -> list[Model]:
    target, ground = attack.target, game.state.table
    models = ground.furthest_first(target, attack.unit) if ground else target.models
    return sorted(models, key=lambda model: (model.wounds == model.profile.wounds, target.ranks[model.profile]))


def _victims(models: Sequence[Model]) -> list[Victim]:
    return [Victim(model.profile, model.wounds) for model in models]


def _pooled(game: Battle, attack: Attack) -> Attack:
    """Volleys of one weapon that need the same numbers are thrown as one handful."""
    if len({volley.weapon for volley in attack.volleys}) == len(attack.volleys):
        return attack
    pools: dict[object, Volley] = {}
    with game.supposing:
        for volley in attack.volleys:
            strikes = [strike_of(attack, volley, kind) for kind in attack.target.ranks]
            key = volley.weapon, *[(to_hit(game, strike), to_wound(game, strike)) for strike in strikes]
            pools[key] = volley._replace(dice=volley.dice + pools[key].dice) if key in pools else volley
    return attack._replace(volleys=tuple(pools.values()))


def carry_out(game: Battle, attack: Attack) -> Step[int]:
    """Resolves an attack and takes off its casualties. Gives the wounds lost. The Nerve test waits for the phase."""
    target = attack.target
    if not target.models or not attack.volleys:
        return 0
    models = casualty_order(game, attack)
    harm = yield from resolve(game, wounding_stages(_pooled(game, attack), _victims(models)), Harm())
    return take_off(game, attack.situation.kind, attack, models, harm)


def wound_with(game: Battle, rule_id: str, attack: Attack) -> Step[None]:
    """Resolves an attack of one volley, whose dice have all hit already."""
    [volley], models = attack.volleys, casualty_order(game, attack)
    wound = Repeat(partial(_wound, attack, volley, _victims(models)), _is_pending)
    take_off(game, rule_id, attack, models, (yield from wound(game, Harm(volley.dice, volley.dice))))


def take_off(game: Battle, rule_id: str, attack: Attack, models: list[Model], harm: Harm) -> int:
    """`models` are the target's, in the order in which they fall. A unit that attacks itself blames nobody."""
    target, state = attack.target, game.state
    target.hits += harm.hits
    target.casualties += harm.slain
    if not harm.wounds:
        return 0
    left, before, slain = harm.wounds, target.worth, models[: harm.slain]
    for model in models[: harm.slain + 1]:
        model.wounds, left = max(0, model.wounds - left), left - model.wounds
    for model in slain:
        state.lost[target.side] += model.profile.points
        if state.table:
            state.table.remove(model)
    target.restored()
    game.note(Casualties.id)
    fallen = tuple([model.id for model in slain])
    by = -1 if attack.unit is target else attack.unit.id
    game.emit(Damaged(rule_id, target.id, by, harm.wounds, fallen, before - target.worth))
    if not target.models:
        state.put(target, "gone")
        state.disengage(target)
        target.target, target.firers = -1, []
        game.emit(Destroyed(Casualties.id, target.id))
    return harm.wounds
