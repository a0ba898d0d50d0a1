"""Asking the players what their table shows."""

from collections.abc import Mapping, Sequence
from typing import Any

from houserule.engine.dice import DiceNeeded
from houserule.engine.errors import IllegalAnswer
from houserule.engine.game import Game
from houserule.engine.screens import Action, Button, Counter, Field, Form, Listing, Prompt, Row, Screen

Values = Mapping[str, Any]
Lots = Sequence[tuple[str, list[Any]]]
"""Models that are alike, under their name."""

BACK = Button("Back", "back")
MOST_INCHES = 240
USUAL_RANGE = 12


class Asking(DiceNeeded):
    """The game waits for what the players do with a screen, which checks that itself."""

    def __init__(self, screen: Screen) -> None:
        super().__init__("table", -1, 0, 1)
        self.screen = screen

    def check(self, faces: list[int]) -> None:
        return


def consult(game: Game[Any, Any], screen: Screen) -> Action:
    """The answer is typed in as dice are, so that it can be asked for where a rule cannot put a decision."""
    try:
        typed: Any = game.dice.faces("table", -1, 0, 1)
    except DiceNeeded:
        raise Asking(screen) from None
    if not isinstance(typed[0], str):
        raise IllegalAnswer("the game is not waiting for dice.")
    name, about, values = typed
    action = Action(name, tuple(about), values)
    screen.check(action)  # A saved answer may be to a question that corrected rules no longer ask.
    return action


def insist(game: Game[Any, Any], prompt: Prompt, fields: Sequence[Field], label: str = "Go on") -> Values:
    return consult(game, _form(prompt, fields, label)).values


def fill_in(game: Game[Any, Any], prompt: Prompt, fields: Sequence[Field], label: str) -> Values | None:
    """None if the players go back."""
    action = consult(game, _form(prompt, fields, label)._replace(buttons=[BACK]))
    return None if action.name == BACK.name else action.values


def _form(prompt: Prompt, fields: Sequence[Field], label: str) -> Screen:
    return Screen("", [prompt, Form("", fields, Button(label, "state", is_main=True))])


def is_so(game: Game[Any, Any], prompt: Prompt, yes: str, no: str) -> bool:
    buttons = [Button(no, "no"), Button(yes, "yes", is_main=True)]
    return consult(game, Screen("", [prompt], buttons)).name == "yes"


def pick_unit(game: Game[Any, Any], prompt: Prompt, label: str, units: Mapping[Any, str]) -> Any:
    """One of some units, each with a note, or None if the players go back."""
    names = game.setup.names.units
    rows = [Row(names[unit.id], note, unit.side, [Button(label, "pick", (unit.id,))]) for unit, note in units.items()]
    action = consult(game, Screen("", [prompt, Listing("", rows)], [BACK]))
    return None if action.name == BACK.name else game.state.units[action.about[0]]


def kind_of(model: Any) -> str:
    """Its name, with the weapons that tell it from any others of that name in its unit."""
    profile, listed = model.profile, model.unit.profile.models
    usual = max([each for each in listed if each.name == profile.name], key=listed.count)
    extras = [name for name in _weapons(profile) if name not in _weapons(usual)]
    return f"{profile.name} ({', '.join(extras)})" if extras else str(profile.name)


def _weapons(profile: Any) -> list[str]:
    blades = profile.melee if hasattr(profile, "melee") else profile.melee_weapons
    return list(dict.fromkeys(each.name for each in (*profile.guns, *blades)))


def lots_of(models: Sequence[Any]) -> list[tuple[str, list[Any]]]:
    alike: dict[Any, list[Any]] = {}
    for model in models:
        alike.setdefault(model.profile, []).append(model)
    return [(kind_of(lot[0]), lot) for lot in alike.values()]


def counters(lots: Lots, doing: str, key: str = "lot") -> list[Field]:
    return [
        Counter(f"{name}: {doing}", f"{key}-{at}", len(lot), len(lot), shows_most=True)
        for at, (name, lot) in enumerate(lots)
    ]


def counted(lots: Lots, values: Values, key: str = "lot") -> list[Any]:
    return [model for at, (_, lot) in enumerate(lots) for model in lot[: values[f"{key}-{at}"]]]


def range_fields(lots: Lots, usual: int = USUAL_RANGE) -> tuple[list[Field], list[Field]]:
    """The range, and then who fires. Some of the commonest models may be further back."""
    firers = counters(lots, "can fire") if sum([len(lot) for _, lot in lots]) > 1 else []
    name, most = max(lots, key=lambda each: len(each[1]))
    if len(most) > 1:
        firers.append(Counter(f"{name}: how many of those are further back", "behind", 0, len(most)))
        firers.append(Counter("Further back by (inches)", "further", 1, MOST_INCHES, 1))
    return [Counter("Range (inches, rounded up)", "range", usual, MOST_INCHES, 1)], firers


def ranges_from(lots: Lots, values: Values) -> dict[int, float]:
    """By the number of each model that fires."""
    firers = counted(lots, values) if "lot-0" in values else lots[0][1]
    most = max([lot for _, lot in lots], key=len)
    behind = [model for model in firers if model in most][: values.get("behind", 0)]
    return {model.id: float(values["range"] + (values["further"] if model in behind else 0)) for model in firers}
