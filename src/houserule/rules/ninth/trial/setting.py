"""The game in which two SPECs meet, with the circumstances that they state."""

from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.specs import Side, circumstance
from houserule.rules.common import stating
from houserule.rules.common.stating import either_says
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.shooting import batteries_of
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.stated import Stated, state_answers
from houserule.rules.ninth.traits import DEFENSIBLE, DENSE, HEAVY, LIGHT
from houserule.rules.ninth.trial import units

USUAL_RANGE = 12.0

_COVERS = {"light": LIGHT, "heavy": HEAVY, "dense": DENSE, "defensible": DEFENSIBLE}
_PASSED = (rolls.HIT.name, rolls.WOUND.name)


class Setting(NamedTuple):
    game: Battle
    attacker: Unit
    target: Unit
    melee: bool
    overwatch: bool
    assumed: list[str]


def set_up(rules: Rulebook, attacker: Side, target: Side) -> Setting:
    sides, assumed = (attacker, target), list[str]()
    charges = bool(attacker.qualities(("charging", st.CHARGED)))
    melee = stating.is_melee(attacker, target, charges)
    distance = circumstance(sides, "range", stating.inches)
    traits = _cover(sides)
    ours, handfuls = (attacker.unit, {}) if attacker.unit else units.attackers(rules, attacker, melee, distance)
    armies = (
        stating.army_of(attacker, "ninth", [units.with_rerolls(attacker, ours)]),
        stating.army_of(target, "ninth", [target.unit or units.targets(rules, target)]),
    )
    game = stating.StatedGame(rules, Setup(armies, stated=True))
    game.passed = {name: _PASSED[: each.sure] for name, each in handfuls.items() if each.sure}

    state = game.state
    state.turn = stating.turn_of(sides, assumed, rules)
    state.tick, state.first = 2 * state.turn - 1, 0
    overwatch = not melee and either_says(sides, "overwatch")
    state.agenda.phase, state.active = "fight" if melee else "charge" if overwatch else "shooting", int(overwatch)
    us, them = state.units
    for side, unit in zip(sides, state.units, strict=True):
        unit.where = "field"
        state.mark(unit, *stating.statuses_of(rules, side))
        if st.ADVANCED in unit.statuses:
            state.mark(unit, st.MOVED)
    if charges:
        state.mark(us, st.CHARGED)
    is_engaged = either_says(sides, "engaged") or melee
    if is_engaged:
        state.engage(us, [them])
        distance = 0.0
    if melee:
        assumed.append("Every model fights, with the weapon that promises most.")
    else:
        distance = _range(sides, us, distance, assumed)
        assumed += stating.on_totals(rules, handfuls, [mode for battery in batteries_of(us) for mode in battery.modes])
    if not traits:
        assumed.append("The target is in the open.")
    assumed.append("No command points are spent.")
    state_answers(game, Stated(distance or 0.0, not either_says(sides, "unseen"), traits))
    return Setting(game, us, them, melee, overwatch, assumed)


def _cover(sides: tuple[Side, Side]) -> int:
    read = stating.one_of("cover", _COVERS)
    kinds = circumstance(sides, "cover", lambda written: [read(kind) for kind in written.split("/")]) or []
    kinds += [kind for kind in _COVERS if either_says(sides, f"{kind}-cover")]
    if either_says(sides, "cover") and not kinds:
        sides[1].assume("cover=light")
        return LIGHT
    return sum({_COVERS[kind] for kind in kinds})


def _range(sides: tuple[Side, Side], us: Unit, distance: float | None, assumed: list[str]) -> float:
    """Stats are at their longest range, where the shots are the total that was given."""
    shortest = min([mode.range for battery in batteries_of(us) for mode in battery.modes], default=USUAL_RANGE)
    if either_says(sides, "half-range") and distance is None:
        distance = shortest / 2
    if distance is None:
        distance = USUAL_RANGE if sides[0].unit else shortest
        assumed.append(f'The range is {distance:g}".')
    if st.MOVED not in us.statuses:
        assumed.append("The attacker has not moved.")
    if sides[0].unit:
        assumed.append("Every model has the same range and sight. Guns fire in the mode that promises most.")
        assumed.append("Nobody gives up a gun for a grenade or a pistol.")
    return distance
