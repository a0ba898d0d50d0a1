"""What a patch can have done in The Forgotten. Nothing is done to or by a model that is not on the map."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from houserule.engine.decisions import Step
from houserule.engine.glossary import NOBODY, Affliction, Deeds, Harm, Span
from houserule.engine.stages import resolve
from houserule.engine.state import Status
from houserule.rules.common.awards import award
from houserule.rules.forgotten import actions, attack, targeting
from houserule.rules.forgotten.appraisal import LOSS, SHOCK_LOSS
from houserule.rules.forgotten.damage import hurt
from houserule.rules.forgotten.events import ModelMoved, ModelStatus, tell
from houserule.rules.forgotten.glossary.facts import Posed, Someone, grappling, in_action, members, on_map, posed
from houserule.rules.forgotten.holds import Watch
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.sight import LightSwitches, put, shine
from houserule.rules.forgotten.state import DOWN, HOLDING, OUT, SHOCKED, SHOWN, UNTIL_LIFTED, UP, Model
from houserule.rules.forgotten.subjects import CLOSE_QUARTERS, HAZARD, Attack, Exchange, Situation, Stance


def hits_on(game: Battle, name: str, victim: Model, harm: Harm, hits: int) -> Attack:
    """Hits with no stated Attack are at 1:1, as a fall is. Those from nobody are taken to be the victim's own."""
    source = victim if harm.by == NOBODY else (in_action(game, harm.by) or members(game, harm.by))[0]
    rating = round(harm.stats["attack"].mean) if "attack" in harm.stats else victim.profile.defence
    is_apart = game.ask.is_out_of_contact(victim, False)
    situation = Situation(0.0, target_is_down=victim.harm == DOWN, out_of_contact=is_apart)
    return Attack(source, victim, harm.weapon or Weapon(name, "gun", rating), HAZARD, hits, situation)


def _meant(game: Battle, unit: int, one: Someone) -> list[Model]:
    return [model for model in on_map(game, unit) if not one or model is posed(one).model]


def victims(game: Battle, unit: int, one: Someone = None) -> list[Model]:
    """In the order in which a team takes harm: those who are up first, and the last listed before the leader."""
    return sorted(_meant(game, unit, one), key=lambda model: (model.harm, -model.member))


def _inflict(game: Battle, rule: str, unit: int, harm: Harm) -> Step[None]:
    """Harm is dealt out evenly. A wound downs a model, or puts out one that is down."""
    models, exchanges = victims(game, unit, harm.model), []
    for place, victim in enumerate(models[: max(0, harm.number)]):
        count = len(range(place, harm.number, len(models)))
        blow = hits_on(game, rule, victim, harm, count)
        tell(game, rule, victim, f"takes {count} {'hit' if harm.kind == 'hits' else 'wound'}{'s' * (count > 1)}")
        if harm.kind == "hits":
            exchanges.append((yield from resolve(game, attack.stages(blow), attack.opening(blow))))
        else:
            exchanges.append(Exchange(blow, min(OUT, victim.harm + count)))
    yield from attack.apply(game, exchanges)


def _can_act(game: Battle, model: Model) -> bool:
    state = game.state
    return bool(state.board and state.turn and not model.harm and state.sides[1 - model.side])


def _move(game: Battle, rule: str, unit: int, inches: float) -> Step[None]:
    """Nobody interrupts a free move, and it leaves a model's pace as it was."""
    for model in members(game, unit) if inches > 0 else ():
        if _can_act(game, model):
            pace, mates = model.pace, [mate for mate in model.team.standing if mate.member < model.member]
            tell(game, rule, model, "has a free move")
            thought = actions.Forethought(game, model, False, mates, may_attack=False, most=inches)
            yield from actions.move(game, thought, Watch(game, model, True, actions.act_together), False)
            if not model.harm:
                model.pace = pace


def aims_at(game: Battle, model: Model, target: int, is_melee: bool | None) -> list[targeting.Aim]:
    """At one unit or, with NOBODY, at any."""
    found = targeting.aims(game, Stance(model, model.pace)) if _can_act(game, model) else []
    return [
        aim for aim in found if target in (NOBODY, aim.target.unit) and is_melee in (None, aim.way == CLOSE_QUARTERS)
    ]


