"""The glossary of 9th edition, and of the patches that are built on it."""

from collections.abc import Sequence
from math import inf
from types import MappingProxyType
from typing import Any

from houserule.engine.glossary import NOBODY, Glossary, Harm, Moment, Occasion, Purse, Test
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.rules.ninth import cues, rolls
from houserule.rules.ninth.command import price
from houserule.rules.ninth.glossary import deeds, facts, levers, stakes
from houserule.rules.ninth.glossary.lists import LISTS
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import BARE_HANDS, Profile, Weapon
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Blow, Clash, Shot, Strike, Targeting, Victim
from houserule.rules.ninth.tabletop.outlook import OBJECTIVE_WORTH
from houserule.rules.ninth.traits import HEAVY, LIGHT
from houserule.rules.ninth.turns import acting_sides

_PHASES = {
    "command": ("command",),
    "movement": ("movement", "reinforcements"),
    "psychic": ("psychic",),
    "shooting": ("shooting", "volley"),
    "charge": ("charge", "interventions"),
    "fight": ("fight", "second-fight"),
    "morale": ("morale", "stragglers"),
}
_MOMENTS = {
    "unit moves": Moment("It is about to move, advance or fall back.", cues.MOVES),
    "unit advances": Moment("Before the die is rolled.", cues.ADVANCES, is_sought=True),
    "unit falls back": Moment("It is about to leave a melee.", cues.FALLS_BACK),
    "unit arrives": Moment("It has just come on from reserve.", cues.ARRIVES),
    "unit shoots": Moment("For each target that it has declared, before any die. Overwatch counts.", cues.SHOOTS),
    "unit is shot at": Moment("An enemy has declared fire at it.", cues.SHOOTS, True),
    "weapon fires": Moment("Once for each kind of weapon that a unit has declared.", cues.FIRES),
    "unit charges": Moment("It has declared a charge, before Overwatch and the roll.", cues.CHARGES),
    "unit is charged": Moment("It is among the targets of a charge that has been declared.", cues.CHARGES_AT, True),
    "unit fights": Moment("It has piled in, and is about to choose its targets.", cues.FIGHTS),
    "unit is attacked in melee": Moment("An enemy has declared blows at it.", cues.STRIKES_AT, True),
}
_OF_THE_ATTACKER = frozenset(("ap", "damage_dealt"))
"""The questions about a wound that are the attacker's, where the rest are the target's."""


def _leadership_test(game: Battle, number: int) -> Roll:
    unit = game.state.units[number]
    best = unit.leadership or max([model.leadership for model in unit.profile.models])
    return rolls.LEADERSHIP.needing(game.ask.leadership(unit, best))


def _morale_test(game: Battle, number: int) -> Roll:
    return rolls.MORALE.but(needs=_leadership_test(game, number).needs, modifier=game.state.units[number].losses)


def _add_command_points(game: Battle, side: int, points: int) -> None:
    player = game.state.players[side]
    player.command_points = max(0, player.command_points + points)


def _of_strike(strike: Strike, unit: Unit, victim: Model | None, cover: bool) -> Occasion:
    attacker, target = strike.attacker, strike.target
    if attacker is target:
        own = target.id if victim else NOBODY
        return Occasion(own, NOBODY, target.id, None, None, victim, None, cover, False)
    return Occasion(
        unit.id, attacker.id, target.id, strike.weapon, strike.models[0], victim, strike.range, cover, strike.melee
    )


