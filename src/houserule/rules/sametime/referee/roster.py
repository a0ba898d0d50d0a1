"""What players say of their units: wounds, where each is, and whom it is fighting."""

from houserule.engine.events import Destroyed
from houserule.engine.screens import Control, Counter, Pick, Toggle, UnitCard
from houserule.rules.common.events import Did
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.reinforcements import embark, has_room
from houserule.rules.ninth.state import Model, Unit

NOBODY = -1
_TOLD = {st.ADVANCED: "advanced", st.FELL_BACK: "fell back", st.ARRIVED: "just arrived", st.CHARGED: "charged"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _groups(unit: Unit) -> dict[int, list[Model]]:
    """Its models by their Wounds, each from the last to die: leaders, and then the rarer profiles."""
    groups: dict[int, list[Model]] = {}
    for model in sorted(
        unit.roster, key=lambda each: (-each.profile.leadership, unit.profile.models.count(each.profile))
    ):
        groups.setdefault(model.profile.wounds, []).append(model)
    return dict(sorted(groups.items(), key=lambda pair: -len(pair[1])))


class Roster:
    def __init__(self, game: Battle) -> None:
        self.game, self.state, self.names = game, game.state, game.setup.names.units

    def on_wounds(self, number: int, each: int, left: int, flees: bool = False) -> None:
        """Sets the wounds that are left among a unit's models of so many Wounds `each`."""
        unit = self.state.units[number]
        models, wounds = len(unit.models), unit.weight
        for model in _groups(unit)[each]:
            model.wounds = min(each, left)
            left -= model.wounds
        unit.recount()
        if not flees:
            unit.losses = max(0, unit.losses + models - len(unit.models))
        if lost := wounds - unit.weight:
            change = f"{'loses' if lost > 0 else 'gets back'} {counted(abs(lost), 'wound')}"
            self.game.emit(Did("", number, f"{change}, and has {unit.weight} left"))
        if models and not unit.models:
            self._destroy(unit)
        elif unit.models and not models:
            unit.where = "field"

    def _destroy(self, unit: Unit) -> None:
        self.game.emit(Destroyed("", unit.id))
        for rider in unit.passengers:
            self.state.alight(rider)
            rider.where = unit.where
            self.state.mark(rider, st.MOVED, st.BOARDED, st.CANNOT_CHARGE)
            self.game.emit(Did("", rider.id, "bails out: roll for each of its models"))
        self.state.engage(unit, [])
        self.state.alight(unit)
        unit.where = "gone"

    def on_place(self, number: int, place: int | str) -> None:
        """A place is "field", "reserve" or the number of a transport."""
        unit = self.state.units[number]
        self.state.alight(unit)
        if isinstance(place, int):
            embark(self.game, unit, self.state.units[place])
        elif place == "field":
            unit.where = "field"
            self.game.emit(Did("", number, "is on the table"))
        else:
            self.state.engage(unit, [])
            unit.where = "reserve"
            self.game.emit(Did("", number, "is in reserve"))

    def on_engage(self, number: int, other: int) -> None:
        unit = self.state.units[number]
        if other != NOBODY:
            self.state.engage(unit, [*unit.foes, self.state.units[other]])
            self.game.emit(Did("", number, "is engaged with", other))

    def on_part(self, number: int, other: int, is_engaged: bool) -> None:
        unit = self.state.units[number]
        if not is_engaged:
            self.state.engage(unit, [foe for foe in unit.foes if foe.id != other])
            self.game.emit(Did("", number, "is no longer engaged with", other))

    def places(self, unit: Unit, label: str = "Where it is") -> Pick:
        rides = [each for each in self.state.armies[unit.side] if each is unit.transport or self._fits(each, unit)]
        choices: list[tuple[int | str, str]] = [("field", "On the table"), ("reserve", "In reserve")]
        choices += [(each.id, f"In {self.names[each.id]}") for each in rides]
        return Pick(label, "place", unit.transport.id if unit.transport else unit.where, choices, (unit.id,))

    def _fits(self, transport: Unit, unit: Unit) -> bool:
        return transport.is_big and has_room(transport, unit)

    def card(self, unit: Unit) -> UnitCard:
        groups = _groups(unit)
        counters = [
            Counter(
                "Wounds" if len(groups) == 1 else f"{models[-1].profile.name} wounds",
                "wounds",
                sum(model.wounds for model in models),
                each * len(models),
                about=(unit.id, each),
                shows_most=True,
            )
            for each, models in groups.items()
        ]
        is_gone = unit.where == "gone"
        note, more = ("Destroyed", []) if is_gone else (self._standing(unit), self._more(unit))
        return UnitCard(self.names[unit.id], unit.side, note, counters, unit.profile.describe(), is_gone, more)

    def _standing(self, unit: Unit) -> str:
        words = [counted(len(unit.models), "model"), *(told for each, told in _TOLD.items() if each in unit.statuses)]
        words += [f"{unit.losses} lost this turn"] * bool(unit.losses) + ["in reserve"] * (unit.where == "reserve")
        if unit.transport:
            words.append(f"in {self.names[unit.transport.id]}")
        if unit.foes:
            words.append(f"engaged with {' and '.join(self.names[foe.id] for foe in unit.foes)}")
        return ", ".join(words)

    def _more(self, unit: Unit) -> list[Control]:
        more: list[Control] = [self.places(unit)]
        more += [Toggle(f"Engaged with {self.names[foe.id]}", "part", True, (unit.id, foe.id)) for foe in unit.foes]
        others = [(each.id, self.names[each.id]) for each in self.state.fielded(1 - unit.side) if each not in unit.foes]
        if others and unit.where == "field":
            more.append(Pick("Now engaged with", "engage", NOBODY, [(NOBODY, "Choose an enemy"), *others], (unit.id,)))
        return more
