"""Applying a resolved attack: taking off the dead, and the explosions and wrecks that they leave."""

from houserule.engine.decisions import Option, Step, Subset, by_default
from houserule.engine.events import Damaged, Destroyed
from houserule.engine.rules import Inches, Rule, Target, rule
from houserule.engine.stages import resolve
from houserule.rules.common.events import Attacked, Did
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.attack import Attack, Harm, Progress, shots_of, wield
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Strike, Wreck


def carry_out(game: Battle, rule_id: str, strike: Strike) -> Step[int]:
    """Resolves a strike and takes off its casualties. Gives how many of the weapons overheated."""
    if strike.target.where != "field":
        return 0
    attack, weapon = Attack(wield(game, strike)), strike.weapon
    with game.supposing:
        count, each = shots_of(game, strike)
    shots = count * (1 if each.dice else each.plus)
    name = f"{weapon.name} ({each} shots each)" if each.dice else weapon.name
    game.emit(Attacked(rule_id, strike.attacker.id, strike.target.id, name, shots, False))
    start = attack.start()
    progress = yield from resolve(game, attack.stages(), start)
    if progress[7:] != start[7:]:
        yield from apply(game, rule_id, attack, progress, strike.attacker)
    return progress.overheats


def inflict_mortal_wounds(game: Battle, rule_id: str, unit: Unit, count: int, by: Unit) -> Step[None]:
    """The unit suffers so many, and `by` gets the credit."""
    if count and unit.models:
        game.emit(Did(rule_id, unit.id, f"suffers {count} mortal wound{'s' * (count > 1)}"))
        game.note("mortal-wounds")
        harm = Harm(unit, {})
        yield from apply(game, rule_id, harm, (yield from resolve(game, harm.stages(), harm.start(mortals=count))), by)


def apply(game: Battle, rule_id: str, harm: Harm, progress: Progress, by: Unit) -> Step[None]:
    unit, first = harm.target, harm.first
    before, dead = unit.weight, list[Model]()
    order = game.state.space.casualty_order(unit, by) if len(unit.models) > 1 else unit.models
    survivor = None
    game.note("allocate")
    for at, (group, count) in enumerate(zip(harm.groups, progress.slain, strict=True)):
        if not count and at != progress.group:
            continue
        others = [model for model in order if model in group and model is not first]
        bound = [first] if first and first in group else []
        dead += bound[:count]
        if count > len(bound):
            dead += yield from pick_casualties("allocate", unit, others, count - len(bound))
        if at == progress.group:
            survivor = next(model for model in bound + others if model not in dead)
    # Not before the last pick, or its owner would see it hurt beside a hurt model that is about to be taken off.
    if survivor:
        survivor.wounds, unit.picked, unit.sketch = survivor.profile.wounds - progress.hurt, survivor.id, None
    if lost := before - sum([model.wounds for model in unit.models if model not in dead]):
        _record(game, rule_id, unit, dead, lost, by)


def pick_casualties(rule_id: str, unit: Unit, models: list[Model], count: int) -> Step[list[Model]]:
    """The owner's choice of so many of these models. By default they are the first."""
    count = min(count, len(models))
    options = [Option("casualty", model, model.profile.name) for model in models]
    return iter(
        Subset(rule_id, unit.side, "casualties", options, range(count), count, count, unit=unit.id, routine=True)
    )


def lose_models(game: Battle, rule_id: str, unit: Unit, count: int, flee: bool = False) -> Step[None]:
    """So many models of the owner's choice are slain, or flee. By default the cheapest go, and of those the hurt."""
    if count and unit.models:
        order = game.state.space.casualty_order(unit, unit)
        order.sort(key=lambda model: (-unit.profile.models.count(model.profile), model.wounds))
        remove(game, rule_id, (yield from pick_casualties(rule_id, unit, order, count)), flee=flee)


def remove(game: Battle, rule_id: str, models: list[Model], by: Unit | None = None, flee: bool = False) -> None:
    """Takes off models of one unit, whatever their wounds. Those that flee neither explode nor count as losses."""
    if dead := [model for model in models if model.wounds]:
        _record(game, rule_id, dead[0].unit, dead, sum([model.wounds for model in dead]), by, flee)


def destroy(game: Battle, rule_id: str, unit: Unit) -> None:
    """Takes off a whole unit with anyone inside it, quietly."""
    for each in (*unit.passengers, unit):
        remove(game, rule_id, each.models, flee=True)


def _record(
    game: Battle, rule_id: str, unit: Unit, dead: list[Model], wounds: int, by: Unit | None, flee: bool = False
) -> None:
    state = game.state
    for model in dead:
        model.wounds = 0
        if not flee:
            model.slain_on, model.slain_among = state.tick, unit.foe_ids
        state.space.remove(model)
    slain = tuple([model.id for model in dead])
    game.emit(Damaged(rule_id, unit.id, by.id if by else -1, wounds, slain, wounds * unit.wound_points))
    if not dead:
        return
    was_fielded = unit.where == "field"
    unit.recount()
    if not flee:
        unit.losses += len(dead)
        state.fallen += [model.id for model in dead if model.profile.explosion and was_fielded]
    if not unit.models:
        if unit.passengers and dead[-1].id not in state.fallen:
            state.fallen.append(dead[-1].id)
        game.emit(Destroyed(rule_id, unit.id))
        state.players[1 - unit.side].units_killed += 1
        state.engage(unit, [])
        state.alight(unit)
        unit.where = "gone"
    elif unit.foes:
        state.space.reckon(unit)
    for model in dead:
        by_default(game.ask.model_slain(model))


def settle_fallen(game: Battle, only: Unit | None = None) -> Step[None]:
    """Each dead model, or each of one unit, explodes and is bailed out of. That may bring down others."""
    state = game.state
    while waiting := [each for each in state.fallen if only is None or state.models[each].unit is only]:
        state.fallen.remove(waiting[0])
        model = state.models[waiting[0]]
        if model.profile.explosion:
            yield from game.ask.explode(model)
        if model.unit.passengers and not model.unit.models:
            yield from _bail_out(game, model)


def _bail_out(game: Battle, hull: Model) -> Step[None]:
    state, settings = game.state, game.rules[BailOut]
    wreck = yield from game.ask.plan_bail_out(Wreck(hull, settings.within, settings.survives_on))
    yield from game.ask.before_bailing_out(wreck)
    for unit in hull.unit.passengers:
        stranded = yield from state.space.bail_out(unit, wreck)
        state.alight(unit)
        unit.where = "field"
        state.mark(unit, st.MOVED, st.BOARDED, st.CANNOT_CHARGE)
        remove(game, BailOut.id, stranded)
        survivors = game.roll_many(rolls.BAIL_OUT.needing(wreck.survives_on), unit, len(unit.models), unit.id).passed
        yield from lose_models(game, BailOut.id, unit, len(unit.models) - survivors)


@rule("bail-out", essential=True)
class BailOut(Rule):
    """Passengers of a destroyed transport get out or die, and cannot charge. Each rolls a die, and a 1 kills one."""

    within: Inches = 3
    survives_on: Target = 2
