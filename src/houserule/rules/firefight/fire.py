"""The Shooting and Firefight phases, and lying down."""

from collections.abc import Sequence

from houserule.engine.adding import sum
from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Inches, Modifier, Rule, rule
from houserule.rules.common.events import Announced
from houserule.rules.common.phases import Phase
from houserule.rules.firefight.attack import HAIR, Attack, carry_out, declare
from houserule.rules.firefight.events import OpenedFire
from houserule.rules.firefight.hooks import Battle, Phases
from houserule.rules.firefight.orders import Orders
from houserule.rules.firefight.profiles import VEHICLE
from houserule.rules.firefight.state import Figure, Unit
from houserule.rules.firefight.statuses import MOVED, PRE_ASSAULT
from houserule.rules.firefight.subjects import SHOOTS, WEAPON_FIRES, Aim, Kind, Strike
from houserule.rules.firefight.tape import tape_of
from houserule.rules.firefight.turns import next_unit


def _aim(game: Battle, unit: Unit, kind: Kind) -> Aim:
    tape, target = tape_of(game), game.state.units[unit.target]
    situation = tape.situation(kind, unit, target, tape.ranges(unit, target))
    return Aim(unit, target, situation.range, kind, situation.in_cover)


def _can_still_fire(game: Battle, unit: Unit) -> bool:
    return bool(unit.firers and game.state.units[unit.target].models)


def _as_ordered(game: Battle, units: Sequence[Unit], kind: Kind) -> Step[list[Attack]]:
    """The attacks that these units have been ordered to make, as the rules that wait for them leave them."""
    is_heard = game.rules.takes_cues
    for unit in units if is_heard else ():
        if _can_still_fire(game, unit) and (yield from game.cue(SHOOTS, _aim(game, unit, kind))):
            unit.firers = []
    attacks = [_declared(game, unit, kind) for unit in units if _can_still_fire(game, unit)]
    for unit in units:
        unit.target, unit.firers = -1, []
    for at, attack in enumerate(attacks if is_heard else ()):
        attacks[at] = yield from cue_weapons(game, attack)
    return [attack for attack in attacks if attack.unit.models and attack.volleys] if is_heard else attacks


def cue_weapons(game: Battle, attack: Attack) -> Step[Attack]:
    """The attack, less the weapons that a rule calls off."""
    situation, volleys = attack.situation, attack.volleys
    aim = Aim(attack.unit, attack.target, situation.range, situation.kind, situation.in_cover)
    for weapon in dict.fromkeys(volley.weapon for volley in volleys):
        if attack.unit.models and (yield from game.cue(WEAPON_FIRES, aim._replace(weapon=weapon))):
            volleys = tuple(volley for volley in volleys if volley.weapon is not weapon)
    return attack._replace(volleys=volleys)


def _declared(game: Battle, unit: Unit, kind: Kind) -> Attack:
    tape, target, ids = tape_of(game), game.state.units[unit.target], unit.ids
    ranges = tape.ranges(unit, target)
    firers = [(f, [ranges[at] for at in places if ids[at] in unit.firers]) for f, places in unit.figures.items()]
    return declare(game, unit, target, tape.situation(kind, unit, target, ranges), firers)


def open_fire(game: Battle, attack: Attack) -> Step[None]:
    if not attack.target.models:
        return
    kind, inches, in_cover, is_down = attack.situation
    shots = sum([volley.dice for volley in attack.volleys])
    standing = sum([volley.dice for volley in attack.volleys if MOVED not in volley.attacker.statuses])
    is_keen = any(PRE_ASSAULT in volley.attacker.statuses for volley in attack.volleys)
    unit, target = attack.unit.id, attack.target.id
    game.emit(OpenedFire(kind, unit, target, round(inches, 1), shots, standing, is_keen, in_cover, is_down))
    yield from carry_out(game, attack)


def shoot(game: Battle, unit: Unit) -> Step[None]:
    """The fire that a unit has been ordered to give in the Shooting phase."""
    for attack in (yield from _as_ordered(game, [unit], "shooting")):
        yield from open_fire(game, attack)


@rule("shooting")
class Shooting(Rule):
    """The active player's units may each fire at one visible enemy that is beyond firefight range.

    All fire is at -1 against cover and -1 against a unit that is lying down. A 1 misses, and a 6 hits.
    """

    cover: Modifier = -1
    lying_down: Modifier = -1

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(20, self.id, self._begin, self._activate))

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        situation = strike.situation
        modifier = self.cover * game.ask.has_cover(strike, situation.in_cover) + self.lying_down * situation.lying_down
        return usual.but(modifier=usual.modifier + modifier, always_fails=(1,), always_passes=(6,))

    def _begin(self, game: Battle) -> list[int]:
        return [unit.id for unit in game.state.fielded(game.state.active)]

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        unit = yield from next_unit(game, self.id, queue)
        yield from Orders(game, unit, "shooting").give()
        if unit.firers:
            yield from shoot(game, unit)


@rule("firefight")
class Firefight(Rule):
    """Units of both sides may fire at a visible enemy within 12", all at once. A model fires once in a player turn.

    The active player gives his orders first. Those who lie down are down before any shot.
    """

    range: Inches = 12

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(30, self.id, self._begin, self._activate, self._exchange))

    def firefight_range(self, game: Battle, nothing: None, usual: float) -> float:
        return self.range

    def _begin(self, game: Battle) -> list[int]:
        state, reach = game.state, game.ask.firefight_range(None, -1.0) + HAIR
        ours, theirs = state.fielded(state.active), state.fielded(1 - state.active)
        groups = [enemy.ids for enemy in theirs]
        pairs = [
            (unit.id, enemy.id)
            for unit in ours
            for enemy, gap in zip(theirs, state.ground.table.group_gaps(unit.ids, groups), strict=True)
            if gap <= reach
        ]
        return [*sorted({own for own, _ in pairs}), *sorted({other for _, other in pairs})]

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        return Orders(game, game.state.units[queue.pop(0)], "firefight").give()

    def _exchange(self, game: Battle) -> Step[None]:
        attacks = yield from _as_ordered(game, [unit for unit in game.state.units if unit.firers], "firefight")
        if attacks:
            game.emit(Announced(self.id, "Firefight: all fire at once"))
        for attack in attacks:
            yield from open_fire(game, attack)


@rule("lay-down")
class LyingDown(Rule):
    """A model that is no vehicle may lie down in place of firing, in either phase. It stays down until it moves.

    A unit counts as lying down if half of its models are.
    """

    def may_lie_down(self, game: Battle, figure: Figure, usual: bool) -> bool:
        return usual or VEHICLE not in game.ask.qualities(figure, figure.profile.qualities)
