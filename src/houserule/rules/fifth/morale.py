"""Leadership tests, falling back, regrouping and pinning."""

from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import DiceCount, Inches, Rule, Share, rule
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import afflict, destroy
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.saves import can_go_to_ground, go_to_ground
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Nerve, Outcome, Pace
from houserule.rules.fifth.turns import next_squad
from houserule.rules.fifth.weapons import Ordnance, is_ordnance_barrage


def leadership_test(game: Battle, roll: Roll, nerve: Nerve, penalty: int = 0) -> Roll:
    """A test on a squad's Leadership, as the rules in force shape it. A penalty adds to the dice."""
    roll = roll.needing(game.ask.leadership(nerve.unit, nerve.unit.leadership))
    return game.shape(roll.plus(penalty) if penalty else roll, nerve)


def passes(game: Battle, roll: Roll, nerve: Nerve, penalty: int = 0) -> bool:
    """Makes a Leadership test."""
    return game.throw(leadership_test(game, roll, nerve, penalty), nerve.unit.id).passed


@rule("morale")
class Morale(Rule):
    """A unit tests after losing a quarter of its models in a phase, a tank shock or a lost combat, or it falls back."""

    losses: Share = 0.25

    def morale_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        return usual.but(certain=False) if st.FALLING_BACK in nerve.unit.statuses else usual


def holds(game: Battle, nerve: Nerve) -> bool:
    """A morale test with no penalty."""
    return Morale not in game.rules or passes(game, rolls.MORALE, nerve)


def check_morale(game: Battle) -> Step[None]:
    """At the end of a phase, the active side first."""
    state = game.state
    for unit in (*state.armies[state.active], *state.armies[1 - state.active]):
        if not unit.losses:
            continue
        losses, unit.losses = unit.losses, 0
        if unit.where != "field" or unit.lead is not unit or unit.is_locked:
            continue
        left = sum([not model.profile.armour for model in unit.squad])
        if losses >= game.rules[Morale].losses * (left + losses) and not holds(game, Nerve(unit, "casualties")):
            yield from fall_back(game, unit)


def fall_back(game: Battle, unit: Unit, from_melee: bool = False) -> Step[None]:
    """Breaks a squad, if it is not broken already, and moves it towards its own edge."""
    unit.statuses.pop(st.GONE_TO_GROUND, None)
    if st.FALLING_BACK not in unit.statuses:
        afflict(game, "fall-back", unit, st.FALLING_BACK, st.FOR_GOOD)
    game.state.unlock(unit)
    game.state.mark(unit, st.MOVED)
    if not (yield from game.state.space.fall_back(unit, from_melee)):
        destroy(game, "fall-back", unit)


def regroups(game: Battle, nerve: Nerve) -> bool:
    """A fleeing squad's attempt to regroup."""
    roll = leadership_test(game, rolls.REGROUP, nerve)
    if roll.certain is False or not game.throw(roll, nerve.unit.id).passed:
        return False
    del nerve.unit.statuses[st.FALLING_BACK]
    game.emit(Did(roll.rule, nerve.unit.id, "regroups"))
    return True


@rule("fall-back", essential=True)
class FallBack(Rule):
    """A broken unit flees 2D6" towards its own edge each turn, and is lost there or if it is trapped."""

    dice: DiceCount = 2
    move_after_regrouping: Inches = 3

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(20, "movement", _movers, _activate, check_morale))

    def fall_back_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(dice=usual.dice - rolls.FALL_BACK.dice + self.dice)

    def may_charge(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and st.FALLING_BACK not in unit.statuses

    def paces(self, game: Battle, unit: Unit, usual: tuple[Pace, ...]) -> tuple[Pace, ...]:
        return (
            (Pace("move", self.move_after_regrouping, ignores_terrain=True),)
            if st.REGROUPED in unit.statuses
            else usual
        )


def _movers(game: Battle) -> list[int]:
    """By default those nearest the enemy go first, to clear the way, and lone characters last, to join others."""
    state = game.state
    enemies = [model for enemy in state.squads(1 - state.active) for model in enemy.squad[:1]]
    squads = sorted(state.squads(state.active), key=lambda unit: state.space.gap(unit.squad[:1], enemies))
    return [unit.id for unit in sorted(squads, key=lambda unit: unit.is_character)]


def _activate(game: Battle, queue: list[int]) -> Step[None]:
    unit = yield from next_squad(game, "fall-back", queue)
    if unit and unit.where == "field":
        yield from take_movement_phase(game, unit)


def take_movement_phase(game: Battle, unit: Unit) -> Step[None]:
    if st.FALLING_BACK in unit.statuses:
        if not regroups(game, Nerve(unit, "turn")):
            yield from fall_back(game, unit)
            return
        game.state.mark(unit, st.REGROUPED, st.MOVED)
    yield from game.ask.take_move(unit)


@rule("regroup")
class Regroup(Rule):
    """A fleeing unit tests to rally, unless it is below half strength, out of coherency or near the enemy."""

    least_strength: Share = 0.5
    enemy_within: Inches = 6

    def regroup_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        unit, space = nerve.unit, game.state.space
        if nerve.cause != "charged":
            if unit.strength_share < self.least_strength or not space.is_coherent(unit):
                return usual
            enemies = [model for enemy in game.state.squads(1 - unit.side) for model in enemy.squad]
            if space.gap(unit.squad, enemies) <= self.enemy_within:
                return usual
        return usual.but(certain=None)


def take_pinning_test(game: Battle, rule_id: str, nerve: Nerve, penalty: int = 0) -> None:
    """The unit goes to ground if it can, and fails the test."""
    if can_go_to_ground(nerve.unit) and not passes(game, rolls.PINNING.but(rule=rule_id), nerve, penalty):
        go_to_ground(game, rule_id, nerve.unit)


def barrage_penalty(game: Battle, outcome: Outcome) -> int:
    """What an ordnance barrage adds to the pinning test that it causes."""
    is_barrage = any(is_ordnance_barrage(strike.weapon) for strike, _ in outcome.strikes_that_wounded(q.PINNING))
    return game.rules[Ordnance].pinning_penalty if is_barrage and Ordnance in game.rules else 0


@rule("pinning")
class Pinning(Rule):
    """After any unsaved wound from a unit's pinning weapons, the target tests Leadership or goes to ground."""

    def after_shooting(self, game: Battle, outcome: Outcome) -> None:
        if outcome.strikes_that_wounded(q.PINNING):
            take_pinning_test(
                game, self.id, Nerve(outcome.situation.target, "shooting"), barrage_penalty(game, outcome)
            )
