"""Takes down what bots weighed as a game is played. The game is none the wiser."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from houserule.bots.reasons import Reasoned, Reasoner
from houserule.engine.decisions import Decision, Offer, Path, Subset
from houserule.engine.game import Game, Player
from houserule.lab.explanations import Considered, Explanation
from houserule.lab.whereabouts import describe_place

MOST_SHOWN = 4
"""Options of one decision, unless more than these were taken."""


class Explainer:
    """Stands in for a player, and adds an explanation to `notes` whenever that has weighed its options."""

    def __init__(self, player: Player, game: Game[Any, Any], notes: list[Explanation]) -> None:
        self._player, self._game, self._notes = player, game, notes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._player, name)

    def decide(self, decision: Decision) -> Any:
        if not isinstance(self._player, Reasoner):
            return self._player.decide(decision)
        reasoned = self._player.reason(decision)
        is_choice = isinstance(decision, Subset) or len(reasoned.weighed) > 1
        has_grounds = any(each.score or each.parts for each in reasoned.weighed)
        if has_grounds and is_choice and isinstance(decision, Offer | Subset):
            self._notes.append(_explain(self._game, decision, reasoned))
        return reasoned.answer


def _explain(game: Game[Any, Any], decision: Offer[Any] | Subset[Any], reasoned: Reasoned) -> Explanation:
    taken = reasoned.answer if isinstance(decision, Subset) else [reasoned.answer]
    ranked = sorted(reasoned.weighed, key=lambda each: (each.option not in taken, -each.score))
    shown = ranked[: max(MOST_SHOWN, len(taken) + 1)]
    labels = _labels(game, decision, [each.option for each in shown])
    names = game.setup.names
    return Explanation(
        event=len(game.events),
        turn=game.state.turn,
        side=decision.owner,
        who=names.units[decision.unit] if decision.unit >= 0 else names.sides[decision.owner],
        topic=decision.topic,
        offered=len(decision.options),
        measure=reasoned.measure,
        options=tuple(
            Considered(label, each.option in taken, each.score, each.parts, each.chance)
            for label, each in zip(labels, shown, strict=True)
        ),
    )


def _labels(game: Game[Any, Any], decision: Offer[Any] | Subset[Any], shown: Sequence[int]) -> list[str]:
    """No two are the same."""
    scene = game.rules.system.scene(game) if isinstance(decision, Path) else None
    labels = []
    for number in shown:
        option = decision.options[number]
        deed, name = option.kind.replace("-", " "), option.label
        if scene and isinstance(decision, Path) and (place := describe_place(game, scene, decision, number)):
            labels.append(f"{_named(deed, name)}{',' if option.kind == 'stay' or name else ''} {place}")
        else:
            labels.append(_named(deed, name))
    counts = Counter(labels)
    return [
        f"{label} (option {number + 1})" if counts[label] > 1 else label
        for number, label in zip(shown, labels, strict=True)
    ]


def _named(deed: str, label: str) -> str:
    """A label that is only a name, such as a target's, needs the kind of option before it."""
    words = label.casefold().replace("-", " ")
    if not label or words == deed:
        return deed
    says_it_all = deed in ("decline", "unit") or deed.startswith("no ") or words.startswith("do not ")
    return label if says_it_all or f" {deed} " in f" {words.replace(':', '')} " else f"{deed}: {label}"
