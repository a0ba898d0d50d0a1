"""The attacks of some models, or a fall, set up for `odds`."""

from functools import partial
from itertools import product

from houserule.engine.army import Army
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.specs import Part, Side, circumstance
from houserule.engine.trials import Loss, Then, Toll, Trial
from houserule.rules.common.stating import army_of, inches, number, patch_qualities, statuses_of, turn_of
from houserule.rules.forgotten import attack, rolls
from houserule.rules.forgotten.heights import fall_attack
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.lists.reading import read_d10
from houserule.rules.forgotten.profiles import MODEL_QUALITIES, WEAPON_QUALITIES, ListedTeam, Profile, Weapon
from houserule.rules.forgotten.state import (
    CAUTIOUS,
    DOWN,
    NORMAL,
    OUT,
    SHOCKED,
    SPRINT,
    STATIONARY,
    UNTIL_LIFTED,
    Model,
    Pace,
)
from houserule.rules.forgotten.stats import reach_of
from houserule.rules.forgotten.subjects import (
    AIM_TO_HARM,
    AIM_TO_HIT,
    BLIND_FIRE,
    CLOSE_QUARTERS,
    FALL,
    FIGHTS,
    FIRE,
    GRENADE,
    SHOOTS,
    WEAPON_FIRES,
    Intent,
    Situation,
    Stance,
    Wielding,
)

MOST_MODELS, MOST_SHOTS = 12, 60
_RATING = number(1, 20)
_WAYS = {way: way for way in (AIM_TO_HIT, AIM_TO_HARM, BLIND_FIRE, GRENADE, CLOSE_QUARTERS)} | {"melee": CLOSE_QUARTERS}
_PACES: dict[str, Pace] = {pace: pace for pace in (STATIONARY, CAUTIOUS, NORMAL, SPRINT)}
_PACES["moved"] = NORMAL
_USUAL_RANGES = {GRENADE: 6.0, CLOSE_QUARTERS: 0.0, FALL: 0.0}
_USUAL_RANGE = 12.0


def set_up(rules: Rulebook, attacker: Side, target: Side) -> Trial:
    sides = attacker, target
    height = circumstance(sides, FALL, inches)
    ways = {_WAYS[word] for word in attacker.qualities(_WAYS)} | ({FALL} if height is not None else set())
    paces = {_PACES[word] for word in attacker.qualities(_PACES)}
    for chosen in (ways, paces):
        if len(chosen) > 1:
            raise attacker.refuse(f"choose one of {' and '.join(sorted(chosen))}.")
    way, stated = min(ways, default=FIRE), circumstance(sides, "range", inches)
    situation = Situation(
        _USUAL_RANGES.get(way, _USUAL_RANGE) if stated is None else stated,
        in_cover=bool(target.qualities(["cover", "in-cover"])),
        from_behind=attacker.has("from-behind"),
        unseen=attacker.has("unseen"),
        pace=min(paces, default=STATIONARY),
        held=attacker.has("held"),
        out_of_contact=target.has("out-of-contact"),
    )
    first, second = (_army(rules, side, side is attacker, way, situation.range) for side in sides)
    game: Battle = Game(rules, Setup((first, second), stated=True))
    state = game.state
    assumed: list[str] = []
    state.turn, state.agenda.phase = turn_of(sides, assumed, rules), "activation"
    ours, theirs = (list(side) for side in state.sides)
    is_down = target.has("down")
    for model in ours:
        model.pace = situation.pace
    for model in theirs if is_down else ():
        model.harm = DOWN
    for side, models in ((attacker, ours), (target, theirs)):
        for status, model in product(statuses_of(rules, side), models):
            model.statuses.grant(status, UNTIL_LIFTED)
    if height is None:
        pieces = [Then(_act, (model, way, situation)) for model in ours]
        assumed += _assumptions(game, ours, theirs, way, situation, stated is None, not paces)
    else:
        pieces = [Then(_fall, (model, height)) for model in theirs]
    return Trial(
        game,
        lambda game: pieces,
        lambda game: Toll(_so_hurt(theirs, OUT, game)),
        outcomes={
            "down": partial(_so_hurt, theirs, DOWN),
            "shocked": lambda game: any(SHOCKED in model.statuses for model in theirs),
            "destroyed": lambda game: _so_hurt(theirs, OUT, game) == len(theirs),
        },
        counts={
            "left down": partial(_so_hurt, theirs, DOWN),
            "attackers down": partial(_so_hurt, ours, DOWN),
            "attackers slain": partial(_so_hurt, ours, OUT),
        },
        losses=[
            Loss("thrown wide", (rolls.THROW.name,)) if way == GRENADE else Loss("missed", (rolls.HIT.name,)),
            Loss("did no damage", (rolls.DAMAGE.name,), unit=theirs[0].unit if way == FALL else ours[0].unit),
        ][way in (CLOSE_QUARTERS, FALL) :],
        assumed=["A model that is put out counts as slain.", *assumed],
    )


def _army(rules: Rulebook, side: Side, is_attacker: bool, way: str, away: float) -> Army[ListedTeam]:
    if side.army:
        return army_of(side, side.army.game, [side.unit])
    models = [model for part in side.parts for model in _models(rules, side, part, is_attacker, way, away)]
    if len(models) > MOST_MODELS:
        raise side.refuse(f"a side has at most {MOST_MODELS} models.")
    name = side.role.capitalize()
    return army_of(side, rules.rule_sets[0].name, [ListedTeam(name, "regular", tuple(models))])


