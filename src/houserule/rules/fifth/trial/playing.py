"""The attack of a trial, played by the rules' own procedures, and what is read from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Decision, Step, by_default
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Side
from houserule.engine.stages import Repeat, resolve
from houserule.engine.trials import Loss, Stages, Then, Toll, Trial
from houserule.rules.common import stating
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.attack import OVERKILL, Attack, Progress
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.combat import decide_combat, exchange_blows
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import check_morale
from houserule.rules.fifth.shooting import shoot, targets_of
from houserule.rules.fifth.space import Aim, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Strike
from houserule.rules.fifth.trial.setting import Setting, has_markers, set_up

_ASTRAY, _CAME_BACK = "markers-astray", "hits-on-firers"

Reading = Callable[[Any], object]


def trial(rules: Rulebook, attacker: Side, target: Side) -> Trial:
    setting = game, us, them, melee, charges, assumed = set_up(rules, attacker, target)
    ours, theirs = list(us.squad), list(them.squad)
    wounds = sum([model.wounds for model in theirs])
    if len(them.groups) > 1:
        assumed.append("The worst wounds go to the commonest models.")
    game.ask.land_markers = partial(_land_markers, game, game.ask.land_markers)  # type: ignore[method-assign]
    return Trial(
        game,
        partial(_charge if charges else _engage if melee else _shoot, us=us, them=them),
        lambda game: Toll(_dead(theirs), wounds - sum([model.wounds for model in theirs])),
        outcomes=_outcomes(setting),
        counts={"attackers lost": lambda game: _dead(ours)},
        losses=_losses(setting),
        assumed=assumed,
        answer=_answer,
        restage=_restage,
        is_at_target=lambda stages: not (attack := _attack_of(stages)) or attack.situation.target.side == 1,
    )


def _dead(models: list[Model]) -> int:
    return sum([not model.wounds for model in models])


def _shoot(game: Battle, us: Unit, them: Unit) -> Step[list[Then]]:
    if game.ask.may_shoot(us, True) and them in targets_of(game, us):
        yield from shoot(game, us, them)
    return [Then(check_morale, aftermath=True)]


def _charge(game: Battle, us: Unit, them: Unit) -> Step[list[Then]]:
    if not game.ask.may_charge(us, True):
        return []
    yield from charge(game, us, them)
    if them.is_locked:
        yield from game.ask.when_assaulted(them)
    return [Then(_fight, (us,))] if us.foes else []


def _engage(game: Battle, us: Unit, them: Unit) -> list[Then]:
    if us.is_hull:
        return []
    game.state.lock(us, them)
    return [Then(_fight, (us,))]


def _fight(game: Battle, us: Unit) -> Step[list[Then]]:
    return [Then(decide_combat, ((yield from exchange_blows(game, us)),), aftermath=True)]


def _answer(decision: Decision, odds: Odds) -> Any:
    return stating.most_harmful(decision, odds) if decision.topic == "strike" else decision.default


def _land_markers(
    game: Battle, land: Callable[..., list[Splash]], strike: Strike, firers: list[tuple[Model, Aim]], blind: bool
) -> list[Splash]:
    """The rules' own landing, as a chain with a stage for each marker. Hits on the firers are only counted."""

    def land_one(firer: tuple[Model, Aim], game: Battle, landed: tuple[Splash, ...]) -> tuple[Splash, ...]:
        splashes = land(strike, [firer], blind)
        on_target = [splash for splash in splashes if splash.unit is strike.target]
        game.dice.count(_ASTRAY, not on_target)
        game.dice.count(_CAME_BACK, sum([splash.hits for splash in splashes if splash not in on_target]))
        hits: dict[Splash, int] = {}
        for splash in (*landed, *on_target):
            hits[splash._replace(hits=0)] = hits.get(splash._replace(hits=0), 0) + splash.hits
        return tuple([splash._replace(hits=count) for splash, count in hits.items()])

    none: tuple[Splash, ...] = ()
    return list(by_default(resolve(game, [partial(land_one, firer) for firer in firers], none)))


def _attack_of(stages: Stages) -> Attack | None:
    owner = getattr(getattr(stages[0], "func", None), "__self__", None) if stages else None
    return owner if isinstance(owner, Attack) else None


def _restage(stages: Stages) -> Stages:
    """Hits on a vehicle go to the damage table one at a time, so that equal results are merged."""
    attack = _attack_of(stages)
    if not attack:
        return stages
    one_jolt = Repeat(partial(_one_jolt, attack), lambda progress: progress.jolts)
    return [one_jolt if stage == attack.damage else stage for stage in stages]


def _one_jolt(attack: Attack, game: Battle, progress: Progress) -> Progress:
    first, *rest = progress.jolts
    after = attack.damage(game, progress._replace(jolts=(first._replace(number=1),)))
    jolts = [first._replace(number=first.number - 1)] * (first.number > 1) + rest
    return after._replace(jolts=tuple(jolts), damage=tuple(sorted(progress.damage + after.damage)))


def _outcomes(setting: Setting) -> dict[str, Reading]:
    us, them = setting.attacker, setting.target
    ours, theirs, models = list(us.members), list(them.members), list(them.squad)

    def has(units: list[Unit], status: str) -> Reading:
        return lambda game: any(status in unit.statuses for unit in units if unit.models)

    def some(holds: Callable[[Model], object]) -> Reading:
        return lambda game: any(holds(model) for model in models if model.wounds)

    outcomes: dict[str, Reading] = {"destroyed": lambda game: not any(model.wounds for model in models)}
    if them.is_vehicle:
        outcomes |= {
            "explodes": lambda game: game.state.space.has_exploded,
            "immobilised": some(lambda model: model.immobilised),
            "weapon destroyed": some(lambda model: model.lost_guns),
            "stunned": some(lambda model: st.STUNNED in model.statuses),
            "shaken": some(lambda model: st.SHAKEN in model.statuses),
        }
    else:
        outcomes |= stating.patch_outcomes(setting.game.rules, them)
        if not setting.melee and st.GONE_TO_GROUND not in them.statuses:
            outcomes["pinned"] = has(theirs, st.GONE_TO_GROUND)
        outcomes["falls back"] = has(theirs, st.FALLING_BACK)
    if setting.melee and not them.is_hull:
        outcomes["attacker falls back"] = has(ours, st.FALLING_BACK)
        outcomes["attacker destroyed"] = lambda game: not any(unit.models for unit in ours)
    return outcomes


def _losses(setting: Setting) -> list[Loss]:
    groups = setting.target.groups
    losses = [Loss("missed", (rolls.HIT.name, rolls.MELEE_HIT.name))]
    if not setting.melee and has_markers(setting.attacker):
        losses += [Loss("markers astray", (_ASTRAY,), "passes"), Loss("hit the firers", (_CAME_BACK,), "passes")]
    if not all(profile.armour for profile in groups):
        losses.append(Loss("failed to wound", (rolls.WOUND.name,)))
    if any(profile.armour for profile in groups):
        losses.append(Loss("stopped by armour", (rolls.PENETRATION.name,)))
    losses.append(Loss("saved", (rolls.SAVE.name,), "passes"))
    if not setting.target.is_vehicle:
        losses += [Loss("ignored", (rolls.FEEL_NO_PAIN.name,), "passes"), Loss("overkill", (OVERKILL,), "passes")]
    return losses
