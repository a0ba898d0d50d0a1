"""One volley or one round of melee, set up for `odds`."""

from collections.abc import Sequence
from functools import partial

from houserule.engine.adding import sum
from houserule.engine.army import Army
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.specs import Part, Side, circumstance
from houserule.engine.stages import Repeat
from houserule.engine.trials import Loss, Stages, Then, Toll, Trial
from houserule.rules.common.sizes import Size
from houserule.rules.common.stating import (
    MOST_ATTACKS,
    MOST_MODELS,
    army_of,
    either_says,
    inches,
    number,
    patch_outcomes,
    patch_qualities,
    statuses_of,
    turn_of,
)
from houserule.rules.firefight import rolls
from houserule.rules.firefight.attack import HAIR, OVERKILL, Attack, Harm, carry_out, declare
from houserule.rules.firefight.charges import ChargeEligibility
from houserule.rules.firefight.fire import cue_weapons, open_fire
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.lists.schema import MOST_LEVELS, read_needed, read_rates
from houserule.rules.firefight.melee import beaten_side, give_way
from houserule.rules.firefight.profiles import BARE_HANDS, VEHICLE, Profile, Rates, Stats, UnitProfile, Weapon
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.statuses import ALL, MOVED, PRE_ASSAULT, SUPPRESSED, UNTIL_LIFTED
from houserule.rules.firefight.subjects import FIGHTS, SHOOTS, Aim, Kind, Situation

USUAL_RANGE = 12.0
_LEVEL = number(0, MOST_LEVELS)
_HEEDING_HITS = ("tests_nerve", "nerve_roll", "try_nerves")


def set_up(rules: Rulebook, attacker: Side, target: Side) -> Trial:
    sides = attacker, target
    is_melee = either_says(sides, "melee") or any(
        {"attacks", "melee", "ws"} & part.stats.keys() for part in attacker.parts
    )
    stated = None if is_melee else circumstance(sides, "range", inches)
    away = 0.0 if is_melee else USUAL_RANGE if stated is None else stated
    first, second = (_army(rules, side, side is attacker, is_melee, away) for side in sides)
    game: Battle = Game(rules, Setup((first, second), stated=True))
    state = game.state
    ours, theirs = state.units
    assumed: list[str] = []
    state.turn, state.tick, state.first = turn_of(sides, assumed, rules), 1, 0
    kind: Kind = (
        "melee" if is_melee else "firefight" if away <= game.ask.firefight_range(None, -1.0) + HAIR else "shooting"
    )
    state.agenda.phase = kind
    if is_melee:
        ours.foes, theirs.foes = [theirs.id], [ours.id]
    elif attacker.has("pre-assault"):
        if kind != "firefight":
            raise attacker.refuse("pre-assault shooting is only for a target within firefight range.")
        ours.mark(PRE_ASSAULT, state.tick, ours.models)
        ours.mark(MOVED, state.tick, ours.models)
    assumed += _state_circumstances(rules, attacker, target, ours, theirs, is_melee)
    if stated is None and not is_melee:
        assumed.append(f'The range is {away:g}" for every model.')
    situation = Situation(kind, away, not is_melee and bool(target.qualities(["cover", "in-cover"])), theirs.is_down)
    if not _declared(game, ours, theirs, situation).volleys:
        assumed.append("No model of the attacker can make this attack.")
    outcomes = {"suppressed": lambda game: theirs.models and theirs.is_suppressed}
    if is_melee:
        outcomes |= {"falls-back": partial(_is_beaten, theirs), "attacker-falls-back": partial(_is_beaten, ours)}
    return Trial(
        game,
        partial(_fight if is_melee else _shoot, situation),
        lambda game: Toll(_slain(theirs), _wounds_lost(theirs)),
        outcomes={**outcomes, **patch_outcomes(rules, theirs), "destroyed": lambda game: not theirs.models},
        counts={"attackers slain": lambda game: _slain(ours)},
        losses=[
            Loss("missed", (rolls.HIT.name, rolls.MELEE_HIT.name), unit=ours.id),
            Loss("failed to wound", (rolls.WOUND.name,), unit=ours.id),
            Loss("overkill", (OVERKILL,), "passes"),
        ],
        assumed=assumed,
        restage=list if _heeds_hits(rules) else _forgetting_hits,
        is_at_target=lambda stages: any(stage.args[0].unit is ours for stage in stages if isinstance(stage, partial)),
    )