def _shoot(game: Battle, rule: str, unit: int, target: int) -> Step[None]:
    for model in members(game, unit):
        if offered := aims_at(game, model, target, False):
            stance = Stance(model, model.pace)
            tell(game, rule, model, "has a free shot")
            if aim := (yield from targeting.choose_attack(game, stance, offered, False)):
                yield from targeting.carry_out(game, stance, aim)


def _strike(game: Battle, rule: str, unit: int, target: int, one: Someone) -> Step[None]:
    """At the nearest enemy at close quarters, with the usual opposed rolls. A model that is out strikes as it falls."""
    for model in [posed(one).model] if one else members(game, unit):
        near = grappling(game, model) if game.state.board else game.state.sides[1 - model.side]
        foe = next((enemy for enemy in near if target in (NOBODY, enemy.unit)), None)
        if foe and (one or not model.harm):
            tell(game, rule, model, "strikes out at", foe)
            situation = Situation(0.0, target_is_down=foe.harm == DOWN)
            yield from attack.make(game, Attack(model, foe, model.profile.melee, CLOSE_QUARTERS, 1, situation))


def _get_up(game: Battle, rule: str, models: list[Model], most: int | None = None) -> None:
    for model in [model for model in models if model.harm == DOWN][:most]:
        model.harm = UP
        tell(game, rule, model, "gets up")


def _heal(game: Battle, rule: str, unit: int, wounds: int) -> None:
    _get_up(game, rule, members(game, unit), max(0, wounds))


def _revive(game: Battle, rule: str, unit: int, models: Sequence[Model]) -> None:
    """A model returns on its feet, beside one of its own team."""
    state = game.state
    for model in models:
        mate = next((each for each in on_map(game, unit) if each.team is model.team), None)
        if model.harm < OUT or not mate:
            continue
        model.harm = UP
        state.restored()
        tell(game, rule, model, "returns")
        if state.board:
            put(game, model, pose := state.board.settle(model.id, state.board.pose(mate.id)))
            game.emit(ModelMoved(rule, unit, "rejoins its team:", 0.0, (model.member,), (pose,), model.name))
            shine(game, model, LightSwitches not in game.rules and game.ask.may_shine(model, False))


def _shared_out(make: Callable[[Someone], Affliction]) -> Affliction:
    """A team's affliction, which can also be one model's, at that model's share of the cost."""
    whole = make(None)

    def of_model(one: Model | Posed) -> Affliction:
        return make(one)._replace(cost=whole.cost / len(posed(one).model.team.models))

    return whole._replace(of_model=of_model)


def _status(status: Status, meaning: str, cost: float, one: Someone) -> Affliction:
    """Both sides share a turn and its one phase of play, so a phase, a turn and a round end together."""

    def give(game: Battle, rule: str, unit: int, span: Span | None) -> None:
        until = UNTIL_LIFTED if span in (None, "game") else game.state.turn + (span == "next-turn")
        for model in _meant(game, unit, one):
            if not model.harm and status not in model.statuses:
                model.statuses.grant(status, until)
                game.emit(ModelStatus(rule, unit, status, model.name))

    def lift(game: Battle, rule: str, unit: int) -> None:
        for model in _meant(game, unit, one):
            if model.statuses.pop(status, None) is not None:
                tell(game, rule, model, f"is no longer {status}")

    return Affliction(meaning, give, lift, cost)


def _down(one: Someone) -> Affliction:
    def give(game: Battle, rule: str, unit: int, span: Span | None) -> None:
        for model in _meant(game, unit, one):
            if not model.harm:
                hurt(game, model, DOWN, model)

    def lift(game: Battle, rule: str, unit: int) -> None:
        _get_up(game, rule, _meant(game, unit, one))

    return Affliction("until it gets up, whatever time is stated", give, lift, LOSS[DOWN])


DEEDS = Deeds(inflict=_inflict, move=_move, shoot=_shoot, strike=_strike, heal=_heal, revive=_revive, score=award)

AFFLICTIONS: Mapping[str, Affliction] = {
    SHOCKED: _shared_out(partial(_status, SHOCKED, "it spends its next action seeking cover", SHOCK_LOSS)),
    HOLDING: _shared_out(partial(_status, HOLDING, "it has a held action, until its team is named", -0.1)),
    SHOWN: _shared_out(partial(_status, SHOWN, "it can be seen at any range, until its team is activated", 0.05)),
    "down": _shared_out(_down),
}
