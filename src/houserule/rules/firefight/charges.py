"""Who may charge, declaring charges, and making them."""

from houserule.engine.decisions import Choose, Option, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Rule, rule
from houserule.engine.state import Status
from houserule.rules.common.actions import NOTHING
from houserule.rules.common.events import Charged, Did
from houserule.rules.common.leeway import Stride
from houserule.rules.common.placing import confirm, in_words
from houserule.rules.firefight import advice
from houserule.rules.firefight.ground import Party, allowance
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.state import Figure, Unit
from houserule.rules.firefight.statuses import FIRED, LAY_DOWN, MOVED, SUPPRESSED
from houserule.rules.firefight.subjects import CHARGES, Aim, Journey
from houserule.table.table import Move
from houserule.table.terrain import CONTACT

MELEE = "melee"
"""The rule under which charges are made."""
Chargers = list[tuple[Figure, list[int]]]
_BARS = frozenset({SUPPRESSED, FIRED, LAY_DOWN})


@rule("charge-eligibility", origin="author", needs="melee")
class ChargeEligibility(Rule):
    """A model cannot charge if it is suppressed, or has fired or lain down this turn, but for pre-assault shooting.

    The rest of its unit may go without it.
    """

    def may_charge(self, game: Battle, figure: Figure, usual: bool) -> bool:
        return usual and _BARS.isdisjoint(figure.statuses)


def chargers(game: Battle, unit: Unit, after: frozenset[Status] = frozenset()) -> Chargers:
    """The models that may charge, or that could if they had these statuses too."""
    ask = game.ask
    return [
        (figure, places)
        for figure, places in unit.figures.items()
        if figure.profile.melee_weapons
        and not unit.foes
        and ask.may_charge(figure.having(after) if after else figure, True)
    ]


def within_charge(game: Battle, unit: Unit, enemies: list[tuple[float, Unit]]) -> list[Unit]:
    """Of enemies that are listed nearest first, with their gaps."""
    if unit.side != game.state.active or not enemies or not game.rules.entries[MELEE].in_force:
        return []
    inches = allowance(game, Journey(unit, "charge"))
    return [enemy for gap, enemy in enemies if gap <= inches + CONTACT]


def _party(unit: Unit, eligible: Chargers) -> Party:
    return Party(unit.id, unit.side, sorted(unit.ids[at] for _, places in eligible for at in places), unit.name)


def _plan(game: Battle, unit: Unit, party: Party, target: Unit) -> Move | None:
    ground = game.state.ground
    return ground.table.plan_charge(party.ids, target.ids, allowance(game, Journey(unit, "charge")), ground.gait)


def declare_charge(game: Battle, unit: Unit, reach: float) -> Step[None]:
    """Only a target that a model could reach as things stand is offered."""
    state = game.state
    if not (eligible := chargers(game, unit)):
        return
    near = within_charge(game, unit, state.ground.nearest_first(unit.ids, state.fielded(1 - unit.side)))
    if not near:
        return
    party = _party(unit, eligible)
    targets = [enemy for enemy in near if _plan(game, unit, party, enemy)]

    def foresight(odds: Odds) -> list[Prospect]:
        return [NOTHING, *[advice.of_charge(game, odds, unit, eligible, target, reach) for target in targets]]

    options = [Option("decline", -1, "No charge"), *[Option("charge", each.id, each.name, True) for each in targets]]
    unit.target = yield from Choose(MELEE, unit.side, "charge", options, unit=unit.id, foresight=foresight)
    if unit.target >= 0:
        game.emit(Did(MELEE, unit.id, "declares a charge at", unit.target))
        target = state.units[unit.target]
        if (yield from game.cue(CHARGES, Aim(unit, target, state.ground.table.gap(unit.ids, target.ids), "melee"))):
            unit.target = -1


def make_charge(game: Battle, unit: Unit) -> Step[None]:
    """A unit whose way has since been blocked by other chargers, or that can no longer charge, stays where it is."""
    state, ground = game.state, game.state.ground
    table, target, party = ground.table, state.units[unit.target], _party(unit, chargers(game, unit))
    unit.target = -1
    planned = _plan(game, unit, party, target) if party.ids and target.models else None
    game.emit(Charged(MELEE, unit.id, target.id, planned is not None))
    if planned is None:
        return
    inches = allowance(game, Journey(unit, "charge"))

    def objection(paths: list[list[Pose]]) -> str | None:
        if fault := table.check_contact_move(party.ids, paths, target.ids, inches, ground.gait):
            return in_words(fault, MELEE, cohering=ground.cohering)
        trial = table.copy()
        trial.apply(table.make_move(party.ids, paths))
        return f"{MELEE}: a model must reach the target." if trial.gap(party.ids, target.ids) > CONTACT + 1e-6 else None

    move = yield from confirm(ground, MELEE, party, planned, objection, Stride("Charge", inches, ground.gait), [target])
    ground.shift(MELEE, unit, move, "rushes in")
    unit.mark(MOVED, state.tick, [model for model in unit.models if model.id in party.ids])
    close_with(unit, target)


def close_with(unit: Unit, target: Unit) -> None:
    unit.foes.append(target.id)
    target.foes.append(unit.id)
