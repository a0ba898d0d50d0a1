"""Calling units to declare their fire, and then going through the list of it."""

from typing import Any

from houserule.engine.errors import IllegalAnswer
from houserule.engine.screens import Button, Listing, Panel, Part, Pick, Prompt, Row
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.shooting import batteries_of, is_torn
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Shot
from houserule.rules.sametime.referee.calling import Calling, Notes, Page
from houserule.rules.sametime.referee.roster import counted
from houserule.rules.sametime.volley import DeclaredFire, SimultaneousVolley, TargetPassengers, in_order_of_fire

EVERYTHING = ""


class Declaring(Calling):
    title, ordered_by, takes_others = "Shooting", DeclaredFire, True
    ready_text = "Both armies choose their targets"

    def candidates(self) -> list[int]:
        able = [unit for unit in self.units(super().candidates()) if self._may_shoot(unit)]
        return [unit.id for unit in able if any(self._can_hit(unit, each) for each in self._enemies(unit))]

    def _may_shoot(self, unit: Unit) -> bool:
        with self.game.supposing:
            return self.game.ask.may_shoot(unit, True)

    def _enemies(self, unit: Unit) -> list[Unit]:
        enemies = self.state.fielded(1 - unit.side)
        return enemies + [rider for each in enemies for rider in each.passengers if TargetPassengers in self.game.rules]

    def _can_hit(self, unit: Unit, target: Unit, weapon: str = EVERYTHING) -> bool:
        modes = [mode for each in batteries_of(unit) if weapon in (EVERYTHING, each.name) for mode in each.modes]
        with self.game.supposing:
            return any(self.game.ask.can_fire(Shot(unit, mode, target), True) for mode in modes)

    def _declared(self, unit: Unit) -> list[dict[str, Any]]:
        return [each for each in self.notes.fire if each["unit"] == unit.id]

    def go_page(self, unit: Unit) -> Page:
        if DeclaredFire not in self.game.rules:
            prompt = Prompt(f"{self.name(unit)} shoots", ["Enter the wounds under Units."], unit.side)
            return [prompt], [Button("Done", "cease", (unit.id,), True)]
        weapon, declared = self.at.go.get("weapon", EVERYTHING), self._declared(unit)
        parts: list[Part] = [
            Prompt(f"{self.name(unit)} declares", ["Check range and sight. Roll nothing yet."], unit.side)
        ]
        weapons = [(each.name, f"{each.name} ({len(each.carriers)})") for each in batteries_of(unit)]
        if len(weapons) > 1 or len(unit.models) > 1:
            choices = [(EVERYTHING, "The rest of its fire" if declared else "All its fire"), *dict(weapons).items()]
            parts.append(Panel("", [Pick("To split its fire, pick a weapon", "weapon", weapon, choices)]))
        targets = [
            Button(self.name(each), "aim", (unit.id, each.id), note=self._remark(unit, each, weapon), side=each.side)
            for each in self._enemies(unit)
        ]
        parts.append(Panel("At", targets))
        if declared:
            parts.append(Listing("So far", [Row(_shots(each, self.roster.names)) for each in declared]))
        return parts, [Button("That is all" if declared else "Holds fire", "cease", (unit.id,), bool(declared))]

    def _remark(self, unit: Unit, target: Unit, weapon: str) -> str:
        if target.transport:
            return f"Only if {self.name(target.transport)} dies"
        return "" if self._can_hit(unit, target, weapon) else "Not by the core rules"

    def on_weapon(self, weapon: str) -> None:
        self.at.go["weapon"] = weapon

    def on_aim(self, _: int, number: int) -> None:
        unit, target, declared = self.unit, self.state.units[number], self._declared(self.unit)
        if is_torn(target, self.units([each["target"] for each in declared])):
            raise IllegalAnswer("no unit can fire at both a transport and those inside it.")
        weapon = self.at.go.get("weapon", EVERYTHING)
        what = weapon or ("the rest" if declared else "everything")
        strength = {"models": len(unit.models), "wounds": unit.weight}
        self.notes.fire.append({"unit": unit.id, "target": number, "what": what, "is_done": False} | strength)
        self.did(unit, f"will fire {what} at", target)
        self.at.go = {"is_under_way": True}
        if weapon == EVERYTHING:
            self.finish(unit)

    def on_cease(self, _: int) -> None:
        if not self._declared(self.unit):
            self.did(self.unit, "holds its fire" if DeclaredFire in self.game.rules else "has shot")
        self.finish(self.unit)


def _shots(declared: dict[str, Any], names: Any) -> str:
    return f"{declared['what'][:1].upper()}{declared['what'][1:]} at {names[declared['target']]}"


def fire_list(game: Battle, notes: Notes) -> list[Part]:
    """All that has been declared, by its target."""
    names, units = game.setup.names.units, game.state.units
    targets = in_order_of_fire([units[each["target"]] for each in notes.fire])
    lists: list[Part] = [Listing(f"At {names[each]}", _rows(game, notes, units[each])) for each in targets]
    return lists or [Listing("Declared fire", [Row("None yet in this round.")])]


def _rows(game: Battle, notes: Notes, target: Unit) -> list[Row]:
    rows = []
    for each in notes.fire:
        if each["target"] == target.id:
            unit, note = game.state.units[each["unit"]], f"Fires {each['what']}"
            if unit.weight < each["wounds"] and SimultaneousVolley in game.rules:
                note += f", as it was: {counted(each['models'], 'model')}, {counted(each['wounds'], 'wound')}"
            elif unit.weight < each["wounds"]:
                note = f"{note}, with the models that are left" if unit.models else "It died before it could fire"
            rows.append(Row(game.setup.names.units[unit.id], note, unit.side, is_done=each["is_done"]))
    return rows


class Volley(Calling):
    """The units that it calls are the targets."""

    title = "The volley"

    def open(self) -> None:
        self.at.queue = in_order_of_fire(self.units([each["target"] for each in self.notes.fire]))
        self.at.is_begun = True

    def settle(self) -> None:
        """A target stays on the screen when it dies, until the players go on."""
        at = self.at
        if at.due:
            return
        for unit in self.units(at.queue):
            if unit.where == "gone" or (unit.transport and unit.transport.id not in at.queue):
                self.did(unit, "is still aboard: the fire at it is lost" if unit.models else "is dead already")
                self.finish(unit)
        at.due = [unit.id for unit in self.units(at.queue) if unit.where == "field"]
        at.is_over = not at.due

    def finish(self, unit: Unit) -> None:
        for each in self.notes.fire:
            each["is_done"] |= each["target"] == unit.id
        super().finish(unit)

    def which(self, choices: list[tuple[int, str]]) -> Pick:
        return Pick("Take the targets in any order", "first", self.unit.id, choices)

    def go_page(self, unit: Unit) -> Page:
        rows = _rows(self.game, self.notes, unit)
        parts: list[Part] = [Prompt(f"Fire at {self.name(unit)}", (), unit.side), Listing("From", rows)]
        return [*parts, self.roster.card(unit)], [Button("Resolved", "resolved", (unit.id,), True)]

    def on_resolved(self, _: int) -> None:
        self.did(self.unit, "has taken its fire")
        self.finish(self.unit)