class NinthGlossary(Glossary):
    lists = LISTS
    phases = MappingProxyType(_PHASES)
    shooting_phase, melee_phase = "shooting", "fight"
    attack_rolls = frozenset(("shots", "hit", "wound", "save", "damage", "ignore"))
    roll_groups = MappingProxyType({"run": ("advance",), "psychic": ("cast",), "feel-no-pain": ("ignore",)})
    numbers, truths = facts.NUMBERS, facts.TRUTHS
    stats, actions, weapon_qualities = levers.STATS, levers.ACTIONS, levers.WEAPON_QUALITIES
    moments = MappingProxyType(_MOMENTS)
    afflictions = deeds.AFFLICTIONS
    tests = MappingProxyType(
        {
            "leadership": Test("2D6 at or under the unit's Leadership.", _leadership_test, ("ld",)),
            "morale": Test("A die plus its losses this turn, at or under its Leadership.", _morale_test),
        }
    )
    purse = Purse(
        ("cp", "command-point", "command-points"),
        lambda game, side: game.state.players[side].command_points,
        _add_command_points,
        price,
    )
    deeds = deeds.DEEDS

    def occasion(self, game: Battle, subject: Any, asked: str) -> Occasion:
        kind = type(subject)
        if kind is Strike:
            return _of_strike(subject, subject.attacker, None, subject.is_at_cover)
        if kind is Unit:
            return Occasion(subject.id)
        if kind is Shot:
            unit, weapon, target, _, gap, model, cover = subject
            return Occasion(unit.id, unit.id, target.id, weapon, model, None, gap, cover, weapon.type == "melee")
        if kind is Blow:
            strike = subject.strike
            cover = strike.screened or bool(subject.traits & (HEAVY if strike.melee else LIGHT))
            if asked not in _OF_THE_ATTACKER:
                return _of_strike(strike, strike.target, subject.model, cover)
            return _of_strike(
                strike, strike.attacker, None if strike.attacker is strike.target else subject.model, cover
            )
        if kind is Victim:
            model, strike = subject
            if strike:
                return _of_strike(strike, model.unit, model, strike.is_at_cover)
            return Occasion(model.unit.id, target=model.unit.id, victim=model)
        if kind is Clash or kind is Targeting:
            unit, target = subject[:2]
            gap = self.gap(game, unit.id, target.id)
            return Occasion(unit.id, unit.id, target.id, range=gap, melee=kind is Clash and subject.melee)
        return subject if kind is Occasion else Occasion()

    def phase(self, game: Battle) -> str:
        return game.state.agenda.phase

    def active(self, game: Battle) -> int | None:
        first, *others = acting_sides(game)
        return None if others else first

    def fielded(self, game: Battle) -> Sequence[int]:
        return [unit.id for unit in game.state.units if unit.where == "field"]

    def gap(self, game: Battle, unit: int, other: int) -> float:
        """One that was wiped out this turn is where its last models fell. Passengers have no place."""
        state = game.state
        ours, theirs = (
            each.models if each.where == "field" else [model for model in each.roster if model.slain_on == state.tick]
            for each in (state.units[unit], state.units[other])
        )
        is_aboard = "aboard" in (state.units[unit].where, state.units[other].where)
        return state.space.gap(ours, theirs) if ours and theirs and not is_aboard else inf

    def foes(self, game: Battle, unit: int) -> Sequence[int]:
        return game.state.units[unit].foe_ids

    def has_status(self, game: Battle, unit: int, model: Any, status: str) -> bool:
        return status in game.state.units[unit].statuses

    def profiles(self, game: Battle, unit: int, model: Model | None) -> Sequence[Profile]:
        if model:
            return (model.profile,)
        found = game.state.units[unit]
        groups = found.groups
        if len(groups) == 1:
            return tuple(groups)
        return sorted(groups, key=lambda kind: -len(groups[kind])) or found.profile.models[-1:]

    def weapons(self, game: Battle, unit: int) -> Sequence[Weapon]:
        kinds = self.profiles(game, unit, None)
        return list(dict.fromkeys([mode for kind in kinds for arm in kind.arms for mode in arm.modes])) or [BARE_HANDS]

    def model(self, game: Battle, unit: int, number: int) -> Model:
        return game.state.models[number]

    def has_fled(self, game: Battle, unit: int, number: int) -> bool:
        model = game.state.models[number]
        return not model.wounds and model.slain_on < 0

    def fallen(self, game: Battle, unit: int) -> Sequence[Model]:
        return [model for model in game.state.units[unit].roster if model.slain_on >= 0]

    def worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].worth

    def wound_worth(self, game: Battle, unit: int) -> float:
        return game.state.units[unit].wound_points

    def harm_worth(self, game: Battle, odds: Odds, unit: int, harm: Harm) -> float:
        return stakes.harm_worth(game, odds, game.state.units[unit], harm)

    def stake(self, game: Battle, odds: Odds, attacker: int, target: int, cue: str) -> float:
        return stakes.stake(game, odds, attacker, target, cue)

    def score_worth(self, game: Battle) -> float:
        """A marker that is held for a round brings about five."""
        return OBJECTIVE_WORTH * game.setup.armies[0].points / 5
