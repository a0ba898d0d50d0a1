"""What `biomorph` adds to the guide of `fifth`."""

from typing import Any

from houserule.engine.decisions import Decision, Option
from houserule.engine.guide import Topic, spoken
from houserule.engine.scene import Arc, Scene
from houserule.rules.biomorph.general import DefensiveAction
from houserule.rules.biomorph.reserves import HardLock, HardLockMarkers
from houserule.rules.fifth.guide import FifthGuide, words

TOPICS = {
    **words.TOPICS,
    "defensive-action": Topic(
        "Defensive action", "The enemy goes first. Which of your units count as having moved at speed, or use smoke?"
    ),
    "form-up": Topic("Deep strike formations", "{unit} has landed. Arrange the rest round the first model."),
    "overrun": Topic("Overrunning passengers", "Will {unit} overrun those who climbed out of the wreck?"),
}
QUESTIONS = {**words.QUESTIONS, ("landing", HardLock.id): "Choose the spot for the hard lock of {unit}."}


class BiomorphGuide(FifthGuide):
    topics = TOPICS
    questions = QUESTIONS

    def scene(self) -> Scene:
        scene, game = super().scene(), self.game
        markers = game.memory(HardLockMarkers).markers if HardLockMarkers.__name__ in game.state.memories else []
        units, within = [self.squad(int(unit)) for unit, _, _ in markers], game.rules[HardLock].within
        locks = [
            Arc("marker", x, y, within, side=unit.side, label=f"Hard lock of {self.name(unit)}")
            for unit, (_, x, y) in zip(units, markers, strict=True)
        ]
        return scene._replace(arcs=(*scene.arcs, *locks))

    def words_for(self, decision: Decision, option: Option[Any]) -> str:
        if decision.topic == DefensiveAction.id:
            unit, pace = option.value
            return f"{self.name(unit)}: {spoken(pace.kind).lower() if pace else 'use smoke'}"
        if option.kind == HardLock.id:
            return "Set a hard lock, and land safely in the next player turn"
        return super().words_for(decision, option)
