"""Calling units to charge and to intervene, from among those that the players say are near enough."""

from houserule.engine.adding import sum
from houserule.engine.referee import dice_of_roll
from houserule.engine.screens import Button, Control, Panel, Part, Prompt, Toggle
from houserule.rules.common.events import Charged
from houserule.rules.ninth import rolls
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.charges import Charging, HeroicIntervention, Overwatch, count_as_charging, roll_charge
from houserule.rules.ninth.command import use
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Charge
from houserule.rules.sametime.meeting import MeetInTheMiddle, side_to_step_first
from houserule.rules.sametime.melee import CounterCharge
from houserule.rules.sametime.order import ChargeOrder
from houserule.rules.sametime.referee.calling import Calling, Page

STAND = "stand"
_ANSWERS = {Overwatch.id: "Fires Overwatch", CounterCharge.id: "Charges back"}


class _Nearby(Calling):
    """Only the units that are ticked are called, which spares the rest their roll-offs."""

    ordered_by, takes_others = ChargeOrder, True
    nobody = ""

    def question(self) -> Prompt:
        raise NotImplementedError

    def settle(self) -> None:
        if self.at.is_begun:
            super().settle()
        else:
            self.at.queue, self.at.kept["able"] = list(self.at.added), self.candidates()

    def ready_page(self) -> Page:
        listed = list(dict.fromkeys([*self.at.kept["able"], *self.at.added]))
        go_on = Button("Begin", "begin", (), True) if self.at.added else self.next_button(self.nobody)
        return [self.question(), *self.order(listed), *self.corrections(listed)], [go_on]

    def row_controls(self, unit: Unit) -> list[Control]:
        return [] if self.at.is_begun else [Toggle("Near", "near", unit.id in self.at.added, (unit.id,))]

    def on_near(self, number: int, is_near: bool) -> None:
        self.at.added = [each for each in self.at.added if each != number] + [number] * is_near

    def enemies(self, unit: Unit, action: str) -> list[Control]:
        enemies = sorted(self.state.fielded(1 - unit.side), key=lambda each: each.id not in self.at.added)
        return [Button(self.name(each), action, (unit.id, each.id), side=each.side) for each in enemies]

    def on_decline(self, _: int) -> None:
        self.did(self.unit, "stays where it is")
        self.finish(self.unit)


