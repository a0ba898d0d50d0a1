"""Kinds of terrain, their traits, and what each trait does."""

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Inches, Modifier, Rule, Target, rule
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Did
from houserule.rules.ninth import advice
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.hooks import Actions, Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Blow, Charge, Strike
from houserule.rules.ninth.traits import BREACHABLE, DEFENSIBLE, DENSE, HEAVY, LIGHT, LINE, SCALEABLE
from houserule.table.terrain import AREA, CLIMB, DIFFICULT, IMPASSABLE, SOLID, VEIL

_BARRICADE = SOLID | LIGHT | HEAVY | LINE | DEFENSIBLE | DIFFICULT
_RUIN_WALL = SOLID | LIGHT | DEFENSIBLE
_PIECES = {
    "ruin": AREA | LIGHT | VEIL | DEFENSIBLE,
    "wood": AREA | DENSE | DEFENSIBLE | DIFFICULT,
    "crater": AREA | LIGHT | DIFFICULT,
    "barricade": _BARRICADE,
    "fortification": _BARRICADE,
    "wall": _BARRICADE,
    "hedge": SOLID | DIFFICULT,
    "rock": SOLID | LIGHT | SCALEABLE | CLIMB,
    "crops": DIFFICULT,
    "wire": DIFFICULT,
    "swamp": DIFFICULT,
    "wreck": _BARRICADE,
}


@rule("pieces", needs="terrain")
class Pieces(Rule):
    """Ruins, woods, craters and barricades have their usual traits. Low walls are barricades. Rocks can be climbed."""

    step_over: Inches = 1
    """What is no taller than this needs no climb."""

    def terrain_traits(self, game: Battle, piece: tuple[str, float], usual: int) -> int:
        kind, height = piece
        if kind == "wall" and height > self.step_over:
            return _RUIN_WALL | (BREACHABLE if Breachable in game.rules else SCALEABLE | CLIMB)
        traits = _PIECES.get(kind, usual)
        if traits & (SOLID | IMPASSABLE) == SOLID and height > self.step_over:
            traits |= SCALEABLE | CLIMB
        if height < game.rules[DenseCover].least_height:
            traits &= ~DENSE
        if Obscuring not in game.rules or height + game.rules[Obscuring].walls_add < game.rules[Obscuring].least_height:
            traits &= ~VEIL
        return traits


@rule("terrain")
class Terrain(Rule):
    """Area terrain covers models on foot inside it, and an obstacle those within 3" behind it. Hills are ground."""

    def takes_cover(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or unit.is_foot


@rule("light-cover", needs="terrain")
class LightCover(Rule):
    """+1 to armour saves against shots."""

    bonus: Modifier = 1

    def cover_bonus(self, game: Battle, blow: Blow, usual: int) -> int:
        is_covered = blow.traits & LIGHT and not blow.strike.melee
        return usual + self.bonus if is_covered and not game.ask.ignores_cover(blow.strike, False) else usual


@rule("heavy-cover", needs="terrain")
class HeavyCover(Rule):
    """+1 to armour saves in melee, unless the saving model charged."""

    bonus: Modifier = 1

    def cover_bonus(self, game: Battle, blow: Blow, usual: int) -> int:
        is_braced = blow.traits & HEAVY and blow.strike.melee and st.CHARGED not in blow.strike.target.statuses
        return usual + self.bonus if is_braced and not game.ask.ignores_cover(blow.strike, False) else usual


def _towers(unit: Unit, wounds: int) -> bool:
    return unit.most_wounds >= wounds or q.AIRCRAFT in unit.keywords


@rule("dense-cover", needs="terrain")
class DenseCover(Rule):
    """-1 to hit across or into it, unless one target model is in the clear. Not at aircraft or models of 18 wounds."""

    to_hit: Modifier = -1
    least_height: Inches = 3
    too_big: Count = 18

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        is_screened = strike.screened and not _towers(strike.target, self.too_big)
        return usual.plus(self.to_hit) if is_screened and not game.ask.ignores_cover(strike, False) else usual


@rule("obscuring", needs="terrain")
class Obscuring(Rule):
    """Only aircraft and models of 18 wounds are seen across a tall ruin. Those that touch it see and are seen."""

    least_height: Inches = 5
    walls_add: Inches = 2
    """A table gives the height of a ruin's rubble, and its walls stand so much higher."""
    too_big: Count = 18

    def is_obscured_by_ruins(self, game: Battle, target: Unit, usual: bool) -> bool:
        return not _towers(target, self.too_big)


@rule("difficult", needs="terrain")
class Difficult(Rule):
    """A move or a charge through it loses 2", unless the unit can FLY."""

    loss: Inches = 2

    def terrain_loss(self, game: Battle, unit: Unit, usual: float) -> float:
        return usual if q.FLY in unit.keywords else usual + self.loss


@rule("breachable", needs="terrain")
class Breachable(Rule):
    """Models on foot pass through a ruin's walls. Others go round."""

    def barred_terrain(self, game: Battle, unit: Unit, usual: int) -> int:
        return usual if unit.is_foot else usual | BREACHABLE


@rule("scaleable", needs="terrain")
class Scaleable(Rule):
    """Only models on foot, or that FLY, get over what is over 1" tall. The climb counts, and nobody stops on top."""

    def barred_terrain(self, game: Battle, unit: Unit, usual: int) -> int:
        return usual & ~SCALEABLE if unit.is_foot else usual


ALWAYS_BARRED = IMPASSABLE | SCALEABLE
"""Until a rule lets a unit climb."""


@rule("defensible", needs="terrain")
class Defensible(Rule):
    """Unengaged INFANTRY charged in such cover fire Overwatch on 5+, or fire none and gain +1 to hit in melee."""

    overwatch_on: Target = 5
    to_hit: Modifier = 1

    def _is_dug_in(self, game: Battle, unit: Unit, charger: Unit) -> bool:
        if q.INFANTRY not in unit.keywords or unit.foes:
            return False
        cover = game.state.space.cover(unit, charger)
        return all(cover.get(body, 0) & DEFENSIBLE for body in unit.ids)

    def overwatch_hits_on(self, game: Battle, charge: Charge, usual: int) -> int:
        return min(usual, self.overwatch_on) if self._is_dug_in(game, charge.targets[0], charge.unit) else usual

    def ways_to_meet_charge(self, game: Battle, charge: Charge, usual: Actions) -> Actions:
        ready = [
            unit
            for unit in charge.targets
            if st.SET_TO_DEFEND not in unit.statuses and self._is_dug_in(game, unit, charge.unit)
        ]

        def brace() -> None:
            for unit in ready:
                game.state.mark(unit, st.SET_TO_DEFEND)
                game.emit(Did(self.id, unit.id, "sets to defend"))

        def foresee(odds: Odds) -> Prospect:
            charger = advice.threat(game, odds, charge.unit)
            return Prospect(0.15 * sum([advice.threat(game, odds, unit).blows(charger, False) for unit in ready]))

        return (*usual, Action("set-to-defend", "Set to defend", brace, foresee)) if ready else usual

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.plus(self.to_hit) if st.SET_TO_DEFEND in strike.attacker.statuses and strike.melee else usual


@rule("defence-line", needs="terrain")
class DefenceLine(Rule):
    """A unit behind it can be charged and fought across it at 2"."""

    reach: Inches = 2

    def reach_across_line(self, game: Battle, unit: Unit, usual: float) -> float:
        return max(usual, self.reach)
