"""The order of a game: setting up, and then turns that both sides share."""

from houserule.engine.decisions import Drawn, Option, Place, Step
from houserule.engine.events import Moved, Standing
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Rule, rule
from houserule.rules.common.events import Announced
from houserule.rules.common.mission_scores import announce, bank
from houserule.rules.common.phases import Phase, in_order
from houserule.rules.forgotten import missions, rolls
from houserule.rules.forgotten.actions import Forethought, act_together, move
from houserule.rules.forgotten.activation import activate
from houserule.rules.forgotten.deployment_advice import weigh_deployments
from houserule.rules.forgotten.holds import Watch
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.missions import DEFENDER, Missions
from houserule.rules.forgotten.sight import LightSwitches, shine
from houserule.rules.forgotten.state import STATIONARY, Model
from houserule.table.station import Pose


@rule("initiative", origin="ours", essential=True)
class Initiative(Rule):
    """The sides roll off for the initiative at the start of each turn."""


def roll_for_initiative(game: Battle) -> None:
    fixed = game.setup.written.first if game.setup.written and game.state.turn == 1 else None
    game.state.initiative = game.roll_off(rolls.INITIATIVE) if fixed is None else fixed
    game.emit(Announced(Initiative.id, "The initiative is with {side}", game.state.initiative))


def teams_to_act(game: Battle) -> list[int]:
    return [team.id for team in game.state.teams if not team.is_lost]


PHASES = (Phase(10, "initiative", roll_for_initiative), Phase(20, "activation", teams_to_act, activate))


def step(game: Battle) -> Step[None]:
    state, agenda = game.state, game.state.agenda
    if not state.turn:
        yield from _set_up(game)
    if not agenda.phase:
        state.turn += 1
        game.begin_turn(Missions.id, None)
        missions.stake_claims(game)
    phases = game.ask.turn_phases(None, PHASES)
    programme = _USUAL if phases is PHASES else in_order(phases)
    if (yield from agenda.advance(game, programme)):
        _end_turn(game)


_USUAL = in_order(PHASES)


def _end_turn(game: Battle) -> None:
    state = game.state
    for model in state.models:
        if model.statuses:
            model.statuses.expire(state.turn)
    if mission := game.setup.written:
        bank(game, mission, missions.position(game, mission))
    standing = missions.scores(game)
    game.emit(Standing(Missions.id, state.turn, standing))
    if missions.is_over(game, standing):
        game.end(Missions.id, missions.winner(game, standing), standing)


def _set_up(game: Battle) -> Step[None]:
    state = game.state
    if game.setup.written:
        announce(game, Missions.id, game.setup.written)
    if state.attacker is not None:
        game.emit(Announced(Missions.id, "The attacker is {side}", state.attacker))
    for unit in range(len(state.unit_names)):
        yield from _deploy(game, [model for model in state.models if model.unit == unit])
    for model in state.models:
        if LightSwitches not in game.rules and game.ask.may_shine(model, False):
            shine(game, model, True)
    missions.stake_claims(game)
    for _ in range(0 if state.attacker is None else game.rules[Missions].head_start):
        for team in state.teams:
            for place, model in enumerate(team.models if team.side == DEFENDER else ()):
                if not model.harm and all(state.sides):
                    thought = Forethought(game, model, False, team.models[:place], may_attack=False)
                    yield from move(game, thought, Watch(game, model, True, act_together), False)
                    model.pace = STATIONARY


def _deploy(game: Battle, models: list[Model]) -> Step[None]:
    station, side, unit = game.state.station, models[0].side, models[0].unit

    def objection(paths: list[list[Pose]]) -> str | None:
        why = station.deployment_objection(side, [path[0] for path in paths])
        return why and f"{Missions.id}: {why}"

    def foresight(odds: Odds) -> list[Prospect]:
        return weigh_deployments(game, odds, models, ways)

    ways = station.deployments(side, len(models))
    options = [Option("deploy", poses, "Deploy") for poses in ways]
    chosen = yield from Place(
        Missions.id, side, "deployment", options, len(models), objection, unit=unit, foresight=foresight, about=models
    )
    poses = [path[0] for path in chosen.paths] if isinstance(chosen, Drawn) else chosen
    for model, pose in zip(models, poses, strict=True):
        station.place(model.id, pose)
    game.emit(Moved(Missions.id, unit, "deploys", 0.0, tuple(range(len(models))), tuple(poses)))