class Charges(_Nearby):
    title, nobody = "Charges", "Nobody charges"

    def question(self) -> Prompt:
        text = f'Who is within {self.game.rules[Charging].within:g}" of an enemy?'
        return Prompt(text, ["Tick them, in both armies. They are then asked in turn."])

    def stays(self, unit: Unit) -> bool:
        is_under_way = bool(self.at.go) and unit.id == self.at.due[0]
        return unit.where == "field" and (is_under_way or not (unit.foes or st.TRIED_TO_CHARGE in unit.statuses))

    @property
    def _target(self) -> Unit:
        target: Unit = self.state.units[self.at.go["target"]]
        return target

    def _chargers(self) -> list[Unit]:
        return [self.unit, self._target] if self.at.go["answer"] == CounterCharge.id else [self.unit]

    def go_page(self, unit: Unit) -> Page:
        go, about = self.at.go, (unit.id,)
        if not go:
            prompt = Prompt(f"Does {self.name(unit)} charge?", (), unit.side)
            return [prompt, Panel("At", self.enemies(unit, "charge"))], [Button("No charge", "decline", about, True)]
        target = self._target
        if "answer" not in go:
            prompt = Prompt(f"{self.name(target)} is charged", [f"How does it meet {self.name(unit)}?"], target.side)
            answers = [Button(_ANSWERS[kind], "answer", (kind,)) for kind in go["ways"]]
            return [prompt], [*answers, Button("Stands", "answer", (STAND,), True)]
        if "steps_first" in go:
            first = next(each for each in self._chargers() if each.side == go["steps_first"])
            notes = ["Then take turns, a model at a time, to a line midway. No model goes further than its own roll."]
            return [Prompt(f"{self.name(first)} moves the first model", notes, first.side)], [
                Button("Done", "met", about, True)
            ]
        return self._rolling(unit, target), [
            Button("Fell short", "reach", (*about, 0)),
            Button("Reached", "reach", (*about, 1), True),
        ]

    def _rolling(self, unit: Unit, target: Unit) -> list[Part]:
        game, chargers, totals = self.game, self._chargers(), self.at.go.get("totals")
        dice = " and ".join(
            f"{self.name(each)} rolls {dice_of_roll(game.shape(rolls.CHARGE, each))}" for each in chargers
        )
        within = game.ask.engagement_range(None, 0.0)
        notes = [f'{dice}. {"Added together, they" if chargers[1:] else "It"} must come within {within:g}".']
        if totals:
            notes.append(f'{" + ".join(map(str, totals))} is enough for a gap of up to {sum(totals) + within:g}".')
        text = f"{self.name(unit)} and {self.name(target)} charge each other" if chargers[1:] else ""
        parts: list[Part] = [Prompt(text or f"{self.name(unit)} charges {self.name(target)}", notes, unit.side)]
        if self.at.go["answer"] == Overwatch.id:
            notes.insert(0, "Resolve the Overwatch first.")
            parts.append(self.roster.card(unit))
        return [*parts, Panel("", [Button("Roll again" if totals else "Roll it here", "roll-charge")])]

    def on_charge(self, _: int, number: int) -> None:
        unit, target = self.unit, self.state.units[number]
        self.state.mark(unit, st.TRIED_TO_CHARGE)
        self.did(unit, "declares a charge at", target)
        with self.game.supposing:
            ways = [way.kind for way in self.game.ask.ways_to_meet_charge(Charge(unit, [target]), ())]
        ways = [kind for kind in ways if kind in _ANSWERS]
        self.at.go = {"is_under_way": True, "target": number, "ways": ways} | ({} if ways else {"answer": STAND})

    def on_answer(self, kind: str) -> None:
        game, target = self.game, self._target
        self.at.go["answer"] = kind
        if kind == CounterCharge.id:
            self.state.mark(target, st.TRIED_TO_CHARGE)
            self.did(target, "charges back at", self.unit)
        elif kind == Overwatch.id:
            if not game.ask.overwatch_is_free(target, False):
                use(game, target.side, game.rules[Overwatch])
            self.did(target, "fires Overwatch at", self.unit)

    def on_roll_charge(self) -> None:
        self.at.go["totals"] = [roll_charge(self.game, each) for each in self._chargers()]

    def on_reach(self, _: int, reached: int) -> None:
        unit, target, chargers = self.unit, self._target, self._chargers()
        has_met = bool(reached) and target.where == "field"
        for one, other in zip(chargers, (target, unit), strict=False):
            self.game.emit(Charged(Charging.id, one.id, other.id, has_met))
            if has_met:
                count_as_charging(self.game, one, [other])
        if has_met:
            self.state.engage(unit, list(dict.fromkeys([*unit.foes, target])))
        if has_met and chargers[1:] and MeetInTheMiddle in self.game.rules:
            self.at.go["steps_first"] = side_to_step_first(self.game)
        else:
            self.finish(unit)

    def on_met(self, _: int) -> None:
        self.finish(self.unit)


class Interventions(_Nearby):
    title, nobody = "Interventions", "Nobody intervenes"

    def question(self) -> Prompt:
        return Prompt(f'Is a character within {self.game.rules[HeroicIntervention].inches:g}" of an enemy?')

    def go_page(self, unit: Unit) -> Page:
        prompt = Prompt(f"Does {self.name(unit)} intervene?", ["It must move towards the nearest enemy."], unit.side)
        return [prompt, Panel("Against", self.enemies(unit, "intervene"))], [Button("No", "decline", (unit.id,), True)]

    def on_intervene(self, _: int, number: int) -> None:
        unit, enemy = self.unit, self.state.units[number]
        self.state.mark(unit, st.INTERVENED)
        self.state.engage(unit, list(dict.fromkeys([*unit.foes, enemy])))
        self.did(unit, "intervenes against", enemy)
        self.finish(unit)
