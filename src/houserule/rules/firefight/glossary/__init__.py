"""The words in which users' own rules speak of Firefight."""

from collections.abc import Sequence
from math import inf
from typing import Any

from houserule.engine.glossary import NOBODY, Glossary, Harm, Occasion, Test
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.rules.firefight import advice, rolls
from houserule.rules.firefight.attack import strike_of
from houserule.rules.firefight.glossary import deeds, facts, words
from houserule.rules.firefight.glossary.facts import Someone, Struck
from houserule.rules.firefight.hooks import Battle, stats_of
from houserule.rules.firefight.profiles import Profile, Weapon
from houserule.rules.firefight.state import Figure, Model, Unit
from houserule.rules.firefight.subjects import CHARGES, FIGHTS, Aim, Battery, Journey, NerveTest, Strike, Wielded
from houserule.rules.firefight.wounding import to_wound

_OF_TARGET = ("protection", "has_cover")


def _nerve_test(game: Battle, number: int) -> Roll:
    unit = game.state.units[number]
    figures = unit.figures or [Figure(unit, unit.roster[0].profile)]
    return rolls.NERVE.needing(min([stats_of(game, figure).nerve for figure in figures]))


def _of_strike(strike: Strike, asked: str) -> Occasion:
    figure, weapon, struck, (kind, inches, in_cover, is_down) = strike
    attacker, target = NOBODY if figure.unit is struck.unit else figure.unit.id, struck.unit.id
    unit, model = target if asked in _OF_TARGET else attacker, None if attacker == NOBODY else figure
    victim = Struck(struck.profile, is_down)
    return Occasion(unit, attacker, target, weapon, model, victim, inches, in_cover, kind == "melee")


def _of_wielded(wielded: Wielded) -> Occasion:
    figure, weapon, target, situation = wielded
    unit, is_melee = figure.unit.id, not weapon.range
    if target is None or situation is None:
        return Occasion(unit, unit, NOBODY, weapon, figure, melee=is_melee)
    victim = Struck(target.commonest, situation.lying_down) if target.models else None
    return Occasion(unit, unit, target.id, weapon, figure, victim, situation.range, situation.in_cover, is_melee)


class FirefightGlossary(Glossary):
    lists = words.LISTS
    phases = {name: (name,) for name in ("movement", "shooting", "firefight", "melee", "recovery")}  # noqa: RUF012
    shooting_phase, melee_phase = "shooting", "melee"
    attack_rolls = frozenset({"hit", "melee-hit", "wound"})
    roll_groups = {"hit": ("hit", "melee-hit"), "shooting-hit": ("hit",)}  # noqa: RUF012
    numbers, truths = facts.NUMBERS, facts.TRUTHS
    stats, actions, moments = words.STATS, words.ACTIONS, words.MOMENTS
    afflictions = deeds.AFFLICTIONS
    tests = {"nerve": Test("a die at or above the best Nerve in the unit", _nerve_test)}  # noqa: RUF012
    deeds = deeds.DEEDS

    def occasion(self, game: Battle, subject: Any, asked: str) -> Occasion:
        kind = type(subject)
        if kind is Strike:
            return _of_strike(subject, asked)
        if kind is Wielded:
            return _of_wielded(subject)
        if kind is Figure:
            unit = subject.unit.id
            return Occasion(unit, unit if asked == "may_fire" else NOBODY, model=subject)
        if kind is Aim:
            unit, target, inches, phase, in_cover, weapon = subject
            return Occasion(unit.id, unit.id, target.id, weapon, None, None, inches, in_cover, phase == "melee")
        if kind is Battery:
            return _of_wielded(Wielded(subject.attacker, subject.weapon))
        if kind is Unit:
            return Occasion(subject.id)
        return Occasion(subject.unit.id) if kind in (NerveTest, Journey) else Occasion()

    def phase(self, game: Battle) -> str:
        return game.state.agenda.phase

    def active(self, game: Battle) -> int:
        return game.state.active

    def fielded(self, game: Battle) -> Sequence[int]:
        return [unit.id for unit in game.state.units if unit.where == "field"]

    def gap(self, game: Battle, unit: int, other: int) -> float:
        one, another, ground = game.state.units[unit], game.state.units[other], game.state.table
        return ground.table.gap(one.ids, another.ids) if ground and one.where == another.where == "field" else inf

    def foes(self, game: Battle, unit: int) -> Sequence[int]:
        return tuple(game.state.units[unit].foes)

    def has_status(self, game: Battle, unit: int, model: Someone, status: str) -> bool:
        return facts.has_status(game, unit, model, status)

    def profiles(self, game: Battle, unit: int, model: Someone) -> Sequence[Profile]:
        listed = game.state.units[unit]
        return (model.profile,) if model else tuple(listed.ranks or dict.fromkeys(listed.profile.models))

    def weapons(self, game: Battle, unit: int) -> Sequence[Weapon]:
        return list(dict.fromkeys(weapon for kind in self.profiles(game, unit, None) for weapon in kind.weapons))

    def model(self, game: Battle, unit: int, number: int) -> Model:
        roster = game.state.units[unit].roster
        return roster[number - roster[0].id]

    def fallen(self, game: Battle, unit: int) -> Sequence[Model]:
        return [model for model in game.state.units[unit].roster if not model.wounds]

    def worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].worth

    def wound_worth(self, game: Battle, unit: int) -> float:
        kind = self.profiles(game, unit, None)[0]
        return kind.points / kind.wounds

    def harm_worth(self, game: Battle, odds: Odds, unit: int, harm: Harm) -> float:
        target = game.state.units[unit]
        if harm.kind != "hits" or not target.models:
            return self.wound_worth(game, unit) * bool(target.models)
        attack = deeds.hits_on(game, "", target, harm)
        strike = strike_of(attack, attack.volleys[0], target.commonest)
        return self.wound_worth(game, unit) * odds.chance(to_wound(game, strike))

    def stake(self, game: Battle, odds: Odds, attacker: int, target: int, cue: str) -> float:
        state, unit, best = game.state, game.state.units[attacker], 0.0
        for enemy in state.fielded(1 - unit.side) if unit.where == "field" else ():
            if target in (NOBODY, enemy.id):
                is_melee = cue in (CHARGES, FIGHTS) or (not cue and enemy.id in unit.foes)
                attack = (deeds.blows_at if is_melee else deeds.fire_at)(game, unit, enemy)
                best = max(best, advice.points_taken(game, odds, attack))
        return best

    def score_worth(self, game: Battle) -> float:
        """Its own score is in army points, and decides only a Meeting that goes its full length."""
        return super().score_worth(game) if game.setup.written else 0.5
