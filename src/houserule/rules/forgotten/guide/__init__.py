"""The Forgotten, for people who play it: one model at a time, with its arc, its light and its height."""

from math import dist
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Decision, Option, Path
from houserule.engine.guide import Card, Guide, Mover, Outlook, Paths, Topic
from houserule.engine.scene import Arc, Listing, Point, Scene
from houserule.rules.common.landmarks import inches, wind
from houserule.rules.forgotten import attack, missions, rolls, targeting
from houserule.rules.forgotten.activation import name_of
from houserule.rules.forgotten.guide import looking
from houserule.rules.forgotten.guide.movers import Deployer, Stepper
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.paces import MovePlan
from houserule.rules.forgotten.sight import LightSwitches
from houserule.rules.forgotten.state import DOWN, HOLDING, OUT, STATIONARY, Model, Team
from houserule.rules.forgotten.stats import quality_test
from houserule.rules.forgotten.subjects import AIM_TO_HARM, AIM_TO_HIT, BLIND_FIRE, CLOSE_QUARTERS, GRENADE, Stance
from houserule.rules.forgotten.targeting import Aim
from houserule.table.compass import cosine, sine
from houserule.table.station import BASE_RADIUS

_WAYS = {AIM_TO_HIT: "aimed to hit, ", AIM_TO_HARM: "aimed to harm, ", BLIND_FIRE: "blind fire, "}


