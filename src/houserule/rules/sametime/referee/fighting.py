"""Calling units to fight, and then to test their morale."""

from houserule.engine.decisions import by_default
from houserule.engine.referee import dice_of_roll
from houserule.engine.screens import Button, Listing, Panel, Part, Pick, Prompt, Row
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.fights import due_bouts, waiting_bouts
from houserule.rules.ninth.morale import Stragglers, morale_roll, take_test
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Bout
from houserule.rules.sametime.melee import SharedMorale, SimultaneousFight, strikes_with
from houserule.rules.sametime.referee.calling import Calling, Page
from houserule.rules.sametime.referee.roster import NOBODY, counted


class Fights(Calling):
    title, ready_text = "Fights", "Engaged units fight"

    def candidates(self) -> list[int]:
        return self._waiting() if super().candidates() else []

    def _waiting(self) -> list[int]:
        bouts = waiting_bouts(self.game)
        return [bout.unit.id for bout in sorted(bouts, key=bouts.__getitem__)]

    def settle(self) -> None:
        """Those who are fighting stay on the screen, whoever dies, until the players go on."""
        at = self.at
        if not at.is_begun:
            return super().settle()
        at.queue = self._waiting()
        if not at.due and at.queue:
            at.due = [bout.unit.id for bout in due_bouts(self.game, waiting_bouts(self.game))]
        if at.due and not at.go:
            self._pair(cuts_in=False)
        at.is_over = not at.due
        return None

    def _pair(self, cuts_in: bool) -> None:
        unit = self.unit
        with self.game.supposing:
            partner = strikes_with(self.game, Bout(unit, st.FOUGHT in unit.statuses, cuts_in))
        fighters = [unit, partner] if partner and SimultaneousFight in self.game.rules else [unit]
        foes = [foe.id for each in fighters for foe in each.foes]
        self.at.go = {"fighters": [each.id for each in fighters], "foes": foes}

    def go_page(self, unit: Unit) -> Page:
        fighters = self.units(self.at.go["fighters"])
        if fighters[1:]:
            text = f"{self.name(unit)} and {self.name(fighters[1])} strike together"
            prompt = Prompt(text, ["Both make all their attacks before any model is removed."], unit.side)
        else:
            prompt = Prompt(f"{self.name(unit)} fights{' again' * (st.FOUGHT in unit.statuses)}", (), unit.side)
        foes = dict.fromkeys([*self.units(self.at.go["foes"]), *unit.foes])
        cards = [self.roster.card(each) for each in foes or fighters]
        return [prompt, *cards], [Button("Fought", "fought", (unit.id,), True)]

    def corrections(self, listed: object = ()) -> list[Part]:
        others = [(each.id, self.name(each)) for each in self.units(self.at.queue) if each.id not in self.at.due[:1]]
        pick = Pick("A stratagem lets a unit fight next, alone", "cut-in", NOBODY, [(NOBODY, "Choose a unit"), *others])
        return [Panel("", [pick])] if self.at.is_begun and others else []

    def on_cut_in(self, number: int) -> None:
        if number != NOBODY:
            self.at.due = [number]
            self._pair(cuts_in=True)

    def on_fought(self, _: int) -> None:
        for unit in self.units(self.at.go["fighters"]):
            self.state.mark(unit, st.FOUGHT_TWICE if st.FOUGHT in unit.statuses else st.FOUGHT)
            self.did(unit, "has fought")
        self.state.next_to_fight = 1 - self.unit.side
        self.finish(self.unit)


class SecondFights(Fights):
    title = "Second fights"


class Tests(Calling):
    """Once it has begun, models that are taken off have fled, and so make no test harder."""

    title = "Morale"

    def open(self) -> None:
        """It is always shown, as the last chance to enter this round's losses."""

    def candidates(self) -> list[int]:
        return [unit.id for unit in self.state.units if unit.losses and unit.where == "field"]

    def settle(self) -> None:
        if not self.at.is_begun:
            super().settle()

    def _terms(self, unit: Unit) -> str:
        if (fleeing := self.at.kept.get(str(unit.id))) is not None:
            return f"It loses {counted(fleeing, 'model')}" if fleeing else "It holds"
        roll = morale_roll(self.game, unit)
        if roll.certain or not unit.models:
            return "It cannot fail" if unit.models else "It has fled"
        return f"{dice_of_roll(roll)} must be {roll.needs} or less. A 1 always passes."

    def page(self) -> Page:
        at, rules, units = self.at, self.game.rules, self.units(self.at.queue)
        last = ["Last, take off any models that are out of coherency."] * (Stragglers in rules)
        if not units:
            return [Prompt("No unit must test", ["No losses have been entered.", *last])], [self.next_button("Go on")]
        if not at.is_begun:
            rows = [Row(self.name(unit), f"Lost {counted(unit.losses, 'model')}", unit.side) for unit in units]
            prompt = Prompt("Are all the losses entered?", ["Each test is made harder by them."])
            return [prompt, Listing("To test", rows)], [Button("Begin", "begin", (), True)]
        order = "Take every test, and only then" if SharedMorale in rules else "After each test,"
        parts: list[Part] = [Prompt("Test morale", [f"{order} take off the models that flee.", *last])]
        for unit in units:
            card = self.roster.card(unit)
            may_roll = unit.models and str(unit.id) not in at.kept and not morale_roll(self.game, unit).certain
            roll = [Button("Roll it here", "test", (unit.id,))] if may_roll else []
            parts.append(card._replace(note=self._terms(unit), controls=[*roll, *card.controls]))
        return parts, [self.next_button("Go on")]

    def on_test(self, number: int) -> None:
        self.at.kept[str(number)] = by_default(take_test(self.game, self.state.units[number])).fleeing

    def on_wounds(self, number: int, each: int, left: int) -> None:
        self.roster.on_wounds(number, each, left, flees=self.at.is_begun)
