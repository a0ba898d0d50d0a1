"""Carrying troops: getting in and out, firing from inside, and the loss of the transport."""

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.rules import Count, Inches, Rule, rule
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import hazard, heir_of, remove, suffer
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.morale import take_pinning_test
from houserule.rules.fifth.state import COMBAT_SPEED, FLAT_OUT_SPEED, STATIONARY, Model, Unit
from houserule.rules.fifth.subjects import Gunner, Nerve, Wreckage

_TOO_BIG_TO_RIDE = frozenset(q.UNIT_TYPES) - {q.SWARM}


def has_room(transport: Unit, unit: Unit) -> bool:
    hold = transport.profile.models[0].hold
    if hold is None or transport.passengers or len(transport.models) != 1:
        return False
    return len(unit.squad) <= hold.capacity and _TOO_BIG_TO_RIDE.isdisjoint(unit.anyone)


def embark(game: Battle, unit: Unit, transport: Unit) -> None:
    for model in unit.squad:
        game.state.space.remove(model)
    game.state.unlock(unit)
    game.state.board(unit, transport)
    game.state.mark(unit, st.MOVED, st.BOARDED)
    game.state.mark(transport, st.BOARDED)
    game.emit(Did(Transports.id, unit.id, "embarks on", transport.id))


@rule("transport-destroyed", essential=True)
class TransportDestroyed(Rule):
    """Passengers get out of a wreck or die, and take a hit each from an explosion. Then they test for pinning."""

    explosion_strength: Count = 4

    def empty_transport(self, game: Battle, wreckage: Wreckage) -> Step[None]:
        state, unit = game.state, wreckage.passengers
        assert unit
        members = unit.members
        if wreckage.exploded:
            strength = game.ask.explosion_inside(wreckage.model, self.explosion_strength)
            blast = hazard("Explosion", strength=max(1, strength))
            yield from suffer(game, self.id, unit.squad, blast, len(unit.squad), wreckage.by)
        if not (unit := heir_of(unit, members)):
            return
        stranded = yield from state.space.bail_out(unit, wreckage.model, wreckage.exploded)
        state.alight(unit)
        unit.send("field")
        remove(game, self.id, stranded, wreckage.by)
        if not (unit := heir_of(unit, members)):
            return
        game.note(self.id)
        state.mark(unit, st.MOVED, st.CANNOT_MOVE)
        if not game.ask.lets_passengers_charge(wreckage.model.unit, False):
            state.mark(unit, st.CANNOT_CHARGE)
        wreckage.by.shot_at += [member.id for member in unit.members]
        take_pinning_test(game, self.id, Nerve(unit, "transport"))


@rule("transports")
class Transports(Rule):
    """Carry one infantry unit and its characters, who get in or out by the doors and shoot from the fire points."""

    door_reach: Inches = 2

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(26, "loading", self._start_embarked))

    def _start_embarked(self, game: Battle) -> Step[None]:
        """A dedicated transport may start with only its own unit inside."""
        state = game.state
        for transport in state.units:
            if not transport.profile.models[0].hold:
                continue
            fitting = [unit for unit in state.squads(transport.side, "waiting") if has_room(transport, unit)]
            options: list[Option[Unit | None]] = [
                Option("embark", unit, unit.name) for unit in fitting if unit.profile.rides_in == transport.name
            ]
            options.append(Option("empty", None, "Start empty"))
            if transport.profile.role != "transport":
                options += [Option("embark", unit, unit.name) for unit in fitting if not unit.profile.rides_in]
            if unit := (yield from Choose(self.id, transport.side, "load", options, unit=transport.id)):
                embark(game, unit, transport)
                # Starting inside is no move, and must not hold back one that is made before the first turn.
                del transport.statuses[st.BOARDED]

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if unit.is_vehicle or st.BOARDED in unit.statuses:
            return usual
        transports = [
            each
            for each in game.state.armies[unit.side]
            if each.is_hull and each.where == "field" and each.band < FLAT_OUT_SPEED and has_room(each, unit)
        ]
        return (*usual, *game.state.space.ways_to_board(unit, transports)) if transports else usual

    def before_moving(self, game: Battle, unit: Unit) -> Step[None]:
        if unit.passengers and unit.band == STATIONARY:
            yield from self._offer_exit(game, unit, acts_freely=True)

    def after_moving(self, game: Battle, unit: Unit) -> Step[None]:
        if unit.passengers and unit.where == "field" and STATIONARY < unit.band < FLAT_OUT_SPEED:
            yield from self._offer_exit(game, unit, acts_freely=False)

    def _offer_exit(self, game: Battle, transport: Unit, acts_freely: bool) -> Step[None]:
        state, unit = game.state, transport.passengers
        assert unit
        if st.BOARDED in unit.statuses:
            return
        with game.supposing:
            may_charge = acts_freely or game.ask.lets_passengers_charge(transport, False)
        if st.DEEP_STRUCK in transport.statuses:
            may_charge = may_charge and game.ask.charges_after_deep_strike(unit, False)
        if not (yield from state.space.offer_exit(transport, acts_freely, may_charge)):
            return
        state.alight(unit)
        unit.send("field")
        state.mark(unit, st.MOVED, st.BOARDED)
        state.mark(transport, st.BOARDED)
        if not may_charge:
            state.mark(unit, st.CANNOT_CHARGE)
        if not acts_freely:
            state.mark(unit, st.CANNOT_MOVE)
        elif state.agenda.queue is not None:
            state.agenda.queue.insert(0, unit.id)

    def lets_passengers_charge(self, game: Battle, transport: Unit, usual: bool) -> bool:
        return usual or q.ASSAULT_VEHICLE in transport.own

    def may_shoot(self, game: Battle, unit: Unit, usual: bool) -> bool:
        transport = unit.transport
        if not transport:
            return usual
        is_steady = transport.band <= COMBAT_SPEED and st.SHAKEN not in transport.models[0].statuses
        return usual and is_steady and game.ask.firers_allowed(unit, len(unit.squad)) > 0

    def firers_allowed(self, game: Battle, unit: Unit, usual: int) -> int:
        hold = unit.transport.profile.models[0].hold if unit.transport else None
        return min(usual, hold.fire_points) if hold else usual

    def counts_as_moved(self, game: Battle, gunner: Gunner, usual: bool) -> bool:
        transport = gunner.unit.transport
        return usual or (transport is not None and transport.band > STATIONARY)


def is_open(game: Battle, transport: Unit) -> bool:
    return q.OPEN_TOPPED in transport.own and OpenTopped in game.rules


@rule("open-topped", needs="transports")
class OpenTopped(Rule):
    """All passengers may fire, get out anywhere and still assault. Its explosion hurts them less."""

    explosion_strength: Count = 3

    def firers_allowed(self, game: Battle, unit: Unit, usual: int) -> int:
        return len(unit.squad) if unit.transport and q.OPEN_TOPPED in unit.transport.own else usual

    def lets_passengers_charge(self, game: Battle, transport: Unit, usual: bool) -> bool:
        return usual or q.OPEN_TOPPED in transport.own

    def explosion_inside(self, game: Battle, transport: Model, usual: int) -> int:
        return self.explosion_strength if q.OPEN_TOPPED in transport.profile.qualities else usual
