"""The words in which users' own rules speak of The Forgotten. A unit is a listed fire team."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.glossary import NOBODY, Glossary, Harm, Occasion, Test
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.rules.forgotten import rolls, targeting
from houserule.rules.forgotten.appraisal import LOSS, worth
from houserule.rules.forgotten.attack import face_needed
from houserule.rules.forgotten.coherence import Coherence
from houserule.rules.forgotten.events import WentOut
from houserule.rules.forgotten.glossary import deeds, facts, words
from houserule.rules.forgotten.glossary.facts import Posed, Someone, in_action, members, on_map, posed
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import SEIZE
from houserule.rules.forgotten.profiles import Profile, Weapon
from houserule.rules.forgotten.state import DOWN, OUT, Model, Team
from houserule.rules.forgotten.stats import Stats
from houserule.rules.forgotten.subjects import (
    CLOSE_QUARTERS,
    FIGHTS,
    Attack,
    Exchange,
    Intent,
    Nerve,
    Pair,
    Sighting,
    Stance,
    Wielding,
)

_OF_TARGET = frozenset({"defence", "has_cover", "forces_shock", "parry_roll", "shock_roll"})


def _of_attack(attack: Attack, asked: str) -> Occasion:
    model, struck, weapon, way, _, seen = attack
    attacker, target = NOBODY if model is struck else model.unit, struck.unit
    return Occasion(
        target if asked in _OF_TARGET else attacker,
        attacker,
        target,
        weapon,
        None if model is struck else Posed(model, seen.pace, False, seen.held, False, way),
        Posed(struck, struck.pace, seen.target_is_down, False, seen.unseen),
        seen.range,
        seen.in_cover and not seen.from_behind,
        way == CLOSE_QUARTERS,
    )


def _of_intent(intent: Intent, _: str) -> Occasion:
    stance, weapon, victim = intent.stance, intent.weapon, intent.target
    unit, model = stance.model.unit, Posed(stance.model, stance.pace, False, stance.held)
    return Occasion(
        unit, unit, victim.unit, weapon, model, victim, intent.range, intent.in_cover, weapon.kind == "melee"
    )


def _of_wielding(wielding: Wielding, _: str) -> Occasion:
    unit, weapon = wielding.model.unit, wielding.weapon
    model = Posed(wielding.model, wielding.pace, False, wielding.held)
    return Occasion(unit, unit, NOBODY, weapon, model, melee=weapon.kind == "melee")


def _of_stance(stance: Stance, asked: str) -> Occasion:
    unit, model = stance.model.unit, Posed(stance.model, stance.pace, False, stance.held)
    return Occasion(unit, unit if asked in ("may_fire", "may_attack") else NOBODY, model=model)


def _of_sighting(sighting: Sighting, _: str) -> Occasion:
    watcher, target = sighting.watcher, sighting.target
    victim = Posed(target, sighting.pace, target.harm == DOWN)
    return Occasion(watcher.unit, watcher.unit, target.unit, None, watcher, victim, cover=sighting.in_cover)


def _of_nerve(nerve: Nerve, asked: str) -> Occasion:
    return _of_attack(nerve.attack, asked) if nerve.attack else Occasion(nerve.model.unit, model=nerve.model)


_OCCASIONS: dict[type, Callable[[Any, str], Occasion]] = {
    Attack: _of_attack,
    Intent: _of_intent,
    Wielding: _of_wielding,
    Stance: _of_stance,
    Sighting: _of_sighting,
    Nerve: _of_nerve,
    Exchange: lambda exchange, asked: _of_attack(exchange.attack, asked),
    Pair: lambda pair, _: Occasion(
        pair.watcher.unit, pair.watcher.unit, pair.target.unit, None, pair.watcher, pair.target
    ),
    Model: lambda model, _: Occasion(model.unit, model=model),
    Team: lambda team, _: Occasion(team.unit),
}


def _will(game: Battle, one: Model | Posed) -> Roll:
    model = posed(one).model
    roll = rolls.SHOCK.needing(game.ask.will(model, model.profile.will))
    return roll.plus(game.rules[Coherence].will_modifier) if game.ask.is_out_of_contact(model, False) else roll


def _physique(game: Battle, one: Model | Posed) -> Roll:
    model = posed(one).model
    return rolls.GET_UP.needing(game.rules[Stats].physique_from - game.ask.physique(model, model.profile.physique))


def _on_stat(meaning: str, of_model: Callable[[Battle, Model | Posed], Roll]) -> Test:
    def of_team(game: Battle, unit: int) -> Roll:
        models = [model for model in members(game, unit) if not model.harm] or members(game, unit)
        return min([of_model(game, model) for model in models], key=face_needed)

    return Test(f"{meaning}; a team takes the best of those who are up", of_team, of_model=of_model)


def _quality(game: Battle, unit: int) -> Roll:
    return rolls.ACTIVATION.needing(game.ask.quality(members(game, unit)[0].team, 0))


class ForgottenGlossary(Glossary):
    lists, die = words.LISTS, 10
    phases = {name: (name,) for name in ("initiative", "activation")}  # noqa: RUF012
    shooting_phase = melee_phase = "activation"
    attack_rolls = frozenset({"hit", "throw", "scatter", "strike", "parry", "damage", "shock"})
    roll_groups = {  # noqa: RUF012
        "wound": ("damage",),
        "close-quarters": ("strike", "parry"),
        "will": ("shock",),
        "physique": ("climb", "drop", "jump", "get-up"),
        "quality": ("activation", "reaction", "coherence"),
    }
    numbers, truths = facts.NUMBERS, facts.TRUTHS
    stats, actions, moments = words.STATS, words.ACTIONS, words.MOMENTS
    weapon_qualities = words.WEAPON_QUALITIES
    afflictions = deeds.AFFLICTIONS
    tests = {  # noqa: RUF012
        "will": _on_stat("a d10 at or above the model's Will", _will),
        "physique": _on_stat("the model's Physique test", _physique),
        "quality": Test("the team's quality test", _quality),
    }
    deeds = deeds.DEEDS

    def occasion(self, game: Battle, subject: Any, asked: str) -> Occasion:
        of = _OCCASIONS.get(type(subject))
        return of(subject, asked) if of else Occasion()

    def of_event(self, game: Battle, event: Any, usual: Occasion) -> Occasion:
        """Events know a model by its name, which is its own within its unit."""
        who = getattr(event, "who", "")
        model = next((each for each in members(game, usual.unit) if each.name == who), None)
        if isinstance(event, WentOut):
            return replace(usual, victim=model, melee=None if usual.melee is None else event.at_close_quarters)
        return replace(usual, model=model)

    def phase(self, game: Battle) -> str:
        return game.state.agenda.phase

    def fielded(self, game: Battle) -> Sequence[int]:
        return [unit for unit in range(len(game.state.unit_names)) if on_map(game, unit)]

    def gap(self, game: Battle, unit: int, other: int) -> float:
        board, theirs = game.state.board, on_map(game, other)
        gaps = [board.distance(one.id, each.id) for one in on_map(game, unit) for each in theirs] if board else []
        return max(0.0, min(gaps, default=inf))

    def foes(self, game: Battle, unit: int) -> Sequence[int]:
        return sorted({foe.unit for model in on_map(game, unit) for foe in facts.grappling(game, model)})

    def has_status(self, game: Battle, unit: int, model: Someone, status: str) -> bool:
        return any(status in each.statuses for each in ([posed(model).model] if model else in_action(game, unit)))

    def profiles(self, game: Battle, unit: int, model: Someone) -> Sequence[Profile]:
        if model:
            return (posed(model).model.profile,)
        kinds = Counter([each.profile for each in in_action(game, unit) or members(game, unit)])
        return [kind for kind, _ in kinds.most_common()]

    def weapons(self, game: Battle, unit: int) -> Sequence[Weapon]:
        return list(dict.fromkeys(weapon for model in in_action(game, unit) for weapon in model.weapons))

    def model(self, game: Battle, unit: int, number: int) -> Model:
        return members(game, unit)[number]

    def fallen(self, game: Battle, unit: int) -> Sequence[Model]:
        return [model for model in members(game, unit) if model.harm == OUT]

    def worth(self, game: Battle, unit: int) -> float:
        return sum([(1 - LOSS[model.harm]) * model.profile.points for model in members(game, unit)])

    def wound_worth(self, game: Battle, unit: int) -> float:
        return next((LOSS[DOWN] * model.profile.points for model in deeds.victims(game, unit)), 0.0)

    def harm_worth(self, game: Battle, odds: Odds, unit: int, harm: Harm) -> float:
        victims = deeds.victims(game, unit, harm.model)
        if harm.kind != "hits" or not victims:
            return self.wound_worth(game, unit)
        return worth(game, odds, deeds.hits_on(game, "", victims[0], harm, 1))

    def stake(self, game: Battle, odds: Odds, attacker: int, target: int, cue: str) -> float:
        """A cue is for one model's attack, so it counts the team's best. With none it counts them all."""
        bests = [0.0]
        for model in members(game, attacker):
            aims = deeds.aims_at(game, model, target, cue == FIGHTS if cue else None)
            attacks = [targeting.declared(game, Stance(model, model.pace), aim) for aim in aims]
            bests.append(max([0.0, *[sum([worth(game, odds, one) for one in each]) for each in attacks]]))
        return max(bests) if cue else sum(bests)

    def score_worth(self, game: Battle) -> float:
        """In `eliminate` the score is in army points. Elsewhere a point is taken to be worth a model."""
        army = game.setup.armies[0]
        return army.points / army.model_count if game.state.mission == SEIZE or game.setup.written else 1.0
