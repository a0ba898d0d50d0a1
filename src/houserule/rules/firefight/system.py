"""Firefight as a whole game."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.army import Army, ArmyFiles
from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.glossary import Glossary
from houserule.engine.lists import ListRules
from houserule.engine.missions import Mission
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup, System, TablePlan
from houserule.engine.scene import Arc, Scene, Zone
from houserule.engine.specs import Side
from houserule.engine.trials import Trial
from houserule.rules.common.mission_field import MissionField
from houserule.rules.common.mission_map import refuse_heights
from houserule.rules.common.mission_stakes import Stakes
from houserule.rules.firefight import lists, turns
from houserule.rules.firefight.deployment import check_deployment, zone_of
from houserule.rules.firefight.ground import Ground
from houserule.rules.firefight.hooks import Battle, FirefightHooks
from houserule.rules.firefight.profiles import UnitProfile
from houserule.rules.firefight.scenarios import ASSAULT, ATTACKER, MISSIONS, Scenarios, sides_near
from houserule.rules.firefight.state import BattleState, Model, Unit
from houserule.rules.firefight.statuses import FIRED, LAY_DOWN, LYING_DOWN, PRE_ASSAULT
from houserule.rules.firefight.suppression import word_for_suppressed
from houserule.rules.firefight.written_missions import holders
from houserule.table import layouts


class FirefightSystem(System):
    hooks = FirefightHooks

    def glossary(self) -> Glossary:
        from houserule.rules.firefight.glossary import FirefightGlossary

        return FirefightGlossary()

    def armies(self) -> Sequence[str]:
        return ("colonists", "brutes")

    def list_rules(self) -> ListRules:
        from houserule.armies.lists import UnitLists

        return UnitLists()

    def army_files(self) -> ArmyFiles:
        return lists.files()

    def read_army(self, name_or_path: str, qualities: Collection[str]) -> Army[UnitProfile]:
        return lists.files().read(name_or_path, qualities)

    def load_army(self, document: Mapping[str, Any]) -> Army[UnitProfile]:
        return lists.files().load(document)

    def missions(self, rules: Rulebook) -> Sequence[str]:
        return MISSIONS

    def tables(self, rules: Rulebook) -> Sequence[str]:
        return layouts.STYLES

    def read_table(self, name_or_path: str) -> TablePlan:
        return layouts.read_table(name_or_path)

    def check_mission(self, rules: Rulebook, mission: Mission) -> None:
        refuse_heights(mission)

    def check(self, rules: Rulebook, setup: Setup) -> None:
        if not setup.stated:
            check_deployment(Game(rules, setup))

    def new_state(self, game: Battle) -> BattleState:
        setup, bodies = game.setup, 0
        listed = [(side, profile) for side, army in enumerate(setup.armies) for profile in army.units]
        units = [Unit(number, *each, "field" if setup.stated else "waiting") for number, each in enumerate(listed)]
        for unit in units:
            unit.roster = [
                Model(body, unit, kind, kind.wounds) for body, kind in enumerate(unit.profile.models, bodies)
            ]
            bodies += len(unit.roster)
            unit.restored()
        mission = setup.mission or MISSIONS[setup.seed % len(MISSIONS)]
        ground, written = None if setup.stated else Ground(game, units), setup.written
        if ground and written:
            scenario = game.rules[Scenarios]
            ground.written = MissionField(ground, Stakes(game, written, scenario.turns), scenario.holding_range)
        return BattleState(
            units=units,
            table=ground,
            mission=mission,
            attacker=written.attacker if written else ATTACKER if mission == ASSAULT else None,
        )

    def step(self, game: Battle) -> Step[None]:
        return turns.step(game)

    def trial(self, rules: Rulebook, attacker: Side, target: Side) -> Trial:
        from houserule.rules.firefight.trial import set_up

        return set_up(rules, attacker, target)

    def scene(self, game: Battle) -> Scene:
        if not (ground := game.state.table):
            return Scene()
        zones, arcs, tokens = [], [], []
        for side in (0, 1):
            left, bottom, right, top, *_ = zone_of(game, side)
            zones.append(Zone(((left, bottom), (right, bottom), (right, top), (left, top)), side, "Deployment"))
            for objective in [ground.objectives[at] for at in ground.objectives_of(side)]:
                holder = 1 - side if sides_near(game, objective) == {1 - side} else side
                arcs.append(Arc("objective", *objective, game.rules[Scenarios].holding_range, side=holder))
            for unit in game.state.fielded(side):
                with game.supposing:
                    shared = [word_for_suppressed(game, unit)] * unit.is_suppressed + ["in-melee"] * bool(unit.foes)
                for model in unit.models:
                    statuses = shared + [LYING_DOWN] * (LYING_DOWN in model.statuses)
                    tokens.append(ground.token(unit, model.id, model.profile.size, statuses))
        scene = Scene(ground.width, ground.depth, ground.shapes(), tuple(zones), tuple(arcs), tuple(tokens))
        return ground.written.drawn_on(scene, holders(game)) if ground.written else scene

    def faults(self, game: Battle) -> list[str]:
        state = game.state
        models = [model for unit in state.units for model in unit.roster]
        faults = state.table.misplaced(models) if state.table else []
        for unit in state.units:
            if (unit.where == "gone") != (not unit.models):
                faults.append(f"{unit.name} is {unit.where}, with {len(unit.models)} models")
            if any(unit.id not in foe.foes or foe.side == unit.side or not foe.models for foe in state.foes_of(unit)):
                faults.append(f"{unit.name} is in melee with a unit that is not in melee with it")
            if sum([model.wounds < model.profile.wounds for model in unit.models]) > 1:
                faults.append(f"{unit.name} has two hurt models")
            if any(len(model.statuses.keys() & {FIRED, PRE_ASSAULT, LAY_DOWN}) > 1 for model in unit.models):
                faults.append(f"a model of {unit.name} has fired or lain down twice in a turn")
        for side, lost in enumerate(state.lost):
            dead = sum([model.profile.points for model in models if model.unit.side == side and not model.wounds])
            if abs(dead - lost) > 1e-6:
                faults.append(f"side {side} is said to have lost {lost:g} points, and its dead are worth {dead:g}")
        if game.decision and game.decision.unit >= 0 and not state.units[game.decision.unit].models:
            faults.append(f"a destroyed unit is asked to {game.decision.topic}")
        return faults
