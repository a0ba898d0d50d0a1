"""The types of ranged weapon, and who may be shot at."""

from typing import Literal

from houserule.engine.amounts import Amount
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Inches, Modifier, Rule, rule
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import NEVER
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Blow, Shot, Strike, Targeting


def is_clear(game: Battle, shot: Shot) -> bool:
    """Whether the target is out of melee, or may be shot all the same."""
    return not shot.target.foes or game.ask.shoots_into_melee(shot, False)


@rule("assault")
class Assault(Rule):
    """Assault weapons can be fired after an advance, at -1 to hit."""

    to_hit: Modifier = -1

    def can_fire(self, game: Battle, shot: Shot, usual: bool) -> bool:
        if usual or shot.weapon.type != "assault" or st.ADVANCED not in shot.unit.statuses:
            return usual
        return not shot.unit.foes and is_clear(game, shot)

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return (
            usual.plus(self.to_hit)
            if strike.weapon.type == "assault" and st.ADVANCED in strike.attacker.statuses
            else usual
        )


@rule("heavy")
class Heavy(Rule):
    """INFANTRY that moved fire Heavy weapons at -1 to hit."""

    to_hit: Modifier = -1

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        unit = strike.attacker
        is_unsteady = strike.weapon.type == "heavy" and st.MOVED in unit.statuses and q.INFANTRY in unit.keywords
        return usual.plus(self.to_hit) if is_unsteady else usual


@rule("rapid-fire")
class RapidFire(Rule):
    """A model within half range fires twice the shots."""

    times: Count = 2

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        return usual * self.times if shot.close and shot.weapon.type == "rapid-fire" else usual


@rule("pistol", essential=True)
class Pistol(Rule):
    """Fired in place of a model's other weapons, and even when engaged, at a unit that engages it."""

    def can_fire(self, game: Battle, shot: Shot, usual: bool) -> bool:
        unit = shot.unit
        return usual or (shot.weapon.type == "pistol" and shot.target in unit.foes and st.ADVANCED not in unit.statuses)


@rule("grenade", essential=True)
class Grenade(Rule):
    """One model of a unit may throw one, in place of its other weapons."""

    throwers: Count = 1


@rule("big-guns")
class BigGuns(Rule):
    """An engaged big model may shoot what engages it, Heavy weapons at -1, and at others only once that is dead."""

    heavy_to_hit: Modifier = -1

    def can_fire(self, game: Battle, shot: Shot, usual: bool) -> bool:
        unit = shot.unit
        if usual or not unit.foes or not game.ask.shoots_while_engaged(shot, unit.is_big):
            return usual
        is_ready = st.ADVANCED not in unit.statuses or (shot.weapon.type == "assault" and Assault in game.rules)
        return is_ready and (shot.target in unit.foes or is_clear(game, shot))

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        unit = strike.attacker
        is_cramped = strike.engaged and strike.weapon.type == "heavy" and unit.is_big and (unit.foes or not unit.models)
        return usual.plus(self.heavy_to_hit) if is_cramped else usual


@rule("blast")
class Blast(Rule):
    """Random shots are at least 3 against 6 models, and the most against 11. Never at a unit engaging the firer."""

    medium_unit: Count = 6
    fewest_shots: Count = 3
    large_unit: Count = 11

    def can_fire(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual and not (q.BLAST in shot.weapon.qualities and shot.target in shot.unit.foes)

    def shots(self, game: Battle, strike: Strike, usual: Amount) -> Amount:
        is_full = q.BLAST in strike.weapon.qualities and strike.target_size >= self.large_unit
        return Amount(usual.plus + usual.dice * usual.sides) if is_full else usual

    def least_shots(self, game: Battle, strike: Strike, usual: int) -> int:
        return (
            self.fewest_shots
            if q.BLAST in strike.weapon.qualities and strike.target_size >= self.medium_unit
            else usual
        )


@rule("look-out-sir")
class LookOutSir(Rule):
    """A small CHARACTER near a friendly big model, or unit of three, can be shot only if it is the nearest enemy.

    A nearer unit protects it even if that unit is hidden or engaged. Distances are from the firing unit as a whole.
    """

    most_wounds: Count = 9
    within: Inches = 3
    least_models: Count = 3

    def may_target(self, game: Battle, targeting: Targeting, usual: bool) -> bool:
        unit, target, _, candidates = targeting
        if not usual or q.CHARACTER not in target.keywords or not is_shielded(game, target):
            return usual
        nearest = next((each for each in candidates if each is target or not is_small_character(game, each)), target)
        gap = game.state.space.gap
        return nearest is target or gap(unit.models, target.models) <= gap(unit.models, nearest.models)


def is_small_character(game: Battle, unit: Unit) -> bool:
    return q.CHARACTER in unit.keywords and unit.most_wounds <= game.rules[LookOutSir].most_wounds


def shields_of(game: Battle, unit: Unit) -> list[Unit]:
    """The friendly units that would protect a character near to them."""
    settings = game.rules[LookOutSir]
    return [
        each
        for each in game.state.fielded(unit.side)
        if (each.is_big and each.most_wounds > settings.most_wounds)
        or (q.CHARACTER not in each.keywords and (each.is_big or len(each.models) >= settings.least_models))
    ]


def is_shielded(game: Battle, unit: Unit) -> bool:
    if unit.where != "field" or not is_small_character(game, unit):
        return False
    nearest = game.state.space.by_distance(unit, shields_of(game, unit))
    return bool(nearest) and nearest[0][0] <= game.rules[LookOutSir].within


@rule("indirect")
class Indirect(Rule):
    """It needs no line of sight. With the 2022 penalty, fire at the unseen has worse skill and meets better saves."""

    penalty: Literal["none", "2022"] = "none"

    def needs_sight(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual and q.INDIRECT not in shot.weapon.qualities

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.needing(min(NEVER, strike.skill + 1)) if strike.unseen and self.penalty == "2022" else usual

    def cover_bonus(self, game: Battle, blow: Blow, usual: int) -> int:
        return usual + 1 if blow.strike.unseen and self.penalty == "2022" else usual
