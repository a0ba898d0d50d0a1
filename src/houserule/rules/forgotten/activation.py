"""The initiative, and what a team does with it."""

from typing import Annotated, Literal

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Between, Rule, rule
from houserule.rules.forgotten import advice, rolls
from houserule.rules.forgotten.actions import Forethought, act_together
from houserule.rules.forgotten.damage import try_to_get_up
from houserule.rules.forgotten.events import Activated, Named, tell
from houserule.rules.forgotten.holds import hold
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.sight import detects
from houserule.rules.forgotten.state import DOWN, Model, Team
from houserule.rules.forgotten.stats import quality_test
from houserule.rules.forgotten.subjects import ACTIVATES

Passable = Annotated[int, Between(1, 10)]
MOST_FAILURES = 50
"""In a row. The side that fails then holds with all its teams, so a turn ends even where a patch lets no team pass."""

Order = Literal["act", "hold"] | Team
"""A team stands for making that enemy act."""


@rule("activation", essential=True)
class Activation(Rule):
    """A named team tests its quality to act, hold or make an enemy in sight act. Failure passes the initiative."""

    skilled: Passable = 4
    regular: Passable = 5
    green: Passable = 6
    after_success: Literal["alternate", "keep"] = "alternate"
    forcing_spends_team: bool = False
    forced_may_hold: bool = True
    team_size: Annotated[int, Between(1, 4)] = 4
    """Larger teams are split, as evenly as they can be. At 1, every model is on its own."""

    def quality(self, game: Battle, team: Team, usual: int) -> int:
        return self.skilled if team.quality == "skilled" else self.regular if team.quality == "regular" else self.green


@rule("last-side")
class LastSide(Rule):
    """When one side is spent the other tests on, and at its first failure all its remaining teams hold."""


def name_of(game: Battle, team: Team) -> str:
    return game.state.unit_names[team.unit] + (f": {team.name}" if team.name else "")


def activate(game: Battle, queue: list[int]) -> Step[None]:
    """The side with the initiative names one of the teams in the queue, which are those yet to act this turn."""
    # A patch's rule may have put models out since the last activation.
    if game.rules.patch_rules and not _still_waiting(game, queue):
        return
    ours, enemies = take_initiative(game, queue)
    side = game.state.initiative
    options = [Option("name", team, name_of(game, team)) for team in ours]
    team = yield from Choose(
        Activation.id, side, "team", options, foresight=lambda odds: advice.weigh_naming(game, odds, ours)
    )
    if (yield from name_team(game, team, ours, bool(enemies))):
        yield from _give_order(game, team, side, bool(enemies), enemies)
        after_success(game, side)
    _still_waiting(game, queue)


def take_initiative(game: Battle, queue: list[int]) -> tuple[list[Team], list[Team]]:
    """The waiting teams of the side that is to name one, and those of the other. A spent side cannot name any."""
    state = game.state
    waiting = [state.teams[number] for number in queue]
    if not any([team.side == state.initiative for team in waiting]):  # noqa: C419
        state.initiative = 1 - state.initiative
    side = state.initiative
    return [team for team in waiting if team.side == side], [team for team in waiting if team.side != side]


def name_team(game: Battle, team: Team, ours: list[Team], contested: bool) -> Step[bool]:
    """Whether it passes its test. What follows a failure is carried out here."""
    game.emit(Named(Activation.id, team.side, team.unit, team.name, contested))
    yield from game.ask.team_named(team)
    state = game.state
    if game.throw(quality_test(game, rolls.ACTIVATION, team), team.unit).passed:
        state.failures = 0
        return True
    state.failures += 1
    if contested:
        state.initiative = 1 - team.side
    is_last = not contested and LastSide in game.rules
    if is_last or state.failures >= MOST_FAILURES:
        state.failures, rule_id = 0, LastSide.id if is_last else Activation.id
        game.note(rule_id)
        for each in ours:
            yield from game.ask.team_named(each)
            yield from spend(game, each, rule_id, team.side, contested, holds=True)
    return False