class ForgottenGuide(Guide):
    game: Battle
    topics = {  # noqa: RUF012 (never changed)
        "deployment": Topic("Deployment", "Where will {unit} start?"),
        "team": Topic("Naming a team", "You have the initiative. Which team tests to act?"),
        "order": Topic("Acting or holding", "The test is passed. What will {unit} do?"),
        "move": Topic("Moving", "Where does {model} go, and which way does it face?"),
        "attack": Topic("Attacking", "Whom does {model} attack?"),
        "reaction": Topic("Held actions", "{model} is detected. Will {unit} try to interrupt?"),
        "light-on": Topic("Switching a light on", "Does {model} switch its light on?"),
        "light-off": Topic("Switching a light off", "Does {model} switch its light off?"),
    }

    def scene(self) -> Scene:
        scene, state = super().scene(), self.game.state
        if not state.board:
            return scene
        placed = [model for model in state.models if state.station.is_placed(model.id)]
        tokens = [token._replace(label=self._called(model)) for token, model in zip(scene.tokens, placed, strict=True)]
        arcs = scene.arcs
        if model := self.game.decision and _concerned(self.game.decision):
            x, y, _, _ = state.station.pose(model.id)
            arcs += (Arc("acting", x, y, 2 * BASE_RADIUS, side=model.side, label=self._called(model)),)
        return scene._replace(tokens=tuple(tokens), arcs=arcs, lists=(*scene.lists, *self._lists()))

    def _lists(self) -> list[Listing]:
        state, lists = self.game.state, []
        if state.agenda.queue:
            lists.append(Listing("Initiative", (self.game.setup.names.sides[state.initiative],), state.initiative))
        for title, teams in (
            ("Yet to act", [state.teams[number] for number in state.agenda.queue or ()]),
            ("Holding", [team for team in state.teams if any(HOLDING in model.statuses for model in team.models)]),
        ):
            for side in (0, 1):
                if names := [name_of(self.game, team) for team in teams if team.side == side]:
                    lists.append(Listing(title, tuple(names), side))
        return lists

    def phase(self) -> str:
        state, decision = self.game.state, self.game.decision
        if state.turn:
            return super().phase()
        return "Deployment" if decision and decision.topic == "deployment" else "Head start"

    def scores(self) -> tuple[float, float] | None:
        if not self.game.state.turn or self.game.state.is_over or not self.game.state.board:
            return super().scores()
        with self.game.supposing:
            return missions.scores(self.game)

    def cards(self) -> list[Card]:
        state, cards = self.game.state, []
        for unit in range(len(state.unit_names)):
            left = [model for model in state.models if model.unit == unit and model.harm < OUT]
            down = sum(model.harm == DOWN for model in left)
            statuses = [status for model in left for status in (*model.statuses, *["light-on"] * model.is_shining)]
            counts = {status.replace("-", " "): statuses.count(status) for status in statuses}
            words = [status if count == len(left) else f"{count} {status}" for status, count in counts.items()]
            is_waiting = left and state.board and not state.board.is_placed(left[0].id)
            where = "yet to deploy" if is_waiting else "" if left else "out of action"
            cards.append(Card(len(left), f"{down} down" if down else "", tuple(words), where))
        return cards

    def is_routine(self, decision: Decision) -> bool:
        """Where all is lit and clear, a light changes nothing."""
        if decision.rule == LightSwitches.id:
            station = self.game.state.station
            return station.light == "lit" and all(piece["kind"] != "fog" for piece in station.plan["pieces"])
        return decision.routine

    def question(self, decision: Decision) -> str:
        about = decision.about
        if decision.topic == "order" and about[1] != decision.owner:
            return f"The enemy forces the hand of {name_of(self.game, about[0])}. Act or hold?"
        words = super().question(decision)
        if model := _concerned(decision):
            words = words.replace("{model}", self._called(model))
        return f"Held action. {words}" if isinstance(about, MovePlan | Stance) and about.held else words

    def _called(self, model: Model) -> str:
        unit = self.game.state.unit_names[model.unit]
        return unit if model.name == unit else f"{model.name} of {unit}"

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        game, value = self.game, option.value
        if isinstance(decision.about, MovePlan):
            return self._place(decision.about, option)
        if isinstance(value, Aim):
            return self._attack(decision.about, value)
        match option.kind:
            case "deploy":
                (left, low), _, (right, top), _ = game.state.station.scene().zones[decision.owner].outline
                middle, at = ((left + right) / 2, (low + top) / 2), value[0][:2]
                return f"{inches(dist(middle, at))} {wind(middle, at)} of the middle of the zone"
            case "name":
                return f"{option.label} ({attack.face_needed(quality_test(game, rolls.ACTIVATION, value))}+)"
            case "interrupt":
                return f"Interrupt ({attack.face_needed(quality_test(game, rolls.REACTION, decision.about[0]))}+)"
            case "act" | "hold" if decision.topic == "order":
                return "Act now" if option.kind == "act" else "Hold, to interrupt an enemy later"
        return super().words_for(decision, option)

    def _place(self, plan: MovePlan, option: Option[int]) -> str:
        place, pace = plan.moves[option.value]
        if pace == STATIONARY:
            return "Stay still"
        start = self.game.state.station.pose(plan.model.id)
        words = [f"{inches(place.length)} {wind(start[:2], place.pose[:2])}", looking.pace_in_words(pace)]
        if rise := round(place.pose[2] - start[2], 1):
            words.append(f'{abs(rise):g}" {"up" if rise > 0 else "down"}')
        return f"{option.label}: {', '.join(words + ['with a Physique test'] * place.is_risky)}"

    def _attack(self, stance: Stance, aim: Aim) -> str:
        game, first = self.game, targeting.declared(self.game, stance, aim)
        if aim.way == CLOSE_QUARTERS:
            how = "close quarters"
        elif aim.way == GRENADE:
            how = f"thrown, {attack.face_needed(attack.throw_roll(game, first[0]))}+ to land"
        else:
            shots = sum(each.shots for each in first)
            how = f"{_WAYS.get(aim.way, '')}{shots} shot{'s' * (shots != 1)}, {looking.to_hit(game, first[0])}"
        return f"{self._called(aim.target)}{' (down)' * (aim.target.harm == DOWN)}: {aim.weapon.name}, {how}"

    def subject(self, decision: Decision, option: Option[Any]) -> int | None:
        if isinstance(option.value, Aim):
            return option.value.target.unit
        return option.value.unit if isinstance(option.value, Team) else super().subject(decision, option)

    def region(self, decision: Decision, option: Option[Any]) -> tuple[Point, ...]:
        """The base of an attack's target, which is one model and not its team."""
        if not isinstance(option.value, Aim):
            return ()
        x, y, _, _ = self.game.state.station.pose(option.value.target.id)
        radius = 1.3 * BASE_RADIUS
        return tuple((x + radius * cosine(angle), y + radius * sine(angle)) for angle in range(0, 360, 30))

    def mover(self, decision: Path[Any]) -> Mover | None:
        if isinstance(decision.about, MovePlan):
            return Stepper(self.game, decision.about)
        return Deployer(self.game, decision, decision.about) if decision.topic == "deployment" else None

    def outlook(self, unit: int, paths: Paths | None = None) -> Outlook:
        """While one of the unit's models is acting, it is that model's alone."""
        game, decision = self.game, self.game.decision
        about = decision.about if decision and decision.unit == unit else None
        with game.supposing:
            if isinstance(about, MovePlan):
                return looking.after_move(game, about, paths[0] if paths else [game.state.station.pose(about.model.id)])
            if isinstance(about, Stance):
                return looking.outlook_of(game, [about])
            stances = [Stance(model) for model in game.state.models if model.unit == unit and not model.harm]
            if paths and len(paths) == len(stances):
                return looking.from_there(game, stances, [path[-1] for path in paths])
            is_placed = stances and game.state.board and game.state.board.is_placed(stances[0].model.id)
            return looking.outlook_of(game, stances) if is_placed else Outlook()


def _concerned(decision: Decision) -> Model | None:
    """The model that is acting, or that may be interrupted."""
    about = decision.about[1] if decision.topic == "reaction" else decision.about
    return about.model if isinstance(about, MovePlan | Stance) else about if isinstance(about, Model) else None