def _army(rules: Rulebook, side: Side, is_attacker: bool, is_melee: bool, away: float) -> Army[UnitProfile]:
    if side.army:
        return army_of(side, side.army.game, [side.unit])
    models = [model for part in side.parts for model in _models(rules, side, part, is_attacker, is_melee, away)]
    if len(models) > MOST_MODELS:
        raise side.refuse(f"a unit has at most {MOST_MODELS} models.")
    name = side.role.capitalize()
    return army_of(side, rules.rule_sets[0].name, [UnitProfile(name, len(models), tuple(models))])


def _models(rules: Rulebook, side: Side, part: Part, is_attacker: bool, is_melee: bool, away: float) -> list[Profile]:
    """In melee both sides strike and are struck, so each has every stat."""
    qualities = part.qualities([VEHICLE, *patch_qualities(rules)])
    stats, wounds, weapons = Stats(6, 4, 4, 4), 1, (BARE_HANDS,)
    usual = 1 if is_attacker or VEHICLE in qualities else 10
    if is_melee and VEHICLE not in qualities:
        usual = min(MOST_MODELS, part.given("attacks", number(0, MOST_ATTACKS)) or usual)
    count = part.stat("models", number(1, MOST_MODELS), str(usual))
    if is_attacker or is_melee:
        skill = part.stat("Melee|WS" if is_melee else "Shoot|BS", read_needed, "4+", shared=True)
        stats = stats._replace(shoot=skill, melee=skill)
        total = part.given("attacks" if is_melee else "shots", number(0, MOST_ATTACKS))
        if total is not None and (total % count or "rate" in part.stats):
            raise side.refuse("give either a total that the models can share evenly, or each model's rate=.")
        rates = (
            part.stat("rate", read_rates, "1/1/.5" if is_melee else "1/1/1")
            if total is None
            else Rates(*[total // count] * 3)
        )
        reach = 0.0 if is_melee else part.given("reach", inches) or max(24.0, away)
        levels = part.given("AP", _LEVEL) or 0, part.given("Massive", _LEVEL) or 0
        weapons = (Weapon("Weapon", rates, reach, *levels, qualities - {VEHICLE}),)
    if not is_attacker or is_melee:
        stats = stats._replace(
            toughness=part.stat("Toughness|T", _LEVEL, "0"),
            armor=part.stat("Armor|Armour", _LEVEL, "0"),
            nerve=part.stat("Nerve", read_needed, "4+", shared=True),
        )
        wounds = part.stat("Wounds|W", number(1, 20), "1")
    guns, blades = ((), weapons) if is_melee or not is_attacker else (weapons, (BARE_HANDS,))
    return [
        Profile(side.role.capitalize(), stats, wounds, 1.0, guns, blades, Size(1.5, diameter=1.0), qualities)
    ] * count


def _state_circumstances(
    rules: Rulebook, attacker: Side, target: Side, ours: Unit, theirs: Unit, is_melee: bool
) -> list[str]:
    """Gives what was taken for granted."""
    for side, unit in ((attacker, ours), (target, theirs)):
        if side.qualities([SUPPRESSED, "buttoned"]):
            unit.mark(SUPPRESSED, UNTIL_LIFTED)
    has_moved, has_stood = bool(attacker.qualities([MOVED, "moving", "charging"])), attacker.has("stationary")
    for side, unit in ((attacker, ours), (target, theirs)):
        for status in statuses_of(rules, side):
            unit.mark(status, UNTIL_LIFTED, unit.models if status in ALL else None)
    if has_moved and has_stood:
        raise attacker.refuse("it cannot have both moved and been stationary.")
    if is_melee and not has_stood and ours.is_suppressed and ChargeEligibility in rules:
        if has_moved:
            raise attacker.refuse("a suppressed unit cannot charge.")
        return ["One round, with every model in reach. The attacker is suppressed, and so has not charged."]
    if has_moved or (is_melee and not has_stood):
        ours.mark(MOVED, 1, ours.models)
    if is_melee:
        return [
            "One round, with every model in reach." + ("" if has_moved or has_stood else " The attacker has charged.")
        ]
    stood = [] if has_moved or has_stood or PRE_ASSAULT in ours.models[0].statuses else ["The attacker has not moved."]
    return [*stood, "Nothing else fires at the target in this phase."]


def _aim(unit: Unit, target: Unit, situation: Situation) -> Aim:
    return Aim(unit, target, situation.range, situation.kind, situation.in_cover)


def _shoot(situation: Situation, game: Battle) -> Step[list[Then]]:
    ours, theirs = game.state.units
    pieces = []
    if not (yield from game.cue(SHOOTS, _aim(ours, theirs, situation))):
        attack = yield from cue_weapons(game, _declared(game, ours, theirs, situation))
        pieces.append(Then(open_fire, (attack,)))
    return [*pieces, Then(_end_phase, (situation.kind,), aftermath=True)]


def _fight(situation: Situation, game: Battle) -> Step[list[Then]]:
    ours, theirs = game.state.units
    striking = []
    for unit, foe in ((ours, theirs), (theirs, ours)):
        if not (yield from game.cue(FIGHTS, _aim(unit, foe, situation))):
            striking.append((unit, foe, situation._replace(lying_down=foe.is_down)))
    blows = [Then(carry_out, (_declared(game, *each),)) for each in striking]
    return [*blows, Then(_end_phase, (situation.kind,), aftermath=True)]


def _declared(game: Battle, unit: Unit, target: Unit, situation: Situation) -> Attack:
    is_melee = situation.kind == "melee"
    may_strike = is_melee or game.ask.may_fire_at(_aim(unit, target, situation), True)
    able = [
        (figure, [situation.range] * len(places))
        for figure, places in unit.figures.items()
        if may_strike and (is_melee or game.ask.may_fire(figure, True))
    ]
    return declare(game, unit, target, situation, able)


def _end_phase(game: Battle, kind: Kind) -> Step[None]:
    for unit in game.state.units:
        if kind == "melee" and _is_beaten(unit, game):
            give_way(game, unit)
    yield from game.ask.try_nerves(None)


def _slain(unit: Unit) -> int:
    return len(unit.roster) - len(unit.models)


def _wounds_lost(unit: Unit) -> int:
    return sum([model.profile.wounds - model.wounds for model in unit.roster])


def _is_beaten(unit: Unit, game: Battle) -> bool:
    units: Sequence[Unit] = game.state.units
    return all(each.models for each in units) and beaten_side([_wounds_lost(each) for each in units]) == unit.side


def _heeds_hits(rules: Rulebook) -> bool:
    patched = [rules.entries[rule_id].rule for rule_id in rules.patch_rules]
    return any(hasattr(rule, hook) for rule in patched for hook in _HEEDING_HITS)


def _forgetting_hits(stages: Stages) -> Stages:
    """The game's own rules ask only whether a unit was hit at all, so paths that differ in how often can merge."""
    return [each for stage in stages for each in ((stage, _hit_at_all) if isinstance(stage, Repeat) else (stage,))]


def _hit_at_all(game: Battle, harm: Harm) -> Harm:
    return harm._replace(hits=min(harm.hits, 1))
