"""The Forgotten as a whole game."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from houserule.armies.spellings import unique_names
from houserule.engine.army import Army
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.glossary import Glossary
from houserule.engine.lists import ListRules
from houserule.engine.missions import Mission
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup, System, TablePlan
from houserule.engine.scene import Arc, Scene, Token
from houserule.engine.specs import Side
from houserule.engine.trials import Trial
from houserule.rules.common.mission_scores import sure_turns
from houserule.rules.forgotten import missions, turns
from houserule.rules.forgotten.activation import Activation
from houserule.rules.forgotten.hooks import Battle, ForgottenHooks
from houserule.rules.forgotten.missions import ATTACKER, MISSIONS, SEIZE, Missions
from houserule.rules.forgotten.profiles import ListedTeam
from houserule.rules.forgotten.sight import ALL_ROUND
from houserule.rules.forgotten.state import DOWN, HOLDING, OUT, Model, Skirmish, Team
from houserule.rules.forgotten.written_missions import objectives_drawn, plan_for
from houserule.table.station import BASE_RADIUS, Station, map_names, read_plan
from houserule.table.station.plans import objection_to

if TYPE_CHECKING:
    from houserule.armies.plain import PlainFiles

_ARC_DRAWN = 2.5
"""Inches: enough to show which way a model looks, and not how far it sees."""


class Forgotten(System):
    hooks = ForgottenHooks

    def glossary(self) -> Glossary:
        from houserule.rules.forgotten.glossary import ForgottenGlossary

        return ForgottenGlossary()

    def list_rules(self) -> ListRules:
        from houserule.rules.forgotten.lists.building import TeamLists

        return TeamLists()

    def army_files(self) -> "PlainFiles[Any, ListedTeam]":
        from houserule.rules.forgotten.lists.reading import FILES

        return FILES

    def armies(self) -> Sequence[str]:
        return self.army_files().shipped

    def read_army(self, name_or_path: str, qualities: Collection[str]) -> Army[ListedTeam]:
        return self.army_files().read(name_or_path, qualities)

    def load_army(self, document: Mapping[str, Any]) -> Army[ListedTeam]:
        return self.army_files().load(document)

    def tables(self, rules: Rulebook) -> Sequence[str]:
        return map_names()

    def read_table(self, name_or_path: str) -> TablePlan:
        return read_plan(name_or_path)

    def usual_turns(self, game: Battle) -> int:
        return sure_turns(game, game.rules[Missions].turns)

    def missions(self, rules: Rulebook) -> Sequence[str]:
        return MISSIONS

    def check_mission(self, rules: Rulebook, mission: Mission) -> None:
        if any(zone.from_centre for zone in mission.zones):
            raise mission.refusal("on a station a zone is a plain rectangle. Leave `from-centre` out.", "zone")

    def check(self, rules: Rulebook, setup: Setup) -> None:
        if setup.mission and setup.mission not in MISSIONS and not setup.written:
            raise unknown("mission", setup.mission, MISSIONS, place=rules.name)
        if setup.stated:
            return
        plan = _plan(setup)
        if setup.written and (why := objection_to(dict(plan))):
            raise setup.written.refusal(f"on the map {plan['name']!r}, {why}")
        station = Station(plan, [])
        if setup.mission == SEIZE and not station.objectives:
            raise HouseruleError(f"the map {plan['name']!r} has no objective to seize. Add one, or play `eliminate`.")
        for side, army in enumerate(setup.armies):
            if army.model_count > station.room(side):
                raise HouseruleError(
                    f"{army.name} has {army.model_count} models, and its zone on {plan['name']!r} holds "
                    f"{station.room(side)}."
                )

    def new_state(self, game: Battle) -> Skirmish:
        setup, most = game.setup, game.rules[Activation].team_size
        listed: list[ListedTeam] = [unit for army in setup.armies for unit in army.units]
        teams: list[Team] = []
        models: list[Model] = []
        for unit, (entry, side) in enumerate(zip(listed, setup.unit_sides, strict=True)):
            names, parts = unique_names(profile.name for profile in entry.models), -(-len(entry.models) // most)
            for part in range(parts):
                places = [place for place in range(len(names)) if place * parts // len(names) == part]
                name = "" if parts == 1 else names[places[0]] if len(places) == 1 else f"Team {part + 1}"
                teams.append(team := Team(len(teams), unit, side, name, entry.quality))
                for place in places:
                    model = Model(len(models), team, unit, place, side, names[place], entry.models[place])
                    model.restored()
                    models.append(model)
                    team.models.append(model)
        board = None if setup.stated else Station(_plan(setup), [model.side for model in models])
        mission = setup.mission or (SEIZE if board and board.objectives else missions.ELIMINATE)
        attacker = setup.written.attacker if setup.written else ATTACKER if mission == SEIZE else None
        state = Skirmish(
            models=models, teams=teams, unit_names=setup.names.units, board=board, mission=mission, attacker=attacker
        )
        state.restored()
        return state

    def step(self, game: Battle) -> Step[None]:
        return turns.step(game)

    def trial(self, rules: Rulebook, attacker: Side, target: Side) -> Trial:
        from houserule.rules.forgotten.trial import set_up

        return set_up(rules, attacker, target)

    def scene(self, game: Battle) -> Scene:
        state, station = game.state, game.state.board
        if station is None:
            return Scene()
        scene, tokens, arcs = station.scene(), [], []
        for model in state.models:
            if station.is_placed(model.id):
                x, y, z, facing = station.pose(model.id)
                statuses = (("down",) if model.harm else ()) + tuple(model.statuses)
                label = state.unit_names[model.unit]
                tokens.append(
                    Token(model.side, model.unit, label, x, y, BASE_RADIUS, facing, (), statuses, z, not model.harm)
                )
                if not model.harm:
                    arcs.append(
                        Arc("vision", x, y, _ARC_DRAWN, facing, game.ask.vision_arc(model, ALL_ROUND), model.side)
                    )
        if prize := missions.objective(game):
            radius = game.rules[Missions].objective_radius + BASE_RADIUS
            arcs.append(Arc("objective", prize[0], prize[1], radius, label="Objective"))
        if mission := game.setup.written:
            arcs += objectives_drawn(game, mission, game.rules[Missions].objective_radius)
        return scene._replace(tokens=tuple(tokens), arcs=tuple(arcs))

    def faults(self, game: Battle) -> list[str]:
        state, station = game.state, game.state.station
        faults = list(station.faults())
        for model in state.models:
            name = f"{model.name} of {state.unit_names[model.unit]}"
            if state.turn and station.is_placed(model.id) == (model.harm == OUT):
                faults.append(f"{name} is {'out, and on' if model.harm == OUT else 'in action, and off'} the map")
            if (model in state.sides[model.side]) == (model.harm == OUT):
                faults.append(f"{name} is miscounted in its side")
            if model.harm >= DOWN and HOLDING in model.statuses:
                faults.append(f"{name} holds an action, and is not up")
        queue = state.agenda.queue or []
        if len(set(queue)) < len(queue):
            faults.append("a team is to act twice in this turn")
        decision = game.decision
        if decision and decision.unit >= 0 and all(each.harm for each in state.models if each.unit == decision.unit):
            faults.append(f"{state.unit_names[decision.unit]} has nobody up, and is asked for its {decision.topic}")
        return faults


def _plan(setup: Setup) -> TablePlan:
    plan = setup.table or read_plan(map_names()[0])
    return plan_for(plan, setup.written) if setup.written else plan
