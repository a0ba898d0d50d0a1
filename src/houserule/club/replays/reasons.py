"""Why each choice was made, in a player's words. A save holds no reasons, so its bots are asked again."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from houserule.bots import new_bot
from houserule.bots.reasons import Reasoned, Reasoner, Weighed
from houserule.club.replays.reel import Reel, give
from houserule.engine.decisions import Offer, Path, Subset
from houserule.engine.game import Game
from houserule.engine.guide import guide_to
from houserule.lab.explaining import MOST_SHOWN
from houserule.lab.whereabouts import describe_place

COMMENTATOR = "standard"
"""It gives its opinion of choices that were made by a person, or by a bot that has no reasons."""
CLOSE = 0.05
"""Scores that differ by less than this are shown as level."""

_MERITS = {
    "damage now": ("does more damage now", "does less damage now"),
    "damage later": ("sets up more damage for later", "sets up less for later"),
    "mission": ("does more for the mission", "does less for the mission"),
    "hindering the enemy": ("hinders the enemy more", "hinders the enemy less"),
    "danger": ("is safer", "is riskier"),
    "cost": ("uses up less", "uses up more"),
    "at first sight": ("looked better at first sight", "looked worse at first sight"),
}
_FORESEEN = ("came out better when the bot played ahead", "came out worse when the bot played ahead")

Choice = Offer[Any] | Subset[Any]


class Commentary:
    """A bot keeps no plan from one of its turns to the next, so it is asked about a whole turn at a time."""

    def __init__(self, reel: Reel) -> None:
        self._reel, self._lock = reel, Lock()
        self._turns: dict[tuple[int, int], dict[int, dict[str, Any]]] = {}

    def on(self, number: int) -> list[dict[str, Any]]:
        """The choices that led from the frame before to this one."""
        end, start = self._reel.frame(number).inputs, self._reel.frames[max(0, number - 1)].inputs
        if start is None or end is None:
            return []
        game, notes = self._reel.game_after(start), []
        for count in range(start, end):
            if isinstance(game.decision, Offer | Subset):
                notes.append(self._turn_of(game.decision.owner, count).get(count))
            give(game, self._reel.recording.inputs[count])
        return [note for note in notes if note]

    def _turn_of(self, side: int, count: int) -> dict[int, dict[str, Any]]:
        last = max(frame.inputs or 0 for frame in self._reel.frames)
        cuts = [0, *(inputs for inputs, whose in self._reel.turns if whose != 1 - side)]
        start, end = max(cut for cut in cuts if cut <= count), min([last, *(cut for cut in cuts if cut > count)])
        with self._lock:
            if (side, start) not in self._turns:
                self._turns[side, start] = self._ask(side, start, end)
            return self._turns[side, start]

    def _ask(self, side: int, start: int, end: int) -> dict[int, dict[str, Any]]:
        recording, game, notes = self._reel.recording, self._reel.game_after(start), {}
        bot = new_bot(recording.players[side] or COMMENTATOR, 0, side)
        is_own = recording.players[side] is not None and isinstance(bot, Reasoner)
        bot = bot if is_own else new_bot(COMMENTATOR, 0, side)
        assert isinstance(bot, Reasoner)
        game.seat([bot])
        for count, given in enumerate(recording.inputs[start:end], start):
            decision = game.decision
            if isinstance(decision, Offer | Subset) and decision.owner == side and not isinstance(given, dict):
                reasoned = bot.reason(decision)
                is_choice = isinstance(decision, Subset) or len(decision.options) > 1
                if is_choice and (_has_grounds(reasoned) or (is_own and not decision.routine)):
                    notes[count] = _note(game, decision, reasoned, given, is_own)
            give(game, given)
        return notes


def _has_grounds(reasoned: Reasoned) -> bool:
    return any(each.score or each.parts for each in reasoned.weighed)


def _numbers(decision: Choice, answer: Any) -> list[int]:
    """Of the options in an answer. A move that a person drew is none of them."""
    return sorted(answer) if isinstance(decision, Subset) else [answer] if isinstance(answer, int) else []


def _note(game: Game[Any, Any], decision: Choice, reasoned: Reasoned, given: Any, is_own: bool) -> dict[str, Any]:
    taken, liked = _numbers(decision, given), _numbers(decision, reasoned.answer)
    ranked = sorted(reasoned.weighed, key=lambda each: (each.option not in taken + liked, -each.score))
    shown = ranked[: max(MOST_SHOWN, len({*taken, *liked}) + 1)] if _has_grounds(reasoned) else []
    labels = _labels(game, decision, sorted({*taken, *liked, *(each.option for each in shown)}))
    nothing = "None of them" if isinstance(decision, Subset) else "A move of the player's own"
    names = game.setup.names
    return {
        "side": decision.owner,
        "who": names.units[decision.unit] if decision.unit >= 0 else names.sides[decision.owner],
        "topic": guide_to(game).topic(decision).title,
        "chose": "; ".join(labels[option] for option in taken) or nothing,
        "own": is_own and taken == liked,
        "would": None if taken == liked else "; ".join(labels[option] for option in liked) or nothing,
        "why": _why(decision, shown, taken, liked, labels),
        "measure": reasoned.measure,
        "offered": len(decision.options),
        "options": [
            {
                "label": labels[each.option],
                "taken": each.option in taken,
                "score": each.score,
                "chance": each.chance,
                "parts": sorted(each.parts, key=lambda part: -abs(part.score)),
            }
            for each in sorted(shown, key=lambda each: -each.score)
        ],
    }


def _labels(game: Game[Any, Any], decision: Choice, options: Sequence[int]) -> dict[int, str]:
    guide = guide_to(game)
    labels = {number: guide.label(decision, decision.options[number]) for number in options}
    if isinstance(decision, Path):
        scene = game.rules.system.scene(game)
        for number, label in labels.items():
            place = describe_place(game, scene, decision, number, exact=False)
            # A guide's own label may say where already.
            labels[number] = f"{label}, {place}" if place and '"' not in label else label
    return labels


def _why(decision: Choice, shown: Sequence[Weighed], taken: list[int], liked: list[int], labels: dict[int, str]) -> str:
    """Why the bot likes what it likes: against what was taken instead, or else against the next best."""
    if not shown:
        return "The bot saw nothing to choose between them, and took the usual one."
    if isinstance(decision, Subset):
        return "The bot takes each one that is worth more than it costs, from the best down, as far as the rules allow."
    best = next(each for each in shown if each.option in liked)
    others = [each for each in shown if each is not best]
    if not others:
        return "The bot's plan left it nothing else to weigh."
    rival = next((each for each in others if each.option in taken), others[0])
    return compare(best, rival, labels[rival.option])


def compare(best: Weighed, rival: Weighed, label: str) -> str:
    gaps: dict[tuple[str, str], float] = {}
    for sign, option in ((1, best), (-1, rival)):
        for words, score in option.parts:
            merit = _MERITS.get(words.removesuffix(" avoided"), _FORESEEN)
            gaps[merit] = gaps.get(merit, 0.0) + sign * score
    large_first = sorted(gaps, key=lambda merit: -abs(gaps[merit]))
    gains = [merit[0] for merit in large_first if gaps[merit] >= CLOSE][:2]
    losses = [merit[1] for merit in large_first if gaps[merit] <= -CLOSE][:1]
    if best.score - rival.score < CLOSE or not gains:
        return f"There was next to nothing between this and “{label}”."
    return f"Compared with “{label}”, it {' and '.join(gains)}{''.join(f', though it {loss}' for loss in losses)}."
