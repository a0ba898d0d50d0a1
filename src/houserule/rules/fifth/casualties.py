"""Applying a resolved attack: taking off the dead, and all that follows from a unit's end."""

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Option, Step, Subset
from houserule.engine.events import Damaged, Destroyed, StatusGained
from houserule.engine.stages import resolve
from houserule.engine.state import Status
from houserule.rules.common.groups import by_profile
from houserule.rules.fifth.attack import Attack, Progress
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Weapon
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT, HAZARD, WOUNDS_AUTOMATICALLY, Damage, Outcome, Situation, Strike

START = Progress()


def carry_out(game: Battle, situation: Situation) -> Step[Outcome]:
    """Resolves an attack and applies it at once."""
    attack = Attack(situation)
    progress = yield from resolve(game, attack.stages(), START)
    return (yield from apply(game, attack, progress))


def apply(game: Battle, attack: Attack, progress: Progress) -> Step[Outcome]:
    situation = attack.situation
    strikes = situation.strikes
    unsaved, slain = [0] * len(strikes), [0] * len(strikes)
    if not progress.left and not progress.damage:
        return Outcome(situation, tuple(unsaved), tuple(slain))
    for index, wounds, dead in progress.unsaved:
        unsaved[index] += wounds
        slain[index] += dead
    for group, left in progress.left:
        yield from _leave(game, situation.rule, attack.groups[group], left, strikes[unsaved.index(max(unsaved))])
    jolts = []
    for vehicle, result, index in sorted(progress.damage, key=lambda damage: -damage[1]):
        model, strike = attack.vehicles[vehicle], strikes[index]
        jolts.append((model, strike))
        if model.wounds:
            yield from game.ask.suffer_damage(Damage(model, result, strike.attacker, strike.melee))
    scars = [
        (model, strikes[index])
        for group, index in progress.scars
        for model in attack.groups[group]
        if 0 < model.wounds < model.profile.wounds
    ]
    outcome = Outcome(situation, tuple(unsaved), tuple(slain), tuple(jolts), tuple(scars))
    yield from game.ask.after_casualties(outcome)
    return outcome


def _leave(game: Battle, rule: str, group: list[Model], left: tuple[int, ...], strike: Strike) -> Step[None]:
    """Brings a group of identical models down to the wounds that it has left. Its owner picks the dead."""
    models = [model for model in group if model.wounds]
    if not models:
        return
    unit = models[0].unit
    # Something that struck at the same moment, such as an explosion, may have thinned the group already.
    left = left[: max(0, len(left) - (len(group) - len(models)))]
    before = sum([model.wounds for model in models])
    dead: list[Model] = []
    if count := len(models) - len(left):
        order = game.state.space.casualty_order(models, strike.attacker) if left else models
        options = [Option("casualty", model, model.profile.name) for model in order]
        dead = yield from Subset(
            rule, unit.side, "casualties", options, range(count), count, count, unit=unit.id, routine=True
        )
    if models[0].profile.wounds > 1:
        # Wounds belong to the group, so whichever models are taken off, the rest have the same between them.
        healthiest = sorted([model.wounds for model in models])[count:]
        survivors = sorted([model for model in models if model not in dead], key=lambda model: model.wounds)
        for model, wounds, most in zip(survivors, left, healthiest, strict=True):
            model.wounds = min(wounds, most)
    lost = before - sum([model.wounds for model in models if model not in dead])
    _record(game, rule, unit, dead, lost, strike.models[0].unit, counts_for_morale=not strike.melee)


def hurt(game: Battle, rule: str, model: Model, wounds: int, by: Unit) -> None:
    """Takes wounds off one model in melee, with no save."""
    lost = min(wounds, model.wounds)
    model.wounds -= lost
    if lost:
        _record(game, rule, model.unit, [] if model.wounds else [model], lost, by, counts_for_morale=False)


def remove(game: Battle, rule: str, models: list[Model], by: Unit | None = None) -> None:
    """Takes models off as casualties, whatever wounds they have left."""
    for unit in dict.fromkeys([model.unit for model in models]):
        own = [model for model in models if model.unit is unit and model.wounds]
        if own:
            _record(game, rule, unit, own, sum([model.wounds for model in own]), by, counts_for_morale=True)


def destroy(game: Battle, rule: str, unit: Unit, by: Unit | None = None) -> None:
    """Takes off a whole squad, with anyone inside it."""
    if unit.passengers:
        destroy(game, rule, unit.passengers, by)
    remove(game, rule, unit.squad[::-1], by)


def _record(
    game: Battle, rule: str, unit: Unit, dead: list[Model], wounds: int, by: Unit | None, *, counts_for_morale: bool
) -> None:
    lead = unit.lead
    for model in dead:
        model.wounds = 0
        game.state.space.remove(model)
    slain = tuple([model.id for model in dead])
    game.emit(Damaged(rule, unit.id, by.id if by else -1, wounds, slain, wounds * unit.wound_points))
    if counts_for_morale and dead and not dead[0].profile.armour:
        lead.losses += len(dead)
    unit.recount()
    if not unit.models:
        game.emit(Destroyed(rule, unit.id))
        _disband(game, unit)
    elif lead is not unit:
        lead.recount()


def _disband(game: Battle, unit: Unit) -> None:
    """A unit is gone. Characters that had joined it carry on in its place."""
    state = game.state
    if unit.lead is not unit:
        state.part(unit)
    foes, transport, characters = list(unit.foes), unit.transport, list(unit.characters)
    state.unlock(unit)
    state.alight(unit)
    for character in characters:
        state.part(character)
    if characters:
        heir = characters[0]
        heir.losses, heir.shot_at, heir.entry = unit.losses, list(unit.shot_at), unit.entry
        for other in characters[1:]:
            state.join(other, heir)
        for foe in foes:
            state.lock(heir, foe)
        if transport:
            state.board(heir, transport)
    unit.where = "gone"


def heir_of(unit: Unit, members: list[Unit]) -> Unit | None:
    """The squad that `members` now make up, which has another lead if `unit` has been destroyed."""
    for member in (unit, *members):
        if member.where != "gone":
            return member.lead
    return None


def hazard(name: str, *qualities: str, strength: int = 0) -> Weapon:
    """A source of harm that is nobody's weapon. With no strength, its hits are wounds."""
    automatic = () if strength else (WOUNDS_AUTOMATICALLY,)
    return Weapon(name, "assault", strength=Amount(strength), qualities=frozenset((HAZARD, *qualities, *automatic)))


def suffer(
    game: Battle,
    rule: str,
    models: list[Model],
    source: Weapon,
    count: int,
    by: Unit | None = None,
    melee: bool = False,
    facing: int = FRONT,
) -> Step[None]:
    """Puts automatic hits on some models of one squad. With `melee`, their losses cause no morale test."""
    if living := [model for model in models if model.wounds]:
        squad = living[0].unit.lead
        culprits = (by.squad or by.roster) if by else living
        strike = Strike(by or squad, culprits, source, squad, count, source.strength.plus, automatic=True, melee=melee)
        strike.facing = facing
        yield from carry_out(game, Situation(rule, squad, [strike], by_profile(living)))


def afflict(game: Battle, rule: str, unit: Unit, status: Status, until: int) -> None:
    """Gives a squad a status that players would mark, and records it."""
    unit.statuses.grant(status, until)
    game.emit(StatusGained(rule, unit.id, status))
