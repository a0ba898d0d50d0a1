"""The patch's changes to weapons: rapid fire, suppression and pinning."""

from typing import Literal

from houserule.engine.adding import sum
from houserule.engine.rolls import Roll
from houserule.engine.rules import Modifier, Rule, Sides, rule
from houserule.engine.state import Status
from houserule.rules.biomorph.appendix import SUPPRESSING
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.casualties import afflict
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import barrage_penalty, passes, take_pinning_test
from houserule.rules.fifth.special_rules import is_fearless, is_stubborn
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Going, Nerve, Outcome, Shot, Slowing, Strike
from houserule.rules.fifth.weapons import RapidFire

SUPPRESSED = Status("suppressed")
ENTANGLED = Status("entangled")
# Nerve
SUPPRESSION = Roll("suppression", "suppression", dice=2, under=True)


@rule("mobile-rapid-fire", needs=("rapid-fire", "tabletop"))
class MobileRapidFire(Rule):
    """Moved or not, a rapid fire weapon has one shot at full range and two within 12"."""

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        if (
            usual
            or not shot.moved
            or shot.weapon.type != "rapid-fire"
            or shot.range <= game.rules[RapidFire].close_range
        ):
            return usual
        with game.supposing:
            return game.ask.bursts(shot._replace(moved=False), 1)


@rule("no-gets-hot", removes="gets-hot")
class NoGetsHot(Rule):
    """Weapons no longer get hot."""


def is_shaken_up(unit: Unit) -> bool:
    return SUPPRESSED in unit.statuses or ENTANGLED in unit.statuses


def _wounds(outcome: Outcome, *qualities: str) -> int:
    """Unsaved, from weapons with any of these qualities."""
    pairs = zip(outcome.situation.strikes, outcome.unsaved, strict=True)
    return sum([count for strike, count in pairs if not strike.weapon.qualities.isdisjoint(qualities)])


def _has_slain(outcome: Outcome, quality: str) -> bool:
    """Wounds land together, so a weapon shares in a death if the survivors cannot be carrying all of its wounds."""
    pairs = zip(outcome.situation.strikes, outcome.slain, strict=True)
    if any(count and quality in strike.weapon.qualities for strike, count in pairs):
        return True
    carried = sum([model.profile.wounds - model.wounds for model in outcome.situation.target.squad])
    return any(outcome.slain) and _wounds(outcome, quality) > carried


def _steadied(game: Battle, nerve: Nerve, usual: Roll) -> Roll:
    """The stubborn ignore the modifier, and a double 1 passes if the setting says so."""
    usual = usual.but(modifier=0) if is_stubborn(game, nerve.unit) else usual
    return usual.but(always_passes=(2,)) if game.rules[Suppression].double_one_passes else usual


class HeadsDown(Rule):
    """What suppression does to a unit, and entanglement too. The two do not add up."""

    def _holds(self, game: Battle, unit: Unit) -> bool:
        raise NotImplementedError

    def ballistic_skill(self, game: Battle, strike: Strike, usual: int) -> int:
        return max(0, usual - game.rules[Suppression].skill_lost) if self._holds(game, strike.attacker) else usual

    def is_hampered(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or self._holds(game, unit)

    def run_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(sides=game.rules[Suppression].run_die, modifier=0) if self._holds(game, unit) else usual

    def slowing(self, game: Battle, going: Going, usual: Slowing | None) -> Slowing | None:
        """Under `slows-terrain-ignorers`, those whom terrain never slows are slowed as if they were anyone else."""
        if usual or not game.rules[Suppression].slows_terrain_ignorers or not self._holds(game, going.unit):
            return usual
        plain = Going(going.unit, going.pace._replace(flies=False, is_slowed=True), frozenset())
        return usual if going == plain else game.ask.slowing(plain, None)


@rule("suppression")
class Suppression(HeadsDown):
    """Casualties from suppressing weapons force a test at -1 a wound. Failure is -1 BS and slow going for a turn."""

    trigger: Literal["casualty", "wound"] = "casualty"
    double_one_passes: bool = True
    slows_terrain_ignorers: bool = False
    penalty_per_wound: Modifier = 1
    skill_lost: Modifier = 1
    run_die: Sides = 3

    def _holds(self, game: Battle, unit: Unit) -> bool:
        return SUPPRESSED in unit.statuses

    def after_shooting(self, game: Battle, outcome: Outcome) -> None:
        unit, wounds = outcome.situation.target, _wounds(outcome, SUPPRESSING, q.PINNING)
        if not wounds or unit.is_vehicle or is_fearless(game, unit):
            return
        must_test = self.trigger == "wound" or _wounds(outcome, q.PINNING) or _has_slain(outcome, SUPPRESSING)
        if must_test and not passes(game, SUPPRESSION, Nerve(unit, "shooting"), self.penalty_per_wound * wounds):
            afflict(game, self.id, unit, SUPPRESSED, game.state.own_turn(unit.side))

    def suppression_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        return _steadied(game, nerve, usual)


@rule("two-step-pinning", needs="suppression", replaces="pinning")
class TwoStepPinning(Rule):
    """Pinning weapons pin only a unit that is suppressed or entangled, and that fails a second test at -1 a wound."""

    penalty_per_wound: Modifier = 1
    keeps_barrage_penalty: bool = False
    """Whether an ordnance barrage's own -1 is added."""

    def after_shooting(self, game: Battle, outcome: Outcome) -> None:
        unit, wounds = outcome.situation.target, _wounds(outcome, q.PINNING)
        if wounds and is_shaken_up(unit) and not is_fearless(game, unit):
            penalty = self.penalty_per_wound * wounds + self.keeps_barrage_penalty * barrage_penalty(game, outcome)
            take_pinning_test(game, self.id, Nerve(unit, "shooting"), penalty)

    def pinning_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        return _steadied(game, nerve, usual) if nerve.cause == "shooting" else usual
