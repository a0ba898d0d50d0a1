"""Launching assaults, and the defenders' reaction."""

from collections.abc import Sequence
from typing import Any

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, rule
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Charged
from houserule.rules.common.house_rules import weighing_up
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import advice, cues
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import destroy, heir_of
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import regroups
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Charge, Encounter, Nerve, Strike
from houserule.rules.fifth.turns import next_squad

NO_CHARGE: Option[Any] = Option("no-charge", None, "Do not charge")


@rule("charge", essential=True)
class Charging(Rule):
    """A unit moves into contact, closest model first, or not at all. If it shot, it may charge only that target."""

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(40, "charges", _chargers, _activate, _react))

    def may_charge(self, game: Battle, unit: Unit, usual: bool) -> bool:
        statuses = unit.statuses
        if not usual or unit.is_hull or st.GONE_TO_GROUND in statuses or unit.is_locked:
            return False
        is_free = st.CANNOT_CHARGE not in statuses and (
            st.RAN not in statuses or game.ask.charges_after_running(unit, False)
        )
        return game.ask.is_free_to_charge(unit, is_free)


def charge_targets(game: Battle, unit: Unit) -> list[Unit]:
    """Whom a squad could declare a charge at now."""
    if unit.where != "field" or not game.ask.may_charge(unit, True):
        return []
    enemies = game.state.squads(1 - unit.side)
    if st.SHOT in unit.statuses:
        enemies = [enemy for enemy in enemies if enemy.id in unit.shot_at]
    in_reach = game.state.space.charge_targets(unit, enemies)
    return [enemy for enemy in in_reach if game.ask.may_charge_at(Encounter(unit, enemy, True), True)]


def _chargers(game: Battle) -> list[int]:
    def able() -> list[int]:
        squads = game.state.squads(game.state.active)
        return [unit.id for unit in squads if charge_targets(game, unit) or game.ask.instead_of_charging(unit, ())]

    return weighing_up(game, able)


def _activate(game: Battle, queue: list[int]) -> Step[None]:
    unit = yield from next_squad(game, "charge", queue)
    if not unit:
        return
    targets = charge_targets(game, unit)
    with game.supposing:
        actions = game.ask.instead_of_charging(unit, ())

    def foresight(odds: Odds) -> Sequence[Prospect]:
        charges = [advice.weigh_charge(game, odds, unit, target) for target in targets]
        return [Prospect(), *charges, *(action.foresee(odds) for action in actions)]

    options = [NO_CHARGE, *[Option("charge", target, target.name, True) for target in targets]]
    options += [action.option for action in actions]
    choice = yield from Choose("charge", unit.side, "charge", options, unit=unit.id, foresight=foresight)
    if isinstance(choice, Action):
        yield from choice.take()
    elif choice:
        yield from charge(game, unit, choice)


def charge(game: Battle, unit: Unit, target: Unit) -> Step[None]:
    """The unit charges its target, and may fall short."""
    if game.rules.takes_cues:
        is_called_off = yield from game.cue(cues.CHARGES, Encounter(unit, target, True))
        if is_called_off or target not in weighing_up(game, lambda: charge_targets(game, unit)):
            return
    state, members = game.state, unit.members
    reached, tested = yield from state.space.charge(unit, target)
    game.emit(Charged("charge", unit.id, target.id, bool(reached)))
    chargers = heir_of(unit, members)
    if not chargers:
        return
    for fleeing in [each for each in reached if st.FALLING_BACK in each.statuses]:
        if not regroups(game, Nerve(fleeing, "charged")):
            reached.remove(fleeing)
            destroy(game, "fall-back", fleeing, chargers)
    if not reached:
        return
    unready = [each for each in reached if st.ASSAULTED in each.statuses or not each.is_locked]
    for each in reached:
        state.lock(chargers, each)
    for each in unready:
        state.mark(each, st.ASSAULTED)
    state.mark(chargers, st.CHARGED)
    if tested and any(st.GONE_TO_GROUND not in each.statuses for each in unready):
        state.mark(chargers, st.CHARGED_THROUGH_COVER)
    yield from game.ask.after_charge(Charge(chargers, reached, unready))


def _react(game: Battle) -> Step[None]:
    for unit in game.state.squads(1 - game.state.active):
        if st.ASSAULTED in unit.statuses and unit.is_locked:
            yield from game.ask.when_assaulted(unit)


@rule("assault-through-cover", needs="tabletop")
class AssaultThroughCover(Rule):
    """Chargers that took a terrain test strike at Initiative 1, unless they have assault grenades or the enemy is
    already locked or has gone to ground.
    """

    def strikes_last(self, game: Battle, strike: Strike, usual: bool) -> bool:
        is_slowed = st.CHARGED_THROUGH_COVER in strike.attacker.statuses
        return usual or (is_slowed and q.ASSAULT_GRENADES not in strike.profile.qualities)


@rule("defenders-react")
class DefendersReact(Rule):
    """After all charges, newly locked units move towards contact, ignoring terrain."""

    inches: Inches = 6

    def when_assaulted(self, game: Battle, unit: Unit) -> Step[None]:
        game.note(self.id)
        yield from game.state.space.close_in(self.id, unit, unit.foes, self.inches)