def after_success(game: Battle, side: int) -> None:
    game.state.initiative = side if game.rules[Activation].after_success == "keep" else 1 - side


def _still_waiting(game: Battle, queue: list[int]) -> bool:
    """Takes the teams that are lost out of the queue, or all of them if a side is."""
    state = game.state
    queue[:] = [number for number in queue if not state.teams[number].is_lost] if all(state.sides) else []
    return bool(queue)


def _in_sight(game: Battle, team: Team, enemies: list[Team]) -> list[Team]:
    state, station = game.state, game.state.station
    targets = [model.id for enemy in enemies for model in enemy.models if not model.harm]
    seen: list[Team] = []
    for model in team.standing if targets else ():
        for number, line in station.in_view(station.pose(model.id), targets):
            target = state.models[number]
            if target.team not in seen and detects(game, model, target, line):
                seen.append(target.team)
    return seen


def may_choose_to_hold(game: Battle, team: Team, is_forced: bool) -> bool:
    is_free = not is_forced or game.rules[Activation].forced_may_hold
    return is_free and bool(team.standing) and game.ask.may_hold(team, False)


def _give_order(game: Battle, team: Team, by: int, contested: bool, enemies: list[Team]) -> Step[None]:
    """`enemies` are those that it could force, if it sees them."""
    standing, thought = team.standing, list[Forethought]()
    options: list[Option[Order]] = [Option("act", "act", "Act", True)]
    if may_choose_to_hold(game, team, team.side != by):
        options.append(Option("hold", "hold", "Hold"))
    forced = _in_sight(game, team, enemies)
    options += [Option("force", enemy, f"Make {name_of(game, enemy)} act") for enemy in forced]

    def foresee(odds: Odds) -> list[Prospect]:
        thought[:] = thought or [Forethought(game, standing[0], False, [])]
        own = advice.weigh_orders(game, odds, team, thought[0].plan, thought[0].prospects(odds))
        forcing = [advice.weigh_forcing(game, odds, own[0], enemy) for enemy in forced]
        return own[: len(options) - len(forced)] + forcing

    order = yield from Choose(
        Activation.id, team.side, "order", options, unit=team.unit, foresight=foresee, about=(team, by)
    )
    if not isinstance(order, Team):
        yield from spend(game, team, Activation.id, by, contested, order == "hold", thought[0] if thought else None)
        return
    yield from force(game, team, order)
    yield from _give_order(game, order, by, contested, [])


def force(game: Battle, team: Team, enemy: Team) -> Step[None]:
    tell(game, Activation.id, team, "forces the hand of", enemy)
    if game.rules[Activation].forcing_spends_team:
        _take_from_queue(game, team)
    yield from game.ask.team_named(enemy)


def _take_from_queue(game: Battle, team: Team) -> None:
    if queue := game.state.agenda.queue:
        queue.remove(team.id)


def begin_activation(game: Battle, team: Team, rule: str, by: int, contested: bool, holds: bool) -> Step[list[Model]]:
    """Gives the members that are down."""
    _take_from_queue(game, team)
    downed = [model for model in team.models if model.harm == DOWN]
    game.emit(Activated(rule, team.unit, team.name, by, holds, len(team.standing), len(downed), contested))
    yield from game.ask.team_activates(team)
    return downed


def spend(
    game: Battle, team: Team, rule: str, by: int, contested: bool, holds: bool, thought: Forethought | None = None
) -> Step[None]:
    """Those who are up act or hold, and then those who were down try to get up."""
    standing = team.standing
    downed = yield from begin_activation(game, team, rule, by, contested, holds)
    told = len(game.events)
    if (yield from game.cue(ACTIVATES, team)):
        return
    if len(game.events) > told:
        standing, thought = team.standing, None
    if holds:
        for model in standing:
            hold(game, model)
    else:
        yield from act_together(game, standing, False, thought)
    for model in downed:
        if model.harm == DOWN:
            try_to_get_up(game, model)
