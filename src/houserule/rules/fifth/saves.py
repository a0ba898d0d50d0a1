"""The rules of saves and cover, and of wounds that kill outright."""

from houserule.engine.adding import sum
from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Modifier, Rule, Share, Target, rule
from houserule.rules.common.actions import whether
from houserule.rules.fifth import advice
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.attack import save_against
from houserule.rules.fifth.casualties import afflict
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import IGNORES_ARMOUR, Blow, Shelter, Strike

BEST_SAVE = 2
IGNORING_COVER = frozenset((q.TEMPLATE, q.IGNORES_COVER))
_STAYS_UP = frozenset((st.GONE_TO_GROUND, st.FALLING_BACK, st.TURBO_BOOSTING))


@rule("wound-allocation", essential=True)
class WoundAllocation(Rule):
    """The owner gives every model a wound before any gets another. Identical models save as a group."""


@rule("saves", essential=True)
class Saves(Rule):
    """A model takes only its best save: armour (unless the AP is at most that save), invulnerable or cover."""

    def allows_armour(self, game: Battle, strike: Strike, usual: bool) -> bool:
        return usual and IGNORES_ARMOUR not in strike.weapon.qualities


def allows_cover(strike: Strike) -> bool:
    return IGNORING_COVER.isdisjoint(strike.weapon.qualities)


def covered_share(shelter: Shelter) -> float:
    saves = shelter.saves
    return (len(saves) - saves.count(NO_SAVE)) / len(saves)


@rule("cover")
class Cover(Rule):
    """If half of a unit is in area terrain or partly hidden from most firers, all of it takes the commonest save."""

    share: Share = 0.5
    wire: Target = 6
    hedges: Target = 5
    """Crops too."""
    usual_cover: Target = 4
    """Units, woods, ruins, walls, craters, wrecks and anything else."""
    fortifications: Target = 3

    def is_covered(self, game: Battle, shelter: Shelter, usual: bool) -> bool:
        return usual or (not shelter.unit.is_big and covered_share(shelter) >= self.share)

    def terrain_cover(self, game: Battle, shelter: Shelter, usual: int) -> int:
        best_first = sorted(set(shelter.saves) - {NO_SAVE})
        return max(best_first, key=shelter.saves.count)

    def cover_save(self, game: Battle, strike: Strike, usual: int) -> int:
        return usual if allows_cover(strike) else NO_SAVE

    @property
    def saves(self) -> dict[str, int]:
        """Of the kinds of terrain that do not give the usual cover."""
        return {"wire": self.wire, "hedge": self.hedges, "crops": self.hedges, "fortification": self.fortifications}


def go_to_ground(game: Battle, rule_id: str, unit: Unit) -> None:
    afflict(game, rule_id, unit, st.GONE_TO_GROUND, game.state.next_turn(unit.side))


def can_go_to_ground(unit: Unit) -> bool:
    """Vehicles and monsters are too big, and turbo-boosting bikes too fast."""
    return _STAYS_UP.isdisjoint(unit.statuses) and unit.where == "field" and not unit.is_big and not unit.is_locked


@rule("go-to-ground", needs="cover")
class GoToGround(Rule):
    """Before its saves against shooting, a unit may take +1 cover (6+ in the open) and give up its next turn."""

    bonus: Modifier = 1

    def before_saves(self, game: Battle, wounds: list[tuple[Blow, int]]) -> Step[None]:
        strike = wounds[0][0].strike
        unit = strike.target
        is_shot = not strike.melee and not strike.is_hazard
        if not is_shot or strike.attacker.side == unit.side or not can_go_to_ground(unit):
            return
        if not game.ask.may_go_to_ground(unit, True):
            return

        def foresee(odds: Odds) -> Prospect:
            standing = _expected_losses(game, odds, wounds)
            unit.statuses[st.GONE_TO_GROUND] = game.state.tick
            prone = _expected_losses(game, odds, wounds)
            del unit.statuses[st.GONE_TO_GROUND]
            saved = (standing - prone) * unit.wound_points
            turn = advice.turn_worth(game, unit)
            delay = game.state.space.haste(odds, unit) if saved > turn else 0.0
            return Prospect(risks=-saved, progress=-delay, spends=turn if saved else 1)

        if (yield from whether(self.id, unit.side, unit.id, "go-to-ground", "Go to ground", foresee)):
            go_to_ground(game, self.id, unit)

    def cover_save(self, game: Battle, strike: Strike, usual: int) -> int:
        is_prone = st.GONE_TO_GROUND in strike.target.statuses and allows_cover(strike)
        return max(BEST_SAVE, usual - self.bonus) if is_prone else usual


def _expected_losses(game: Battle, odds: Odds, wounds: list[tuple[Blow, int]]) -> float:
    return sum([count * (1 - odds.chance(save_against(game, blow))) for blow, count in wounds])


@rule("instant-death")
class InstantDeath(Rule):
    """An unsaved wound of at least twice the victim's Toughness kills it outright."""

    times_toughness: Count = 2

    def is_overwhelming(self, game: Battle, blow: Blow, usual: bool) -> bool:
        return usual or blow.strike.strength >= self.times_toughness * blow.victim.toughness

    def wounds_lost(self, game: Battle, blow: Blow, usual: int) -> int:
        return blow.victim.wounds if blow.overwhelming else usual

    def allows_feel_no_pain(self, game: Battle, blow: Blow, usual: bool) -> bool:
        return usual and not blow.overwhelming


@rule("feel-no-pain")
class FeelNoPain(Rule):
    """Ignores an unsaved wound on 4+, but not instant death, AP1, AP2 or what never allows an armour save."""

    ignores_on: Target = 4
    denied_by_ap: Count = 2
    """Or better."""

    def feel_no_pain_roll(self, game: Battle, blow: Blow, usual: Roll) -> Roll:
        if q.FEEL_NO_PAIN not in blow.victim.qualities:
            return usual
        ask = game.ask
        if 0 < ask.ap(blow, blow.strike.ap) <= self.denied_by_ap or not ask.allows_armour(blow.strike, True):
            return usual
        return usual.but(certain=None, needs=self.ignores_on) if ask.allows_feel_no_pain(blow, True) else usual
