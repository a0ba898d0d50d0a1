"""Resolving a declared attack, as a chain of stages that exact odds can run, and applying what it comes to."""

from collections.abc import Sequence
from functools import lru_cache

from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.stages import Stage, resolve
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.damage import Damage, Shock, damage_roll, hurt, shock, shock_test
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.shooting import GrenadeScatter
from houserule.rules.forgotten.state import DOWN, OUT, UP, Model
from houserule.rules.forgotten.subjects import (
    CLOSE_QUARTERS,
    FALL,
    GRENADE,
    HAZARD,
    Attack,
    Exchange,
    Nerve,
    Situation,
    Wielding,
)
from houserule.table.station import BASE_RADIUS

NEAR_MISS, GRIEVOUS = "near-miss", "grievous"
_SURE = (FALL, HAZARD)


def declare(game: Battle, attacker: Model, target: Model, weapon: Weapon, way: str, situation: Situation) -> Attack:
    """An attack, with its rate and shots as the rules have them."""
    rate = game.ask.rate(Wielding(attacker, weapon, situation.pace, situation.held), weapon.rate)
    attack = Attack(attacker, target, weapon, way, rate, situation)
    shots = game.ask.shots(attack, rate)
    return attack if shots == rate else attack._replace(shots=shots)


def opening(attack: Attack) -> Exchange:
    """Where an attack's stages start from."""
    return Exchange(attack, DOWN if attack.situation.target_is_down else UP, attack.shots if attack.way in _SURE else 0)


def face_needed(roll: Roll) -> int:
    """What the die must show, after modifiers."""
    modifier = roll.modifier if roll.cap is None else max(-roll.cap, min(roll.cap, roll.modifier))
    return (roll.needs or 0) - modifier


@lru_cache(maxsize=4096)
def _marking(roll: Roll, least: int, most: int, trigger: str) -> Roll:
    """The roll, with a trigger on each face that beats what it needs by from `least` to `most`."""
    for face in range(1, roll.sides + 1):
        if least <= face - face_needed(roll) <= most:
            roll = roll.triggering(face, trigger)
    return roll


def hit_roll(game: Battle, attack: Attack) -> Roll:
    return game.shape(rolls.HIT.needing(game.ask.shoot(attack, attack.attacker.profile.shoot)), attack)


def throw_roll(game: Battle, attack: Attack) -> Roll:
    attacker = attack.attacker
    return game.shape(rolls.THROW.needing(game.ask.cqc(attacker, attacker.profile.cqc)), attack)


def opposed_rolls(game: Battle, attack: Attack) -> tuple[Roll, Roll]:
    """The attacker's and the target's, each of which comes to its margin over CQC."""
    attacker, target = attack.attacker, attack.target
    return (
        game.shape(rolls.STRIKE.plus(-game.ask.cqc(attacker, attacker.profile.cqc)), attack),
        game.shape(rolls.PARRY.plus(-game.ask.cqc(target, target.profile.cqc)), attack),
    )


def riposte(attack: Attack) -> Attack:
    """The blow of a target that has won at close quarters."""
    situation = Situation(attack.situation.range)
    return Attack(attack.target, attack.attacker, attack.target.profile.melee, CLOSE_QUARTERS, 1, situation)


def shoot(game: Battle, exchange: Exchange) -> Exchange:
    attack = exchange.attack
    roll = _marking(hit_roll(game, attack), -game.rules[Shock].near_miss, -1, NEAR_MISS)
    tally = game.tally(roll, attack.shots, attack.attacker.unit)
    return Exchange(attack, exchange.harm, tally.passed, tally.triggers.count(NEAR_MISS))


def throw(game: Battle, exchange: Exchange) -> Exchange:
    attack = exchange.attack
    if game.throw(throw_roll(game, attack), attack.attacker.unit).passed:
        return exchange._replace(hits=1)
    if GrenadeScatter not in game.rules:
        return exchange._replace(strays=None)
    strays = game.rules[GrenadeScatter].inches_per_pip * game.roll(rolls.SCATTER, attack, attack.attacker.unit).total
    return exchange._replace(hits=int(strays <= attack.weapon.blast + BASE_RADIUS), strays=strays)


def grapple(game: Battle, exchange: Exchange) -> Exchange:
    attack = exchange.attack
    if exchange.harm:
        return Exchange(attack, exchange.harm, 1)
    strike, parry = opposed_rolls(game, attack)
    lead = game.throw(strike, attack.attacker.unit).total - game.throw(parry, attack.target.unit).total
    return Exchange(attack, UP, int(lead != 0), is_repulsed=lead < 0)


def wound(game: Battle, exchange: Exchange) -> Exchange:
    """The hits of one attack are rolled together, so a second success finds the model down and puts it out."""
    attack, hits = exchange.attack, exchange.hits
    if not hits:
        return Exchange(attack, exchange.harm, 0, exchange.near_misses)
    blow = riposte(attack) if exchange.is_repulsed else attack
    roll = _marking(damage_roll(game, blow), game.rules[Damage].out_margin, 100, GRIEVOUS)
    tally = game.tally(roll, hits, blow.attacker.unit)
    harm = OUT if GRIEVOUS in tally.triggers else min(OUT, exchange.harm + tally.passed)
    if exchange.is_repulsed:
        return Exchange(attack, exchange.harm, is_repulsed=True, own_harm=harm)
    return Exchange(attack, harm, 0, exchange.near_misses, hits - tally.passed)


def try_nerve(game: Battle, exchange: Exchange) -> Exchange:
    """Only a target that is still up is tested."""
    attack, is_shocked = exchange.attack, False
    if not exchange.harm and game.ask.forces_shock(exchange, False):
        nerve = Nerve(attack.target, attack.situation.out_of_contact, attack)
        is_shocked = not game.throw(shock_test(game, nerve), attack.target.unit).passed
    return Exchange(attack, exchange.harm, 0, 0, 0, is_shocked, exchange.is_repulsed, exchange.own_harm)


AFTER_HITS: tuple[Stage[Exchange], ...] = (wound, try_nerve)
_STAGES = {GRENADE: (throw, *AFTER_HITS), CLOSE_QUARTERS: (grapple, *AFTER_HITS), **dict.fromkeys(_SURE, AFTER_HITS)}
_SHOOTING = (shoot, *AFTER_HITS)


def stages(attack: Attack) -> tuple[Stage[Exchange], ...]:
    return _STAGES.get(attack.way, _SHOOTING)


def apply(game: Battle, exchanges: Sequence[Exchange]) -> Step[None]:
    """One burst or blast does all its harm before anyone is shaken by a loss."""
    lost = []
    for exchange in exchanges:
        attacker, target = exchange.attack.attacker, exchange.attack.target
        if exchange.is_shocked:
            shock(game, target)
        for model, harm, by in ((target, exchange.harm, attacker), (attacker, exchange.own_harm, target)):
            if harm > model.harm:
                hurt(game, model, harm, by, exchange.attack.way == CLOSE_QUARTERS)
                lost += [model] if harm == OUT else []
    yield from game.react()
    for model in lost:
        if model.harm == OUT:
            yield from game.ask.model_goes_out(model)


def make(game: Battle, attack: Attack) -> Step[None]:
    """Resolves an attack on one target, and applies it."""
    yield from apply(game, [(yield from resolve(game, stages(attack), opening(attack)))])
