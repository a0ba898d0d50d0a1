"""The attack of a trial, played by the rules' own procedures, and what is read from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from houserule.engine.decisions import Decision, Step
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Side
from houserule.engine.stages import OneByOne, Repeat
from houserule.engine.state import State
from houserule.engine.trials import Loss, Stages, Then, Toll, Trial
from houserule.rules.common import stating
from houserule.rules.ninth import rolls
from houserule.rules.ninth.attack import EXCESS, OVERKILL, Attack, Progress
from houserule.rules.ninth.charges import Overwatch
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.morale import Morale, flee
from houserule.rules.ninth.shooting import declare_fire, end_fire, fire_next
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Bout, Charge, Strike
from houserule.rules.ninth.trial.setting import set_up

_LOSSES = (
    Loss("missed", (rolls.HIT.name,)),
    Loss("failed to wound", (rolls.WOUND.name,)),
    Loss("saved", (rolls.SAVE.name,), "passes"),
    Loss("ignored", (rolls.IGNORE.name,), "passes"),
    Loss("excess damage", (EXCESS,), "passes"),
    Loss("overkill", (OVERKILL,), "passes"),
)


@dataclass(slots=True, eq=False)
class Fled(State):
    models: int = 0


def trial(rules: Rulebook, attacker: Side, target: Side) -> Trial:
    game, us, them, melee, overwatch, assumed = set_up(rules, attacker, target)
    wounds = them.weight
    first = Then(_fight, (us,)) if melee else Then(_declare, (us, them, overwatch))
    pieces = [first]
    outcomes: dict[str, Callable[[Any], object]] = {"destroyed": lambda game: not them.models}
    outcomes |= stating.patch_outcomes(rules, them)
    counts: dict[str, Callable[[Any], int]] = {"attackers slain": lambda game: len(us.roster) - len(us.models)}
    if len(them.groups) > 1:
        assumed.append("Wounds go to the commonest models first.")
    if Morale in rules and len(them.models) > 1:
        if them.leadership:
            pieces.append(Then(_test_morale, (them,), aftermath=True))
            outcomes["fails morale"] = counts["fled"] = lambda game: game.memory(Fled).models
        else:
            assumed.append("The target has no Ld, so it takes no morale test.")
    return Trial(
        game,
        lambda game: pieces,
        lambda game: Toll(len(them.roster) - len(them.models), wounds - them.weight),
        outcomes=outcomes,
        counts=counts,
        losses=_LOSSES,
        assumed=assumed,
        answer=partial(_answer, us),
        restage=_restage,
        is_at_target=lambda stages: getattr(_owner(stages), "target", them) is them,
    )


def _declare(game: Battle, us: Unit, them: Unit, overwatch: bool) -> Step[list[Then]]:
    hits_on = game.ask.overwatch_hits_on(Charge(them, [us]), game.rules[Overwatch].hits_on) if overwatch else 0
    strikes = yield from declare_fire(game, us, overwatch=hits_on)
    return [Then(_fire, (tuple(strikes), ()))] if strikes else []


def _fire(game: Battle, strikes: tuple[Strike, ...], overheated: tuple[Model, ...]) -> Step[list[Then]]:
    """A piece for each strike, so that paths merge between one weapon and the next."""
    overheated += tuple((yield from fire_next(game, strikes[0])))
    if strikes[1:]:
        return [Then(_fire, (strikes[1:], overheated))]
    yield from end_fire(game, overheated)
    return []


def _fight(game: Battle, us: Unit) -> Step[None]:
    return game.ask.fight(Bout(us))


def _test_morale(game: Battle, them: Unit) -> Step[None]:
    before, game.state.agenda.phase = len(them.models), "morale"
    if them.losses and before:
        for rout in (yield from game.ask.test_morale([them])):
            yield from flee(game, rout)
        game.memory(Fled).models = before - len(them.models)


def _answer(us: Unit, decision: Decision, odds: Odds) -> Any:
    if decision.topic == "strike":
        return stating.most_harmful(decision, odds)
    if decision.topic != "shoot":
        return decision.default
    # A grenade is offered first, and would cost its thrower every other weapon.
    order = decision.options[1].value  # type: ignore[attr-defined]
    if order.weapon.type == "grenade":
        guns = [mode for arm in us.models[order.carriers[0]].profile.arms for mode in arm.modes]
        if any(gun.type not in ("grenade", "pistol", "melee") for gun in guns):
            return decision.default
    return stating.most_harmful(decision, odds, first=1)


def _owner(stages: Stages) -> object:
    last = stages[-1] if stages else None
    return getattr(last.stage if isinstance(last, Repeat) else last, "__self__", None)


def _restage(stages: Stages) -> Stages:
    """Takes the attacks one at a time, as the rulebook does. Mortal wounds still wait for the end.

    With several kinds of model and two kinds of wound the order of the saves matters, so that is left alone.
    """
    attack = _owner(stages)
    if not isinstance(attack, Attack) or (attack.strike.weapon.ap_on_six and len(attack.groups) > 1):
        return stages
    shots, *hit_and_wound, wounds = stages
    one_attack: Stages = [
        lambda game, progress: progress._replace(attacks=1),
        *hit_and_wound,
        Repeat(partial(_next_wound, attack), lambda progress: progress.wounds or progress.piercing or progress.unsaved),
    ]
    return [shots, OneByOne(lambda progress: (progress.attacks, progress._replace(attacks=0)), one_attack), wounds]


def _next_wound(attack: Attack, game: Battle, progress: Progress) -> Step[Progress]:
    """Identical models roll all their saves together, so a save is still rolled when the last of them has died."""
    is_too_late = progress.wounds and progress.slain == (len(attack.groups[0]),)
    step = attack.next_wound(game, progress._replace(group=0) if is_too_late else progress)
    after = step if isinstance(step, Progress) else (yield from step)
    return after._replace(group=-1) if is_too_late else after
