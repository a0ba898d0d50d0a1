"""The game's own statuses and tests, for house rules to give and to call for.

A test has been through the rules for its kind, such as Fearless, before the house rule shapes it under its own name.
"""

from collections.abc import Callable

from houserule.engine.decisions import Step
from houserule.engine.events import StatusGained
from houserule.engine.glossary import Affliction, Span, Test
from houserule.engine.rolls import Roll
from houserule.engine.state import Status
from houserule.rules.common.groups import majority
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import afflict
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import fall_back, leadership_test
from houserule.rules.fifth.saves import can_go_to_ground
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Nerve


def _until(game: Battle, squad: Unit, span: Span | None) -> int:
    """The game's statuses last for whole turns, and usually to the end of their bearer's next."""
    state = game.state
    if span in ("phase", "turn"):
        return state.tick
    if span == "round":
        return state.tick + (state.active == state.first)
    return st.FOR_GOOD if span == "game" else state.next_turn(squad.side)


def _lifting(*statuses: Status) -> Callable[[Battle, str, int], None]:
    def lift(game: Battle, rule: str, unit: int) -> None:
        squad = game.state.units[unit].lead
        held = [squad.statuses, *[model.statuses for model in squad.squad]]
        if [status for each in held for status in statuses if each.pop(status, None) is not None]:
            game.note(rule)

    return lift


def of_squad(meaning: str, status: Status, takes: Callable[[Unit], bool], cost: float) -> Affliction:
    def give(game: Battle, rule: str, unit: int, span: Span | None) -> None:
        squad = game.state.units[unit].lead
        if squad.where == "field" and takes(squad):
            afflict(game, rule, squad, status, _until(game, squad, span))

    return Affliction(meaning, give, _lifting(status), cost)


def _of_crew(meaning: str, cost: float, *statuses: Status) -> Affliction:
    def give(game: Battle, rule: str, unit: int, span: Span | None) -> None:
        squad = game.state.units[unit]
        if squad.where == "field" and squad.is_vehicle:
            for model in squad.models:
                for status in statuses:
                    model.statuses.grant(status, _until(game, squad, span))
            game.emit(StatusGained(rule, unit, statuses[-1]))

    return Affliction(meaning, give, _lifting(*statuses), cost)


def _break(game: Battle, rule: str, unit: int, span: Span | None) -> Step[None]:
    squad = game.state.units[unit].lead
    if squad.where == "field" and game.state.tick and not squad.is_vehicle and st.FALLING_BACK not in squad.statuses:
        game.note(rule)
        yield from fall_back(game, squad, from_melee=squad.is_locked)


_PINNED = of_squad(
    "It goes to ground. Vehicles, monsters and units in melee do not.", st.GONE_TO_GROUND, can_go_to_ground, 0.2
)
AFFLICTIONS = {
    "pinned": _PINNED,
    "gone-to-ground": _PINNED,
    "falling-back": Affliction("It flees at once, and until it regroups.", _break, _lifting(st.FALLING_BACK), 0.5),
    "shaken": _of_crew("A vehicle cannot shoot.", 0.12, st.SHAKEN),
    "stunned": _of_crew("A vehicle cannot move or shoot.", 0.2, st.SHAKEN, st.STUNNED),
    "obscured": of_squad("A vehicle has cover, as from smoke.", st.OBSCURED, lambda squad: squad.is_vehicle, -0.1),
}


def _on_leadership(game: Battle, unit: int) -> Roll:
    squad = game.state.units[unit].lead
    return game.shape(rolls.LEADERSHIP.needing(game.ask.leadership(squad, squad.leadership)), squad)


def _of_nerve(roll: Roll) -> Callable[[Battle, int], Roll]:
    def test(game: Battle, unit: int) -> Roll:
        squad = game.state.units[unit].lead
        if squad.is_vehicle or not squad.models:
            return rolls.LEADERSHIP.but(needs=squad.leadership, certain=True)
        return leadership_test(game, roll, Nerve(squad, "casualties"))

    return test


def _on_stat(stat: str) -> Test:
    def of_model(game: Battle, model: Model) -> Roll:
        return game.shape(rolls.CHARACTERISTIC.needing(getattr(model.profile, stat)), model.unit.lead)

    def test(game: Battle, unit: int) -> Roll:
        squad = game.state.units[unit].lead
        groups = squad.groups or {squad.roster[0].profile: squad.roster}
        return game.shape(rolls.CHARACTERISTIC.needing(majority(groups, lambda profile: getattr(profile, stat))), squad)

    return Test(
        f"A D6, at or under the model's or the unit's usual {stat.title()}. A 6 fails.", test, (stat[0],), of_model
    )


TESTS = {
    "leadership": Test("2D6, at or under its best Leadership.", _on_leadership, ("ld",)),
    "morale": Test("On Leadership. A double 1, the fearless and vehicles pass.", _of_nerve(rolls.MORALE)),
    "pinning": Test("On Leadership. The fearless and vehicles pass.", _of_nerve(rolls.PINNING)),
    **{stat: _on_stat(stat) for stat in ("strength", "toughness", "initiative")},
}
