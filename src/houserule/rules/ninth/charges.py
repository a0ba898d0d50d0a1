"""The Charge phase: declaring, Overwatch, the roll, and heroic interventions."""

from functools import partial
from typing import Any

from houserule.engine.decisions import Choose, Option, Step, Subset
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, Target, rule
from houserule.rules.common.actions import Action, choose_action, whether
from houserule.rules.common.events import Charged, Did
from houserule.rules.common.house_rules import weighing_up
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import advice, cues, rolls
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.command import Stratagem, can_reroll, can_use, chance_of, price, use
from houserule.rules.ninth.hooks import Actions, Battle, Phases
from houserule.rules.ninth.profiles import BARE_HANDS
from houserule.rules.ninth.shooting import batteries_of, shoot
from houserule.rules.ninth.space import Sighting
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Charge, Clash, Setback, Shot
from houserule.rules.ninth.turns import acting_sides, acting_units, begin_phase

NO_CHARGE: Option[Any] = Option("no-charge", None, "Do not charge")


def charge_targets(game: Battle, unit: Unit) -> list[Unit]:
    """Whom a unit could declare a charge at now, nearest first."""
    if unit.where != "field" or not game.ask.may_charge(unit, True):
        return []
    ask, state = game.ask, game.state
    within = ask.charge_range(unit, game.rules[Charging].within)
    near = state.space.by_distance(unit, state.fielded(1 - unit.side))
    near = [(gap, enemy) for gap, enemy in near if gap <= within and ask.may_charge_at(Clash(unit, enemy, True), True)]
    return [enemy for _, enemy in near if ask.may_strike(Shot(unit, BARE_HANDS, enemy), True)]


def chargers(game: Battle) -> list[int]:
    begin_phase(game)
    return able_to_charge(game)


def able_to_charge(game: Battle) -> list[int]:
    return weighing_up(game, lambda: [unit.id for unit in acting_units(game) if charge_targets(game, unit)])


def _in_the_way(game: Battle, target: Unit, targets: list[Unit]) -> list[Unit]:
    """A charge must engage no unit that it has not named, so a blocked one names those hard by its target."""
    return [each for each in targets if each is not target and game.state.space.gap(each.models, target.models) < 2]


def consider_charge(game: Battle, unit: Unit) -> Step[None]:
    """Asks the unit's owner whether it charges, and whom."""
    targets, space = charge_targets(game, unit), game.state.space

    measured: dict[Unit, float] = {}

    def alone(target: Unit) -> float:
        if target not in measured:
            with game.supposing:
                measured[target] = space.charge_needs(unit, [target])
        return measured[target]

    def needs(target: Unit) -> float:
        also = _in_the_way(game, target, targets) if alone(target) > game.rules[Charging].within else []
        return space.planned_charge(unit, [target, *also]) if also else alone(target)

    def foresight(odds: Odds) -> list[Prospect]:
        prospects: list[Prospect] = []
        for each in targets:
            prospects.append(advice.weigh_charge(game, odds, unit, each, partial(needs, each), prospects))
        return [Prospect(), *prospects]

    options = [NO_CHARGE, *(Option("charge", target, target.name, True) for target in targets)]
    if target := (yield from Choose(Charging.id, unit.side, "charge", options, unit=unit.id, foresight=foresight)):
        others = [each for each in targets if each is not target]
        blocked = others and alone(target) > game.rules[Charging].within
        usual = [others.index(each) for each in _in_the_way(game, target, targets)] if blocked else []
        more = [Option("charge", each, each.name) for each in others]
        also = yield from Subset(
            Charging.id, unit.side, "further-targets", more, usual, unit=unit.id, routine=True, about=target
        )
        yield from charge(game, unit, [target, *also])


def roll_charge(game: Battle, unit: Unit) -> int:
    return game.roll(rolls.CHARGE, unit, unit.id).total


def second_chance(game: Battle, unit: Unit, target: Unit, rolled: int, needs: float) -> Step[int]:
    """A charge roll as it stands, once its owner has had the chance to buy a short one again."""
    if rolled >= needs:
        return rolled
    with game.supposing:
        roll = game.shape(rolls.CHARGE, unit)
    if roll.reroll == "failures":
        return game.throw(roll, unit.id).total
    if not can_reroll(game, unit):
        return rolled

    def gain(odds: Odds) -> float:
        prospect = advice.weigh_charge(game, odds, unit, target)
        return chance_of(odds, roll, needs) * (prospect.deals + prospect.progress)

    if roll.reroll == "nothing" and (yield from game.ask.rerolls(Setback(unit, roll, gain))):
        return game.throw(roll, unit.id).total
    return rolled


def count_as_charging(game: Battle, unit: Unit, targets: list[Unit]) -> None:
    game.state.mark(unit, st.CHARGED)
    unit.charged = [target.id for target in targets]


def charge(game: Battle, unit: Unit, targets: list[Unit]) -> Step[None]:
    """The unit declares a charge at these targets, and tries to make it."""
    state, declared = game.state, Charge(unit, list(targets))
    state.mark(unit, st.TRIED_TO_CHARGE)
    game.emit(Did(Charging.id, unit.id, "declares a charge at", targets[0].id))
    if (yield from cues.cue_charge(game, unit, targets)):
        return
    yield from _meet(game, declared)
    targets = [target for target in targets if target.where == "field"]
    if declared.settled or unit.where != "field" or not targets:
        return
    needs = state.space.charge_needs(unit, targets)
    inches = yield from second_chance(game, unit, targets[0], roll_charge(game, unit), needs)
    reached = inches >= needs and (yield from state.space.charge(unit, targets, inches))
    game.emit(Charged(Charging.id, unit.id, targets[0].id, reached))
    if reached:
        count_as_charging(game, unit, targets)


