"""The Melee phase: charges, blows, and the loser's retreat."""

from houserule.engine.decisions import Pose, Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Inches, Rule, rule
from houserule.rules.common.events import Announced, Did
from houserule.rules.common.field import towards
from houserule.rules.common.leeway import Stride
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import confirm, in_words
from houserule.rules.firefight.attack import HAIR, Attack, Counted, carry_out, declare
from houserule.rules.firefight.charges import declare_charge, make_charge
from houserule.rules.firefight.hooks import Battle, Phases
from houserule.rules.firefight.state import Figure, Unit
from houserule.rules.firefight.subjects import FIGHTS, Aim, Situation, Strike
from houserule.rules.firefight.suppression import suppress
from houserule.rules.firefight.tape import tape_of
from houserule.rules.firefight.turns import next_unit
from houserule.table.table import Move


def _wounds(melee: list[Unit]) -> list[int]:
    return [sum([model.wounds for unit in melee if unit.side == side for model in unit.models]) for side in (0, 1)]


@rule("melee")
class Melee(Rule):
    """Chargers go up to their Move. Both sides strike at once; the one that loses more wounds falls back, suppressed.

    A model strikes at the nearest enemy in the melee, if that is within 3". A tie fights on in the next Melee phase.
    """

    reach: Inches = 3
    fall_back: Inches = 6

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(40, self.id, self._declare, self._charge, self._fight))

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(always_fails=(1,), always_passes=(6,))

    def _declare(self, game: Battle) -> Step[list[int]]:
        units = game.state.fielded(game.state.active)
        for unit in units:
            yield from declare_charge(game, unit, self.reach)
        return [unit.id for unit in units if unit.target >= 0]

    def _charge(self, game: Battle, queue: list[int]) -> Step[None]:
        unit = yield from next_unit(game, self.id, queue)
        yield from make_charge(game, unit)

    def _fight(self, game: Battle) -> Step[None]:
        state = game.state
        waiting = [unit for unit in state.units if unit.foes]
        while waiting:
            melee = waiting[:1]
            for unit in melee:
                melee += [foe for foe in state.foes_of(unit) if foe not in melee]
            waiting = [unit for unit in waiting if unit not in melee]
            if any(unit.foes for unit in melee):
                yield from self._fight_out(game, melee)

    def _fight_out(self, game: Battle, melee: list[Unit]) -> Step[None]:
        state, stayed = game.state, []
        game.emit(Announced(self.id, "Melee: both sides strike at once"))
        for unit, foe in [(each, other) for each in melee for other in state.foes_of(each)]:
            if foe.id in unit.foes and (yield from game.cue(FIGHTS, Aim(unit, foe, 0.0, "melee"))):
                stayed.append((unit, foe))
        before = _wounds(melee)
        for attack in [attack for unit in melee for attack in self._blows(game, unit)]:
            if (attack.unit, attack.target) not in stayed:
                yield from carry_out(game, attack)
        # What the rules do about the fallen, such as a blow struck back, counts towards the result.
        yield from game.react()
        losses = [had - has for had, has in zip(before, _wounds(melee), strict=True)]
        for unit in melee:
            if unit.side == beaten_side(losses) and unit.foes:
                if state.table:
                    yield from self._fall_back(game, unit)
                else:
                    game.emit(Did(self.id, unit.id, f'is beaten, and falls back {self.fall_back:g}"'))
                    unit.stir(state.tick, unit.models)
                give_way(game, unit)
        for unit in melee if state.table else ():
            if (
                unit.foes
                and min(state.ground.table.group_gaps(unit.ids, [f.ids for f in state.foes_of(unit)])) > self.reach
            ):
                state.disengage(unit)
        if any(unit.foes for unit in melee):
            game.emit(Announced(self.id, "The melee is tied, and goes on"))

    def _blows(self, game: Battle, unit: Unit) -> list[Attack]:
        foes, attacks, counted = game.state.foes_of(unit), [], Counted()
        gaps = [tape_of(game).gaps_to(unit, foe) for foe in foes]
        nearest = [each.index(min(each)) for each in zip(*gaps, strict=True)]
        for index, (foe, away) in enumerate(zip(foes, gaps, strict=True)):
            strikers = [
                (figure, [0.0 for at in places if nearest[at] == index and away[at] <= self.reach + 0.05 + HAIR])
                for figure, places in unit.figures.items()
            ]
            attacks.append(declare(game, unit, foe, Situation("melee", lying_down=foe.is_down), strikers, counted))
        return attacks

    def _fall_back(self, game: Battle, unit: Unit) -> Step[None]:
        """Straight away from its foes, over any ground, as far as it can. A drawn move must get about as far."""
        state, ground = game.state, game.state.ground
        table, gait = ground.table, ground.gait._replace(slips=True)
        foes = [body for foe in state.foes_of(unit) for body in foe.ids]
        goal = towards(table.centre(unit.ids), table.centre(foes), -self.fall_back)
        planned = table.plan_move(unit.ids, *goal, self.fall_back, gait)

        def gap_after(move: Move) -> float:
            trial = table.copy()
            trial.apply(move)
            return trial.gap(unit.ids, foes)

        def objection(paths: list[list[Pose]]) -> str | None:
            if fault := table.check_move(unit.ids, paths, self.fall_back, gait):
                return in_words(fault, self.id, cohering=ground.cohering)
            is_short = gap_after(table.make_move(unit.ids, paths)) < gap_after(planned) - 1
            return f"{self.id}: the loser must fall back as far as it can." if is_short else None

        move = yield from confirm(ground, self.id, unit, planned, objection, Stride("Fall back", self.fall_back, gait))
        ground.shift(self.id, unit, move, "is beaten, and falls back")


def beaten_side(losses: list[int]) -> int | None:
    """Of the wounds that each side has lost."""
    return None if losses[0] == losses[1] else int(losses[1] > losses[0])


def give_way(game: Battle, unit: Unit) -> None:
    game.state.disengage(unit)
    suppress(game, Melee.id, unit)


@rule("locked-in-melee", needs="melee")
class LockedInMelee(Rule):
    """A unit whose melee goes on does not move, fire or lie down, and nobody fires at it."""

    def may_move(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and not unit.foes

    def may_fire(self, game: Battle, figure: Figure, usual: bool) -> bool:
        return usual and not figure.unit.foes

    def may_fire_at(self, game: Battle, aim: Aim, usual: bool) -> bool:
        return usual and (not aim.target.foes or game.ask.may_fire_into_melee(aim, False))
