"""9th edition as a whole game."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from houserule.engine.army import Army, ArmyFiles
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.engine.glossary import Glossary
from houserule.engine.lists import ListRules
from houserule.engine.missions import Mission
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup, System, TablePlan
from houserule.engine.scene import Listing, Scene
from houserule.engine.specs import Side
from houserule.engine.trials import Trial
from houserule.rules.common.house_rules import users_rules
from houserule.rules.common.mission_map import refuse_heights
from houserule.rules.common.mission_scores import sure_turns
from houserule.rules.ninth import lists, turns
from houserule.rules.ninth.hooks import Battle, NinthHooks
from houserule.rules.ninth.house_rules import ATTACK_HOOKS
from houserule.rules.ninth.profiles import UnitProfile
from houserule.rules.ninth.qualities import AIRCRAFT
from houserule.rules.ninth.state import BattleState, Unit
from houserule.rules.ninth.stated import StatedSpace
from houserule.rules.ninth.tabletop.aircraft import Aircraft
from houserule.table import layouts


class Ninth(System):
    hooks = NinthHooks

    def armies(self) -> Sequence[str]:
        return lists.SHIPPED

    def read_army(self, name_or_path: str, qualities: Collection[str]) -> Army[UnitProfile]:
        return lists.read_army(name_or_path, qualities)

    def load_army(self, document: Mapping[str, Any]) -> Army[UnitProfile]:
        return lists.load_army(document)

    def list_rules(self) -> ListRules:
        from houserule.rules.ninth.lists.building import NinthLists

        return NinthLists()

    def army_files(self) -> ArmyFiles:
        return lists.army_files()

    def tables(self, rules: Rulebook) -> Sequence[str]:
        return layouts.STYLES

    def read_table(self, name_or_path: str) -> TablePlan:
        return layouts.read_table(name_or_path)

    def check_mission(self, rules: Rulebook, mission: Mission) -> None:
        refuse_heights(mission)

    def check(self, rules: Rulebook, setup: Setup) -> None:
        for army in setup.armies:
            if not army.units:
                raise HouseruleError("the army has no units, so it cannot be played.", place=army.name)
        Game[BattleState, NinthHooks](rules, setup).state.space.check()

    def new_state(self, game: Battle) -> BattleState:
        units: list[Unit] = []
        models = 0
        for side, army in enumerate(game.setup.armies):
            for index, profile in enumerate(army.units):
                units.append(Unit(len(units), side, index, profile))
                units[-1].muster(models)
                if Aircraft not in game.rules:
                    units[-1].keywords -= {AIRCRAFT}
                models += len(profile.models)
        state = BattleState(units=units, space=StatedSpace(game) if game.setup.stated else game.ask.new_space(units))
        if mission := game.setup.written:
            state.mission, state.attacker = mission.name, mission.attacker
        state.restored()
        state.rounds = sure_turns(game, game.rules[turns.Turns].rounds)
        state.amended = users_rules(game.rules).hooks - {"fielded_army"}
        state.has_odd_attacks = not state.amended.isdisjoint(ATTACK_HOOKS)
        return state

    def glossary(self) -> Glossary:
        from houserule.rules.ninth.glossary.words import NinthGlossary

        return NinthGlossary()

    def step(self, game: Battle) -> Step[None]:
        return turns.step(game)

    def trial(self, rules: Rulebook, attacker: Side, target: Side) -> Trial:
        from houserule.rules.ninth.trial.playing import trial

        return trial(rules, attacker, target)

    def scene(self, game: Battle) -> Scene:
        listings = []
        for side, army in enumerate(game.state.armies):
            aboard = [f"{unit.name} in {unit.transport.name}" for unit in army if unit.transport]
            titled = (("Embarked", aboard), ("In reserve", [unit.name for unit in army if unit.where == "reserve"]))
            listings += [Listing(title, tuple(items), side) for title, items in titled if items]
        return game.state.space.scene()._replace(lists=tuple(listings))

    def faults(self, game: Battle) -> list[str]:
        state, decision = game.state, game.decision
        faults = state.space.faults()
        for unit in state.units:
            if (unit.where == "gone") != (not unit.models) or (unit.foes and unit.where != "field"):
                faults.append(f"{unit.name} is {unit.where}, with {len(unit.models)} models and {len(unit.foes)} foes")
            if sum([0 < model.wounds < model.profile.wounds for model in unit.roster]) > 1:
                faults.append(f"{unit.name} has two hurt models")
        if any(player.command_points < 0 for player in state.players):
            faults.append("a side has spent command points that it lacks")
        # What has declared its attack may still pay to re-roll it after dying.
        if (
            decision
            and decision.unit >= 0
            and state.units[decision.unit].where == "gone"
            and decision.topic != "command-re-roll"
        ):
            faults.append(f"{state.units[decision.unit].name} is dead, and is asked to {decision.topic}")
        return faults