def _models(rules: Rulebook, side: Side, part: Part, is_attacker: bool, way: str, away: float) -> list[Profile]:
    """At close quarters either side may be the one that is hurt, so each has every stat."""
    count = part.given("models", number(1, MOST_MODELS)) or 1
    qualities = part.qualities([*MODEL_QUALITIES, *WEAPON_QUALITIES, *patch_qualities(rules)])
    model = Profile(side.role.capitalize(), 1, 6, 6, 6, 5, 5, 5, qualities=qualities - {*WEAPON_QUALITIES})
    if way == CLOSE_QUARTERS or not is_attacker:
        defence = part.stat("Defence|Defense", _RATING, "5")
        model = model._replace(defence=defence, will=part.stat("Will", read_d10, "5+", shared=True))
    if way == CLOSE_QUARTERS or (is_attacker and way != FALL):
        weapon = Weapon("Weapon", "melee", part.stat("Attack", _RATING, "5"), qualities=qualities)
        if way in (CLOSE_QUARTERS, GRENADE):
            model = model._replace(cqc=part.stat("CQC", read_d10, "6+", shared=True))
        else:
            model = model._replace(shoot=part.stat("Shoot", read_d10, "6+", shared=True))
            reach = part.stat("reach", inches, f"{max(24, away):g}")
            weapon = weapon._replace(kind="gun", range=reach, rate=_rate(side, part, count))
        if way == GRENADE:
            model = model._replace(physique=part.stat("Physique", number(1, 9), "5"))
            weapon = weapon._replace(kind="grenade", blast=part.stat("blast", inches, "2"))
        model = model._replace(weapons=(weapon,))
    return [model] * count


def _rate(side: Side, part: Part, models: int) -> int:
    total = part.given("shots", number(1, MOST_SHOTS))
    if total is not None and (total % models or "rate" in part.stats):
        raise side.refuse("give either a total of shots that the models can share evenly, or each model's rate=.")
    return part.stat("rate", number(1, 10), "1") if total is None else total // models


def _weapon(game: Battle, model: Model, way: str, situation: Situation) -> Weapon | None:
    """The heaviest of those that reach, and that can be used in this way."""
    ask, stance = game.ask, Stance(model, situation.pace, situation.held)
    if model.harm or not ask.may_attack(stance, True) or not (way == CLOSE_QUARTERS or ask.may_fire(stance, True)):
        return None
    wieldings = [Wielding(model, weapon, situation.pace, situation.held) for weapon in model.weapons]
    usable = [
        each.weapon for each in wieldings if way in ask.ways(each, ()) and situation.range <= reach_of(game, each)
    ]
    if way != CLOSE_QUARTERS and (enemies := game.state.sides[1 - model.side]):
        seen = _next_target(enemies), situation.range, situation.in_cover
        usable = [weapon for weapon in usable if ask.may_fire_at(Intent(stance, weapon, *seen), True)]
    return max(usable, key=lambda weapon: weapon.rate * weapon.attack, default=None)


def _next_target(enemies: list[Model]) -> Model:
    return min(enemies, key=lambda enemy: enemy.harm)


def _act(game: Battle, model: Model, way: str, situation: Situation) -> Step[None]:
    weapon, enemies = _weapon(game, model, way, situation), game.state.sides[1 - model.side]
    if weapon and enemies:
        target = _next_target(enemies)
        intent = Intent(
            Stance(model, situation.pace, situation.held), weapon, target, situation.range, situation.in_cover
        )
        for cue in (FIGHTS,) if way == CLOSE_QUARTERS else (SHOOTS, WEAPON_FIRES):
            if (yield from game.cue(cue, intent)) or model.harm or target.harm == OUT:
                return
        is_apart = game.ask.is_out_of_contact(target, situation.out_of_contact)
        seen = situation._replace(target_is_down=target.harm == DOWN, out_of_contact=is_apart)
        yield from attack.make(game, attack.declare(game, model, target, weapon, way, seen))


def _fall(game: Battle, model: Model, height: float) -> Step[None]:
    if blow := fall_attack(game, model, height):
        yield from attack.make(
            game, blow._replace(situation=blow.situation._replace(target_is_down=model.harm == DOWN))
        )


def _so_hurt(models: list[Model], harm: int, game: Battle) -> int:
    return sum([model.harm == harm for model in models])


def _assumptions(
    game: Battle, ours: list[Model], theirs: list[Model], way: str, seen: Situation, no_range: bool, no_pace: bool
) -> list[str]:
    idle = [model for model in ours if not _weapon(game, model, way, seen)]
    sentences = [
        (no_range and way != CLOSE_QUARTERS, f'The range is {seen.range:g}", and the target is detected.'),
        (no_pace and way != CLOSE_QUARTERS, "The attacker is stationary."),
        (ours[1:] and theirs[1:], "Each attacker in turn picks the first model that is up, or else one that is down."),
        (way in (GRENADE, BLIND_FIRE), "Only the model that is aimed at is caught."),
        (idle == ours, "No model of the attacker can make this attack, at this range and pace."),
        (idle and idle != ours, f"{len(idle)} of the attacker's {len(ours)} models cannot make this attack."),
    ]
    return [sentence for holds, sentence in sentences if holds]
