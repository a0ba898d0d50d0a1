"""5th edition as a whole game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from houserule.engine.army import Army, ArmyFiles
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.game import Game
from houserule.engine.glossary import Glossary
from houserule.engine.lists import ListRules
from houserule.engine.missions import Mission
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup, System, TablePlan
from houserule.engine.scene import Listing, Scene
from houserule.engine.specs import Side
from houserule.engine.trials import Trial
from houserule.rules.common.mission_map import refuse_ground, refuse_heights
from houserule.rules.fifth import lists, turns
from houserule.rules.fifth.hooks import Battle, FifthHooks
from houserule.rules.fifth.muster import muster
from houserule.rules.fifth.profiles import UnitProfile
from houserule.rules.fifth.state import BattleState, Unit
from houserule.rules.fifth.stated import StatedSpace
from houserule.rules.fifth.tabletop.space import Tabletop
from houserule.table import layouts


class Fifth(System):
    hooks = FifthHooks

    def armies(self) -> Sequence[str]:
        return lists.SHIPPED

    def read_army(self, name_or_path: str, qualities: Collection[str]) -> Army[UnitProfile]:
        return lists.read_army(name_or_path, qualities)

    def load_army(self, document: Mapping[str, Any]) -> Army[UnitProfile]:
        return lists.load_army(document)

    def list_rules(self) -> ListRules:
        from houserule.rules.fifth.lists.building import FifthLists

        return FifthLists()

    def army_files(self) -> ArmyFiles:
        return lists.army_files()

    def army_in_force(self, rules: Rulebook, army: Army[UnitProfile]) -> Army[UnitProfile]:
        game: Battle = Game(rules, Setup((army, army), stated=True))
        fielded = replace(army, units=muster(game, army).units)
        return replace(fielded, notices=game.ask.army_notices(fielded, army.notices))

    def glossary(self) -> Glossary:
        from houserule.rules.fifth.glossary import FifthGlossary

        return FifthGlossary()

    def tables(self, rules: Rulebook) -> Sequence[str]:
        return layouts.STYLES if Tabletop in rules else ()

    def read_table(self, name_or_path: str) -> TablePlan:
        return layouts.read_table(name_or_path)

    def missions(self, rules: Rulebook) -> Sequence[str]:
        if Fifth not in rules.cache:
            army = self.read_army(lists.SHIPPED[0], [word for each in rules.rule_sets for word in each.qualities])
            rules.cache[Fifth] = Game[BattleState, FifthHooks](rules, Setup((army, army), stated=True)).ask.missions(
                None, ()
            )
        missions: Sequence[str] = rules.cache[Fifth]
        return missions

    def check_mission(self, rules: Rulebook, mission: Mission) -> None:
        if Tabletop in rules:
            refuse_heights(mission)
        else:
            refuse_ground(mission, rules.name)

    def check(self, rules: Rulebook, setup: Setup) -> None:
        game: Battle = Game(rules, setup)
        missions = game.ask.missions(None, ())
        if not missions and not setup.written:
            raise HouseruleError("every mission is switched off.", place=rules.name)
        if setup.mission and setup.mission not in missions and not setup.written:
            raise unknown("mission", setup.mission, missions, place=rules.name)
        length = rules[turns.GameLength]
        if length.least_turns > length.most_turns:
            cause = f"least-turns is {length.least_turns}, so most-turns cannot be {length.most_turns}. Set both."
            raise HouseruleError(cause, place=length.id)
        game.state.space.check()

    def new_state(self, game: Battle) -> BattleState:
        first, second = (muster(game, army) for army in game.setup.armies)
        units: list[Unit] = []
        models = 0
        for side, mustered in enumerate((first, second)):
            for index, profile in enumerate(mustered.units):
                units.append(Unit(len(units), side, index, profile))
                units[-1].muster(models)
                models += len(profile.models)
        space = StatedSpace(game) if game.setup.stated else game.ask.new_space(units)
        state = BattleState(musters=(first, second), units=units, space=space, mission=game.setup.mission or "")
        state.attacker = game.setup.written.attacker if game.setup.written else None
        state.restored()
        return state

    def step(self, game: Battle) -> Step[None]:
        return turns.step(game)

    def trial(self, rules: Rulebook, attacker: Side, target: Side) -> Trial:
        from houserule.rules.fifth.trial.playing import trial

        return trial(rules, attacker, target)

    def scene(self, game: Battle) -> Scene:
        scene = game.state.space.scene()
        listings = []
        for side, army in enumerate(game.state.armies):
            aboard = [f"{unit.name} in {unit.lead.transport.name}" for unit in army if unit.lead.transport]
            reserves = [unit.name for unit in army if unit.where == "reserve"]
            titled = (("Embarked", aboard), ("In reserve", reserves))
            listings += [Listing(title, tuple(items), side) for title, items in titled if items]
        return scene._replace(lists=(*scene.lists, *listings))

    def faults(self, game: Battle) -> list[str]:
        state = game.state
        faults = state.space.faults()
        for unit in state.units:
            if (unit.where == "gone") != (not unit.models):
                faults.append(f"{unit.name} has {len(unit.models)} models and is {unit.where}")
            if unit.where != "field" and unit.foes:
                faults.append(f"{unit.name} is in melee and is {unit.where}")
            if unit.where != unit.lead.where:
                faults.append(f"{unit.name} is apart from the unit that it has joined")
            if any(not 0 <= model.wounds <= model.profile.wounds for model in unit.roster):
                faults.append(f"a model of {unit.name} has wounds that it cannot have")
        decision = game.decision
        if decision and decision.unit >= 0 and state.units[decision.unit].where == "gone":
            faults.append(f"{state.units[decision.unit].name} is dead, and is asked to {decision.topic}")
        return faults