def _meet(game: Battle, declared: Charge) -> Step[None]:
    """Each target may answer once, until their owner has the rest stand."""
    charger, waiting = declared.unit, declared.targets
    stand = Action("stand", "Stand", waiting.clear, lambda _: Prospect(distance=1))
    for _ in range(len(waiting)):
        waiting[:] = [target for target in waiting if target.where == "field"]
        if declared.settled or charger.where != "field" or not waiting:
            return
        answers = weighing_up(game, lambda: game.ask.ways_to_meet_charge(declared, ()))
        yield from choose_action(
            Charging.id, 1 - charger.side, "meet-charge", waiting[0].id, (stand, *answers), charger
        )


@rule("charge", essential=True)
class Charging(Rule):
    """A unit names targets within 12" and rolls 2D6. It moves only if it can engage all of them and no others."""

    within: Inches = 12

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(50, "charge", chargers, self._activate))

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from game.ask.next_unit(self.id, queue)):
            yield from consider_charge(game, unit)

    def may_charge(self, game: Battle, unit: Unit, usual: bool) -> bool:
        ask, statuses = game.ask, unit.statuses
        return (
            usual
            and not (unit.foes or st.SPENT in statuses or st.TRIED_TO_CHARGE in statuses or q.BUILDING in unit.keywords)
            and (st.ADVANCED not in statuses or ask.charges_after_advancing(unit, False))
            and (st.FELL_BACK not in statuses or ask.charges_after_falling_back(unit, False))
            and (st.CANNOT_CHARGE not in statuses or ask.charges_after_leaping_out(unit, False))
            and (st.ARRIVED not in statuses or ask.charges_after_arriving(unit, True))
        )


@rule("overwatch", needs="command-points")
class Overwatch(Stratagem):
    """One unengaged target shoots the charger before it rolls. Only natural 6s hit, and nobody shields a character."""

    hits_on: Target = 6

    def ways_to_meet_charge(self, game: Battle, charge: Charge, usual: Actions) -> Actions:
        for unit in charge.targets:
            is_free = game.ask.overwatch_is_free(unit, False)
            if (is_free or can_use(game, unit.side, self)) and self._can_fire(game, unit, charge.unit):
                fire = partial(self._fire, game, charge, unit)
                foresee = partial(self._weigh, game, charge.unit, unit, 0 if is_free else self.cost)
                usual += (Action(self.id, f"Overwatch: {unit.name}", fire, foresee, True, charge.unit.id),)
        return usual

    def _can_fire(self, game: Battle, unit: Unit, charger: Unit) -> bool:
        ask, space = game.ask, game.state.space
        if unit.foes or st.SET_TO_DEFEND in unit.statuses or not ask.may_shoot(unit, True):
            return False
        if not ask.may_fire_overwatch(Clash(unit, charger), True):
            return False
        gap = space.gap(unit.models, charger.models)
        modes = [mode for each in batteries_of(unit) for mode in each.modes]
        shots = [Shot(unit, mode, charger, range=gap) for mode in modes if gap <= mode.range]
        shots = [shot for shot in shots if ask.can_fire(shot, True)]
        return bool(shots) and (space.sees(unit, charger) or not all(ask.needs_sight(shot, True) for shot in shots))

    def _weigh(self, game: Battle, charger: Unit, unit: Unit, cost: int, odds: Odds) -> Prospect:
        faces = 7 - game.ask.overwatch_hits_on(Charge(charger, [unit]), self.hits_on)
        return Prospect(advice.overwatch_worth(game, odds, unit, charger, faces), spends=price(game, unit.side, cost))

    def _fire(self, game: Battle, charge: Charge, unit: Unit) -> Step[None]:
        charge.targets.remove(unit)
        if game.ask.overwatch_is_free(unit, False):
            game.note(self.id)
        else:
            use(game, unit.side, self)

        def find(game: Battle, unit: Unit, reach: float, blind: bool) -> dict[Unit, Sighting]:
            return {charge.unit: game.state.space.sighting(unit, charge.unit)}

        yield from shoot(game, unit, find, game.ask.overwatch_hits_on(Charge(charge.unit, [unit]), self.hits_on))


@rule("heroic-intervention")
class HeroicIntervention(Rule):
    """After the enemy's charges, unengaged CHARACTERS within 3" of an enemy may move 3" towards the nearest."""

    inches: Inches = 3

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(55, "interventions", self._heroes, self._activate))

    def _nearest(self, game: Battle, unit: Unit) -> Unit | None:
        if unit.foes or st.CANNOT_CHARGE in unit.statuses or st.SPENT in unit.statuses or q.AIRCRAFT in unit.keywords:
            return None
        near = game.state.space.by_distance(unit, game.state.fielded(1 - unit.side))
        return near[0][1] if near and near[0][0] <= self.inches else None

    def _heroes(self, game: Battle) -> list[int]:
        units = [unit for side in acting_sides(game) for unit in game.state.fielded(1 - side)]
        return [unit.id for unit in units if q.CHARACTER in unit.keywords and self._nearest(game, unit)]

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        unit = yield from game.ask.next_unit(self.id, queue)
        if not unit or not (enemy := self._nearest(game, unit)):
            return

        def foresee(odds: Odds) -> Prospect:
            return advice.weigh_charge(game, odds, unit, enemy)._replace(chance=1.0)

        if (yield from whether(self.id, unit.side, unit.id, self.id, "Intervene", foresee, attacks=True)):
            game.emit(Did(self.id, unit.id, "intervenes against", enemy.id))
            game.state.mark(unit, st.INTERVENED)
            yield from game.state.space.pile_in(self.id, unit, self.inches)
